"""Keeps a board's game, its observers and its page in step."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import traitlets

from ..engine.errors import PatienceError
from ..engine.games import GAMES, family, label, title
from ..engine.history import Entry
from ..engine.legality import citation
from ..engine.progress import is_stuck
from ..engine.rules import Rules
from ..game import Game, timeline_of
from ..solver.assist import finishing_shifts
from ..solver.exact import Cancelled
from ..solver.kernel_status import why_interpreted
from .actions import Actions
from .autosave import Autosave
from .coach import Coach
from .critic import Critic
from .director import LONGEST_NOTICE, Director
from .dispatch import OPTIONS, dispatch
from .feed import Feed
from .lifetime import weakly
from .outbox import Outbox
from .outcome import banner
from .pacing import Pacer
from .permissions import PERMISSIONS, hidden_controls, withheld
from .record import Recorder
from .requests import Inbox, MalformedRequest
from .wire import Json, furniture

if TYPE_CHECKING:
    from .widget import Board

_REPORTED = ("state", "status", "shown_hint", "preview", "following", "winnable", "record")
# A scene does not wait for more of the search for a way on than this.
_QUICK_SEARCH = 25


class Presenter:
    board: Board
    actions: Actions
    coach: Coach
    critic: Critic
    _feed: Feed

    def __init__(self, board: Board, director: Director, autosave: Autosave | None) -> None:
        self.board, self.director, self._autosave = board, director, autosave
        self.games: dict[str, Rules] = dict(GAMES)
        self.last_game: Game | None = autosave.displaced if autosave else None
        self._as_given: list[Entry] | None = None  # the moves that the game came to the board with
        self.whole_list = False
        self.recorder = Recorder()
        self._inbox, self._outbox = Inbox(), Outbox(board)
        self._pacer = Pacer(self._send_scene)
        self._revision = 0
        self._busy = False  # a scene is due when the work in hand is done
        self._author: str | None = None
        self._serving = False  # a message from the page is being answered
        self._in_job = False  # a search's result is being taken
        self._changes_by_jobs = 0
        self._said_working = False
        self._notice: str | None = None
        self._once: Json = {}
        self._reported: Json = {}
        self._listener = weakly(self._game_changed)  # a game may outlive its boards
        self._follow(board.game)

    def start(self) -> None:
        with self.changing():
            self._listen()
            self._reported = {
                name: getattr(self.board, name) for name in (*_REPORTED, *self.director.traits)
            }
            if not self._timeline.entries:
                self.open_play()
            self.coach.judge()

    def open_play(self) -> None:
        """Make the automatic moves of a new deal, which are not the player's."""
        if self.board.auto_play:
            self.actions.play_safe_cards()
        self._as_given = self._timeline.entries[:]

    def stop(self) -> None:
        with self._locked():
            self.coach.stop()
            self.critic.stop()
            if self._listener in self._timeline.listeners:
                self._timeline.listeners.remove(self._listener)

    def stop_saving(self) -> None:
        if self._autosave:
            with self._locked():
                self._autosave.close()

    def pause(self) -> None:
        """Nobody can see the board, or a new one has its file, so it must not play by itself."""
        with self._locked():
            if self.coach.pause():
                self._pacer.request()
                self._report()

    def game_replaced(self, change: object) -> None:
        with self._locked(), timeline_of(self.board.game).lock:
            self.stop()
            self.recorder.review(self._game, leaving=True)
            resuming = self.board.game is self.last_game
            if self._is_worth_keeping(resuming):
                self.last_game = self._game
                if self._autosave:
                    self._autosave.set_aside(self._game)
            self._follow(self.board.game, self._feed if self.director.keeps_cards else None)
            self._as_given = None if resuming else self._timeline.entries[:]
            self._listen()
            self._game_changed(by_a_move=False)

    def option_changed(self, change: traitlets.Bunch) -> None:
        with self.changing():
            if change.name == "auto_play" and change.new:
                self.actions.play_safe_cards()
            elif change.name == "show_winnable":
                self.coach.judge()
            elif change.name == "peek":
                self.coach.close()
            elif change.name in PERMISSIONS and not change.new:
                self._withdraw_help()

    def send_once(self, fields: Json) -> None:
        """Add to the next scene alone."""
        self._once = fields

    def withheld(self) -> list[str]:
        """What the player may not use."""
        return self.director.withheld(withheld(self.board))

    def _is_worth_keeping(self, resuming: bool) -> bool:
        """A game that was only looked at must not push out one that was played."""
        entries, position = self._timeline.entries, self._timeline.position
        is_over = not position.cards_left() or (position.is_won() and not self.playing_on)
        if is_over or not entries:
            return False
        return entries != self._as_given or resuming or self.last_game is None

    def _withdraw_help(self) -> None:
        board = self.board
        if not board.allow_hints:
            self.coach.close()
        if not board.allow_peek:
            board.peek = False
        if not (board.allow_hints and board.allow_peek):
            board.show_winnable = False

    def serve(self, queue: object) -> None:
        with self._answering_page():
            for request in self._inbox.fresh(queue):
                with self._answering():
                    if isinstance(request, MalformedRequest):
                        raise request
                    self._author = request.view
                    if (seen := request.optional("revision", int)) is not None:
                        self._outbox.resend_after(seen)
                    dispatch(self, request, self._inbox)

    def catch_up(self, revision: int) -> None:
        """The page has had nothing since this scene, which said that more was coming."""
        with self._answering_page():
            self._outbox.resend_after(revision)
            if self._said_working and not self._is_working():
                self._send_scene()

    @contextmanager
    def _answering_page(self) -> Iterator[None]:
        with self._locked():
            self._serving = True
            try:
                yield
            finally:
                self._serving = False

    @contextmanager
    def _delivering(self) -> Iterator[None]:
        with self._answering():
            self._in_job = True
            try:
                yield
            finally:
                self._in_job = False

    @contextmanager
    def changing(self) -> Iterator[None]:
        """For a change that a cell makes: one scene follows, and errors go to the cell."""
        with self._locked():
            outermost, self._busy = not self._busy, True
            try:
                yield
            finally:
                self._busy = not outermost
            if outermost:
                self._pacer.request()
                self._report()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """For a request or a finished search. Jupyter hides errors, so the board shows them."""
        with self._locked():
            was_busy, self._busy = self._busy, True
            try:
                yield
            except Cancelled:
                return
            except Exception as error:
                self._note(error)
            finally:
                self._busy, self._author = was_busy, None
            self._send_scene()
            try:
                self._report()
            except Exception as error:
                self._note(error)
                self._send_scene()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the lock of the current game, even if another thread is replacing it."""
        while True:
            timeline = self._timeline
            with timeline.lock:
                if timeline is self._timeline:
                    yield
                    return

    def _note(self, error: Exception) -> None:
        text = str(error)
        if not isinstance(error, PatienceError):
            logging.getLogger(__name__).error("A board's request failed", exc_info=error)
            text = f"Python raised {type(error).__name__}: {text}"
        self._notice = text[:LONGEST_NOTICE]
        shift, rule = citation(error) or ((), None)
        names = self._timeline.start.table.names
        self._once |= {"rule": rule, "refusedPiles": [names[place] for place in shift[:2]]}

    def _follow(self, game: Game, earlier: Feed | None = None) -> None:
        self._game, self._timeline = game, timeline_of(game)
        self._feed = Feed(self._timeline, earlier)
        self.actions = Actions(game, self._feed.cards, self.director)
        self.coach = Coach(self.board, game, self._delivering)
        self.critic = Critic(game, self._delivering)
        self.games[label(game.rules)] = game.rules
        self._verdict = self._timeline.position, bool(is_stuck(self._timeline.position))
        self._furnished = self.playing_on = self._shown_stuck = False

    def _listen(self) -> None:
        # The autosave hears first, so that a move on screen is a move on disk.
        if self._autosave:
            self._autosave.follow(self._game)
        self._timeline.listeners.append(self._listener)

    def _game_changed(self, by_a_move: bool = True) -> None:
        with self.changing():
            if by_a_move:
                self.recorder.moved(self._game)
            self._changes_by_jobs += self._in_job
            if self._in_job and self.coach.stepping:
                self._inbox.record_line_move()
            else:
                self._inbox.record_change(self._author)
            self.coach.moved()
            self.director.moved()

    def _is_working(self) -> bool:
        """Whether a scene may follow that no message asked for."""
        return self.coach.working or self.critic.working or self._pacer.is_spent

    def _report(self) -> None:
        """Finish the search for a way on, and tell observers what has changed."""
        board, position = self.board, self._timeline.position
        self._verdict = position, bool(is_stuck(position))
        record = self.recorder.record
        self.recorder.review(self._game)
        if self._verdict[1] != self._shown_stuck or self.recorder.record is not record:
            self._pacer.request()
        for name in self._reported:
            old, new = self._reported[name], getattr(board, name)
            if new != old:
                self._reported[name] = new
                change = traitlets.Bunch(name=name, old=old, new=new, owner=board, type="change")
                board.notify_change(change)

    def _send_scene(self) -> None:
        with self._locked():
            board, timeline, position = self.board, self._timeline, self._timeline.position
            traits = {}
            if not self._furnished:
                self._furnished = True
                traits["_table"] = _json({**furniture(position), **self._picker()})
            autosave, self._said_working = self._autosave, self._is_working()
            # The player goes on past a win by the button, or simply by moving.
            moved_on = timeline.cursor > 0 and timeline.entries[timeline.cursor - 1].before.is_won()
            self.playing_on = position.is_won() and (self.playing_on or moved_on)
            self._revision += 1
            stuck = self._shown_stuck = self._looks_stuck()
            staged, peek = self.director.pictures(), board.peek or self.director.shows_all
            scene = self._feed.advance(staged or [self.coach.shown], self.whole_list, peek)
            if self.coach.preview:
                scene |= {"targets": {}, "stock": None}
            scene |= self.coach.wire() | {
                "revision": self._revision,
                "version": self._inbox.version,
                "acknowledged": self._inbox.acknowledged,
                "status": "won" if position.is_won() else "stuck" if stuck else "playing",
                "banner": banner(position, timeline.cursor, stuck, self.playing_on),
                "canFinish": bool(finishing_shifts(position)),
                "hasLastGame": board.allow_picker and self.last_game not in (None, self._game),
                "record": str(self.recorder.record),
                "notice": self._notice or (autosave and autosave.take_notice()) or None,
                "savesTo": autosave and autosave.path.name,
                "historyIn": autosave and autosave.history.name,
                "saveProblem": autosave and autosave.problem,
                "working": self._said_working,
                "changesByJobs": self._changes_by_jobs,
                "options": {name: getattr(board, name) for name in OPTIONS} | {"peek": peek},
                "withheld": hidden_controls(self.withheld()),
                "review": self.critic.wire(),
            }
            scene, self._once = scene | self._once, {}
            self.director.amend(scene)
            self._notice, self.whole_list = None, False
            self._outbox.send(self._revision, traits | {"_scene": _json(scene)}, self._serving)

    def _looks_stuck(self) -> bool:
        """The full verdict if it is in. Until then a quick one, or else the last."""
        position, (judged, stuck) = self._timeline.position, self._verdict
        quick = None if judged is position else is_stuck(position, _QUICK_SEARCH)
        return stuck if quick is None else quick

    def _picker(self) -> Json:
        return {
            "games": [(name, title(rules), family(rules)) for name, rules in self.games.items()],
            "game": label(self._game.rules),
            "seed": "" if self._game.seed is None else str(self._game.seed),
            "slowness": why_interpreted(),
        }


def _json(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))
