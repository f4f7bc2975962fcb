"""Mixes of switches that cannot be dealt or played."""

from __future__ import annotations

from collections.abc import Iterator

from .cards import ACE, KING
from .deal_sizes import face_down_sizes, pack_size, pile_sizes, stock_size
from .errors import counted, listed
from .overlaps import overlapping_spots
from .switches import SWITCHES, Switches

_MOST_SHUFFLES = 20
Needs = dict[str, tuple[object, ...]]
_ONE_WAY: Needs = {"bases_compulsory": (False,), "lifts": (False,), "take_back": (False,)}
_NO_BASES: Needs = {**_ONE_WAY, "base_rank": (ACE,), "bases_dealt": (False,)}
_STILL: Needs = {"build": ("nothing",), "gaps": ("nothing",), "refill": (None,)}
_OVERLAPPING: Needs = {**_STILL, "depth": (1,), "turn_onto": ("waste",), "redeal_by": ("turning",)}
_REARRANGED: Needs = {"face_down": (False,), "take_back": (False,), "pile_limit": (None,)}
# For a value of one switch, the values that it allows to others.
_NEEDS: dict[tuple[str, object], Needs] = {
    ("foundations", "up-and-down"): {"base_rank": (ACE,)},
    ("foundations", "whole-suits"): _NO_BASES,
    ("foundations", "steps"): {
        **_NO_BASES,
        "bases_dealt": (True,),
        "packs": (1,),
        "ranks": (5, 7, 11, 13),  # so that every step passes through every rank
    },
    ("foundations", "hole"): {**_ONE_WAY, "build_on_base": (True,)},
    ("foundations", "waste"): {
        **_NO_BASES,
        "turn": (1,),
        "redeals": (0,),
        "turn_onto": ("waste",),
        "turn_when": ("any-time",),
        "refill": (None, "reserve"),
    },
    ("foundations", "pairs"): {**_NO_BASES, **_STILL, "cells": (0,)},
    ("foundations", "outranked"): {**_NO_BASES, "suits": (4,), "packs": (1,)},
    ("base_chosen", True): {
        "base_rank": (None,),
        "foundations": ("up",),
        "build_on_base": (True,),
        "bases_compulsory": (False,),
        "reserve_closed": (False,),
    },
    ("reserve_closed", True): {
        "refill": ("reserve",),
        "reserve_face_up": (False,),
        "reserve_piles": (1,),
    },
    ("turn_onto", "piles"): {
        "turn": (1,),
        "redeals": (0,),
        "pile_limit": (None,),
        "refill": (None, "reserve"),
        "gaps": ("any", "kings", "nothing"),
        "waste_refills": (False,),
        "turn_when": ("any-time", "no-gaps"),
    },
    ("turn_when", "waste-empty"): {"redeals": (0,)},
    ("stock_face_up", True): {"last_cards": ("together",)},
    ("redeal_by", "gathering"): _REARRANGED,
    ("redeal_by", "shuffling"): _REARRANGED,
    ("layout", "pyramid"): _OVERLAPPING,
    ("layout", "peaks"): _OVERLAPPING,
}
# A special mechanic leaves only the pack to choose, and what is listed beside it.
_SPECIAL: Needs = {
    **{name: (getattr(Switches, name),) for name in SWITCHES},
    **dict.fromkeys(("reserve", "redeals"), (0,)),
    **_STILL,
    **_NO_BASES,
    "deal_from": ("left",),
    "movable": ("card",),
    "wrap": (False,),
}
_FREE = {"packs", "ranks", "piles", "mechanic", "scoring"}
_MECHANICS: dict[str, tuple[Needs, set[str]]] = {
    "grid": ({"redeal_by": ("shuffling",)}, {"redeals"}),
    "accordion": ({}, {"suits"}),
    "clock": ({"face_down": (True,), "depth": ("all",), "layout": ("circle",)}, {"suits"}),
}


def conflicts(rules: Switches) -> Iterator[str]:
    """The first is the one to report: later ones may not make sense until it is mended."""
    if rules.suits == 3:
        yield "suits must be 1, 2 or 4, so that the pack divides evenly."
    if (rules.base_rank or ACE) > rules.ranks:
        yield f"base_rank={rules.base_rank} is not in a pack with ranks={rules.ranks}."
    if rules.redeal_by == "shuffling" and rules.redeals not in range(_MOST_SHUFFLES + 1):
        yield f"redeal_by='shuffling' needs redeals from 0 to {_MOST_SHUFFLES}."
    if rules.mechanic:
        yield from _of_mechanic(rules, rules.mechanic)
        return
    yield from _of_lists(rules)
    yield from _of_cards(rules)
    for (name, value), needs in _NEEDS.items():
        if getattr(rules, name) == value:
            yield from _unmet(rules, name, needs)
    yield from _of_foundations(rules)
    yield from _of_piles(rules)


