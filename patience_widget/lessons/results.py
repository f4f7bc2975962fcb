"""What a learner did in a lesson, and a class's results in one table."""

from __future__ import annotations

import csv
import dataclasses
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_type_hints

from ..engine.errors import BadValue, NotationError, PatienceError, counted, quoted
from ..engine.extras import need
from ..engine.files import FilePath, naming, read_text, to_path, write_text
from ..engine.tabular import PLAIN_TEXT, html_table, html_text, text_table

if TYPE_CHECKING:
    import pandas

FORMAT = 1
_KIND = "patience-widget lesson result"
_COLUMNS = ("learner", "lesson", "steps_done", "step_count", "tries", "help_used", "complete")


@dataclass(frozen=True)
class StepResult:
    """`tries` and `help_used` stop counting once the step is done."""

    title: str
    done: bool = False
    tries: int = 0
    help_used: int = 0


@dataclass(frozen=True, repr=False)
class LessonResult:
    """How far a learner has got. A step with no goal is done once it has been shown."""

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
        """Write a JSON file to hand in. `gradebook` reads it."""
        data = {"kind": _KIND, "format": FORMAT, **dataclasses.asdict(self)}
        write_text(path, json.dumps(data, indent=1) + "\n")

    @staticmethod
    def load(path: FilePath) -> LessonResult:
        text = read_text(path)
        with naming(path):
            try:
                return _result(json.loads(text))
            except (json.JSONDecodeError, RecursionError) as error:
                raise NotationError(f"It is not well-formed JSON: {error}.") from None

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


class Gradebook:
    """A row for each result. `results` has them whole, each with its learner's name."""

    def __init__(self, results: Iterable[LessonResult]) -> None:
        self._results = tuple(results)

    @property
    def results(self) -> tuple[LessonResult, ...]:
        return self._results

    def to_frame(self) -> pandas.DataFrame:
        frame: pandas.DataFrame = need("pandas").DataFrame(self._rows(), columns=_COLUMNS)
        return frame

    def save(self, path: FilePath) -> None:
        """Write a CSV file, for a spreadsheet."""
        if to_path(path).suffix.lower() != ".csv":
            raise BadValue(f"A gradebook is saved as CSV, so name it .csv, not {quoted(path)}.")
        table = io.StringIO()
        csv.writer(table).writerows([_COLUMNS, *(map(_inert, row) for row in self._rows())])
        write_text(path, "\ufeff" + table.getvalue())  # the mark tells Excel that it is UTF-8

    def _rows(self) -> list[list[Any]]:
        return [[getattr(result, name) for name in _COLUMNS] for result in self._results]

    def __repr__(self) -> str:
        return text_table(_COLUMNS, self._rows())

    def _repr_html_(self) -> str:
        return html_table(_COLUMNS, self._rows())


Handed = LessonResult | FilePath


def gradebook(results: Mapping[str, Handed] | Iterable[Handed] | FilePath) -> Gradebook:
    """Gather results or their files: a list, a dict by name, or a folder of .json files.

    A result with no learner's name takes that of its file. In a folder, a file that is not a
    result is left out, with a warning.
    """
    if isinstance(results, str | os.PathLike):
        folder = to_path(results)
        return Gradebook(_handed_in(folder) if folder.is_dir() else [_named(folder)])
    if isinstance(results, Mapping):
        return Gradebook(_named(each, str(name)) for name, each in results.items())
    return Gradebook(map(_named, results if isinstance(results, Iterable) else [results]))


def _handed_in(folder: Path) -> list[LessonResult]:
    results = []
    for file in sorted(folder.rglob("*.[jJ][sS][oO][nN]")):
        # Jupyter and macOS leave hidden copies beside the real files.
        if not any(part[0] == "." for part in file.relative_to(folder).parts):
            try:
                results.append(_named(file))
            except PatienceError as error:
                warnings.warn(f"{error} It is left out of the gradebook.", stacklevel=3)
    return results


def _named(handed: object, name: str = "") -> LessonResult:
    if isinstance(handed, str | os.PathLike):
        result = LessonResult.load(handed)
        return _named(result, name or result.learner or to_path(handed).stem)
    if not isinstance(handed, LessonResult):
        raise BadValue(
            f"Expected a result, such as board.result, or its file, not {quoted(handed)}."
        )
    return dataclasses.replace(handed, learner=name or handed.learner)


def _result(data: Any) -> LessonResult:
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise NotationError("It is not the result of a lesson.")
    if data.get("format") != FORMAT:
        raise NotationError(
            f"This release reads results of format {FORMAT}, not {quoted(data.get('format'))}. "
            "A newer patience-widget may read it."
        )
    lesson, learner, steps = _fields(data, {"lesson": str, "learner": str, "steps": list})
    kinds = get_type_hints(StepResult)
    return LessonResult(lesson, learner, tuple(StepResult(*_fields(each, kinds)) for each in steps))


def _fields(data: object, kinds: dict[str, type]) -> list[Any]:
    values = [data.get(name) if isinstance(data, dict) else None for name in kinds]
    for (name, kind), value in zip(kinds.items(), values, strict=True):
        if type(value) is not kind:
            raise NotationError(f"Its {name!r} should be {kind.__name__}, not {quoted(value)}.")
    return values


def _inert(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
