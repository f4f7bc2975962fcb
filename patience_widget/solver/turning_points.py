"""Turning points: positions of a dealt game in which one move keeps the win, and the rest lose it.

The solver's own wins seldom come near a loss. So a hasty player takes over part-way through one.
If that loses the game, the search looks on from the last position that could still be won.
"""

from __future__ import annotations

import heapq
import random
from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from ..engine.dealing import FIRST_LONG_DEAL, numbered_deal
from ..engine.description import Shift, Table
from ..engine.effects import played, settled
from ..engine.legality import legal_shifts
from ..engine.lines import Line
from ..engine.position import Position
from ..engine.progress import is_progress, position_key
from .difficulty import Difficulty
from .exact.search import Budget, SearchResult, search_position
from .quick_verdicts import QuickVerdicts

# The most positions that it may take to prove that all of a puzzle's wrong moves lose.
GRADES: dict[Difficulty, int] = {"easy": 30, "medium": 300, "hard": 10_000}
_FEWEST_CHOICES, _MOST_CHOICES = 3, 9
_FEWEST_CARDS = 4  # still to get out
_WIN_POSITIONS, _QUICK_POSITIONS = 30_000, 1000
_TAKEOVERS = 6  # in each deal
_HASTY_MOVES, _MOVES_BETWEEN_CHECKS, _MOVES_LOOKED_AT = 96, 12, 4
_NEARBY = 30  # positions examined after each takeover
# Work is counted in positions searched. The engine takes about this long over a move.
_MOVE_WORK = 100


class TurningPoint(NamedTuple):
    deal: int
    line: Line  # from the deal to the position
    answer: Shift
    grade: Difficulty


class Wanted(NamedTuple):
    grade: Difficulty | None
    most_cards: int  # still to get out
    stock_may_answer: bool = True


def turning_point(
    table: Table, wanted: Wanted, dice: random.Random, most_work: int
) -> TurningPoint | None:
    """The first that is found in random deals, or None if that takes too much work."""
    search = _Search(wanted, dice)
    while search.work < most_work:
        for point in search.in_deal(table, dice.randrange(1, FIRST_LONG_DEAL)):
            if point:
                return point
            if search.work >= most_work:
                break
    return None


