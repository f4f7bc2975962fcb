"""Games played by fair hints alone: how long the hints take, and how true their chances are.

python -m benchmarks.hints FOLDER GAME DEALS [--spoiled]

With --spoiled, some of the stock is turned first, as in `fit_chances.py`.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import patience_widget as pw
from patience_widget.play.state import state_of

from .fit_chances import start_of
from .records import Record, recorded

RELIABILITY = "Chance given | On average | Went on to win | Games"
_BANDS = (0, 0.05, 0.25, 0.45, 0.65, 0.75, 0.95, 1)


def play(game: pw.Game) -> Record:
    visited, times, chances, ending = set(), [], [], "looped"
    while game.state not in visited:
        visited.add(game.state)
        start = time.process_time()
        hint = game.hint()
        times.append(round(1000 * (time.process_time() - start), 2))
        if hint is None or hint.move is None:
            ending = "nothing helps" if hint else game.status
            break
        chances += [hint.chance] * (hint.chance not in (None, 0, 1))
        game.play(hint)
    moves = " ".join(map(str, game.moves))
    return {"ending": ending, "moves": moves, "ms": times, "chances": chances}


def hinted(folder: Path, name: str, deals: int, spoiled: bool = False) -> list[Record]:
    def game(deal: int) -> pw.Game:
        return pw.Game(state_of(start_of(name, deal, spoiled))) if spoiled else pw.Game(name, deal)

    file = folder / f"{name}-{'spoiled' if spoiled else 'fair'}.jsonl"
    return recorded(file, deals, lambda deal: play(game(deal)))


def centiles(records: list[Record]) -> list[float]:
    """Of the milliseconds that a hint took."""
    return statistics.quantiles([ms for each in records for ms in each["ms"]], n=100)


def reliability(records: list[Record]) -> list[str]:
    """Rows under `RELIABILITY`, one for each band of chances."""
    calls = [
        (c, each["ending"] == "won", each["deal"]) for each in records for c in each["chances"]
    ]
    rows = []
    for low, high in pairwise(_BANDS):
        if band := [call for call in calls if low <= call[0] < high]:
            called, won, deals = zip(*band, strict=True)
            rows.append(
                f"{low:.0%} to {high:.0%} | {statistics.mean(called):.0%} | "
                f"{statistics.mean(won):.0%} | {len(set(deals))}"
            )
    return rows


def main(folder: Path, name: str, deals: int, spoiled: bool) -> None:
    records = hinted(folder, name, deals, spoiled)
    times = centiles(records)
    print(f"{name} ({pw.KERNEL}): {dict(Counter(each['ending'] for each in records))}")
    print(f"Median {times[49]:.2f} ms, 99th percentile {times[98]:.0f} ms")
    print(RELIABILITY, *reliability(records), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("name")
    parser.add_argument("deals", type=int)
    parser.add_argument("--spoiled", action="store_true")
    main(**vars(parser.parse_args()))
