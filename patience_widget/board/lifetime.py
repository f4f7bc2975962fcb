"""Frees the boards that nobody can see or reach any more, as after a cell is run again.

ipywidgets keeps every widget until it is closed, in Python and in the page. A sweep lets go of
the boards that no output shows, and leaves it to the garbage collector to say whether anything
else holds one. A board that is collected closes itself, and the rest are put back.
"""

import gc
import threading
import weakref
from collections.abc import Callable
from typing import Any

from ipywidgets.widgets import widget as widget_module

from . import notebook_cells

# Boards that are made in a loop, or outside a notebook, are swept in batches of at least this.
_BATCH = 32
# Every open widget. ipywidgets 7, which Colab has, keeps them on the class.
registry: dict[str, Any] = vars(widget_module).get(
    "_instances", vars(widget_module.Widget)["widgets"]
)


def weakly(method: Callable[..., None]) -> Callable[..., None]:
    """A callback that does not keep the object of `method` alive."""
    reference = weakref.WeakMethod(method)

    def call(*arguments: object) -> None:
        if alive := reference():
            alive(*arguments)

    return call


class Presence:
    """Where a board is shown."""

    def __init__(self, board: Any, pause: Callable[[], None]) -> None:
        """`pause` stops the board from playing by itself, as when its last output has gone."""
        self.board, self.pause = board, pause
        # A closed or reloading page has no views, but its cells' outputs will come back.
        self._cells: set[str | None] = set()
        self._views = 0
        self._has_left = True
        _sweeper.add(self)

    @property
    def is_shown(self) -> bool:
        return bool(self._cells) or self._views > 0

    def displayed(self) -> None:
        """An output that belongs to no known cell is taken to stay for ever."""
        self._cells.add(notebook_cells.running_cell())
        self._has_left = False

    def count_views(self, views: object) -> None:
        if type(views) is int:
            self._views = views
            _sweeper.is_due |= not self.is_shown

    def forget_outputs(self, of_cells: set[str]) -> None:
        if self._cells & of_cells:
            self._cells -= of_cells
            _sweeper.is_due = True

    def leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self.pause()


class _Sweeper:
    def __init__(self) -> None:
        self.is_due = False
        self._presences: weakref.WeakSet[Presence] = weakref.WeakSet()
        self._most = _BATCH
        self._lock = threading.RLock()

    def add(self, presence: Presence) -> None:
        notebook_cells.listen("pre_run_cell", self._before_cell)
        notebook_cells.listen("post_run_cell", self._after_cell)
        if len(self._presences) >= self._most:
            self._sweep()
        with self._lock:
            self._presences.add(presence)
        self.is_due = True

    def _before_cell(self, info: object) -> None:
        cleared = notebook_cells.cleared_cells()
        with self._lock:
            for presence in self._presences:
                presence.forget_outputs(cleared)

    def _after_cell(self, result: object) -> None:
        if self.is_due:
            self.is_due = False
            self._see_off()
            self._sweep()

    def _see_off(self) -> None:
        for presence in self._unshown():
            presence.leave()

    def _unshown(self) -> list[Presence]:
        with self._lock:
            return [each for each in self._presences if each.board.comm and not each.is_shown]

    def _sweep(self) -> None:
        loosened = self._loosen()
        try:
            if loosened:
                gc.collect()
        finally:
            for reference in loosened:
                if (widget := reference()) and widget.comm:
                    registry[widget.model_id] = widget
                    widget.comm.on_msg(widget._handle_msg)
        self._most = max(_BATCH, 2 * len(self._presences))

    def _loosen(self) -> list[weakref.ref[Any]]:
        named = notebook_cells.named_objects()
        boards = [each.board for each in self._unshown() if id(each.board) not in named]
        notebook_cells.drop_from_history(boards)
        widgets: list[Any] = [w for board in boards for w in (board, board.layout) if w.comm]
        for widget in widgets:
            widget.comm.on_msg(weakly(widget._handle_msg))
            registry.pop(widget.model_id, None)
        return list(map(weakref.ref, widgets))


_sweeper = _Sweeper()
