"""Telling one kind of file from another, so that no save replaces a different piece of work."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..engine.errors import FileError, PatienceError, quoted
from .files import FilePath, to_path, write_text
from .not_plain_text import document_fault

GAME, LESSON, RESULT = "a saved game", "a lesson", "the result of a lesson"
GRADEBOOK, DIAGRAM, DOCUMENT = "a gradebook", "an SVG picture", "a document"
PNG = "a PNG picture"

_JSON = r"\A(?:```\w*)?\s*\{"
# The first that fits. They are loose, since a file with a mistake in it is still someone's work.
_SIGNS = {
    PNG: r"\APNG\n\n\x1a",
    "a notebook": _JSON + r'.*?"(?:cells"\s*:\s*\[|nbformat"\s*:)',
    RESULT: r"\A(?!begin saved game).*?kind\W{1,9}patience-widget\s*lesson\s*result",
    "a checkpoint": _JSON + r'\s*"kind"\s*:\s*"patience-widget checkpoint',
    "a record of games": _JSON + r'\s*"kind"\s*:\s*"patience-widget record',
    LESSON: _JSON + r'(?=.*?"steps"\s*:).*?"text"\s*:|^[ \t]*(?:\[\[ *steps|(?:steps|text) *=)',
    GRADEBOOK: r"\A(?:learner.lesson.steps_done|lesson.step.title.learners)",
    DIAGRAM: r"\A(?:<\?xml[^>]*>\s*)?<svg",
    GAME: r"^[ \t]*(?i:begin saved game|(?:game|rules) ?:)",
}
_ENOUGH = 20_000  # bytes


def kind_of(file: Path) -> str | None:
    """None for a file of no kind that we know, and for one that is missing."""
    start = b""
    if file.is_file():
        with file.open("rb") as stream:
            start = stream.read(_ENOUGH)
    # The signs are ASCII, which this leaves whole in any encoding and in a damaged file.
    text = start.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", errors="ignore")
    found = (kind for kind, sign in _SIGNS.items() if re.search(sign, text, re.DOTALL | re.M))
    return next(found, DOCUMENT if document_fault(start) else None)


def save_as(kind: str, path: FilePath, text: str | bytes) -> None:
    """Write a file, unless that would replace one of another kind."""
    file = to_path(path)

    def check() -> bool:
        with suppress(PermissionError):  # a drop box may be written to, but not read
            if (found := kind_of(file)) not in (None, kind):
                raise FileError(
                    f"Can't save {file}: that would replace {found} with {kind}. "
                    "Choose another name, or delete the file first."
                )
        return True

    write_text(path, text, only_if=check)


@contextmanager
def expecting(kind: str, path: FilePath) -> Iterator[None]:
    """If a file's text is refused within because it is of another kind, the error says that."""
    try:
        yield
    except PatienceError as error:
        if (found := kind_of(to_path(path))) in (None, kind):
            raise
        raise type(error)(f"Can't read {to_path(path)}. It is {found}, not {kind}.") from None


def format_fault(known: int, given: object, things: str = "") -> str:
    """Only a larger number can be the work of a newer release."""
    number = re.fullmatch(
        r"[0-9]{1,9}(\.[0-9]+)?", given if isinstance(given, str) else quoted(given)
    )
    newer = " A newer patience-widget may read it." if number and float(number[0]) > known else ""
    of = f"{things} of " if things else ""
    return f"This release reads {of}format {known}, not {quoted(given)}.{newer}"
