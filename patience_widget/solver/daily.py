"""The deal of the day.

A search would not give the same answer for ever, since a better solver proves more deals. So each
named game goes round a list of proved deals, which `benchmarks.daily_deals` wrote once.
"""

import csv
import datetime
from functools import cache
from importlib.resources import files
from itertools import accumulate, count

from ..engine.games import NAMED_GAMES
from ..engine.rules import RuleSet
from .exact.winnable import MOST_TRIES, winnable_deal

FILE_NAME = "daily_deals.csv"
_FIRST_DAY = datetime.date(2026, 12, 28)


def daily_deal(rules: RuleSet, day: datetime.date) -> int:
    days = (day - _FIRST_DAY).days
    if rules == NAMED_GAMES.get(rules.name):
        numbers = kept_deals()[rules.name]
        return numbers[days % len(numbers)]
    return winnable_deal(rules, count(day.toordinal() * MOST_TRIES))


@cache
def kept_deals() -> dict[str, list[int]]:
    """The file has each game's first number, and then the step to each next one."""
    rows = csv.DictReader(files(__package__).joinpath(FILE_NAME).read_text().splitlines())
    return {row["game"]: list(accumulate(map(int, row["steps"].split()))) for row in rows}
