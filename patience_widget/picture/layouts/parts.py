"""What a layout is, and the parts that all are made from."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...engine.description import Table
from ..art import HEIGHT, STRIP, WIDTH

Point = tuple[float, float]

WASTE_FAN = 62
PITCH = WIDTH + 12
ROW_PITCH = HEIGHT + 12
DOWN = (0, 1)
MARGIN = 14
LABEL_ROOM = 38
ABOVE = (0, -HEIGHT / 2 - 20)
CORNER = (WIDTH / 2 - 17, 18 - HEIGHT / 2)


class PileLayout(NamedTuple):
    """How one pile lies around the centre of its first card."""

    angle: float = 0
    direction: Point = (0, 0)  # in which its cards fan
    room: float = 0  # from its first card to its last, at most
    at_foot: bool = False  # covered cards show their lower end
    label_at: Point = ABOVE
    is_labelled: bool = False  # though it is no stock, waste or reserve
    has_outline: bool = True
    has_tray: bool = False  # that shows round its cards, to set them apart from those in play


class Arrangement(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    headings: tuple[tuple[str, float, float], ...] = ()
    rooms: Mapping[int, float] = {}  # of the piles that have other than their usual room


class Layout(NamedTuple):
    places: dict[int, PileLayout]
    wide: Arrangement  # the one in pictures
    others: tuple[Arrangement, ...] = ()  # a board takes whichever gives it the largest cards


def waste_shown(table: Table) -> int:
    return 3 if table.hole == table.waste else min(table.packet, 3)


def row_of(table: Table, places: Sequence[int], left: float, y: float) -> dict[int, Point]:
    centres = {}
    for place in places:
        centres[place] = (left + WIDTH / 2, y)
        left += span_of_row(table, [place]) + PITCH - WIDTH
    return centres


def span_of_row(table: Table, places: Sequence[int]) -> float:
    fan = WASTE_FAN * (waste_shown(table) - 1) if table.waste in places else 0
    return len(places) * PITCH - (PITCH - WIDTH) + fan if places else 0


def block_of(
    places: Sequence[int], columns: int, corner: Point, pitch: Point = (PITCH, ROW_PITCH)
) -> dict[int, Point]:
    """Rows of places. `corner` is the centre of the first."""
    return {
        place: (corner[0] + at % columns * pitch[0], corner[1] + at // columns * pitch[1])
        for at, place in enumerate(places)
    }


def fitted(
    table: Table,
    places: dict[int, PileLayout],
    centres: dict[int, Point],
    headings: Iterable[tuple[str, float, float]] = (),
) -> Arrangement:
    """Places anywhere on the plane, with a table cut to fit all that they may hold."""
    xs, ys = [], []
    for place, (x, y) in centres.items():
        lie = places[place]
        (dx, dy), wider = lie.direction, span_of_row(table, [place]) - WIDTH
        xs += [x, x + dx * lie.room + wider]
        ys += [y, y + dy * lie.room]
        if table.names[place] in ("S", "W", "R") or lie.is_labelled:
            ys.append(y + lie.label_at[1] + math.copysign(HEIGHT / 2 - 8, -lie.label_at[1]))
    headings = list(headings)
    ys += [y + HEIGHT / 2 - 8 for _, _, y in headings]
    left, top = min(xs) - WIDTH / 2 - MARGIN, min(ys) - HEIGHT / 2 - 14
    return Arrangement(
        max(xs) + WIDTH / 2 + MARGIN - left,
        max(ys) + HEIGHT / 2 + 14 - top,
        {place: (x - left, y - top) for place, (x, y) in centres.items()},
        tuple((text, x - left, y - top) for text, x, y in headings),
    )


def spare_places(table: Table) -> tuple[int, ...]:
    """Those that are neither tableau nor foundation."""
    return table.of("stock", "waste", "reserve", "cell")


def deepest(table: Table) -> int:
    return max(table.specs[place].dealt for place in table.tableau)


def put_on_trays(places: dict[int, PileLayout], some: Iterable[int]) -> None:
    for place in some:
        places[place] = places[place]._replace(has_tray=True)


def column_room(table: Table) -> float:
    spec = table.tableau_spec
    if not spec.builds and table.turns_onto != "tableau":
        return min(STRIP * max(deepest(table) - 1, 0), 560)
    if spec.capacity:
        return min(STRIP * (spec.capacity - 1), 560)
    if spec.builds and not spec.builds.steps:
        return 400
    return min(340 + (9 if spec.face_down else 22) * (deepest(table) - 1), 560)


def fan_out(places: dict[int, PileLayout], some: Iterable[int], way: Point, room: float) -> None:
    for place in some:
        places[place] = PileLayout(direction=way, room=room)


def spare_column(table: Table, right: float) -> dict[int, Point]:
    """The spare places one above another, ending at an edge on their right."""
    hand = spare_places(table)
    widest = max((span_of_row(table, [place]) for place in hand), default=0)
    return block_of(hand, 1, (right - widest + WIDTH / 2, LABEL_ROOM), (0, ROW_PITCH + LABEL_ROOM))


def bank_of(foundations: Sequence[int], corner: Point) -> dict[int, Point]:
    """In four rows, and as many columns as that takes."""
    return block_of(foundations, math.ceil(len(foundations) / 4) or 1, corner)


def top_row(table: Table, foundations: Sequence[int]) -> dict[int, Point]:
    """The spare places and some foundations, above a pile whose centre is the origin."""
    return row_of(table, (*spare_places(table), *foundations), -WIDTH / 2, -ROW_PITCH - 16)
