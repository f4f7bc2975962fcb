"""The player called "beginner": it makes the move that looks best, and never goes round."""

import random
from collections.abc import Hashable

from ...engine.description import Shift
from ...engine.effects import shifted
from ...engine.masking import masked
from ...engine.position import Position
from .referee import MOST_IDLE_MOVES, Referee
from .rules_of_thumb import merits

_PATIENCE = 150  # moves that gain nothing, since the last progress
_PASS = 30  # a pass through the stock uses up this much of it
_WHIM = 12  # how far chance may raise the merit of such a move


class Beginner:
    def __init__(self, dice: random.Random) -> None:
        self._dice, self._patience = dice, _PATIENCE
        self._seen: set[Hashable] = set()

    def choose(self, referee: Referee) -> Shift | None:
        """A move that gains something, or else the stock, or else a try. None resigns."""
        known = masked(referee.position)
        table = known.table
        self._seen.add(known.piles)
        if not referee.idle:
            self._patience = _PATIENCE
        if referee.idle + 1 >= MOST_IDLE_MOVES:
            return None
        moves = [shift for shift in referee.legal if shift not in table.stock_moves]
        # If a card can go out, the other moves need no thought.
        for choices in ([shift for shift in moves if shift.target in table.out_places], moves):
            rated = merits(known, choices) if choices else []
            gains = sorted((each for each in rated if each[0] > 0), key=lambda each: -each[0])
            if shift := self._first_new(known, gains):
                return shift
        for shift in table.stock_moves:
            if shift in referee.legal and self._is_new(known, shift):
                self._patience -= _PASS * (shift == table.redeal)
                return shift
        if self._patience <= 0:
            return None
        self._patience -= 1
        tries = [(merit + _WHIM * self._dice.random(), s) for merit, s in rated if merit <= 0]
        return self._first_new(known, sorted(tries, reverse=True))

    def _first_new(self, known: Position, rated: list[tuple[float, Shift]]) -> Shift | None:
        return next((shift for _, shift in rated if self._is_new(known, shift)), None)

    def _is_new(self, known: Position, shift: Shift) -> bool:
        if shift == known.table.redeal and known.table.reshuffles:
            return True
        after = shifted(known, shift)
        if after.unseen != known.unseen:
            return True
        # Noted now as well, since a compulsory move may hide that it was reached.
        is_new = after.piles not in self._seen
        self._seen.add(after.piles)
        return is_new
