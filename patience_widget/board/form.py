"""`RulesForm`: the switches of a game, beside a board that plays by them."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from ..engine.errors import PatienceError, check_keywords
from ..engine.rules import value_words
from ..engine.switches import SWITCHES
from ..play.as_python import rules_code
from ..play.game import Game, is_real
from ..play.rules import Rules
from .widget import Board

_READINGS = ("turn", "redeals", "gaps", "last_cards", "win", "take_back", "duplicate_bases")
_SECTIONS: dict[str, tuple[str, ...]] = {
    "Common house rules": _READINGS,
    "The deal": (
        *(
            "packs",
            "ranks",
            "suits",
            "reserve",
            "reserve_piles",
            "reserve_face_up",
            "reserve_closed",
        ),
        *("reserve_last", "cells", "cells_dealt", "piles", "depth", "face_down", "deal_from"),
        *("deal_pattern", "kings_sunk"),
    ),
    "The tableau": (
        "build",
        "together",
        "direction",
        "wrap",
        "build_on_base",
        "movable",
        "refill",
        "pile_limit",
    ),
    "The stock": ("turn_onto", "turn_when", "waste_refills", "stock_face_up", "redeal_by"),
    "The foundations": (
        "base_rank",
        "base_chosen",
        "bases_dealt",
        "bases_compulsory",
        "foundations",
        "lifts",
    ),
}
_SECTIONS["The table"] = tuple(
    name for name in SWITCHES if not any(name in each for each in _SECTIONS.values())
)
_ORDER = [name for names in _SECTIONS.values() for name in names]
_HEADINGS = {names[0]: heading for heading, names in _SECTIONS.items()}
# Values that a menu holds as words. ipywidgets would show None as a blank.
_NONE = {
    "redeals": "any",
    "base_rank": "first card",
    "vocabulary": "as layout",
    "deal_pattern": "usual",
    "together": "as built",
}
_SPECIAL: dict[str, dict[str, Any]] = {
    name: {each or _NONE.get(name, "none"): each for each in switch.choices}
    for name, switch in SWITCHES.items()
}
_LONGEST_MENU = 26
# ipywidgets 7 has the longer name.
_TOOLTIP = "tooltip" if hasattr(ipywidgets.Dropdown, "tooltip") else "description_tooltip"
_STATIC = Path(__file__).parent / "static"


class RulesForm(ipywidgets.HBox):  # type: ignore[misc]
    """Changing a switch deals the same number again under the new rules.

    `board` is the live board, `rules` its rules, and `code` the Python that makes them.
    """

    rules = traitlets.Instance(Rules, read_only=True)
    code = traitlets.Unicode(read_only=True)

    # marimo draws no ipywidgets, but takes any widget with an _esm for an anywidget. Jupyter
    # ignores all of these. js/src/form.ts is the other end.
    _esm = traitlets.Unicode((_STATIC / "form.js").read_text(encoding="utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_STATIC / "form.css").read_text(encoding="utf-8")).tag(sync=True)
    _board = traitlets.Unicode().tag(sync=True)
    _switches: Any = traitlets.Dict().tag(sync=True)
    _choice: Any = traitlets.Dict().tag(sync=True)

    def __init__(
        self, game: str | Rules = "canfield", seed: int | str | None = None, **unknown: object
    ) -> None:
        self.comm = None  # so that a form that fails to start can still be closed
        check_keywords("RulesForm", unknown, ("game", "seed"))
        self.board = Board(game, seed)
        self.board.layout.flex, self.board.layout.min_width = "1 1 480px", "0"
        self._controls = {name: _control(name) for name in _ORDER}
        self._names = {control: name for name, control in self._controls.items()}
        self._edits: dict[str, Any] = {}
        self._note, self._showing = ipywidgets.HTML(), False
        rows = []
        for name, control in self._controls.items():
            rows += [ipywidgets.HTML(f"<b>{_HEADINGS[name]}</b>")] if name in _HEADINGS else []
            rows.append(control)
            control.observe(self._edited, "value")
        switches = ipywidgets.VBox(rows, layout={"max_height": "460px", "overflow": "hidden auto"})
        for row in rows:
            row.layout.flex = "none"
        side = ipywidgets.VBox(
            [switches, self._note], layout={"flex": "0 1 280px", "min_width": "0"}
        )
        self._board = f"anywidget:{self.board.model_id}"
        self._show()
        super().__init__(
            [side, self.board], layout={"flex_flow": "row wrap", "align_items": "flex-start"}
        )
        self.board.observe(self._show, "game")
        self.observe(self._chosen, "_choice")

    def close(self) -> None:
        """Closes its board too."""
        parts: list[ipywidgets.Widget] = list(_made_for(self)) if self.comm else []
        super().close()
        for part in parts:
            part.close()

    def _show(self, change: object = None) -> None:
        rules, self._showing, self._edits = self.board.game.rules, True, {}
        for name, control in self._controls.items():
            words = {value: word for word, value in _SPECIAL[name].items()}
            value = words.get(getattr(rules, name), getattr(rules, name))
            if (
                isinstance(control, ipywidgets.Dropdown)
                and value not in dict(control.options).values()
            ):
                control.options = [*control.options, (value_words(rules, name), value)]
            if isinstance(control, ipywidgets.Dropdown):
                control.index = [each for _, each in control.options].index(value)
            else:
                control.value = bool(value)
        self._showing = False
        with self.hold_trait_notifications():
            self.set_trait("rules", rules)
            self.set_trait("code", rules_code(rules))
        self._note.value = (
            f'<pre style="white-space:pre-wrap;line-height:1.3">{escape(self.code)}</pre>'
        )
        self._mirror()

    def _mirror(self, problem: str = "") -> None:
        rows = [
            {
                "name": name,
                "heading": _HEADINGS.get(name, ""),
                "label": SWITCHES[name].label,
                "options": [label for label, _ in getattr(control, "options", ())],
                "index": getattr(control, "index", int(control.value is True)),
            }
            for name, control in self._controls.items()
        ]
        self._switches = {"rows": rows, "code": self.code, "problem": problem}

    def _chosen(self, change: Any) -> None:
        control = self._controls.get(change.new.get("name"))
        if isinstance(control, ipywidgets.Dropdown):
            control.index = change.new["index"]
        elif control:
            control.value = bool(change.new["index"])

    def _edited(self, change: Any) -> None:
        if self._showing:
            return
        # A refused mix stays in the form, since it may be one switch away from a good one.
        name = self._names[change.owner]
        self._edits[name] = _SPECIAL[name].get(change.new, change.new)
        try:
            rules = self.rules.replace(**self._edits)
        except PatienceError as error:
            text = f"<b>Not dealt.</b> {escape(str(error))}"
            self._note.value = f'<p role="alert" style="line-height:1.3">{text}</p>'
            self._mirror(f"Not dealt. {error}")
        else:
            self.board.game = Game(rules, self.board.game.seed, real=is_real(self.board.game))


def _control(name: str) -> Any:
    """It says what the switch means. Its tooltip has the name for Python."""
    switch = SWITCHES[name]
    look = {"description": switch.label, _TOOLTIP: name, "style": {"description_width": "initial"}}
    numbers = {each: each for each in switch.numbers if each <= _LONGEST_MENU}
    values = _SPECIAL[name] | numbers
    options = [(switch.words.get(value, str(value)), held) for held, value in values.items()]
    if not options:
        return ipywidgets.Checkbox(indent=False, layout={"width": "auto"}, **look)
    # Long words put the menu on a line of its own.
    wrapping = {"width": "auto", "height": "auto", "flex_flow": "row wrap"}
    return ipywidgets.Dropdown(options=options, layout=wrapping, **look)


def _made_for(widget: Any) -> Iterator[Any]:
    """The widgets inside one. ipywidgets keeps each until it is closed."""
    parts = [*getattr(widget, "children", ()), widget.layout, getattr(widget, "style", None)]
    for part in filter(None, parts):
        yield part
        if hasattr(part, "layout"):
            yield from _made_for(part)
