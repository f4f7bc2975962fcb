"""The rules files of Solvitaire, a solver by Blake and Gent."""

from __future__ import annotations

from typing import Any

from ..engine.cards import ACE, ALL_RANKS, KING, rank_label
from ..engine.characters import plain
from ..engine.deal_sizes import stock_size
from ..engine.errors import BadValue, NotationError, did_you_mean, listed, quoted
from ..engine.games import NAMED_GAMES
from ..engine.rules import RuleSet
from ..engine.switches import Switches
from .toml_and_json import read_data, unpasted

LONGEST_JSON = 100_000
_SUITS = {"any-suit": "any-suit", "red-black": "alternate-colors", "same-suit": "same-suit"}
_GAPS: dict[str, dict[str, str]] = {
    "any": {},
    "no-build": {"gaps": "nothing"},
    "kings": {"gaps": "kings"},
    "auto-reserve-then-any": {"refill": "reserve"},
    "auto-reserve-then-waste": {"refill": "reserve", "gaps": "waste"},
    "auto-waste-then-stock": {"refill": "waste"},
}
# Its "partial" runs are a short cut of its search, which wins the same deals as moving any run.
_MOVABLE = {
    "no": "card",
    "yes": "run",
    "whole-pile": "pile",
    "partial-if-card-above-buildable": "run",
}
_FLAG, _TRUE_FLAG, _COUNT = (False, True), (True, False), range(209)
_RANKS = {spelling: rank for rank in ALL_RANKS for spelling in (str(rank), rank_label(rank))}
# The values that we can play. The first of each is what a file means by leaving the key out.
_KEYS: dict[str, Any] = {
    "tableau piles.count": (8, *_COUNT),
    "tableau piles.build policy": (*_SUITS, "no-build"),
    "tableau piles.spaces policy": tuple(_GAPS),
    "tableau piles.diagonal deal": _FLAG,
    "tableau piles.move built group": tuple(_MOVABLE),
    "tableau piles.move built group policy": ("same-as-build", *_SUITS),
    "tableau piles.face up cards": ("all", "top"),
    "foundations.present": _TRUE_FLAG,
    "foundations.initial cards": ("none", "one", "all"),
    "foundations.base card": ("A", "random", *_RANKS),
    "foundations.removable": _FLAG,
    "foundations.only complete pile moves": _FLAG,
    "hole.present": _FLAG,
    "hole.base card": ("AS", "random", *(f"{rank}S" for rank in _RANKS)),
    "hole.build loops": _TRUE_FLAG,
    "cells.count": range(11),
    "cells.pre-filled": range(11),
    "stock.size": _COUNT,
    "stock.deal type": ("waste", "tableau piles", "hole"),
    "stock.deal count": range(1, 11),
    "stock.redeal": _FLAG,
    "reserve.size": range(105),
    "reserve.stacked": _FLAG,
    "accordion.size": range(105),
    "accordion.moves": ([], ["L1", "L3"], ["L3", "L1"]),
    "accordion.build policies": ([], ["same-suit", "same-rank"], ["same-rank", "same-suit"]),
    "sequences.count": (0, 4, 8),
    "sequences.direction": ("L",),
    "sequences.build policy": ("same-suit",),
    "sequences.fixed suit": (False,),
    "max rank": (KING, *range(3, KING)),
    "two decks": _FLAG,
}
_CARD_KEYS = {
    "foundations.base card": "a rank, such as 'A' or '10', or 'random'",
    "hole.base card": "a spade, such as 'AS', or 'random'",
}
Settings = dict[str, Any]


def is_json(text: object) -> bool:
    start = plain(unpasted(text[:200])) if isinstance(text, str) else ""
    return start.startswith("{") and not start.startswith("{\\")  # which is rich text


def read_json(text: str, what: str) -> Settings:
    """For a text that `is_json`. `what` names it in errors."""
    if len(text) > LONGEST_JSON:
        raise NotationError(f"{what} is at most {LONGEST_JSON:,} characters long.")
    data = read_data(unpasted(text).lstrip("\ufeff"), is_json=True)
    assert isinstance(data, dict)
    return data


def read_solvitaire_rules(text: str) -> RuleSet:
    """A game that plays as one of ours does gets its name."""
    given = dict(_flattened(read_json(text, "A rules file")))
    settings: Settings = {key: given.get(key, values[0]) for key, values in _KEYS.items()}
    fields = {"packs": 1 + settings["two decks"], "ranks": settings["max rank"]}
    try:
        rules = _special(settings, fields) or _usual(settings, fields)
    except BadValue as error:
        keys = listed(map(repr, given), "and")
        raise NotationError(
            f"We can't play the game that is set by {keys}. In our terms: {error}"
        ) from None
    return next(
        (each for each in NAMED_GAMES.values() if each == rules),
        rules.replace(name="Solvitaire's rules"),
    )


def _flattened(data: Settings) -> list[tuple[str, object]]:
    pairs = [
        (f"{name}.{key}" if key else name, value)
        for name, section in data.items()
        for key, value in (section.items() if isinstance(section, dict) else [("", section)])
    ]
    for key, value in pairs:
        if key not in _KEYS:
            is_deal = isinstance(value, list) and "." not in key
            advice = (
                " If this is a deal, State.parse reads it." if is_deal else did_you_mean(key, _KEYS)
            )
            if any(each.startswith(f"{key}.") for each in _KEYS) and not is_deal:
                raise _refused(key, value, "it must hold keys of its own, in braces")
            raise NotationError(f"{quoted(key)} is not a key of Solvitaire's rules.{advice}")
        values = _KEYS[key]
        if type(value) is not type(values[0]) or value not in values:
            kinds = (
                f"a number from {min(values)} to {max(values)}"
                if type(values[0]) is int and len(values) > 3
                else _CARD_KEYS.get(key) or listed(map(repr, values))
            )
            raise _refused(key, value, f"it may be {kinds}")
    return pairs


