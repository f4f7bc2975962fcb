"""`Rules`: the switches that make one game of patience differ from another."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

from .cards import ACE, KING
from .errors import BadValue, check_choice, check_flag, check_keywords, quoted, whole_number

if TYPE_CHECKING:
    from .contrast import Contrast

Build = Literal["alternate-colors", "same-suit", "any-suit"]
Direction = Literal["down", "either"]
Movable = Literal["run", "pile", "pile-or-card", "card", "supermove"]
Gaps = Literal["any", "reserve-or-tableau", "waste", "kings"]
Refill = Literal["reserve", "waste"]
Side = Literal["left", "right"]
LastCards = Literal["together", "singly"]
Foundations = Literal["up", "up-and-down"]
Win = Literal["all", "reserve"]
Scoring = Literal["casino"]
Layout = Literal["rows", "circle"]

CHOICES: dict[str, tuple[str | None, ...]] = {
    "deal_from": get_args(Side),
    "build": get_args(Build),
    "direction": get_args(Direction),
    "movable": get_args(Movable),
    "refill": (None, *get_args(Refill)),
    "gaps": get_args(Gaps),
    "last_cards": get_args(LastCards),
    "foundations": get_args(Foundations),
    "win": get_args(Win),
    "scoring": (None, *get_args(Scoring)),
    "layout": get_args(Layout),
}
RANGES = {
    "packs": (1, 4),
    "reserve": (0, 104),
    "cells": (0, 10),
    "piles": (1, 20),
    "depth": (1, 52),
    "turn": (1, 10),
    "redeals": (0, 1000),
    "base_rank": (ACE, KING),
}
_MAY_BE_NONE = {"redeals": "no limit", "base_rank": "the first card dealt"}
_LONGEST_NAME = 60


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A game of patience, as data. docs/games.md describes each field.

    The name is only a label: rules that play alike are equal.
    """

    name: str = field(default="house rules", compare=False)

    # The deal
    packs: int = 1
    reserve: int = 13
    reserve_face_up: bool = False
    cells: int = 0
    piles: int = 4
    depth: int | Literal["staircase", "all"] = 1
    face_down: bool = False
    deal_from: Side = "right"

    # The tableau
    build: Build = "alternate-colors"
    direction: Direction = "down"
    wrap: bool = True
    build_on_base: bool = True
    movable: Movable = "run"
    refill: Refill | None = None
    gaps: Gaps = "any"

    # The stock
    turn: int = 3
    last_cards: LastCards = "together"
    redeals: int | None = None

    # The foundations
    base_rank: int | None = None
    bases_dealt: bool = False
    bases_compulsory: bool = False
    foundations: Foundations = "up"
    duplicate_bases: bool = True
    lifts: bool = False
    take_back: bool = False

    win: Win = "all"
    scoring: Scoring | None = None
    layout: Layout = "rows"

    def __new__(cls, *unnamed: object, **fields: object) -> Rules:
        if unnamed:
            raise BadValue("Rules takes keywords only. The named games are in GAMES.")
        check_keywords("Rules", fields, FIELDS)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name in FIELDS:
            object.__setattr__(self, name, _checked(name, getattr(self, name)))
        for conflict in _conflicts(self):
            raise BadValue(conflict)

    def replace(self, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return dataclasses.replace(self, **changes)

    # The modules that put rules into words are built on this one, hence the late imports.

    def describe(self) -> str:
        """The rules in full, as plain text. In a notebook they show themselves, with pictures."""
        from .guide import as_text

        return as_text(self)

    def diff(self, other: Rules | str) -> Contrast:
        """The fields in which `other` differs, each with both values. It shows as a table."""
        from .contrast import Contrast
        from .games import rules_of

        return Contrast(self, rules_of(other))

    def _repr_html_(self) -> str:
        from ..picture.vignettes import rules_page

        return rules_page(self)

    def __repr__(self) -> str:
        changed = "".join(f", {k}={v!r}" for k, v in differences(self, Rules()).items())
        return f"Rules(name={self.name!r}{changed})"


FIELDS = tuple(each.name for each in dataclasses.fields(Rules))


def differences(rules: Rules, other: Rules) -> dict[str, object]:
    """The fields of `rules`, its name aside, that `other` does not share."""
    values = {name: getattr(rules, name) for name in FIELDS if name != "name"}
    return {name: value for name, value in values.items() if value != getattr(other, name)}


def pile_sizes(rules: Rules) -> tuple[int, ...]:
    """How many cards the deal gives to each tableau pile."""
    if rules.depth == "staircase":
        return tuple(range(1, rules.piles + 1))
    if rules.depth == "all":
        each, extra = divmod(max(_cards_after_reserve(rules), rules.piles), rules.piles)
        sizes = tuple(each + (pile < extra) for pile in range(rules.piles))
        return sizes if rules.deal_from == "left" else sizes[::-1]
    return (rules.depth,) * rules.piles


def stock_size(rules: Rules) -> int:
    return _cards_after_reserve(rules) - sum(pile_sizes(rules))


def _cards_after_reserve(rules: Rules) -> int:
    bases = 4 * rules.packs if rules.bases_dealt else int(rules.base_rank is None)
    return 52 * rules.packs - bases - rules.reserve


def _checked(name: str, value: object) -> object:
    if name == "name":
        if not (isinstance(value, str) and value.isprintable() and 0 < len(value) <= _LONGEST_NAME):
            raise BadValue(
                f"name must be one line of 1 to {_LONGEST_NAME} characters, not {quoted(value)}."
            )
    elif name in CHOICES:
        check_choice(name, value, CHOICES[name])
    elif name == "depth" and isinstance(value, str):
        check_choice("depth, if not a number,", value, ("staircase", "all"))
    elif name not in RANGES:
        check_flag(name, value)
    elif name not in _MAY_BE_NONE:
        return whole_number(name, value, *RANGES[name])
    elif value is not None:
        return whole_number(f"{name}, if not None ({_MAY_BE_NONE[name]}),", value, *RANGES[name])
    return value


def _conflicts(rules: Rules) -> Iterator[str]:
    stock = stock_size(rules)
    if stock < 0:
        yield (
            f"reserve={rules.reserve}, piles={rules.piles} and depth={rules.depth!r} need "
            f"{52 * rules.packs - stock} cards, but packs={rules.packs} has {52 * rules.packs}."
        )
    for name in ("win", "refill"):
        if getattr(rules, name) == "reserve" and not rules.reserve:
            yield f"{name}='reserve' needs a reserve, but reserve=0."
    for name in ("gaps", "refill"):
        if getattr(rules, name) == "waste" and not stock:
            yield f"{name}='waste' needs a stock, but depth={rules.depth!r} deals every card."
    if rules.bases_dealt and rules.base_rank is None:
        yield "bases_dealt=True needs a base_rank, to know which cards to take out."
    if rules.foundations == "up-and-down" and (rules.base_rank != ACE or rules.bases_dealt):
        yield "foundations='up-and-down' needs base_rank=1 and bases_dealt=False."
    if not rules.duplicate_bases and (rules.foundations != "up-and-down" or rules.packs != 2):
        yield (
            "duplicate_bases=False needs packs=2 and foundations='up-and-down', "
            "or some cards would have no foundation."
        )
