"""How long winning lines are: as found, as a hint gives them, and as `solve` does.

python -m benchmarks.lines GAME [DEALS]
"""

from __future__ import annotations

import sys
import time
from statistics import mean

import patience_widget as pw
from patience_widget.play.state import position_of
from patience_widget.solver.exact.search import Budget, search_position, shortened_win

POSITIONS = 200_000


def main(name: str, deals: str = "30") -> None:
    starts = (position_of(pw.Game(name, n).state) for n in range(1, int(deals) + 1))
    lines = [line for start in starts if (line := search_position(start, Budget(POSITIONS)).line)]
    print(f"{name} ({pw.KERNEL}): {len(lines)} wins in {deals} deals")
    if not lines:
        return
    print(f"as found: {mean(len(line.shifts) for line in lines):.1f} moves")
    for label, thorough in (("for a hint", False), ("for solve", True)):
        lengths, seconds = [], []
        for line in lines:
            started = time.process_time()
            lengths.append(len(shortened_win(line, Budget(POSITIONS), thorough).shifts))
            seconds.append(time.process_time() - started)
        print(
            f"{label}: {mean(lengths):.1f} moves, at most {max(lengths)}; "
            f"{mean(seconds) * 1000:.0f} ms, at most {max(seconds) * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
