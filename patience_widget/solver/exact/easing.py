"""Easier rules for the same cards. What is lost under them is lost under the real ones."""

from dataclasses import replace
from functools import lru_cache

from ...engine.description import Table
from ...engine.pile_spec import KINDS, Sizes
from ...engine.position import Position
from .prunings import prunings, suits_card_sets


def eased(position: Position) -> Position | None:
    """The position under rules that one of the quick searches knows, if there are such rules."""
    if not prunings(position.table).many_redeals:
        return None
    easier = position._replace(table=_eased(position.table), redeals_left=None)
    return easier if suits_card_sets(easier) else None


@lru_cache(maxsize=64)
def _eased(table: Table) -> Table:
    """Any part of a run may move, any card may fill a gap, and redeals never run out."""
    specs = tuple(
        replace(spec, sizes=Sizes(whole=True, part=True), gap_sources=KINDS)
        if spec.kind == "tableau"
        else spec
        for spec in table.specs
    )
    return replace(table, specs=specs, redeals=None)
