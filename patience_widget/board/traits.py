"""Trait types whose errors are the package's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from ..engine.errors import PatienceError

T = TypeVar("T")

if TYPE_CHECKING:
    _Trait = traitlets.TraitType[T, T]
else:

    class _Trait(traitlets.TraitType):
        # Colab's traitlets takes no type arguments.
        def __class_getitem__(cls, kind: object) -> type:
            return cls


class BadTrait(PatienceError, traitlets.TraitError):
    pass


class Checked(_Trait[T]):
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


class Converted(_Trait[T]):
    """A trait that holds `convert(value)`."""

    def __init__(self, default: T, convert: Callable[[object], T]) -> None:
        super().__init__(default)
        self._convert = convert

    def validate(self, obj: object, value: object) -> T:
        try:
            return self._convert(value)
        except PatienceError as error:
            raise BadTrait(str(error)) from None


class Live(_Trait[T]):
    """A trait that reads through to the board's game or coach, so it is never out of date."""

    def __init__(self, read: Callable[[Any], T], write: Callable[[Any, Any], None] | str) -> None:
        """`write` sets it or, for a read-only trait, says what to do instead."""
        super().__init__()
        self._read, self._write = read, write

    def get(self, obj: Any, cls: object = None) -> T:
        return self._read(obj)

    def set(self, obj: Any, value: object) -> None:
        if isinstance(self._write, str):
            raise BadTrait(f"{self.name} follows the game and can't be set. {self._write}")
        with obj._presenter.changing():
            self._write(obj, value)
