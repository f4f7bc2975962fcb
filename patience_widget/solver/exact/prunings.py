"""Which games the kernel can search, and which of its short cuts each one allows.

Each states its *needs*: the values that it allows for some fields of the description. A field that
it does not name must be as in a plain game. So a new rule turns every pruning off, until someone
proves that pruning for it and adds it to the needs.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from ...engine.cards import ACE, ALL_RANKS, KING, SUITS
from ...engine.description import Table
from ...engine.pile_compiler import PLAIN_PILES, SUIT_ORDERS
from ...engine.pile_spec import IN_PLAY, KINDS, Foundation, Order, Sizes, Suits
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
_SUITS_OF_TWINS = [*_SUITS, SUIT_ORDERS["same-color"]]
_UP_IN_COPIES = [tuple(each for each in _UP for _ in range(copies)) for copies in range(1, 5)]
_FEW_CARDS: Needs = dict.fromkeys(("ranks", "reserve.count", "reserve.closed"), ANY)


def _downward(suits: Iterable[Suits]) -> list[Order]:
    tops = range(ACE, KING + 1)
    return [Order((-1,), *each) for each in product((False, True), suits, tops)]


# A turn changes nothing but the waste, so it can wait until a waste card is wanted.
_LATE_TURNS: Needs = {
    **_FAMILIAR,
    **_FEW_CARDS,
    **dict.fromkeys(("tableau.builds", "tableau.together", "tableau.sizes"), ANY),
    **dict.fromkeys(("tableau.capacity", "tableau.gap_ranks", "base_chosen"), ANY),
    "tableau.refill": [(), ("reserve",)],
}
_FREE_TURNING: Needs = {**_FAMILIAR, "redeals": [None], "tableau.refill": [(), ("reserve",)]}
# A card that can carry nothing of use may as well go up. The kernel minds gathering and the waste.
_SAFE_CARDS: Needs = {
    **_FAMILIAR,
    **_FEW_CARDS,
    **dict.fromkeys(("tableau.together", "tableau.sizes", "tableau.capacity"), ANY),
    **dict.fromkeys(("tableau.gap_ranks", "waste.refill", "gathers", "reshuffles"), ANY),
    "tableau.builds": [None, *_downward(SUIT_ORDERS.values())],
    "foundations": _UP_IN_COPIES,
}
# A row may deal any card onto it, so it must not be able to lead that card away.
_SAFE_UNDER_ROWS: Needs = {
    **_SAFE_CARDS,
    "turns_onto": ["tableau"],
    "tableau.together": [None],
    "tableau.sizes": _FAMILIAR["tableau.sizes"],
}
# Cards that carry one card carry the same others, so it matters not which of them a run lies on.
_WHOLE_RUNS: Needs = {
    **_FAMILIAR,
    **_FEW_CARDS,
    "turns_onto": ANY,
    "cell.count": [],
    "tableau.builds": _downward(_SUITS_OF_TWINS),
    "tableau.sizes": _ANY_RUN,
    "tableau.gap_ranks": ANY,
    "tableau.gap_sources": [KINDS],
    "tableau.gap_waits": [()],
    "foundations": _UP_IN_COPIES,
}
# Each row waits for every pile to hold a card, and cards that have gone out are of no help.
_FULL_ROWS: Needs = {
    **_SEARCHABLE,
    "turns_onto": ["tableau"],
    "turn_needs": ["no-gaps"],
    "removes": [None, "whole-suits"],
    "goal": [IN_PLAY],
    "foundation.gives_to": [()],
}
_KLONDIKE: Needs = {
    **_FAMILIAR,
    "packs": [1],
    "base_rank": [ACE],
    "bases_go_up": [False],
    "goal": [IN_PLAY],
    "reserve.count": ANY,
    "cell.count": [],
    "tableau.builds": [Order((-1,), False, _SUITS[0])],
    "tableau.sizes": _ANY_RUN,
    "tableau.gap_ranks": [{KING}],
    "tableau.gap_sources": [KINDS],
    "tableau.gap_waits": [()],
    "tableau.refill": [()],
    "foundations": [_UP],
}
_CANFIELD: Needs = {
    **_FREE_TURNING,
    "packs": [1],
    "foundations": [_UP],
    "foundation.gives_to": [()],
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
    late_turns: bool
    free_turning: bool  # and turning costs nothing
    safe_cards: bool
    safe_under_rows: bool
    whole_runs: bool
    full_rows: bool
    klondike: bool
    canfield: bool


@lru_cache(maxsize=256)
def prunings(table: Table) -> Prunings:
    needs = (
        *(_SEARCHABLE, _FAMILIAR, _AUTO_PLAY, _LATE_TURNS, _FREE_TURNING),
        *(_SAFE_CARDS, _SAFE_UNDER_ROWS, _WHOLE_RUNS, _FULL_ROWS, _KLONDIKE, _CANFIELD),
    )
    features = _features(table)
    return Prunings(*(all(_meets(each, *feature) for feature in features) for each in needs))


def safe_cards_can_be_forced(position: Position) -> bool:
    table, allowed = position.table, prunings(position.table)
    return (
        (allowed.safe_cards or allowed.safe_under_rows)
        and len(table.foundation) == len(SUITS) * table.packs
        and (base_ends_runs(position) or not table.takes_back)
        # A base card under a safe one would leave a gap, and the waste would fill it too soon.
        and not (table.bases_go_up and "waste" in table.tableau_spec.refill)
    )


def suits_klondike_search(position: Position) -> bool:
    reserves = (position.piles[place] for place in position.table.reserves)
    return prunings(position.table).klondike and all(len(pile) <= 1 for pile in reserves)


def suits_card_sets(position: Position) -> bool:
    """Whether one of the two quick searches can take the position."""
    return suits_canfield_search(position) or suits_klondike_search(position)


def suits_canfield_search(position: Position) -> bool:
    table, base = position.table, position.base_rank
    return (
        prunings(table).canfield
        and base_ends_runs(position)
        and (_wraps(table) or base == ACE)
        and not any(position.unseen[place] for place in table.tableau)
        and all(
            table.builds_on(card, under) and under.rank != base
            for place in table.tableau
            for under, card in pairwise(position.piles[place])
        )
    )


def base_ends_runs(position: Position) -> bool:
    """Whether no run can ever go on past a card of the base rank."""
    table, base = position.table, position.base_rank
    on_tableau = (card for place in table.tableau for card in position.piles[place])
    if table.bases_go_up and all(card.rank != base for card in on_tableau):
        return True
    if base == ACE and not _wraps(table):
        return True
    # A card that is dealt onto one may still make a run with it.
    covered = (card for place in table.tableau for card in position.piles[place][:-1])
    deals_more = table.gathers or table.turns_onto == "tableau"
    return not (
        table.tableau_spec.builds_on_base or deals_more or any(c.rank == base for c in covered)
    )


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
