"""Positions as the player knows them. Fair hints are given nothing else."""

from collections import Counter
from collections.abc import Iterable

from .cards import STAND_INS, Card
from .position import Position


def masked(position: Position) -> Position:
    """`position` with a stand-in for each card that has not been seen."""
    blanks = iter(STAND_INS)
    piles = tuple(
        (*(next(blanks) for _ in range(unseen)), *pile[unseen:]) if unseen else pile
        for pile, unseen in zip(position.piles, position.unseen, strict=True)
    )
    shuffle = None if position.table.reshuffles else position.shuffle
    return position._replace(piles=piles, shuffle=shuffle)


def has_secrets(position: Position) -> bool:
    """Whether there is an unseen card, or a shuffle still to come."""
    return any(position.unseen) or bool(position.table.reshuffles and position.redeals_left)


def unseen_cards(known: Position) -> list[Card]:
    """The cards that the stand-ins of a masked position stand for, in a standard order."""
    seen = Counter(card for pile in known.piles for card in pile)
    return list((Counter(known.table.cards) - seen).elements())


def reveals(before: Position, after: Position) -> bool:
    return before.unseen != after.unseen or (
        before.table.reshuffles and before.redeals_left != after.redeals_left
    )


def unmasked(known: Position, cards: Iterable[Card], shuffle: int = 0) -> Position:
    """`known` with `cards`, in turn, in the places of its stand-ins, and a shuffle of its own."""
    deal = iter(cards)
    piles = tuple(tuple(card if card.rank else next(deal) for card in pile) for pile in known.piles)
    return known._replace(piles=piles, shuffle=shuffle * known.table.reshuffles)
