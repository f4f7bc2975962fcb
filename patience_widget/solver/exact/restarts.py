"""Short searches that try for a win in other ways, while the main search goes on.

A search that starts badly may take very long to find a win that another finds at once. These may
pass over moves, so they can prove a win but never a loss.
"""

import math
import random

from ...engine.description import Table
from ..kernel.general import GeneralSearch
from .packing import weigh
from .weights import COSTS, weights_for

POSITIONS, MOST = 25_000, 30  # the main search has twice as many positions between two
_GROUPINGS = ("by_breaks", "by_stock", "by_left")


def helps(table: Table) -> bool:
    """Not where a waste runs out, or nothing is built. Those need one wide search, not many."""
    runs_out = table.waste is not None and table.redeals is not None
    return table.tableau_spec.receives and not (runs_out or table.mechanic)


def vary(search: GeneralSearch, table: Table, attempt: int) -> None:
    dice, usual = random.Random(attempt), weights_for(table)
    costs = {name: round(getattr(usual, name) * math.exp(dice.gauss(0, 0.4))) for name in COSTS}
    weights = usual._replace(**costs, **{_GROUPINGS[attempt % 3]: 2}, first_quota=3)
    if attempt // 2 % 2:
        weights = weights._replace(alike=3 * weights.alike, stale=3 * weights.stale)
    weigh(search, weights)
    search.hasty = attempt % 5 != 4
    search.take_back = table.takes_back and not search.hasty
