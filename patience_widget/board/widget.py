"""`Board`: a game on screen, kept in step with Python."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex

from ..engine.cards import Card
from ..engine.errors import BadValue, PatienceError, check_flag, check_keywords, nearest
from ..formats.files import FilePath
from ..play.game import DEFAULT_GAME, Game, Status, is_real
from ..play.record import Record
from ..play.rules import Rules
from ..play.state import State
from ..solver.hints import Hint
from .autosave import Autosave
from .director import Director
from .dispatch import serve
from .export import picture_boxes, with_picture
from .lifetime import Presence
from .model import OPTIONS, SETTINGS, BoardModel
from .permissions import hidden_controls, withheld
from .presenter import Presenter
from .recorder import Recorder
from .resuming import BoardArguments
from .traits import BadTrait, Live

_STATIC = Path(__file__).parent / "static"


class NotPicklable(PatienceError, pickle.PicklingError, TypeError):
    pass


def _take_message(board: Board, content: object, buffers: object) -> None:
    if isinstance(content, dict) and type(revision := content.get("waitingSince")) is int:
        board._presenter.catch_up(revision)


def _winnable(board: Board) -> bool | None:
    if board.show_winnable and board.state.is_won:
        return True
    return {"winnable": True, "unwinnable": False}.get(board._presenter.session.light.verdict or "")


class Board(BoardModel):
    """A live board. As a cell's last line it shows itself.

    `game` is a `Game`, or anything that `Game` takes along with `seed` and `deck`.
    With none it is Canfield. `autosave` is a file to keep the game in, and to resume it from.
    With `real=True` the cards are on your table, and the board asks what they are.

    Its other keywords are its options. docs/api.md lists them, with the other traits.
    """

    # Text, since anywidget never lets go of a widget whose source is a file.
    _esm = (_STATIC / "board.js").read_text(encoding="utf-8")
    _css = (_STATIC / "board.css").read_text(encoding="utf-8")

    state = Live[State](lambda board: board.game.state, "Set board.game = Game(state).")
    status = Live[Status](lambda board: board.game.status, "Use board.game.play(...).")
    shown_hint = Live[Hint | None](
        lambda board: board._presenter.session.coach.hint, "Use board.show_hint()."
    )
    preview = Live[int](
        lambda board: board._presenter.session.coach.preview,
        lambda board, step: board._presenter.session.coach.go_to(step),
    )
    following = Live[bool](
        lambda board: board._presenter.session.coach.following,
        lambda board, on: board._presenter.session.coach.follow(on),
    )
    winnable = Live[bool | None](_winnable, "Turn on board.show_winnable.")
    record = Live[Record](lambda board: board._presenter.recorder.record, "Play some games.")

    _director = Director()
    # That of ipywidgets 7 would be called in place of `_repr_mimebundle_`.
    _ipython_display_ = None

    def __init__(
        self,
        game: Game | str | Rules | State | None = None,
        seed: int | str | None = None,
        *,
        deck: str | Iterable[Card | str] | None = None,
        autosave: FilePath | None = None,
        real: bool = False,
        **traits: Any,
    ) -> None:
        self.comm = None  # so that a board that fails to start can still be closed
        known = ("game", "seed", "deck", "autosave", "real", *SETTINGS, "menu", "layout", "tooltip")
        check_keywords("Board", traits, known)
        given = [name for name in (*SETTINGS, "menu") if name in traits]
        for name in given:
            setattr(self, name, traits.pop(name))
        if isinstance(game, Game) and (seed is not None or deck is not None):
            raise BadValue("This Game is already dealt, so the board takes no seed or deck.")
        check_flag("real", real)
        if real and not isinstance(game, Game):
            game = Game(DEFAULT_GAME if game is None else game, seed, deck=deck, real=True)
        elif real and not is_real(game):
            raise BadValue("This Game is already dealt. For real cards, give Game real=True.")
        self._is_for_real_cards = is_real(game)
        saver = None if autosave is None else Autosave(autosave, self)
        recorder = Recorder(saver.path if saver else None)
        remembered = recorder.file.options if recorder.file else {}
        for name in (remembered.keys() & OPTIONS) - {*given, *hidden_controls(withheld(self))}:
            setattr(self, name, remembered[name])
        asked = BoardArguments(game, seed, deck, self.winnable_only, self.difficulty)
        self.game = saver.resume(asked) if saver else asked.new_game()
        self._presenter = Presenter(self, self._director, saver, recorder)
        super().__init__(**traits)
        self.observe(self._presenter.game_replaced, "game")
        self.observe(self._presenter.option_changed, list(SETTINGS))
        self.observe(self._presenter.menu_changed, "menu")
        self.on_msg(_take_message)
        self._presence = Presence(self, self._presenter.pause)
        self._presenter.start()
        picture_boxes()

    def show_hint(self) -> Hint | None:
        """Show a hint, as the Hint button does, and return it once its line can be previewed."""
        return self._presenter.session.coach.ask_and_wait(self._presenter.changing)

    def __setattr__(self, name: str, value: object) -> None:
        if name == "autosave":
            raise BadTrait("autosave is given to a new board: Board(board.game, autosave=...).")
        # A misspelt option would otherwise be accepted, and do nothing.
        if name[0] != "_" and not hasattr(type(self), name):
            if close := nearest(name, (*SETTINGS, "preview", "following"), 0.8):
                raise BadTrait(f"Board has no option {name!r}. Did you mean {close!r}?")
        super().__setattr__(name, value)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """The page knows none of the defaults, such as the code and the art, so none is dropped."""
        return super().get_state(key)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's requests, and its count of views. It may write nothing else."""
        self._presence.count_views(sync_data.get("_view_count"))
        if "_requests" in sync_data:
            serve(self._presenter, sync_data["_requests"])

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
