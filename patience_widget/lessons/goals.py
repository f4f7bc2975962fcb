"""What a step asks for: certain moves, a condition on the position, or a win."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..diagrams import places_named
from ..engine.cards import read_cards
from ..engine.effects import played
from ..engine.errors import BadValue, IllegalMove, PatienceError, quoted
from ..engine.legality import legal_shifts
from ..engine.move import Move
from ..engine.rules import Rules
from ..engine.state import state_of
from ..engine.table import Position, Shift, Table
from ..game import Game, Playable, timeline_of
from ..solver.exact import Budget, direct, search_position
from ..solver.lines import Line
from .step import GoalSpec

Shifts = tuple[Shift, ...]


class Search(NamedTuple):
    way: Shifts | None
    hopeless: bool = False  # it is proved that there is no way


class Goal:
    """`line` is always the moves made since the step began, and `position` where they lead."""

    def is_met(self, line: Shifts, position: Position) -> bool:
        raise NotImplementedError

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Search:
        """More moves that meet the goal."""
        raise NotImplementedError

    def expected(self, line: Shifts) -> list[Shift] | None:
        """The moves that may come next, or None if the learner is free to try any."""
        return None


class MovesGoal(Goal):
    def __init__(self, lines: list[Shifts]) -> None:
        self._lines = lines

    def is_met(self, line: Shifts, position: Position) -> bool:
        return line in self._lines

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Search:
        return next(map(Search, self._ways_on(line)), Search(None, True))

    def expected(self, line: Shifts) -> list[Shift]:
        return [way[0] for way in self._ways_on(line) if way]

    def _ways_on(self, line: Shifts) -> list[Shifts]:
        return [each[len(line) :] for each in self._lines if each[: len(line)] == line]


class WinGoal(Goal):
    _POSITIONS = 1_000_000

    def is_met(self, line: Shifts, position: Position) -> bool:
        return position.is_won()

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Search:
        budget = Budget(int(self._POSITIONS * effort))
        verdict, win = search_position(position, budget)
        if win is None:
            return Search(None, verdict == "unwinnable")
        return Search(tuple((direct(win, budget) if effort >= 1 else win).shifts))


class ConditionGoal(Goal):
    _POSITIONS = 10_000

    def __init__(self, holds: Callable[[Position], bool]) -> None:
        self._holds = holds

    def is_met(self, line: Shifts, position: Position) -> bool:
        return self._holds(position)

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Search:
        """The shortest way if it is near, and otherwise any that lies on the way to a win."""
        ways: dict[Position, Shifts] = {position: ()}
        queue = deque([position])
        while queue and len(ways) < self._POSITIONS * effort:
            here = queue.popleft()
            for shift in legal_shifts(here):
                if (after := played(here, shift)) not in ways:
                    ways[after] = (*ways[here], shift)
                    if self._holds(after):
                        return Search(ways[after])
                    queue.append(after)
        if queue and effort >= 1 and (win := WinGoal().search((), position).way):
            for length, stop in enumerate(Line(position).then(list(win)).positions):
                if self._holds(stop):
                    return Search(win[:length])
        return Search(None, not queue)


def read_goal(spec: GoalSpec, rules: Rules, start: Position) -> Goal:
    if isinstance(spec, str) and spec.strip().lower() == "win":
        return WinGoal()
    if callable(spec):
        return ConditionGoal(lambda position: _asked(spec, rules, position))
    if isinstance(spec, Mapping) and spec:
        tests = [_pile_test(start.table, name, cards) for name, cards in spec.items()]
        return ConditionGoal(lambda position: all(test(position) for test in tests))
    choices = [spec] if isinstance(spec, str | Move) else spec
    if not isinstance(choices, Sequence) or not choices:
        raise BadValue(
            "A goal is a move such as 'W-T1', a list of moves to choose from, 'win', "
            f"piles and their top cards, or a function of the state; not {quoted(spec)}."
        )
    lines = []
    for choice in choices:
        try:
            lines.append(read_line(choice, rules, start))
        except IllegalMove as error:
            if not lines:
                raise
            raise IllegalMove(
                f"Choice {len(lines) + 1} failed: {str(error).rstrip('.')}. A list holds moves to "
                "choose from. Moves to make in turn go in one text, as in 'turn W-T1'."
            ) from None
    return MovesGoal(lines)


def read_line(moves: Playable | Iterable[Playable], rules: Rules, start: Position) -> Shifts:
    game = Game(state_of(rules, start))
    game.play(moves)
    if not game.moves:
        raise BadValue(f"{quoted(moves)} has no moves in it.")
    return tuple(timeline_of(game).shifts())


def _asked(condition: Callable[..., object], rules: Rules, position: Position) -> bool:
    try:
        return bool(condition(state_of(rules, position)))
    except IndexError:  # as from the top card of a pile that is empty just now
        return False
    except Exception as error:
        raise PatienceError(f"The goal's function raised {error!r}.") from error


def _pile_test(table: Table, name: str, text: str) -> Callable[[Position], bool]:
    """A pile ends with these cards, or is empty if there are none. T and F mean any such pile."""
    cards, places = read_cards(text), places_named(table, str(name))
    return lambda position: any(position.piles[at][-len(cards) :] == cards for at in places)
