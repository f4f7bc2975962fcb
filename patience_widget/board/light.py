"""Whether the game on a board can still be won: the light, and going back to where it could."""

from dataclasses import replace
from functools import lru_cache

from ..engine.description import Table
from ..engine.errors import PatienceError
from ..engine.pile_spec import IN_PLAY
from ..engine.position import Position
from ..play.game import NEVER_WINNABLE
from ..play.timeline import Timeline
from ..solver.exact.search import Verdict
from ..solver.exact.winnable import last_winnable, verdict_on
from ..solver.untold import all_fully_known, fully_known, lacks
from .background import Delivering, Job
from .model import BoardModel
from .wire import Json

_EVERY_CARD = "The game is won, and every card can go out from here."
_NOT_EVERY_CARD = "The game is won. No way was found to get every card out after the win."
_LIGHTS = {
    "checking": "Checking…",
    "winnable": "Winnable",
    "unwinnable": "Not winnable",
    "unknown": "Not sure",
}
_LIGHTS_AFTER_A_WIN = {
    "winnable": "Won, and every card can go out",
    "unwinnable": "Won, but not every card can go out",
}


class Light:
    def __init__(self, board: BoardModel, timeline: Timeline, delivering: Delivering) -> None:
        self._board, self._timeline = board, timeline
        self.judging, self.rewinding = Job(delivering), Job(delivering)
        self.verdict: Verdict | None = None

    def moved(self) -> None:
        self.rewinding.cancel()
        self.judge()

    def judge(self) -> None:
        self.verdict = None
        self.judging.cancel()
        position = still_to_win(self._timeline.position)
        if self._board.show_winnable and not lacks(position):
            position = fully_known(position, "The solver")
            self.judging.start(lambda: verdict_on(position), lambda v: setattr(self, "verdict", v))

    def go_back(self) -> None:
        positions = self._timeline.positions()
        # In a game that is won, the aim is every card, and the win is never given up for it.
        first = next((at for at, each in enumerate(positions) if each.is_won()), 0)
        is_won = positions[-1].is_won()
        positions = all_fully_known(list(map(still_to_win, positions[first:])), "The solver")

        def go(index: int | None) -> None:
            if index is None:
                raise PatienceError(_NOT_EVERY_CARD if is_won else NEVER_WINNABLE)
            if first + index == self._timeline.cursor:
                raise PatienceError(_EVERY_CARD if is_won else "This position can still be won.")
            self._timeline.go_to(first + index)

        self.rewinding.start(lambda: last_winnable(positions), go)

    def wire(self) -> Json:
        position, verdict = self._timeline.position, self.verdict or "checking"
        if not self._board.show_winnable:
            return {"light": None, "lightText": ""}
        if needed := lacks(position):
            return {"light": "unknown", "lightText": f"The solver needs to know {needed}."}
        if not position.is_won():
            return {"light": verdict, "lightText": _LIGHTS[verdict]}
        text = _LIGHTS_AFTER_A_WIN.get(verdict, "Won") if position.cards_left() else "Won"
        return {"light": "winnable", "lightText": text}


def still_to_win(position: Position) -> Position:
    """Once a reserve is cleared, the aim becomes getting every card out."""
    return (
        position._replace(table=_for_every_card(position.table)) if position.is_won() else position
    )


@lru_cache(maxsize=64)
def _for_every_card(table: Table) -> Table:
    return replace(table, goal=IN_PLAY, rules=table.rules.replace(win="all"))
