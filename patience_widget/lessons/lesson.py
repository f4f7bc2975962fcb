"""`Lesson`, and the lessons that come with the package."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any

from ..board.model import SETTINGS
from ..board.widget import Board
from ..engine.clauses.runs import replaying_file
from ..engine.errors import (
    BadValue,
    IllegalMove,
    PatienceError,
    UnknownName,
    check_flag,
    check_keywords,
    counted,
    did_you_mean,
    known_keywords,
    listed,
    quoted,
)
from ..formats.file_kinds import LESSON, expecting, format_fault, save_as
from ..formats.files import FilePath, naming, read_text, to_path
from ..formats.toml_and_json import read_data, unpasted
from ..formats.values import typed_value
from ..play.rules import Rules
from ..words.tables import html_table
from .exercise import Exercise, about, check_text, lesson_rules, prepare
from .marking import MARKING, for_learners, unscrambled
from .old_lessons import as_first_read
from .results import LessonResult, StepResult
from .step import GameSpec, Step
from .step_data import rules_data, step_data

FORMAT = 1
_MOST_STEPS = 200
_LARGEST_FILE = 1_000_000
_NOT_TEXT = {"seed", "dealt", "peek"}
_LIBRARY = Path(__file__).parent / "library"
_SHIPPED = ("canfield", "corona", "corona-example", "canfield-klondike")


class Lesson:
    """A title and some steps, each a `Step` or a dict of the same fields.

    Building it checks that every step can be done. `options` are those of its board, such as
    `{"allow_hints": False}`. `pw.lesson(...)` puts it on a board.
    """

    @known_keywords("A lesson")
    def __init__(
        self,
        title: str,
        steps: Iterable[Step | Mapping[str, Any]] = (),
        *,
        game: GameSpec = "canfield",
        options: Mapping[str, Any] | None = None,
    ) -> None:
        with about("The lesson"):
            check_text("title", title, required=True)
            rules = self._rules = lesson_rules(game)
            self._title, self._options = title, _checked_options(options)
            if isinstance(steps, str | Mapping) or not isinstance(steps, Iterable):
                raise BadValue(f"Its steps must be in a list, not {quoted(steps)}.")
            given = list(islice(steps, _MOST_STEPS + 1))
            if not 1 <= len(given) <= _MOST_STEPS:
                raise BadValue(f"It must have from 1 to {_MOST_STEPS} steps.")
        try:
            self._exercises = _prepared(given, rules)
        except PatienceError as error:
            if not (exercises := _prepared_as_first_read(given, rules, error)):
                raise
            self._exercises = exercises

    @staticmethod
    def load(path: FilePath) -> Lesson:
        """Read a lesson from a TOML or JSON file. That never runs code."""
        text = unpasted(read_text(path, _LARGEST_FILE))
        is_json = to_path(path).suffix.lower() == ".json" or text.lstrip().startswith("{")
        with expecting(LESSON, path):
            with naming(path):
                data = read_data(text, is_json)
            return lesson_from_data(data)

    @known_keywords("save")
    def save(self, path: FilePath, *, solutions: bool = True) -> None:
        """Write a JSON file that `load` reads. A goal that is a function cannot go in one.

        `solutions=False` writes a copy for learners, which gives nothing away to its reader.
        """
        check_flag("solutions", solutions)
        if to_path(path).suffix.lower() != ".json":
            raise BadValue(f"A lesson is saved as JSON, so name it .json, not {quoted(path)}.")
        steps = []
        for number, exercise in enumerate(self._exercises, start=1):
            with about(f"Step {number}"):
                step = step_data(exercise, stands_alone=not solutions)
                steps.append(step if solutions else for_learners(step))
        data = {"title": self._title, "game": rules_data(self._rules), "options": self._options}
        text = json.dumps({"format": FORMAT, **data, "steps": steps}, indent=1, ensure_ascii=False)
        if len(text.encode(errors="replace")) > _LARGEST_FILE:
            raise BadValue("This lesson is too long for one file, of 1 MB. Split it in two.")
        save_as(LESSON, path, text + "\n")

    @property
    def title(self) -> str:
        return self._title

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(exercise.step for exercise in self._exercises)

    @property
    def options(self) -> Mapping[str, Any]:
        return MappingProxyType(self._options)

    def __repr__(self) -> str:
        return f"<Lesson {self._title!r}, {counted(len(self._exercises), 'step')}>"


def exercises_of(lesson: Lesson) -> list[Exercise]:
    return lesson._exercises


def blank_result(lesson: Lesson, learner: str = "") -> LessonResult:
    return LessonResult(lesson.title, learner, tuple(StepResult(s.title) for s in lesson.steps))


def lesson_from_data(data: object) -> Lesson:
    if not isinstance(data, Mapping):
        raise BadValue(f"A lesson's data is a dict with a title and steps, not {quoted(data)}.")
    fields = {str(key): value for key, value in data.items()}
    if (version := fields.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise BadValue(format_fault(FORMAT, version, "lessons"))
    return Lesson(fields.pop("title", None), fields.pop("steps", None), **fields)


def _prepared(steps: Iterable[object], rules: Rules) -> list[Exercise]:
    exercises: list[Exercise] = []
    for number, step in enumerate(steps, start=1):
        with about(f"Step {number}"):
            before = exercises[-1] if exercises else None
            is_copy = isinstance(step, Mapping) and MARKING in step
            exercises.append(prepare(_step(step), rules, before, is_proved=is_copy))
    return exercises


def _prepared_as_first_read(
    given: Iterable[object], rules: Rules, error: PatienceError
) -> list[Exercise] | None:
    """A lesson that release 0.1.0 could build, with its reading of cards and of supermoves."""
    with suppress(PatienceError), replaying_file():
        steps = list(map(_step, given))
        first = [as_first_read(step, rules) for step in steps]
        changed = any(old is not new for old, new in zip(first, steps, strict=True))
        if changed or isinstance(error, IllegalMove):
            return _prepared(first, rules)
    return None


def _step(step: object) -> Step:
    if isinstance(step, Mapping):
        step = unscrambled(step) if MARKING in step else step
        fields: dict[str, Any] = {"text": None} | {str(key): value for key, value in step.items()}
        fields |= {name: typed_value(fields[name]) for name in fields.keys() & _NOT_TEXT}
        return Step(**fields)
    if not isinstance(step, Step):
        raise BadValue(f"Expected a Step or a dict, not {quoted(step)}.")
    return step


def _checked_options(options: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(options, Mapping | None):
        raise BadValue(f"Its options must be a dict, not {quoted(options)}.")
    check_keywords("Its board", options or {}, SETTINGS)
    values = {name: typed_value(value) for name, value in (options or {}).items()}
    for name, value in values.items():
        getattr(Board, name).validate(None, value)
    return values


@cache
def _shipped(name: str) -> Lesson:
    return Lesson.load(_LIBRARY / f"{name}.toml")


class Lessons(Mapping[str, Lesson]):
    """The lessons that come with the package, by name. Each is built when first asked for."""

    def __getitem__(self, name: str) -> Lesson:
        usual = "-".join(str(name).lower().replace("_", " ").split()).removeprefix("the-")
        if usual not in _SHIPPED:
            advice = did_you_mean(usual, self) or f" The lessons are {listed(self, 'and')}."
            raise UnknownName(f"There is no lesson called {quoted(name)}.{advice}")
        return _shipped(usual)

    def __iter__(self) -> Iterator[str]:
        return iter(_SHIPPED)

    def __len__(self) -> int:
        return len(_SHIPPED)

    def __repr__(self) -> str:
        return f"<LESSONS: {', '.join(self)}>"

    def _repr_html_(self) -> str:
        rows = [(name, lesson.title, len(lesson.steps)) for name, lesson in self.items()]
        return html_table(("Name", "Title", "Steps"), rows)


LESSONS = Lessons()
