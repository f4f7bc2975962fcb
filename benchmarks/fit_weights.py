"""Fits the weights of the general search to some games, and writes them into the package.

python -m benchmarks.fit_weights [--seconds 40] [--positions 20000] GAME [GAME ...]

A game may carry changes, as in "freecell cells=2". Each starts from the weights that it has now.
`ranking.py` learns new ones from the wins that those find, and races and an experiment on fresh
deals settle the rest. Only deals below 100,000 are used.
"""

from __future__ import annotations

import argparse
import csv
import math
import random
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from filelock import FileLock

from patience_widget.engine.compiler import table_for
from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.effects import settled
from patience_widget.engine.position import Position
from patience_widget.solver.exact import weights as stored
from patience_widget.solver.exact.packing import new_search, pack, weigh
from patience_widget.solver.exact.search import DEFAULT_MEMORY, verdict_of
from patience_widget.solver.exact.weights import COSTS, Use, Weights, rules_named, weights_for
from patience_widget.solver.kernel.general import GeneralSearch

from .ranking import FAULTS, UNIT, Contest, contests, learned

# How badly some weights do on a deal, or None if the deal can tell nothing.
Trial = Callable[[Weights, int], float | None]

DEALS = 100_000
_ROUNDS, _ENOUGH = 3, 2000  # of learning, and the contests for each
_GUESS = Weights(
    **dict.fromkeys(FAULTS, 120)
    | dict.fromkeys(("left", "reserve", "heap", "pile", "plain_break", "cell"), 500)
    | dict.fromkeys(("down", "mixed", "no_gap", "early_heap"), 250)
    | dict.fromkeys(("reserve_far", "uneven", "smothered", "low_bottom", "dug"), 20)
    | dict.fromkeys(("far_break", "cell_far", "unwelcome", "talon"), 20)
    | dict.fromkeys(("tall", "deep", "covering", "heap_covering", "reserve_covering"), 6)
)


def _search(start: Position, positions: int) -> GeneralSearch:
    search = new_search(start, positions, DEFAULT_MEMORY)
    assert isinstance(search, GeneralSearch)
    return search


def exact_trial(name: str, positions: int) -> Trial:
    """The logarithm of the positions needed to win. A failure counts by how near it came."""
    rules, lost = rules_named(name), set[int]()
    searches: dict[int, GeneralSearch] = {}

    def trial(weights: Weights, deal: int) -> float | None:
        if deal in lost:
            return None
        start = settled(numbered_deal(rules, deal))
        if start.base_rank not in searches:
            searches[start.base_rank] = _search(start, positions)
        weigh(search := searches[start.base_rank], weights)
        search.start(bytes(pack(start)))
        to_do = search.least_to_do
        while search.advance(positions, positions):
            pass
        if (verdict := verdict_of(search)) == "unwinnable":
            lost.add(deal)
            return None
        if verdict == "winnable":
            # Once a win is quick, making it quicker is worth little.
            return math.log(search.count + positions / 10)
        return math.log(positions) + 0.7 + 2 * search.least_to_do / to_do

    return trial


