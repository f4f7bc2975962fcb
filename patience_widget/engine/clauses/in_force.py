"""The clauses of one game."""

from __future__ import annotations

from ..description import Table
from .accordion import accordion_clauses
from .building import building_clauses, capacity_clauses, gap_clauses
from .clause import Clause
from .discards import discard_clauses
from .foundations import foundation_clauses
from .grid import grid_clauses
from .runs import run_clauses
from .sources import source_clauses
from .stock import stock_clauses


def clauses(table: Table) -> list[Clause]:
    """The rules in force, in the order in which a move is held to them."""
    own = {"grid": [grid_clauses], "accordion": [accordion_clauses]}.get(table.mechanic or "") or [
        run_clauses,
        building_clauses,
        gap_clauses,
        capacity_clauses,
        foundation_clauses,
        discard_clauses,
    ]
    topics = stock_clauses, source_clauses, *own
    return [each for topic in topics for each in topic(table) if each.sources and each.targets]