def _unmet(rules: Switches, switch: str, needs: Needs) -> Iterator[str]:
    if unmet := [
        f"{name}={listed(map(repr, values))}"
        for name, values in needs.items()
        if getattr(rules, name) not in values
    ]:
        yield f"{switch}={getattr(rules, switch)!r} needs {listed(unmet, 'and')}."


def _of_mechanic(rules: Switches, mechanic: str) -> Iterator[str]:
    own, free = _MECHANICS[mechanic]
    needs = {name: values for name, values in (_SPECIAL | own).items() if name not in _FREE | free}
    piles = {"grid": pack_size(rules), "clock": rules.ranks}.get(mechanic)
    yield from _unmet(rules, "mechanic", needs | ({"piles": (piles,)} if piles else {}))
    if not piles and not 2 <= rules.piles <= pack_size(rules):
        yield f"mechanic='accordion' needs piles from 2 to {pack_size(rules)}, a card in each."


def _of_lists(rules: Switches) -> Iterator[str]:
    for name, places in (("depth", "piles"), ("face_down", "piles"), ("cells_dealt", "cells")):
        numbers, count = getattr(rules, name), getattr(rules, places)
        if isinstance(numbers, tuple) and len(numbers) != count:
            yield f"{name} lists {counted(len(numbers), 'number')}, but {places}={count}."
    dealt = rules.cells_dealt
    if max(dealt, default=0) > 1 if isinstance(dealt, tuple) else dealt > rules.cells:
        yield f"cells_dealt={dealt} is too many for cells={rules.cells}, which hold a card each."
    if any(
        0 < down >= size
        for down, size in zip(face_down_sizes(rules), pile_sizes(rules), strict=True)
    ):
        yield "face_down must leave the top card of each pile face up, so depth must be larger."


def _of_cards(rules: Switches) -> Iterator[str]:
    stock, size = stock_size(rules), pack_size(rules)
    if stock < 0:
        pack = f"packs={rules.packs}" + f" with ranks={rules.ranks}" * (rules.ranks < KING)
        yield (
            f"reserve={rules.reserve}, piles={rules.piles} and depth={rules.depth!r} need "
            f"{size - stock} cards, but {pack} has {size}."
        )
    for name, value in (("win", "reserve"), ("refill", "reserve"), ("base_chosen", True)):
        if getattr(rules, name) == value and not rules.reserve:
            yield f"{name}={value!r} needs a reserve, but reserve=0."
    if 0 < rules.reserve < rules.reserve_piles:
        yield f"reserve={rules.reserve} is too few cards for reserve_piles={rules.reserve_piles}."
    for name in ("gaps", "refill", "foundations"):
        if getattr(rules, name) == "waste" and not stock:
            yield f"{name}='waste' needs a stock, but depth={rules.depth!r} deals every card."
    if rules.redeal_by != "turning" and stock:
        yield f"redeal_by={rules.redeal_by!r} needs every card dealt, but {stock} are left over."


def _of_foundations(rules: Switches) -> Iterator[str]:
    if rules.bases_dealt and rules.base_rank is None:
        yield "bases_dealt=True needs a base_rank, to know which cards to take out."
    if rules.foundations == "whole-suits" and (
        "nothing" in (rules.build, rules.movable) or rules.piles < 2
    ):
        yield "foundations='whole-suits' needs two piles or more, and cards that build and move."
    if not rules.duplicate_bases and (rules.foundations != "up-and-down" or rules.packs != 2):
        yield (
            "duplicate_bases=False needs packs=2 and foundations='up-and-down', "
            "or some cards would have no foundation."
        )


def _of_piles(rules: Switches) -> Iterator[str]:
    deepest = max(pile_sizes(rules))
    sizes = {"pyramid": "6, 10, 15, 21, 28", "peaks": "10, 19, 28"}.get(rules.layout)
    if sizes and len(overlapping_spots(rules.layout, rules.piles)) != rules.piles:
        yield f"layout={rules.layout!r} needs piles={sizes} and so on, not {rules.piles}."
    if rules.pile_limit and rules.pile_limit < deepest:
        yield f"pile_limit={rules.pile_limit} is less than the {deepest} cards dealt to a pile."
    if not deepest and (rules.win == "tableau" or rules.foundations == "waste"):
        yield "With depth=0 the piles start empty, so this game would be won at the deal."
    if not deepest and rules.redeal_by != "turning":
        yield f"redeal_by={rules.redeal_by!r} needs piles to deal again, but depth=0."
