"""Sends scenes to the page, and sends again those that the host may have dropped.

Colab delivers only what is sent while a cell runs or a message is answered, and not what a search
sends from its thread. So while a scene says that more is coming, the page keeps asking.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from .model import BoardModel

_MOST_KEPT = 16


class Outbox:
    def __init__(self, board: BoardModel) -> None:
        self._board = board
        self._unconfirmed: deque[tuple[int, dict[str, str]]] = deque(maxlen=_MOST_KEPT)
        self._is_answering = False

    @contextmanager
    def answering(self) -> Iterator[None]:
        """What is sent within answers a message from the page, so it is sure to arrive."""
        self._is_answering = True
        try:
            yield
        finally:
            self._is_answering = False

    def send(self, revision: int, traits: dict[str, str]) -> None:
        if not self._is_answering:
            self._unconfirmed.append((revision, traits))
        for name, value in traits.items():
            setattr(self._board, name, value)

    def resend_after(self, revision: int) -> None:
        """`revision` is that of the last scene that the page has had."""
        missed = [traits for sent, traits in self._unconfirmed if sent > revision]
        self._unconfirmed.clear()
        if len(missed) == _MOST_KEPT:
            self._board.send_state(["_table", "_scene"])
        elif self._board.comm:
            for traits in missed:
                self._board.comm.send({"method": "update", "state": traits, "buffer_paths": []})
