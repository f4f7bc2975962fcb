"""A class's results in one table."""

from __future__ import annotations

import csv
import dataclasses
import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from ..engine.errors import (
    BadValue,
    PatienceError,
    check_choice,
    known_keywords,
    listed,
    quoted,
    warn,
)
from ..formats.file_kinds import DOCUMENT, GRADEBOOK, RESULT, kind_of, save_as
from ..formats.files import FilePath, to_path
from ..play.optional_imports import need
from ..words.tables import PLAIN_TEXT, html_table, html_text, printable, text_table
from .hard_steps import StepRow, hardest, step_rows
from .results import LessonResult

if TYPE_CHECKING:
    import pandas

Rows = Literal["learner", "step"]

_COLUMNS = ("learner", "lesson", "steps_done", "step_count", "tries", "help_used", "complete")
_HARDEST, _HARDEST_SHOWN = "The hardest steps", 5
_LONGEST_NAME = 2000  # as in a lesson
_SIGN = "[-=+@\uff0d\uff1d\uff0b\uff20]"
# A spreadsheet may split a line at any of these, even within quotes. "Ann - desk 1" is no formula.
_FORMULA = re.compile(rf'(?:^|(?<=[,;|]))(?=[\s"]*{_SIGN})|(?<=[^,;|\s]\s)(?="*{_SIGN}\S)')


class Gradebook:
    """A row for each result. `results` has them whole, each with its learner's name."""

    def __init__(self, results: Iterable[LessonResult], notes: Iterable[str] = ()) -> None:
        self._results, self._notes = tuple(results), tuple(notes)

    @property
    def results(self) -> tuple[LessonResult, ...]:
        return self._results

    @known_keywords("to_frame")
    def to_frame(self, by: Rows = "learner") -> pandas.DataFrame:
        """A row for each learner, or with `by="step"` for each step."""
        columns, rows = self._table(by)
        frame: pandas.DataFrame = need("pandas").DataFrame(rows, columns=columns)
        return frame

    @known_keywords("save")
    def save(self, path: FilePath, by: Rows = "learner") -> None:
        """Write a CSV file, for a spreadsheet."""
        if to_path(path).suffix.lower() != ".csv":
            raise BadValue(f"A gradebook is saved as CSV, so name it .csv, not {quoted(path)}.")
        (columns, rows), table = self._table(by), io.StringIO()
        csv.writer(table).writerows([columns, *(map(_inert, row) for row in rows)])
        save_as(GRADEBOOK, path, "\ufeff" + table.getvalue())  # the mark tells Excel it is UTF-8

    def _table(self, by: Rows = "learner") -> tuple[tuple[str, ...], list[list[Any]]]:
        check_choice("by", by, get_args(Rows))
        if by == "step":
            return StepRow._fields, _cells(step_rows(self._results))
        return _COLUMNS, _cells([getattr(r, name) for name in _COLUMNS] for r in self._results)

    def _hardest(self) -> list[list[Any]]:
        return _cells(hardest(step_rows(self._results))[:_HARDEST_SHOWN])

    def __repr__(self) -> str:
        lines = [text_table(*self._table()), *self._notes]
        if rows := self._hardest():
            lines += ["", _HARDEST, text_table(StepRow._fields, rows)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [html_table(*self._table())]
        parts += (f"<p {PLAIN_TEXT}>{html_text(note)}</p>" for note in self._notes)
        if rows := self._hardest():
            parts += [f"<p><b>{_HARDEST}</b></p>", html_table(StepRow._fields, rows)]
        return "".join(parts)


Handed = LessonResult | FilePath


def gradebook(results: Mapping[str, Handed] | Iterable[Handed] | FilePath) -> Gradebook:
    """Gather results or their files: a list, a dict by name, or a folder.

    A result with no learner's name takes that of its file. In a folder, a file that may be a
    result but cannot be read is left out, with a warning and a note under the table.
    """
    if isinstance(results, str | os.PathLike):
        folder = to_path(results)
        return _handed_in(folder) if folder.is_dir() else Gradebook([_named(folder)])
    if isinstance(results, Mapping):
        return Gradebook(_named(each, str(name)) for name, each in results.items())
    return Gradebook(map(_named, results if isinstance(results, Iterable) else [results]))


def _handed_in(folder: Path) -> Gradebook:
    faults: list[str] = []
    found: dict[Path, LessonResult] = {}
    for file in (files := sorted(_files_in(folder, faults))):
        try:
            if _may_be_a_result(file):
                found[file] = LessonResult.load(file)
        except PatienceError as error:
            faults.append(str(error))
    notes = [printable(f"{fault} It is left out of the gradebook.") for fault in faults]
    for note in notes:
        warn(note)
    stems = Counter(_stem(file) for file, result in found.items() if not result.learner)

    def name(file: Path) -> str:
        """Each learner may have a folder, with a result.json in it."""
        within = file.relative_to(folder).parent if stems[_stem(file)] > 1 else Path()
        return (within / _stem(file)).as_posix()

    named = {file: _named(each, each.learner or name(file)) for file, each in found.items()}
    return Gradebook(named.values(), [*notes, *map(printable, _doubts(folder, files, named))])


def _doubts(folder: Path, files: list[Path], results: dict[Path, LessonResult]) -> Iterator[str]:
    """What may be a learner's slip, but may also be just as the teacher meant it."""
    by_learner = defaultdict[tuple[str, str], list[str]](list)
    for file, result in results.items():
        by_learner[result.learner, result.lesson].append(file.relative_to(folder).as_posix())
    for (learner, _), names in by_learner.items():
        if len(names) > 1:
            yield f"{quoted(learner)} has a row for each of {listed(names, 'and')}."
    if notebooks := [file.name for file in files if file.suffix == ".ipynb"]:
        yield f"A notebook is not a result, so there is no row for {listed(notebooks)}."


def _files_in(folder: Path, faults: list[str]) -> Iterator[Path]:
    def note(error: OSError) -> None:
        faults.append(f"Can't read {error.filename}: {str(error.strerror).lower()}.")

    visited = set()
    for parent, folders, files in os.walk(folder, onerror=note, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        # Jupyter, macOS and a killed save leave hidden copies beside the real files.
        folders[:] = sorted(name for name in folders if name[0] != ".")
        yield from (Path(parent, n) for n in files if not re.fullmatch(r"\._.*|\..*\.saving", n))


def _may_be_a_result(file: Path) -> bool:
    """What a file holds counts for more than its name."""
    if file.suffix.lower() in (".json", "") and file.name[0] != ".":
        return True
    try:
        return kind_of(file) in (RESULT, DOCUMENT)
    except OSError:
        return True


def _stem(file: Path) -> str:
    return file.stem.removesuffix(".json") or file.name


def _named(handed: object, name: str = "") -> LessonResult:
    if isinstance(handed, str | os.PathLike):
        result = LessonResult.load(handed)
        return _named(result, name or result.learner or _stem(to_path(handed)))
    if not isinstance(handed, LessonResult):
        raise BadValue(
            f"Expected a result, such as board.result, or its file, not {quoted(handed)}."
        )
    return dataclasses.replace(handed, learner=name or handed.learner)


def _cells(rows: Iterable[Iterable[object]]) -> list[list[Any]]:
    return [list(map(_cell, row)) for row in rows]


def _cell(value: object) -> object:
    return printable(value[:_LONGEST_NAME]) if isinstance(value, str) else value


def _inert(cell: object) -> object:
    """An apostrophe goes before anything that a spreadsheet could run as a formula."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
