"""What a move does, and the compulsory moves that follow it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .cards import KING
from .table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift


class Step(NamedTuple):
    """One movement of cards: a player's move, or a compulsory one."""

    shift: Shift
    before: Position
    after: Position
    compulsory: bool


def turn_size(position: Position) -> int:
    if position.stock_is_open():
        return 1
    return min(position.table.rules.turn, len(position.piles[STOCK]))


def shifted(position: Position, shift: Shift) -> Position:
    """The position straight after a legal `shift`, before any compulsory move."""
    table, old, unseen, base_rank, redeals = position
    source, target, size = shift
    if shift == TURN:
        size = turn_size(position)
    elif shift == REDEAL:
        size = len(old[WASTE])
        redeals = redeals and redeals - 1
    cards = old[source][-size:]
    if target <= WASTE or target in table.foundations:
        cards = cards[::-1]
    piles = list(old)
    piles[source] = old[source][:-size]
    piles[target] += cards
    position = Position(table, tuple(piles), unseen, base_rank, redeals)
    return revealed(position, source) if unseen[source] else position


def revealed(position: Position, place: int) -> Position:
    """`position` with the cards of one pile that the rules show counted as seen."""
    table, piles, unseen, base_rank, redeals = position
    if place == STOCK:
        most = 0 if position.stock_is_open() else len(piles[STOCK])
    else:
        most = max(len(piles[place]) - 1, 0)
    if unseen[place] <= most:
        return position
    return Position(table, piles, (*unseen[:place], most, *unseen[place + 1 :]), base_rank, redeals)


def due_shift(position: Position) -> Shift | None:
    """The first compulsory move: tableau left to right, then reserve, then waste."""
    table, piles = position.table, position.piles
    rules = table.rules
    ranks = (position.base_rank, KING) if rules.bases_compulsory else ()
    for place in table.exposed:
        if pile := piles[place]:
            if pile[-1].rank in ranks and (target := position.foundation_started_by(pile[-1])):
                return Shift(place, target)
        elif rules.refill and place in table.tableau:
            for source in (RESERVE,) if rules.refill == "reserve" else (WASTE, STOCK):
                if piles[source]:
                    return Shift(source, place)
    return None


def settled(position: Position) -> Position:
    while shift := due_shift(position):
        position = shifted(position, shift)
    return position


def played(position: Position, shift: Shift) -> Position:
    return settled(shifted(position, shift))


def steps(position: Position, shift: Shift | None = None) -> Iterator[Step]:
    """`shift`, if given, and then each compulsory move in turn."""
    compulsory = shift is None
    while shift := shift or due_shift(position):
        step = Step(shift, position, shifted(position, shift), compulsory)
        yield step
        position, shift, compulsory = step.after, None, True
