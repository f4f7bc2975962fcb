"""What a step in the Gymnasium environment earns."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from ..engine.errors import BadValue, did_you_mean, listed, quoted
from ..engine.position import Position
from ..play.state import State, state_of

Reward = Literal["win", "cards", "progress"] | Callable[[State, State], float]


def cards_to_goal(position: Position) -> int:
    """How many cards must still be cleared for a win."""
    table = position.table
    return position.held(table.goal_places) if table.ends_early else position.cards_left()


def _cards(before: Position, after: Position) -> float:
    return after.cards_out() - before.cards_out()


def _progress(before: Position, after: Position) -> float:
    return cards_to_goal(before) - cards_to_goal(after)


# The "win" is the referee's to give, since a deal may be won before the first step.
_NAMED = {"win": None, "cards": _cards, "progress": _progress}


def read_reward(reward: Any) -> Callable[[Position, Position], float] | None:
    if isinstance(reward, str) and reward in _NAMED:
        return _NAMED[reward]
    if not callable(reward):
        choices = listed([*map(repr, _NAMED), "a function of the states before and after a step"])
        advice = did_you_mean(reward, _NAMED)
        raise BadValue(f"reward must be {choices}, not {quoted(reward)}.{advice}")
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(reward).bind("before", "after")
    except TypeError as error:
        raise BadValue(
            f"A reward function takes two states, as in reward(before, after): {error}."
        ) from None
    return partial(_earned, reward)


def _earned(reward: Callable[[State, State], float], before: Position, after: Position) -> float:
    value = reward(state_of(before), state_of(after))
    with suppress(TypeError):
        if math.isfinite(value):
            return float(value)
    raise BadValue(f"A reward function must return a finite number, not {quoted(value)}.")
