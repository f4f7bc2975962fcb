"""Piles side by side, with the other places in a row above them."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.description import Table
from ..art import HEIGHT, WIDTH
from .parts import (
    ABOVE,
    LABEL_ROOM,
    MARGIN,
    PITCH,
    Arrangement,
    Layout,
    PileLayout,
    Point,
    column_room,
    narrower,
    row_of,
    span_of_row,
)


def rows_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    reserve, hand = table.reserves, table.of("stock", "waste", "cell")
    room = max(column_room(table), 250 * bool(reserve))
    on_show = [table.specs[place].dealt for place in reserve if not table.specs[place].face_down]
    room = max(room, min(27 * max(on_show, default=0), 560))
    for place in table.where(lambda spec: spec.fan == "column"):
        # A hidden reserve spreads only for a peek, and then stays clear of the hint's controls.
        hidden = place in reserve and table.specs[place].face_down
        places[place] = PileLayout(direction=(0, 1), room=250 if hidden else room)

    def arrange(upper_rows: list[tuple[Sequence[int], Sequence[int]]]) -> Arrangement:
        """Each row has some places against the left edge and some against the right."""
        rows = [*upper_rows, (reserve, table.tableau)]
        inside = max(
            span_of_row(table, a) + span_of_row(table, b) + 28 * bool(a and b) for a, b in rows
        )
        centres: dict[int, Point] = {}
        y = 8 - HEIGHT / 2
        for left, right in rows:
            y += HEIGHT + LABEL_ROOM + 8
            centres |= row_of(table, left, MARGIN, y)
            centres |= row_of(table, right, MARGIN + inside - span_of_row(table, right), y)
        spare = inside - span_of_row(table, table.tableau)
        if reserve:
            centres[reserve[0]] = (max(MARGIN + WIDTH / 2, MARGIN + spare - PITCH - 20), y)
        else:
            centres |= row_of(table, table.tableau, MARGIN + spare / 2, y)
        if table.hole is not None and len(upper_rows) == 1:  # every move ends there
            upper = (*hand, *table.foundations)
            left_edge = MARGIN + (inside - span_of_row(table, upper)) / 2
            centres |= row_of(table, upper, left_edge, centres[upper[0]][1])
        # Once they are filled, cells and foundations look alike.
        groups = {"Cells": table.cells, "Foundations": table.foundations[:8]} if table.cells else {}
        groups = {title: row for title, row in groups.items() if row}
        headings = tuple(
            (title, (centres[row[0]][0] + centres[row[-1]][0]) / 2, centres[row[0]][1] + ABOVE[1])
            for title, row in groups.items()
        )
        return Arrangement(inside + 2 * MARGIN, y + HEIGHT / 2 + room + 14, centres, headings)

    banks = [
        table.foundations[start : start + 8] for start in range(0, len(table.foundations) or 1, 8)
    ]
    wide = arrange([(hand, banks[0]), *(((), bank) for bank in banks[1:])])
    tall = arrange([(hand, ()), *(((), bank) for bank in banks)]) if hand and banks[0] else wide
    return Layout(places, wide, narrower(wide, tall), has_free_corner=room >= 340)
