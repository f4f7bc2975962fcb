"""Learns weights from wins: each position on a winning line should look better than its rivals.

A rival is a position of the same stage that the search took first, or that came of the same
parent. The loss is the logarithm of how many rivals would be taken first, made smooth.
"""

from __future__ import annotations

import math
import random
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patience_widget.solver.exact.packing import weigh
from patience_widget.solver.exact.weights import COSTS, Weights
from patience_widget.solver.kernel.general import GeneralSearch

Array = NDArray[np.float64]

FAULTS = COSTS[: COSTS.index("alike")]  # those of the position alone
UNIT = 1024  # the cost that makes a position e times less likely to lead to the win
_EARLIER, _SIBLINGS, _MOST_STEPS = 8, 4, 40
_PRIOR = 3.0  # how hard each logarithm is held to where it started


class Contest(NamedTuple):
    """A position on a winning line, against its rivals."""

    differences: Array  # in each fault, from each rival
    shares: Array  # the logarithm of how many rivals each one stands for


def contests(
    search: GeneralSearch, weights: Weights, packed: bytes, dice: random.Random
) -> list[Contest]:
    """Search for a win, and return what it teaches."""
    weigh(search, weights)
    search.start(packed)
    taken: dict[int, tuple[int, int, range]] = {}  # when, in which group, and its successors
    groups = defaultdict[int, list[int]](list)
    going = True
    while going:
        first, going = search.count, search.advance(search.capacity, 1)
        if search.parent >= 0 and search.parent not in taken:
            taken[search.parent] = len(taken), search.group, range(first, search.count)
            groups[search.group].append(search.parent)
    if search.goal < 0:
        return []
    path, found = search.path(search.goal)[:-1], []
    on_path, last = set(path), {taken[node][1]: node for node in path}
    for parent, node in pairwise(path):
        (born, _, siblings), (when, group, _) = taken[parent], taken[node]
        low, high = (
            bisect_left(groups[group], t, key=lambda n: taken[n][0]) for t in (born + 1, when)
        )
        earlier = groups[group][low:high] if len(groups) == 1 else []
        if last[group] == node and len(groups) > 1:
            # The line does all that it will at this stage, as the others have had the chance to.
            earlier = [each for each in groups[group] if each not in on_path]
        later = [each for each in siblings if each not in taken or taken[each][0] > when]
        later = [each for each in later if _stage(search, each) == _stage(search, node)]
        rivals = [
            (each, math.log(max(len(kind) / most, 1)))
            for kind, most in ((earlier, _EARLIER), (later, _SIBLINGS))
            for each in dice.sample(kind, min(len(kind), most))
        ]
        if rivals:
            found.append((node, rivals))
    found = dice.sample(found, min(len(found), _MOST_STEPS))
    nodes = sorted({each for node, rivals in found for each, _ in [(node, 0), *rivals]})
    faults = dict(zip(nodes, _faults(search, nodes), strict=True))
    return [
        Contest(
            np.array([faults[node] - faults[each] for each, _ in rivals]),
            np.array([share for _, share in rivals]),
        )
        for node, rivals in found
    ]


def _stage(search: GeneralSearch, node: int) -> int:
    search.cost_of(node)
    return search.stage


def _faults(search: GeneralSearch, nodes: list[int]) -> Array:
    weigh(search, Weights())
    columns = []
    for name in FAULTS:
        setattr(search, f"w_{name}", 1)
        search.forget_costs()
        columns.append(list(map(search.cost_of, nodes)))
        setattr(search, f"w_{name}", 0)
    return np.array(columns, dtype=float).T


def learned(weights: Weights, lessons: list[Contest]) -> Weights:
    """Gradient descent on the logarithms of the weights, and of a scale that they share."""
    if not lessons:
        return weights
    differences = np.concatenate([each.differences for each in lessons]) / UNIT
    shares = np.concatenate([each.shares for each in lessons])
    owners = np.repeat(np.arange(len(lessons)), [len(each.shares) for each in lessons])
    start = np.array([max(getattr(weights, name), 1) for name in FAULTS], dtype=float)
    point = mean = square = np.zeros(len(FAULTS) + 1)
    for _ in range(200):
        now = start * np.exp(point[:-1] + point[-1])
        odds = np.exp(np.minimum(differences @ now + shares, 50))
        slopes = (odds / (1 + np.bincount(owners, odds))[owners]) @ differences * now
        slope = np.append(slopes + _PRIOR * point[:-1], slopes.sum())
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        point = point - 0.03 * mean / (np.sqrt(square) + 1e-9)
    now = start * np.exp(point[:-1] + point[-1])
    return weights._replace(**{name: round(each) for name, each in zip(FAULTS, now, strict=True)})
