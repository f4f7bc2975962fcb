"""Rays in a circle, with the foundations on each side."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ...engine.description import Table
from ..art import HEIGHT, WIDTH
from .parts import (
    MARGIN,
    PITCH,
    Arrangement,
    Layout,
    PileLayout,
    Point,
    row_of,
    span_of_row,
    spare_places,
)


def circle_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    middle = spare_places(table)
    span, count = span_of_row(table, middle), len(table.tableau)
    # The rays start where their inner corners just clear each other and the middle piles.
    inner = max(
        (WIDTH / 2 + 1.5) / math.tan(math.pi / max(count, 12)), math.hypot(span / 2, 70) + 62
    )
    first = inner + HEIGHT / 2
    half_height, half_width = inner + 335, inner + 385

    ring = row_of(table, middle, -span / 2, 8)
    for number, place in enumerate(table.tableau, start=1):
        bearing = 360 * number / count  # clockwise from the top, as on a clock
        dx, dy = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
        reach = min(
            (half_width - 6 - abs(dy) * WIDTH / 2) / max(abs(dx), 1e-9),
            (half_height - 6 - abs(dx) * WIDTH / 2) / max(abs(dy), 1e-9),
        )
        # No card is turned more than a quarter, so no index is upside down.
        upward = dy < -1e-9
        angle = (bearing + 180) % 360 - 180 if upward else bearing - 180
        label = HEIGHT / 2 + 21
        places[place] = PileLayout(
            angle, (dx, dy), reach - inner - HEIGHT, upward, (-dx * label, -dy * label)
        )
        ring[place] = (dx * first, dy * first)

    half = math.ceil(len(table.foundations) / 2)
    banks = (table.foundations[:half], table.foundations[half:])
    titles = ("Aces, up", "Kings, down") if "FK" in table.groups else ("", "")
    return Layout(
        places,
        _beside(ring, banks, titles, half_width, half_height),
        _above_and_below(ring, banks, titles, half_width, half_height),
        has_free_corner=True,
    )


def _beside(
    ring: dict[int, Point], banks: Sequence[range], titles: Sequence[str], dx: float, dy: float
) -> Arrangement:
    """A block of foundations on each side of the ring, a row to a suit."""
    columns = math.ceil(len(banks[0]) / 4) or 1
    rows, pitch = math.ceil(len(banks[0]) / columns), WIDTH + 12
    centres, headings = dict(ring), []
    for side, bank, title in zip((-1, 1), banks, titles, strict=True):
        x = side * (dx + 4 + columns * pitch / 2)
        for index, place in enumerate(bank):
            row, column = divmod(index, columns)
            centres[place] = (
                x + (column - (columns - 1) / 2) * pitch,
                (row - (rows - 1) / 2) * 156,
            )
        headings.append((title, x, -rows * 78 - 22))
    overhang = 32 * (columns == 1 and any(titles))  # a heading is wider than one card
    return _centred(centres, headings, dx + columns * pitch + MARGIN + overhang, dy)


def _above_and_below(
    ring: dict[int, Point], banks: Sequence[range], titles: Sequence[str], dx: float, dy: float
) -> Arrangement:
    centres, headings = dict(ring), []
    for side, bank, title in zip((-1, 1), banks, titles, strict=True):
        for index, place in enumerate(bank):
            centres[place] = ((index - (len(bank) - 1) / 2) * PITCH, side * (dy + 8 + HEIGHT / 2))
        headings.append((title, 0.0, side * (dy + HEIGHT + 32)))
    return _centred(centres, headings, max(dx, len(banks[0]) * PITCH / 2), dy + HEIGHT + 60)


def _centred(
    centres: dict[int, Point], headings: Sequence[tuple[str, float, float]], dx: float, dy: float
) -> Arrangement:
    return Arrangement(
        2 * dx,
        2 * dy,
        {place: (x + dx, y + dy) for place, (x, y) in centres.items()},
        tuple((title, x + dx, y + dy) for title, x, y in headings if title),
    )
