"""`Board`: a game on screen, kept in step with Python."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import anywidget
import traitlets

from ..engine.cards import PACK, Card
from ..engine.errors import BadValue, check_choice, check_flag, check_keywords, quoted
from ..engine.rules import Rules
from ..engine.state import State
from ..game import Game, Status
from ..picture import art
from .presenter import OPTIONS, Presenter
from .traits import Checked, OfGame

Theme = Literal["auto", "light", "dark"]

_STATIC = Path(__file__).parent / "static"
# Single quotes need no escaping in JSON.
_ART = json.dumps({"definitions": art.definitions(PACK), "templates": art.TEMPLATES}).replace(
    '\\"', "'"
)


def _check_game(name: str, value: object) -> None:
    if not isinstance(value, Game):
        raise BadValue(f"{name} must be a Game, such as Game('corona'), not {quoted(value)}.")


class Board(anywidget.AnyWidget):
    """A live board. As a cell's last line it shows itself.

    `game` is a `Game`, or anything that `Game` takes along with `seed` and `deck`.

    Observable traits: `game`; `state` and `status`, which follow it; and the options
    `theme` ("auto", "light" or "dark"), `four_color` and `auto_play`.
    """

    _esm = _STATIC / "board.js"
    _css = _STATIC / "board.css"

    game = Checked[Game](traitlets.Undefined, _check_game)
    state = OfGame[State]()
    status = OfGame[Status]()
    theme = Checked[Theme]("auto", partial(check_choice, choices=("auto", "light", "dark")))
    four_color = Checked[bool](False, check_flag)
    auto_play = Checked[bool](False, check_flag)

    # JSON text, which ipywidgets passes on without walking through it.
    _art = traitlets.Unicode(_ART).tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    _requests = traitlets.List[Any]().tag(sync=True)

    def __init__(
        self,
        game: Game | str | Rules | State = "canfield",
        seed: int | None = None,
        *,
        deck: str | Iterable[Card | str] | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None  # so that a board that fails to start can still be closed
        check_keywords("Board", traits, ("game", "seed", "deck", *OPTIONS, "layout", "tooltip"))
        if not isinstance(game, Game):
            game = Game(game, seed, deck=deck)
        elif seed is not None or deck is not None:
            raise BadValue("This Game is already dealt, so the board takes no seed or deck.")
        for name in OPTIONS:
            if name in traits:
                setattr(self, name, traits.pop(name))
        self.game = game
        self._presenter = Presenter(self)
        super().__init__(**traits)
        self.observe(self._presenter.game_replaced, "game")
        self.observe(self._presenter.option_changed, list(OPTIONS))
        self._presenter.start()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's requests. It may write nothing else."""
        if "_requests" in sync_data:
            self._presenter.serve(sync_data["_requests"])

    def close(self) -> None:
        if presenter := getattr(self, "_presenter", None):
            presenter.stop()
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<Board", 1)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The picture stands in for the board where there is no kernel, as in an export.
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "image/svg+xml": self.game._repr_svg_()}, metadata
