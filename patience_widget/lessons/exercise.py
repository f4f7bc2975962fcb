"""A step made ready to play: its position read, and its goal proved to be within reach."""

import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..engine.cards import pretty
from ..engine.dealing import dealing_stages
from ..engine.effects import movements, settled
from ..engine.errors import BadValue, PatienceError, check_flag, listed, quoted, whole_number
from ..engine.games import rules_of
from ..engine.lines import Line
from ..engine.position import Position
from ..engine.rules import differences
from ..formats.positions import read_position
from ..formats.values import typed_value
from ..play.diagrams import lit_cards
from ..play.game import Game, state_from, timeline_of
from ..play.rules import GAMES, Rules, public_rules
from ..play.state import State, position_of
from .goals import Goal, MovesGoal, Shifts, WinGoal, read_goal, read_line
from .questions import Question, read_question
from .replies import Reply, first_replies, read_replies
from .step import GameSpec, Step

_LONGEST_TEXT = 2000


class Exercise(NamedTuple):
    step: Step
    dealt: Position  # with any compulsory moves still to be seen
    goal: Goal | None
    solution: Shifts
    replies: list[Reply]
    stages: list[Position]  # if the step stops the deal part-way: the deal up to there
    lit: list[tuple[int, int]]
    fresh: bool  # whether nothing has been played since the deal
    question: Question | None = None

    @property
    def is_task(self) -> bool:
        return self.goal is not None or self.question is not None

    @property
    def end(self) -> Position:
        """Where the next step carries on from."""
        return Line(settled(self.dealt)).then(list(self.solution)).end


def prepare(step: Step, rules: Rules, before: Exercise | None, is_proved: bool = False) -> Exercise:
    """`is_proved` is for a learner's copy of a step, whose solution was found and left out."""
    for name in ("text", "title", "success"):
        check_text(name, getattr(step, name), required=name == "text")
    check_flag("peek", step.peek)
    dealt, fresh = _setting(step, rules, before)
    start, stages = settled(dealt), []
    if step.dealt is not None:
        if not fresh or step.goal is not None:
            raise BadValue(
                "dealt stops a deal part-way, so it needs a seed or a deck, and no goal."
            )
        stages = dealing_stages(dealt)
        del stages[whole_number("dealt", step.dealt, 0, len(stages) - 1) + 1 :]
    advice = _compulsory_note(dealt) if step.position is not None else ""
    with about("highlight", advice):
        lit = list(lit_cards(stages[-1] if stages else start, step.highlight, step.peek))
    if step.answer is not None:
        if step.goal is not None or step.solution is not None:
            raise BadValue("It has an answer, so it takes no goal or solution. Make it two steps.")
        with about("answer"):
            wrong = _checked_answers(step.wrong)
            question = read_question(start.table, step.answer, step.choices, wrong)
        return Exercise(step, dealt, None, (), [], stages, lit, fresh, question)
    if step.choices:
        raise BadValue("It has choices, but no answer.")
    if step.goal is None:
        for name in ("solution", "wrong", "success"):
            if getattr(step, name):
                raise BadValue(f"It has {name!r}, but no goal.")
        return Exercise(step, dealt, None, (), [], stages, lit, fresh)

    with about("goal", advice):
        goal = read_goal(step.goal, start)
        if goal.is_met((), start):
            raise BadValue("It is met before any move is made.")
    if is_proved and not isinstance(goal, MovesGoal):
        replies = first_replies(_checked_answers(step.wrong), start)
        return Exercise(step, dealt, goal, (), replies, stages, lit, False)
    solution = _solution(step, goal, start, advice)
    with about("wrong", advice):
        replies = read_replies(_checked_answers(step.wrong), goal, Line(start).then(list(solution)))
    return Exercise(step, dealt, goal, solution, replies, stages, lit, False)


def lesson_rules(game: GameSpec, usual: Rules = GAMES["canfield"]) -> Rules:
    """A name, a `Rules`, or as plain data some fields: {"name": "klondike", "turn": 1}.

    The fields change the game that is named, or else `Rules()` if they have a "label" of their
    own, or else `usual`.
    """
    if not isinstance(game, Mapping):
        return public_rules(rules_of(game))
    fields: dict[str, Any] = {
        str(name): value if name in ("name", "label") else typed_value(value)
        for name, value in game.items()
    }
    if "name" in fields:
        with about("name", " Rules of your own are given a 'label'."):
            usual = GAMES[fields.pop("name")]
    elif "label" in fields:
        usual = Rules()
    return usual.replace(name=fields.pop("label", usual.name), **fields)


