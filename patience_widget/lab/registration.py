"""`make_env`, and making the environment known to Gymnasium."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from ..engine.errors import known_keywords
from ..play.optional_imports import need
from ..play.rules import Rules
from .deals import MOST_DEALS, GivenDeal
from .rewards import Reward

if TYPE_CHECKING:
    from .environment import PatienceEnv

ENV_ID = "Patience-v0"


@known_keywords("make_env")
def make_env(
    rules: str | Rules = "canfield",
    *,
    reward: Reward = "win",
    render_mode: Literal["ansi", "rgb_array"] | None = None,
    deals: int | Iterable[GivenDeal] | None = None,
) -> PatienceEnv:
    """A Gymnasium environment, without the wrappers that `gymnasium.make("Patience-v0")` adds.

    `reward` is 1 for a "win", for each of the "cards" that goes out, or for each card of
    "progress" toward the game's goal. It may be a function of the states before and after a step.
    `deals`, as `simulate` takes them, is a pool from which each episode is drawn.
    """
    gymnasium = need("gymnasium")
    from .environment import PatienceEnv

    _register(gymnasium)
    if isinstance(deals, Iterator):  # the spec must be able to make the same environment again
        deals = list(islice(deals, MOST_DEALS + 1))
    settings: dict[str, Any] = {"rules": rules, "reward": reward, "render_mode": render_mode}
    env = PatienceEnv(**settings, deals=deals)
    settings |= {} if deals is None else {"deals": deals}
    env.spec = dataclasses.replace(gymnasium.spec(ENV_ID), kwargs=settings)
    return env


def register_with_gymnasium() -> None:
    """Gymnasium has no plug-ins, so it is imported here if it is installed."""
    # If it is broken, `make_env` shows why. A user's own gymnasium.py is no package.
    with suppress(Exception):
        if (spec := find_spec("gymnasium")) and spec.submodule_search_locations:
            _register(need("gymnasium"))


def _register(gymnasium: Any) -> None:
    if ENV_ID not in gymnasium.registry:
        gymnasium.register(ENV_ID, f"{__package__}.environment:PatienceEnv")
