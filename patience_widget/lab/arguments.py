"""Checking what a user asks a run to do."""

import inspect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from ..engine.dealing import LAST_DEAL
from ..engine.errors import BadValue, did_you_mean, listed, quoted, whole_number
from ..play.rules import GAMES, Rules
from ..play.solving import read_count
from .players import NAMES, Player
from .trials import player_name

MOST_DEALS = 10_000_000
_MOST_JOBS = 10_000


def rules_argument(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    _refuse_player(rules, "a game")
    if isinstance(rules, str):
        return GAMES[rules]
    advice = " Did you mean its .rules?" if hasattr(rules, "rules") else _several(rules)
    raise BadValue(f"rules must be a game's name or a Rules, not {quoted(rules)}.{advice}")


def read_player(player: object) -> Player:
    if isinstance(player, str) and player.strip().lower() in NAMES:
        return player.strip().lower()
    if not callable(player):
        raise BadValue(
            f"player must be {listed([*map(repr, NAMES), 'a function from a View to a move'])}, "
            f"not {quoted(player)}.{did_you_mean(player, NAMES) or _several(player)}"
        )
    if isinstance(player, type):
        raise BadValue(f"player is a class. Give one of its objects, as in {player.__name__}().")
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(player, follow_wrapped=False).bind("view")
    except TypeError as error:
        raise BadValue(
            f"A player takes one argument, the view, and {player_name(player)} cannot: {error}."
        ) from None
    return player


def _several(value: object) -> str:
    return " To run several, use compare." if isinstance(value, list | tuple | Mapping) else ""


def _refuse_player(value: object, wanted: str) -> None:
    if callable(value) or (isinstance(value, str) and value in NAMES):
        name = player_name(value)
        raise BadValue(f"{name} is a player, not {wanted}. Give it by keyword, as player=...")


def read_deals(deals: object) -> Sequence[int]:
    _refuse_player(deals, "a number of deals")
    if isinstance(deals, str | bytes | Mapping) or not _is_iterable(deals):
        name = "deals, unless it is a sequence of deal numbers,"
        return range(1, read_count(name, deals, MOST_DEALS) + 1)
    assert isinstance(deals, Iterable)
    numbers = deals if isinstance(deals, range) else list(islice(deals, MOST_DEALS + 1))
    if numbers[MOST_DEALS:]:
        raise BadValue(f"A run takes at most {MOST_DEALS:,} deals.")
    if not numbers:
        raise BadValue("deals is empty. Give some deal numbers, or n for deals 1 to n.")
    if isinstance(numbers, range):
        _deal_number(numbers[0])
        _deal_number(numbers[-1])
        return numbers
    numbers = list(map(_deal_number, numbers))
    if len(set(numbers)) < len(numbers):
        ((twice, _),) = Counter(numbers).most_common(1)
        raise BadValue(f"Deal {twice} is given more than once, which would distort the interval.")
    return sorted(numbers) if isinstance(deals, set | frozenset) else numbers


def _is_iterable(value: object) -> bool:
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def _deal_number(number: object) -> int:
    return whole_number("A deal number", number, 0, LAST_DEAL)


def read_jobs(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    with suppress(BadValue):
        if jobs := whole_number("n_jobs", n_jobs, -_MOST_JOBS, _MOST_JOBS):
            return jobs
    raise BadValue(
        f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
    )
