"""`Step`: one page of a lesson, as a teacher writes it."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any

from ..engine.cards import Card
from ..engine.errors import check_keywords
from ..formats.move import Move
from ..play.game import Game, Playable
from ..play.rules import Rules
from ..play.state import State

Answer = str | Card | float | Fraction
GameSpec = str | Rules | Mapping[str, Any]
GoalSpec = str | Move | Sequence[str | Move] | Mapping[str, str] | Callable[[State], object]


@dataclass(frozen=True)
class Step:
    """An instruction, a position and a goal. docs/writing-lessons.md describes each field.

    With no position, seed or deck it carries on from the step before; with no goal and no
    answer it is only to be read. The `Lesson` that it is put in checks it.
    """

    text: str
    _: KW_ONLY
    title: str = ""
    position: str | State | Game | None = None
    game: GameSpec | None = None
    seed: int | None = None
    deck: str | Iterable[Card | str] | None = None
    dealt: int | None = None
    goal: GoalSpec | None = None
    solution: Playable | Iterable[Playable] | None = None
    wrong: Mapping[str, str] = field(default_factory=dict)
    success: str = ""
    highlight: str | Iterable[Card | str] = ()
    peek: bool = False
    answer: Answer | Iterable[Answer] | None = None
    choices: Sequence[str] = ()

    def __new__(cls, *text: object, **fields: object) -> Step:
        check_keywords("A step", fields, STEP_FIELDS)
        return super().__new__(cls)


STEP_FIELDS = tuple(each.name for each in dataclasses.fields(Step))
