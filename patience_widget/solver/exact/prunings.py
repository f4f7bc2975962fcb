"""Which games the kernel can search, and which of its short cuts each one allows.

Each states its *needs*: the values that it allows for some fields of the description. A field that
it does not name must be as in a plain game. So a new rule turns every pruning off, until someone
proves that pruning for it and adds it to the needs.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...engine.cards import ACE, ALL_RANKS, KING, SUITS
from ...engine.description import Table
from ...engine.pile_compiler import PLAIN_PILES, SUIT_ORDERS
from ...engine.pile_spec import IN_PLAY, KINDS, Foundation, Order, Sizes
from ...engine.position import Position

Needs = Mapping[str, Container[object] | None]
ANY = None

_SUITS = [SUIT_ORDERS[name] for name in ("alternate-colors", "same-suit", "any-suit")]
_UP = tuple(Foundation(suit, True, "F") for suit in SUITS)
_BOTH_WAYS = tuple(Foundation(s, group == "FA", group) for group in ("FA", "FK") for s in SUITS)
_ANY_RUN = [Sizes(whole=True, part=True)]

# What every pruning has been proved for, short of its own needs. Add nothing here.
_FAMILIAR: Needs = {
    **dict.fromkeys(("packs", "base_rank", "packet", "singly", "redeals", "bases_go_up"), ANY),
    "goal": [IN_PLAY, ("reserve",)],
    **dict.fromkeys(("stock.count", "waste.count", "reserve.count"), (1,)),
    **dict.fromkeys(("tableau.count", "cell.count", "foundation.count"), ANY),
    **dict.fromkeys(("reserve.face_down", "tableau.face_down"), ANY),
    **dict.fromkeys(("tableau.builds_on_base", "tableau.lifts"), ANY),
    "tableau.builds": [
        Order(steps, wraps, suits)
        for steps in ((-1,), (1, -1))
        for wraps in (False, True)
        for suits in _SUITS
    ],
    "tableau.sizes": [
        *(Sizes(), Sizes(whole=True), Sizes(single=False, whole=True), *_ANY_RUN),
        Sizes(whole=True, part=True, needs_room=True),
    ],
    "tableau.gap_ranks": [ALL_RANKS, {KING}],
    "tableau.gap_sources": [KINDS, ("waste",)],
    "tableau.gap_waits": [(), ("waste",)],
    "tableau.refill": [(), ("reserve",), ("waste", "stock")],
    "foundations": [
        tuple(each for each in row for _ in range(copies))
        for row in (_UP, _BOTH_WAYS)
        for copies in range(1, 5)
    ],
    "foundation.gives_to": [(), ("tableau",)],
}

# Piles of a kind may differ in these, since the kernel then keeps them in their order.
_OWN_TO_A_PILE = {"tableau.covered_by"}
_NEWER_RULES = (
    *("ranks", "suits", "base_chosen", "shows_next", "turns_onto", "turn_needs", "reshuffles"),
    *("gathers", "reserve.count", "reserve.closed", "waste.refill", "foundations"),
    *(
        "tableau.builds",
        "tableau.together",
        "tableau.sizes",
        "tableau.capacity",
        "tableau.gap_ranks",
    ),
)
# The searches with no pruning.
_SEARCHABLE: Needs = {
    **_FAMILIAR,
    **dict.fromkeys((*_NEWER_RULES, "removes", "mechanic", *_OWN_TO_A_PILE), ANY),
    **dict.fromkeys(("waste.builds", "waste.gap_ranks", "waste.gives_to"), ANY),
    **dict.fromkeys(("foundation.builds", "foundation.gap_ranks"), ANY),
    "goal": [IN_PLAY, ("reserve",), ("tableau",)],
    "tableau.gives_to": [KINDS, ("waste", "cell", "foundation")],
}
# A card that nothing needs can do no good in play, unless it holds a place in a row or a redeal.
_AUTO_PLAY: Needs = {
    **_FAMILIAR,
    **dict.fromkeys(_NEWER_RULES, ANY),
    "turn_needs": [None],
}
_FREE_TURNING: Needs = {**_FAMILIAR, "redeals": [None], "tableau.refill": [(), ("reserve",)]}
_SAFE_CARDS: Needs = {
    **_FAMILIAR,
    "packs": [1],
    "tableau.builds": [Order((-1,), wraps, suits) for wraps in (False, True) for suits in _SUITS],
    "tableau.refill": [(), ("reserve",)],
    "foundations": [_UP],
    "foundation.gives_to": [()],
}
_KLONDIKE: Needs = {
    **_FAMILIAR,
    "packs": [1],
    "base_rank": [ACE],
    "cell.count": [],
    "tableau.builds": [Order((-1,), False, _SUITS[0])],
    "tableau.sizes": _ANY_RUN,
    "tableau.gap_ranks": [{KING}],
    "tableau.gap_sources": [KINDS],
    "tableau.refill": [()],
    "foundations": [_UP],
}
_CANFIELD: Needs = {
    **_SAFE_CARDS,
    "redeals": [None],
    "cell.count": [],
    "tableau.builds": [Order((-1,), wraps, _SUITS[0]) for wraps in (False, True)],
    "tableau.sizes": _ANY_RUN,
    "tableau.gap_ranks": [ALL_RANKS],
    "tableau.gap_sources": [KINDS],
}


class Prunings(NamedTuple):
    """What a game's rules allow. The functions below add what its position must."""

    searchable: bool  # by the general search, with none of the rest
    many_redeals: bool  # enough redeals are as good as any number
    auto_play: bool  # `assist.py` can tell which cards are no longer needed
    free_turning: bool  # turns can wait until a waste card is wanted
    safe_cards: bool
    klondike: bool
    canfield: bool


