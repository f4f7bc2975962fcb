"""Cards as people list them: in a line, or a whole deck."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..engine.cards import CARD_NAME, Card, Pile, matched_card
from ..engine.description import Table
from ..engine.errors import BadValue, NotationError, quoted, warn
from .digit_decks import deck_digits, read_digits
from .text_lines import TextLine, content_lines, reading

_LONGEST_DECK = 100_000
_MOST_CARDS = 10_000
_GAPS = " ,;|'\""
_WORD = re.compile(rf"[^{_GAPS}]+")
_LIST_NUMBER = re.compile(r"^[0-9]+[.):]|^(?:deck|cards) ?[:=]|(?<=[^.])\.$", re.IGNORECASE)
_BRACKETS = str.maketrans("[]()", "    ")


def _scan(text: str) -> Iterator[Card | str]:
    """The cards in plain text, and the words that are not. Cards may run together: 7♥6♠."""
    at = 0
    while word := _WORD.search(text, at):
        cards, at = [], word.start()
        while match := CARD_NAME.match(text, at):
            cards.append(matched_card(match))
            at = match.end()
        if cards and text[at : at + 1] in _GAPS:
            yield from cards
        else:
            yield word[0]
            at = max(at, word.end())


def cards_in(text: str) -> Pile:
    """The cards in one line of plain text."""
    return tuple(map(Card.parse, _scan(text)))


def mostly_cards(text: str) -> bool:
    """Whether a line is meant as cards, though some may be mistyped or left open."""
    found = list(_scan(text[:200].translate(_BRACKETS)))
    cards = sum(isinstance(each, Card) or each in ("?", "...") for each in found)
    return 2 * cards > len(found)


def card_rows(lines: Iterable[TextLine]) -> list[Pile]:
    rows, length = [], 0
    for line in lines:
        with reading(line):
            if (length := length + len(line.text)) > _LONGEST_DECK:
                raise NotationError(f"A deck is at most {_LONGEST_DECK:,} characters long.")
            rows.append(cards_in(_LIST_NUMBER.sub("", line.text).translate(_BRACKETS)))
    return rows


def read_deck(table: Table, deck: str | Iterable[Card | str]) -> Pile:
    """A whole deck, in the order that `table` deals it."""
    if digits := deck_digits(deck):
        return read_digits(table, digits)
    return dealing_order(table, read_card_rows(deck))


def read_cards(cards: str | Iterable[Card | str]) -> Pile:
    """Read a deck as text, or a sequence of cards and their names."""
    return tuple(chain(*read_card_rows(cards)))


def read_card_rows(cards: str | Iterable[Card | str]) -> list[Pile]:
    """As `read_cards`, with the cards of each line apart."""
    if isinstance(cards, str):
        lines = list(content_lines(cards, "A deck", _LONGEST_DECK))
        # A deck must be whole, so passing over a title can never change it unnoticed.
        meant = (at for at, line in enumerate(lines) if _is_part_of_deck(line))
        return card_rows(lines[next(meant, 0) :])
    if not isinstance(cards, Iterable) or isinstance(cards, bytes):
        raise BadValue(f"Expected cards, as text or in a list, not {quoted(cards)}.")
    pile = tuple(map(Card.parse, islice(cards, _MOST_CARDS + 1)))
    if len(pile) > _MOST_CARDS:
        raise BadValue(f"The deck has more than {_MOST_CARDS:,} cards.")
    return [pile]


def _is_part_of_deck(line: TextLine) -> bool:
    return mostly_cards(_LIST_NUMBER.sub("", line.text))


def dealing_order(table: Table, lines: Sequence[Pile]) -> Pile:
    """The deck that lines of cards stand for. They are piles only if their shape is sure."""
    lines = [line for line in lines if line]
    lengths, sizes = tuple(map(len, lines)), tuple(table.specs[at].dealt for at in table.tableau)
    wrapped = len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]
    if lengths == sizes and sum(sizes) == table.size and not wrapped:
        piles = dict(zip(table.tableau, map(iter, lines), strict=True))
        return tuple(next(piles[place]) for place in table.deal_order)
    if _may_be_piles(lengths, sizes):
        warn(
            "The lines of this deck are as long as the game's piles, but it is read in dealing "
            "order. If that is right, put it on one line. If they are piles, label them as in "
            "'T1: 7H 6S', and use State.parse."
        )
    return tuple(chain(*lines))


def _may_be_piles(lengths: tuple[int, ...], sizes: tuple[int, ...]) -> bool:
    """Whether they are the piles in another order, or the piles and lines for the other cards."""
    if len(sizes) == 1 or max(sizes) == 1:
        return False
    if len(set(sizes)) == 1 and lengths.count(sizes[0]) > len(sizes):
        return False  # the whole deck is typed so many to a line
    stretches = (lengths[at : at + len(sizes)] for at in range(len(lengths)))
    return sorted(lengths) == sorted(sizes) or sizes in stretches
