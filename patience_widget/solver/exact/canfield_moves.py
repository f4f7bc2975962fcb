"""The moves that the Canfield specialist means. It says only which card goes up or down."""

from collections.abc import Callable

from ...engine.cards import Card
from ...engine.description import Shift
from ...engine.legality import legal_shifts
from ...engine.lines import Line
from ...engine.position import Position
from .packing import canfield_bits


def canfield_line(
    position: Position, steps: list[int], until: Callable[[Position], bool] = Position.is_won
) -> Line:
    cards = {bit: card for card, bit in canfield_bits(position.base_rank).items()}
    line = Line(position)
    for step in steps:
        if not until(line.end):
            _follow(line, cards[step % 2**52], up=step >> 52 == 1)
    return line


def _follow(line: Line, card: Card, up: bool) -> None:
    """Send `card` to its foundation or onto the tableau, first moving runs about as needed."""
    line.turn_to(card)
    table = line.end.table
    while not line.end.is_won():
        piles = line.end.piles
        sources = (*table.exposed, *table.foundations) if table.takes_back else table.exposed
        source = next((at for at in sources if card in piles[at]), None)
        if source is None:
            return  # it went up by itself
        size = len(piles[source]) - piles[source].index(card)
        if up and size == 1 and line.put_up(source):
            return
        targets = sorted(table.tableau, key=lambda at: not piles[at])
        if not up and any(line.play(Shift(source, target, size)) for target in targets):
            return
        line.play(_clearing(line.end, card, up))


def _clearing(position: Position, card: Card, up: bool) -> Shift:
    """A move that uncovers `card`, or a place for it; failing that, one that opens a gap."""
    table, piles = position.table, position.piles

    def rank(shift: Shift) -> int:
        pile, onto = piles[shift.source], bool(piles[shift.target])
        if shift.size == len(pile):
            return 2 if onto else 3
        under = pile[-shift.size - 1]
        helps = under is card if up else table.builds_on(card, under)
        return 1 - onto if helps else 3

    between = (
        s for s in legal_shifts(position) if s.source in table.tableau and s.target in table.tableau
    )
    best = min(between, key=rank)
    assert rank(best) < 3, "the kernel made a move that the engine cannot"
    return best
