"""`Clause`, and the pieces that several clauses share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..description import Shift, Table
from ..errors import listed
from ..pile_spec import Order
from ..position import Position


class Clause(NamedTuple):
    sentence: str
    sources: Sequence[int]
    targets: Sequence[int]
    allows: Callable[[Position, Shift], bool] = lambda position, shift: False
    detail: Callable[[Position, Shift], str] = lambda position, shift: ""
    onto: str = "any"  # or it covers only moves onto a "card", or into a "gap"
    obvious: bool = False  # the rules text leaves it out until a move breaks it
    of_building: bool = False  # any card that is the next in its target's order obeys it
    of_stock: bool = False  # it covers a turn or a redeal, as no other kind does


def receivers(table: Table) -> tuple[int, ...]:
    return table.where(lambda spec: spec.receives)


def is_one_card(position: Position, shift: Shift) -> bool:
    return shift.size == 1


def direction_words(order: Order) -> str:
    return listed("up" if step > 0 else "down" for step in order.steps)
