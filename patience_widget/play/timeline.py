"""`Timeline`: what a game and its boards share."""

from __future__ import annotations

import threading
from collections.abc import Callable

from ..engine.cards import Card
from ..engine.description import Shift
from ..engine.effects import Movement, settled
from ..engine.position import Position
from ..engine.untold import Slot
from ..solver.hints import Adviser


class Timeline:
    """A game's moves, undone ones too. Boards share it with the `Game` that owns it."""

    def __init__(self, dealt: Position) -> None:
        self.dealt = dealt
        self.start = settled(dealt)
        self.entries: list[Movement] = []
        self.cursor = 0
        self.shuffles: tuple[dict[Slot, Card], ...] | None = None  # None unless the cards are real
        self.adviser = Adviser()
        # Jupyter may run a board's handlers on one thread while a cell runs on another.
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], None]] = []

    @property
    def position(self) -> Position:
        with self.lock:
            return self.entries[self.cursor - 1].after if self.cursor else self.start

    def shifts(self) -> list[Shift]:
        """The moves made so far."""
        with self.lock:
            return [entry.shift for entry in self.entries[: self.cursor]]

    def positions(self) -> list[Position]:
        """From the deal to now."""
        with self.lock:
            return [self.start, *(entry.after for entry in self.entries[: self.cursor])]

    def extend(self, entries: list[Movement]) -> None:
        if entries:
            self.entries[self.cursor :] = entries
            self.go_to(len(self.entries))

    def go_to(self, cursor: int) -> None:
        self.cursor = cursor
        for listener in tuple(self.listeners):
            listener()
