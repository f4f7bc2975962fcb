"""Turning points: positions on the way to winning a deal, where most of the moves would lose it."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..engine.dealing import FIRST_LONG_DEAL, numbered_deal
from ..engine.description import Shift, Table
from ..engine.effects import played, settled
from ..engine.legality import legal_shifts, stock_move
from ..engine.position import Position
from ..engine.progress import position_key
from .difficulty import Difficulty
from .exact.search import Budget, search_position, shortened_win

# The most positions that it may take to prove that all of a puzzle's wrong moves lose.
GRADES: dict[Difficulty, int] = {"easy": 50, "medium": 500, "hard": 5000}
_FEWEST_CHOICES, _MOST_CHOICES = 3, 9
_FEWEST_MOVES = 6  # from a puzzle to the win
_DEAL_POSITIONS = 100_000
# The search gives up after so many deals, or positions, without a puzzle.
MOST_DEALS, _MOST_POSITIONS = 100, 4_000_000


class TurningPoint(NamedTuple):
    position: Position
    deal: int
    played: tuple[Shift, ...]  # since the deal
    keeping: list[Shift]
    losing: list[Shift]
    waiting: list[Shift]  # those that decide nothing, since the same position can be had back
    choices: int  # the keeping and losing moves, with those that come to the same thing as one
    answers: int  # the keeping moves, counted likewise
    proof: int  # positions searched to prove the losses

    @property
    def grade(self) -> Difficulty:
        return next(grade for grade, most in GRADES.items() if self.proof <= most)


def turning_points(
    table: Table, dice: random.Random, grade: Difficulty | None, cards: int
) -> Iterator[TurningPoint]:
    """One from each deal that has one, with at most `cards` still to get out."""
    search = _Search(grade, cards)
    for number in dice.sample(range(1, FIRST_LONG_DEAL), FIRST_LONG_DEAL - 1):
        if search.deals >= MOST_DEALS or search.positions >= _MOST_POSITIONS:
            return
        if point := search.in_deal(table, number, dice):
            yield point
            search = _Search(grade, cards)


class _Search:
    def __init__(self, grade: Difficulty | None, cards: int) -> None:
        self._grade, self._cards = grade, cards
        self.deals = self.positions = 0

    def in_deal(self, table: Table, number: int, dice: random.Random) -> TurningPoint | None:
        budget = Budget(_DEAL_POSITIONS)
        win = search_position(settled(numbered_deal(table.rules, number)), budget).line
        self.deals, self.positions = self.deals + 1, self.positions + budget.searched
        if win is None:
            return None
        win = shortened_win(win, budget)
        moments = list(range(1, len(win.shifts) - _FEWEST_MOVES))
        dice.shuffle(moments)
        for at in moments:
            point = TurningPoint(win.positions[at], number, tuple(win.shifts[:at]), [], [], [], 0, 0, 0)
            if point.position.cards_left() <= self._cards and self.positions < _MOST_POSITIONS:
                if (judged := self._judged(point, win.shifts[at])) and self._grade in (None, judged.grade):
                    return judged
        return None

    def _judged(self, point: TurningPoint, winning: Shift) -> TurningPoint | None:
        """With every move's verdict proved, if at most a third of the choices keep the win."""
        position = point.position
        choices: dict[Hashable, list[Shift]] = {}
        for shift in legal_shifts(position):
            choices.setdefault(position_key(played(position, shift)), []).append(shift)
        if len(choices) < _FEWEST_CHOICES or _only_waits(position, winning):
            return None
        waits = [key for key, alike in choices.items() if _only_waits(position, alike[0])]
        waiting = [shift for key in waits for shift in choices.pop(key)]
        if not _FEWEST_CHOICES <= len(choices) <= _MOST_CHOICES:
            return None
        keeping = next(alike for alike in choices.values() if winning in alike)
        answers, losing, proof, most = 1, [], 0, GRADES[self._grade or "hard"]
        for alike in (alike for alike in choices.values() if winning not in alike):
            budget = Budget(most - proof + 1)
            verdict = search_position(played(position, alike[0]), budget).verdict
            self.positions += budget.searched
            if verdict == "winnable":
                keeping, answers = keeping + alike, answers + 1
            else:
                losing, proof = losing + alike, proof + budget.searched
            if verdict == "unknown" or proof > most or 3 * answers > len(choices):
                return None
        return TurningPoint(*point[:3], keeping, losing, waiting, len(choices), answers, proof)


def _only_waits(position: Position, shift: Shift) -> bool:
    """Whether one more move, or going round the stock, brings the same cards back."""
    table, key, after = position.table, position_key(position), played(position, shift)
    if shift not in table.stock_moves:
        sources = shift.source, shift.target
        back = (played(after, each) for each in legal_shifts(after) if each.source in sources)
        return position_key(after) == key or any(position_key(each) == key for each in back)
    passed = set()
    while (here := position_key(after)) != key and here not in passed:
        if table.redeals is not None or not (turn := stock_move(after)):
            return False
        passed.add(here)
        after = played(after, turn)
    return here == key
