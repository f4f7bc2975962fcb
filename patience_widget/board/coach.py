"""Hints on a board: showing one, stepping along its line either way, and playing it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine.effects import played
from ..engine.errors import PatienceError, check_flag, whole_number
from ..engine.masking import reveals
from ..engine.position import Position
from ..engine.untold import asked
from ..play.game import Game, timeline_of
from ..solver.fair.far_progress import is_over
from ..solver.hints import Hint, first_step, steps_of
from ..solver.untold import fully_known
from .background import Delivering, Job
from .light import still_to_win
from .model import BoardModel
from .wire import Json
from .wired_hints import wired_hint


class Coach:
    """All that it shows is of the position on the table: a move that is not its own wipes it."""

    def __init__(self, board: BoardModel, game: Game, delivering: Delivering) -> None:
        self._board, self._game, self._timeline = board, game, timeline_of(game)
        self.job = Job(delivering)
        self.hint: Hint | None = None
        self.preview = 0
        self.following = False
        self.stepping = False  # while it changes the game
        self._steps_due = 0  # asked for before their hints were found
        self._steps: list[Hint] = []
        self._stops: list[Position] = []  # the positions that a preview may show
        self._watching = False  # the preview moves on by itself
        self._shows_win = False  # so it sees the hidden cards, whatever the board's option
        self._awaits_cards = False  # real ones, which the hint just played has turned up
        # The hints just played, and those of them that have been stepped back over.
        self._played: list[Hint] = []
        self._taken_back: list[Hint] = []

    @property
    def shown(self) -> Position:
        return self._stops[self.preview] if self.preview else self._timeline.position

    @property
    def is_thinking(self) -> bool:
        return self.job.running and not self.hint

    @property
    def is_playing(self) -> bool:
        """Whether it will change the game unasked."""
        return self.following or self._steps_due > 0

    @property
    def _peeks(self) -> bool:
        return self._board.peek or self._shows_win

    def moved(self) -> None:
        if self._awaits_cards:
            if not asked(self._timeline.position):
                self.ask()
        elif not self.stepping:
            self.close()

    def close(self) -> None:
        self._clear()
        self._awaits_cards = False
        self._shows_win, self._played, self._taken_back = False, [], []

    def give_way(self, unseen_moves: int) -> None:
        """Stop the line, in the position that the player saw."""
        if self.is_playing:
            self.close()
        if unseen_moves:
            self._timeline.go_to(self._timeline.cursor - unseen_moves)

    def ask(self) -> None:
        self.close()
        self._find()

    def show_win(self) -> None:
        """Run through a win in the preview, which leaves the game as it is."""
        self.close()
        fully_known(still_to_win(self._timeline.position), "The solver")
        self._shows_win = True
        self._find()
        self._watching = True

    def ask_and_wait(self, changing: Delivering) -> Hint | None:
        """For a cell. It searches without the lock, so the player can go on meanwhile."""
        position = self._timeline.position
        hint = self._finder(self._board.peek)()
        steps = steps_of(hint) if hint else []
        with changing():
            if self._timeline.position is position:
                self.close()
                self.hint = hint
                self._take_line(steps)
        return hint

    def follow(self, following: bool) -> None:
        """Play hints, from the position that is previewed, or stop."""
        check_flag("following", following)
        if following and self.preview:
            self.following = True
            self.play()
        elif following or self.following:
            self._find(following)
        else:
            self._stop_watching()

    def go_to(self, step: object) -> None:
        if step != 0 and not self._stops:
            raise PatienceError("There is no line to preview. Ask for a hint first.")
        self.preview = whole_number("preview", step, 0, max(len(self._stops) - 1, 0))
        self._stop_watching()

    def step(self, by: int) -> None:
        self._stop_watching()
        if by < 0 and not self.preview and self._can_take_back():
            self._taken_back.append(self._played.pop())
            with self._changing_game():
                self._game.undo()
            self._find()
        elif by > 0 and self._taken_back:
            self.following = False
            self.play()
        else:
            self.preview = max(min(self.preview + by, len(self._stops) - 1), 0)

    def play(self) -> None:
        """Make the moves that have been previewed or, if none has, the hinted one."""
        if self.is_thinking:
            self._steps_due += 1
            return
        if self.hint is None:
            raise PatienceError("There is no hint to play.")
        hints, was_won = (
            self._steps[: self.preview] or [self.hint],
            self._timeline.position.is_won(),
        )
        with self._changing_game():
            self._game.play(hints)
        self._played += hints
        del self._taken_back[-len(hints) :]
        if self._timeline.position.is_won() and not was_won:
            self.close()
        elif asked(self._timeline.position):
            self.close()
            self._awaits_cards = True
        else:
            self._find(self.following, self._steps_due)

    def wire(self, losing: object) -> Json:
        """`losing` is the move that a review has found to lose the game from here, if any."""
        scene: Json = {"following": self.following or self._watching, "hint": None}
        if self.hint is None:
            return scene
        steps, last = self._steps or [self.hint], max(len(self._stops) - 1, 0)
        hint = steps[self.preview] if self.preview < len(steps) else None
        is_choosing = not (self.following or self.preview or self._taken_back or self._shows_win)
        scene["hint"] = {
            **wired_hint(hint, self.shown, self._peeks, is_choosing, losing),
            "step": self.preview,
            "steps": last,
            "canGoBack": bool(self.preview) or self._can_take_back(),
            "canGoOn": self.preview < last or bool(self._taken_back),
        }
        return scene

    def _can_take_back(self) -> bool:
        return bool(self._played) and self._board.allow_undo

    @contextmanager
    def _changing_game(self) -> Iterator[None]:
        self.stepping = True
        try:
            yield
        finally:
            self.stepping = False

    def _clear(self) -> None:
        self.job.cancel()
        self.hint, self.preview, self._steps, self._stops = None, 0, [], []
        self.following, self._steps_due, self._watching = False, 0, False

    def _find(self, following: bool = False, steps_due: int = 0) -> None:
        self._clear()
        self.following, self._steps_due = following, steps_due
        if self._taken_back:
            self._take(self._taken_back[-1])
        else:
            self.job.start(self._finder(self._peeks), self._take)

    def _finder(self, peek: bool) -> Callable[[], Hint | None]:
        position, adviser = still_to_win(self._timeline.position), self._timeline.adviser
        is_choosing = not self.following

        def find() -> Hint | None:
            if is_over(position):
                return None
            hint = adviser.hint(position, peek)
            if is_choosing:
                _ = hint.alternatives  # found here, and not under the lock
            return hint

        return find

    def _take(self, hint: Hint | None) -> None:
        if self._shows_win and not (hint and hint.chance == 1):
            self.close()
            raise PatienceError("No win was found from here.")
        self.hint = hint
        if hint is None or hint.move is None:
            self.following, self._steps_due = False, 0
            if hint is None and self._timeline.position.cards_left():
                raise PatienceError("Nothing helps: no line of play gets any further.")
        elif self._steps_due:
            self._steps_due -= 1
            self.play()
        elif self.following:
            self._after_a_beat(self.play)
        elif not self._taken_back:
            self.job.start(lambda: steps_of(hint), self._take_line)

    def _take_line(self, steps: list[Hint]) -> None:
        self._steps, self._stops = steps, [self._timeline.position]
        for _, shift in filter(None, map(first_step, steps)):
            after = played(self._stops[-1], shift)
            if reveals(self._stops[-1], after) and not self._peeks:
                break
            self._stops.append(after)
        self._watch(by=0)

    def _watch(self, by: int = 1) -> None:
        self.preview += by
        self._watching &= self.preview < len(self._stops) - 1
        if self._watching:
            self._after_a_beat(self._watch)

    def _stop_watching(self) -> None:
        if self._watching and self._stops:
            self.job.cancel()
        self._watching = False

    def _after_a_beat(self, call: Callable[[], None]) -> None:
        self.job.start(lambda: None, lambda _: call(), delay=1 / self._board.speed)
