"""Text as people type it. Every reader of cards, moves, positions and games starts here."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from .documents import check_plain
from .errors import NotationError, PatienceError, quoted

LONGEST_TEXT = 5_000_000
MOST_LINES = 250_000
SEPARATORS = " ,;"

# What keyboards, word processors and emoji pickers put in place of the plain character.
_LOOKALIKES = {
    odd: usual
    for odds, usual in {
        "♧": "♣",
        "♤": "♠",
        "♡❤": "♥",
        "♢": "♦",
        "\u2010\u2011\u2012\u2013\u2014\u2015\u2212": "-",
        "→⇒⟶➔➜➡": ">",
        "×✕✖": "x",
        "\u2018\u2019": "'",
        "“”„": '"',
        "、": ",",
        "\ufe0e\ufe0f": "",
    }.items()
    for odd in odds
}
_LOOKALIKES |= {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "  # Unicode's playing cards include a knight
}
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}m")
# A code fence or a ruled line says no more than a comment does.
_COMMENT = re.compile(r"#|//|^```|^[-=*_~]{3,}$")
# In "deal: #15" the sign starts no comment.
_NUMBER_SIGN = re.compile(r"^((?:deal(?: number)?|seed)[ :=]*)#(?=[0-9])", re.IGNORECASE)
_SIGNED_MOVE = re.compile(r"#[0-9]+ (turn|redeal|\w{1,3}-\w{1,6})", re.IGNORECASE)


class Line(NamedTuple):
    """`text` is plain and has no comment. `raw` is the whole line as it was typed."""

    number: int
    text: str
    raw: str = ""


def plain(text: str) -> str:
    """`text` on one line, with single spaces and the usual form of each character."""
    if not text.isascii():
        # A character at a time: normalizing a whole string can take quadratic time.
        text = text.translate({ord(each): _plain_character(each) for each in set(text)})
    return " ".join(_TERMINAL_COLOR.sub("", text).split())


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) == "Cf":  # byte-order marks, zero-width spaces
        return ""
    usual = unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() else character


def content_lines(text: str, what: str, longest: int = LONGEST_TEXT) -> Iterator[Line]:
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
            yield Line(number, kept, raw)


@contextmanager
def reading(line: Line) -> Iterator[None]:
    """Errors raised within name the line."""
    try:
        yield
    except PatienceError as error:
        raise NotationError(f"Line {line.number}: {error}") from None
