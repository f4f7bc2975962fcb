"""Random play-outs against python-chess's own, through each library's public interface.

python -m benchmarks.playouts [GAME ...]
"""

from __future__ import annotations

import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import chess

import patience_widget as pw

GAMES, LONGEST, ROUNDS = 40, 200, 7


def patience(name: str, seed: int, dice: random.Random) -> int:
    state = pw.Game(name, seed).state
    for made in range(LONGEST):
        if not (moves := state.legal_moves()):
            return made
        state = state.after(dice.choice(moves))
    return LONGEST


def python_chess(seed: int, dice: random.Random) -> int:
    board = chess.Board()
    for made in range(LONGEST):
        if not (moves := list(board.legal_moves)):
            return made
        board.push(dice.choice(moves))
    return LONGEST


def moves_per_second(play_out: Callable[[int, random.Random], int]) -> float:
    dice, start = random.Random(1), time.process_time()
    return sum(play_out(seed, dice) for seed in range(1, GAMES + 1)) / (time.process_time() - start)


def main() -> None:
    for name in sys.argv[1:] or ("canfield", "corona"):
        # Each round times both, so that a slow spell of the machine falls on both.
        rounds = [
            (moves_per_second(partial(patience, name)), moves_per_second(python_chess))
            for _ in range(ROUNDS)
        ]
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        speed = statistics.median(ours for ours, _ in rounds)
        print(f"{name:22}{ratio:5.2f} × python-chess ({speed:,.0f} moves/s)")


if __name__ == "__main__":
    main()
