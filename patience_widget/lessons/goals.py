"""What a step asks for: certain moves, a condition on the position, or a win."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..engine.description import Shift, Table
from ..engine.effects import played
from ..engine.errors import BadValue, IllegalMove, PatienceError, quoted
from ..engine.legality import legal_shifts
from ..engine.lines import Line
from ..engine.position import Position
from ..formats.decks import read_cards
from ..formats.move import Move
from ..play.diagrams import places_named
from ..play.game import Game, Playable, timeline_of
from ..play.state import state_of
from ..solver.exact.search import Budget, search_position, shortened_win
from .step import GoalSpec

Shifts = tuple[Shift, ...]


class Route(NamedTuple):
    way: Shifts | None
    hopeless: bool = False  # it is proved that there is no way


class Goal:
    """`line` is always the moves made since the step began, and `position` where they lead."""

    def is_met(self, line: Shifts, position: Position) -> bool:
        raise NotImplementedError

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Route:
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

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Route:
        return next(map(Route, self._rest_of_lines(line)), Route(None, True))

    def expected(self, line: Shifts) -> list[Shift]:
        return [way[0] for way in self._rest_of_lines(line) if way]

    def _rest_of_lines(self, line: Shifts) -> list[Shifts]:
        return [each[len(line) :] for each in self._lines if each[: len(line)] == line]


class WinGoal(Goal):
    _POSITIONS = 1_000_000

    def is_met(self, line: Shifts, position: Position) -> bool:
        return position.is_won()

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Route:
        budget = Budget(int(self._POSITIONS * effort))
        verdict, win = search_position(position, budget)
        if win is None:
            return Route(None, verdict == "unwinnable")
        return Route(tuple((shortened_win(win, budget) if effort >= 1 else win).shifts))


class ConditionGoal(Goal):
    _POSITIONS = 10_000

    def __init__(self, holds: Callable[[Position], bool]) -> None:
        self._holds = holds

    def is_met(self, line: Shifts, position: Position) -> bool:
        return self._holds(position)

    def search(self, line: Shifts, position: Position, effort: float = 1) -> Route:
        """The shortest way if it is near, and otherwise any that lies on the way to a win."""
        ways: dict[Position, Shifts] = {position: ()}
        queue = deque([position])
        while queue and len(ways) < self._POSITIONS * effort:
            here = queue.popleft()
            for shift in legal_shifts(here):
                if (after := played(here, shift)) not in ways:
                    ways[after] = (*ways[here], shift)
                    if self._holds(after):
                        return Route(ways[after])
                    queue.append(after)
        if queue and effort >= 1 and (win := WinGoal().search((), position).way):
            for length, stop in enumerate(Line(position).then(list(win)).positions):
                if self._holds(stop):
                    return Route(win[:length])
        return Route(None, not queue)


def read_goal(spec: GoalSpec, start: Position) -> Goal:
    if isinstance(spec, str) and spec.strip().lower() == "win":
        return WinGoal()
    if callable(spec):
        return ConditionGoal(lambda position: _asked(spec, position))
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
            lines.append(read_line(choice, start))
        except IllegalMove as error:
            if not lines:
                raise
            raise IllegalMove(
                f"Choice {len(lines) + 1} failed: {str(error).rstrip('.')}. A list holds moves to "
                "choose from. Moves to make in turn go in one text, as in 'turn W-T1'."
            ) from None
    return MovesGoal(lines)


def read_line(moves: Playable | Iterable[Playable], start: Position) -> Shifts:
    game = Game(state_of(start))
    game.play(moves)
    if not game.moves:
        raise BadValue(f"{quoted(moves)} has no moves in it.")
    return tuple(timeline_of(game).shifts())


def _asked(condition: Callable[..., object], position: Position) -> bool:
    try:
        return bool(condition(state_of(position)))
    except IndexError:  # as from the top card of a pile that is empty just now
        return False
    except Exception as error:
        raise PatienceError(f"The goal's function raised {error!r}.") from error


def _pile_test(table: Table, name: str, text: str) -> Callable[[Position], bool]:
    """A pile ends with these cards, or is empty if there are none. T and F mean any such pile."""
    cards, places = read_cards(text), places_named(table, str(name))
    return lambda position: any(position.piles[at][-len(cards) :] == cards for at in places)
