"""What a learner did in a lesson."""

from __future__ import annotations

import dataclasses
import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, get_type_hints

from ..engine.errors import NotationError, PatienceError, counted, quoted, warn
from ..formats.file_kinds import RESULT, expecting, format_fault, save_as
from ..formats.files import FilePath, naming, read_text, to_path
from ..formats.numbered_copies import write_numbered
from ..formats.toml_and_json import read_data, unpasted
from ..words.tables import PLAIN_TEXT, html_table, html_text

FORMAT = 1
_KIND = "patience-widget lesson result"
_LARGEST_COUNT = 2**63 - 1  # that a table can hold


@dataclass(frozen=True)
class StepResult:
    """`tries` and `help_used` stop counting once the step is done."""

    title: str
    done: bool = False
    tries: int = 0
    help_used: int = 0


@dataclass(frozen=True, repr=False)
class LessonResult:
    """How far a learner has got. A step that is only read is done once it has been shown."""

    lesson: str
    learner: str
    steps: tuple[StepResult, ...]

    @property
    def step_count(self) -> int:
        return len(self.steps)

    @property
    def steps_done(self) -> int:
        return sum(step.done for step in self.steps)

    @property
    def complete(self) -> bool:
        return self.steps_done == self.step_count

    @property
    def tries(self) -> int:
        return sum(step.tries for step in self.steps)

    @property
    def help_used(self) -> int:
        return sum(step.help_used for step in self.steps)

    def save(self, path: FilePath) -> None:
        """Write a JSON file to hand in. `gradebook` reads it.

        A result in that file which has work that this one lacks is first copied beside it.
        """
        file, old = to_path(path), None
        with suppress(PatienceError):
            old = LessonResult.load(file)
        if old and not includes(self, old):
            copy = write_numbered(file, read_text(file), reuse=True)
            warn(f"{file.name} held another result ({old}). That one is kept in {copy.name}.")
        save_as(RESULT, path, json.dumps(result_data(self), indent=1) + "\n")

    @staticmethod
    def load(path: FilePath) -> LessonResult:
        text = unpasted(read_text(path))
        with expecting(RESULT, path), naming(path):
            return _result(read_data(text, is_json=True))

    def __str__(self) -> str:
        tries = f"{self.tries} {'try' if self.tries == 1 else 'tries'}"
        return (
            f"{self.steps_done} of {counted(self.step_count, 'step')} done, {tries}, "
            f"help used {counted(self.help_used, 'time')}"
        )

    def __repr__(self) -> str:
        return f"<LessonResult {self.lesson!r}: {self}>"

    def _repr_html_(self) -> str:
        rows: list[tuple[object, ...]] = [
            (number, step.title, "yes" if step.done else "no", step.tries, step.help_used)
            for number, step in enumerate(self.steps, start=1)
        ]
        rows.append(("All", "", self.steps_done, self.tries, self.help_used))
        title = html_text(": ".join(filter(None, (self.learner, self.lesson))))
        table = html_table(("Step", "Title", "Done", "Tries", "Help"), rows)
        return f"<p {PLAIN_TEXT}><b>{title}</b></p>{table}"


def includes(result: LessonResult, other: LessonResult) -> bool:
    """Whether one result has all the work of another. A learner may give their name late."""
    same = other.lesson == result.lesson and other.learner in ("", result.learner)
    pairs = zip_longest(result.steps, other.steps, fillvalue=StepResult(""))
    return same and all(new.done or not old.done for new, old in pairs)


def result_data(result: LessonResult) -> dict[str, Any]:
    return {"kind": _KIND, "format": FORMAT, **dataclasses.asdict(result)}


def _result(data: Any) -> LessonResult:
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise NotationError("It is not the result of a lesson.")
    if data.get("format") not in (FORMAT, str(FORMAT)):
        raise NotationError(format_fault(FORMAT, data.get("format"), "results"))
    lesson, learner, steps = _fields(data, {"lesson": str, "learner": str, "steps": list})
    kinds = get_type_hints(StepResult)
    return LessonResult(lesson, learner, tuple(StepResult(*_fields(each, kinds)) for each in steps))


def _fields(data: object, kinds: dict[str, type]) -> list[Any]:
    values = [data.get(name) if isinstance(data, dict) else None for name in kinds]
    for (name, kind), value in zip(kinds.items(), values, strict=True):
        if type(value) is not kind:
            raise NotationError(f"Its {name!r} should be {kind.__name__}, not {quoted(value)}.")
        if isinstance(value, int) and abs(value) > _LARGEST_COUNT:
            raise NotationError(f"Its {name!r} is far too large: {quoted(value)}.")
    return values
