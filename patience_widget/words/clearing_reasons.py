"""Why a move is made, in games whose cards are cleared or sorted and not built."""

from __future__ import annotations

from itertools import takewhile

from ..engine.cards import pretty
from ..engine.clauses.discards import outranking
from ..engine.description import Shift
from ..engine.errors import listed
from ..engine.legality import legal_shifts
from ..engine.lines import Line
from ..engine.masking import reveals
from ..engine.position import Position
from .narration import destination, freed_places


def clearing_reason(line: Line, index: int) -> str:
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    table, card = before.table, pretty(before.piles[shift.source][-1])
    where = destination(before, shift.target)
    if table.mechanic == "clock":
        return f"Takes {card} {where}, which is the only move"
    if table.mechanic == "grid":
        return f"Moves {card} {where}{_in_grid(line, index)}"
    if table.mechanic == "accordion":
        return (
            f"Covers {pretty(before.piles[shift.target][-1])} with {card}{_next_match(line, index)}"
        )
    if shift.target == table.hole:
        return f"Plays {card} {where}{_chain(line, index) or _freeing(before, after, shift)}"
    if table.is_pair(shift):
        return f"Pairs {card} {where}{_freeing(before, after, shift)}"
    higher = outranking(before, shift.source) if table.removes == "outranked" else None
    return f"Discards {card}" + (
        f", since {pretty(higher)} is higher" if higher else _freeing(before, after, shift)
    )


def _in_grid(line: Line, index: int) -> str:
    shift, before, after = line.shifts[index], *line.positions[index : index + 2]
    if after.cards_out() > before.cards_out():
        return ", which is its place in the row"
    for later, use in enumerate(line.shifts[index + 1 :], start=index + 1):
        if use in after.table.stock_moves:
            break
        if use.target == shift.source and use.source != shift.target - 1:
            return f", to open a gap for {pretty(line.positions[later].moving(use)[0])}"
    return ""


def _next_match(line: Line, index: int) -> str:
    """The next move of the plan, if this one is what brings its two cards within reach."""
    before, after = line.positions[index : index + 2]
    possible = {before.touched(shift) for shift in legal_shifts(before)}
    for shift in line.shifts[index + 1 :][:1]:
        if (cards := after.touched(shift)) not in possible:
            return f", so that {pretty(cards[0][0])} can cover {pretty(cards[1][0])}"
    return ""


def _chain(line: Line, index: int) -> str:
    hole = line.shifts[index].target
    later = range(index + 1, len(line.shifts))
    chain = takewhile(
        lambda at: line.shifts[at].target == hole and line.shifts[at] != line.end.table.turn, later
    )
    cards = [pretty(line.positions[at].moving(line.shifts[at])[0]) for at in chain]
    if len(cards) > 3:
        cards[2:] = [f"{len(cards) - 2} more"]
    return f", so that {listed(cards, 'and')} can follow" if cards else ""


def _freeing(before: Position, after: Position, shift: Shift) -> str:
    table = before.table
    places = freed_places(before, after) + [at for at in shift[:2] if at in table.tableau]
    cards = [after.piles[at][-1] for at in places if after.piles[at]]
    if any(not card.rank for card in cards) or (
        cards and reveals(before, after) and table.tableau_spec.face_down
    ):
        return " and turns up a new card"
    return f" and frees {listed(map(pretty, cards), 'and')}" if cards else ""
