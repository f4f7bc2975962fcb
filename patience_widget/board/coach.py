"""Hints on a board: showing one, previewing its line, following it, and the winnable light."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from ..engine.description import Table
from ..engine.effects import played
from ..engine.errors import PatienceError, check_flag, whole_number
from ..engine.masking import reveals
from ..engine.pile_spec import IN_PLAY
from ..engine.position import Position
from ..engine.progress import is_stuck
from ..picture.card_spots import arrow_of
from ..play.game import NEVER_WINNABLE, Game, random_deals, timeline_of
from ..play.rules import Rules
from ..solver.exact.search import Verdict
from ..solver.exact.winnable import MOST_TRIES, last_winnable, verdict_on, winnable_deal
from ..solver.hints import Hint, first_step, steps_of
from ..words.narration import caption
from .background import Job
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


class Coach:
    """All that it shows is of the position on the table: `moved` wipes it."""

    def __init__(
        self, board: BoardModel, game: Game, delivering: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._board, self._game, self._timeline = board, game, timeline_of(game)
        self._jobs = [Job(delivering) for _ in range(4)]
        self._hinting, self._judging, self._rewinding, self._dealing = self._jobs
        self._steps_due = 0  # asked for before their hints were found
        self.hint: Hint | None = None
        self.verdict: Verdict | None = None
        self.preview = 0
        self.following = False
        self._steps: list[Hint] = []
        self._stops: list[Position] = []  # the positions that a preview may show
        self.stepping = False  # while a hint is being played

    @property
    def working(self) -> bool:
        return any(job.running for job in self._jobs)

    @property
    def shown(self) -> Position:
        return self._stops[self.preview] if self.preview else self._timeline.position

    def moved(self) -> None:
        self._rewinding.cancel()
        if self.stepping:
            self.ask(self.following, self._steps_due)
        else:
            self.close()
        self.judge()

    def close(self) -> None:
        self._hinting.cancel()
        self._steps_due = 0
        self.hint, self.preview, self.following, self._steps, self._stops = None, 0, False, [], []

    def stop(self) -> None:
        self.close()
        for job in self._jobs:
            job.cancel()

    def pause(self) -> bool:
        """Stop whatever would change the game unasked, and say whether there was any."""
        playing = self.following or self._steps_due > 0
        if playing:
            self.close()
        searching = self._rewinding.running or self._dealing.running
        self._rewinding.cancel()
        self._dealing.cancel()
        return playing or searching

    def give_way(self, unseen_moves: int) -> None:
        """Stop the line, in the position that the player saw."""
        if self.following or self._steps_due:
            self.close()
        if unseen_moves:
            self._timeline.go_to(self._timeline.cursor - unseen_moves)

    def deal_winnable(self, rules: Rules, lay_out: Callable[[Game], None]) -> None:
        self.close()
        numbers = list(islice(random_deals(), MOST_TRIES))  # so that each slice tries the same
        self._dealing.start(lambda: Game(rules, winnable_deal(rules, numbers)), lay_out)

    def judge(self) -> None:
        self.verdict = None
        self._judging.cancel()
        if self._board.show_winnable:
            position = _still_to_win(self._timeline.position)
            self._judging.start(lambda: verdict_on(position), lambda v: setattr(self, "verdict", v))

    def ask(self, following: bool = False, steps_due: int = 0) -> None:
        self.close()
        self.following, self._steps_due = following, steps_due
        self._hinting.start(self._finder(), self._take)

    def ask_and_wait(self, changing: Callable[[], AbstractContextManager[None]]) -> Hint | None:
        """For a cell. It searches without the lock, so the player can go on meanwhile."""
        position = self._timeline.position
        hint = self._finder()()
        steps = steps_of(hint) if hint else []
        with changing():
            if self._timeline.position is position:
                self.close()
                self.hint = hint
                self._take_line(steps)
        return hint

    def follow(self, following: bool) -> None:
        check_flag("following", following)
        if following or self.following:
            self.ask(following)

    def go_to(self, step: object) -> None:
        if step != 0 and not self._stops:
            raise PatienceError("There is no line to preview. Ask for a hint first.")
        self.preview = whole_number("preview", step, 0, max(len(self._stops) - 1, 0))

    def step(self, by: int) -> None:
        self.preview = max(min(self.preview + by, len(self._stops) - 1), 0)

    def play(self) -> None:
        """Make the moves that have been previewed or, if none has, the hinted one."""
        if self.hint is None and self._hinting.running:
            self._steps_due += 1
            return
        if self.hint is None:
            raise PatienceError("There is no hint to play.")
        was_won = self._timeline.position.is_won()
        self.stepping = True
        try:
            self._game.play(self._steps[: self.preview] or self.hint)
        finally:
            self.stepping = False
        if self._timeline.position.is_won() and not was_won:
            self.close()

    def go_back_to_winnable(self) -> None:
        positions = self._timeline.positions()
        # In a game that is won, the aim is every card, and the win is never given up for it.
        first = next((at for at, each in enumerate(positions) if each.is_won()), 0)
        is_won = positions[-1].is_won()
        positions = list(map(_still_to_win, positions[first:]))

        def go(index: int | None) -> None:
            if index is None:
                raise PatienceError(_NOT_EVERY_CARD if is_won else NEVER_WINNABLE)
            if first + index == self._timeline.cursor:
                raise PatienceError(_EVERY_CARD if is_won else "This position can still be won.")
            self._timeline.go_to(first + index)

        self.close()
        self._rewinding.start(lambda: last_winnable(positions), go)

    def wire(self) -> Json:
        thinking = (
            self._rewinding.running
            or self._dealing.running
            or (self._hinting.running and not self.hint)
        )
        return {
            **self._wire_light(),
            "thinking": thinking,
            "following": self.following,
            "hint": self._wire_hint(),
        }

    def _wire_light(self) -> Json:
        position, verdict = self._timeline.position, self.verdict or "checking"
        if not self._board.show_winnable:
            return {"light": None, "lightText": ""}
        if not position.is_won():
            return {"light": verdict, "lightText": _LIGHTS[verdict]}
        text = _LIGHTS_AFTER_A_WIN.get(verdict, "Won") if position.cards_left() else "Won"
        return {"light": "winnable", "lightText": text}

    def _wire_hint(self) -> Json | None:
        if self.hint is None:
            return None
        steps, names = self._steps or [self.hint], self.shown.table.names
        wired: Json = {
            "step": self.preview,
            "steps": max(len(self._stops) - 1, 0),
            "arrow": None,
            "others": [],
        }
        if self.preview == len(steps):
            return wired | {"text": "The line ends here."}
        hint = steps[self.preview]
        if step := first_step(hint):
            source, target, size = arrow_of(*step)
            wired["arrow"] = (names[source], names[target], size)
        if not self.following and not self.preview:
            wired["others"] = _wire_others(hint)
        return wired | {"text": hint.reason, "chance": hint.chance}

    def _finder(self) -> Callable[[], Hint | None]:
        position, peek = _still_to_win(self._timeline.position), self._board.peek
        adviser, following = self._timeline.adviser, self.following

        def find() -> Hint | None:
            if position.is_won() or is_stuck(position):
                return None
            hint = adviser.hint(position, peek)
            if not following:
                _ = hint.alternatives  # found here, and not under the lock
            return hint

        return find

    def _take(self, hint: Hint | None) -> None:
        self.hint = hint
        if hint is None or hint.move is None:
            self.following, self._steps_due = False, 0
            if hint is None and self._timeline.position.cards_left():
                raise PatienceError("Nothing helps: no line of play gets any further.")
        elif self._steps_due:
            self._steps_due -= 1
            self.play()
        elif self.following:
            self._hinting.start(lambda: None, lambda _: self.play(), delay=1 / self._board.speed)
        else:
            self._hinting.start(lambda: steps_of(hint), self._take_line)

    def _take_line(self, steps: list[Hint]) -> None:
        self._steps, self._stops = steps, [self._timeline.position]
        for _, shift in filter(None, map(first_step, steps)):
            after = played(self._stops[-1], shift)
            if reveals(self._stops[-1], after) and not self._board.peek:
                break
            self._stops.append(after)


def _wire_others(hint: Hint) -> list[Json]:
    """Moves of twin cards would read alike, so they get their piles too."""
    steps = [step for each in (hint, *hint.alternatives) if (step := first_step(each))]
    captions = [caption(*step) for step in steps]
    return [
        _wire_other(other) | {"caption": text + f" ({other.move})" * (captions.count(text) > 1)}
        for other, text in zip(hint.alternatives, captions[1:], strict=True)
    ]


def _wire_other(hint: Hint) -> Json:
    step, move = first_step(hint), hint.move
    assert step is not None
    assert move is not None
    request = {"action": "move", "source": move.source, "target": move.target, "count": move.count}
    return {
        "reason": hint.reason,
        "chance": hint.chance,
        "move": {"action": "stock"} if step[1] in step[0].table.stock_moves else request,
    }


def _still_to_win(position: Position) -> Position:
    """Once a reserve is cleared, the aim becomes getting every card out."""
    return (
        position._replace(table=_for_every_card(position.table)) if position.is_won() else position
    )


@lru_cache(maxsize=64)
def _for_every_card(table: Table) -> Table:
    return replace(table, goal=IN_PLAY, rules=table.rules.replace(win="all"))
