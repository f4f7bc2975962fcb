"""Positions as the player knows them. Fair hints are given nothing else."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .cards import PACK, Card, make_card
from .position import Position


class _StandIn(Card):
    """A blank card, which fits nowhere."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _stand_in, (STAND_INS.index(self),)


def _stand_in(index: int) -> Card:
    return STAND_INS[index]


STAND_INS = tuple(make_card(0, "", _StandIn) for _ in range(4 * len(PACK)))


def masked(position: Position) -> Position:
    """`position` with a stand-in for each card that has not been seen."""
    blanks = iter(STAND_INS)
    piles = tuple(
        (*(next(blanks) for _ in range(unseen)), *pile[unseen:]) if unseen else pile
        for pile, unseen in zip(position.piles, position.unseen, strict=True)
    )
    return position._replace(piles=piles)


def unseen_cards(known: Position) -> list[Card]:
    """The cards that the stand-ins of a masked position stand for, in a standard order."""
    seen = Counter(card for pile in known.piles for card in pile)
    return list((Counter(PACK * known.table.packs) - seen).elements())


def reveals(before: Position, after: Position) -> bool:
    return before.unseen != after.unseen


def unmasked(known: Position, cards: Iterable[Card]) -> Position:
    """`known` with `cards`, in turn, in the places of its stand-ins."""
    deal = iter(cards)
    piles = tuple(tuple(card if card.rank else next(deal) for card in pile) for pile in known.piles)
    return known._replace(piles=piles)
