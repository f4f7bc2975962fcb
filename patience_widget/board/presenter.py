"""Keeps a board's game, its observers and its page in step."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import traitlets

from ..engine.errors import PatienceError
from ..engine.games import label, title
from ..play.game import Game, is_real, timeline_of
from ..play.rules import Rules
from ..solver.exact.search import Cancelled
from ..solver.kernel_status import why_interpreted
from ..words.refusals import citation
from .autosave import Autosave
from .director import LONGEST_NOTICE, Director
from .lifetime import weakly
from .menu import menu_entries
from .model import OPTIONS, BoardModel
from .outbox import Outbox
from .pacing import Pacer
from .permissions import hidden_controls, withheld
from .recorder import Recorder
from .requests import Inbox
from .session import Session
from .table_setup import table_setup
from .wire import Json

_REPORTED = ("state", "status", "shown_hint", "preview", "following", "winnable", "record")


class Cause(NamedTuple):
    """Who is changing the board: a view of the page, a search, or with neither a cell."""

    view: str | None = None
    is_search: bool = False


class Presenter:
    def __init__(
        self, board: BoardModel, director: Director, autosave: Autosave | None, recorder: Recorder
    ) -> None:
        self.board, self.director, self._autosave = board, director, autosave
        self._played = {label(board.game.rules): board.game.rules}
        self.last_game: Game | None = autosave.displaced if autosave else None
        self.recorder, self.inbox, self.outbox = recorder, Inbox(), Outbox(board)
        self.once: Json = {}  # for the next scene alone
        self._pacer = Pacer(self._send_scene)
        self._cause: Cause | None = None  # while there is one, a scene is due when it is done
        self._revision = self._changes_by_jobs = 0
        self._said_working = False
        self._reported: Json = {}
        self._listener = weakly(self._game_changed)  # a game may outlive its boards
        self._delivering = partial(self.answering, Cause(is_search=True))
        self.session = Session(board, director, self._delivering)
        self.own_session = self.session  # which differs while a lesson borrows the board

    def start(self) -> None:
        with self.changing():
            self._listen()
            names = *_REPORTED, *self.director.traits
            self._reported = {name: getattr(self.board, name) for name in names}
            if not self.session.timeline.entries:
                self.session.open_play()
            self.session.light.judge()

    def stop(self) -> None:
        with self.locked():
            self.session.stop()
            if self._listener in (listeners := self.session.timeline.listeners):
                listeners.remove(self._listener)

    def stop_saving(self) -> None:
        if self._autosave:
            with self.locked():
                self._autosave.close()

    def pause(self) -> None:
        """Nobody can see the board, or a new one has its file, so it must not play by itself."""
        with self.locked():
            if self.session.pause():
                self._pacer.request()
                self._report()

    def game_replaced(self, change: object) -> None:
        with self.locked(), timeline_of(game := self.board.game).lock:
            self.stop()
            if not self.director.directs(game):
                self.director = Director()
            self.session = Session(self.board, self.director, self._delivering, self.session)
            if self.director.borrows_board:
                self.session.timeline.listeners.append(self._listener)
            else:
                self._take_over_from(self.own_session)
                self._listen()
            self._game_changed(by_a_move=False)

    def _take_over_from(self, old: Session) -> None:
        new = self.own_session = self.session
        if new.game is old.game:
            new.as_given, new.playing_on = old.as_given, old.playing_on
            new.deal_name = old.deal_name
            return
        resuming = new.game is self.last_game
        self.recorder.review(old.game, leaving=True)
        # A game that was only looked at must not push out one that was played.
        if old.is_unfinished() and (old.was_played() or resuming or self.last_game is None):
            self.last_game = old.game
            if self._autosave:
                self._autosave.set_aside(old.game)
        new.as_given = None if resuming else new.timeline.entries[:]
        self._played.pop(label(new.game.rules), None)
        self._played[label(new.game.rules)] = new.game.rules

    def option_changed(self, change: traitlets.Bunch) -> None:
        with self.changing():
            if self.recorder.file and change.name in OPTIONS:
                self.recorder.file.keep_option(change.name, change.new)
            self.session.option_changed(change.name, change.new)

    def menu_changed(self, change: object) -> None:
        with self.changing():
            self.once["newMenu"] = True

    @property
    def games(self) -> dict[str, Rules]:
        """Those in the board's menu, and any other that has been on it, by a name for each."""
        return menu_entries([*self.board.menu, *self._played.values()])

    @property
    def recent_games(self) -> list[Rules]:
        """The latest first."""
        return [*(game.rules for game in self.recorder.record.games), *self._played.values()][::-1]

    @property
    def deals_real(self) -> bool:
        """Whether the next deal is of real cards. Opening an ordinary game does not end that."""
        return self.board._is_for_real_cards or is_real(self.session.game)

    def withheld(self) -> list[str]:
        """What the player may not use."""
        return self.director.withheld(withheld(self.board) + ["dealing"] * self.deals_real)

    def catch_up(self, revision: int) -> None:
        """The page has had nothing since this scene, which said that more was coming."""
        with self.locked(), self.outbox.answering():
            self.outbox.resend_after(revision)
            if self._said_working and not self._is_working():
                self._send_scene()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """For a change that a cell makes: one scene follows, and errors go to the cell."""
        with self.locked():
            with self._caused_by(self._cause or Cause()):
                yield
            if not self._cause:
                self._pacer.request()
                self._report()

    @contextmanager
    def answering(self, cause: Cause) -> Iterator[None]:
        """For a request or a finished search. Jupyter hides errors, so the board shows them."""
        with self.locked():
            try:
                with self._caused_by(cause):
                    yield
            except Cancelled:
                return
            except Exception as error:
                self._note(error)
            self._send_scene()
            try:
                self._report()
            except Exception as error:
                self._note(error)
                self._send_scene()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock of the current game, even if another thread is replacing it."""
        while True:
            timeline = self.session.timeline
            with timeline.lock:
                if timeline is self.session.timeline:
                    yield
                    return

    @contextmanager
    def _caused_by(self, cause: Cause) -> Iterator[None]:
        outer, self._cause = self._cause, cause
        try:
            yield
        finally:
            self._cause = outer

    def _note(self, error: Exception) -> None:
        text = str(error)
        if not isinstance(error, PatienceError):
            logging.getLogger(__name__).error("A board's request failed", exc_info=error)
            text = f"Python raised {type(error).__name__}: {text}"
        shift, rule = citation(error) or ((), None)
        piles = [self.session.timeline.start.table.names[place] for place in shift[:2]]
        self.once |= {"notice": text[:LONGEST_NOTICE], "rule": rule, "refusedPiles": piles}

    def _listen(self) -> None:
        # The autosave hears first, so that a move on screen is a move on disk.
        if self._autosave:
            self._autosave.follow(self.session.game)
        self.session.timeline.listeners.append(self._listener)
        self.recorder.arrived(self.session.game)

    def _game_changed(self, by_a_move: bool = True) -> None:
        with self.changing():
            view, is_search = self._cause or Cause()
            if by_a_move and not self.director.borrows_board:
                self.recorder.moved(self.session.game)
            self._changes_by_jobs += is_search
            if is_search and self.session.coach.stepping:
                self.inbox.record_line_move()
            else:
                self.inbox.record_change(view)
            self.session.moved()
            self.director.moved()

    def _is_working(self) -> bool:
        """Whether a scene may follow that no message asked for."""
        return self.session.working or self._pacer.is_spent

    def _report(self) -> None:
        """Tell observers what has changed."""
        board, recorder, was_wrong = self.board, self.recorder, self.session.judge()
        record, problem = recorder.record, recorder.problem
        recorder.review(self.session.game)
        if was_wrong or recorder.record is not record or recorder.problem != problem:
            self._pacer.request()
        for name in self._reported:
            old, new = self._reported[name], getattr(board, name)
            if new != old:
                self._reported[name] = new
                change = traitlets.Bunch(name=name, old=old, new=new, owner=board, type="change")
                board.notify_change(change)

    def _send_scene(self) -> None:
        with self.locked():
            session, autosave, traits = self.session, self._autosave, {}
            if not session.is_set_up:
                session.is_set_up = True
                traits["_table"] = _json(table_setup(session.timeline.position) | self._names())
            self._revision, self._said_working = self._revision + 1, self._is_working()
            lacking = self.withheld()
            notice = self.once.get("notice") or (autosave and autosave.take_notice())
            scene = session.scene() | {
                "revision": self._revision,
                "version": self.inbox.version,
                "acknowledged": self.inbox.acknowledged,
                "hasLastGame": "picker" not in lacking
                and self.last_game not in (None, session.game),
                "record": str(self.recorder.record) if self.recorder.record.games else "",
                "clock": self.recorder.clock(session.game) if self.board.show_timer else None,
                "notice": notice or None,
                "savesTo": autosave and autosave.path.name,
                "historyIn": autosave and autosave.history.name,
                "saveProblem": (autosave and autosave.problem) or self.recorder.problem,
                "working": self._said_working,
                "changesByJobs": self._changes_by_jobs,
                "withheld": hidden_controls(lacking),
            }
            scene, self.once = scene | self.once, {}
            self.director.amend(scene)
            self.outbox.send(self._revision, traits | {"_scene": _json(scene)})

    def _names(self) -> Json:
        game = self.session.game
        return {
            "title": title(game.rules),
            "seed": "" if game.seed is None else str(game.seed),
            "slowness": why_interpreted(),
        }


def _json(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))
