"""Piles side by side, with the other places in a row above them."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.description import Table
from ..art import HEIGHT, WIDTH
from .parts import (
    ABOVE,
    DOWN,
    MARGIN,
    PITCH,
    ROW_PITCH,
    Arrangement,
    Layout,
    PileLayout,
    Point,
    column_room,
    row_of,
    span_of_row,
)

_Row = tuple[Sequence[int], Sequence[int]]  # the places against its left edge, and its right
_LABEL_GAP = 22  # more than other rows have above them
_SQUARED = 6  # the room of a hidden reserve that stands beside the stock


def rows_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    reserve, hand = table.reserves, table.of("stock", "waste", "cell")
    room = max(column_room(table), 250 * bool(reserve))
    on_show = [table.specs[place].dealt for place in reserve if not table.specs[place].face_down]
    room = max(room, min(27 * max(on_show, default=0), 560))
    for place in table.where(lambda spec: spec.fan == "column"):
        places[place] = PileLayout(direction=DOWN, room=room - _LABEL_GAP * (place in reserve))

    def arrange(upper_rows: list[_Row], beside: Sequence[int] = reserve) -> Arrangement:
        rows = [*upper_rows, (beside, table.tableau)]
        inside = max(
            span_of_row(table, a) + span_of_row(table, b) + 16 * bool(a and b) for a, b in rows
        )
        centres: dict[int, Point] = {}
        y = 4 - HEIGHT / 2
        for left, right in upper_rows:
            has_words = left or table.cells or any(places[at].is_labelled for at in right)
            y += ROW_PITCH + _LABEL_GAP * bool(has_words)
            centres |= row_of(table, left, MARGIN, y)
            centres |= row_of(table, right, MARGIN + inside - span_of_row(table, right), y)
        y += ROW_PITCH + 2
        spare = inside - span_of_row(table, table.tableau)
        centres |= row_of(table, table.tableau, MARGIN + spare / (1 if beside else 2), y)
        for place in beside:
            centres[place] = (MARGIN + max(WIDTH / 2, spare - PITCH - 12), y + _LABEL_GAP)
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
        squared = {place: _SQUARED for place in reserve if place not in beside}
        height = y + HEIGHT / 2 + room + 14
        return Arrangement(inside + 2 * MARGIN, height, centres, headings, squared)

    banks: list[_Row] = [
        ((), table.foundations[start : start + 8])
        for start in range(0, len(table.foundations) or 1, 8)
    ]
    others = [arrange([(hand, ()), *banks])] if hand and table.foundations else []
    if reserve and not on_show:
        others.append(arrange([((*hand, *reserve), ()), *banks], beside=()))
    return Layout(places, arrange([(hand, banks[0][1]), *banks[1:]]), tuple(others))
