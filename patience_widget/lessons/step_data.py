"""A step as plain data, for a lesson's file."""

from collections.abc import Iterable, Mapping

from ..engine.errors import BadValue
from ..engine.rules import RuleSet
from ..formats.notation import line_text
from ..formats.rule_lines import departures
from ..play.state import state_of
from .exercise import Exercise
from .step import STEP_FIELDS, Step

_UNSET = Step("")


def step_data(exercise: Exercise, stands_alone: bool = False) -> dict[str, object]:
    """`stands_alone` writes out the cards of a step that carries on from the last solution."""
    step, table = exercise.step, exercise.dealt.table
    if callable(step.goal):
        raise BadValue(
            "Its goal is a function, and a lesson's file holds no code. Name piles and their top "
            'cards instead: goal={"T": ""} is met by any gap, and goal={"F": "8D"} by 8♦ going up.'
        )
    values = {name: getattr(step, name) for name in STEP_FIELDS}
    # The solution is kept, so that opening the file needs no search.
    values["solution"] = line_text(table, exercise.solution) or None
    if step.position is not None or (stands_alone and not _is_dealt(exercise)):
        values |= {"position": str(state_of(exercise.dealt)), "game": None}
    elif step.game is not None:
        values["game"] = rules_data(table.rules)
    return {name: _plain(value) for name, value in values.items() if value != getattr(_UNSET, name)}


def _is_dealt(exercise: Exercise) -> bool:
    return exercise.fresh or exercise.step.seed is not None or exercise.step.deck is not None


def rules_data(rules: RuleSet) -> object:
    named, fields = departures(rules)
    if not fields:
        return rules.name
    data = {"label" if name == "name" else name: value for name, value in fields.items()}
    return {"name": named.name, **data} if named else data


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, str | int | float | None):
        return value
    return list(map(_plain, value)) if isinstance(value, Iterable) else str(value)
