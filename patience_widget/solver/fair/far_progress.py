"""Looking for any progress at all with the kernel, where the engine would take seconds."""

from functools import lru_cache
from typing import NamedTuple

from ...engine.lines import Line
from ...engine.masking import masked
from ...engine.position import Position
from ...engine.progress import SEARCH_LIMIT, is_progress, is_stuck
from ..exact.packing import new_search, pack_with_blanks, unpacked_shifts
from ..exact.search import DEFAULT_MEMORY, Budget
from ..exact.weights import Weights
from ..kernel.general import GeneralSearch

_POSITIONS = 4 * SEARCH_LIMIT
_STEP = 500  # positions between looks for progress
_GLANCE = 30  # positions that the engine tries first
# These fall exactly when there is progress. Cards taken back never outweigh one that is freed.
_TO_DO = Weights(left=100, talon=2000, reserve=2000, down=2000)
_TO_JOIN = _TO_DO._replace(pile=100, plain_break=100, mixed=100)
_MOVE_COST = 10


class FarProgress(NamedTuple):
    line: Line | None
    searched: int


@lru_cache(maxsize=16)
def far_progress(known: Position) -> FarProgress:
    """A short line that ends in progress, other than by turning to new cards or by a shuffle."""
    weights = _TO_JOIN if known.table.removes == "whole-suits" else _TO_DO
    search = new_search(known, _POSITIONS, DEFAULT_MEMORY, pruned=False, weights=weights)
    search.greedy, search.depth_cost = True, _MOVE_COST
    search.start(packed := pack_with_blanks(known))
    for positions in range(_STEP, _POSITIONS + 1, _STEP):
        Budget(positions).run(search)
        best = search.cheapest if isinstance(search, GeneralSearch) else search.best
        line = Line(known)
        for shift in unpacked_shifts(known.table, search.line(packed, max(search.goal, best))):
            if not line.play(shift):
                break
            if is_progress(known, line.end):
                return FarProgress(line, search.count)
    return FarProgress(None, search.count)


def is_over(position: Position) -> bool:
    """Whether the game is won, or `is_stuck` would call it stuck, but quicker to say no."""
    if position.is_won():
        return True
    if (stuck := is_stuck(position, _GLANCE)) is not None:
        return stuck
    line, searched = far_progress(masked(position))
    # The engine gives up at its limit, but it does not count the same cards with fewer redeals.
    too_many = searched > SEARCH_LIMIT and not position.redeals_left
    return not (line or too_many) and bool(is_stuck(position))
