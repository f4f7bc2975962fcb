"""How two sets of rules differ, in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .cards import rank_name
from .games import title
from .rules import Rules, differences
from .summary import GAPS, MOVABLE
from .tabular import html_table, text_table

_YES_NO = {True: "yes", False: "no"}
# For each field: what it is called, and words for the values that do not speak for themselves.
WORDS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "packs": ("Packs", {}),
    "reserve": ("Cards in the reserve", {0: "no reserve"}),
    "reserve_face_up": ("The whole reserve shows", _YES_NO),
    "cells": ("Cells", {0: "none"}),
    "piles": ("Piles", {}),
    "depth": ("Cards dealt to a pile", {"staircase": "1, 2, 3 and so on", "all": "all there are"}),
    "face_down": ("Covered cards are dealt face down", _YES_NO),
    "deal_from": ("Dealt from the", {}),
    "build": (
        "Piles build in",
        {"alternate-colors": "alternating colours", "same-suit": "suit", "any-suit": "any suit"},
    ),
    "direction": ("Direction of building", {"either": "up or down"}),
    "wrap": ("A king goes on an ace", _YES_NO),
    "build_on_base": ("Base cards may be built on", _YES_NO),
    "movable": ("What may move", MOVABLE),
    "refill": ("A gap is filled from the", {None: "–"}),
    "gaps": ("A gap takes", GAPS),
    "turn": ("Cards in a turn", {}),
    "last_cards": ("The last cards turn", {}),
    "redeals": ("Redeals", {None: "any number", 0: "none"}),
    "base_rank": (
        "Foundations start with",
        {None: "the first card dealt", **{rank: f"{rank_name(rank)}s" for rank in range(1, 14)}},
    ),
    "bases_dealt": ("Base cards are dealt out first", _YES_NO),
    "bases_compulsory": ("Base cards must go up", _YES_NO),
    "foundations": ("Foundations build", {"up-and-down": "aces up, kings down"}),
    "duplicate_bases": ("A second ace or king starts a pile", _YES_NO),
    "lifts": ("Sequences lift whole", _YES_NO),
    "take_back": ("Cards come back from foundations", _YES_NO),
    "win": ("Won by", {"all": "getting every card out", "reserve": "emptying the reserve"}),
    "scoring": ("Score", {None: "none"}),
    "layout": ("Laid out in", {"circle": "a circle"}),
}


class Contrast(Mapping[str, tuple[object, object]]):
    """Each field in which two sets of rules differ, with its two values. It shows as a table."""

    def __init__(self, first: Rules, second: Rules) -> None:
        self._header = ["", title(first), title(second)]
        self._values = {
            name: (value, getattr(second, name))
            for name, value in differences(first, second).items()
        }

    def __getitem__(self, name: str) -> tuple[object, object]:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def _rows(self) -> list[list[str]]:
        return [
            [WORDS[name][0], *(WORDS[name][1].get(value, str(value)) for value in values)]
            for name, values in self.items()
        ] or [["These rules play alike.", "", ""]]

    def __repr__(self) -> str:
        return text_table(self._header, self._rows())

    def _repr_html_(self) -> str:
        return html_table(self._header, self._rows())
