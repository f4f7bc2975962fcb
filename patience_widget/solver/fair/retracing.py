"""Keeps hints from coming back to a position.

Each plan ends in progress, so no two end alike. But a card that has gone up may be taken back, and
a run may be split again, so a plan could still pass through where an earlier one has been.
"""

from collections.abc import Collection, Iterable

from ...engine.legality import legal_shifts
from ...engine.lines import Line
from ...engine.masking import masked, reveals
from ...engine.position import Position

_MOST_DETOURS = 60


def within_reach(passed: Iterable[Position], now: Position) -> frozenset[Position]:
    """Of some earlier positions, all that play might bring back."""
    backlog = now.table.backlog_places
    return frozenset(
        each
        for each in passed
        if not reveals(each, now) and each.held(backlog) == now.held(backlog)
    )


def without_retracing(line: Line, behind: Collection[Position]) -> Line | None:
    """A line to the same end that meets no position twice, nor any of the masked ones `behind`."""
    met = [at for at, each in enumerate(line.positions) if behind and masked(each) in behind]
    if met:
        rest = {each: at for at, each in enumerate(line.positions) if at > met[-1]}
        if not (detour := _detour(line.positions[0], rest, behind)):
            return None
        line = detour.then(line.shifts[rest[detour.end] :])
    last_time = {each: at for at, each in enumerate(line.positions)}
    if len(last_time) == len(line.positions):
        return line
    direct = Line(line.positions[0])
    while (at := last_time[direct.end]) < len(line.shifts):
        direct.play(line.shifts[at])
    return direct


def _detour(
    start: Position, ends: Collection[Position], behind: Collection[Position]
) -> Line | None:
    lines, known = [Line(start)], {start}
    for line in lines:
        for shift in legal_shifts(line.end):
            longer = line.then([shift])
            if (after := longer.end) in ends:
                return longer
            is_new = after not in known and masked(after) not in behind
            if is_new and len(lines) < _MOST_DETOURS and within_reach([start], after):
                known.add(after)
                lines.append(longer)
    return None
