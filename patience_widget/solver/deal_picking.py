"""Picking a deal: one that is winnable, one of some difficulty, or the deal of the day."""

import datetime
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Literal

from ..engine.rules import RuleSet
from .daily import daily_deal
from .difficulty import Difficulty, graded_deal
from .exact.winnable import MOST_TRIES, winnable_deal

DealKind = Literal["winnable", "daily"] | Difficulty


def deal_picker(
    rules: RuleSet, kind: DealKind, numbers: Iterable[int], day: datetime.date | None = None
) -> Callable[[], int]:
    """The work of picking a deal's number. Each call makes the same searches, as `Sliced` needs.

    The daily deal is that of `day`, or of today. Any other is one of `numbers`.
    """
    if kind == "daily":
        return partial(daily_deal, rules, day or datetime.date.today())
    tries = list(islice(numbers, MOST_TRIES))
    if kind == "winnable":
        return partial(winnable_deal, rules, tries)
    return partial(graded_deal, rules, kind, tries)
