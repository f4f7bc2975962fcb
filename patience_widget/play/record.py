"""The record of the games played on a board."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from ..engine.errors import counted
from .rules import Rules

Outcome = Literal["won", "stuck", "abandoned"]


@dataclass(frozen=True)
class PlayedGame:
    """`seconds` runs from the first move on the board to the last, or to the win."""

    rules: Rules
    seed: int | str | None
    outcome: Outcome
    moves: int
    seconds: float
    score: int | None


@dataclass(frozen=True, repr=False)
class Record:
    """The games that have ended, or been left after a move, oldest first."""

    games: tuple[PlayedGame, ...] = ()

    @property
    def wins(self) -> int:
        return sum(game.outcome == "won" for game in self.games)

    @property
    def streak(self) -> int:
        """How many of the latest games in a row were won."""
        return len(list(takewhile(lambda game: game.outcome == "won", reversed(self.games))))

    def __str__(self) -> str:
        return f"{self.wins} of {counted(len(self.games), 'game')} won, streak {self.streak}"

    def __repr__(self) -> str:
        return f"<Record: {self}>"
