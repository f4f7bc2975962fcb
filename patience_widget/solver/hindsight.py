"""Where a played game was lost, and whether the player could have seen it coming."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ..engine.description import Shift
from ..engine.effects import played
from ..engine.lines import Line
from ..engine.masking import has_secrets, masked
from ..engine.position import Position
from .exact.search import Budget, Verdict, search_position, shortened_win
from .fair.plans import fair_plan
from .fair.samples import sampled_positions

POSITIONS = 500_000
_SAMPLES, _SAMPLE_POSITIONS = 60, 10_000
# A move could have been known for a mistake if it wins this much less, beyond chance.
_CLEAR_MARGIN, _SIGNIFICANCE = 0.1, 0.05


class Foresight(NamedTuple):
    line: Line  # which would have kept the win
    foreseeable: bool | None
    chances: tuple[float, float] | None = None  # of the move made and of the hint, from samples

    @property
    def better(self) -> Shift:
        return self.line.shifts[0]


def foresight(position: Position, mistake: Shift, budget: int) -> Foresight:
    """Judges a losing move against the fair hint. `position` was proved winnable in `budget`."""
    search = Budget(budget)
    line = search_position(position, search).line
    assert line is not None

    def proved() -> Line:
        return shortened_win(line, search)

    if not has_secrets(position):
        return Foresight(proved(), True)
    known = masked(position)
    plan = fair_plan(known)
    if plan is None:
        return Foresight(proved(), None)
    advice = plan.line.shifts
    verdict = search_position(Line(position).then(advice).end, Budget(budget)).verdict
    if verdict != "winnable":
        return Foresight(proved(), False if verdict == "unwinnable" else None)

    pairs = [
        pair
        for sample in islice(sampled_positions(known), _SAMPLES)
        if "unknown" not in (pair := (_after(sample, [mistake]), _after(sample, advice)))
    ]
    if len(pairs) < _SAMPLES / 3:
        return Foresight(plan.line, None)
    worse, better = pairs.count(("unwinnable", "winnable")), pairs.count(("winnable", "unwinnable"))
    clear = (
        worse - better >= _CLEAR_MARGIN * len(pairs) and sign_test(worse, better) < _SIGNIFICANCE
    )
    made, hinted = (sum(pair[side] == "winnable" for pair in pairs) / len(pairs) for side in (0, 1))
    return Foresight(plan.line, clear, (made, hinted))


def _after(position: Position, shifts: Sequence[Shift]) -> Verdict:
    for shift in shifts:
        position = played(position, shift)
    return search_position(position, Budget(_SAMPLE_POSITIONS)).verdict


def sign_test(more: int, fewer: int) -> float:
    """The one-sided chance that a fair coin splits so many tosses at least this unevenly."""
    split = fewer + more
    scale = math.lgamma(split + 1) - split * math.log(2)
    return math.fsum(
        math.exp(scale - math.lgamma(k + 1) - math.lgamma(split - k + 1)) for k in range(fewer + 1)
    )
