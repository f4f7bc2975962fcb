"""Piles that fan sideways: in a block, or as the two wings of a castle."""

from __future__ import annotations

import math

from ...engine.description import Table
from ..art import SIDE_STRIP, WIDTH
from .parts import (
    ABOVE,
    PITCH,
    ROW_PITCH,
    Arrangement,
    Layout,
    PileLayout,
    Point,
    bank_of,
    block_of,
    deepest,
    fan_out,
    fitted,
    put_on_trays,
    spare_column,
    top_row,
)


def fans_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    spec = table.tableau_spec
    longest = spec.capacity or deepest(table) + 2 * bool(spec.builds)
    room = min(SIDE_STRIP * max(longest - 1, 1), 220)
    fan_out(places, table.tableau, (1, 0), room)
    put_on_trays(places, table.foundations)
    pitch = (WIDTH + room + 22, ROW_PITCH + 8)
    # A foundation that builds lies in the midst of the fans.
    inside = [place for place in table.foundations if place == table.hole]
    outside = [place for place in table.foundations if place != table.hole]
    places.update(dict.fromkeys(inside, PileLayout(has_tray=True)))

    def fans(columns: int) -> dict[int, Point]:
        slots = list(table.tableau)
        middle = math.ceil((len(slots) + 1) / columns) // 2 * columns + columns // 2
        slots[middle:middle] = inside
        centres = block_of(slots, columns, (0, 0), pitch)
        return centres | {at: (centres[at][0] + room / 2, centres[at][1]) for at in inside}

    columns = 5 if len(table.tableau) < 20 else 7
    beside = spare_column(table, -WIDTH / 2 - 36) | bank_of(outside, (columns * pitch[0] + 10, 0))
    wide = fitted(table, places, fans(columns) | beside)
    above = (fitted(table, places, fans(n) | top_row(table, outside)) for n in (columns, 4, 3))
    return Layout(places, wide, tuple(above))


def castle_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    """The foundations stand in the middle, and the piles fan away from them."""
    half, room = math.ceil(len(table.tableau) / 2), min(SIDE_STRIP * (deepest(table) + 4), 400)
    left, right = table.tableau[:half], table.tableau[half:]
    fan_out(places, left, (-1, 0), room)
    fan_out(places, right, (1, 0), room)
    put_on_trays(places, table.foundations)
    walls = bank_of(table.foundations, (0, max(half - 4, 0) * ROW_PITCH / 2))
    width = max((x for x, _ in walls.values()), default=0)
    walls |= block_of(left, 1, (-PITCH - 14, 0)) | block_of(right, 1, (width + PITCH + 14, 0))

    def arrange(hand: dict[int, Point]) -> Arrangement:
        headings = [("Cell", hand[place][0], hand[place][1] + ABOVE[1]) for place in table.cells]
        return fitted(table, places, walls | hand, headings)

    wide = arrange(spare_column(table, -2 * PITCH - room + 20))
    return Layout(places, wide, (arrange(top_row(table, ())),))
