"""Tables whose cards lie one to a place: overlapping, in a grid, or round a clock."""

from __future__ import annotations

import math

from ...engine.cards import KING
from ...engine.description import Table
from ...engine.overlaps import overlapping_spots
from ..art import HEIGHT, WIDTH
from .parts import (
    LABEL_ROOM,
    ROW_PITCH,
    Arrangement,
    Layout,
    PileLayout,
    block_of,
    fitted,
    row_of,
    span_of_row,
    spare_places,
)

_ROW_STEP = 72
_TIGHT = (WIDTH + 8, HEIGHT + 10)


def overlapping_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    spots = overlapping_spots(table.shape, len(table.tableau))
    cards = {}
    for place, (across, row) in zip(table.tableau, spots, strict=True):
        places[place] = PileLayout(has_outline=False)
        cards[place] = (across * _TIGHT[0] / 2, row * _ROW_STEP)
    width, height = (max(each) for each in zip(*cards.values(), strict=True))
    others, hand = (*spare_places(table), *table.foundations), spare_places(table)
    below = row_of(
        table, others, (width - span_of_row(table, others)) / 2, height + HEIGHT + LABEL_ROOM + 14
    )
    tall = fitted(table, places, cards | below)
    if table.shape == "peaks":
        return Layout(places, tall)
    # The corners beside a pyramid are free.
    beside = row_of(table, hand, width / 2 - 200 - span_of_row(table, hand), LABEL_ROOM)
    beside |= row_of(table, table.foundations, width / 2 + 260, LABEL_ROOM)
    wide = fitted(table, places, cards | beside)
    return Layout(places, wide, (tall,))


def grid_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    is_grid, others = table.mechanic == "grid", (*spare_places(table), *table.foundations)
    for place in table.tableau:
        places[place] = PileLayout(has_outline=is_grid)

    def arrange(columns: int, beside: bool) -> Arrangement:
        cards = block_of(table.tableau, columns, (0, 0), _TIGHT)
        corner = (columns * _TIGHT[0] + 24, LABEL_ROOM) if beside else (0, -ROW_PITCH - 16)
        return fitted(table, places, cards | block_of(others, 1, corner))

    # A row that closes up may be broken anywhere, but a grid must keep its shape.
    wide = arrange(table.ranks if is_grid else min(KING, len(table.tableau)), True)
    return Layout(
        places, wide, tuple(arrange(n, False) for n in ([table.ranks] if is_grid else (10, 7)))
    )


def clock_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    """Each hour has its face-down pile, with the cards that have arrived beside it."""

    def arrange(across: float, down: float) -> Arrangement:
        centres = {}
        for hour, (pile, arrived) in enumerate(
            zip(table.tableau, table.foundations, strict=True), start=1
        ):
            angle, reach = 2 * math.pi * hour / (table.ranks - 1), hour < table.ranks
            x, y = across * math.sin(angle) * reach, -down * math.cos(angle) * reach
            centres[pile], centres[arrived] = (x - 53, y), (x + 53, y)
        return fitted(table, places, centres)

    for place in table.tableau:
        places[place] = PileLayout(direction=(0, 1), room=9, has_outline=False)
    return Layout(places, arrange(620, 312), (arrange(450, 430),))
