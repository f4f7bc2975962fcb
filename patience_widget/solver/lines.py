"""Turning what a move is for into the moves that make it."""

from __future__ import annotations

from ..engine.cards import Card
from ..engine.clauses import builds_on
from ..engine.effects import played
from ..engine.legality import broken_clause, first_twin, legal_shifts
from ..engine.table import REDEAL, RESERVE, STOCK, TURN, WASTE, Position, Shift


class Line:
    """Legal moves, one after another from `start`."""

    def __init__(self, start: Position) -> None:
        self.shifts: list[Shift] = []
        self.positions = [start]

    @property
    def end(self) -> Position:
        return self.positions[-1]

    def allows(self, shift: Shift) -> bool:
        piles = self.end.piles
        return (
            shift.source != shift.target
            and shift.size <= len(piles[shift.source])
            and broken_clause(self.end, shift) is None
        )

    def play(self, shift: Shift) -> bool:
        """Add `shift`, if it is legal."""
        if not self.allows(shift):
            return False
        self.positions.append(played(self.end, shift))
        self.shifts.append(shift)
        return True

    def then(self, shifts: list[Shift]) -> Line:
        """A longer copy."""
        line = Line(self.positions[0])
        line.shifts, line.positions = list(self.shifts), list(self.positions)
        for shift in shifts:
            if not line.play(shift):
                raise AssertionError("the solver made a move that the engine refuses")
        return line

    def turn_to(self, card: Card) -> bool:
        """Turn until `card` tops the waste, or has left by a compulsory move."""
        redealt = False
        while card in self.end.piles[WASTE] or card in self.end.piles[STOCK]:
            if self.end.piles[WASTE][-1:] == (card,):
                break
            if not self.play(TURN):
                if redealt or not self.play(REDEAL):
                    return False
                redealt = True
        return True

    def put_up(self, source: int) -> bool:
        position = self.end
        taking = position.foundations_taking(position.piles[source][-1])
        return bool(taking) and self.play(Shift(source, first_twin(position, taking[0])))


def follow_ladder_step(line: Line, card: Card, up: bool) -> None:
    """Send `card` to its foundation or onto the tableau, first moving runs about as needed."""
    line.turn_to(card)
    table = line.end.table
    while not line.end.is_won():
        piles = line.end.piles
        source = next((at for at in (WASTE, RESERVE, *table.tableau) if card in piles[at]), None)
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
        helps = under is card if up else builds_on(table.rules, card, under)
        return 1 - onto if helps else 3

    between = (
        s for s in legal_shifts(position) if s.source in table.tableau and s.target in table.tableau
    )
    best = min(between, key=rank)
    assert rank(best) < 3, "the kernel made a move that the engine cannot"
    return best
