"""Positions of real cards, some of which the player has not told.

Such a position holds a blank in each of those cards' places, so nothing can name one or count on
it. While a blank lies face up the game waits: no move is legal, and none is compulsory.

Its `shuffle` is None, which lets every other position pass these tests at a glance.
"""

from collections.abc import Iterable, Mapping

from .cards import PASSED, UNTOLD, Card, Pile
from .position import Position

Slot = tuple[int, int]  # a place, and a height in it


def asked(position: Position) -> list[Slot]:
    """The cards that the game is waiting to be told. Any base card comes first.

    The stock's comes last, since it is turned up after those that were taken off it.
    """
    if position.shuffle is not None:
        return []
    found = [
        (place, height)
        for place, pile in enumerate(position.piles)
        if UNTOLD in pile or PASSED in pile
        for height in range(position.face_down(place), len(pile))
        if pile[height] is UNTOLD
        or (pile[height] is PASSED and not may_pass(position, (place, height)))
    ]
    table = position.table
    return sorted(
        found, key=lambda slot: (slot[0] not in table.foundations, slot[0] == table.stock)
    )


def may_pass(position: Position, slot: Slot) -> bool:
    """Whether play can go on without a face-up card, since it is under the top of the waste."""
    return slot[0] == position.table.waste and slot[1] < len(position.waste) - 1


def blanks(position: Position) -> list[Slot]:
    """Every card that is not known, face up or face down."""
    return [
        (place, height)
        for place, pile in enumerate(position.piles)
        for height, card in enumerate(pile)
        if not card.rank
    ]


def in_play_blanks(position: Position) -> list[Slot]:
    """Those that may still bear on the game, unlike any that lie under others that are out."""
    out = (position.table.hole, position.table.discard)
    return [
        (place, height)
        for place, height in blanks(position)
        if place not in out or height >= position.unseen[place]
    ]


def with_cards(position: Position, cards: Mapping[Slot, Card]) -> Position:
    return as_real(position._replace(piles=replaced(position.piles, cards)))


def replaced(piles: Iterable[Pile], cards: Mapping[Slot, Card]) -> tuple[Pile, ...]:
    changed = list(piles)
    for (place, height), card in cards.items():
        changed[place] = (*changed[place][:height], card, *changed[place][height + 1 :])
    return tuple(changed)


def as_real(position: Position) -> Position:
    """With every card told and no shuffle to come, it is a position like any other."""
    piles = tuple(
        tuple(card if card.rank or card is PASSED else UNTOLD for card in pile)
        for pile in position.piles
    )
    is_whole = not position.table.reshuffles and all(card.rank for pile in piles for card in pile)
    return position._replace(piles=piles, shuffle=0 if is_whole else None)
