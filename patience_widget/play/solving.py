"""`solve`: whether a position can be won, with every card known."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Real

from ..engine.errors import BadValue, check_flag, counted, known_keywords, quoted, whole_number
from ..formats.move import Move
from ..formats.notation import to_move
from ..solver.exact.search import (
    DEFAULT_MEMORY,
    DEFAULT_POSITIONS,
    MEGABYTE,
    Budget,
    Verdict,
    search_position,
    shortened_win,
)
from ..solver.untold import fully_known
from .game import Game, state_from
from .state import State, position_of

_MOST_POSITIONS = 10**12


@dataclass(frozen=True, repr=False)
class Solution:
    """`moves` wins the game if `verdict` is "winnable", and is empty otherwise."""

    verdict: Verdict
    moves: tuple[Move, ...]
    searched: int

    def __repr__(self) -> str:
        moves = f" in {counted(len(self.moves), 'move')}" if self.verdict == "winnable" else ""
        return f"<Solution: {self.verdict}{moves}, {self.searched:,} positions searched>"


@known_keywords("solve")
def solve(
    state: State | Game,
    timeout: float | None = None,
    *,
    max_positions: int | None = None,
    max_memory_mb: int = DEFAULT_MEMORY // MEGABYTE,
    shorten: bool = True,
) -> Solution:
    """Search for a win, looking at the hidden cards too.

    It stops with "unknown" after `timeout` seconds or `max_positions` positions, or when its
    memory is full. With neither limit it searches two million positions. Without a timeout, the
    same call always gives the same result. With `shorten=False` the verdict comes sooner, and a
    winning line is left as it was found, which may be roundabout.
    """
    position = fully_known(position_of(state_from(state, "solve")), "The solver")
    if timeout is not None and (
        not isinstance(timeout, Real) or isinstance(timeout, bool) or not 0 <= timeout <= math.inf
    ):
        raise BadValue(f"timeout must be a number of seconds, not {quoted(timeout)}.")
    check_flag("shorten", shorten)
    if max_positions is None:
        max_positions = DEFAULT_POSITIONS if timeout is None else _MOST_POSITIONS
    budget = Budget(
        read_positions(max_positions),
        timeout,
        whole_number("max_memory_mb", max_memory_mb, 16, 65_536) * MEGABYTE,
    )
    verdict, line = search_position(position, budget)
    if line and shorten:
        line = shortened_win(line, budget, thorough=True)
    shifts = line.shifts if line else []
    return Solution(
        verdict, tuple(to_move(position.table, shift) for shift in shifts), budget.searched
    )


def read_count(name: str, value: object, most: int) -> int:
    if isinstance(value, float) and value.is_integer():  # as 1e6 is
        value = int(value)
    return whole_number(name, value, 1, most)


def read_positions(max_positions: object) -> int:
    return read_count("max_positions", max_positions, _MOST_POSITIONS)
