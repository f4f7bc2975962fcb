"""Easy, medium and hard deals: the most and the least forgiving of a few that can be won."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, get_args

from ..engine.rules import RuleSet
from .exact.winnable import no_winnable_deal, searched_deals

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_COMPARED = 7


def graded_deal(rules: RuleSet, difficulty: Difficulty, numbers: Iterable[int]) -> int:
    won = (deal for deal in searched_deals(rules, numbers) if deal.win)
    ranked = sorted(islice(won, _COMPARED), key=lambda deal: deal.positions)
    if not ranked:
        raise no_winnable_deal()
    return ranked[(len(ranked) - 1) * DIFFICULTIES.index(difficulty) // 2].number
