"""95% intervals for a share of wins, and for the difference between two on the same deals."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

from ..solver.fair.referee import Outcome
from ..solver.hindsight import sign_test

_Z = NormalDist().inv_cdf(0.975)

Pairs = Counter[tuple[bool, bool]]  # deals, by whether each side won


class Difference(NamedTuple):
    """One win rate less another. `gained` and `dropped` count decided deals that only one won."""

    estimate: float
    interval: tuple[float, float]
    p_value: float
    gained: int
    dropped: int

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"Difference(estimate={self.estimate:.3g}, interval=({low:.3g}, {high:.3g}), "
            f"p_value={self.p_value:.2g}, gained={self.gained}, dropped={self.dropped})"
        )


def wilson(wins: int, deals: int) -> tuple[float, float]:
    if not deals:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (deals + _Z**2)
    reach = _Z * math.sqrt(wins * (deals - wins) / deals + _Z**2 / 4) / (deals + _Z**2)
    return centre - reach if wins else 0.0, centre + reach if wins < deals else 1.0


def win_interval(won: int, undecided: int, deals: int) -> tuple[float, float]:
    """Wide enough for the undecided deals to go either way."""
    return wilson(won, deals)[0], wilson(won + undecided, deals)[1]


def paired_difference(outcomes: Iterable[tuple[Outcome, Outcome]]) -> Difference:
    """The estimate takes undecided deals for ties. The rest holds however they would go."""
    worst, best, decided = Pairs(), Pairs(), Pairs()
    for (ours, theirs), deals in Counter(outcomes).items():
        worst[ours == "won", theirs in ("won", "undecided")] += deals
        best[ours in ("won", "undecided"), theirs == "won"] += deals
        decided[ours == "won", theirs == "won"] += deals * ("undecided" not in (ours, theirs))
    one_way = _lead(worst) * _lead(best) > 0
    return Difference(
        _lead(decided) / worst.total(),
        (_newcombe(worst)[0], _newcombe(best)[1]),
        max(_mcnemar(worst), _mcnemar(best)) if one_way else 1.0,
        decided[True, False],
        decided[False, True],
    )


def _lead(pairs: Pairs) -> int:
    return pairs[True, False] - pairs[False, True]


def _newcombe(pairs: Pairs) -> tuple[float, float]:
    """The two Wilson intervals, combined with allowance for their correlation."""
    deals, both = pairs.total(), pairs[True, True]
    ours, theirs = both + pairs[True, False], both + pairs[False, True]
    agreement = both * pairs[False, False] - pairs[True, False] * pairs[False, True]
    corrected = max(agreement - deals / 2, 0) if agreement > 0 else agreement
    margins = ours * (deals - ours) * theirs * (deals - theirs)
    correlation = corrected / math.sqrt(margins) if margins else 0

    def reach(side: int) -> float:
        one = abs(wilson(ours, deals)[side] - ours / deals)
        other = abs(wilson(theirs, deals)[1 - side] - theirs / deals)
        return math.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    return _lead(pairs) / deals - reach(0), _lead(pairs) / deals + reach(1)


def _mcnemar(pairs: Pairs) -> float:
    """The exact two-sided chance of so uneven a split, were the sides equally good."""
    fewer, more = sorted((pairs[True, False], pairs[False, True]))
    return min(2 * sign_test(more, fewer), 1.0)
