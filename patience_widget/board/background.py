"""Searches that run beside the game, and are dropped when it moves on."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

from ..solver.exact import Cancelled, stop_signal

T = TypeVar("T")


class Job:
    """One piece of work at a time. Call `start` and `cancel` with the game's lock held."""

    def __init__(self, delivering: Callable[[], AbstractContextManager[None]]) -> None:
        self._delivering = delivering
        self._stop: threading.Event | None = None

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(self, work: Callable[[], T], finish: Callable[[T], None], delay: float = 0) -> None:
        """`finish` gets the result under the lock, and never after `cancel`."""
        self.cancel()
        stop = self._stop = threading.Event()

        def run() -> None:
            token, failure = stop_signal.set(stop), None
            try:
                stop.wait(delay)
                result = work()
            except Exception as error:
                failure = error
            finally:
                stop_signal.reset(token)
            if not stop.is_set():
                with suppress(Cancelled), self._delivering():
                    if stop.is_set():
                        raise Cancelled
                    self._stop = None
                    if failure:
                        raise failure
                    finish(result)

        try:
            threading.Thread(target=run, name="patience-widget search", daemon=True).start()
        except RuntimeError:  # JupyterLite has no threads
            run()

    def cancel(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop = None
