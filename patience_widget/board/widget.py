"""`Board`: a game on screen, kept in step with Python."""

from __future__ import annotations

import difflib
import json
import pickle
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Literal, NoReturn, SupportsIndex

import anywidget
import traitlets

from ..engine.cards import PACK, Card
from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    check_flag,
    check_keywords,
    quoted,
)
from ..engine.files import FilePath
from ..engine.rules import Rules
from ..engine.state import State
from ..game import DEFAULT_GAME, Game, Status
from ..picture import art
from ..solver.hints import Hint
from .autosave import Autosave
from .director import Director
from .dispatch import OPTIONS
from .export import picture_boxes, with_picture
from .lifetime import Presence
from .permissions import PERMISSIONS
from .presenter import Presenter
from .record import Record
from .resuming import Asked
from .traits import BadTrait, Checked, Live

Theme = Literal["auto", "light", "dark"]

SETTINGS = (*OPTIONS, *PERMISSIONS)

_STATIC = Path(__file__).parent / "static"
# Single quotes need no escaping in JSON.
_ART = json.dumps({"definitions": art.definitions(PACK), "templates": art.TEMPLATES}).replace(
    '\\"', "'"
)


class NotPicklable(PatienceError, pickle.PicklingError, TypeError):
    pass


def _take_message(board: Board, content: object, buffers: object) -> None:
    if isinstance(content, dict) and type(revision := content.get("waitingSince")) is int:
        board._presenter.catch_up(revision)


def _check_game(name: str, value: object) -> None:
    if not isinstance(value, Game):
        raise BadValue(f"{name} must be a Game, such as Game('corona'), not {quoted(value)}.")


def _check_speed(name: str, value: object) -> None:
    if not isinstance(value, int | float) or isinstance(value, bool) or not 0.1 <= value <= 20:
        raise BadValue(f"{name} must be from 0.1 to 20 moves a second, not {quoted(value)}.")


def _winnable(board: Board) -> bool | None:
    if board.show_winnable and board.state.is_won:
        return True
    return {"winnable": True, "unwinnable": False}.get(board._presenter.coach.verdict or "")


class Board(anywidget.AnyWidget):
    """A live board. As a cell's last line it shows itself.

    `game` is a `Game`, or anything that `Game` takes along with `seed` and `deck`.
    With none it is Canfield. `autosave` is a file to keep the game in, and to resume it from.

    Its other keywords are its options. docs/api.md lists them, with the other traits.
    """

    # Text, since anywidget never lets go of a widget whose source is a file.
    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    game: Checked[Game] = Checked(traitlets.Undefined, _check_game)
    state = Live[State](lambda board: board.game.state, "Set board.game = Game(state).")
    status = Live[Status](lambda board: board.game.status, "Use board.game.play(...).")
    shown_hint = Live[Hint | None](
        lambda board: board._presenter.coach.hint, "Use board.show_hint()."
    )
    preview = Live[int](
        lambda board: board._presenter.coach.preview,
        lambda board, step: board._presenter.coach.go_to(step),
    )
    following = Live[bool](
        lambda board: board._presenter.coach.following,
        lambda board, on: board._presenter.coach.follow(on),
    )
    winnable = Live[bool | None](_winnable, "Turn on board.show_winnable.")
    record = Live[Record](lambda board: board._presenter.recorder.record, "Play some games.")

    theme = Checked[Theme]("auto", partial(check_choice, choices=("auto", "light", "dark")))
    four_color = Checked[bool](False, check_flag)
    auto_play = Checked[bool](False, check_flag)
    peek = Checked[bool](False, check_flag)
    show_winnable = Checked[bool](False, check_flag)
    winnable_only = Checked[bool](False, check_flag)
    speed = Checked[float](1.5, _check_speed)

    allow_hints = Checked[bool](True, check_flag)
    allow_peek = Checked[bool](True, check_flag)
    allow_undo = Checked[bool](True, check_flag)
    allow_picker = Checked[bool](True, check_flag)

    _director = Director()
    # That of ipywidgets 7 would be called in place of `_repr_mimebundle_`.
    _ipython_display_ = None

    # JSON text, which ipywidgets passes on without walking through it.
    _art = traitlets.Unicode(_ART).tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    _requests: Any = traitlets.List().tag(sync=True)
    # marimo runs a board's dependent cells when the page writes, so it writes after a search plays.
    _changes_seen = traitlets.Int(0).tag(sync=True)
    _view_count = traitlets.Int(0).tag(sync=True)  # asks ipywidgets' page to count views

    def __init__(
        self,
        game: Game | str | Rules | State | None = None,
        seed: int | None = None,
        *,
        deck: str | Iterable[Card | str] | None = None,
        autosave: FilePath | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None  # so that a board that fails to start can still be closed
        known = ("game", "seed", "deck", "autosave", *SETTINGS, "layout", "tooltip")
        check_keywords("Board", traits, known)
        for name in SETTINGS:
            if name in traits:
                setattr(self, name, traits.pop(name))
        if isinstance(game, Game) and (seed is not None or deck is not None):
            raise BadValue("This Game is already dealt, so the board takes no seed or deck.")
        saver = None if autosave is None else Autosave(autosave, self)
        if saver:
            game = saver.resume(Asked(game, seed, deck, self.winnable_only))
        elif not isinstance(game, Game):
            picked = seed is None and deck is None and not isinstance(game, State)
            start = DEFAULT_GAME if game is None else game
            game = Game(start, seed, deck=deck, winnable=self.winnable_only and picked)
        self.game = game
        self._presenter = Presenter(self, self._director, saver)
        super().__init__(**traits)
        self.observe(self._presenter.game_replaced, "game")
        self.observe(self._presenter.option_changed, list(SETTINGS))
        self.on_msg(_take_message)
        self._presence = Presence(self, self._presenter.pause)
        self._presenter.start()
        picture_boxes()

    def show_hint(self) -> Hint | None:
        """Show a hint, as the Hint button does, and return it once its line can be previewed."""
        return self._presenter.coach.ask_and_wait(self._presenter.changing)

    def __setattr__(self, name: str, value: object) -> None:
        if name == "autosave":
            raise BadTrait("autosave is given to a new board: Board(board.game, autosave=...).")
        # A misspelt option would otherwise be accepted, and do nothing.
        if name[0] != "_" and not hasattr(type(self), name):
            if close := difflib.get_close_matches(
                name, (*SETTINGS, "preview", "following"), n=1, cutoff=0.8
            ):
                raise BadTrait(f"Board has no option {name!r}. Did you mean {close[0]!r}?")
        super().__setattr__(name, value)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """The page knows none of the defaults, such as the code and the art, so none is dropped."""
        return super().get_state(key)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's requests, and its count of views. It may write nothing else."""
        self._presence.count_views(sync_data.get("_view_count"))
        if "_requests" in sync_data:
            self._presenter.serve(sync_data["_requests"])

    def close(self) -> None:
        if presenter := getattr(self, "_presenter", None):
            presenter.stop()
            presenter.stop_saving()
        super().close()

    def __del__(self) -> None:
        # Unlike `close`, this leaves any autosave at work on a game that is still in use.
        if presenter := getattr(self, "_presenter", None):
            presenter.stop()
        super().close()

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        raise NotPicklable(
            "A Board lives on a page, and can't be pickled. Its game can: pickle board.game, "
            "or use board.game.save(path)."
        )

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<Board", 1)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        self._presence.displayed()
        return with_picture(data, metadata, self._picture(), repr(self))

    def _picture(self) -> str:
        return self.game._repr_svg_()
