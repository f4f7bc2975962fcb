"""Each rule of play, stated once: the moves it covers, its test, and its words."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from .cards import ACE, KING, PACK, SUIT_NAMES, Card, Pile, pretty, rank_name
from .errors import counted, listed
from .rules import Rules
from .table import RESERVE, STOCK, WASTE, Position, Shift, Table

Test = Callable[[Position, Shift], bool]

# Clauses select moves by the kinds of their two ends. An empty tableau pile is a "gap".
KINDS = ("stock", "waste", "reserve", "tableau", "gap", "cell", "foundation")
_TABLEAU = ("tableau", "gap")
_PLAYABLE = (*_TABLEAU, "cell", "foundation")

_replaying_file = ContextVar("replaying_file", default=False)


class Clause(NamedTuple):
    sentence: str
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    allows: Test = lambda position, shift: False
    detail: Callable[[Position, Shift], str] = lambda position, shift: ""
    obvious: bool = False  # the rules text leaves it out until a move breaks it
    of_fit: bool = False  # any card that `builds_on` the other obeys it


def clauses(table: Table) -> Iterator[Clause]:
    """The rules in force, in the order in which a move is held to them."""
    for topic in (_stock, _sources, _movable, _building, _gaps, _cells, _foundations):
        yield from topic(table)


@contextmanager
def replaying_file() -> Iterator[None]:
    """Within this, every gap is room for a supermove, since files of format 1 may count on it."""
    token = _replaying_file.set(True)
    try:
        yield
    finally:
        _replaying_file.reset(token)


def builds_on(rules: Rules, card: Card, under: Card) -> bool:
    """Whether `card` follows `under` in a tableau run."""
    return _ranks_fit(rules, card.rank, under.rank) and _suits_fit(rules, card, under)


def _ranks_fit(rules: Rules, rank: int, under: int) -> bool:
    step = under - rank
    if rules.wrap and abs(step) == KING - ACE:
        step = 1 if step < 0 else -1
    return step == 1 or (step == -1 and rules.direction == "either")


def _suits_fit(rules: Rules, card: Card, under: Card) -> bool:
    if rules.build == "alternate-colors":
        return card.color != under.color
    return rules.build == "any-suit" or card.suit == under.suit


def moving(position: Position, shift: Shift) -> Pile:
    return position.piles[shift.source][-shift.size :]


def touched(position: Position, shift: Shift) -> tuple[Pile, Pile]:
    """The cards that move, and the one that they cover, if any."""
    return moving(position, shift), position.piles[shift.target][-1:]


def _stock(table: Table) -> Iterator[Clause]:
    waste, redeals = table.words.waste, table.rules.redeals
    yield Clause(
        "the stock is turned until it is empty",
        ("stock",),
        ("waste",),
        lambda position, _: bool(position.piles[STOCK]),
        obvious=True,
    )
    if redeals is not None:
        yield Clause(
            f"this game allows {counted(redeals, 'redeal') if redeals else 'no redeal'}",
            ("waste",),
            ("stock",),
            lambda position, _: position.redeals_left != 0,
        )
    yield Clause(
        f"the {waste} is turned over only when the stock is empty",
        ("waste",),
        ("stock",),
        lambda position, _: not position.piles[STOCK],
        obvious=redeals == 0,
    )
    for sentence, sources, targets in (
        (f"cards leave the stock only by being turned onto the {waste}", ("stock",), _PLAYABLE),
        (f"only the stock is turned onto the {waste}", KINDS[1:], ("waste",)),
        ("cards are never put back on the stock", KINDS[2:], ("stock",)),
    ):
        yield Clause(sentence, sources, targets, obvious=True)
    yield Clause("nothing is ever put on the reserve", KINDS, ("reserve",))


def _sources(table: Table) -> Iterator[Clause]:
    if table.rules.take_back:
        yield Clause(
            "a card comes back from a foundation only to the tableau",
            ("foundation",),
            ("cell", "foundation"),
        )
    else:
        yield Clause("nothing comes back from the foundations", ("foundation",), _PLAYABLE)
    if table.rules.take_back and table.rules.bases_compulsory:
        yield Clause(
            "a base card stays on its foundation",
            ("foundation",),
            _TABLEAU,
            lambda position, shift: len(position.piles[shift.source]) > 1,
        )
    for kind, name in (
        ("waste", table.spoken(WASTE)),
        ("reserve", "the reserve"),
        ("foundation", "a foundation"),
    ):
        sentence = f"only the top card of {name} can be played"
        yield Clause(sentence, (kind,), _PLAYABLE, _one_card, obvious=kind == "foundation")
    if table.rules.face_down:
        yield Clause(
            "face-down cards cannot be moved",
            ("tableau",),
            _PLAYABLE,
            lambda position, shift: (
                shift.size + position.unseen[shift.source] <= len(position.piles[shift.source])
            ),
        )


def _movable(table: Table) -> Iterator[Clause]:
    rules, pile = table.rules, table.words.pile

    def whole_pile(position: Position, shift: Shift) -> bool:
        return shift.size == len(position.piles[shift.source])

    gaps_are_room = rules.gaps in ("any", "reserve-or-tableau")  # any card may wait in one

    def room(position: Position, shift: Shift) -> int:
        cells = sum(not position.piles[at] for at in table.cells)
        gaps = sum(not position.piles[at] and at != shift.target for at in table.tableau)
        return (cells + 1) << gaps if gaps_are_room or _replaying_file.get() else cells + 1

    def is_run(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or all(
            builds_on(rules, card, under) for under, card in pairwise(moving(position, shift))
        )

    if rules.movable == "card":
        yield Clause(
            f"cards move from {pile} to {pile} one at a time", _TABLEAU, _TABLEAU, _one_card
        )
        return
    if rules.movable == "pile":
        yield Clause(f"only a whole {pile} moves to another {pile}", _TABLEAU, _TABLEAU, whole_pile)
    elif rules.movable == "pile-or-card":
        yield Clause(
            f"only a whole {pile} or its top card moves to another {pile}",
            _TABLEAU,
            _TABLEAU,
            lambda position, shift: shift.size == 1 or whole_pile(position, shift),
        )
    yield Clause(
        f"cards move together only if they run {_order(rules)}", _TABLEAU, _TABLEAU, is_run
    )
    if rules.movable == "supermove":
        places = f"free cells and empty {pile}s" if gaps_are_room else "free cells"
        yield Clause(
            f"a run moves only if {places} could carry it card by card",
            _TABLEAU,
            _TABLEAU,
            lambda position, shift: shift.size <= room(position, shift),
            lambda position, shift: f", and there is room for {room(position, shift)}",
        )


def _building(table: Table) -> Iterator[Clause]:
    rules = table.rules

    def of_fit(sentence: str, test: Callable[[Card, Card], bool], advise: bool = False) -> Clause:
        def allows(position: Position, shift: Shift) -> bool:
            return test(position.piles[shift.source][-shift.size], position.piles[shift.target][-1])

        def detail(position: Position, shift: Shift) -> str:
            return _wanted_on(rules, position.piles[shift.target][-1]) if advise else ""

        return Clause(sentence, KINDS, ("tableau",), allows, detail, of_fit=True)

    if not rules.build_on_base:
        base = f"any {rank_name(rules.base_rank)}" if rules.base_rank else "a card of the base rank"
        yield Clause(
            f"nothing is built on {base}",
            KINDS,
            ("tableau",),
            lambda position, shift: position.piles[shift.target][-1].rank != position.base_rank,
        )
    if not rules.wrap:
        yield of_fit(
            "nothing is built between ace and king",
            lambda card, under: {card.rank, under.rank} != {ACE, KING},
        )
    way = "down one rank at a time" if rules.direction == "down" else "one rank up or down"
    yield of_fit(
        f"{table.words.pile}s build {way}",
        lambda card, under: _ranks_fit(rules, card.rank, under.rank),
        advise=True,
    )
    yield of_fit(f"{table.words.pile}s build {_order(rules)}", partial(_suits_fit, rules))


def _wanted_on(rules: Rules, under: Card) -> str:
    fitting = [card for card in PACK if builds_on(rules, card, under)]
    if not fitting:
        return f", so nothing goes on {pretty(under)}"
    wanted = listed(map(pretty, fitting))
    if rules.build == "any-suit":
        wanted = f"any {listed(dict.fromkeys(rank_name(card.rank) for card in fitting))}"
    return f", so {pretty(under)} takes {wanted}"


def _gaps(table: Table) -> Iterator[Clause]:
    _, gap, waste = table.words
    if table.rules.gaps == "reserve-or-tableau" and table.rules.reserve:
        yield Clause(
            f"a {gap} takes a {waste} card only once the reserve is empty",
            ("waste",),
            ("gap",),
            lambda position, _: not position.piles[RESERVE],
        )
    elif table.rules.gaps == "waste":
        yield Clause(f"a {gap} takes only the top card of the {waste}", KINDS[2:], ("gap",))
    elif table.rules.gaps == "kings":
        yield Clause(
            f"a {gap} takes only a king, or a run that starts with one",
            KINDS,
            ("gap",),
            lambda position, shift: moving(position, shift)[0].rank == KING,
        )


def _cells(table: Table) -> Iterator[Clause]:
    if table.cells:
        yield Clause(
            "a cell holds one card",
            KINDS,
            ("cell",),
            lambda position, shift: shift.size == 1 and not position.piles[shift.target],
        )


def _foundations(table: Table) -> Iterator[Clause]:
    rules = table.rules

    def takes_top(position: Position, shift: Shift) -> bool:
        piles, homes = position.piles, table.homes(position.base_rank)
        return (shift.target, len(piles[shift.target])) in homes[piles[shift.source][-1]]

    def in_order(position: Position, shift: Shift) -> bool:
        if shift.size == 1:
            return True
        height = len(position.piles[shift.target])
        wanted = table.sequence(shift.target, position.base_rank)[height : height + shift.size]
        return moving(position, shift)[::-1] == wanted

    def starts_none(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or not any(
            map(position.foundation_started_by, moving(position, shift))
        )

    if not rules.lifts:
        yield Clause("cards go to a foundation one at a time", _TABLEAU, ("foundation",), _one_card)
    order = "foundations build up in suit"
    if rules.foundations == "up-and-down":
        order = "aces build up in suit and kings down"
    yield Clause(order, KINDS, ("foundation",), takes_top, _wanted_next)
    if rules.lifts:
        yield Clause(
            "a sequence is lifted only if it is of one suit and runs the foundation's way",
            _TABLEAU,
            ("foundation",),
            in_order,
        )
        yield Clause(
            "a lifted sequence cannot include a card that would start a foundation",
            _TABLEAU,
            ("foundation",),
            starts_none,
        )


def _wanted_next(position: Position, shift: Shift) -> str:
    table, card = position.table, position.piles[shift.source][-1]
    suit = table.foundation[shift.target].suit
    if suit != card.suit:
        return f", and {table.names[shift.target]} is for {SUIT_NAMES[suit]}"
    wanted = {
        pretty(needed): None
        for place, _ in table.homes(position.base_rank)[card]
        for needed in table.sequence(place, position.base_rank)[len(position.piles[place]) :][:1]
    }
    if taking := position.foundations_taking(card):
        other_kind = table.foundation[taking[0]].group != table.foundation[shift.target].group
        where = table.spoken_kind(taking[0]) if other_kind else table.names[taking[0]]
        return f", and it fits {where} instead"
    return f", and {SUIT_NAMES[suit]} need {listed(wanted)} next"


def _one_card(position: Position, shift: Shift) -> bool:
    return shift.size == 1


def _order(rules: Rules) -> str:
    suits = {
        "alternate-colors": "in alternating colours",
        "same-suit": "in suit",
        "any-suit": "in any suit",
    }
    way = "down" if rules.direction == "down" else "up or down"
    return f"{way} {suits[rules.build]}"
