"""Compiles the switches that bear on each pile."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .cards import ACE, ALL_RANKS, SUITS
from .deal_sizes import cell_sizes, face_down_sizes, pile_sizes, reserve_sizes, stock_size
from .overlaps import overlapping_spots
from .pile_spec import Foundation, Kind, Order, PileSpec, Sizes, Suits
from .rules import RuleSet

_PAIRS = [one + other for one in SUITS for other in SUITS]
SUIT_ORDERS = {
    "alternate-colors": Suits(
        frozenset(pair for pair in _PAIRS if (pair[0] in "HD") != (pair[1] in "HD")),
        "in alternating colours",
    ),
    "same-suit": Suits(frozenset(pair for pair in _PAIRS if pair[0] == pair[1]), "in suit"),
    "any-suit": Suits(frozenset(_PAIRS), "in any suit"),
    "same-color": Suits(
        frozenset(pair for pair in _PAIRS if (pair[0] in "HD") == (pair[1] in "HD")),
        "in one colour",
    ),
    "other-suit": Suits(
        frozenset(pair for pair in _PAIRS if pair[0] != pair[1]), "in any suit but their own"
    ),
}
PACK_SUITS = {1: "CCCC", 2: "CCHH", 4: SUITS}
_STEPS = {"down": (-1,), "either": (1, -1)}
_SIZES = {
    "run": Sizes(whole=True, part=True),
    "pile": Sizes(single=False, whole=True),
    "pile-or-card": Sizes(whole=True),
    "card": Sizes(),
    "supermove": Sizes(whole=True, part=True, needs_room=True),
    "group": Sizes(whole=True, part=True, any_order=True),
    "nothing": Sizes(),
}
_GAPS: dict[str, dict[str, Any]] = {
    "any": {},
    "reserve-or-tableau": {"gap_waits": ("waste",)},
    "waste": {"gap_sources": ("waste",)},
    "kings": {},  # which rank that is depends on the pack
    "nothing": {"gap_ranks": frozenset()},
}
_REFILLS: dict[str | None, tuple[Kind, ...]] = {
    None: (),
    "reserve": ("reserve",),
    "waste": ("waste", "stock"),
}
_FOUNDATION_GROUPS = {"up": {"F": True}, "up-and-down": {"FA": True, "FK": False}}
# Each kind of pile before any switch is thrown.
PLAIN_PILES = {
    spec.kind: spec
    for spec in (
        PileSpec(kind="stock", face_down=True, one_by_one=True, gives_to=(), fan="stack"),
        PileSpec(kind="waste", one_by_one=True, fan="packet"),
        PileSpec(kind="reserve"),
        PileSpec(kind="tableau", gap_ranks=ALL_RANKS),
        PileSpec(kind="cell", gap_ranks=ALL_RANKS, capacity=1),
        PileSpec(kind="foundation", one_by_one=True, gives_to=()),
    )
}


def pile_specs(rules: RuleSet) -> tuple[PileSpec, ...]:
    in_play = [*_stock_and_waste(rules), *_reserves(rules)]
    in_play += [*_tableau(rules, first=len(in_play)), *_cells(rules)]
    return (*in_play, *_foundations(rules))


def gathers_piles(rules: RuleSet) -> bool:
    return rules.redeal_by != "turning" and rules.redeals != 0


def has_single_cards(rules: RuleSet) -> bool:
    return rules.mechanic in ("grid", "accordion") or rules.layout in ("pyramid", "peaks")


def _either_way(rules: RuleSet) -> Order:
    return Order(_STEPS["either"], rules.wrap, SUIT_ORDERS["any-suit"], rules.ranks)


def _stock_and_waste(rules: RuleSet) -> Iterator[PileSpec]:
    if gathers_piles(rules):
        yield PLAIN_PILES["stock"]  # always empty: it is where the player asks for a redeal
    elif (cards := stock_size(rules)) and not rules.mechanic:
        yield replace(PLAIN_PILES["stock"], dealt=cards)
        waste = replace(PLAIN_PILES["waste"], refill=("stock",) if rules.waste_refills else ())
        if rules.foundations == "waste":
            yield replace(
                PLAIN_PILES["waste"],
                dealt=1,
                builds=_either_way(rules),
                gap_ranks=ALL_RANKS,
                gives_to=(),
            )
        elif rules.turn_onto == "waste":
            yield waste


def _reserves(rules: RuleSet) -> Iterator[PileSpec]:
    for size in reserve_sizes(rules):
        yield replace(
            PLAIN_PILES["reserve"],
            dealt=size,
            face_down=not rules.reserve_face_up,
            closed=rules.reserve_closed,
            fan="squared" if rules.layout == "circle" else "column",
        )


def _cells(rules: RuleSet) -> list[PileSpec]:
    return [replace(PLAIN_PILES["cell"], dealt=size) for size in cell_sizes(rules)]


def _tableau(rules: RuleSet, first: int) -> Iterator[PileSpec]:
    """`first` is the place of the first pile."""
    spec = replace(
        PLAIN_PILES["tableau"],
        face_down=rules.face_down is True or any(face_down_sizes(rules)),
        builds=_order(rules, rules.build),
        builds_on_base=rules.build_on_base or rules.build == "nothing",
        capacity=1 if has_single_cards(rules) else rules.pile_limit,
        refill=_REFILLS[rules.refill],
        lifts=rules.lifts,
        fan="ray" if rules.layout == "circle" and not rules.mechanic else "column",
        **_GAPS[rules.gaps],
    )
    if rules.gaps == "kings":
        spec = replace(spec, gap_ranks=frozenset([rules.ranks]))
    if not (rules.reserve and stock_size(rules)):  # nothing to wait for, or nothing that waits
        spec = replace(spec, gap_waits=())
    if rules.movable == "nothing" and spec.receives:
        spec = replace(spec, gives_to=("waste", "cell", "foundation"))
    if spec.builds:
        together = rules.together if rules.together != rules.build else None
        spec = replace(spec, sizes=_SIZES[rules.movable], together=_order(rules, together))
    listed_down = rules.face_down if isinstance(rules.face_down, tuple) else [None] * rules.piles
    for size, down, covers in zip(pile_sizes(rules), listed_down, _covers(rules), strict=True):
        covered_by = tuple(first + pile for pile in covers)
        yield replace(spec, dealt=size, dealt_down=down, covered_by=covered_by)


def _order(rules: RuleSet, suits: str | None) -> Order | None:
    if suits == "anything":
        return Order((), True, SUIT_ORDERS["any-suit"], rules.ranks)
    if suits not in SUIT_ORDERS:
        return None
    return Order(_STEPS[rules.direction], rules.wrap, SUIT_ORDERS[suits], rules.ranks)


def _covers(rules: RuleSet) -> list[list[int]]:
    """For each pile, those that lie over it: the two beside it in the next row."""
    spots = overlapping_spots(rules.layout, rules.piles)
    return [
        [pile for pile, (x, y) in enumerate(spots) if abs(x - across) == 1 and y == row + 1]
        for across, row in spots
    ] or [[]] * rules.piles


def _foundations(rules: RuleSet) -> list[PileSpec]:
    spec = replace(PLAIN_PILES["foundation"], gives_to=("tableau",) if rules.take_back else ())
    suits, style = PACK_SUITS[rules.suits], rules.mechanic or rules.foundations
    if style in ("grid", "waste"):
        return []
    if style in ("accordion", "pairs", "outranked"):
        return [spec]
    if style == "hole":
        return [replace(spec, builds=_either_way(rules), gap_ranks=ALL_RANKS)]
    if style == "clock":
        row = [Foundation("", True, "F", 0, rank) for rank in range(ACE, rules.ranks + 1)]
    elif style == "steps":
        row = [Foundation("", True, "", step, step) for step in (1, 2, 3, 4)]
    elif style == "whole-suits":
        row = [Foundation("", True, "F")] * len(suits) * rules.packs
    else:
        row = [
            Foundation(suit, up, group)
            for group, up in _FOUNDATION_GROUPS[style].items()
            for suit in suits
            for _ in range(rules.packs if rules.duplicate_bases else 1)
        ]
    return [replace(spec, foundation=each) for each in row]
