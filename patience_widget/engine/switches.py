"""The switches that make one game differ from another. `compiler.py` says what each one does."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .cards import ACE, ALL_RANKS, KING, rank_name

MOST_PILES = 104
_SUIT_WORDS = {
    "alternate-colors": "alternating colours",
    "same-suit": "suit",
    "any-suit": "any suit",
    "same-color": "one colour",
    "other-suit": "any other suit",
}


class Switch(NamedTuple):
    """What a field of the rules may hold, and how people are told of it."""

    label: str
    words: Mapping[Any, str]  # for its values; every one that is no number is here
    numbers: range = range(0)
    none_means: str = ""  # if it is a number that may be None
    takes_list: bool = False

    @property
    def choices(self) -> tuple[str | None, ...]:
        return tuple(value for value in self.words if isinstance(value, str | None))


def _choice(default: object, label: str, words: Mapping[Any, str], *more: Any) -> Any:
    return field(default=default, metadata={"switch": Switch(label, words, *more)})


def _flag(default: bool, label: str) -> Any:
    return _choice(default, label, {True: "yes", False: "no"})


def _number(default: int, label: str, low: int, high: int, zero: str = "0") -> Any:
    return _choice(default, label, {0: zero}, range(low, high + 1))


def _per_pile(usual: Any) -> Any:
    """A switch that may also be a number for each pile."""
    switch = usual.metadata["switch"]._replace(takes_list=True)
    return field(default=usual.default, metadata={"switch": switch})


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Switches:
    """Files store changes from these defaults, so none may change."""

    name: str = field(default="house rules", compare=False)

    # The deal
    packs: int = _number(1, "Packs", 1, 4)
    reserve: int = _number(13, "Cards in the reserve", 0, 104, zero="no reserve")
    reserve_face_up: bool = _flag(False, "The whole reserve shows")
    cells: int = _number(0, "Cells", 0, 10, zero="none")
    piles: int = _number(4, "Piles", 1, MOST_PILES)
    depth: int | str | tuple[int, ...] = _per_pile(
        _choice(
            1,
            "Cards dealt to a pile",
            {"staircase": "1, 2, 3 and so on", "all": "all there are"},
            range(53),
        )
    )
    face_down: bool | tuple[int, ...] = _per_pile(_flag(False, "Covered cards are dealt face down"))
    deal_from: str = _choice("right", "Dealt from the", {"left": "left", "right": "right"})

    # The tableau
    build: str = _choice(
        "alternate-colors",
        "Piles build in",
        {**_SUIT_WORDS, "anything": "any order", "nothing": "no building"},
    )
    direction: str = _choice(
        "down", "Direction of building", {"down": "down", "either": "up or down"}
    )
    wrap: bool = _flag(True, "A king goes on an ace")
    build_on_base: bool = _flag(True, "Base cards may be built on")
    movable: str = _choice(
        "run",
        "What may move",
        {
            "run": "any run",
            "pile": "whole pile",
            "pile-or-card": "pile or top card",
            "card": "one card",
            "supermove": "runs, as room allows",
            "group": "any face-up group",
            "nothing": "nothing",
        },
    )
    refill: str | None = _choice(
        None, "A gap is filled from the", {None: "–", "reserve": "reserve", "waste": "waste"}
    )
    gaps: str = _choice(
        "any",
        "A gap takes",
        {
            "any": "anything",
            "reserve-or-tableau": "waste only after the reserve",
            "waste": "waste only",
            "kings": "kings",
            "nothing": "nothing",
        },
    )

    # The stock
    turn: int = _number(3, "Cards in a turn", 1, 10)
    last_cards: str = _choice(
        "together", "The last cards turn", {"together": "together", "singly": "singly"}
    )
    redeals: int | None = _choice(
        None, "Redeals", {None: "any number", 0: "none"}, range(1001), "no limit"
    )

    # The foundations
    base_rank: int | None = _choice(
        None,
        "Foundations start with",
        {None: "the first card dealt", **{rank: f"{rank_name(rank)}s" for rank in ALL_RANKS}},
        range(ACE, KING + 1),
        "the first card dealt",
    )
    bases_dealt: bool = _flag(False, "Base cards are dealt out first")
    bases_compulsory: bool = _flag(False, "Base cards must go up")
    foundations: str = _choice(
        "up",
        "Foundations build",
        {
            "up": "up",
            "up-and-down": "aces up, kings down",
            "whole-suits": "a whole suit at a time",
            "steps": "in steps of 1, 2, 3 and 4",
            "hole": "on one pile, up or down",
            "waste": "on the waste, up or down",
            "pairs": "by discarding pairs",
            "outranked": "by discarding lower cards",
        },
    )
    duplicate_bases: bool = _flag(True, "A second ace or king starts a pile")
    lifts: bool = _flag(False, "Sequences lift whole")
    take_back: bool = _flag(False, "Cards come back from foundations")

    win: str = _choice(
        "all",
        "Won by",
        {
            "all": "getting every card out",
            "reserve": "emptying the reserve",
            "tableau": "emptying the piles",
        },
    )
    scoring: str | None = _choice(None, "Score", {None: "none", "casino": "casino"})
    layout: str = _choice(
        "rows",
        "Laid out in",
        {
            "rows": "rows",
            "circle": "a circle",
            "two-rows": "two rows",
            "fans": "fans",
            "castle": "a castle",
            "wings": "wings",
            "pyramid": "a pyramid",
            "peaks": "peaks",
        },
    )

    # Newer fields go here, and a file names them only if it needs them.
    vocabulary: str | None = _choice(
        None, "Piles are called", {None: "as suits the layout", "piles": "piles", "rays": "rays"}
    )
    ranks: int = _number(KING, "Ranks in a suit", 3, KING)
    suits: int = _number(4, "Suits", 1, 4)
    deal_pattern: str | None = _choice(
        None,
        "The piles are dealt",
        {
            None: "face-down cards first",
            "rows": "row by row",
            "tops-last": "top cards last",
            "backward": "from the end of the deck",
            "ace-last": "with the ace of spades last",
        },
    )
    kings_sunk: bool = _flag(False, "Kings are dealt to the bottom")
    cells_dealt: int | tuple[int, ...] = _per_pile(_number(0, "Cells dealt a card", 0, 10, "none"))
    reserve_piles: int = _number(1, "Piles in the reserve", 1, 20)
    reserve_last: bool = _flag(False, "The reserve is dealt after the piles")
    reserve_closed: bool = _flag(False, "The reserve only fills gaps, until its last card")
    together: str | None = _choice(
        None, "Cards move together in", {None: "the way that they build", **_SUIT_WORDS}
    )
    pile_limit: int | None = _choice(
        None, "Most cards in a pile", {None: "no limit"}, range(1, 53), "no limit"
    )
    turn_onto: str = _choice(
        "waste", "The stock is turned onto", {"waste": "the waste", "piles": "the piles"}
    )
    turn_when: str = _choice(
        "any-time",
        "The stock may be turned",
        {
            "any-time": "at any time",
            "no-gaps": "while there is no gap",
            "waste-empty": "while the waste is empty",
        },
    )
    waste_refills: bool = _flag(False, "An empty waste gets the next card")
    stock_face_up: bool = _flag(False, "The stock's next card shows")
    redeal_by: str = _choice(
        "turning",
        "A redeal",
        {
            "turning": "turns the waste over",
            "gathering": "gathers the piles in order",
            "shuffling": "shuffles the piles",
        },
    )
    base_chosen: bool = _flag(False, "The player chooses the base card")
    mechanic: str | None = _choice(
        None,
        "Special play",
        {None: "none", "grid": "a grid", "accordion": "a row that closes up", "clock": "a clock"},
    )


SWITCHES: dict[str, Switch] = {
    each.name: each.metadata["switch"] for each in dataclasses.fields(Switches)[1:]
}
FIELDS = ("name", *SWITCHES)
FIRST_FIELDS = FIELDS[: FIELDS.index("layout") + 1]
