"""Turning points: positions of a dealt game in which most of the moves would throw the win away.

The solver's own wins seldom come near the edge. So a hasty player takes over part-way through one,
and if that loses the game, the last position that could still be won is examined.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..engine.dealing import FIRST_LONG_DEAL, numbered_deal
from ..engine.description import Shift, Table
from ..engine.effects import played, settled
from ..engine.legality import legal_shifts, stock_move
from ..engine.lines import Line
from ..engine.position import Position
from ..engine.progress import is_progress, position_key
from .difficulty import Difficulty
from .exact.search import Budget, SearchResult, search_position, shortened_win

# The most positions that it may take to prove that all of a puzzle's wrong moves lose.
GRADES: dict[Difficulty, int] = {"easy": 50, "medium": 500, "hard": 5000}
_FEWEST_CHOICES, _MOST_CHOICES, _MOST_WAITS = 3, 9, 3
_FEWEST_CARDS = 6  # still to get out
_DEAL_POSITIONS, _PROBE_POSITIONS = 50_000, 3000
_TAKEOVERS, _HASTY_MOVES = 25, 25
# The search for one puzzle gives up after so many deals, or positions.
_MOST_DEALS, _MOST_POSITIONS = 200, 6_000_000


import collections;WHY=collections.Counter()
class Choices(NamedTuple):
    """A position's moves. Those that come to the same thing are in one list."""

    keeping: list[list[Shift]]
    losing: list[list[Shift]]
    waiting: list[list[Shift]]  # which decide nothing, since the same position can be had back
    proof: int  # positions searched to prove the losses

    @property
    def grade(self) -> Difficulty:
        return next(grade for grade, most in GRADES.items() if self.proof <= most)


class TurningPoint(NamedTuple):
    deal: int
    line: Line  # from the deal to the position
    choices: Choices


def turning_points(
    table: Table, dice: random.Random, grade: Difficulty | None, cards: int
) -> Iterator[TurningPoint]:
    """One from each deal that yields one, with at most `cards` still to get out."""
    search = _Search(dice, grade, cards)
    for number in dice.sample(range(1, FIRST_LONG_DEAL), FIRST_LONG_DEAL - 1):
        if search.deals >= _MOST_DEALS or search.positions >= _MOST_POSITIONS:
            return
        if point := search.in_deal(table, number):
            yield point
            search = _Search(dice, grade, cards)


class _Search:
    def __init__(self, dice: random.Random, grade: Difficulty | None, cards: int) -> None:
        self._dice, self._grade, self._cards = dice, grade, cards
        self.deals = self.positions = 0

    def in_deal(self, table: Table, number: int) -> TurningPoint | None:
        self.deals += 1
        win, _ = self._searched(settled(numbered_deal(table.rules, number)), _DEAL_POSITIONS)
        if win.line is None:
            return None
        examined = set()
        for line in self._leads(shortened_win(win.line, Budget(_PROBE_POSITIONS))):
            if line.end not in examined and self._is_in_range(line.end):
                examined.add(line.end)
                if (choices := self._choices(line.end)) and self._grade in (None, choices.grade):
                    return TurningPoint(number, line, choices)
        return None

    def _leads(self, win: Line) -> Iterator[Line]:
        """Play from the deal that may end at a turning point."""
        moments = [at for at, each in enumerate(win.positions) if self._is_in_range(each)]
        for at in self._dice.sample(moments, min(len(moments), _TAKEOVERS)):
            hasty = _hasty_play(win.positions[at], self._dice)
            if (last := self._last_chance(hasty)) is not None:
                line = Line(win.positions[0]).then(win.shifts[:at] + hasty.shifts[:last])
                yield line

    def _is_in_range(self, position: Position) -> bool:
        return _FEWEST_CARDS <= position.cards_left() <= self._cards and not position.is_won()

    def _searched(self, position: Position, most: int) -> tuple[SearchResult, int]:
        result = search_position(position, budget := Budget(most))
        self.positions += budget.searched
        return result, budget.searched

    def _last_chance(self, line: Line) -> int | None:
        """The index of the last position that is not soon proved lost, if the line's end is."""

        def is_lost(at: int) -> bool:
            return self._searched(line.positions[at], _PROBE_POSITIONS)[0].verdict == "unwinnable"

        alive, lost = 0, len(line.shifts)
        if not is_lost(lost):
            return None
        while lost - alive > 1:
            middle = (alive + lost) // 2
            alive, lost = (alive, middle) if is_lost(middle) else (middle, lost)
        return alive

    def _choices(self, position: Position) -> Choices | None:
        """With every verdict proved, if some choices keep the win, but at most a third."""
        moves: dict[Hashable, list[Shift]] = {}
        for shift in legal_shifts(position):
            moves.setdefault(position_key(played(position, shift)), []).append(shift)
        idle = [moves.pop(key)] if (key := position_key(position)) in moves else []
        if not _FEWEST_CHOICES <= len(moves) <= _MOST_CHOICES + _MOST_WAITS:
            WHY['few' if len(moves)<3 else 'lots']+=1
            return None
        waiting = [alike for alike in moves.values() if _only_waits(position, alike[0])]
        real = [alike for alike in moves.values() if alike not in waiting]
        if len(waiting) > _MOST_WAITS or not _FEWEST_CHOICES <= len(real) <= _MOST_CHOICES:
            WHY['waits' if len(waiting)>3 else 'real']+=1
            return None
        keeping, losing, proof = [], [], 0
        for alike in real:
            (verdict, _), searched = self._searched(played(position, alike[0]), GRADES["hard"])
            if verdict == "unwinnable":
                losing.append(alike)
                proof += searched
            else:
                keeping.append(alike)
            if proof > GRADES["hard"] or 3 * len(keeping) > len(real):
                WHY['many' if proof<5000 else 'proof']+=1
                return None
        # A win may take far longer to find than a loss that a person could see coming.
        for alike in keeping:
            if self._searched(played(position, alike[0]), _DEAL_POSITIONS)[0].line is None:
                WHY['nowin']+=1
                return None
        return Choices(keeping, losing, idle + waiting, proof) if keeping else None


def _hasty_play(start: Position, dice: random.Random) -> Line:
    """Random moves that lean to whatever gains at once, and that never repeat a position."""
    line, passed = Line(start), {position_key(start)}
    while len(line.shifts) < _HASTY_MOVES and not line.end.is_won():
        position, table = line.end, start.table
        shifts = [each for each in legal_shifts(position) if each.source not in table.foundations]
        looked_at = [(each, played(position, each)) for each in dice.sample(shifts, min(len(shifts), 4))]
        fresh = [(each, after) for each, after in looked_at if position_key(after) not in passed]
        if not fresh:
            break
        shift, after = max(fresh, key=lambda move: is_progress(position, move[1]))
        passed.add(position_key(after))
        line.play(shift)
    return line


def _only_waits(position: Position, shift: Shift) -> bool:
    """Whether one more move, or going round the stock, brings the same position back."""
    table, key, after = position.table, position_key(position), played(position, shift)
    if shift not in table.stock_moves:
        back = (each for each in legal_shifts(after) if each.source == shift.target)
        return any(position_key(played(after, each)) == key for each in back)
    passed = set()
    while (here := position_key(after)) != key and here not in passed:
        if table.redeals is not None or not (turn := stock_move(after)):
            return False
        passed.add(here)
        after = played(after, turn)
    return here == key
