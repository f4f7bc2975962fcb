"""Games whose cards are thrown out: in pairs, or when a higher card shows."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ..cards import ACE, Card, a_rank, pretty
from ..description import Shift, Table
from ..pile_spec import IN_PLAY
from ..position import Position
from .clause import Clause, is_one_card


def discard_clauses(table: Table) -> Iterator[Clause]:
    if table.removes == "pairs":
        yield from _pairs(table)
    elif table.removes == "outranked":
        yield Clause(
            "cards are discarded one at a time",
            table.everywhere,
            table.foundations,
            is_one_card,
            obvious=True,
        )
        yield Clause(
            "a card is discarded only while a higher card of its suit tops a pile, with aces high",
            table.everywhere,
            table.foundations,
            lambda position, shift: outranking(position, shift.source) is not None,
            of_building=True,
        )


def discard_candidates(position: Position) -> list[Shift]:
    """A pair is listed once, from the earlier of its places."""
    table, piles = position.table, position.piles
    places = sorted(
        at
        for at in (*table.exposed, *table.of("stock"))
        if piles[at] and not position.is_covered(at)
    )
    found = [Shift(place, table.foundations[0]) for place in places]
    if table.removes == "pairs":
        pairs = combinations(places, 2)
        found += [
            Shift(a, b) for a, b in pairs if piles[a][-1].rank + piles[b][-1].rank == table.ranks
        ]
    return found


def outranking(position: Position, place: int) -> Card | None:
    """A tableau pile's top card that beats the top card of `place`."""
    card, piles = position.piles[place][-1], position.piles
    tops = (
        piles[at][-1] for at in position.table.tableau if piles[at] and not position.is_covered(at)
    )
    rivals = (top for top in tops if top.suit == card.suit and card.rank != ACE)
    return next((top for top in rivals if top.rank > card.rank or top.rank == ACE), None)


def _pairs(table: Table) -> Iterator[Clause]:
    total, in_play = table.ranks, table.of(*IN_PLAY)

    def ranks(position: Position, shift: Shift) -> list[int]:
        return [position.piles[place][-1].rank for place in shift[:2]]

    def wanted(position: Position, shift: Shift) -> str:
        card = position.piles[shift.source][-1]
        partner = f"pairs with {a_rank(total - card.rank)}" if card.rank < total else "goes alone"
        return f", so {pretty(card)} {partner}"

    yield Clause("a pair is two cards", in_play, in_play, obvious=True, onto="gap")
    yield Clause(
        f"two cards are discarded together if their ranks add up to {total}",
        in_play,
        in_play,
        lambda position, shift: sum(ranks(position, shift)) == total,
        wanted,
        onto="card",
        of_building=True,
    )
    yield Clause(
        f"only {a_rank(total)} is discarded alone",
        in_play,
        table.foundations,
        lambda position, shift: position.piles[shift.source][-1].rank == total,
        wanted,
    )