@lru_cache(maxsize=256)
def prunings(table: Table) -> Prunings:
    needs = _SEARCHABLE, _FAMILIAR, _AUTO_PLAY, _FREE_TURNING, _SAFE_CARDS, _KLONDIKE, _CANFIELD
    features = _features(table)
    return Prunings(*(all(_meets(each, *feature) for feature in features) for each in needs))


def safe_cards_can_be_forced(position: Position) -> bool:
    allowed = prunings(position.table)
    return (allowed.safe_cards or allowed.klondike) and _base_ends_runs(position)


def suits_canfield_search(position: Position) -> bool:
    table, base = position.table, position.base_rank
    return (
        prunings(table).canfield
        and _base_ends_runs(position)
        and (_wraps(table) or base == ACE)
        and not any(position.unseen[place] for place in table.tableau)
        and all(
            table.builds_on(card, under) and under.rank != base
            for place in table.tableau
            for under, card in pairwise(position.piles[place])
        )
    )


def _base_ends_runs(position: Position) -> bool:
    """Whether nothing can ever be built on a card of the base rank, in a game of one pack."""
    table, base = position.table, position.base_rank
    on_tableau = (card for place in table.tableau for card in position.piles[place])
    if table.bases_go_up and all(card.rank != base for card in on_tableau):
        return True
    return not table.tableau_spec.builds_on_base or (base == ACE and not _wraps(table))


def _wraps(table: Table) -> bool:
    return bool((order := table.tableau_spec.builds) and order.wraps)


def _features(table: Table) -> list[tuple[str, set[object], object]]:
    """Each field that bears on play: its name, its values in this game, and its plain value."""
    values, plain = defaultdict[str, set[object]](set), dict[str, object]()
    for field in dataclasses.fields(table):
        if field.compare:
            values[field.name].add(getattr(table, field.name))
            plain[field.name] = field.default
    values["foundations"].add(tuple(table.foundation.values()))  # the kernel counts on their order
    for spec in table.specs:
        values[f"{spec.kind}.count"].add(table.kinds.count(spec.kind))
        for field in dataclasses.fields(spec):
            if field.compare and field.name != "foundation":
                values[name := f"{spec.kind}.{field.name}"].add(getattr(spec, field.name))
                plain[name] = getattr(PLAIN_PILES[spec.kind], field.name)
    return [(name, values[name], plain.get(name)) for name in values]


def _meets(needs: Needs, name: str, values: set[object], plain: object) -> bool:
    if len(values) > 1 and name not in _OWN_TO_A_PILE:
        return False  # the kernel forgets the order of piles, so those of a kind must be alike
    allowed = needs.get(name, [plain])
    return allowed is ANY or all(value in allowed for value in values)
