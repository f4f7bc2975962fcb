"""`find_puzzles`: a lesson of positions where exactly one move keeps the win."""

from __future__ import annotations

import random
from collections.abc import Collection
from itertools import islice

from ..engine.compiler import table_for
from ..engine.description import Shift, Table
from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    counted,
    known_keywords,
    whole_number,
)
from ..engine.games import title
from ..engine.legality import legal_shifts
from ..engine.position import Position
from ..formats.notation import move_text
from ..play.rules import Rules
from ..play.state import state_of
from ..solver.difficulty import DIFFICULTIES, Difficulty
from ..solver.endgames import compose, usual_size
from ..solver.exact.search import KERNEL
from ..solver.turning_points import TurningPoint, Wanted, turning_points
from ..words.narration import caption
from .exercise import lesson_rules
from .lesson import Lesson
from .step import Step

# For each turning point, in positions. It is less when an ending can be composed instead.
_BRIEF_WORK, _MOST_WORK = 50_000_000 if KERNEL == "compiled" else 1_000_000, 80_000_000
_TASK = "Every card is on show. Exactly one move keeps the win: find it."
_TASK_WITH_WAITS = (
    "Every card is on show. Leave the stock alone for now, and take nothing off a foundation. "
    "Exactly one of the other moves keeps the win: find it."
)


@known_keywords("find_puzzles")
def find_puzzles(
    rules: str | Rules = "canfield",
    count: int = 5,
    *,
    seed: int = 1,
    cards: int | None = None,
    difficulty: Difficulty | None = None,
) -> Lesson:
    """A lesson of `count` puzzles. In each, one move keeps the win and the others lose it.

    They are turning points of dealt games, of one `difficulty` if that is given. With `cards`
    they are composed endings, with that many in play. The same `seed` finds the same puzzles.
    """
    rules, count = lesson_rules(rules), whole_number("count", count, 1, 200)
    table, dice = table_for(rules), random.Random(whole_number("seed", seed, 0, 10**20))
    if table.mechanic == "clock":
        raise BadValue("This game has no choices, so it has no puzzles.")
    check_choice("difficulty", difficulty, (*DIFFICULTIES, None))
    if difficulty is not None and cards is not None:
        raise BadValue("Give difficulty for turning points, or cards for endings, but not both.")
    steps = [] if cards is not None else _from_play(table, count, difficulty, dice)
    steps += [_ending(table, cards, dice, number + 1) for number in range(len(steps), count)]
    return Lesson(f"{title(rules)} puzzles", steps)


def _from_play(
    table: Table, count: int, grade: Difficulty | None, dice: random.Random
) -> list[Step]:
    """The easiest first. With no `grade`, there may be fewer than `count`."""
    wanted, work = Wanted(grade, may_wait=bool(grade)), _MOST_WORK if grade else _BRIEF_WORK
    points = list(islice(turning_points(table, wanted, dice, work), count))
    if grade and len(points) < count:
        raise PatienceError(
            f"Puzzle {len(points) + 1} was not found: this game seldom has a turning point that is "
            f"{grade}. Try another difficulty, or leave it out."
        )
    points.sort(key=lambda point: DIFFICULTIES.index(point.grade))
    return [_turning_point(point, number) for number, point in enumerate(points, start=1)]


def _turning_point(point: TurningPoint, number: int) -> Step:
    moves = counted(len(point.line.shifts), "move")
    text = f"This is deal {point.deal}, after {moves}. {_TASK_WITH_WAITS if point.waits else _TASK}"
    return _step(text, f"Puzzle {number}: {point.grade}", point.line.end, point.answer, point.waits)


def _ending(table: Table, cards: int | None, dice: random.Random, number: int) -> Step:
    most = max(table.size - 4 * table.packs, 4)
    cards = min(usual_size(table), most) if cards is None else whole_number("cards", cards, 4, most)
    if (puzzle := compose(table, cards, dice)) is None:
        raise PatienceError(
            f"Puzzle {number} was not found: with {cards} cards in play, these rules seldom "
            "leave just one way to win. Try another number of cards."
        )
    text = f"This ending is composed. {_TASK}"
    return _step(text, f"Puzzle {number}", puzzle.position, puzzle.answer)


def _step(
    text: str, heading: str, position: Position, answer: Shift, waits: Collection[Shift] = ()
) -> Step:
    moves = {shift: move_text(position.table, shift) for shift in legal_shifts(position)}
    replies = {True: "that only puts off the choice", False: "after that, no line of play wins"}
    return Step(
        text,
        title=heading,
        position=state_of(position),
        goal=moves.pop(answer),
        wrong={
            move: f"{_move_words(position, shift)}: {replies[shift in waits]}."
            for shift, move in moves.items()
        },
        success=f"Yes! {_move_words(position, answer)} keeps the win.",
        peek=True,
    )


def _move_words(position: Position, shift: Shift) -> str:
    table = position.table
    if shift in table.stock_moves:
        return "A redeal" if shift == table.redeal else "Turning the stock"
    return caption(position, shift)
