"""Easy, medium and hard deals: the most and the least forgiving of a few that can be won.

`benchmarks.difficulty` checks the grades against players that have no part in them.
"""

import math
import random
from collections.abc import Iterable
from itertools import islice
from typing import Literal, get_args

from ..engine.position import Position
from ..engine.rules import RuleSet
from .exact.search import check_in
from .exact.slicing import Resumable, carry_out
from .exact.winnable import DEAL_POSITIONS, MOST_TRIES, no_winnable_deal, searched_deal
from .fair.beginner import Beginner
from .fair.greedy import greedy
from .fair.referee import Referee

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_COMPARED = 15
# These are in positions. Where wins are dear, fewer deals are compared.
_FIRST_SEARCH, _USUAL_WORK, _MOST_WORK = 25_000, 600_000, 1_500_000
_MOVE_WORK = 100  # a quick player's move takes about as long as this


def graded_deal(rules: RuleSet, difficulty: Difficulty, numbers: Iterable[int]) -> int:
    return graded_deals(rules, numbers)[difficulty]


def graded_deals(rules: RuleSet, numbers: Iterable[int]) -> dict[Difficulty, int]:
    """A deal is harder the longer the solver searches, and the worse two quick players do."""
    hardness: dict[int, float] = {}
    work = misses = 0
    for number in islice(numbers, MOST_TRIES):
        deal = searched_deal(rules, number, min(_FIRST_SEARCH * (1 + misses), DEAL_POSITIONS))
        work, misses = work + deal.positions, 0 if deal.win else misses + 1
        if deal.win:
            start = deal.win.positions[0]
            shortfall, moves = carry_out(("quick players", start), _quick_games(start))
            hardness[number] = math.log1p(deal.positions) + shortfall
            work += _MOVE_WORK * moves
        most = _USUAL_WORK if len(hardness) >= len(DIFFICULTIES) else _MOST_WORK
        if len(hardness) == _COMPARED or (hardness and work > most):
            break
    if not hardness:
        raise no_winnable_deal()
    ranked = sorted(hardness, key=hardness.__getitem__)
    return {"easy": ranked[0], "medium": ranked[len(ranked) // 2], "hard": ranked[-1]}


def _quick_games(start: Position) -> Resumable[tuple[float, int]]:
    """How badly they do, and their moves. A loss counts from 1 to 2, by the cards left."""
    shortfall, moves = 0.0, 0
    for choose in (Beginner(random.Random(0)).choose, greedy()):
        referee = Referee(start)
        while referee.outcome is None and (shift := choose(referee)):
            referee.play(shift)
            check_in()
            yield
        if referee.outcome != "won":
            shortfall += 1 + referee.position.cards_left() / start.table.size
        moves += len(referee.shifts)
    return shortfall, moves
