"""One player at one game, and the row that each deal gives."""

import time
import traceback
import zlib
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ..engine.description import Shift
from ..engine.errors import PatienceError
from ..engine.position import Position
from ..formats.notation import line_text
from ..play.rules import Rules
from ..solver.exact.search import Budget, search_position, shortened_win
from ..solver.fair.referee import Outcome, Referee
from .deals import Deal, start_of
from .players import Player, chooser, seeded_globals


class Trial(NamedTuple):
    rules: Rules
    player: Player
    max_positions: int


class Row(NamedTuple):
    deal: Deal
    outcome: Outcome
    moves: int
    cards_out: int
    score: int | None
    seconds: float
    packed_line: bytes  # compressed, since the moves are most of a long run's memory
    searched: int | None = None  # by the solver

    @property
    def line(self) -> str:
        return zlib.decompress(self.packed_line, wbits=-12).decode()


def packed(line: str) -> bytes:
    packer = zlib.compressobj(wbits=-12, memLevel=4)
    return packer.compress(line.encode()) + packer.flush()


@dataclass
class Failure:
    """A player's exception. It is returned, not raised, so that the deals before it arrive."""

    deal: Deal
    line: str
    summary: str
    traceback: str
    error: BaseException | None

    def __reduce__(self) -> tuple[Any, ...]:
        # Not every exception survives pickling.
        return Failure, (self.deal, self.line, self.summary, self.traceback, None)


def play_deal(trial: Trial, deal: Deal) -> Row | Failure:
    started = time.perf_counter()
    start, searched = start_of(trial.rules, deal), None
    if trial.player == "solver":
        outcome, shifts, end = _solved(start, budget := Budget(trial.max_positions))
        searched = budget.searched
    else:
        referee, choose = Referee(start), chooser(trial.player, deal)
        with seeded_globals(deal) if callable(trial.player) else nullcontext():
            while referee.outcome is None:
                try:
                    shift = choose(referee)
                except (Exception, SystemExit) as error:
                    summary = _summary(error)
                    line = line_text(start.table, referee.shifts)
                    return Failure(deal, line, summary, traceback.format_exc(), error)
                if shift is None:
                    referee.stop("resigned")
                else:
                    referee.play(shift)
        outcome, shifts, end = referee.outcome, referee.shifts, referee.position
    seconds = round(time.perf_counter() - started, 6)
    moves = packed(line_text(start.table, shifts))
    return Row(deal, outcome, len(shifts), end.cards_out(), end.score(), seconds, moves, searched)


def _summary(error: BaseException) -> str:
    if isinstance(error, PatienceError):
        return str(error)
    return "".join(traceback.format_exception_only(error)).strip()


def _solved(start: Position, budget: Budget) -> tuple[Outcome, list[Shift], Position]:
    verdict, line = search_position(start, budget)
    if line is None:
        return "lost" if verdict == "unwinnable" else "undecided", [], start
    line = shortened_win(line, budget, thorough=True)
    return "won", line.shifts, line.end


def player_name(player: object) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, partial):
        settings = [*map(_brief, player.args)]
        settings += [f"{name}={_brief(value)}" for name, value in player.keywords.items()]
        return f"{player_name(player.func)}({', '.join(settings)})"
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def _brief(value: object) -> str:
    if callable(value):
        return player_name(value)
    return repr(value) if isinstance(value, int | float | str | None) else "..."
