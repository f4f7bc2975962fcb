"""A grid of cards with gaps, whose rows are sorted by moving cards into the gaps."""

from __future__ import annotations

from collections.abc import Iterator

from ..cards import KING, PACK, Pile, card_of, pretty
from ..description import Shift, Table
from ..position import Position
from .clause import Clause


def grid_clauses(table: Table) -> Iterator[Clause]:
    def fits(position: Position, shift: Shift) -> bool:
        return position.piles[shift.source][-1] in wanted_in_gap(position, shift.target)

    def wanted(position: Position, shift: Shift) -> str:
        cards = wanted_in_gap(position, shift.target)
        return f", so this one takes {pretty(cards[0]) if cards else 'nothing'}"

    places, firsts = table.tableau, table.tableau[:: table.ranks]
    others = [place for place in places if place not in firsts]
    yield Clause("a card moves only into a gap", places, places, onto="card")
    yield Clause("a gap at the left end of a row takes any 2", places, firsts, fits, onto="gap")
    sentence = "a gap takes the next card, in suit, after the one on its left"
    yield Clause(sentence, places, others, fits, wanted, onto="gap")


def grid_candidates(position: Position) -> list[Shift]:
    places, piles = position.table.tableau, position.piles
    wanted = {gap: wanted_in_gap(position, gap) for gap in places if not piles[gap]}
    cards = {card for each in wanted.values() for card in each}
    sources = [at for at in places if piles[at] and piles[at][0] in cards]
    return [Shift(at, gap) for at in sources for gap in wanted if piles[at][0] in wanted[gap]]


def wanted_in_gap(position: Position, gap: int) -> Pile:
    table = position.table
    if (gap - table.tableau.start) % table.ranks == 0:
        return PACK[1::KING]
    left = position.piles[gap - 1]
    return (
        (card_of(left[0].rank + 1, left[0].suit),)
        if left and 0 < left[0].rank < table.ranks
        else ()
    )
