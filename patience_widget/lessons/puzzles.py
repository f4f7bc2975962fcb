"""`find_puzzles`: a lesson of positions where exactly one move keeps the win."""

from __future__ import annotations

import random

from ..engine.compiler import table_for
from ..engine.errors import BadValue, PatienceError, known_keywords, whole_number
from ..engine.games import title
from ..engine.legality import legal_shifts
from ..formats.notation import move_text
from ..play.rules import Rules
from ..play.state import state_of
from ..solver.endgames import Puzzle, compose, usual_size
from ..words.narration import caption
from .exercise import lesson_rules
from .lesson import Lesson
from .step import Step


@known_keywords("find_puzzles")
def find_puzzles(
    rules: str | Rules = "canfield",
    count: int = 5,
    *,
    seed: int = 1,
    cards: int | None = None,
) -> Lesson:
    """A lesson of `count` endgames. In each, one move keeps the win and all the others lose it.

    `cards` is how many are still in play. The same `seed` finds the same puzzles.
    """
    rules, count = lesson_rules(rules), whole_number("count", count, 1, 200)
    table, dice = table_for(rules), random.Random(whole_number("seed", seed, 0, 10**20))
    if table.mechanic == "clock":
        raise BadValue("This game has no choices, so it has no puzzles.")
    most = max(table.size - 4 * table.packs, 4)
    cards = min(usual_size(table), most) if cards is None else whole_number("cards", cards, 4, most)
    steps = []
    for number in range(1, count + 1):
        if (puzzle := compose(table, cards, dice)) is None:
            raise PatienceError(
                f"Puzzle {number} was not found: with {cards} cards in play, these rules seldom "
                "leave just one way to win. Try another number of cards."
            )
        steps.append(_step(puzzle, number))
    return Lesson(f"{title(rules)} puzzles", steps)


def _step(puzzle: Puzzle, number: int) -> Step:
    position, answer, _ = puzzle
    moves = {shift: move_text(position.table, shift) for shift in legal_shifts(position)}
    return Step(
        "Every card is on show. Exactly one move keeps the win: find it.",
        title=f"Puzzle {number}",
        position=state_of(position),
        goal=moves.pop(answer),
        wrong={
            move: f"{caption(position, shift)}: after that, no line of play wins."
            for shift, move in moves.items()
        },
        success=f"Yes: {caption(position, answer)}. You can play on, and see it through.",
        peek=True,
    )
