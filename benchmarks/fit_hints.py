"""Fits the weights by which hints judge a position, and writes them into the package.

python -m benchmarks.fit_hints [--seconds 60] GAME [GAME ...]

A race picks the best start: the game's present weights, the solver's, or a plain guess. Then
comes an evolution strategy. It nudges the logarithms of all the weights at random, both ways,
plays one deal with each, and leans towards the better. Only deals below 100,000 are used.
"""

from __future__ import annotations

import argparse
import math
import random
import time

from patience_widget.engine.compiler import table_for
from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.effects import played, settled
from patience_widget.engine.masking import has_secrets, masked
from patience_widget.solver.exact.search import Budget, search_position
from patience_widget.solver.exact.weights import COSTS, Weights, rules_named, weights_for
from patience_widget.solver.fair.outlook import outlook

from .fit_weights import DEALS, Trial, best_of, save

_POSITIONS = 1600  # far fewer than a hint has, so that many games can be played
_NUDGE, _STEP = 0.5, 0.06
_GUESS = Weights(
    **dict.fromkeys(("left", "plain_break", "talon"), 400),
    **dict.fromkeys(("heap", "down", "redeal"), 600),
    **dict.fromkeys(("pile", "no_gap", "mixed", "cell", "early_heap"), 300),
    **dict.fromkeys(("bend", "blocking", "buried", "little_room", "over_suit", "stranded"), 80),
    **dict.fromkeys(("dug", "smothered", "low_bottom", "uneven", "reserve_stranded"), 15),
    reserve=1000,
    tall=2,
    alike=150,
    move=30,
    by_stock=2,
    first_quota=10,
)


def fair_trial(name: str) -> Trial:
    """0 for a win. A loss costs more, the further it is from one."""
    rules = rules_named(name)

    def trial(weights: Weights, deal: int) -> float:
        now, searched = settled(numbered_deal(rules, deal)), False
        while not now.is_won():
            if not (searched or has_secrets(now)):
                verdict, searched = search_position(now, Budget(3 * _POSITIONS)).verdict, True
                if verdict == "winnable":
                    return 0
            if not (best := outlook(masked(now), weights, _POSITIONS)):
                return 0.5 + (now.cards_left() + 2 * sum(now.unseen)) / now.table.size
            for shift in best.line.shifts:
                now = played(now, shift)
        return 0

    return trial


def evolved(weights: Weights, trial: Trial, seconds: float, dice: random.Random) -> Weights:
    names = [name for name in COSTS if getattr(weights, name)]
    logs, began = [math.log(getattr(weights, name)) for name in names], time.process_time()

    def nudged(by: list[float], sign: int) -> Weights:
        values = (round(math.exp(log + sign * each)) for log, each in zip(logs, by, strict=True))
        return weights._replace(**dict(zip(names, values, strict=True)))

    rounds, spread = 0, 0.0
    while (done := (time.process_time() - began) / seconds) < 1:
        by, deal = [dice.choice((-_NUDGE, _NUDGE)) for _ in logs], dice.randrange(DEALS)
        if gain := (trial(nudged(by, -1), deal) or 0) - (trial(nudged(by, 1), deal) or 0):
            rounds += 1
            spread += (abs(gain) - spread) / rounds
            step = _STEP * (1.3 - done) * max(min(gain / spread, 2), -2)
            logs = [log + step * each for log, each in zip(logs, by, strict=True)]
    return nudged([0] * len(logs), 0)


def fit(name: str, seconds: float) -> Weights:
    table, dice, trial = table_for(rules_named(name)), random.Random(), fair_trial(name)
    solvers = weights_for(table)._replace(move=_GUESS.move)
    start = best_of([weights_for(table, "fair"), solvers, _GUESS], trial, seconds * 0.3, dice)
    return evolved(start, trial, seconds * 0.7, dice)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--seconds", type=float, default=60, help="for each game")
    asked = parser.parse_args()
    for game in asked.games:
        save("fair", game, fit(game, asked.seconds))
        print(game, flush=True)
