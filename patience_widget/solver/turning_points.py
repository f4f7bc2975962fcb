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
_GRADES: dict[Difficulty, int] = {"easy": 30, "medium": 300, "hard": 10_000}
_FEWEST_CHOICES, _MOST_CHOICES = 3, 9
_FEWEST_CARDS = 4  # still to get out
_WIN_POSITIONS, _QUICK_POSITIONS = 30_000, 1000
_TAKEOVERS = 6  # in each deal
_HASTY_MOVES, _MOVES_BETWEEN_CHECKS, _MOVES_LOOKED_AT = 96, 12, 4
_RUSHED_TURNS = 0.9  # the share of its moves, for a player who rushes through the stock
_NEARBY = 30  # positions examined after each takeover
# Work is counted in positions searched. The engine takes about this long over a move.
_MOVE_WORK = 100


class TurningPoint(NamedTuple):
    deal: int
    line: Line  # from the deal to the position
    answer: Shift
    waits: list[Shift]  # the other moves that are not proved to lose
    grade: Difficulty


class Wanted(NamedTuple):
    grade: Difficulty | None
    # Where the stock goes round for ever, or a card may leave a foundation, such a move seldom
    # does harm. If this is true it may keep the win too, but is not counted as a choice.
    may_wait: bool


def turning_points(
    table: Table, wanted: Wanted, dice: random.Random, most_work: int
) -> Iterator[TurningPoint]:
    """One from each of some random deals. It stops when the next takes too much work to find."""
    search = _Search(wanted, dice)
    while search.work < most_work:
        for point in search.in_deal(table, dice.randrange(1, FIRST_LONG_DEAL)):
            if point:
                search.work = 0
                yield point
            if point or search.work >= most_work:
                break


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
        moments = [at for at, each in enumerate(win.positions) if _has_far_to_go(each)]
        for moment in self._dice.sample(moments, min(len(moments), _TAKEOVERS)):
            if not (lead := self._last_chance(win.positions[moment])):
                continue
            for shifts, position, keeping in self._nearby(lead.end):
                waits = [each for each in keeping if self._is_wait(position, each)]
                answers = [each for each in keeping if each not in waits]
                if len(answers) == 1 and (grade := self._proved_grade(position, answers[0], waits)):
                    way = [*win.shifts[:moment], *lead.shifts, *shifts]
                    line = _without_loops(Line(win.positions[0]).then(way))
                    yield TurningPoint(number, line, answers[0], waits, grade)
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
        passed, table, dice = {position_key(line.end)}, line.end.table, self._dice
        # In a game as forgiving as the Corona, nothing loses but wasting the stock.
        rushes = table.redeals is not None and dice.random() < 0.5
        while len(line.shifts) < _HASTY_MOVES and not line.end.is_won():
            self.work += _MOVES_LOOKED_AT * _MOVE_WORK
            turns = table.stock_moves if rushes and dice.random() < _RUSHED_TURNS else ()
            if not (any(map(line.play, turns)) or line.play(_hasty_move(line.end, passed, dice))):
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
            waits = sum(self._is_wait(position, each) for each in keeping)
            ease = len(keeping) - waits - (len(moves) - len(keeping)) / 2
            for shift in keeping:
                heapq.heappush(queue, (ease, -next(order), [*shifts, shift], moves[shift]))

    def _is_wait(self, position: Position, shift: Shift) -> bool:
        table = position.table
        return self._wanted.may_wait and (
            shift in table.stock_moves or shift.source in table.foundations
        )

    def _proved_grade(
        self, position: Position, answer: Shift, waits: list[Shift]
    ) -> Difficulty | None:
        """None unless the puzzle is of the kind wanted, and full searches bear it out."""
        shifts = [each for each in legal_shifts(position) if each not in waits]
        outcomes = {position_key(played(position, shift)) for shift in shifts}
        if len(outcomes) < _FEWEST_CHOICES or not _has_far_to_go(position):
            return None
        if answer in position.table.stock_moves:  # "move nothing" is a dull answer
            return None
        proof = 0
        for shift in shifts:
            if shift != answer:
                result, searched = self._searched(played(position, shift), _GRADES["hard"])
                proof += searched
                if result.verdict != "unwinnable" or proof > _GRADES["hard"]:
                    return None
        grade = next(grade for grade, most in _GRADES.items() if proof <= most)
        if self._wanted.grade not in (None, grade):
            return None
        return grade if self._searched(played(position, answer), _WIN_POSITIONS)[0].line else None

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


def _has_far_to_go(position: Position) -> bool:
    return position.cards_left() >= _FEWEST_CARDS and not position.is_won()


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
