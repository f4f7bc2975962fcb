"""Easy, medium and hard deals: the most and the least forgiving of a few that can be won."""

from collections.abc import Iterable
from typing import Literal, get_args

from ..engine.rules import RuleSet

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


def graded_deal(rules: RuleSet, difficulty: Difficulty, numbers: Iterable[int]) -> int:
    raise NotImplementedError
