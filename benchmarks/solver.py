"""The exact solver on numbered deals.

python -m benchmarks.solver deals [GAME ...]
python -m benchmarks.solver freecell FC_SOLVE
python -m benchmarks.solver limits
"""

from __future__ import annotations

import resource
import statistics
import subprocess
import sys
import time
from collections import Counter

import patience_widget as pw

DEALS = range(200_001, 201_001)


def timed(state: pw.State, timeout: float) -> tuple[str, float]:
    start = time.perf_counter()
    return pw.solve(state, timeout, shorten=False).verdict, time.perf_counter() - start


def freecell(program: str) -> None:
    verdicts, ours, theirs = Counter[str](), 0.0, 0.0
    for number in range(1, 1001):
        state = pw.Game("freecell", number).state
        verdict, seconds = timed(state, 30)
        verdicts[verdict] += 1
        layout = "".join(" ".join(map(str, pile)) + "\n" for pile in state.tableau)
        start = time.perf_counter()
        subprocess.run([program, "-m"], input=layout, text=True, capture_output=True, check=True)
        ours, theirs = ours + seconds, theirs + time.perf_counter() - start
    print(
        f"deals 1 to 1,000: {dict(verdicts)} in {ours:.1f} s, {ours / theirs:.2f} × fc-solve's time"
    )
    print("deal 11982:", pw.solve(pw.Game("freecell", 11982)))


def deals(*names: str) -> None:
    for name in names or pw.GAMES:
        timeout = 0.25 if pw.GAMES[name].layout == "circle" else 1
        results = [timed(pw.Game(name, number).state, timeout) for number in DEALS]
        seconds = [each for _, each in results]
        print(
            f"{name:18} in {timeout} s: {dict(Counter(verdict for verdict, _ in results))}, "
            f"median {statistics.median(seconds) * 1000:.0f} ms, "
            f"longest {max(seconds) / timeout:.2f} × the timeout",
            flush=True,
        )


def limits() -> None:
    endless = pw.Game("chameleon", 1).state
    for timeout in (0.01, 0.1, 1, 3):
        print(f"timeout {timeout} s: {(timed(endless, timeout)[1] - timeout) * 1000:+.1f} ms")
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert pw.solve(endless, max_positions=10**10).verdict == "unknown", "it must fill its memory"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"the process peaked at {peak / 1024 / 512:.2f} × the 512 MB cap (from {before // 1024} MB)"
    )


if __name__ == "__main__":
    print(f"kernel: {pw.KERNEL}")
    globals()[sys.argv[1]](*sys.argv[2:])
