"""Shortens a win by searching parts of it again, for the fewest moves."""

from collections.abc import Callable

from ...engine.lines import Line
from ..kernel.shortcuts import ShortcutSearch
from .shortcut_packing import new_shortcut_search, packed_moves, suits_shortcut_search, unpacked_win
from .slicing import Resumable

# The positions tried in each round. A hint has time for only the first.
_ROUNDS = (70_000, 170_000)
_MOST_PER_POSITION = 3  # whoever asks for a small search wants a quick answer
_MEMORY = 16 * 2**20
_WHOLE = 10**6
# For each sweep of a round, the steps in a part and its share of the work. The whole line can be
# played in another order, but that search may not reach the end. Short parts take out detours.
_SWEEPS = ((_WHOLE, 5), (48, 3), (20, 2))


def with_shortcuts(
    line: Line, may_go_on: Callable[[], bool], thorough: bool, positions: int, slice_size: int
) -> Resumable[Line | None]:
    """A win that is no longer than `line`. None if the search does not know the game.

    `positions` is the limit of the search that found the line.
    """
    start, most = line.positions[0], _MOST_PER_POSITION * positions
    rounds = [min(_ROUNDS[0], most)]
    if thorough and most > _ROUNDS[0]:
        rounds.append(min(_ROUNDS[1], most - _ROUNDS[0]))
    if not (line.shifts and suits_shortcut_search(start) and may_go_on()):
        return None
    search = new_shortcut_search(start, max(_ROUNDS), _MEMORY)
    if not (steps := search.steps_of(packed_moves(line))):
        return None
    for whole_round in rounds:
        work, shares = whole_round, sum(share for _, share in _SWEEPS)
        for size, share in _SWEEPS:
            allowed = work * share // shares
            steps, used = yield from _sweep(search, steps, size, allowed, may_go_on, slice_size)
            work, shares = work - used, shares - share
    win = unpacked_win(start, search.moves_of(steps))
    return win if win and len(win.shifts) <= len(line.shifts) else None


def _sweep(
    search: ShortcutSearch,
    steps: list[int],
    size: int,
    allowed: int,
    may_go_on: Callable[[], bool],
    slice_size: int,
) -> Resumable[tuple[list[int], int]]:
    """Search overlapping parts, from the last to the first. Also returns the work done."""
    last, length, used = len(steps), search.length_of(steps), 0
    while last and used < allowed and may_go_on():
        first = max(last - size, 0)
        parts = 1 + -(-first // (size // 2))
        # Less than this would not cover the cost of starting.
        positions = max((allowed - used) // parts, len(steps) // 4 + 10 * min(size, 12))
        search.start(steps, first, last)
        yield
        while search.advance(positions, slice_size) and may_go_on():
            yield
        used += search.count + search.aside
        if (shortcut := search.shortcut()) is not None:
            # The same cards may lie in the same places, and yet not all be face up.
            trial = steps[:first] + shortcut + steps[last:]
            if (shorter := search.length_of(trial)) < length:
                steps, length = trial, shorter
        last = first and min(first + size // 2, len(steps))
    return steps, used
