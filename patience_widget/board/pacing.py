"""Keeps a fast loop in a cell from flooding the page."""

import threading
import time
from collections.abc import Callable

from .background import soon

# Jupyter's server silently drops messages past 1,000 a second, which could lose the last scene.
_BURST = 100
_PER_SECOND = 50


class Pacer:
    """Calls `send` at once if it can, and otherwise once for all the calls that had to wait."""

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._allowance = float(_BURST)
        self._checked = time.monotonic()
        self._waiting = False

    @property
    def is_spent(self) -> bool:
        """Whether a call is waiting, or the next would have to."""
        self._refill()
        return self._waiting or self._allowance < 1

    def request(self) -> None:
        self._refill()
        if self._allowance >= 1:
            self._allowance -= 1
            self._send()
        elif not self._waiting:
            self._waiting = True
            timer = threading.Timer(2 / _PER_SECOND, self._catch_up)
            timer.daemon = True
            try:
                timer.start()
            except RuntimeError:  # as in JupyterLite
                soon(self._catch_up, timer.interval)

    def _refill(self) -> None:
        now = time.monotonic()
        self._allowance = min(_BURST, self._allowance + (now - self._checked) * _PER_SECOND)
        self._checked = now

    def _catch_up(self) -> None:
        self._waiting = False
        self._send()
