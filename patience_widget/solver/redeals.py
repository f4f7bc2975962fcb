"""Games with many redeals, which are searched as if they had no limit."""

from __future__ import annotations

from ..engine.table import STOCK, WASTE, Position, table_for
from .lines import Line

SEVERAL = 3  # with fewer, each pass must be planned with care


def unlimited(position: Position, enough: int | None = None) -> Position | None:
    """The same cards with no limit on redeals, if `enough` are left.

    A second redeal only repeats the pass before, unless a card has left the stock and waste in
    between. So by default it is one for each of those cards, which is as good as any number.
    """
    piles, rules = position.piles, position.table.rules
    if (position.redeals_left or 0) < max(enough or len(piles[STOCK] + piles[WASTE]), SEVERAL):
        return None
    return position._replace(table=table_for(rules.replace(redeals=None)), redeals_left=None)


def limited(start: Position, line: Line) -> Line | None:
    """A line from `unlimited(start)`, played from `start`. None if it wastes too many redeals."""
    own = Line(start)
    return own if all(map(own.play, line.shifts)) else None
