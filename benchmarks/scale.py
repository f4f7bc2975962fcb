"""How `simulate` grows with workers and with deals. Run it on an idle machine.

python -m benchmarks.scale
"""

from __future__ import annotations

import gc
import statistics
import time
import tracemalloc

import patience_widget as pw

ROUNDS = 3
FEW, MANY = 500, 5000


def seconds(deals: int, player: str, n_jobs: int) -> float:
    start = time.perf_counter()
    pw.simulate("canfield", deals, player, n_jobs, progress=False)
    return time.perf_counter() - start


def workers(deals: int, player: str) -> None:
    # Each round times both, so that a slow spell of the machine falls on both.
    rounds = [(seconds(deals, player, 1), seconds(deals, player, 2)) for _ in range(ROUNDS)]
    ratio = statistics.median(one / two for one, two in rounds)
    alone = statistics.median(one for one, _ in rounds)
    print(f"{player}, {deals:,} deals: two workers are {ratio:.2f} × one ({alone:.1f} s); aim 1.7")


def growth() -> None:
    rounds = [(seconds(FEW, "greedy", 1), seconds(MANY, "greedy", 1)) for _ in range(ROUNDS)]
    ratio = statistics.median(many / few for few, many in rounds)
    print(f"greedy: {MANY:,} deals take {ratio:.2f} × the time of {FEW}; aim 11 at most")


def memory(deals: int) -> tuple[int, int]:
    """The bytes that the results hold, and the most that the run held beyond that."""
    gc.collect()  # empties Python's free lists, which would hide a megabyte from the shorter run
    tracemalloc.start()
    results = pw.simulate("canfield", deals, "greedy", progress=False)
    gc.collect()
    with_rows, peak = tracemalloc.get_traced_memory()
    del results
    rows = with_rows - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return rows, peak - rows


def main() -> None:
    print(f"The workers start in {seconds(2, 'greedy', 2):.1f} s, once for a kernel.")
    workers(3000, "greedy")
    workers(300, "solver")
    growth()
    for deals in (600, 6000):
        rows, other = memory(deals)
        print(f"{deals:,} deals: {rows / deals:.0f} bytes a row, and {other / 1e6:.2f} MB besides")


if __name__ == "__main__":
    main()
