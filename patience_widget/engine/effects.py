"""What a move does, and the compulsory moves that follow it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import KING
from .description import Shift, Table
from .position import Position


class Movement(NamedTuple):
    """A move, with the positions on either side of it."""

    shift: Shift
    before: Position
    after: Position
    compulsory: bool = False


def shifts_of(position: Position, move: Shift) -> tuple[Shift, ...]:
    """The cards that a legal move really carries, from pile to pile."""
    table = position.table
    if move not in table.stock_moves:
        return (move,)
    return _stock_shifts(table, move, len(position.piles[move[0]]))


@lru_cache(maxsize=4096)
def _stock_shifts(table: Table, move: Shift, left: int) -> tuple[Shift, ...]:
    if move == table.redeal:
        return (move._replace(size=left),)
    size = 1 if table.singly and left < table.packet else table.packet
    packets = zip(table.turn_targets, range(left, 0, -size), strict=False)
    return tuple(Shift(move.source, target, min(size, rest)) for target, rest in packets)


def shifted(position: Position, move: Shift) -> Position:
    """The position straight after a legal move, before any compulsory one."""
    table, old, unseen, base_rank, redeals = position
    piles = list(old)
    for source, target, size in shifts_of(position, move):
        pile = piles[source]
        piles[source] = pile[:-size]
        piles[target] += pile[: -size - 1 : -1] if table.specs[target].one_by_one else pile[-size:]
    if redeals and move == table.redeal:
        redeals -= 1
    position = Position(table, tuple(piles), unseen, base_rank, redeals)
    return revealed(position, move[0]) if unseen[move[0]] else position


def revealed(position: Position, place: int) -> Position:
    """`position` with the cards of one pile that the rules show counted as seen."""
    table, piles, unseen, base_rank, redeals = position
    if place == table.stock:
        most = 0 if position.stock_is_open() else len(piles[place])
    else:
        most = max(len(piles[place]) - 1, 0)
    if unseen[place] <= most:
        return position
    return Position(table, piles, (*unseen[:place], most, *unseen[place + 1 :]), base_rank, redeals)


def due_shift(position: Position) -> Shift | None:
    """The first compulsory move: tableau left to right, then reserve, waste and cells."""
    table, piles = position.table, position.piles
    ranks = (position.base_rank, KING) if table.bases_go_up else ()
    for place, fillers in table.automatic:
        if not (pile := piles[place]):
            for source in fillers:
                if piles[source]:
                    return Shift(source, place)
        elif pile[-1].rank in ranks and (target := position.foundation_started_by(pile[-1])):
            if not position.is_covered(place):
                return Shift(place, target)
    return None


def settled(position: Position) -> Position:
    while shift := due_shift(position):
        position = shifted(position, shift)
    return position


def played(position: Position, shift: Shift) -> Position:
    return settled(shifted(position, shift))


def movements(position: Position, shift: Shift | None = None) -> Iterator[Movement]:
    """`shift`, if given, and then each compulsory move in turn."""
    compulsory = shift is None
    while shift := shift or due_shift(position):
        movement = Movement(shift, position, shifted(position, shift), compulsory)
        yield movement
        position, shift, compulsory = movement.after, None, True
