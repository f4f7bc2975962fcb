"""Compiles rules into a description. This is the one place that says what each switch means."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from .cards import ALL_RANKS, KING, SUITS
from .description import (
    IN_PLAY,
    Foundation,
    Kind,
    Order,
    PileSpec,
    Scoring,
    Sizes,
    Suits,
    Table,
    Vocabulary,
)
from .rules import RuleSet, pile_sizes, stock_size

_PAIRS = [one + other for one in SUITS for other in SUITS]
SUIT_ORDERS = {
    "alternate-colors": Suits(
        frozenset(pair for pair in _PAIRS if (pair[0] in "HD") != (pair[1] in "HD")),
        "in alternating colours",
    ),
    "same-suit": Suits(frozenset(pair for pair in _PAIRS if pair[0] == pair[1]), "in suit"),
    "any-suit": Suits(frozenset(_PAIRS), "in any suit"),
}
_STEPS = {"down": (-1,), "either": (1, -1)}
_SIZES = {
    "run": Sizes(whole=True, part=True),
    "pile": Sizes(single=False, whole=True),
    "pile-or-card": Sizes(whole=True),
    "card": Sizes(),
    "supermove": Sizes(whole=True, part=True, needs_room=True),
}
_GAPS: dict[str, dict[str, Any]] = {
    "any": {},
    "reserve-or-tableau": {"gap_waits": ("waste",)},
    "waste": {"gap_sources": ("waste",)},
    "kings": {"gap_ranks": frozenset([KING])},
}
_REFILLS: dict[str | None, tuple[Kind, ...]] = {
    None: (),
    "reserve": ("reserve",),
    "waste": ("waste", "stock"),
}
_FOUNDATION_GROUPS = {"up": {"F": True}, "up-and-down": {"FA": True, "FK": False}}
_GOALS: dict[str, tuple[Kind, ...]] = {"all": IN_PLAY, "reserve": ("reserve",)}
_SCORINGS = {None: None, "casino": Scoring(start=-52, per_card=5)}
_VOCABULARIES = {
    "piles": Vocabulary(),
    "rays": Vocabulary(
        "ray", "vacancy", "heap", "Rays", "Vacancies", "rubbish-heap (the heap)", "card at the tip"
    ),
}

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


def table_for(rules: RuleSet) -> Table:
    """The same object each time, so that positions and caches can compare tables at a glance."""
    return _compiled(rules, rules.name)


@lru_cache(maxsize=256)
def _compiled(rules: RuleSet, name: str) -> Table:
    specs = (*_stock_and_reserve(rules), *_tableau(rules), *[PLAIN_PILES["cell"]] * rules.cells)
    first = [spec.kind for spec in specs].index("tableau")
    in_a_circle = rules.layout == "circle"
    return Table(
        rules=rules,
        specs=(*specs, *_foundations(rules)),
        packs=rules.packs,
        base_rank=rules.base_rank,
        bases_dealt=rules.bases_dealt,
        deal_order=(*[first - 1] * rules.reserve, *(first + at for at in _tableau_order(rules))),
        packet=rules.turn,
        singly=rules.last_cards == "singly",
        redeals=rules.redeals,
        bases_go_up=rules.bases_compulsory,
        goal=_GOALS[rules.win],
        scoring=_SCORINGS[rules.scoring],
        shape="circle" if in_a_circle else "rows",
        words=_VOCABULARIES[rules.vocabulary or ("rays" if in_a_circle else "piles")],
    )


def _stock_and_reserve(rules: RuleSet) -> Iterator[PileSpec]:
    if cards := stock_size(rules):
        yield replace(PLAIN_PILES["stock"], dealt=cards)
        yield PLAIN_PILES["waste"]
    if rules.reserve:
        yield replace(
            PLAIN_PILES["reserve"],
            dealt=rules.reserve,
            face_down=not rules.reserve_face_up,
            fan="squared" if rules.layout == "circle" else "column",
        )


def _tableau(rules: RuleSet) -> list[PileSpec]:
    spec = replace(
        PLAIN_PILES["tableau"],
        face_down=rules.face_down,
        builds=Order(_STEPS[rules.direction], rules.wrap, SUIT_ORDERS[rules.build]),
        builds_on_base=rules.build_on_base,
        refill=_REFILLS[rules.refill],
        sizes=_SIZES[rules.movable],
        lifts=rules.lifts,
        fan="ray" if rules.layout == "circle" else "column",
        **_GAPS[rules.gaps],
    )
    if not (rules.reserve and stock_size(rules)):  # nothing to wait for, or nothing that waits
        spec = replace(spec, gap_waits=())
    return [replace(spec, dealt=size) for size in pile_sizes(rules)]


def _foundations(rules: RuleSet) -> Iterator[PileSpec]:
    spec = replace(PLAIN_PILES["foundation"], gives_to=("tableau",) if rules.take_back else ())
    for group, up in _FOUNDATION_GROUPS[rules.foundations].items():
        for suit in SUITS:
            copies = rules.packs if rules.duplicate_bases else 1
            yield from [replace(spec, foundation=Foundation(suit, up, group))] * copies


def _tableau_order(rules: RuleSet) -> Iterator[int]:
    """The pile that gets each card: a row at a time, and any face-up row last."""
    sizes = [size - rules.face_down for size in pile_sizes(rules)]
    across = range(rules.piles)[:: 1 if rules.deal_from == "left" else -1]
    for row in range(max(sizes)):
        yield from (pile for pile in across if sizes[pile] > row)
    if rules.face_down:
        yield from across
