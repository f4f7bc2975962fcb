"""Following one game, and saying when it is over."""

from collections.abc import Callable
from typing import Literal, get_args

from ...engine.description import Shift
from ...engine.effects import played
from ...engine.legality import legal_shifts
from ...engine.position import Position
from ...engine.progress import is_stuck
from ..rollout_tables import MoveLister

Outcome = Literal["won", "lost", "resigned", "looped", "undecided"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# Both count from the last progress. One return is no loop: the player may choose by chance.
MOST_VISITS, MOST_IDLE_MOVES = 20, 1000


class Referee:
    def __init__(self, start: Position, lister: MoveLister | None = None) -> None:
        """A `lister` is quicker than the engine, but gives the moves in another order."""
        self.position, self._lister = start, lister
        self.shifts: list[Shift] = []
        self.legal = legal_shifts(start)
        self.outcome: Outcome | None = None
        self._best = _to_do(start)
        self._visits = {start: 1}
        self.idle = 0  # moves since the last progress
        self._checked = False
        self._judge(visits=1)

    def play(self, shift: Shift) -> None:
        before = self.position
        self.position = position = played(before, shift)
        self.shifts.append(shift)
        lister = self._lister
        self.legal = lister.after(before, shift, position) if lister else legal_shifts(position)
        self.idle += 1
        visits = self._visits[position] = self._visits.get(position, 0) + 1
        # Against the best so far, or taking a card back and putting it up would be progress.
        if visits == 1 and (best := tuple(map(min, self._best, _to_do(position)))) != self._best:
            self._best, self.idle, self._checked = best, 0, False
            self._visits = {position: 1}
        self._judge(visits)

    def waste_move(self) -> None:
        """Count an attempt that changed nothing."""
        self.idle += 1
        self._judge(visits=1)

    def stop(self, outcome: Outcome) -> None:
        """No one is said to have resigned or looped in a game that was stuck."""
        self.outcome = "lost" if is_stuck(self.position) else outcome

    def _judge(self, visits: int) -> None:
        if self.position.is_won():
            self.outcome = "won"
        elif not self.legal:
            self.outcome = "lost"
        elif visits >= MOST_VISITS or self.idle >= MOST_IDLE_MOVES:
            self.stop("looped")
        elif visits > 1 and not self._checked:
            # The proof is dear, so it waits until play comes round again.
            self._checked = True
            self.outcome = "lost" if is_stuck(self.position) else None


Chooser = Callable[[Referee], Shift | None]  # None resigns


def _to_do(position: Position) -> tuple[int, ...]:
    table = position.table
    shuffles = position.redeals_left or 0 if table.reshuffles else 0
    joins = position.joins() if table.removes == "whole-suits" else 0
    return (
        sum(position.unseen),
        position.held(table.backlog_places),
        position.cards_left(),
        shuffles,
        -joins,
    )
