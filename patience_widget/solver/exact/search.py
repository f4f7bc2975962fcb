"""Running the kernel on a position within a budget, with every card known."""

import math
import sys
import threading
import time
from contextvars import ContextVar
from copy import copy
from typing import Literal, NamedTuple

from ...engine.lines import Line
from ...engine.pile_spec import IN_PLAY
from ...engine.position import Position
from ..kernel import search as kernel
from ..kernel.canfield import CanfieldSearch
from ..kernel.general import GeneralSearch
from . import restarts
from .canfield_moves import canfield_line
from .easing import eased
from .packing import MoveSearch, new_card_sets, new_search, pack, unpacked_shifts
from .prunings import suits_canfield_search, suits_card_sets
from .redeals import limited, unlimited
from .shortcuts import with_shortcuts
from .shortening import shortened
from .slicing import Resumable, carry_out, finished

Verdict = Literal["winnable", "unwinnable", "unknown"]

KERNEL: Literal["compiled", "interpreted"] = (
    "interpreted" if kernel.__file__.endswith(".py") else "compiled"
)
MEGABYTE = 2**20
DEFAULT_POSITIONS = 2_000_000
# WebAssembly pays for all the memory that a search might use, and never gives any back.
DEFAULT_MEMORY = (64 if sys.platform == "emscripten" else 512) * MEGABYTE
_EASY = 3000
_MOST_RELAXED = 2_000_000
_RESTART_MEMORY = 16 * MEGABYTE
# Positions expanded between looks at the clock: about a millisecond's worth.
_CANFIELD_SLICE, _SLICE = (1000, 150) if KERNEL == "compiled" else (10, 1)


class Cancelled(Exception):
    """The answer is no longer wanted."""


# A thread that searches in the background sets this, and is stopped through it.
stop_signal: ContextVar[threading.Event | None] = ContextVar("stop_signal", default=None)


def check_in() -> None:
    if KERNEL == "interpreted":
        time.sleep(0)  # lets other threads run, such as the board's
    if (signal := stop_signal.get()) and signal.is_set():
        raise Cancelled


def slice_size(search: CanfieldSearch | MoveSearch) -> int:
    return _CANFIELD_SLICE if isinstance(search, CanfieldSearch) else _SLICE


class Budget:
    """How far a search may go. Without a timeout, it repeats exactly."""

    def __init__(
        self, positions: int, timeout: float | None = None, memory: int = DEFAULT_MEMORY
    ) -> None:
        self.positions, self.memory = positions, memory
        self._deadline = math.inf if timeout is None else time.perf_counter() + timeout
        self.searched = 0

    def has_time(self) -> bool:
        check_in()
        return time.perf_counter() < self._deadline

    def run(self, search: CanfieldSearch | MoveSearch) -> Verdict:
        """Carry a search that has just started as far as what is left of the budget allows."""
        return finished(self.running(search))

    def running(self, search: CanfieldSearch | MoveSearch) -> Resumable[Verdict]:
        left = self.positions - self.searched
        check_in()
        yield
        while search.advance(left, slice_size(search)) and self.has_time():
            yield
        self.searched += min(search.count + search.aside, left)
        return verdict_of(search)


class SearchResult(NamedTuple):
    verdict: Verdict
    line: Line | None = None


def verdict_of(search: CanfieldSearch | MoveSearch) -> Verdict:
    if search.goal >= 0:
        return "winnable"
    return "unknown" if search.waiting or search.overflowed else "unwinnable"


def search_position(position: Position, budget: Budget, pruned: bool = True) -> SearchResult:
    """The verdict and, for a win, a line that the engine has played. It may be roundabout."""

    def steps() -> Resumable[tuple[SearchResult, int]]:
        return (yield from _search(position, budget, pruned)), budget.searched

    key = position, budget.positions, budget.searched, pruned
    outcome, budget.searched = carry_out(key, steps())
    return outcome


def probe(
    search: CanfieldSearch | MoveSearch, packed: bytes, positions: int
) -> tuple[Verdict, int]:
    """Start `search` afresh. Returns its verdict, and how many positions it has stored."""

    def steps() -> Resumable[tuple[Verdict, int]]:
        search.start(packed)
        return (yield from Budget(positions).running(search)), search.count

    return carry_out((packed, positions), steps())


