"""Text as people type it. Every reader of cards, moves, positions and games starts here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..engine.characters import plain
from ..engine.errors import NotationError, PatienceError, quoted
from .not_plain_text import check_plain

LONGEST_TEXT = 5_000_000
MOST_LINES = 250_000
SEPARATORS = " ,;"

# A code fence or a ruled line says no more than a comment does.
_COMMENT = re.compile(r"#|//|^```|^[-=*_~]{3,}$")
# In "deal: #15" the sign starts no comment.
_NUMBER_SIGN = re.compile(r"^((?:deal(?: number)?|seed)[ :=]*)#(?=[0-9])", re.IGNORECASE)
_SIGNED_MOVE = re.compile(r"#[0-9]+ (turn|redeal|\w{1,3}-\w{1,6})", re.IGNORECASE)


class TextLine(NamedTuple):
    """`text` is plain and has no comment. `raw` is the whole line as it was typed."""

    number: int
    text: str
    raw: str = ""


def content_lines(text: str, what: str, longest: int = LONGEST_TEXT) -> Iterator[TextLine]:
    """The lines that say something. `what` names the text in errors, as in "A position"."""
    if not isinstance(text, str):
        raise NotationError(f"{what} is read from text, not from {quoted(text)}.")
    if len(text) > longest:
        raise NotationError(f"{what} is at most {longest:,} characters long.")
    check_plain(text)
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise NotationError(f"{what} is at most {MOST_LINES:,} lines long.")
    for number, raw in enumerate(lines, start=1):
        kept = plain(raw)
        if _COMMENT.search(kept):
            if _SIGNED_MOVE.fullmatch(kept):
                raise NotationError(
                    f"Line {number}: {quoted(kept)} may be a move or a comment. "
                    "Number a move as in '1. turn', or put a space after the #."
                )
            kept = _COMMENT.split(_NUMBER_SIGN.sub(r"\1", kept), maxsplit=1)[0]
        if kept := kept.strip(SEPARATORS):
            yield TextLine(number, kept, raw)


@contextmanager
def reading(line: TextLine) -> Iterator[None]:
    """Errors raised within name the line."""
    try:
        yield
    except PatienceError as error:
        raise NotationError(f"Line {line.number}: {error}") from None
