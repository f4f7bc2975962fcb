"""Games with many redeals, which are searched as if they had no limit."""

from dataclasses import replace
from functools import lru_cache

from ...engine.description import Table
from ...engine.lines import Line
from ...engine.position import Position
from .prunings import prunings

SEVERAL = 3  # with fewer, each pass must be planned with care


def unlimited(position: Position, enough: int | None = None) -> Position | None:
    """The same cards with no limit on redeals, if `enough` are left.

    A second redeal only repeats the pass before, unless a card has left the stock and waste in
    between. So by default it is one for each of those cards, which is as good as any number.
    """
    needed = max(enough or len(position.stock + position.waste), SEVERAL)
    if (position.redeals_left or 0) < needed or not prunings(position.table).many_redeals:
        return None
    return position._replace(table=_without_limit(position.table), redeals_left=None)


@lru_cache(maxsize=64)
def _without_limit(table: Table) -> Table:
    return replace(table, redeals=None, rules=table.rules.replace(redeals=None))


def limited(start: Position, line: Line) -> Line | None:
    """A line from `unlimited(start)`, played from `start`. None if it wastes too many redeals."""
    own = Line(start)
    return own if all(map(own.play, line.shifts)) else None