def _search(position: Position, budget: Budget, pruned: bool) -> Resumable[SearchResult]:
    if position.is_won():
        return SearchResult("winnable", Line(position))
    if pruned and (free := unlimited(position)):
        verdict, line = yield from _search(free, budget, pruned)
        if line is None or (line := limited(position, line)):
            return SearchResult(verdict, line)
    if pruned and suits_card_sets(position):
        verdict, steps = yield from _card_set_steps(position, budget)
        return (
            _proved(canfield_line(position, steps))
            if verdict == "winnable"
            else SearchResult(verdict)
        )
    packed = bytes(pack(position))
    restarting = pruned and restarts.helps(position.table)
    spare = min(budget.memory // 4, _RESTART_MEMORY) * restarting
    search = new_search(position, budget.positions, budget.memory - spare, pruned)
    search.start(packed)
    if pruned and (easier := eased(position)):
        # Most wins are found before this is worth asking.
        while search.advance(min(_EASY, budget.positions - budget.searched), _SLICE):
            yield
        if verdict_of(search) == "unknown" and (yield from _is_lost(easier, budget)):
            budget.searched = min(budget.searched + search.count, budget.positions)
            return SearchResult("unwinnable")
    if restarting and (winner := (yield from _restart(position, search, budget, spare))):
        search = winner
    elif (verdict := (yield from budget.running(search))) != "winnable":
        return SearchResult(verdict)
    moves = search.line(packed, search.goal)
    return _proved(Line(position).then(unpacked_shifts(position.table, moves)))


def _restart(
    position: Position, main: MoveSearch, budget: Budget, memory: int
) -> Resumable[MoveSearch | None]:
    """Carry `main` on, with short searches between its stretches. Returns one that wins."""
    short = None
    for attempt in range(restarts.MOST):
        stop = restarts.POSITIONS * (2 * attempt + 1)
        if budget.searched + stop + restarts.POSITIONS > budget.positions:
            break
        while main.advance(stop, _SLICE) and budget.has_time():
            yield
        if verdict_of(main) != "unknown" or not budget.has_time():
            break
        short = short or new_search(position, restarts.POSITIONS, memory)
        assert isinstance(short, GeneralSearch)
        restarts.vary(short, position.table, attempt)
        short.start(bytes(pack(position)))
        if (yield from budget.running(short)) == "winnable":
            budget.searched = min(budget.searched + main.count, budget.positions)
            return short
    return None


def _is_lost(position: Position, budget: Budget) -> Resumable[bool]:
    """Whether a quick search proves so, with part of the budget."""
    part = copy(budget)
    part.positions, part.memory = (budget.positions + budget.searched) // 2, budget.memory // 2
    verdict, _ = yield from _card_set_steps(position, part)
    budget.searched = part.searched
    return verdict == "unwinnable"


def shortened_win(line: Line, budget: Budget, thorough: bool = False) -> Line:
    """A winning line made shorter, in the time that a hint can spare unless `thorough`."""
    key = line.positions[0], thorough, budget.positions, *line.shifts
    return carry_out(key, _shortening(line, budget, thorough))


def _shortening(line: Line, budget: Budget, thorough: bool) -> Resumable[Line]:
    yield
    start = line.positions[0]
    if free := unlimited(start):
        shorter = yield from _shortening(Line(free).then(line.shifts), budget, thorough)
        return limited(start, shorter) or line
    if start.table.goal != IN_PLAY and suits_canfield_search(start) and budget.has_time():
        # Clearing the stock is the surest way to clear the reserve, but seldom the quickest.
        search = new_card_sets(start, _EASY, DEFAULT_MEMORY)
        search.stock_cost, search.tableau_cost, search.depth_cost = 0, 0, 1
        search.start(bytes(pack(start)))
        opening = search.opening()
        while search.advance(_EASY, _CANFIELD_SLICE) and budget.has_time():
            yield
        if search.goal >= 0:
            other = canfield_line(start, opening + search.line(search.goal))
            line = other if other.end.is_won() and len(other.shifts) < len(line.shifts) else line
    if not suits_canfield_search(start):
        steps = with_shortcuts(line, budget.has_time, thorough, budget.positions, _SLICE)
        if quicker := (yield from steps):
            return quicker
    return shortened(line, budget.has_time)


def greedy_search(position: Position, positions: int) -> CanfieldSearch | MoveSearch:
    """A search that finds easy wins quickly."""
    if not suits_card_sets(position):
        general = new_search(position, positions, DEFAULT_MEMORY)
        general.greedy, general.first_quota = True, 3
        return general
    search = new_card_sets(position, positions, DEFAULT_MEMORY)
    search.stock_cost, search.tableau_cost, search.pile_cost, search.reserve_cost = 1, 1, 2, 6
    return search


def _card_set_steps(position: Position, budget: Budget) -> Resumable[tuple[Verdict, list[int]]]:
    """The verdict of one of the quick searches, and the steps of any win."""
    packed = bytes(pack(position))
    search = greedy_search(position, min(budget.positions, _EASY))
    assert isinstance(search, CanfieldSearch)
    search.start(packed)
    opening = search.opening()
    verdict = yield from budget.running(search)
    if verdict == "unknown" and budget.searched < budget.positions and budget.has_time():
        relaxing = position.table.packet > 1 and suits_canfield_search(position)
        relaxed_memory = budget.memory // 4 * relaxing
        search = new_card_sets(position, budget.positions, budget.memory - relaxed_memory)
        search.start(packed)
        if relaxing:
            search.relax(min(budget.positions, _MOST_RELAXED), relaxed_memory)
        verdict = yield from budget.running(search)
    return verdict, opening + search.line(search.goal) if verdict == "winnable" else []


def _proved(line: Line) -> SearchResult:
    if not line.end.is_won():
        raise AssertionError("the kernel's line does not win")
    return SearchResult("winnable", line)
