"""Keeping a text under a free name such as mine-2.patience, so that no file is replaced."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path

from ..engine.errors import MissingFile, PatienceError
from .files import decode, read_bytes, write_text


def text_of(file: Path, tell: Callable[[str], None] = lambda _: None) -> str:
    """A missing file counts as an empty one."""
    try:
        return decode(read_bytes(file), file, tell)
    except MissingFile:
        return ""


def write_numbered(file: Path, text: str, reuse: bool) -> Path:
    """Write to the first free name such as mine-2.patience, or find the same text there."""
    copies = (beside(file, number) for number in count(2))
    return next(c for c in copies if write_if_new(c, text) or (reuse and holds(c, text)))


def beside(file: Path, ending: int | str) -> Path:
    return file.with_name(f"{file.stem}-{ending}{file.suffix}")


def write_if_new(file: Path, text: str) -> bool:
    return not os.path.lexists(file) and write_text(file, text, lambda: not os.path.lexists(file))


def holds(file: Path, text: str) -> bool:
    try:
        return text_of(file) == text
    except PatienceError:
        return False
