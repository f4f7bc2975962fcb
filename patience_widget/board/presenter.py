"""Runs the conversation between a board's game and its page."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import traitlets

from ..engine.errors import PatienceError, check_choice, did_you_mean, quoted
from ..engine.games import GAMES, label, title
from ..engine.progress import is_stuck
from ..engine.rules import Rules
from ..game import Game, timeline_of
from ..solver.assist import finishing_shifts
from .actions import Actions, read_deal_number
from .feed import Feed
from .outcome import banner
from .pacing import Pacer
from .requests import Inbox, MalformedRequest, Request
from .wire import Json, furniture

if TYPE_CHECKING:
    from .widget import Board

OPTIONS = ("theme", "four_color", "auto_play")
_PLAYS = ("move", "stock", "restart")  # after these, safe cards may go up
_GAME_ACTIONS = (*_PLAYS, "finish", "undo", "redo", "go_to")
_ACTIONS = (*_GAME_ACTIONS, "deal", "play_on", "option", "list")
# A scene does not wait for more of the search for a way on than this.
_QUICK_SEARCH = 25


class Presenter:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._inbox = Inbox()
        self._pacer = Pacer(self._send_scene)
        self._games: dict[str, Rules] = dict(GAMES)
        self._revision = 0
        self._serving: Request | None = None
        self._notice: str | None = None
        self._whole_list = False
        self._reported = {"state": board.state, "status": board.status}
        self._follow(board.game)

    def start(self) -> None:
        with self._locked():
            self._timeline.listeners.append(self._game_changed)
            if self._board.auto_play and not self._timeline.entries:
                self._actions.play_safe_cards()
            self._send_scene()

    def stop(self) -> None:
        with self._locked():
            if self._game_changed in self._timeline.listeners:
                self._timeline.listeners.remove(self._game_changed)

    def game_replaced(self, change: object) -> None:
        with self._locked(), timeline_of(self._board.game).lock:
            self.stop()
            self._follow(self._board.game)
            self._timeline.listeners.append(self._game_changed)
            self._game_changed()

    def option_changed(self, change: traitlets.Bunch) -> None:
        with self._locked():
            if change.name == "auto_play" and change.new:
                self._actions.play_safe_cards()
            if not self._serving:
                self._pacer.request()

    def serve(self, queue: object) -> None:
        with self._locked():
            for request in self._inbox.fresh(queue):
                self._notice = None
                with self._showing_errors():
                    if isinstance(request, MalformedRequest):
                        raise request
                    self._apply(request)
                self._send_scene()
                with self._showing_errors(resend=True):
                    self._report()

    def _follow(self, game: Game) -> None:
        self._game, self._timeline = game, timeline_of(game)
        self._feed = Feed(self._timeline)
        self._actions = Actions(game, self._feed.cards)
        self._games[label(game.rules)] = game.rules
        self._verdict = self._timeline.position, bool(is_stuck(self._timeline.position))
        self._furnished = self._playing_on = self._shown_stuck = False

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the lock of the current game, even if another thread is replacing it."""
        while True:
            timeline = self._timeline
            with timeline.lock:
                if timeline is self._timeline:
                    yield
                    return

    @contextmanager
    def _showing_errors(self, resend: bool = False) -> Iterator[None]:
        """Jupyter would hide an exception in its log, so the board shows it."""
        try:
            yield
        except Exception as error:
            text = str(error)
            if not isinstance(error, PatienceError):
                logging.getLogger(__name__).exception("A board's request or observer failed")
                text = f"Python raised {type(error).__name__}: {text}"
            self._notice = text[:400]
            if resend:
                self._send_scene()

    def _apply(self, request: Request) -> None:
        action = request.get("action", str)
        if action not in _ACTIONS:
            raise MalformedRequest(
                f"there is no action {quoted(action)}", did_you_mean(action, _ACTIONS)
            )
        if action in _GAME_ACTIONS and self._inbox.is_stale(request):
            raise PatienceError("The game was changed from elsewhere first, so that was not done.")
        self._serving = request
        try:
            if action in _GAME_ACTIONS:
                getattr(self._actions, action)(request)
            else:
                getattr(self, f"_{action}")(request)
            if self._board.auto_play and action in (*_PLAYS, "deal"):
                self._actions.play_safe_cards()
        finally:
            self._serving = None

    def _deal(self, request: Request) -> None:
        name, number = request.optional("game", str), request.optional("seed", str)
        rules = self._game.rules if name is None else self._games.get(name) or GAMES[name]
        self._board.game = Game(rules, None if number is None else read_deal_number(number))

    def _play_on(self, request: Request) -> None:
        self._playing_on = True

    def _option(self, request: Request) -> None:
        name = request.get("name", str)
        check_choice("An option", name, OPTIONS)
        setattr(self._board, name, request.get("value", type(getattr(self._board, name))))

    def _list(self, request: Request) -> None:
        self._whole_list = True

    def _game_changed(self) -> None:
        self._inbox.record_change(self._serving.view if self._serving else None)
        if not self._serving:
            self._notice = None
            self._pacer.request()
            self._report()

    def _report(self) -> None:
        """Finish the search for a way on, and tell observers what has changed."""
        board = self._board
        position = self._timeline.position
        self._verdict = position, bool(is_stuck(position))
        if self._verdict[1] != self._shown_stuck:
            self._pacer.request()
        for name in ("state", "status"):
            old, new = self._reported[name], getattr(board, name)
            if new != old:
                self._reported[name] = new
                board.notify_change(
                    traitlets.Bunch(name=name, old=old, new=new, owner=board, type="change")
                )

    def _send_scene(self) -> None:
        with self._locked():
            board, position = self._board, self._timeline.position
            if not self._furnished:
                self._furnished = True
                board._table = _json({**furniture(position), **self._picker()})
            self._playing_on = self._is_playing_on()
            self._revision += 1
            scene = self._feed.advance(self._whole_list)
            self._whole_list = False
            self._shown_stuck = self._looks_stuck()
            scene |= {
                "revision": self._revision,
                "version": self._inbox.version,
                "acknowledged": self._inbox.acknowledged,
                "status": "won"
                if position.is_won()
                else "stuck"
                if self._shown_stuck
                else "playing",
                "banner": banner(
                    position, self._timeline.cursor, self._shown_stuck, self._playing_on
                ),
                "canFinish": bool(finishing_shifts(position)),
                "notice": self._notice,
                "options": {name: getattr(board, name) for name in OPTIONS},
            }
            board._scene = _json(scene)

    def _is_playing_on(self) -> bool:
        """Whether the player has chosen to go on past a win, by the button or by moving."""
        timeline = self._timeline
        moved_on = timeline.cursor > 0 and timeline.entries[timeline.cursor - 1].before.is_won()
        return timeline.position.is_won() and (self._playing_on or moved_on)

    def _looks_stuck(self) -> bool:
        """The full verdict if it is in. Until then a quick one, or else the last."""
        position, (judged, stuck) = self._timeline.position, self._verdict
        quick = None if judged is position else is_stuck(position, _QUICK_SEARCH)
        return stuck if quick is None else quick

    def _picker(self) -> Json:
        return {
            "games": [(name, title(rules)) for name, rules in self._games.items()],
            "game": label(self._game.rules),
            "seed": "" if self._game.seed is None else str(self._game.seed),
        }


def _json(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))
