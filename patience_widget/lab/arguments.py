"""Checking what a user asks a run to do."""

import inspect
from collections.abc import Mapping
from contextlib import suppress

from ..engine.errors import BadValue, did_you_mean, listed, quoted, whole_number
from ..play.rules import GAMES, Rules
from .players import NAMES, Player
from .trials import player_name

_MOST_JOBS = 10_000


def rules_argument(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    refuse_player(rules, "a game")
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


def refuse_player(value: object, wanted: str) -> None:
    if callable(value) or (isinstance(value, str) and value in NAMES):
        name = player_name(value)
        raise BadValue(f"{name} is a player, not {wanted}. Give it by keyword, as player=...")


def read_jobs(n_jobs: object) -> int | None:
    if n_jobs is None:
        return None
    with suppress(BadValue):
        if jobs := whole_number("n_jobs", n_jobs, -_MOST_JOBS, _MOST_JOBS):
            return jobs
    raise BadValue(
        f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
    )
