"""`Move`, and the part of its notation that needs no position."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

from .cards import Card, find_card
from .errors import NotationError, did_you_mean, quoted, whole_number
from .typed import Line, content_lines, plain

MOST_MOVES = 100_000
TOO_MANY_MOVES = f"A game holds at most {MOST_MOVES:,} moves."

_MOST_CARDS = 999
_PILE = re.compile(r"[SWR]|F[AK]?|[TCF](0|[1-9][0-9]{0,2})")
_PILE_WORDS = {"STOCK": "S", "WASTE": "W", "HEAP": "W", "RESERVE": "R", "FOUNDATION": "F"}
_NUMBERED_PILE = re.compile(
    r"\b(?:(t)ableau|pile|ray|(c)ell|(f)oundation) ?(?=[0-9]+\b(?![.)]))", re.IGNORECASE | re.ASCII
)
_STOCK_MOVES = {"turn": ("S", "W"), "redeal": ("W", "S")}
_STOCK_WORDS = {piles: word for word, piles in _STOCK_MOVES.items()}
_MOVE = re.compile(r"([^-]+)-([^-]+?)(?:x([0-9]{1,3}))?")
_LONGEST_MOVE = 40
_JOINER = re.compile(r" ?(?:--?>|=>|[->]) ?| (?:to|onto|on) ", re.IGNORECASE)
_COUNT = re.compile(r" ?x ?(?=[0-9])", re.IGNORECASE)
_SPACED_CARD = re.compile(
    r"\b(10|[2-9AJQKT]) ([♣♠♥♦])(?!\w)|(?<!\w)([♣♠♥♦]) (10|[2-9AJQKT])\b(?![.):])", re.IGNORECASE
)
_SPELLED_CARD = re.compile(r"\b\w{1,5} of (?:clubs|spades|hearts|diamonds)\b", re.IGNORECASE)
# A label, a bullet, or a move's number in one of the forms that only open a line.
_OPENING = re.compile(r"^(?:moves ?:|[-*•] |\([0-9]+\)|[0-9]+(?::| - ))", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]+[.)]+")
_MISTYPED_MOVE = re.compile(
    r"\w{0,3}-\w{0,3}(x\d+)?|[a-z]{1,2}\d\w{0,5}|\d{1,2}[a-z]", re.IGNORECASE
)
_CLEAN_LINE = re.compile(r"(?:[0-9]+\. )?(turn|redeal|[SWRTCF][0-9]*-[SWRTCF][0-9AK]*(?:x[0-9]+)?)")
_REST_OF_MOVE = re.compile(r"-|x[0-9]")
_WORD = re.compile(r"[^ ,;|]+")


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """`count` cards from the pile `source` to the pile `target`, as in `Move("T1", "T4", 3)`.

    A turn is the move from "S" to "W", and a redeal the move from "W" to "S".
    """

    source: str
    target: str = ""
    count: int = 1

    def __post_init__(self) -> None:
        if self.target == "":  # the whole move as text, as in Move("W-T3")
            whole = Move.parse(self.source)
            for name in ("source", "target", "count"):
                object.__setattr__(self, name, getattr(whole, name))
        object.__setattr__(self, "source", read_pile(self.source))
        object.__setattr__(self, "target", read_pile(self.target))
        object.__setattr__(self, "count", whole_number("count", self.count, 1, _MOST_CARDS))

    @staticmethod
    def parse(text: str) -> Move:
        """Read `turn`, `W-T3` or `T1-T4x3`. To name cards, use `State.parse_move`."""
        source, target, count = read_move(text)
        if isinstance(source, Card) or isinstance(target, Card):
            raise NotationError(
                f"{quoted(text)} names a card, so it needs a position: use state.parse_move()."
            )
        return Move(source, target, count or 1)

    def __hash__(self) -> int:
        # Hashes of text differ between processes, and so would the order of a player's set.
        return hash((crc32(self.source.encode()), crc32(self.target.encode()), self.count))

    def __str__(self) -> str:
        text = f"{self.source}-{self.target}"
        if self.count > 1:
            return f"{text}x{self.count}"
        return _STOCK_WORDS.get((self.source, self.target), text)

    def __repr__(self) -> str:
        return f"<Move {self}>"


class Written(NamedTuple):
    """A move as typed: either end may be a card, and the count may be left out."""

    source: str | Card
    target: str | Card
    size: int | None


def read_pile(text: str) -> str:
    name = find_pile(text) if isinstance(text, str) else None
    if name is None:
        raise NotationError(f"{quoted(text)} is not a pile.{_pile_advice(text)}")
    return name


def split_moves(text: str) -> Iterator[Line]:
    """Each move in a line of play, with the number of the line that it is on."""
    lines = content_lines(text, "A line of play")
    head = list(islice(lines, 2))
    if len(head) == 2 and _is_title(*head):
        del head[0]
    return moves_in(chain(head, lines))


def moves_in(lines: Iterable[Line], before: int = 0) -> Iterator[Line]:
    """The moves without their numbers. `before` is how many moves came earlier."""
    held: Line | None = None
    number: Line | None = None  # one with no dot, which a move must follow
    numbered = False
    for line in lines:
        if held and line.text.startswith("- ") and (find_pile(held.text) or find_card(held.text)):
            held = held._replace(text=held.text + "-")  # no bullet, after half a move
        for word in _words(line.text):
            if held and (held.text.endswith("-") or _REST_OF_MOVE.match(word)):
                # A move broken over two lines.
                held = held._replace(text=(held.text + word)[: _LONGEST_MOVE + 1])
            elif word == str(before + 1) and not number and (numbered or not held):
                # Bare numbers must count from the start: a stray one may mean "3 turns".
                number, numbered = Line(line.number, word), True
            else:
                yield from [held] if held else []
                held, number, before = Line(line.number, word), None, before + 1
    yield from filter(None, (held, number))


def is_clean_move(text: str) -> bool:
    """Whether a line is one move as we write it. Such lines are most of a long file."""
    return _CLEAN_LINE.fullmatch(text) is not None


def starts_with_move(text: str) -> bool:
    word = next((word for word in _words(text[:200]) if not word.isdecimal()), "")
    return _is_move(word)


def has_moves(text: str) -> bool:
    """Whether any word is a move, or might be a mistyped one."""
    return any(_resembles_move(word.lower()) for word in _words(text[:200]))


def _words(text: str) -> Iterator[str]:
    if clean := _CLEAN_LINE.fullmatch(text):
        yield clean[1]
        return
    text = _SPELLED_CARD.sub(lambda match: str(find_card(match[0]) or match[0]), text)
    text = _SPACED_CARD.sub(r"\1\2\3\4", _lettered(_OPENING.sub("", text)))
    for match in _WORD.finditer(_COUNT.sub("x", _JOINER.sub("-", f" {text} "))):
        word = match[0]
        if number := _NUMBER.match(word):
            word = word[number.end() :]
        if word := word.removesuffix("."):
            yield word


def _lettered(text: str) -> str:
    """With "pile 3" as T3, and so on."""
    return _NUMBERED_PILE.sub(lambda match: match[2] or match[3] or "T", text)


def _is_move(word: str) -> bool:
    try:
        _read_word(word[: _LONGEST_MOVE + 1])
    except NotationError:
        return False
    return True


def _is_title(first: Line, second: Line) -> bool:
    """A line that might be a mistyped move is never passed over."""
    if _NUMBER.match(first.text) or starts_with_move(first.text):
        return False
    words = [word.lower() for word in _words(first.text[:200])]
    if re.match(r"\(?1\b", second.text) or first.text.endswith(":"):
        return not any(_is_move(word) for word in words if word not in _STOCK_MOVES)
    if has_moves(first.text):
        return False
    return len(words) > 1 or second.number > first.number + 1


def _resembles_move(word: str) -> bool:
    if any(find_pile(end) or find_card(end) for end in word.split("-")):
        return True
    close = difflib.get_close_matches(word, [*_STOCK_MOVES, "draw", "flip", "undo"], cutoff=0.75)
    return bool(_MISTYPED_MOVE.fullmatch(word) or (close and word != "deal"))


def read_move(text: str) -> Written:
    if isinstance(text, str) and len(text) <= _LONGEST_MOVE:
        return _read_short_move(text)
    return _read_one_move(text)


def _read_one_move(text: str) -> Written:
    moves = list(islice(split_moves(text), 2)) if isinstance(text, str) else []
    if len(moves) != 1:
        raise _not_a_move(text, "one" if moves else "a")
    return _read_word(moves[0].text)


_read_short_move = lru_cache(maxsize=4096)(_read_one_move)


def _read_word(word: str) -> Written:
    if word.lower() in _STOCK_MOVES:
        return Written(*_STOCK_MOVES[word.lower()], 1)
    if len(word) > _LONGEST_MOVE or not (match := _MOVE.fullmatch(word)):
        raise _not_a_move(word, "a")
    source, target, count = match.groups()
    if count and not int(count):
        raise NotationError(f"{quoted(word)} moves no cards.")
    return Written(_read_end(source), _read_end(target), int(count) if count else None)


def _not_a_move(text: object, article: str) -> NotationError:
    advice = did_you_mean(text, _STOCK_MOVES) or " Write turn, redeal, W-T3, T1-T4x3 or 7H-8S."
    return NotationError(f"{quoted(text)} is not {article} move.{advice}")


def _read_end(text: str) -> str | Card:
    # C2 is a cell, but ♣2 is a card.
    end = find_pile(text) or find_card(text)
    if end is None:
        raise NotationError(f"{quoted(text)} is not a pile or a card.{_pile_advice(text)}")
    return end


def find_pile(text: str) -> str | None:
    if _PILE.fullmatch(text):
        return text
    name = _lettered(plain(text)).upper()
    return name if _PILE.fullmatch(name) else _PILE_WORDS.get(name)


def _pile_advice(text: object) -> str:
    return did_you_mean(text, map(str.lower, _PILE_WORDS)) or (
        " Piles are S, W, R, T1, C1, F and so on; cards are written like QD or 10♥."
    )
