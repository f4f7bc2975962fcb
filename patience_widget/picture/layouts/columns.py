"""Piles that fan downward, with the other places beside them."""

from __future__ import annotations

import math

from ...engine.description import Table
from ..art import STRIP, WIDTH
from .parts import (
    DOWN,
    LABEL_ROOM,
    PITCH,
    ROW_PITCH,
    Layout,
    PileLayout,
    Point,
    bank_of,
    block_of,
    column_room,
    fan_out,
    fitted,
    put_on_trays,
    spare_column,
    top_row,
)

_LONG_ROOM = 560
_EDGE = -WIDTH / 2 - 36  # of whatever stands to the left of the first pile


def long_piles_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    """The piles get the whole height of the table."""
    count, foundations = len(table.tableau), table.foundations
    # A wide table has small cards, and so more room for them.
    room = max(_LONG_ROOM, 52 * count) if table.tableau_spec.builds else 9 * STRIP
    fan_out(places, table.tableau, DOWN, room)
    piles, hand = block_of(table.tableau, count, (0, 0)), spare_column(table, _EDGE)
    if table.removes == "whole-suits":
        beside, above = _finished_suits(table, places, len(hand))
    else:
        put_on_trays(places, foundations)
        beside, above = bank_of(foundations, (count * PITCH + 16, 0)), top_row(table, foundations)
    if table.discard is not None:  # whose label leaves room for the stock's
        hand = {place: (x, y - LABEL_ROOM) for place, (x, y) in hand.items()}
    wide, tall = (fitted(table, places, piles | rest) for rest in (hand | beside, above))
    return Layout(places, wide, (tall,))


def _finished_suits(
    table: Table, places: dict[int, PileLayout], spare: int
) -> tuple[dict[int, Point], dict[int, Point]]:
    """Beside the piles, and above them. They overlap, since they need only show their suits."""
    first, *later = suits = table.foundations
    places[first] = PileLayout(is_labelled=True)
    places.update(dict.fromkeys(later, PileLayout(has_outline=False)))
    step = min(STRIP + 12, (_LONG_ROOM - 2 * ROW_PITCH) / len(suits))
    top = spare * (ROW_PITCH + LABEL_ROOM) + LABEL_ROOM + 4
    above = top_row(table, [first])
    above |= block_of(suits, len(suits), above[first], (70, 0))
    return block_of(suits, 1, (_EDGE - WIDTH / 2, top), (0, step)), above


def two_rows_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    room, columns = min(column_room(table), 5 * STRIP), math.ceil(len(table.tableau) / 2)
    fan_out(places, table.tableau, DOWN, room)
    put_on_trays(places, table.foundations)
    piles = block_of(table.tableau, columns, (0, 0), (PITCH, ROW_PITCH + room))
    beside = spare_column(table, _EDGE) | bank_of(table.foundations, (columns * PITCH + 30, 0))
    wide, tall = (
        fitted(table, places, piles | rest) for rest in (beside, top_row(table, table.foundations))
    )
    return Layout(places, wide, (tall,))
