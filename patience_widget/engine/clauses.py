"""Each rule of play, stated once: the moves it covers, its test, and its words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise
from typing import NamedTuple

from .cards import ACE, ALL_RANKS, KING, PACK, SUIT_NAMES, SUITS, Card, pretty, rank_name
from .description import GROUP_WORDS, KINDS, Order, Shift, Sizes, Table
from .errors import counted, listed
from .position import Position

_replaying_file = ContextVar("replaying_file", default=False)


class Clause(NamedTuple):
    sentence: str
    sources: Sequence[int]
    targets: Sequence[int]
    allows: Callable[[Position, Shift], bool] = lambda position, shift: False
    detail: Callable[[Position, Shift], str] = lambda position, shift: ""
    onto: str = "any"  # or it covers only moves onto a "card", or into a "gap"
    obvious: bool = False  # the rules text leaves it out until a move breaks it
    of_building: bool = False  # any card that is the next in its target's order obeys it


def clauses(table: Table) -> list[Clause]:
    """The rules in force, in the order in which a move is held to them."""
    topics = _stock, _sources, _runs, _building, _gaps, _capacities, _foundations
    return [each for topic in topics for each in topic(table) if each.sources and each.targets]


@contextmanager
def replaying_file() -> Iterator[None]:
    """Within this, every gap is room for a supermove, since files of format 1 may count on it."""
    token = _replaying_file.set(True)
    try:
        yield
    finally:
        _replaying_file.reset(token)


def _stock(table: Table) -> Iterator[Clause]:
    waste, redeals = table.words.waste, table.redeals
    stocks, wastes = table.of("stock"), table.of("waste")
    yield Clause(
        "the stock is turned until it is empty",
        stocks,
        wastes or stocks,
        lambda position, shift: bool(position.piles[shift.source]),
        obvious=True,
    )
    if redeals is not None:
        yield Clause(
            f"this game allows {counted(redeals, 'redeal') if redeals else 'no redeal'}",
            wastes,
            stocks,
            lambda position, _: position.redeals_left != 0,
        )
    yield Clause(
        f"the {waste} is turned over only when the stock is empty",
        wastes,
        stocks,
        lambda position, shift: not position.piles[shift.target],
        obvious=redeals == 0,
    )
    onto = table.word(table.turns_onto)
    for sentence, sources, targets in (
        (f"cards leave the stock only by being turned onto the {onto}", stocks, _receivers(table)),
        (f"only the stock is turned onto the {waste}", table.of(*KINDS[1:]), wastes),
        ("cards are never put back on the stock", table.of(*KINDS[2:]), stocks),
    ):
        yield Clause(sentence, sources, targets, obvious=True)
    closed = table.grouped(lambda spec: spec.kind in KINDS[2:] and not spec.receives and spec.kind)
    for kind, targets in closed.items():
        yield Clause(f"nothing is ever put on the {kind}", table.everywhere, targets)


def _sources(table: Table) -> Iterator[Clause]:
    receivers = _receivers(table)
    for (kind, kinds), places in table.grouped(lambda spec: (spec.kind, spec.gives_to)).items():
        if kind == "foundation" and kinds:
            sentence = f"a card comes back from a foundation only to the {listed(kinds)}"
        elif kind == "foundation":
            sentence = "nothing comes back from the foundations"
        else:
            where = f"only to the {listed(kinds)}" if kinds else "nowhere"
            sentence = f"a {table.word(kind)} card goes {where}"
        if kind != "stock":
            yield Clause(sentence, places, [at for at in receivers if table.kinds[at] not in kinds])
    yield Clause(
        "a base card stays on its foundation",
        table.where(lambda spec: spec.foundation and spec.gives_to and table.bases_go_up),
        receivers,
        lambda position, shift: len(position.piles[shift.source]) > 1,
    )
    singles = table.grouped(lambda spec: not spec.builds and spec.capacity != 1 and spec.kind)
    singles.pop("stock", None)
    for kind, places in singles.items():
        name = f"{'the' if len(places) == 1 else 'a'} {table.word(kind)}"
        sentence = f"only the top card of {name} can be played"
        yield Clause(sentence, places, receivers, _one_card, obvious=kind == "foundation")
    yield Clause(
        "face-down cards cannot be moved",
        table.where(lambda spec: spec.builds and spec.face_down),
        receivers,
        lambda position, shift: (
            shift.size + position.unseen[shift.source] <= len(position.piles[shift.source])
        ),
    )
    yield Clause(
        "a card is played only once no other lies over it",
        table.where(lambda spec: spec.covered_by),
        receivers,
        lambda position, shift: not position.is_covered(shift.source),
    )


def _runs(table: Table) -> Iterator[Clause]:
    groups = table.grouped(lambda spec: spec.builds and (spec.sizes, spec.run_order))
    for (sizes, order), sources in groups.items():
        yield from _runs_from(table, sources, sizes, order)


def _runs_from(
    table: Table, sources: Sequence[int], sizes: Sizes, order: Order | None
) -> Iterator[Clause]:
    pile, targets = table.words.pile, table.tableau
    if order is None:
        yield Clause(f"cards move from {pile} to {pile} one at a time", sources, targets, _one_card)
        return

    def is_whole_or_single(position: Position, shift: Shift) -> bool:
        return shift.size == len(position.piles[shift.source]) or (shift.size == 1 and sizes.single)

    def is_run(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or all(
            order.fits(card, under) for under, card in pairwise(position.moving(shift))
        )

    roomy = [at for at in table.tableau if table.specs[at].holds_any_card]

    def room(position: Position, shift: Shift) -> int:
        cells = sum(not position.piles[at] for at in table.cells)
        gaps = table.tableau if _replaying_file.get() else roomy
        return (cells + 1) << sum(not position.piles[at] and at != shift.target for at in gaps)

    if not sizes.part:
        sentence = f"only a whole {pile}{' or its top card' * sizes.single} moves to another {pile}"
        yield Clause(sentence, sources, targets, is_whole_or_single)
    sentence = f"cards move together only if they run {_way(order)} {order.suits.words}"
    yield Clause(sentence, sources, targets, is_run)
    if sizes.needs_room:
        places = f"free cells and empty {pile}s" if roomy else "free cells"
        yield Clause(
            f"a run moves only if {places} could carry it card by card",
            sources,
            targets,
            lambda position, shift: shift.size <= room(position, shift),
            lambda position, shift: f", and there is room for {room(position, shift)}",
        )


def _building(table: Table) -> Iterator[Clause]:
    base = f"any {rank_name(table.base_rank)}" if table.base_rank else "a card of the base rank"
    yield Clause(
        f"nothing is built on {base}",
        table.everywhere,
        table.where(lambda spec: not spec.builds_on_base),
        lambda position, shift: position.piles[shift.target][-1].rank != position.base_rank,
        onto="card",
    )
    unbuilt = table.where(lambda spec: spec.gap_ranks and not spec.builds and spec.capacity != 1)
    yield Clause("no card is built on another", table.everywhere, unbuilt, onto="card")
    for order, targets in table.grouped(lambda spec: spec.builds).items():
        yield from _building_on(table, targets, order)


def _building_on(table: Table, targets: Sequence[int], order: Order) -> Iterator[Clause]:
    def clause(sentence: str, test: Callable[[Card, Card], bool], advise: bool = False) -> Clause:
        def allows(position: Position, shift: Shift) -> bool:
            return test(position.piles[shift.source][-shift.size], position.piles[shift.target][-1])

        def detail(position: Position, shift: Shift) -> str:
            return _wanted_on(order, position.piles[shift.target][-1]) if advise else ""

        return Clause(sentence, table.everywhere, targets, allows, detail, "card", of_building=True)

    if not order.wraps:
        yield clause(
            "nothing is built between ace and king",
            lambda card, under: {card.rank, under.rank} != {ACE, KING},
        )
    piles, way = f"{table.words.pile}s", _way(order)
    step = f"{way} one rank at a time" if len(order.steps) == 1 else f"one rank {way}"
    yield clause(f"{piles} build {step}", order.ranks_fit, advise=True)
    yield clause(f"{piles} build {way} {order.suits.words}", order.suits_fit)


def _wanted_on(order: Order, under: Card) -> str:
    fitting = [card for card in PACK if order.fits(card, under)]
    if not fitting:
        return f", so nothing goes on {pretty(under)}"
    wanted = listed(map(pretty, fitting))
    if len({card.suit for card in fitting}) == len(SUITS):
        wanted = f"any {listed(dict.fromkeys(rank_name(card.rank) for card in fitting))}"
    return f", so {pretty(under)} takes {wanted}"


def _gaps(table: Table) -> Iterator[Clause]:
    def takes_rank(position: Position, shift: Shift) -> bool:
        return position.moving(shift)[0].rank in table.specs[shift.target].gap_ranks

    takes = f"a {table.words.gap} takes"
    for spec, targets in table.grouped(lambda s: bool(s.builds or s.gap_ranks) and s).items():
        if not spec.gap_ranks:
            yield Clause(f"{takes} no card", table.everywhere, targets, onto="gap")
            continue
        if kinds := spec.gap_waits:
            yield Clause(
                f"{takes} a {listed(map(table.word, kinds))} card only once the reserve is empty",
                table.of(*kinds),
                targets,
                lambda position, _: not position.held(table.reserves),
                onto="gap",
            )
        if others := [kind for kind in KINDS if kind not in spec.gap_sources]:
            what = "cards from" if "tableau" in spec.gap_sources else "the top card of"
            only = f"only {what} the {listed(map(table.word, spec.gap_sources))}"
            yield Clause(f"{takes} {only}", table.of(*others), targets, onto="gap")
        if spec.gap_ranks != ALL_RANKS:
            ranks = [rank_name(rank) for rank in sorted(spec.gap_ranks)]
            only = f"only a {listed(ranks)}, or a run that starts with one"
            yield Clause(f"{takes} {only}", table.everywhere, targets, takes_rank, onto="gap")


def _capacities(table: Table) -> Iterator[Clause]:
    def has_room(position: Position, shift: Shift) -> bool:
        cards = len(position.piles[shift.target]) + shift.size
        return cards <= (table.specs[shift.target].capacity or cards)

    for spec, targets in table.grouped(lambda spec: spec.capacity is not None and spec).items():
        cards = "one card" if spec.capacity == 1 else f"at most {spec.capacity} cards"
        sentence = f"a {table.word(spec.kind)} holds {cards}"
        yield Clause(sentence, table.everywhere, targets, has_room)


def _foundations(table: Table) -> Iterator[Clause]:
    def takes_top(position: Position, shift: Shift) -> bool:
        piles, homes = position.piles, table.homes(position.base_rank)
        return (shift.target, len(piles[shift.target])) in homes[piles[shift.source][-1]]

    def in_order(position: Position, shift: Shift) -> bool:
        if shift.size == 1:
            return True
        height = len(position.piles[shift.target])
        wanted = table.sequence(shift.target, position.base_rank)[height : height + shift.size]
        return position.moving(shift)[::-1] == wanted

    def starts_none(position: Position, shift: Shift) -> bool:
        return shift.size == 1 or not any(
            map(position.foundation_started_by, position.moving(shift))
        )

    targets, lifting = table.foundations, table.where(lambda spec: spec.lifts)
    others = table.where(lambda spec: spec.builds and not spec.lifts)
    yield Clause("cards go to a foundation one at a time", others, targets, _one_card)
    order = "foundations build up in suit"
    if "FK" in table.groups:
        order = "aces build up in suit and kings down"
    yield Clause(order, table.everywhere, targets, takes_top, _wanted_next, of_building=True)
    sentence = "a sequence is lifted only if it is of one suit and runs the foundation's way"
    yield Clause(sentence, lifting, targets, in_order)
    sentence = "a lifted sequence cannot include a card that would start a foundation"
    yield Clause(sentence, lifting, targets, starts_none)


def _wanted_next(position: Position, shift: Shift) -> str:
    table, card = position.table, position.piles[shift.source][-1]
    suit, _, group = table.foundation[shift.target]
    if suit != card.suit:
        return f", and {table.names[shift.target]} is for {SUIT_NAMES[suit]}"
    wanted = {
        pretty(needed): None
        for place, _ in table.homes(position.base_rank)[card]
        for needed in table.sequence(place, position.base_rank)[len(position.piles[place]) :][:1]
    }
    if taking := position.foundations_taking(card):
        other = table.foundation[taking[0]].group
        where = table.names[taking[0]] if other == group else GROUP_WORDS[other]
        return f", and it fits {where} instead"
    return f", and {SUIT_NAMES[suit]} need {listed(wanted)} next"


def _receivers(table: Table) -> tuple[int, ...]:
    return table.where(lambda spec: spec.receives)


def _one_card(position: Position, shift: Shift) -> bool:
    return shift.size == 1


def _way(order: Order) -> str:
    return listed("up" if step > 0 else "down" for step in order.steps)