def best_of(choices: list[Weights], trial: Trial, seconds: float, dice: random.Random) -> Weights:
    """A race on the same deals, in which the worse half drops out, again and again."""
    totals = dict.fromkeys(choices, 0.0)
    heats = max(math.ceil(math.log2(len(totals))), 1)
    for _ in range(heats):
        end = time.process_time() + seconds / heats
        while time.process_time() < end:
            deal = dice.randrange(DEALS)
            results = {each: trial(each, deal) for each in totals}
            if None not in results.values():
                totals = {each: totals[each] + (results[each] or 0) for each in totals}
        ranked = sorted(totals, key=totals.__getitem__)
        totals = {each: totals[each] for each in ranked[: (len(ranked) + 1) // 2]}
    return next(iter(totals))


def improved(weights: Weights, trial: Trial, seconds: float, dice: random.Random) -> Weights:
    """In each trial, every weight is raised, lowered or left alone at random.

    A regression tells what each change did, and each weight moves as far as the evidence goes.
    """
    names = [name for name in COSTS if getattr(weights, name)]

    def scaled(logs: Iterable[float]) -> Weights:
        values = (getattr(weights, n) * math.exp(log) for n, log in zip(names, logs, strict=True))
        return weights._replace(**{n: max(round(v), 1) for n, v in zip(names, values, strict=True)})

    rows, end = [], time.process_time() + seconds
    while time.process_time() < end:
        deal, tries = dice.randrange(DEALS), [dice.choices((-1, 0, 1), k=len(names)) for _ in "abc"]
        block = np.c_[tries, np.square(tries), [trial(scaled(each), deal) or 0 for each in tries]]
        rows += list(block - block.mean(axis=0))  # which takes out the luck of the deal
    terms, losses = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    slopes, bends = np.split(np.linalg.lstsq(terms, losses, rcond=None)[0], 2)
    error = 1.5 * losses.std() / math.sqrt(len(losses) * 2 / 3)
    trust = np.maximum(1 - (error / slopes) ** 2, 0)
    return scaled(np.clip(-slopes / (2 * np.maximum(bends, 0) + 3 * error), -1, 1) * trust)


def variations(weights: Weights) -> list[Weights]:
    """Other ways to take turns among positions, which the ranking cannot judge."""
    ungrouped = weights._replace(by_concealed=0, by_left=0, by_breaks=0)
    changes = [{}, {"by_concealed": 2}, {"by_left": 1}]
    return [
        *(ungrouped._replace(**change) for change in changes),
        weights._replace(alike=weights.alike * 2, stale=weights.stale * 2),
        weights._replace(stale=weights.stale * 3),
        weights._replace(move=UNIT // 4 if weights.move < UNIT // 8 else UNIT // 30),
    ]


def save(use: Use, name: str, weights: Weights) -> None:
    file = Path(stored.__file__).with_name(stored.file_name(use))
    with FileLock(file.with_suffix(".lock")):
        stored.fitted.cache_clear()
        rows = stored.fitted(use) | {name: weights}
        with file.open("w", newline="") as out:
            writer = csv.writer(out, lineterminator="\n")
            writer.writerows([("game", *Weights._fields), *((n, *rows[n]) for n in sorted(rows))])
    file.with_suffix(".lock").unlink(missing_ok=True)
    weights_for.cache_clear()


def fit(name: str, seconds: float, positions: int) -> Weights:
    rules, dice, trial = rules_named(name), random.Random(), exact_trial(name, positions)
    old = weights = weights_for(table_for(rules))
    # Halfway back to the guess, so that no weight drifts from game to game until it is lost.
    prior = old._replace(
        **{n: round(math.sqrt(max(getattr(old, n), 1) * getattr(_GUESS, n))) for n in FAULTS}
    )
    lessons: list[Contest] = []
    for _ in range(_ROUNDS):
        end = time.process_time() + seconds * 0.3 / _ROUNDS
        most = len(lessons) + _ENOUGH
        while time.process_time() < end and len(lessons) < most:
            start = settled(numbered_deal(rules, dice.randrange(DEALS)))
            lessons += contests(_search(start, positions), weights, bytes(pack(start)), dice)
        weights = learned(prior, lessons)
    weights = best_of([old, weights, *variations(weights)], trial, seconds * 0.2, dice)
    return best_of(
        [weights, improved(weights, trial, seconds * 0.4, dice)], trial, seconds * 0.1, dice
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--seconds", type=float, default=40, help="for each game")
    parser.add_argument("--positions", type=int, default=20_000, help="for each search")
    asked = parser.parse_args()
    for game in asked.games:
        save("exact", game, fit(game, asked.seconds, asked.positions))
        print(game, flush=True)
