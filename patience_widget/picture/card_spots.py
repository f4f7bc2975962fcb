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
    scale: float = 1.0


class Drawn(NamedTuple):
    card: Card | None  # None if it lies face down, or is untold
    x: int
    y: int
    template: int


def drawn_pile(position: Position, place: int, peek: bool = False) -> list[Drawn]:
    table, pile, down = position.table, position.piles[place], position.face_down(place)
    lie, tilted = layout_for(table).places[place], _is_ray(table, place)
    side = 0 if tilted else -round(lie.direction[0])
    lying = spots(table, place, len(pile), 0 if peek and place != table.stock else down)
    return [
        Drawn(None, x, y, art.BACK)
        if index < down and not peek
        else Drawn(None, x, y, art.UNTOLD_FACE)
        if not pile[index].rank
        else Drawn(
            pile[index],
            x,
            y,
            art.LOOKS[art.Look(lie.at_foot, scale, tilted, side * (index < len(pile) - 1))],
        )
        for index, (x, y, scale) in enumerate(lying)
    ]


@lru_cache(maxsize=4096)
def spots(table: Table, place: int, size: int, down: int) -> tuple[Spot, ...]:
    """Where the cards of a pile lie, when the lowest `down` of them are face down."""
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

    tilted = _is_ray(table, place)
    strip = art.TILTED_STRIP if tilted else art.SIDE_STRIP if lie.direction[0] else art.STRIP
    back_step = min(_FACE_DOWN_STEP, lie.room / 2 / max(down, 1))
    if down * back_step + (size - down - 1) * strip / 2 > lie.room:
        back_step /= 2  # the faces need the room more
    step = min(strip, (lie.room - down * back_step) / max(size - down - 1, 1))
    fitting = (
        s
        for s in art.INDEX_SCALES
        if art.strip_needed(tilted, s) * min(strip / art.STRIP, 1) <= step + 1
    )
    scale = next(fitting, art.INDEX_SCALES[-1])
    distances = accumulate(
        (back_step if index < down else step for index in range(size - 1)), initial=0.0
    )
    dx, dy = lie.direction
    return tuple(
        Spot(round(dx * far), round(dy * far), scale if index < size - 1 else 1.0)
        for index, far in enumerate(distances)
    )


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
