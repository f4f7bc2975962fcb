"""Lines of play."""

from __future__ import annotations

from collections.abc import Iterable

from .cards import Card
from .description import Shift
from .effects import played
from .legality import first_twin, is_legal
from .position import Position


class Line:
    """Legal moves, one after another from `start`."""

    def __init__(self, start: Position) -> None:
        self.shifts: list[Shift] = []
        self.positions = [start]

    @property
    def end(self) -> Position:
        return self.positions[-1]

    def play(self, shift: Shift | None) -> bool:
        """Add `shift`, if the game has such a move and it is legal."""
        if not (shift and is_legal(end := self.positions[-1], shift)):
            return False
        self.positions.append(played(end, shift))
        self.shifts.append(shift)
        return True

    def then(self, shifts: Iterable[Shift]) -> Line:
        """A longer copy."""
        line = Line(self.positions[0])
        line.shifts, line.positions = list(self.shifts), list(self.positions)
        for shift in shifts:
            if not line.play(shift):
                raise AssertionError("the solver made a move that the engine refuses")
        return line

    def turn_to(self, card: Card) -> bool:
        """Turn until `card` tops the waste, or has left by a compulsory move."""
        table, redealt = self.end.table, False
        while card in (waste := (end := self.positions[-1]).waste) or card in end.stock:
            if waste[-1:] == (card,):
                break
            if not (end.stock and self.play(table.turn)):
                if redealt or not self.play(table.redeal):
                    return False
                redealt = True
        return True

    def put_up(self, source: int) -> bool:
        position = self.end
        taking = position.foundations_taking(position.piles[source][-1])
        return bool(taking) and self.play(Shift(source, first_twin(position, taking[0])))
