"""The traits of a board that its parts read and write. `Board` adds the parts."""

import json
from functools import partial
from typing import Any, Literal, get_args

import anywidget
import traitlets

from ..engine.cards import PACK
from ..engine.errors import BadValue, check_choice, check_flag, quoted
from ..picture import art
from ..picture.backs import lattice, waves
from ..play.game import Game
from ..play.rules import GAMES, Rules
from ..solver.difficulty import DIFFICULTIES, Difficulty
from .lifetime import Presence
from .menu import read_menu
from .permissions import PERMISSIONS
from .traits import Checked, Converted

Theme = Literal["auto", "light", "dark"]
Felt = Literal["green", "wine", "slate", "walnut"]
CardBack = Literal["sun", "lattice", "waves"]
OPTIONS = (
    *("theme", "felt", "card_back", "four_color", "show_timer", "one_tap", "auto_play", "speed"),
    *("peek", "show_winnable", "winnable_only", "difficulty"),
)
SETTINGS = (*OPTIONS, *PERMISSIONS)
# Single quotes need no escaping in JSON.
_ART = json.dumps(
    {
        "definitions": art.definitions(PACK),
        "templates": art.TEMPLATES,
        "backs": {"lattice": lattice(), "waves": waves()},  # the definitions have the sun
    },
    separators=(",", ":"),
).replace('\\"', "'")


def _check_game(name: str, value: object) -> None:
    if not isinstance(value, Game):
        raise BadValue(f"{name} must be a Game, such as Game('corona'), not {quoted(value)}.")


def _check_speed(name: str, value: object) -> None:
    if not isinstance(value, int | float) or isinstance(value, bool) or not 0.1 <= value <= 20:
        raise BadValue(f"{name} must be from 0.1 to 20 moves a second, not {quoted(value)}.")


class BoardModel(anywidget.AnyWidget):
    game: Checked[Game] = Checked(traitlets.Undefined, _check_game)
    theme = Checked[Theme]("auto", partial(check_choice, choices=get_args(Theme)))
    felt = Checked[Felt]("green", partial(check_choice, choices=get_args(Felt)))
    card_back = Checked[CardBack]("sun", partial(check_choice, choices=get_args(CardBack)))
    show_timer = Checked[bool](False, check_flag)
    one_tap = Checked[bool](False, check_flag)
    four_color = Checked[bool](False, check_flag)
    auto_play = Checked[bool](False, check_flag)
    peek = Checked[bool](False, check_flag)
    show_winnable = Checked[bool](False, check_flag)
    winnable_only = Checked[bool](False, check_flag)
    difficulty = Checked[Difficulty | None](
        None, partial(check_choice, choices=(None, *DIFFICULTIES))
    )
    speed = Checked[float](1.5, _check_speed)

    allow_hints = Checked[bool](True, check_flag)
    allow_peek = Checked[bool](True, check_flag)
    allow_undo = Checked[bool](True, check_flag)
    allow_picker = Checked[bool](True, check_flag)

    menu = Converted[tuple[Rules, ...]](tuple(GAMES.values()), read_menu)

    # JSON text, which ipywidgets passes on without walking through it.
    _art = traitlets.Unicode(_ART).tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)
    _scene = traitlets.Unicode().tag(sync=True)
    _requests: Any = traitlets.List().tag(sync=True)
    # marimo runs a board's dependent cells when the page writes, so it writes after a search plays.
    _changes_seen = traitlets.Int(0).tag(sync=True)
    _view_count = traitlets.Int(0).tag(sync=True)  # asks ipywidgets' page to count views

    _presence: Presence
    _is_for_real_cards = False  # as its cell made it, whatever game is on it now

    def _picture(self) -> str:
        return self.game._repr_svg_()
