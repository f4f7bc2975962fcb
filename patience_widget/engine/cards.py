"""The 52 cards, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import total_ordering
from itertools import chain, islice
from typing import Literal, NoReturn

from .errors import BadValue, NotationError, quoted
from .typed import Line, content_lines, plain, reading

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
SUITS = "CSHD"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♠♥♦", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "spades", "hearts", "diamonds"), strict=True))
_RANK_NAMES = {ACE: "ace", 11: "jack", 12: "queen", KING: "king"}
_LONGEST_DECK = 100_000
_MOST_CARDS = 10_000


@total_ordering
class Card:
    """A playing card: `Card("QD")`, `Card("q♦")` or `Card(12, "D")`.

    `rank` runs from 1 (ace) to 13 (king); `suit` is "C", "S", "H" or "D".
    """

    # There is one object for each card, so that comparing and hashing piles stays in C.
    __slots__ = ("color", "rank", "suit")
    rank: int
    suit: str
    color: Literal["red", "black"]

    def __new__(cls, rank: int | str, suit: str | None = None) -> Card:
        if suit is None:
            return cls.parse(rank)  # type: ignore[arg-type]
        letter = rank
        if type(rank) is int:
            letter = RANKS[rank - 1] if ACE <= rank <= KING else quoted(rank)
        return cls.parse(f"{letter}{suit}")

    @staticmethod
    def parse(text: Card | str) -> Card:
        """Read `QD`, `q♦`, `♦Q` or `10h`."""
        if isinstance(text, Card):
            return text
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise NotationError(
                f"{quoted(text)} is not a card. Write a rank (A, 2 to 10, J, Q, K) "
                "and a suit (C, S, H, D), such as QD or 10♥."
            )
        return card

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (SUITS.index(self.suit), self.rank) < (SUITS.index(other.suit), other.rank)

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Card cannot be changed.")

    __delattr__ = __setattr__


Pile = tuple[Card, ...]


def make_card(rank: int, suit: str, kind: type[Card] = Card) -> Card:
    card = object.__new__(kind)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    object.__setattr__(card, "color", "red" if suit in "HD" else "black")
    return card


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 1]


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


def pretty(card: Card) -> str:
    """The card as a player would write it, such as 10♦."""
    return rank_label(card.rank) + SUIT_SYMBOLS[card.suit]


PACK: Pile = tuple(make_card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANK_SPELLINGS = {
    spelling: rank
    for rank, word in enumerate(_RANK_WORDS.split(), start=ACE)
    for spelling in (word, rank_label(rank), RANKS[rank - 1])
}
_SUIT_SPELLINGS = {
    spelling: suit
    for suit in SUITS
    for spelling in (SUIT_NAMES[suit].upper(), SUIT_SYMBOLS[suit], suit)
}
_RANK = rf"(?:{_RANK_WORDS.replace(' ', '|')})\b|10|[{RANKS}]"  # so that "kings" is no card
_SUIT = "|".join(_SUIT_SPELLINGS)
_CARD = re.compile(rf"({_RANK})(?: OF | ?)({_SUIT})|({_SUIT}) ?({_RANK})", re.IGNORECASE | re.ASCII)
_GAPS = " ,;|'\""
_WORD = re.compile(rf"[^{_GAPS}]+")
_LIST_NUMBER = re.compile(r"^[0-9]+[.):]|^(?:deck|cards) ?[:=]|(?<=[^.])\.$", re.IGNORECASE)
_BRACKETS = str.maketrans("[]()", "    ")


def find_card(text: str) -> Card | None:
    match = _CARD.fullmatch(plain(text))
    return _matched(match) if match else None


def _matched(match: re.Match[str]) -> Card:
    rank = _RANK_SPELLINGS[(match[1] or match[4]).upper()]
    suit = _SUIT_SPELLINGS[(match[2] or match[3]).upper()]
    return PACK[SUITS.index(suit) * KING + rank - 1]


def _scan(text: str) -> Iterator[Card | str]:
    """The cards in plain text, and the words that are not. Cards may run together: 7♥6♠."""
    at = 0
    while word := _WORD.search(text, at):
        cards, at = [], word.start()
        while match := _CARD.match(text, at):
            cards.append(_matched(match))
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


def card_rows(lines: Iterable[Line]) -> list[Pile]:
    rows, length = [], 0
    for line in lines:
        with reading(line):
            if (length := length + len(line.text)) > _LONGEST_DECK:
                raise NotationError(f"A deck is at most {_LONGEST_DECK:,} characters long.")
            rows.append(cards_in(_LIST_NUMBER.sub("", line.text).translate(_BRACKETS)))
    return rows


def read_card_lines(lines: Iterable[Line]) -> Pile:
    return tuple(chain(*card_rows(lines)))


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


def _is_part_of_deck(line: Line) -> bool:
    return mostly_cards(_LIST_NUMBER.sub("", line.text))
