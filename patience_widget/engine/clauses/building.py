"""What may be put on a card, in a gap or in a cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..cards import ACE, ALL_RANKS, Card, a_rank, pretty, rank_name
from ..description import Shift, Table
from ..errors import listed
from ..pile_spec import KINDS, Order
from ..position import Position
from .clause import Clause, direction_words, is_one_card


def building_clauses(table: Table) -> Iterator[Clause]:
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
        yield from _building_on(table, [at for at in targets if at != table.hole], order)
    if (hole := table.hole) is not None and (way := table.specs[hole].builds):
        yield from _building_on(table, [hole], way)
        sentence = f"cards go on {table.spoken(hole)} one at a time"
        yield Clause(sentence, table.everywhere, [hole], is_one_card, obvious=True)


def _building_on(table: Table, targets: Sequence[int], order: Order) -> Iterator[Clause]:
    def clause(sentence: str, test: Callable[[Card, Card], bool], advise: bool = False) -> Clause:
        def allows(position: Position, shift: Shift) -> bool:
            return test(position.piles[shift.source][-shift.size], position.piles[shift.target][-1])

        def detail(position: Position, shift: Shift) -> str:
            return _wanted_on(table, order, position.piles[shift.target][-1]) if advise else ""

        return Clause(sentence, table.everywhere, targets, allows, detail, "card", of_building=True)

    if not (order.steps and targets):
        return
    if not order.wraps:
        yield clause(
            f"nothing is built between ace and {rank_name(table.ranks)}",
            lambda card, under: {card.rank, under.rank} != {ACE, table.ranks},
        )
    piles, way = f"{table.words.pile}s", direction_words(order)
    if table.hole in targets:
        sentence = f"{table.spoken(targets[0])} takes a card one rank higher or lower, of any suit"
        yield clause(sentence, order.ranks_fit, advise=True)
        return
    step = f"{way} one rank at a time" if len(order.steps) == 1 else f"one rank {way}"
    yield clause(f"{piles} build {step}", order.ranks_fit, advise=True)
    yield clause(f"{piles} build {way} {order.suits.words}", order.suits_fit)


def _wanted_on(table: Table, order: Order, under: Card) -> str:
    fitting = [card for card in dict.fromkeys(table.cards) if order.fits(card, under)]
    if not fitting:
        return f", so nothing goes on {pretty(under)}"
    wanted = listed(map(pretty, fitting))
    if len({card.suit for card in fitting}) == len(set(table.suits)):
        wanted = f"any {listed(dict.fromkeys(rank_name(card.rank) for card in fitting))}"
    return f", so {pretty(under)} takes {wanted}"


def gap_clauses(table: Table) -> Iterator[Clause]:
    def takes_rank(position: Position, shift: Shift) -> bool:
        return position.moving(shift)[0].rank in table.specs[shift.target].gap_ranks

    takes = f"a {table.words.gap} takes"
    for spec, targets in table.grouped(lambda s: s.kind == "tableau" and s.receives and s).items():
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
            only = f"only {listed(map(a_rank, sorted(spec.gap_ranks)))}"
            if spec.run_order:
                only += f", or a {'group' if spec.sizes.any_order else 'run'} that starts with one"
            yield Clause(f"{takes} {only}", table.everywhere, targets, takes_rank, onto="gap")


def capacity_clauses(table: Table) -> Iterator[Clause]:
    def has_room(position: Position, shift: Shift) -> bool:
        cards = len(position.piles[shift.target]) + shift.size
        return cards <= (table.specs[shift.target].capacity or cards)

    for spec, targets in table.grouped(
        lambda spec: spec.capacity is not None and spec.receives and spec
    ).items():
        cards = "one card" if spec.capacity == 1 else f"at most {spec.capacity} cards"
        sentence = f"a {table.word(spec.kind)} holds {cards}"
        yield Clause(sentence, table.everywhere, targets, has_room)
