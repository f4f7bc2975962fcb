"""What lies where in one position. The board and the static pictures both draw this."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.description import Table
from ..engine.position import Position
from . import art
from .layout import WASTE_FAN, layout_for, waste_shown

_FACE_DOWN_STEP = 9


class Spot(NamedTuple):
    """Where a card lies relative to its place, and how large an index has room to show."""

    x: int
    y: int
    scale: float = 1.0


class Drawn(NamedTuple):
    card: Card | None  # None if it lies face down
    x: int
    y: int
    template: int


def drawn_pile(position: Position, place: int, peek: bool = False) -> list[Drawn]:
    table, pile, down = position.table, position.piles[place], position.face_down(place)
    at_foot, tilted = layout_for(table).places[place].at_foot, table.specs[place].fan == "ray"
    lying = spots(table, place, len(pile), 0 if peek and place != table.stock else down)
    return [
        Drawn(None, x, y, art.BACK)
        if index < down and not peek
        else Drawn(pile[index], x, y, art.LOOKS[art.Look(at_foot, scale, tilted)])
        for index, (x, y, scale) in enumerate(lying)
    ]


@lru_cache(maxsize=4096)
def spots(table: Table, place: int, size: int, down: int) -> tuple[Spot, ...]:
    """Where the cards of a pile lie, when the lowest `down` of them are face down."""
    lie, fan = layout_for(table).places[place], table.specs[place].fan
    if fan == "packet":
        buried = max(size - waste_shown(table), 0)
        return tuple(Spot(max(index - buried, 0) * WASTE_FAN, 0) for index in range(size))
    if fan == "stack" and not down:
        return tuple(Spot(0, index * art.STRIP // max(size - 1, 1)) for index in range(size))
    if fan == "stack":
        return tuple(Spot(-(index // 12), -(index // 12)) for index in range(size))
    if not lie.room or size < 2:
        return (Spot(0, 0),) * size

    strip = art.TILTED_STRIP if fan == "ray" else art.STRIP
    back_step = min(_FACE_DOWN_STEP, lie.room / 2 / max(down, 1))
    step = min(strip, (lie.room - down * back_step) / max(size - down - 1, 1))
    fitting = (s for s in art.INDEX_SCALES if art.strip_needed(fan == "ray", s) <= step + 1)
    scale = next(fitting, art.INDEX_SCALES[-1])
    distances = accumulate(
        (back_step if index < down else step for index in range(size - 1)), initial=0.0
    )
    dx, dy = lie.direction
    return tuple(
        Spot(round(dx * far), round(dy * far), scale if index < size - 1 else 1.0)
        for index, far in enumerate(distances)
    )


def place_label(position: Position, place: int) -> str:
    table = position.table
    if place in table.backlog_places:
        name = table.spoken(place).removeprefix("the ").capitalize()
        return f"{name} {len(position.piles[place])}"
    if table.specs[place].fan == "ray":
        return table.names[place][1:]
    if place in table.foundations and "FK" in table.groups:
        return "▲" if table.foundation[place].up else "▼"
    return ""


def place_art(position: Position, place: int) -> str:
    """What shows of a place while it is empty."""
    table = position.table
    if place == table.stock:
        return art.empty_stock(position.redeals_left != 0)
    if place in table.foundations:
        return art.empty_place(table.sequence(place, position.base_rank)[0])
    return art.empty_place()
