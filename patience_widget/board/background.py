"""Searches that run beside the game, and are dropped when it moves on."""

import asyncio
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, TypeVar

from ..solver.exact.search import Cancelled, stop_signal
from ..solver.exact.slicing import Paused, Sliced

T = TypeVar("T")
# Takes the board's lock, and sends a scene afterwards.
Delivering = Callable[[], AbstractContextManager[None]]

# Long enough for a browser to deliver the page's messages between two slices.
_BREATH_SECONDS = 0.002


class Job:
    """One piece of work at a time. Call `start` and `cancel` with the game's lock held."""

    def __init__(self, delivering: Delivering) -> None:
        self._delivering = delivering
        self._stop: threading.Event | None = None
        self._finish: Callable[[Any], None]

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(self, work: Callable[[], T], finish: Callable[[T], None], delay: float = 0) -> None:
        """`finish` gets the result under the lock, and never after `cancel`.

        Where no thread can start, `work` is called once a slice: see `Sliced`.
        """
        self.cancel()
        self._stop, self._finish = threading.Event(), finish
        run = _Run(self, self._stop)
        try:
            threading.Thread(
                target=run.whole, args=(work, delay), name="patience-widget search", daemon=True
            ).start()
        except RuntimeError:  # as in JupyterLite
            soon(partial(run.slice, Sliced(work)), delay)

    def cancel(self) -> None:
        if self._stop:
            self._stop.set()
        self._stop = None

    def deliver(self, stop: threading.Event, result: object, failure: Exception | None) -> None:
        with suppress(Cancelled), self._delivering():
            if stop.is_set():
                raise Cancelled
            self._stop = None
            if failure:
                raise failure
            self._finish(result)


class _Run:
    """Holds its job weakly, so that a search does not keep an abandoned board alive."""

    def __init__(self, job: Job, stop: threading.Event) -> None:
        self._job, self._stop = weakref.ref(job), stop

    def whole(self, work: Callable[[], object], delay: float) -> None:
        self._stop.wait(delay)
        self._attempt(work)

    def slice(self, work: Sliced[Any]) -> None:
        try:
            self._attempt(work.advance)
        except Paused:
            soon(partial(self.slice, work), _BREATH_SECONDS)

    def _attempt(self, work: Callable[[], object]) -> None:
        if self._stop.is_set():
            return
        token, result, failure = stop_signal.set(self._stop), None, None
        try:
            result = work()
        except Paused:
            raise
        except Exception as error:
            failure = error
        finally:
            stop_signal.reset(token)
        if not self._stop.is_set() and (job := self._job()):
            job.deliver(self._stop, result, failure)


_queue: deque[tuple[Callable[[], None], float]] = deque()


def soon(call: Callable[[], None], delay: float) -> None:
    """Call later without a thread: on the event loop or, if there is none, before returning."""
    try:
        asyncio.get_running_loop().call_later(delay, call)
    except RuntimeError:
        _queue.append((call, delay))
        if len(_queue) == 1:  # otherwise an outer call is working through the queue
            _work_through_queue()


def _work_through_queue() -> None:
    try:
        while _queue:
            call, delay = _queue[0]
            time.sleep(delay)
            call()
            _queue.popleft()
    finally:
        _queue.clear()
