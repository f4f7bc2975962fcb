"""A row of cards that closes up, as each card is covered by a later one that matches it."""

from __future__ import annotations

from collections.abc import Iterator

from ..description import Shift, Table
from ..position import Position
from .clause import Clause

JUMPS = (1, 3)


def accordion_clauses(table: Table) -> Iterator[Clause]:
    def matches(position: Position, shift: Shift) -> bool:
        card, under = (position.piles[place][-1] for place in shift[:2])
        return card.suit == under.suit or card.rank == under.rank

    places = table.tableau
    yield Clause(
        "a card is discarded only by being covered", places, table.foundations, obvious=True
    )
    yield Clause("a card moves only onto another card", places, places, onto="gap", obvious=True)
    yield Clause(
        "a card moves onto the card just before it, or onto the third card before it",
        places,
        places,
        lambda position, shift: shift.source - shift.target in JUMPS,
    )
    sentence = "the two cards must have the same suit or the same rank"
    yield Clause(sentence, places, places, matches, onto="card")


def accordion_candidates(position: Position) -> list[Shift]:
    places = position.table.tableau
    sources = (place for place in places if position.piles[place])
    return [Shift(at, at - jump) for at in sources for jump in JUMPS if at - jump in places]
