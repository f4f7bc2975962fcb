"""Finding winnable deals, and the last point at which a game could be won."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ...engine.dealing import numbered_deal
from ...engine.effects import settled
from ...engine.errors import PatienceError
from ...engine.lines import Line
from ...engine.position import Position
from ...engine.rules import RuleSet
from .search import DEFAULT_POSITIONS, Budget, Verdict, search_position

MOST_TRIES = 200
# Enough for nearly every winnable deal, so that the hard ones are not left out.
DEAL_POSITIONS = 100_000


def verdict_on(position: Position) -> Verdict:
    return search_position(position, Budget(DEFAULT_POSITIONS)).verdict


class SearchedDeal(NamedTuple):
    win: Line | None
    positions: int  # that the search needed


def searched_deal(rules: RuleSet, number: int, positions: int) -> SearchedDeal:
    budget = Budget(positions)
    win = search_position(settled(numbered_deal(rules, number)), budget).line
    return SearchedDeal(win, budget.searched)


def winnable_deal(rules: RuleSet, numbers: Iterable[int]) -> int:
    """The first of `numbers` whose deal is proved winnable."""
    for number in islice(numbers, MOST_TRIES):
        if searched_deal(rules, number, DEAL_POSITIONS).win:
            return number
    raise no_winnable_deal()


def no_winnable_deal() -> PatienceError:
    return PatienceError(f"No winnable deal was found in {MOST_TRIES} tries with these rules.")


class WinnableSpan(NamedTuple):
    """What is lost stays lost, so two indices give the verdict on every position of a game."""

    last_winnable: int  # -1 if none is proved so
    first_lost: int  # past the end if none is

    def verdict(self, index: int) -> Verdict:
        if index <= self.last_winnable:
            return "winnable"
        return "unwinnable" if index >= self.first_lost else "unknown"


def span_of(positions: Sequence[Position], budget: int, both_ends: bool = True) -> WinnableSpan:
    """Bisects in from both ends, which stop on either side of any undecided stretch."""
    verdicts: dict[int, Verdict] = {}
    won, lost = -1, len(positions)
    probe: int | None = lost - 1
    while probe is not None:
        verdicts[probe] = search_position(positions[probe], Budget(budget)).verdict
        won = probe if verdicts[probe] == "winnable" else won
        lost = probe if verdicts[probe] == "unwinnable" else lost
        undecided = sorted(index for index in verdicts if won < index < lost)
        stretches = [(won, undecided[0]), (undecided[-1], lost)] if undecided else [(won, lost)]
        stretches = stretches[: 1 + both_ends]
        probe = next(((low + high) // 2 for low, high in stretches if high - low > 1), None)
    return WinnableSpan(won, lost)


def last_winnable(positions: Sequence[Position]) -> int | None:
    """The index of the last position of a game that is proved winnable, or None."""
    won, _ = span_of(positions, DEFAULT_POSITIONS, both_ends=False)
    return won if won >= 0 else None
