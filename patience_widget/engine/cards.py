"""The 52 cards, and how they are written."""

from __future__ import annotations

import re
from functools import total_ordering
from typing import Any, Literal, NoReturn

from .characters import plain
from .errors import NotationError, quoted

ACE, KING = 1, 13
ALL_RANKS = frozenset(range(ACE, KING + 1))
RANKS = "A23456789TJQK"
SUITS = "CSHD"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♠♥♦", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("clubs", "spades", "hearts", "diamonds"), strict=True))
_RANK_NAMES = {ACE: "ace", 11: "jack", 12: "queen", KING: "king"}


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


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (ACE, 8) else 'a'} {rank_name(rank)}"


def pretty(card: Card) -> str:
    """The card as a player would write it, such as 10♦."""
    return rank_label(card.rank) + SUIT_SYMBOLS[card.suit] if card.rank else "?"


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
CARD_NAME = re.compile(
    rf"({_RANK})(?: OF | ?)({_SUIT})|({_SUIT}) ?({_RANK})", re.IGNORECASE | re.ASCII
)


def find_card(text: str) -> Card | None:
    match = CARD_NAME.fullmatch(plain(text))
    return matched_card(match) if match else None


def matched_card(match: re.Match[str]) -> Card:
    rank = _RANK_SPELLINGS[(match[1] or match[4]).upper()]
    suit = _SUIT_SPELLINGS[(match[2] or match[3]).upper()]
    return card_of(rank, suit)


def card_of(rank: int, suit: str) -> Card:
    """As `Card(rank, suit)`, but quickly, for values that are known to be sound."""
    return PACK[SUITS.index(suit) * KING + rank - 1]


class _StandIn(Card):
    """A blank card, which fits nowhere."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _stand_in, (STAND_INS.index(self),)


def _stand_in(index: int) -> Card:
    return STAND_INS[index]


STAND_INS = tuple(make_card(0, "", _StandIn) for _ in range(4 * len(PACK)))


class _Untold(Card):
    """A blank in the place of a real card that the player has not told."""

    __slots__ = ()

    def __str__(self) -> str:
        return "?"

    def __reduce__(self) -> str:  # type: ignore[override]
        return "UNTOLD" if self is UNTOLD else "PASSED"


# The second is one that the player could not see when it was turned, under the top of the waste.
UNTOLD, PASSED = (make_card(0, "", _Untold) for _ in range(2))
