"""`Hint`, and the adviser that keeps one game's hints consistent."""

from __future__ import annotations

from functools import cached_property

from ..engine.description import Shift
from ..engine.lines import Line
from ..engine.masking import masked, reveals
from ..engine.position import Position
from ..formats.move import Move
from ..formats.notation import to_move
from ..words.hint_reasons import reason
from .exact.search import DEFAULT_POSITIONS, Budget, search_position, shortened_win
from .fair.plans import Plan, fair_plan, onward, runners_up

NOTHING_HELPS = "Nothing helps: no line of play was found that gets any further."
_MOST_ALTERNATIVES = 3
_NOTES = {
    "proof": "This leads to a win.",
    "lost": "The game can no longer be won.",
    "safe": "No other card needs it.",
    "look": "Looking through the stock first keeps every choice open.",
}
# These stay true for a player who has cleared the reserve and plays on.
_ALL_OUT_NOTES = {
    "proof": "Every card can go out this way.",
    "lost": "No line gets every card out.",
}


class Hint:
    """A suggested move. `game.play(hint)` makes it.

    `move` is None if the game is not proved stuck, yet nothing was found that helps.
    `chance` estimates the chance of winning after the move, where there is an estimate.
    """

    def __init__(self, plan: Plan | None, index: int = 0, *, leading: bool = True) -> None:
        self._plan, self._index, self._leading = plan, index, leading

    @property
    def move(self) -> Move | None:
        step = first_step(self)
        return to_move(step[0].table, step[1]) if step else None

    @property
    def reason(self) -> str:
        if self._plan is None:
            return NOTHING_HELPS
        line, basis, *_ = self._plan
        notes = (
            _NOTES | _ALL_OUT_NOTES
            if line.end.table.by_suit and not line.end.table.ends_early
            else _NOTES
        )
        return f"{reason(line, self._index)}. {notes.get(basis, '')}".strip()

    @property
    def chance(self) -> float | None:
        return self._plan.chance if self._plan else None

    @cached_property
    def alternatives(self) -> tuple[Hint, ...]:
        """The runners-up, best first."""
        plan = self._plan
        if plan is None or not self._leading:
            return ()
        by_first_move: dict[Shift, Plan] = {}
        for other in runners_up(plan, self._index):
            by_first_move.setdefault(other.line.shifts[0], other)
        by_first_move.pop(plan.line.shifts[self._index], None)
        return tuple(Hint(p, leading=False) for p in by_first_move.values())[:_MOST_ALTERNATIVES]

    @property
    def line(self) -> tuple[Move, ...]:
        """`move` and those that would follow. A fair line ends where an unseen card turns up."""
        return tuple(move for hint in steps_of(self) if (move := hint.move))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hint):
            return NotImplemented
        return (self.move, self.reason, self.chance) == (other.move, other.reason, other.chance)

    def __hash__(self) -> int:
        return hash(self.move)

    def __repr__(self) -> str:
        chance = "" if self.chance in (None, 0, 1) else f" About {self.chance:.0%} to win."
        return f"<Hint {self.move}: {self.reason}{chance}>"


def first_step(hint: Hint) -> tuple[Position, Shift] | None:
    """A hint's move in the engine's terms, with the position that it is made in."""
    plan, index = hint._plan, hint._index
    return (plan.line.positions[index], plan.line.shifts[index]) if plan else None


def steps_of(hint: Hint) -> list[Hint]:
    """A hint for each move of a hint's line."""
    plan, first, steps = hint._plan, hint._index, []
    while plan:
        line = plan.line
        steps += [Hint(plan, index) for index in range(first, len(line.shifts))]
        if line.end.is_won() or reveals(line.positions[0], line.end):
            break
        plan, first = onward(fair_plan(line.end), plan), 0
    return steps


class Adviser:
    """Sticks to a plan while the player does, and remembers enough that hints never loop."""

    def __init__(self) -> None:
        self._ahead: dict[bool, dict[Position, tuple[Plan, int]]] = {False: {}, True: {}}

    def hint(self, position: Position, peek: bool) -> Hint:
        key = position if peek else masked(position)
        followed, index = self._ahead[peek].get(key, (None, 0))
        if followed and index < len(followed.line.shifts):
            return Hint(followed, index)
        plan = onward(_peeking_plan(position) if peek else fair_plan(key), followed)
        if plan:
            line = Line(key).then(plan.line.shifts)
            self._ahead[peek] = {stop: (plan, at) for at, stop in enumerate(line.positions)}
        return Hint(plan)


def _peeking_plan(position: Position) -> Plan | None:
    budget = Budget(DEFAULT_POSITIONS)
    verdict, line = search_position(position, budget)
    if line is not None:
        return Plan(shortened_win(line, budget), "proof", 1.0)
    plan = fair_plan(masked(position))
    return Plan(plan.line, "lost", 0.0) if plan and verdict == "unwinnable" else plan
