"""What lies where in one position. The board and the static pictures both draw this."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..engine.cards import Card, rank_label
from ..engine.description import Shift, Table
from ..engine.position import Position
from . import art
from .layouts.choice import layout_for
from .layouts.parts import WASTE_FAN, waste_shown

_FACE_DOWN_STEP = 9


class Spot(NamedTuple):
    """Where a card lies relative to its place, and how large an index has room to show."""

    x: int
    y: int
    index_scale: float = 1.0


class Drawn(NamedTuple):
    card: Card | None  # None if it lies face down, or is untold
    x: int
    y: int
    template: int
    index_scale: float = 1.0


def drawn_pile(position: Position, place: int, peek: bool, room: float) -> list[Drawn]:
    table, pile, down = position.table, position.piles[place], position.face_down(place)
    lie, tilted = layout_for(table).places[place], _is_ray(table, place)
    side = 0 if tilted else -round(lie.direction[0])
    covered, top = (art.LOOKS[art.Look(lie.at_foot, tilted, each)] for each in (side, 0))
    lying = spots(table, place, len(pile), 0 if peek and place != table.stock else down, room)
    return [
        Drawn(None, x, y, art.BACK)
        if at < down and not peek
        else Drawn(None, x, y, art.UNTOLD_FACE)
        if not (pile[at] and pile[at].rank)  # a view has None for it
        else Drawn(pile[at], x, y, covered if at < len(pile) - 1 else top, scale)
        for at, (x, y, scale) in enumerate(lying)
    ]


@lru_cache(maxsize=4096)
def spots(table: Table, place: int, size: int, down: int, room: float) -> tuple[Spot, ...]:
    """Where the cards of a pile lie, when the lowest `down` of them are face down.

    A fan closes up to fit its `room`. The page knows its own room, and js/src/fit.ts does likewise.
    """
    lie, fan = layout_for(table).places[place], table.specs[place].fan
    if fan == "packet":
        buried = max(size - waste_shown(table), 0)
        return tuple(Spot(max(index - buried, 0) * WASTE_FAN, 0) for index in range(size))
    if fan == "stack" and not down and table.singly:
        return tuple(Spot(0, index * art.STRIP // max(size - 1, 1)) for index in range(size))
    if fan == "stack":
        return tuple(Spot(-(index // 12), -(index // 12)) for index in range(size))
    if not lie.room or size < 2:
        return (Spot(0, 0),) * size

    steps = [_FACE_DOWN_STEP if at < down else strip_of(table, place) for at in range(size - 1)]
    share, (dx, dy) = min(room / sum(steps), 1), lie.direction
    scale = max(share, art.SMALLEST_INDEX)
    return tuple(
        Spot(round(dx * far * share), round(dy * far * share), scale if at < size - 1 else 1.0)
        for at, far in enumerate(accumulate(steps, initial=0))
    )


def strip_of(table: Table, place: int) -> int:
    """How much of a covered card shows, in a fan that has room."""
    sideways = layout_for(table).places[place].direction[0]
    return art.TILTED_STRIP if _is_ray(table, place) else art.SIDE_STRIP if sideways else art.STRIP


def _is_ray(table: Table, place: int) -> bool:
    return table.specs[place].fan == "ray"


def place_label(position: Position, place: int) -> str:
    table, size = position.table, len(position.piles[place])
    if place == table.stock and table.gathers:
        return "Redeal"
    if table.names[place] in ("S", "W", "R"):
        return f"{table.word(table.kinds[place]).capitalize()} {size}"
    if _is_ray(table, place):
        return table.names[place][1:]
    if place in table.foundations and "FK" in table.groups:
        return "▲" if table.foundation[place].up else "▼"
    if not layout_for(table).places[place].is_labelled:
        return ""
    if table.removes or place not in table.foundation:
        return f"Out {position.cards_out()}"
    wanted = table.sequence(place, position.base_rank)[size:]
    return f"Next {rank_label(wanted[0].rank)}" if wanted else ""


def place_art(position: Position, place: int) -> str:
    """What shows of a place, apart from its cards."""
    lie = layout_for(position.table).places[place]
    return art.tray() * lie.has_tray + _outline(position, place) * lie.has_outline


def _outline(position: Position, place: int) -> str:
    table, spec = position.table, position.table.specs[place]
    if place == table.stock:
        return art.empty_stock(position.redeals_left != 0)
    if place in table.foundation and not table.removes:
        first = table.sequence(place, position.base_rank)[0]
        return art.empty_place(first, not position.base_rank, not table.by_suit)
    if place in table.tableau and not (spec.gap_ranks or spec.refill or table.mechanic):
        # It stays empty. Where piles build, a player may expect otherwise.
        return art.empty_stock(can_redeal=False) if spec.builds else ""
    return art.empty_place()


def arrow_of(position: Position, shift: Shift) -> Shift:
    """The two places to join, in showing a move. A row or a gathering has only the one."""
    table = position.table
    if shift in table.stock_moves and table.stock is not None and table.waste is not None:
        ends = (table.stock, table.waste)
        return Shift(*(ends if shift == table.turn else ends[::-1]))
    return shift
