"""The 156 digits in which Klondike-Solver and MinimalKlondike write a deal."""

import re

from ..engine.cards import KING, Card, Pile, card_of
from ..engine.description import Table
from ..engine.errors import NotationError, quoted
from ..engine.games import label
from .text_lines import content_lines

_DIGITS = 156
_LONGEST_TEXT = 100_000
_SUITS = "CDHS"
_COLUMNS = 7
# Fewer are a deal number, or a slip in a list of cards.
_MANY_DIGITS = re.compile(r"[0-9]{30,}")


def deck_digits(deck: object) -> str | None:
    """The digits that `deck` is made of, if it is. A title may come first."""
    if isinstance(deck, int) and 10**30 <= deck < 10**1000:
        return f"{deck:0{_DIGITS}}" if deck >= 10 ** (_DIGITS - 2) else str(deck)
    if not isinstance(deck, str):
        return None
    lines = [
        re.sub(r"(?i)^(?:deck|deal|cards) ?[:=]|[ ,;|'\"]|\.$", "", line.text)
        for line in content_lines(deck, "A deck", _LONGEST_TEXT)
    ]
    first = next((at for at, line in enumerate(lines) if re.match("[0-9]{3}", line)), len(lines))
    digits = "".join(lines[first:])
    return digits if first <= 1 and _MANY_DIGITS.search(digits) else None


def takes_digits(table: Table) -> bool:
    """Whether the deal has the shape of Klondike's."""
    sizes = [table.specs[place].dealt for place in table.tableau]
    return (
        sizes == list(range(1, _COLUMNS + 1))
        and len(table.deal_order) == sum(sizes)
        and (table.size, table.copies) == (_DIGITS // 3, 1)
        and not (table.starters or table.first_card_starts or table.dealt_backward)
    )


def read_digits(table: Table, digits: str) -> Pile:
    """The deck in the game's own dealing order, so that the cards lie as the digits say."""
    if stray := re.search(r"[^0-9]", digits):
        raise NotationError(f"A deck of digits has {quoted(stray[0])} among them.")
    if len(digits) != _DIGITS:
        raise NotationError(
            f"A deck of digits has {_DIGITS} of them, three for each card, not {len(digits):,}."
        )
    if not takes_digits(table):
        raise NotationError(
            f"{_DIGITS} digits are a deal of Klondike, and {label(table.rules)} is laid out in "
            "another way. Choose klondike, or klondike-one to turn one card at a time."
        )
    cards = (_card(digits[at : at + 3], at // 3 + 1) for at in range(0, _DIGITS, 3))
    columns: dict[int, list[Card]] = {place: [] for place in table.tableau}
    for row in range(_COLUMNS):
        for place in table.tableau[row:]:
            columns[place].append(next(cards))
    return (*(columns[place].pop(0) for place in table.deal_order), *cards)


def _card(digits: str, number: int) -> Card:
    rank, suit = int(digits[:2]), int(digits[2])
    if not (1 <= rank <= KING and 1 <= suit <= len(_SUITS)):
        raise NotationError(
            f"Card {number} of the deck is {digits}. A card is a rank from 01 to 13, and then a "
            "suit from 1 to 4."
        )
    return card_of(rank, _SUITS[suit - 1])
