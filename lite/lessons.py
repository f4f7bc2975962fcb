"""Finds a teacher's lesson files, and checks each of them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

import patience_widget as pw

from .steps import BuildError

_SUFFIXES = (".toml", ".json")


def find_lessons(paths: Iterable[Path]) -> dict[str, Path]:
    """The files at these paths, or in these folders, by the name that a link gives each."""
    found: dict[str, Path] = {}
    for file in (file for path in paths for file in _files(path)):
        name = "-".join(re.findall(r"[^\W_]+", file.stem.lower())) or "lesson"
        if name in pw.LESSONS or (name in found and not file.samefile(found[name])):
            other = found.get(name, "a lesson that comes with the site")
            raise BuildError(f"{file} would have the same link as {other}. Rename it.")
        found[name] = file
    return found


def title_of(file: Path) -> str:
    """Starts the lesson as the site will, so that a fault shows now and not in class."""
    try:
        board = pw.lesson(file)
    except pw.PatienceError as error:
        raise BuildError(f"The lesson {file} cannot be used. {error}") from None
    board.close()
    return board.lesson.title


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise BuildError(f"There is no lesson file or folder {path.absolute()}.")
    # Jupyter and macOS leave hidden copies beside the real files.
    files = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
    if lessons := [file for file in files if file.suffix.lower() in _SUFFIXES]:
        return lessons
    raise BuildError(f"Found no lesson at {path}. A lesson's file name ends in .toml or .json.")
