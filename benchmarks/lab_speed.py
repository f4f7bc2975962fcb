"""Rollouts and the Gymnasium environment, against random play through `State`.

python -m benchmarks.lab_speed [GAME ...]      "all" stands for every game
"""

from __future__ import annotations

import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Literal

import patience_widget as pw

DEALS, ROUNDS = range(1, 11), 3


def through_state(name: str) -> int:
    dice, made = random.Random(1), 0
    for deal in DEALS:
        state = pw.Game(name, deal).state
        for _ in range(100):
            if moves := state.legal_moves():
                state, made = state.after(dice.choice(moves)), made + 1
    return made


def rollouts(player: Literal["random", "greedy"], name: str) -> int:
    views = (pw.View(pw.Game(name, deal)) for deal in DEALS)
    return sum(sum(view.rollouts(count=200, player=player, seed=1).moves) for view in views)


def environment(name: str) -> int:
    """With random legal actions. Choosing them and resetting are counted too."""
    env, dice, steps = pw.make_env(name), random.Random(1), 5000
    _, info = env.reset(seed=1)
    for _ in range(steps):
        actions = info["action_mask"].nonzero()[0]
        *_, terminated, truncated, info = env.step(dice.choice(actions) if len(actions) else 0)
        if terminated or truncated:
            _, info = env.reset()
    return steps


WAYS: dict[str, Callable[[str], int]] = {
    "State": through_state,
    "random rollouts": partial(rollouts, "random"),
    "greedy rollouts": partial(rollouts, "greedy"),
    "environment": environment,
}


def moves_per_second(way: Callable[[str], int], name: str) -> float:
    start = time.process_time()
    return way(name) / (time.process_time() - start)


def main() -> None:
    names = sys.argv[1:] or ["canfield", "corona"]
    print(f"{'Moves a second':22}", *(f"{title:>21}" for title in WAYS))
    for name in pw.GAMES if names == ["all"] else names:
        # Each round times every way, so that a slow spell of the machine falls on all.
        rounds = [[moves_per_second(way, name) for way in WAYS.values()] for _ in range(ROUNDS)]
        speeds = list(map(statistics.median, zip(*rounds, strict=True)))
        print(f"{name:22}", *(f"{each:12,.0f} {each / speeds[0]:6.1f} ×" for each in speeds))


if __name__ == "__main__":
    main()
