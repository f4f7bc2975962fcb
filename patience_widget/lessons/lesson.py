"""`Lesson`, and the lessons that come with the package."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any

from ..board.widget import SETTINGS, Board
from ..engine.errors import (
    BadValue,
    NotationError,
    UnknownGame,
    check_keywords,
    counted,
    did_you_mean,
    listed,
    quoted,
)
from ..engine.files import FilePath, naming, read_text, to_path, write_text
from ..engine.tabular import html_table
from .exercise import Exercise, about, check_text, prepare, read_rules
from .step import GameSpec, Step
from .step_data import rules_data, step_data

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT = 1
_MOST_STEPS = 200
_LARGEST_FILE = 1_000_000
_LIBRARY = Path(__file__).parent / "library"
_SHIPPED = ("canfield", "corona", "corona-example", "canfield-klondike")


class Lesson:
    """A title and some steps, each a `Step` or a dict of the same fields.

    Building it checks that every step can be done. `options` are those of its board, such as
    `{"allow_hints": False}`. `pw.lesson(...)` puts it on a board.
    """

    def __init__(
        self,
        title: str,
        steps: Iterable[Step | Mapping[str, Any]] = (),
        *,
        game: GameSpec = "canfield",
        options: Mapping[str, Any] | None = None,
        **unknown: object,
    ) -> None:
        check_keywords("A lesson", unknown, ("title", "steps", "game", "options"))
        with about("The lesson"):
            check_text("title", title, required=True)
            rules = self._rules = read_rules(game)
            self._title, self._options = title, _checked_options(options)
            if isinstance(steps, str | Mapping) or not isinstance(steps, Iterable):
                raise BadValue(f"Its steps must be in a list, not {quoted(steps)}.")
            given = list(islice(steps, _MOST_STEPS + 1))
            if not 1 <= len(given) <= _MOST_STEPS:
                raise BadValue(f"It must have from 1 to {_MOST_STEPS} steps.")
        self._exercises: list[Exercise] = []
        for number, step in enumerate(given, start=1):
            with about(f"Step {number}"):
                before = self._exercises[-1] if self._exercises else None
                self._exercises.append(prepare(_step(step), rules, before))

    @staticmethod
    def load(path: FilePath) -> Lesson:
        """Read a lesson from a TOML or JSON file. That never runs code."""
        # A lesson copied from a web page brings its code fences and non-breaking spaces along.
        text = re.sub(r"(?m)^```\w*\s*?$", "", read_text(path, _LARGEST_FILE)).replace("\xa0", " ")
        is_json = to_path(path).suffix.lower() == ".json" or text.lstrip().startswith("{")
        with naming(path):
            try:
                data = json.loads(text) if is_json else tomllib.loads(text)
            except (ValueError, RecursionError) as error:
                kind = "JSON" if is_json else "TOML"
                raise NotationError(f"It is not well-formed {kind}: {error}.") from None
        return lesson_from_data(data)

    def save(self, path: FilePath) -> None:
        """Write a JSON file that `load` reads. A goal that is a function cannot go in one."""
        if to_path(path).suffix.lower() != ".json":
            raise BadValue(f"A lesson is saved as JSON, so name it .json, not {quoted(path)}.")
        steps = []
        for number, exercise in enumerate(self._exercises, start=1):
            with about(f"Step {number}"):
                steps.append(step_data(exercise))
        data = {"title": self._title, "game": rules_data(self._rules), "options": self._options}
        text = json.dumps({"format": FORMAT, **data, "steps": steps}, indent=1, ensure_ascii=False)
        if len(text.encode(errors="replace")) > _LARGEST_FILE:
            raise BadValue("This lesson is too long for one file, of 1 MB. Split it in two.")
        write_text(path, text + "\n")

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


def lesson_from_data(data: object) -> Lesson:
    if not isinstance(data, Mapping):
        raise BadValue(f"A lesson's data is a dict with a title and steps, not {quoted(data)}.")
    fields = {str(key): value for key, value in data.items()}
    if (version := fields.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise BadValue(
            f"This release reads lessons of format {FORMAT}, not {quoted(version)}. "
            "A newer patience-widget may read it."
        )
    return Lesson(fields.pop("title", None), fields.pop("steps", None), **fields)


def _step(step: object) -> Step:
    if isinstance(step, Mapping):
        fields: dict[str, Any] = {"text": None} | {str(key): value for key, value in step.items()}
        return Step(**fields)
    if not isinstance(step, Step):
        raise BadValue(f"Expected a Step or a dict, not {quoted(step)}.")
    return step


def _checked_options(options: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(options, Mapping | None):
        raise BadValue(f"Its options must be a dict, not {quoted(options)}.")
    check_keywords("Its board", options or {}, SETTINGS)
    for name, value in (options or {}).items():
        getattr(Board, name).validate(None, value)
    return dict(options or {})


@cache
def _shipped(name: str) -> Lesson:
    return Lesson.load(_LIBRARY / f"{name}.toml")


class Lessons(Mapping[str, Lesson]):
    """The lessons that come with the package, by name. Each is built when first asked for."""

    def __getitem__(self, name: str) -> Lesson:
        usual = "-".join(str(name).lower().replace("_", " ").split()).removeprefix("the-")
        if usual not in _SHIPPED:
            advice = did_you_mean(usual, self) or f" The lessons are {listed(self, 'and')}."
            raise UnknownGame(f"There is no lesson called {quoted(name)}.{advice}")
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
