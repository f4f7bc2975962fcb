"""Rays in a circle, with the foundations on each side."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...engine.description import Table
from ..art import HEIGHT, WIDTH
from .parts import (
    DOWN,
    LABEL_ROOM,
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

_Heading = tuple[str, float, float]
_ACROSS, _ROW = WIDTH + 6, HEIGHT + 8  # from one foundation to the next


class _Ring(NamedTuple):
    """All but the foundations, round the origin."""

    table: Table
    centres: dict[int, Point]
    ways: dict[int, Point]  # in which the rays point
    inner: float  # the radius at which they start
    column: tuple[int, ...]  # a reserve that shows, which needs more room than the middle has

    def rooms(self, across: float, down: float) -> dict[int, float]:
        """For rays that must end within these distances of the middle."""
        return {
            place: min(
                (across - 4 - abs(dy) * WIDTH / 2) / max(abs(dx), 1e-9),
                (down - 4 - abs(dx) * WIDTH / 2) / max(abs(dy), 1e-9),
            )
            - self.inner
            - HEIGHT
            for place, (dx, dy) in self.ways.items()
        }


def circle_layout(table: Table, places: dict[int, PileLayout]) -> Layout:
    column = tuple(
        at for at in table.reserves[:1] if len(table.reserves) == 1 and _shows(table, at)
    )
    middle = [place for place in spare_places(table) if place not in column]
    span, count = span_of_row(table, middle), len(table.tableau)
    # The rays start where their inner corners just clear each other and the middle piles.
    inner = max((WIDTH / 2 + 1) / math.tan(math.pi / max(count, 12)), math.hypot(span / 2, 70) + 62)
    # Clockwise from the top, as on a clock.
    bearings = {place: 360 * at / count for at, place in enumerate(table.tableau, start=1)}
    ways = {
        place: (round(math.sin(math.radians(each)), 9), round(-math.cos(math.radians(each)), 9))
        for place, each in bearings.items()
    }
    first, label = inner + HEIGHT / 2, HEIGHT / 2 + 21
    rays = {place: (dx * first, dy * first) for place, (dx, dy) in ways.items()}
    ring = _Ring(table, row_of(table, middle, -span / 2, 8) | rays, ways, inner, column)
    wide = _beside(ring, inner + 385, inner + 335)
    for place, (dx, dy) in ways.items():
        # No card is turned more than a quarter, so no index is upside down.
        angle = (bearings[place] + 180) % 360 - 180 if dy < 0 else bearings[place] - 180
        label_at = (-dx * label, -dy * label)
        places[place] = PileLayout(angle, (dx, dy), wide.rooms[place], dy < 0, label_at)
    for place in column:
        places[place] = PileLayout(direction=DOWN, room=wide.rooms[place])
    others = (
        _beside(ring, inner + 236, inner + 246, parted=True),
        _above_and_below(ring, inner + 230, inner + 335),
        _above_and_below(ring, inner + 230, inner + 236),
    )
    return Layout(places, wide, others)


def _shows(table: Table, place: int) -> bool:
    return not table.specs[place].face_down and table.specs[place].dealt > 1


def _banks(table: Table) -> list[tuple[int, range, str]]:
    """Each with its side of the ring, and its heading."""
    half = math.ceil(len(table.foundations) / 2)
    aces, kings = ("Aces, up", "Kings, down") if "FK" in table.groups else ("", "")
    return [(-1, table.foundations[:half], aces), (1, table.foundations[half:], kings)]


def _beside(ring: _Ring, across: float, down: float, parted: bool = False) -> Arrangement:
    """A block of foundations on each side, a row to a suit. If `parted`, a ray runs through it."""
    banks = _banks(ring.table)
    columns = math.ceil(len(banks[0][1]) / 4) or 1
    rows = math.ceil(len(banks[0][1]) / columns)
    gap, width = (WIDTH + 16) * (parted and rows % 2 == 0), across + columns * _ACROSS
    centres, headings, rooms = dict(ring.centres), [], ring.rooms(across, down)
    for side, bank, title in banks:
        x = side * (across + columns * _ACROSS / 2)
        for index, place in enumerate(bank):
            row, column = divmod(index, columns)
            y = (row - (rows - 1) / 2) * _ROW
            centres[place] = (
                x + (column - (columns - 1) / 2) * _ACROSS,
                y + math.copysign(gap / 2, y),
            )
        headings.append((title, x, -(rows * _ROW + gap) / 2 - 18))
    if gap:
        rooms |= {at: room for at, room in ring.rooms(width, down).items() if not ring.ways[at][1]}
    overhang = 32 * (columns == 1 and bool(banks[0][2]))  # a heading is wider than one card
    return _centred(ring, centres, headings, rooms, (width + 8 + overhang, down))


def _above_and_below(ring: _Ring, across: float, down: float) -> Arrangement:
    banks, centres = _banks(ring.table), dict(ring.centres)
    for side, bank, _ in banks:
        for index, place in enumerate(bank):
            centres[place] = ((index - (len(bank) - 1) / 2) * (WIDTH + 4), side * (down + 72))
    across = max(across, len(banks[0][1]) * (WIDTH + 4) / 2 + 4)
    return _centred(ring, centres, [], ring.rooms(across, down), (across, down + _ROW + 2))


def _centred(
    ring: _Ring,
    centres: dict[int, Point],
    headings: list[_Heading],
    rooms: dict[int, float],
    half: Point,
) -> Arrangement:
    dx, dy = half[0] + (PITCH + MARGIN) * len(ring.column), half[1]
    top = LABEL_ROOM + HEIGHT / 2
    return Arrangement(
        dx + half[0],
        2 * dy,
        {place: (x + dx, y + dy) for place, (x, y) in centres.items()}
        | dict.fromkeys(ring.column, (MARGIN + WIDTH / 2, top)),
        tuple((title, x + dx, y + dy) for title, x, y in headings if title),
        rooms | dict.fromkeys(ring.column, 2 * dy - top - HEIGHT / 2 - 14),
    )
