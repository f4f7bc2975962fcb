"""Moves as people list them. Spaces, commas, semicolons, bars and line ends part the tokens.

list   = title? (number? move)*
move   = "turn" | "redeal" | end arrow end ("x" count)? | end "+" end
end    = pile | card
number = "1." | "1)" | "1:" | "1" | at the start of a line: "(1)" | "1 -" | a bullet | "moves:"
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..engine.cards import Card, find_card
from ..engine.errors import NotationError, PatienceError, did_you_mean, nearest, quoted
from .pile_names import NUMBERED_PILE, find_pile, pile_advice
from .text_lines import TextLine, content_lines

MOST_MOVES = 100_000
TOO_MANY_MOVES = f"A game holds at most {MOST_MOVES:,} moves."
STOCK_MOVES = {"turn": ("S", "W"), "redeal": ("W", "S")}

_GAP = r"[\s,;|]"
_RANK, _SUIT = "(?:10|[2-9AJQKT])", "[♣♠♥♦]"
_SPACED_END = (
    rf"\w{{1,5}} of (?:clubs|spades|hearts|diamonds)|{_RANK} {_SUIT}(?![1-9AJQKT])|{_SUIT} {_RANK}"
    rf"|{NUMBERED_PILE}"
)
_PAIRED = rf"{_SPACED_END}|[TR][0-9]+|{_RANK}[CSHD♣♠♥♦]|{_SUIT}{_RANK}|stock|waste|[SWR]"
_END = rf"[TCFR][0-9]+|{_SPACED_END}|[^\s,;|>-]{{1,40}}?"
_ARROW = rf"{_GAP}{{0,9}}(?:--?>|=>|[->]|(?<={_GAP})(?:to|onto|on)(?={_GAP})){_GAP}{{0,9}}"
_TOKEN = re.compile(
    r"(?P<number>^(?:moves ?:|[-*•] |\([0-9]+\)|[0-9]+ - )|[0-9]+[.):]+)"
    rf"|(?P<move>(?:turn|redeal)(?! (?:to|on) )"
    rf"|(?P<first>{_PAIRED})(?: ?\+ ?| with )(?P<second>{_PAIRED})"
    rf"|(?P<source>{_END})(?:{_ARROW})(?P<target>{_END})"
    rf"(?:{_GAP}{{0,9}}x\s?(?P<count>[0-9]{{1,3}}))?)\.*(?={_GAP}|\Z)"
    rf"|(?P<word>(?:{_SPACED_END}|[^\s,;|])[^\s,;|]*)",
    re.IGNORECASE | re.MULTILINE,
)
_AS_WE_WRITE = re.compile(r"(?:[0-9]+\. )?(?:turn|redeal|[SWRTCF][0-9]*[-+][SWRTCF][0-9AKx]*)")
# A slip in typing a move leaves one of these, or a pile, a card, or nearly one of the verbs.
_PART_OF_MOVE = re.compile(r"\w{0,3}-\w{0,3}(x\d+)?|[a-z]{1,2}\d\w{0,5}|\d{1,2}[a-z]")
_VERBS = (*STOCK_MOVES, "draw", "flip", "undo")


class TypedMove(NamedTuple):
    """A move as typed: either end may be a card, and the count may be left out."""

    source: str | Card
    target: str | Card
    size: int | None
    pair: bool = False


def read_move(text: str) -> TypedMove:
    return _read_short(text) if isinstance(text, str) and len(text) < 50 else _read_one(text)


def split_moves(text: str) -> Iterator[TextLine]:
    """Each move in a line of play, with the number of the line that it is on."""
    lines = list(content_lines(text, "A line of play"))
    return moves_in(lines[1:] if len(lines) > 1 and _is_title(*lines[:2]) else lines)


def moves_in(lines: Iterable[TextLine], before: int = 0) -> Iterator[TextLine]:
    """The moves, and any other words, without their numbers. `before` moves came earlier."""
    lines = list(lines)
    text, row, start, count = "\n".join(line.text for line in lines), 0, 0, 0
    bare: TextLine | None = None  # a number with no dot, which a move must follow
    numbered = False
    for token in _TOKEN.finditer(text):
        row, start = row + text.count("\n", start, token.start()), token.start()
        if not (word := token["move"] or (token["word"] or "").removesuffix(".")):
            continue
        line = TextLine(lines[row].number, word.replace("\n", " "))
        # Bare numbers must count from the start: a stray one may mean "3 turns".
        if word == str(before + count + 1) and not bare and (numbered or not count):
            bare, numbered = line, True
        else:
            bare, count = None, count + 1
            yield line
    yield from filter(None, [bare])


def is_clean_move(text: str) -> bool:
    """Whether a line is one move as we write it. Such lines are most of a long file."""
    return _AS_WE_WRITE.fullmatch(text) is not None


def starts_with_move(text: str) -> bool:
    return _is_move(next((word for word in _words(text) if not word.isdecimal()), ""))


def has_whole_move(lines: Iterable[TextLine]) -> bool:
    """Whether any of the first words is a move with no slip in it."""
    return any(_is_move(each.text) for each in islice(moves_in(islice(lines, 100)), 100))


def failed_move(error: PatienceError, line: Sequence[tuple[object, int]], at: int) -> PatienceError:
    """`error`, saying which move it is about. Each of `line` has the number of its row."""
    if len(line) == 1:
        return error
    move, row = line[at]
    where = f"Line {row}: " if any(row > 1 for _, row in line) else ""
    return type(error)(
        f"{where}Move {at + 1} of {len(line)} ({quoted(str(move))}) failed, "
        f"so none was made. {error}"
    )


def has_moves(text: str) -> bool:
    """Whether any word is a move, or might be a mistyped one."""
    return any(
        any(find_pile(end) or find_card(end) for end in re.split("[-+]", word))
        or _PART_OF_MOVE.fullmatch(word)
        or (nearest(word, _VERBS, 0.75) and word != "deal")
        for word in (re.sub(_ARROW, "-", each.lower()) for each in _words(text))
    )


def _words(text: str) -> list[str]:
    return [each.text for each in moves_in([TextLine(0, text[:200])])]


def _is_title(first: TextLine, second: TextLine) -> bool:
    """A line that might be a mistyped move is never passed over."""
    if re.match(r"[0-9]+[.)]", first.text) or starts_with_move(first.text):
        return False
    words = _words(first.text)
    if re.match(r"\(?1\b", second.text) or first.text.endswith(":"):
        return not any(_is_move(word) for word in words if word.lower() not in STOCK_MOVES)
    return not has_moves(first.text) and (len(words) > 1 or second.number > first.number + 1)


def _is_move(word: str) -> bool:
    try:
        _read_word(word)
    except NotationError:
        return False
    return True


def _read_one(text: str) -> TypedMove:
    moves = list(islice(split_moves(text), 2)) if isinstance(text, str) else []
    if len(moves) != 1:
        raise _not_a_move(text, "one" if moves else "a")
    return _read_word(moves[0].text)


_read_short = lru_cache(maxsize=4096)(_read_one)


def _read_word(word: str) -> TypedMove:
    if not ((token := _TOKEN.fullmatch(word)) and token["move"]):
        raise _not_a_move(word, "a")
    if token["first"]:
        return TypedMove(_read_end(token["first"]), _read_end(token["second"]), 1, pair=True)
    if not token["source"]:
        return TypedMove(*STOCK_MOVES[token["move"].casefold()], 1)
    if token["count"] and not int(token["count"]):
        raise NotationError(f"{quoted(word)} moves no cards.")
    count = int(token["count"]) if token["count"] else None
    return TypedMove(_read_end(token["source"]), _read_end(token["target"]), count)


def _read_end(text: str) -> str | Card:
    # C2 is a cell, but ♣2 is a card.
    if (end := find_pile(text) or find_card(text)) is None:
        raise NotationError(f"{quoted(text)} is not a pile or a card.{pile_advice(text)}")
    return end


def _not_a_move(text: object, article: str) -> NotationError:
    advice = did_you_mean("turn" if text == "deal" else text, STOCK_MOVES)
    advice = advice or " Write turn, redeal, W-T3, T1-T4x3 or 7H-8S, or AS+QH for a pair."
    return NotationError(f"{quoted(text)} is not {article} move.{advice}")
