"""`make_env`, and making the environment known to Gymnasium."""

from __future__ import annotations

import dataclasses
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from ..engine.errors import known_keywords
from ..play.optional_imports import need
from ..play.rules import Rules

if TYPE_CHECKING:
    from .environment import PatienceEnv

ENV_ID = "Patience-v0"


@known_keywords("make_env")
def make_env(
    rules: str | Rules = "canfield",
    *,
    reward: Literal["win", "cards"] = "win",
    render_mode: Literal["ansi"] | None = None,
) -> PatienceEnv:
    """A Gymnasium environment, without the wrappers that `gymnasium.make("Patience-v0")` adds.

    `reward` is 1 for a "win", or 1 for each of the "cards" that goes to a foundation.
    """
    gymnasium = need("gymnasium")
    from .environment import PatienceEnv

    _register(gymnasium)
    env = PatienceEnv(rules, reward=reward, render_mode=render_mode)
    settings = {"rules": rules, "reward": reward, "render_mode": render_mode}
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
