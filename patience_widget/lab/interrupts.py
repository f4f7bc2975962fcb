"""Noticing an interrupt that a player's bare `except:` has swallowed."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def watching_interrupts() -> Iterator[Callable[[], None]]:
    """Gives a function that raises KeyboardInterrupt if there has been one."""
    usual, interrupted = signal.getsignal(signal.SIGINT), False

    def handle(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        try:
            usual(number, frame)  # type: ignore[misc, operator]
        except KeyboardInterrupt:
            interrupted = True
            raise

    def check() -> None:
        if interrupted:
            raise KeyboardInterrupt

    watching = callable(usual) and threading.current_thread() is threading.main_thread()
    if watching:
        signal.signal(signal.SIGINT, handle)
    try:
        yield check
    finally:
        if watching:
            signal.signal(signal.SIGINT, usual)
