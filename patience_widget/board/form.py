"""`RulesForm`: the switches of a game, beside a board that plays by them."""

from __future__ import annotations

from html import escape
from typing import Any

import ipywidgets
import traitlets

from ..engine.contrast import WORDS
from ..engine.errors import PatienceError, check_keywords
from ..engine.rules import CHOICES, FIELDS, RANGES, Rules
from ..game import Game
from .rebuild import rules_code
from .widget import Board

_READINGS = ("turn", "redeals", "gaps", "last_cards", "win", "take_back", "duplicate_bases")
_ORDER = (*_READINGS, *(name for name in FIELDS if name not in ("name", *_READINGS)))
# Each begins at a field.
_SECTIONS = {
    "turn": "Common house rules",
    "packs": "The deal",
    "build": "The tableau",
    "base_rank": "The foundations",
    "scoring": "The table",
}
# Values that a field takes besides its numbers.
_SPECIAL: dict[str, dict[str, Any]] = {
    "depth": {"staircase": "staircase", "all": "all"},
    "redeals": {"any": None},
    "base_rank": {"first card": None},
}
_LONGEST_MENU = 26


class RulesForm(ipywidgets.HBox):  # type: ignore[misc]
    """Changing a switch deals the same number again under the new rules.

    `board` is the live board, `rules` its rules, and `code` the Python that makes them.
    """

    rules = traitlets.Instance(Rules, read_only=True)
    code = traitlets.Unicode(read_only=True)

    def __init__(
        self, game: str | Rules = "canfield", seed: int | None = None, **unknown: object
    ) -> None:
        self.comm = None  # so that a form that fails to start can still be closed
        check_keywords("RulesForm", unknown, ("game", "seed"))
        self.board = Board(game, seed)
        self.board.layout.flex, self.board.layout.min_width = "1 1 480px", "0"
        self._controls = {name: _control(name) for name in _ORDER}
        self._note, self._showing = ipywidgets.HTML(), False
        rows = []
        for name, control in self._controls.items():
            rows += [ipywidgets.HTML(f"<b>{_SECTIONS[name]}</b>")] if name in _SECTIONS else []
            rows.append(control)
            control.observe(self._edited, "value")
        switches = ipywidgets.VBox(rows, layout={"max_height": "460px", "overflow": "hidden auto"})
        for row in rows:
            row.layout.flex = "none"
        side = ipywidgets.VBox(
            [switches, self._note], layout={"flex": "0 0 290px", "min_width": "0"}
        )
        super().__init__(
            [side, self.board], layout={"flex_flow": "row wrap", "align_items": "flex-start"}
        )
        self.board.observe(self._show, "game")
        self._show()

    def _show(self, change: object = None) -> None:
        rules, self._showing = self.board.game.rules, True
        for name, control in self._controls.items():
            value = getattr(rules, name)
            if (
                isinstance(control, ipywidgets.Dropdown)
                and value not in dict(control.options).values()
            ):
                control.options = [*control.options, (str(value), value)]
            if isinstance(control, ipywidgets.Dropdown):
                control.index = [each for _, each in control.options].index(value)
            else:
                control.value = value
        self._showing = False
        with self.hold_trait_notifications():
            self.set_trait("rules", rules)
            self.set_trait("code", rules_code(rules))
        self._note.value = (
            f'<pre style="white-space:pre-wrap;line-height:1.3">{escape(self.code)}</pre>'
        )

    def _edited(self, change: object) -> None:
        if self._showing:
            return
        # A refused mix stays in the form, since it may be one switch away from a good one.
        try:
            rules = self.rules.replace(
                **{name: each.value for name, each in self._controls.items()}
            )
        except PatienceError as error:
            text = f"<b>Not dealt.</b> {escape(str(error))}"
            self._note.value = f'<p role="alert" style="line-height:1.3">{text}</p>'
        else:
            self.board.game = Game(rules, self.board.game.seed)


def _control(name: str) -> Any:
    look = {"description": name, "tooltip": WORDS[name][0], "layout": {"width": "270px"}}
    if name in CHOICES:
        options: list[tuple[str, object]] = [
            (str(choice).lower(), choice) for choice in CHOICES[name]
        ]
    elif name in RANGES:
        low, high = RANGES[name]
        numbers = range(low, min(high, _LONGEST_MENU) + 1)
        options = [*_SPECIAL.get(name, {}).items(), *((str(number), number) for number in numbers)]
    else:
        return ipywidgets.Checkbox(style={"description_width": "100px"}, **look)
    return ipywidgets.Dropdown(options=options, style={"description_width": "100px"}, **look)
