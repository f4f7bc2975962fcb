"""Making the environment known to Gymnasium, without importing Gymnasium."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

from ..engine.errors import check_keywords
from ..engine.extras import need
from ..engine.rules import Rules

if TYPE_CHECKING:
    from .environment import PatienceEnv

ENV_ID = "Patience-v0"


def make_env(
    rules: str | Rules = "canfield",
    *,
    reward: Literal["win", "cards"] = "win",
    render_mode: Literal["ansi"] | None = None,
    **unknown: object,
) -> PatienceEnv:
    """A Gymnasium environment, without the wrappers that `gymnasium.make("Patience-v0")` adds.

    `reward` is 1 for a "win", or 1 for each of the "cards" that goes to a foundation.
    """
    check_keywords("make_env", unknown, ("rules", "reward", "render_mode"))
    gymnasium = need("gymnasium")
    from .environment import PatienceEnv

    _register(gymnasium)
    env = PatienceEnv(rules, reward=reward, render_mode=render_mode)
    settings = {"rules": rules, "reward": reward, "render_mode": render_mode}
    env.spec = dataclasses.replace(gymnasium.spec(ENV_ID), kwargs=settings)
    return env


def register_with_gymnasium() -> None:
    """Now if it is loaded, and otherwise when it is. Gymnasium has no plug-in mechanism."""
    if hasattr(gymnasium := sys.modules.get("gymnasium"), "register"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Watcher())


def _register(gymnasium: Any) -> None:
    if ENV_ID not in gymnasium.registry:
        gymnasium.register(ENV_ID, f"{__package__}.environment:PatienceEnv")


class _Watcher:
    """Finds nothing itself. It only adds a step to the loading of Gymnasium."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium" or self not in sys.meta_path:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                if hasattr(spec.loader, "exec_module"):
                    spec.loader = _ThenRegister(spec.loader)  # type: ignore[assignment]
                return spec
        return None


class _ThenRegister:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        if hasattr(module, "register"):  # a user's own gymnasium.py has none
            _register(module)
