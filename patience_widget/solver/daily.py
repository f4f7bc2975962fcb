"""The deal of the day: the first that is proved winnable, of some that the date and game fix.

A better solver might prove an earlier one. So daily_deals.csv keeps the answers for years ahead,
each as one character that says which try it was. `benchmarks.daily_deals` only ever adds to it.
"""

import csv
import datetime
import hashlib
import string
from functools import cache
from importlib.resources import files

from ..engine.games import NAMED_GAMES
from ..engine.rules import RuleSet
from .exact.winnable import MOST_TRIES, winnable_deal

FILE_NAME = "daily_deals.csv"
TRY_MARKS = string.digits + string.ascii_letters
_LAST_DAILY_DEAL = 999_999


def daily_deal(rules: RuleSet, day: datetime.date) -> int:
    numbers = daily_tries(rules, day)
    marks = kept_days().get((rules.name, day.year, day.month))
    if marks and rules == NAMED_GAMES[rules.name]:
        return numbers[TRY_MARKS.index(marks[day.day - 1])]
    return winnable_deal(rules, numbers)


def daily_tries(rules: RuleSet, day: datetime.date) -> list[int]:
    """These must never change."""
    texts = (f"{rules.name} {day.isoformat()} {attempt}" for attempt in range(MOST_TRIES))
    digests = (hashlib.sha256(text.encode(errors="replace")).hexdigest() for text in texts)
    return [int(digest, 16) % _LAST_DAILY_DEAL + 1 for digest in digests]


@cache
def kept_days() -> dict[tuple[str, int, int], str]:
    """By game, year and month, a mark for each day."""
    rows = csv.reader(files(__package__).joinpath(FILE_NAME).read_text().splitlines()[1:])
    return {
        (game, int(year), month): marks
        for game, year, *months in rows
        for month, marks in enumerate(months, start=1)
    }
