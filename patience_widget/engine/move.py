"""`Move`, and the part of its notation that needs no position."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card, find_card
from .errors import NotationError, did_you_mean, quoted, whole_number

_MOST_CARDS = 999
_PILE = re.compile(r"[SWR]|F[AK]?|[TCF](0|[1-9][0-9]{0,2})")
_PILE_WORDS = {"STOCK": "S", "WASTE": "W", "HEAP": "W", "RESERVE": "R", "FOUNDATION": "F"}
_STOCK_MOVES = {"turn": ("S", "W"), "redeal": ("W", "S")}
_STOCK_WORDS = {piles: word for word, piles in _STOCK_MOVES.items()}
_MOVE = re.compile(r"([^-]+)-([^-]+?)(?:x([0-9]{1,3}))?")
_JOINER = re.compile(r" ?(?:->|[-\u2010-\u2015\u2212→>]) ?| (?:to|onto|on) ", re.IGNORECASE)
_COUNT = re.compile(r" ?[x\u00d7] ?(?=[0-9])", re.IGNORECASE)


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
    name = _find_pile(text) if isinstance(text, str) else None
    if name is None:
        raise NotationError(f"{quoted(text)} is not a pile.{_pile_advice(text)}")
    return name


def split_moves(text: str) -> list[str]:
    """The moves in a line of play, without comments and move numbers."""
    text = " ".join(re.sub(r"#.*", "", text).split())
    text = _COUNT.sub("x", _JOINER.sub("-", text))
    words = (re.sub(r"^[0-9]+[.)]", "", word) for word in re.split(r"[ ,;]", text))
    return [word for word in words if word]


def read_move(text: str) -> Written:
    words = split_moves(text) if isinstance(text, str) else []
    if len(words) == 1:
        word = words[0]
        if word.lower() in _STOCK_MOVES:
            return Written(*_STOCK_MOVES[word.lower()], 1)
        if match := _MOVE.fullmatch(word):
            source, target, count = match.groups()
            if count and not int(count):
                raise NotationError(f"{quoted(text)} moves no cards.")
            return Written(_read_end(source), _read_end(target), int(count) if count else None)
    advice = did_you_mean(text, _STOCK_MOVES) or " Write turn, redeal, W-T3, T1-T4x3 or 7H-8S."
    raise NotationError(f"{quoted(text)} is not {'one' if len(words) > 1 else 'a'} move.{advice}")


def _read_end(text: str) -> str | Card:
    # C2 is a cell, but ♣2 is a card.
    end = _find_pile(text) or find_card(text)
    if end is None:
        raise NotationError(f"{quoted(text)} is not a pile or a card.{_pile_advice(text)}")
    return end


def _find_pile(text: str) -> str | None:
    name = text.strip().upper()
    return name if _PILE.fullmatch(name) else _PILE_WORDS.get(name)


def _pile_advice(text: object) -> str:
    return did_you_mean(text, map(str.lower, _PILE_WORDS)) or (
        " Piles are S, W, R, T1, C1, F and so on; cards are written like QD or 10♥."
    )
