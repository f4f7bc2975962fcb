"""Tables that are built round their reserves."""

from __future__ import annotations

import math

from ...engine.description import Table
from ..art import SIDE_STRIP, WIDTH
from .parts import (
    ABOVE,
    DOWN,
    LABEL_ROOM,
    ROW_PITCH,
    Arrangement,
    Layout,
    PileLayout,
    Point,
    block_of,
    column_room,
    fan_out,
    fitted,
    row_of,
    span_of_row,
)


def open_reserve_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    """Several reserves, in a block beside the piles."""
    reserves, top = table.reserves, -ROW_PITCH - 16
    fan = min(SIDE_STRIP * (table.specs[reserves[0]].dealt - 1), 200)
    places.update(
        dict.fromkeys(reserves, PileLayout(direction=(1, 0), room=fan, has_outline=False))
    )
    fan_out(places, table.tableau, DOWN, column_room(table))
    piles = span_of_row(table, table.tableau)
    width, main = _upper_row(table, piles, top)
    main |= row_of(table, table.tableau, (width - piles) / 2, 0)
    pitch = (WIDTH + 10 + fan, ROW_PITCH)

    def arrange(columns: int, left: float, y: float) -> Arrangement:
        heading = "Reserve", left + (columns * pitch[0] - 10) / 2, y + ABOVE[1]
        block = block_of(reserves, columns, (left + WIDTH / 2, y), pitch)
        return fitted(table, places, main | block, [heading])

    columns, across = math.ceil(len(reserves) / 4), max(int((width + 10) // pitch[0]), 1)
    wide = arrange(columns, -columns * pitch[0] - 30, top)
    tall = arrange(across, 0, top - LABEL_ROOM - ROW_PITCH * math.ceil(len(reserves) / across))
    return Layout(places, wide, (tall,))


def wings_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    """The reserve is a bird's body, and the piles rise from it on each side."""
    half = len(table.tableau) // 2
    line = (*table.tableau[:half], *table.reserves, *table.tableau[half:])
    fan_out(places, table.tableau, DOWN, column_room(table))
    span, centres = span_of_row(table, line), row_of(table, line, 0, 0)
    for place in table.tableau:
        x = centres[place][0]
        centres[place] = (x, -90 * math.sin(abs(x - span / 2) / span * 1.55 * math.pi))
    wide = fitted(table, places, centres | _upper_row(table, span, -ROW_PITCH - 110)[1])
    return Layout(places, wide)


def _upper_row(table: Table, least_width: float, y: float) -> tuple[float, dict[int, Point]]:
    """Its width and its places, with the foundations against the right edge."""
    hand, out = table.of("stock", "waste", "cell"), table.foundations
    width = max(least_width, span_of_row(table, (*hand, *out)) + 28 * bool(hand))
    return width, row_of(table, hand, 0, y) | row_of(table, out, width - span_of_row(table, out), y)