def _refused(key: str, value: object, reason: str) -> NotationError:
    return NotationError(f"We can't play Solvitaire's {key!r} set to {quoted(value)}: {reason}.")


def _require(settings: Settings, because: str, needs: Settings) -> None:
    for key, value in needs.items():
        if settings[key] != value:
            raise _refused(key, settings[key], f"with {because}, it must be {value!r}")


def _special(settings: Settings, fields: Settings) -> RuleSet | None:
    """A row that closes up or a grid, either of which has the table to itself."""
    row, grid = settings["accordion.size"], settings["sequences.count"]
    if not (row or grid):
        return None
    alone = dict.fromkeys(("tableau piles.count", "cells.count", "stock.size", "reserve.size"), 0)
    alone |= dict.fromkeys(("foundations.present", "hole.present"), False)
    if grid:
        _require(
            settings,
            "sequences",
            alone | {"accordion.size": 0, "sequences.count": 4 * fields["packs"]},
        )
        return NAMED_GAMES["montana"].replace(**fields, piles=grid * fields["ranks"], redeals=0)
    _require(settings, "an accordion", alone)
    for key in ("accordion.moves", "accordion.build policies"):
        if not settings[key]:
            raise _refused(key, [], f"it must be {_KEYS[key][1]!r}")
    return NAMED_GAMES["accordion"].replace(**fields, piles=row)


def _usual(settings: Settings, fields: Settings) -> RuleSet:
    if not settings["tableau piles.count"]:
        raise _refused("tableau piles.count", 0, "a game needs a pile")
    reserve, stock = settings["reserve.size"], settings["stock.size"]
    fields |= _tableau(settings) | (_hole if settings["hole.present"] else _foundations)(settings)
    fields |= {
        "reserve": reserve,
        "reserve_piles": 1 if settings["reserve.stacked"] else max(reserve, 1),
        "reserve_face_up": bool(reserve),
        "reserve_last": bool(reserve) and not settings["reserve.stacked"],
        "cells": settings["cells.count"],
        "cells_dealt": settings["cells.pre-filled"],
        "redeals": None if stock and settings["stock.redeal"] else 0,
    }
    if stock:
        onto_piles = settings["stock.deal type"] == "tableau piles"
        fields |= {
            "turn": settings["stock.deal count"],
            "turn_onto": "piles" if onto_piles else "waste",
        }
    cards = stock_size(Switches(**fields, depth=0)) - stock
    return RuleSet(**fields, depth=_depth(settings, cards))


def _tableau(settings: Settings) -> Settings:
    build = _SUITS.get(settings["tableau piles.build policy"], "nothing")
    movable = _MOVABLE[settings["tableau piles.move built group"]]
    together = _SUITS.get(settings["tableau piles.move built group policy"], build)
    return {
        "piles": settings["tableau piles.count"],
        "deal_from": "left",
        "face_down": settings["tableau piles.face up cards"] == "top",
        "build": build,
        "movable": movable,
        "together": together if together != build and movable != "card" else None,
        **(
            {"gaps": "nothing"}
            if build == "nothing"
            else _GAPS[settings["tableau piles.spaces policy"]]
        ),
    }


def _foundations(settings: Settings) -> Settings:
    _require(settings, "no hole", {"foundations.present": True})
    if settings["stock.size"] and settings["stock.deal type"] == "hole":
        raise _refused("stock.deal type", "hole", "there is no hole")
    base, initial = (
        _RANKS.get(settings["foundations.base card"]),
        settings["foundations.initial cards"],
    )
    if (base is None) != (initial == "one"):
        reason = "it is 'one' just when the base card is 'random'"
        raise _refused("foundations.initial cards", initial, reason)
    whole_suits = settings["foundations.only complete pile moves"]
    return {
        "foundations": "whole-suits" if whole_suits else "up",
        "base_rank": base,
        "bases_dealt": initial == "all",
        "take_back": settings["foundations.removable"],
        "wrap": base != ACE,
        "build_on_base": base == ACE,
    }


def _hole(settings: Settings) -> Settings:
    _require(settings, "a hole", {"foundations.present": False})
    if settings["tableau piles.build policy"] != "no-build":
        _require(settings, "a hole and piles that build", {"hole.build loops": False})
    fields = {"wrap": settings["hole.build loops"]}
    if settings["stock.size"] and settings["stock.deal type"] == "hole":
        _require(settings, "a stock that is dealt to the hole", {"hole.base card": "random"})
        return fields | {"foundations": "waste", "base_rank": ACE}
    base = _RANKS.get(settings["hole.base card"][:-1])
    return fields | {"foundations": "hole", "base_rank": base, "bases_dealt": base is not None}


def _depth(settings: Settings, cards: int) -> int | str | tuple[int, ...]:
    """The piles share what the stock leaves: in rows, or a staircase first."""
    piles = settings["tableau piles.count"]
    if cards < piles:
        raise _refused(
            "stock.size", settings["stock.size"], "that leaves too few cards for the piles"
        )
    stairs = [pile for row in range(piles) for pile in reversed(range(row, piles))]
    order = [*stairs * settings["tableau piles.diagonal deal"], *[*range(piles)] * cards][:cards]
    sizes = tuple(map(order.count, range(piles)))
    if sizes == tuple(range(1, piles + 1)):
        return "staircase"
    if not (settings["stock.size"] or settings["tableau piles.diagonal deal"]):
        return "all"
    return sizes[0] if len(set(sizes)) == 1 else sizes
