"""Games played by fair hints alone.

python -m benchmarks.hints GAME [DEALS]
"""

from __future__ import annotations

import statistics
import sys
import time
from collections import Counter

import patience_widget as pw

FIRST_DEAL = 200_001


def play(name: str, number: int, seconds: list[float]) -> str:
    game, visited = pw.Game(name, number), set()
    while game.state not in visited:
        visited.add(game.state)
        start = time.perf_counter()
        hint = game.hint()
        seconds.append(time.perf_counter() - start)
        if hint is None or hint.move is None:
            return "nothing helps" if hint else game.status
        game.play(hint)
    return "looped"


def main(name: str, deals: str = "1000") -> None:
    seconds: list[float] = []
    endings = Counter(play(name, FIRST_DEAL + n, seconds) for n in range(int(deals)))
    centiles = statistics.quantiles(seconds, n=100)
    print(
        f"{name} ({pw.KERNEL}): {dict(endings)}; {len(seconds):,} hints, "
        f"median {centiles[49] * 1000:.2f} ms, 99th percentile {centiles[98] * 1000:.0f} ms, "
        f"longest {max(seconds) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
