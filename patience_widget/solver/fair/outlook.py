"""Playing for the best position in sight, where turns cannot be taken back.

The search treats each unseen card as a blank, which can be uncovered but not played.
"""

from typing import NamedTuple

from ...engine.legality import stock_move
from ...engine.lines import Line
from ...engine.masking import reveals
from ...engine.position import Position
from ...engine.progress import is_progress
from ..exact.packing import new_search, pack_with_blanks, unpacked_shifts
from ..exact.search import DEFAULT_MEMORY, Budget
from ..exact.weights import Weights
from ..kernel.general import GeneralSearch

POSITIONS = 12_000
_QUICK = 8  # times fewer where little depends on the choice, as before a single card is turned
_CARDS_OUT = Weights(left=200, move=4)  # all that counts before a shuffle
_FILLING = 100_000  # what a gap costs, where each must be filled before the next row
_HEAP = ("heap", "early_heap", "smothered", "heap_rise", "heap_over_suit", "heap_covering")


class Outlook(NamedTuple):
    line: Line
    cost: int  # of the best position in sight


def outlook(known: Position, weights: Weights, positions: int = POSITIONS) -> Outlook | None:
    """A line that ends in progress, or None if the search finds none that is worth making."""
    table = known.table
    if table.reshuffles and known.redeals_left:
        return _then_turn(known, _best_in_sight(known, _CARDS_OUT, 2 * positions, may_turn=False))
    if not known.unseen_stock:
        return _across_stock(known, weights, positions)
    # Until the last pass, a card is as handy in the stock as on the tableau.
    sparing = weights._replace(talon=0) if known.redeals_left else weights
    if table.turns_onto == "tableau" and (
        free := _free_reveal(known, sparing, positions // _QUICK)
    ):
        return free
    positions //= _QUICK if table.turns_onto == "waste" else 1
    best = _best_in_sight(known, sparing, positions, may_turn=False)
    if table.turn_needs == "no-gaps" and not reveals(known, best.line.end):
        if not stock_move(best.line.end):
            filling = sparing._replace(pile=-_FILLING, left=sparing.left + _FILLING)
            filled = _best_in_sight(best.line.end, filling, positions // 4, may_turn=False).line
            best = best._replace(line=best.line.then(filled.shifts))
    return _then_turn(known, best)


def _across_stock(known: Position, weights: Weights, positions: int) -> Outlook | None:
    """The search can see what becomes of the waste, so it need not fear to add to it.

    But each card that is turned has a cost, since a card that turns up later may need the time.
    """
    bold = weights._replace(redeal=0, **dict.fromkeys(_HEAP, 0))
    turn = weights.early_heap // 3 if any(known.unseen) else 0
    whole_pass = weights.redeal + turn * len(known.stock + known.waste)
    sparing = bold._replace(heap=turn, early_heap=turn, redeal=whole_pass)
    for each in (sparing, bold) if known.stock or known.redeals_left else (bold,):
        best = _best_in_sight(known, each, positions, may_turn=True)
        if is_progress(known, best.line.end):
            return best
    return None


def _free_reveal(known: Position, weights: Weights, positions: int) -> Outlook | None:
    """A way to a new card that fills no gap. It is seldom wrong, and so needs little thought."""
    thrifty = weights._replace(pile=weights.pile + weights.down + weights.plain_break)
    best = _best_in_sight(known, thrifty, positions, may_turn=False)
    return best if reveals(known, best.line.end) else None


def _then_turn(known: Position, best: Outlook) -> Outlook | None:
    line = best.line
    while not (line.end.is_won() or reveals(known, line.end)):
        if not line.play(stock_move(line.end)):
            break
    return best if is_progress(known, line.end) else None


def _best_in_sight(known: Position, weights: Weights, positions: int, may_turn: bool) -> Outlook:
    search = new_search(known, positions, DEFAULT_MEMORY, weights=weights)
    search.may_turn = may_turn
    if isinstance(search, GeneralSearch):
        search.take_back = False  # which can make a position look better, and be no better
    search.start(packed := pack_with_blanks(known))
    Budget(positions).run(search)
    best, cost = search.best, 0
    if isinstance(search, GeneralSearch):
        best, cost = search.cheapest, search.least_cost
    line = Line(known)
    # The search goes on past a blank, but the plan must not.
    for shift in unpacked_shifts(known.table, search.line(packed, max(search.goal, best))):
        if reveals(known, line.end) or not line.play(shift):
            break
    return Outlook(line, cost)
