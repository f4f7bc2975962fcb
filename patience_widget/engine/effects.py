"""What a move does, and the compulsory moves that follow it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import ACE
from .description import Shift, Table
from .gathering import redealt_tableau
from .position import Position
from .untold import asked


class Movement(NamedTuple):
    """A move, with the positions on either side of it."""

    shift: Shift
    before: Position
    after: Position
    compulsory: bool = False


def shifts_of(position: Position, move: Shift) -> tuple[Shift, ...]:
    """The cards that a legal move really carries, from pile to pile, unless it gathers them all."""
    table = position.table
    if move in table.stock_moves:
        return _stock_shifts(table, move, len(position.piles[move[0]]))
    if (discard := table.discard) is None or move.target == discard:
        return (move,)
    if table.removes == "pairs":
        return Shift(move.source, discard), Shift(move.target, discard)
    if table.mechanic == "accordion":
        later = (at for at in range(move.source + 1, discard) if position.piles[at])
        return Shift(move.target, discard), move, *(Shift(at, at - 1) for at in later)
    return (move,)


@lru_cache(maxsize=4096)
def _stock_shifts(table: Table, move: Shift, left: int) -> tuple[Shift, ...]:
    if move == table.redeal:
        return () if table.gathers else (Shift(move.source, table.of("stock")[0], left),)
    size = 1 if table.singly and left < table.packet else table.packet
    packets = zip(table.turn_targets, range(left, 0, -size), strict=False)
    return tuple(Shift(move.source, target, min(size, rest)) for target, rest in packets)


def shifted(position: Position, move: Shift) -> Position:
    """The position straight after a legal move, before any compulsory one."""
    table, old, unseen, base_rank, redeals, shuffle = position
    piles = list(old)
    for source, target, size in shifts_of(position, move):
        pile = piles[source]
        piles[source] = pile[:-size]
        piles[target] += pile[: -size - 1 : -1] if table.specs[target].one_by_one else pile[-size:]
    if move == table.redeal:
        redeals = redeals and redeals - 1
        if table.gathers:
            piles[table.tableau.start : table.tableau.stop] = redealt_tableau(position)
    if not base_rank and move[1] in table.foundations:
        base_rank = piles[move[1]][0].rank
    position = Position(table, tuple(piles), unseen, base_rank, redeals, shuffle)
    for place in table.watched:
        position = revealed(position, place)
    return revealed(position, move[0]) if unseen[move[0]] else position


def revealed(position: Position, place: int) -> Position:
    """`position` with the cards of one pile that the rules show counted as seen."""
    unseen = position.unseen
    if not unseen[place] or unseen[place] <= (most := position.most_unseen(place)):
        return position
    if place == position.table.waste:  # which has unseen cards only if they are real, and untold
        most = min(unseen[place], max(len(position.waste) - 1, 0))
    unseen = (*unseen[:place], most, *unseen[place + 1 :])
    return Position(position[0], position[1], unseen, *position[3:])


def due_shift(position: Position) -> Shift | None:
    """The first compulsory move: tableau left to right, then reserve, waste and cells."""
    if position.shuffle is None and asked(position):
        return None
    table, piles = position.table, position.piles
    if table.removes == "whole-suits" and (suit := _finished_suit(position)):
        return suit
    ranks = (position.base_rank, table.ranks) if table.bases_go_up else ()
    for place, fillers in table.automatic:
        if not (pile := piles[place]):
            for source in fillers:
                if piles[source]:
                    return table.turn if place == table.waste else Shift(source, place)
        elif pile[-1].rank in ranks and (target := position.foundation_started_by(pile[-1])):
            if not position.is_covered(place):
                return Shift(place, target)
    return None


def _finished_suit(position: Position) -> Shift | None:
    table, piles, size = position.table, position.piles, position.table.ranks
    for place in table.tableau:
        pile = piles[place]
        if len(pile) - position.unseen[place] >= size and pile[-1].rank == ACE:
            if all(
                pile[-n].rank == n and pile[-n].suit == pile[-1].suit for n in range(2, size + 1)
            ):
                return Shift(place, next(at for at in table.foundations if not piles[at]), size)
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
