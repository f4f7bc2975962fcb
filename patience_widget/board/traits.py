"""Trait types whose errors are the package's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import traitlets

from ..engine.errors import PatienceError

T = TypeVar("T")


class BadTrait(PatienceError, traitlets.TraitError):
    pass


class Checked(traitlets.TraitType[T, T]):
    """A trait whose values must pass `check(name, value)`."""

    def __init__(self, default: Any, check: Callable[[str, object], None]) -> None:
        super().__init__(default)
        self._check = check

    def validate(self, obj: object, value: T) -> T:
        try:
            self._check(str(self.name), value)
        except PatienceError as error:
            raise BadTrait(str(error)) from None
        return value


class OfGame(traitlets.TraitType[T, T]):
    """A read-only trait that reads through to the board's game, so it is never out of date."""

    def get(self, obj: Any, cls: object = None) -> T:
        value: T = getattr(obj.game, str(self.name))
        return value

    def set(self, obj: object, value: object) -> NoReturn:
        raise BadTrait(
            f"{self.name} follows the game and can't be set. Use board.game.play(...), "
            "or board.game = Game(state)."
        )
