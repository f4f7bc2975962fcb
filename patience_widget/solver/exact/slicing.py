"""Searching a slice at a time, for hosts where no thread can start.

A pause unwinds the stack, and the next slice starts the work afresh. That costs little, since each
long step is a generator that is kept as it stands, and each finished step's result is kept too.
"""

import time
from collections.abc import Callable, Generator, Hashable
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Resumable = Generator[None, None, T]

_SLICE_SECONDS = 0.05


class Paused(Exception):
    """The slice is over, and the work is not."""


class Sliced(Generic[T]):
    """`work` must make the same searches each time that it is called."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._results: dict[Hashable, Any] = {}
        self._unfinished: dict[Hashable, Resumable[Any]] = {}
        self._started = 0.0
        self._deadline: float | None = None

    def advance(self) -> T:
        """The work's result. Raises `Paused` if it needs another slice."""
        self._started, self._deadline = time.perf_counter(), None
        token = _current.set(self)
        try:
            return self._work()
        finally:
            _current.reset(token)

    def carry_on(self, key: Hashable, steps: Resumable[Any]) -> Any:
        if key not in self._results:
            if self._deadline is None:
                # Search for at least as long as it took to get back here.
                now = time.perf_counter()
                self._deadline = now + max(_SLICE_SECONDS, now - self._started)
            steps = self._unfinished.setdefault(key, steps)
            try:
                next(steps)
                while time.perf_counter() < self._deadline:
                    next(steps)
            except StopIteration as end:
                self._results[key] = end.value
                del self._unfinished[key]
            else:
                raise Paused
        return self._results[key]


_current: ContextVar[Sliced[Any] | None] = ContextVar("sliced", default=None)


def carry_out(key: Hashable, steps: Resumable[T]) -> T:
    """The result of `steps`, which `key` determines. Sliced work may pause wherever they yield."""
    if sliced := _current.get():
        return sliced.carry_on(key, steps)  # type: ignore[no-any-return]
    return finished(steps)


def finished(steps: Resumable[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]
