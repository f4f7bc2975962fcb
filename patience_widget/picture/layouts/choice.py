"""The layout that suits a game."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ...engine.description import Table
from .circle import circle_layout
from .columns import long_piles_layout, two_rows_layout
from .fans import castle_layout, fans_layout
from .parts import CORNER, Layout, PileLayout, put_on_trays, spare_places
from .reserves import open_reserve_layout, wings_layout
from .rows import rows_layout
from .single_cards import clock_layout, grid_layout, overlapping_layout

Arranger = Callable[[Table, dict[int, PileLayout]], Layout]
_BY_NAME: dict[str, Arranger] = {
    "grid": grid_layout,
    "accordion": grid_layout,
    "clock": clock_layout,
    "circle": circle_layout,
    "two-rows": two_rows_layout,
    "fans": fans_layout,
    "castle": castle_layout,
    "wings": wings_layout,
    "pyramid": overlapping_layout,
    "peaks": overlapping_layout,
}
_LONGEST_ROW = 20


@lru_cache(maxsize=64)
def layout_for(table: Table) -> Layout:
    places = dict.fromkeys(table.everywhere, PileLayout())
    for place in table.foundations:
        is_labelled = not (
            table.by_suit or table.mechanic == "clock" or table.removes == "whole-suits"
        )
        places[place] = PileLayout(is_labelled=True) if is_labelled else PileLayout(label_at=CORNER)
    put_on_trays(places, (place for place in table.foundations if place not in table.foundation))
    return (_BY_NAME.get(table.mechanic or table.shape) or _in_rows(table))(table, places)


def _in_rows(table: Table) -> Arranger:
    spec = table.tableau_spec
    if len(table.tableau) > _LONGEST_ROW:
        return two_rows_layout
    if len(table.reserves) > 1:
        return open_reserve_layout
    grows_long = (
        spec.sizes.any_order or table.turns_onto == "tableau" or table.removes == "whole-suits"
    )
    return long_piles_layout if grows_long and len(spare_places(table)) < 4 else rows_layout
