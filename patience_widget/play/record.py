"""The record of the games played on a board."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal
from weakref import WeakKeyDictionary

from ..engine.errors import counted
from .game import Game, timeline_of
from .rules import Rules


@dataclass(frozen=True)
class PlayedGame:
    """`seconds` runs from the first move on the board to the last, or to the win."""

    rules: Rules
    seed: int | None
    outcome: Literal["won", "stuck", "abandoned"]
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


@dataclass
class _Sitting:
    seconds: float = 0
    last_move: float | None = None
    result: PlayedGame | None = None


class Recorder:
    """A game counts once, however often it is restarted or resumed, and a win stays a win."""

    def __init__(self) -> None:
        self.record = Record()
        self._sittings: list[_Sitting] = []
        self._by_game: WeakKeyDictionary[Game, _Sitting] = WeakKeyDictionary()

    def moved(self, game: Game) -> None:
        if game not in self._by_game:
            self._sittings.append(self._by_game.setdefault(game, _Sitting()))
        sitting, now = self._by_game[game], time.monotonic()
        sitting.seconds += now - (sitting.last_move or now)
        sitting.last_move = now

    def review(self, game: Game, leaving: bool = False) -> None:
        if (sitting := self._by_game.get(game)) is None:
            return
        old, status = sitting.result, game.status
        if leaving:
            sitting.last_move = None
        sitting.result = None
        if old and old.outcome == "won":
            score = None if old.score is None else max(old.score, game.state.score or 0)
            sitting.result = replace(old, score=score)  # cards played after the win still score
        elif status != "playing" or leaving:
            outcome = "abandoned" if status == "playing" else status
            moves = timeline_of(game).cursor
            sitting.result = PlayedGame(
                game.rules, game.seed, outcome, moves, sitting.seconds, game.state.score
            )
        if sitting.result != old:
            self.record = Record(tuple(each.result for each in self._sittings if each.result))
