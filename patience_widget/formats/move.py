"""`Move`: a move by the names of its piles."""

from __future__ import annotations

from dataclasses import dataclass
from zlib import crc32

from ..engine.cards import Card
from ..engine.errors import NotationError, check_flag, quoted, whole_number
from .move_lists import STOCK_MOVES, read_move
from .pile_names import read_pile

_MOST_CARDS = 999
_STOCK_WORDS = {piles: word for word, piles in STOCK_MOVES.items()}


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """`count` cards from the pile `source` to the pile `target`, as in `Move("T1", "T4", 3)`.

    A turn is the move from "S" to "W", and a redeal the move from "W" to "S". With `pair`,
    the top cards of the two piles are discarded together, as in `Move("T22+T28")`.
    """

    source: str
    target: str = ""
    count: int = 1
    pair: bool = False

    def __post_init__(self) -> None:
        if self.target == "":  # the whole move as text, as in Move("W-T3")
            whole = Move.parse(self.source)
            for name in ("source", "target", "count", "pair"):
                object.__setattr__(self, name, getattr(whole, name))
        object.__setattr__(self, "source", read_pile(self.source))
        object.__setattr__(self, "target", read_pile(self.target))
        object.__setattr__(self, "count", whole_number("count", self.count, 1, _MOST_CARDS))
        check_flag("pair", self.pair)
        if self.pair:
            whole_number("A pair's count", self.count, 1, 1)
            # Either way round, it is the same pair.
            ends = sorted((self.source, self.target), key=_table_order)
            object.__setattr__(self, "source", ends[0])
            object.__setattr__(self, "target", ends[1])

    @staticmethod
    def parse(text: str) -> Move:
        """Read `turn`, `W-T3`, `T1-T4x3` or `T22+T28`. To name cards, use `State.parse_move`."""
        source, target, count, pair = read_move(text)
        if isinstance(source, Card) or isinstance(target, Card):
            raise NotationError(
                f"{quoted(text)} names a card, so it needs a position: use state.parse_move()."
            )
        return Move(source, target, count or 1, pair)

    def __hash__(self) -> int:
        # Hashes of text differ between processes, and so would the order of a player's set.
        return hash((crc32(self.source.encode()), crc32(self.target.encode()), self.count))

    def __str__(self) -> str:
        if self.pair:
            return f"{self.source}+{self.target}"
        text = f"{self.source}-{self.target}"
        if self.count > 1:
            return f"{text}x{self.count}"
        return _STOCK_WORDS.get((self.source, self.target), text)

    def __repr__(self) -> str:
        return f"<Move {self}>"


def _table_order(name: str) -> tuple[int, int, str]:
    return "SWRTCF".index(name[0]), len(name), name