def check_text(name: str, value: object, required: bool = False) -> None:
    if not isinstance(value, str) or (required and not value.strip()):
        raise BadValue(f"Its {name} must be some text, not {quoted(value)}.")
    if len(value) > _LONGEST_TEXT:
        raise BadValue(f"Its {name} has {len(value):,} characters; {_LONGEST_TEXT:,} is the most.")


def reflowed(text: str) -> str:
    """Text as typed between triple quotes: only a blank line is a break."""
    return "\n\n".join(" ".join(part.split()) for part in _paragraphs(text))


def _paragraphs(text: str) -> list[str]:
    return [part for part in textwrap.dedent(text).split("\n\n") if part.strip()]


@contextmanager
def about(subject: str, advice: str = "") -> Iterator[None]:
    """Errors raised within say where in the lesson they are."""
    try:
        yield
    except PatienceError as error:
        raise type(error)(f"{subject}: {error}{advice}") from error.__cause__


def _setting(step: Step, rules: Rules, before: Exercise | None) -> tuple[Position, bool]:
    given = [name for name in ("position", "seed", "deck") if getattr(step, name) is not None]
    if len(given) > 1:
        raise BadValue(f"It has both a {given[0]} and a {given[1]}. Give one.")
    if not given:
        if before is None or step.game is not None:
            raise BadValue("It has no cards to carry on with: give it a position, seed or deck.")
        return before.dealt if before.fresh else before.end, before.fresh
    rules = rules if step.game is None else lesson_rules(step.game, rules)
    with about(given[0]):
        if step.position is None:
            return timeline_of(Game(rules, step.seed, deck=step.deck)).dealt, True
        dealt = _position(step.position, rules)
        if step.game is not None and (own := dealt.table.rules) != rules:
            fields = listed(differences(own, rules), "and")
            raise BadValue(f"It has rules of its own, which differ from the step's in {fields}.")
        return dealt, False


def _position(position: State | Game | str, rules: Rules) -> Position:
    if isinstance(position, State | Game):
        given = position_of(state_from(position, "A step"))
        if given.shuffle is None:
            raise BadValue("A step needs every card, and these real cards are not all known.")
        return given
    # Triple quotes put a line end first, which would throw the line numbers out.
    text = position.lstrip("\n") if isinstance(position, str) else position
    return read_position(text, True, rules)


def _compulsory_note(dealt: Position) -> str:
    cards = [pretty(each.after.piles[each.shift.target][-1]) for each in movements(dealt)]
    return f" Before the step, compulsory moves take {listed(cards, 'and')}." if cards else ""


def _solution(step: Step, goal: Goal, start: Position, note: str) -> Shifts:
    if step.solution is not None:
        with about("solution", note):
            shifts = read_line(step.solution, start)
            for length, stop in enumerate(Line(start).then(list(shifts)).positions):
                if goal.is_met(shifts[:length], stop):
                    return shifts[:length]
            raise BadValue("Its moves are legal, but they do not reach the goal.")
    way, hopeless = goal.search((), start)
    advice = " A card equals pw.Card('8D'), never the text '8D'." * callable(step.goal)
    if isinstance(step.position, str) and isinstance(goal, WinGoal):
        advice = " Any cards that the position leaves out were filled in, and they count too."
    if hopeless:
        raise BadValue(f"It cannot be done: no line of play reaches the goal.{advice}")
    if way is None:
        raise BadValue(
            f"No way to the goal was found. If there is one, give it as the solution.{advice}"
        )
    return way


def _checked_answers(wrong: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(wrong, Mapping):
        raise BadValue(f"Expected moves and their answers, in a dict, not {quoted(wrong)}.")
    for move, text in wrong.items():
        check_text(f"answer to {move}", text, required=True)
    return {str(move): reflowed(text) for move, text in wrong.items()}
