"""Fits the weights by which hints judge a position, and writes them into the package.

python -m benchmarks.fit_hints [--seconds 200] [--rounds 2] GAME [GAME ...]

A race picks the best start: any game's present weights, the solver's, or a plain guess. Then
come some rounds of the experiment in `fit_weights.improved`. Only deals below 100,000 are used.
"""

from __future__ import annotations

import argparse
import random

from patience_widget.engine.compiler import table_for
from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.effects import played, settled
from patience_widget.engine.masking import has_secrets, masked
from patience_widget.solver.exact.search import Budget, search_position
from patience_widget.solver.exact.weights import Weights, fitted, rules_named, weights_for
from patience_widget.solver.fair.outlook import outlook

from .fit_weights import Trial, best_of, improved, save

_POSITIONS = 4000  # far fewer than a hint has, so that many games can be played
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
                return 1 + (now.cards_left() + 2 * sum(now.unseen)) / now.table.size / 5
            for shift in best.line.shifts:
                now = played(now, shift)
        return 0

    return trial


def fit(name: str, seconds: float, rounds: int) -> Weights:
    table, dice, trial = table_for(rules_named(name)), random.Random(), fair_trial(name)
    solvers = weights_for(table)._replace(move=_GUESS.move)
    starts = [weights_for(table, "fair"), *fitted("fair").values(), solvers, _GUESS]
    weights = best_of(starts, trial, seconds * 0.4, dice)
    for _ in range(rounds):
        weights = improved(weights, trial, seconds * 0.6 / rounds, dice)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--seconds", type=float, default=200, help="for each game")
    parser.add_argument("--rounds", type=int, default=2)
    asked = parser.parse_args()
    for game in asked.games:
        save("fair", game, fit(game, asked.seconds, asked.rounds))
        print(game, flush=True)
