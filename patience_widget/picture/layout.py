"""Where a game's places lie on the table, in units of a hundredth of a card's width."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..engine.description import Table
from .art import HEIGHT, WIDTH

Point = tuple[float, float]

WASTE_FAN = 62
_PITCH = WIDTH + 20
_MARGIN = 24
_LABEL_ROOM = 38
_ABOVE = (0, -HEIGHT / 2 - 20)
_CORNER = (WIDTH / 2 - 17, 18 - HEIGHT / 2)


class PileLayout(NamedTuple):
    """How one pile lies around the centre of its first card."""

    angle: float = 0
    direction: Point = (0, 0)  # in which its cards fan
    room: float = 0  # from its first card to its last, at most
    at_foot: bool = False  # covered cards show their lower end
    label_at: Point = _ABOVE


class Arrangement(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    headings: tuple[tuple[str, float, float], ...] = ()


class Layout(NamedTuple):
    places: dict[int, PileLayout]
    wide: Arrangement
    tall: Arrangement  # for a narrow panel


@lru_cache(maxsize=64)
def layout_for(table: Table) -> Layout:
    places = dict.fromkeys(table.everywhere, PileLayout())
    places.update(dict.fromkeys(table.foundations, PileLayout(label_at=_CORNER)))
    return (_circle if table.shape == "circle" else _rows)(table, places)


def waste_shown(table: Table) -> int:
    return min(table.packet, 3)


def _row(table: Table, places: Sequence[int], left: float, y: float) -> dict[int, Point]:
    centres = {}
    for place in places:
        centres[place] = (left + WIDTH / 2, y)
        left += _span(table, [place]) + _PITCH - WIDTH
    return centres


def _span(table: Table, places: Sequence[int]) -> float:
    fan = WASTE_FAN * (waste_shown(table) - 1) if table.waste in places else 0
    return len(places) * _PITCH - (_PITCH - WIDTH) + fan if places else 0


def _rows(table: Table, places: dict[int, PileLayout]) -> Layout:
    reserve, hand = table.reserves, table.of("stock", "waste", "cell")
    deepest = max(table.specs[place].dealt for place in table.tableau)
    room = min(340 + (9 if table.tableau_spec.face_down else 22) * (deepest - 1), 560)
    on_show = [table.specs[place].dealt for place in reserve if not table.specs[place].face_down]
    room = max(room, min(27 * max(on_show, default=0), 560))
    for place in table.where(lambda spec: spec.fan == "column"):
        # A hidden reserve spreads only for a peek, and then stays clear of the hint's controls.
        hidden = place in reserve and table.specs[place].face_down
        places[place] = PileLayout(direction=(0, 1), room=250 if hidden else room)

    def arrange(upper_rows: list[tuple[Sequence[int], Sequence[int]]]) -> Arrangement:
        """Each row has some places against the left edge and some against the right."""
        rows = [*upper_rows, (reserve, table.tableau)]
        inside = max(_span(table, a) + _span(table, b) + 28 * bool(a and b) for a, b in rows)
        centres: dict[int, Point] = {}
        y = 8 - HEIGHT / 2
        for left, right in rows:
            y += HEIGHT + _LABEL_ROOM + 8
            centres |= _row(table, left, _MARGIN, y)
            centres |= _row(table, right, _MARGIN + inside - _span(table, right), y)
        spare = inside - _span(table, table.tableau)
        if reserve:
            centres[reserve[0]] = (max(_MARGIN + WIDTH / 2, _MARGIN + spare - _PITCH - 20), y)
        else:
            centres |= _row(table, table.tableau, _MARGIN + spare / 2, y)
        # Once they are filled, cells and foundations look alike.
        groups = {"Cells": table.cells, "Foundations": table.foundations[:8]} if table.cells else {}
        headings = tuple(
            (title, (centres[row[0]][0] + centres[row[-1]][0]) / 2, centres[row[0]][1] + _ABOVE[1])
            for title, row in groups.items()
        )
        return Arrangement(inside + 2 * _MARGIN, y + HEIGHT / 2 + room + 14, centres, headings)

    banks = [table.foundations[start : start + 8] for start in range(0, len(table.foundations), 8)]
    wide = arrange([(hand, banks[0]), *(((), bank) for bank in banks[1:])])
    tall = arrange([(hand, ()), *(((), bank) for bank in banks)]) if hand else wide
    return Layout(places, wide, tall if tall.width < wide.width * 0.85 else wide)


def _circle(table: Table, places: dict[int, PileLayout]) -> Layout:
    middle = table.of("stock", "waste", "reserve", "cell")
    span, count = _span(table, middle), len(table.tableau)
    # The rays start where their inner corners just clear each other and the middle piles.
    inner = max(
        (WIDTH / 2 + 1.5) / math.tan(math.pi / max(count, 12)), math.hypot(span / 2, 70) + 62
    )
    first = inner + HEIGHT / 2
    half_height, half_width = inner + 335, inner + 385

    ring = _row(table, middle, -span / 2, 8)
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

    half = len(table.foundations) // 2
    banks = (table.foundations[:half], table.foundations[half:])
    titles = ("Aces, up", "Kings, down") if "FK" in table.groups else ("", "")
    return Layout(
        places,
        _beside(ring, banks, titles, half_width, half_height),
        _above_and_below(ring, banks, titles, half_width, half_height),
    )


def _beside(
    ring: dict[int, Point], banks: Sequence[range], titles: Sequence[str], dx: float, dy: float
) -> Arrangement:
    """A block of foundations on each side of the ring, a row to a suit."""
    columns = math.ceil(len(banks[0]) / 4)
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
    return _centred(centres, headings, dx + columns * pitch + _MARGIN + overhang, dy)


def _above_and_below(
    ring: dict[int, Point], banks: Sequence[range], titles: Sequence[str], dx: float, dy: float
) -> Arrangement:
    centres, headings = dict(ring), []
    for side, bank, title in zip((-1, 1), banks, titles, strict=True):
        for index, place in enumerate(bank):
            centres[place] = ((index - (len(bank) - 1) / 2) * _PITCH, side * (dy + 8 + HEIGHT / 2))
        headings.append((title, 0.0, side * (dy + HEIGHT + 32)))
    return _centred(centres, headings, max(dx, len(banks[0]) * _PITCH / 2), dy + HEIGHT + 60)


def _centred(
    centres: dict[int, Point], headings: Sequence[tuple[str, float, float]], dx: float, dy: float
) -> Arrangement:
    return Arrangement(
        2 * dx,
        2 * dy,
        {place: (x + dx, y + dy) for place, (x, y) in centres.items()},
        tuple((title, x + dx, y + dy) for title, x, y in headings if title),
    )
