"""The player called "greedy": it makes the first useful move, and never rearranges."""

from ...engine.description import Shift
from ...engine.position import Position
from .referee import Chooser, Referee


def greedy() -> Chooser:
    redealt = set()

    def choose(referee: Referee) -> Shift | None:
        position = referee.position
        ranked = [(rank, -s.size, s) for s in referee.legal if (rank := _greed(position, s))]
        shift = min(ranked)[2] if ranked else None
        if shift == position.table.redeal and not position.table.reshuffles:
            if position.piles in redealt:
                return None  # a whole pass changed nothing
            redealt.add(position.piles)
        return shift

    return choose


def _greed(position: Position, shift: Shift) -> int | None:
    """Lower comes first. A card that is built on another never moves again except to go up."""
    table, (source, target, size) = position.table, shift
    if shift in table.stock_moves:
        return 7
    if source in table.foundations:
        return None
    if target in table.out_places or table.is_pair(shift) or table.mechanic == "accordion":
        return 1
    if table.mechanic == "grid":
        # A 2 that starts a row stays there.
        return (
            None
            if (source - table.tableau.start) % table.ranks == 0
            and position.piles[source][0].rank == 2
            else 4
        )
    pile, onto_card = position.piles[source], bool(position.piles[target])
    under = len(pile) - size
    if source in table.tableau and under > position.unseen[source]:
        if pile[under - 1] in table.supports[pile[under]]:
            return None
    if target in table.cells:
        return 8 if source in table.tableau and under else None
    if source in table.reserves:
        return 2 if onto_card else 3
    if source == table.waste:
        return 5 if onto_card else 6
    if onto_card:
        return 4
    return 6 if under or source in table.cells else None