class _Search:
    def __init__(self, wanted: Wanted, dice: random.Random) -> None:
        self._wanted, self._dice = wanted, dice
        self._quick = QuickVerdicts(_QUICK_POSITIONS)
        self._lost: dict[Hashable, bool] = {}
        self._examined: set[Hashable] = set()
        self.work = 0

    def in_deal(self, table: Table, number: int) -> Iterator[TurningPoint | None]:
        """Yields after each position that it examines, so that the caller can stop."""
        self._quick, self._lost, self._examined = QuickVerdicts(_QUICK_POSITIONS), {}, set()
        win = self._searched(settled(numbered_deal(table.rules, number)), _WIN_POSITIONS)[0].line
        if win is None:
            return
        moments = [at for at, each in enumerate(win.positions) if self._is_in_range(each)]
        for moment in self._dice.sample(moments, min(len(moments), _TAKEOVERS)):
            if not (lead := self._last_chance(win.positions[moment])):
                continue
            for shifts, position, keeping in self._nearby(lead.end):
                answer = keeping[0] if len(keeping) == 1 else None
                if answer and (grade := self._proved_grade(position, answer)):
                    way = [*win.shifts[:moment], *lead.shifts, *shifts]
                    line = _without_loops(Line(win.positions[0]).then(way))
                    yield TurningPoint(number, line, answer, grade)
                yield None

    def _last_chance(self, start: Position) -> Line | None:
        """Hasty play up to the move that loses the game, if one does."""
        line, alive = Line(start), 0
        for _ in self._hasty_stretches(line):
            if self._is_lost(line.end):
                break
            alive = len(line.shifts)
        else:
            return None
        lost = len(line.shifts)
        while lost - alive > 1:
            middle = (alive + lost) // 2
            if self._is_lost(line.positions[middle]):
                lost = middle
            else:
                alive = middle
        return Line(start).then(line.shifts[:alive])

    def _hasty_stretches(self, line: Line) -> Iterator[None]:
        """Adds moves to `line`, and yields after every few, and after the last."""
        passed = {position_key(line.end)}
        while len(line.shifts) < _HASTY_MOVES and not line.end.is_won():
            self.work += _MOVES_LOOKED_AT * _MOVE_WORK
            if not line.play(_hasty_move(line.end, passed, self._dice)):
                break
            passed.add(position_key(line.end))
            if len(line.shifts) % _MOVES_BETWEEN_CHECKS == 0:
                yield
        yield

    def _nearby(self, start: Position) -> Iterator[tuple[list[Shift], Position, list[Shift]]]:
        """Moves from `start`, where they lead, and the moves there that seem to keep the win.

        It goes on first from wherever the fewest moves keep the win, and the most lose it.
        """
        order, examined = count(), 0
        queue: list[tuple[float, int, list[Shift], Position]] = [(0, 0, [], start)]
        while queue and examined < _NEARBY:
            *_, shifts, position = heapq.heappop(queue)
            if (key := position_key(position)) in self._examined or position.is_won():
                continue
            self._examined.add(key)
            examined += 1
            moves = {shift: played(position, shift) for shift in legal_shifts(position)}
            self.work += _MOVE_WORK * len(moves)
            if len(moves) > _MOST_CHOICES:
                continue
            keeping = [shift for shift, after in moves.items() if not self._is_lost(after)]
            yield shifts, position, keeping
            ease = len(keeping) - (len(moves) - len(keeping)) / 2
            for shift in keeping:
                heapq.heappush(queue, (ease, -next(order), [*shifts, shift], moves[shift]))

    def _proved_grade(self, position: Position, answer: Shift) -> Difficulty | None:
        """None unless the puzzle is of the kind wanted, and full searches bear it out."""
        wanted, shifts = self._wanted, legal_shifts(position)
        outcomes = {position_key(played(position, shift)) for shift in shifts}
        if len(outcomes) < _FEWEST_CHOICES or not self._is_in_range(position):
            return None
        if answer in position.table.stock_moves and not wanted.stock_may_answer:
            return None
        proof = 0
        for shift in shifts:
            if shift != answer:
                result, searched = self._searched(played(position, shift), GRADES["hard"])
                proof += searched
                if result.verdict != "unwinnable" or proof > GRADES["hard"]:
                    return None
        grade = next(grade for grade, most in GRADES.items() if proof <= most)
        if wanted.grade not in (None, grade):
            return None
        return grade if self._searched(played(position, answer), _WIN_POSITIONS)[0].line else None

    def _is_in_range(self, position: Position) -> bool:
        is_short_enough = _FEWEST_CARDS <= position.cards_left() <= self._wanted.most_cards
        return is_short_enough and not position.is_won()

    def _is_lost(self, position: Position) -> bool:
        if (key := position_key(position)) not in self._lost:
            verdict, searched = self._quick.verdict(position)
            self._lost[key] = verdict == "unwinnable"
            self.work += _MOVE_WORK + searched
        return self._lost[key]

    def _searched(self, position: Position, most: int) -> tuple[SearchResult, int]:
        result = search_position(position, budget := Budget(most))
        replayed = len(result.line.shifts) if result.line else 0
        self.work += budget.searched + _MOVE_WORK * (10 + replayed)
        return result, budget.searched


def _hasty_move(position: Position, passed: set[Hashable], dice: random.Random) -> Shift | None:
    """The first of a few random moves that gains at once, or else any that leads somewhere new."""
    foundations, quiet = position.table.foundations, []
    shifts = [each for each in legal_shifts(position) if each.source not in foundations]
    dice.shuffle(shifts)
    for shift in shifts:
        if position_key(after := played(position, shift)) not in passed:
            if is_progress(position, after):
                return shift
            quiet.append(shift)
            if len(quiet) == _MOVES_LOOKED_AT:
                break
    return quiet[0] if quiet else None


def _without_loops(line: Line) -> Line:
    """Leaves out play that only comes back to where it was, such as idle passes of the stock."""
    last_visit = {position: at for at, position in enumerate(line.positions)}
    shorter = Line(line.positions[0])
    while (at := last_visit[shorter.end]) < len(line.shifts):
        shorter.play(line.shifts[at])
    return shorter
