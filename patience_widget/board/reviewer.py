"""A board's review of its game. It covers undone moves, so it holds as the player looks back."""

from functools import partial

from ..engine.position import Position
from ..engine.untold import in_play_blanks
from ..formats.move import Move
from ..picture.card_spots import arrow_of
from ..play.game import Game, timeline_of
from ..play.review import Review, findings
from ..solver.hindsight import POSITIONS
from ..solver.untold import NeedsCards, all_fully_known
from .background import Delivering, Job
from .wire import Json


class Reviewer:
    def __init__(self, game: Game, delivering: Delivering) -> None:
        self._timeline = timeline_of(game)
        self.job = Job(delivering)
        self._review: Review | None = None
        self._last: Position | None = None  # of the game reviewed

    @property
    def losing_move(self) -> Move | None:
        """The move that lost the game, if it was made in the position now on the table."""
        review = self._review
        return (
            review.losing_move if review and review.lost_at == self._timeline.cursor + 1 else None
        )

    def ask(self) -> None:
        timeline = self._timeline
        self._forget_if_outdated()
        if self._review or self.job.running:
            return
        positions = [timeline.start, *(entry.after for entry in timeline.entries)]
        shifts, self._last = [entry.shift for entry in timeline.entries], positions[-1]
        try:
            work = partial(Review, all_fully_known(positions, "Review"), shifts, POSITIONS)
        except NeedsCards as error:
            advice = " Close Moves, and choose Tell hidden cards." * bool(
                in_play_blanks(self._last)
            )
            raise NeedsCards(f"{error}{advice}") from None
        self.job.start(work, lambda review: setattr(self, "_review", review))

    def stop(self) -> None:
        self.job.cancel()
        self._review = None

    def wire(self) -> Json | None:
        self._forget_if_outdated()
        if self._review is None:
            return {"text": "Going through the game…", "span": None} if self.job.running else None
        span, found = findings(self._review)
        wired: Json = {"text": str(self._review), "span": span, "lostAt": self._review.lost_at}
        if span.last_winnable >= 0 and not self._review.state(span.last_winnable).is_won:
            wired["winFrom"] = span.last_winnable
        if found and self._timeline.cursor == span.last_winnable:
            position = self._timeline.position
            names, (source, target, size) = position.table.names, arrow_of(position, found.better)
            wired["arrow"] = (names[source], names[target], size)
        return wired

    def _forget_if_outdated(self) -> None:
        entries = self._timeline.entries
        if (entries[-1].after if entries else self._timeline.start) is not self._last:
            self.stop()
