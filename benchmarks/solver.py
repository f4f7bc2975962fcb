"""The exact solver: beside Solvitaire on decks with known verdicts, and on numbered deals.

python -m benchmarks.solver decks VERDICTS.jsonl SOLVITAIRE
python -m benchmarks.solver deals [GAME ...]
python -m benchmarks.solver klondike SOLVITAIRE
python -m benchmarks.solver freecell FC_SOLVE
python -m benchmarks.solver limits
"""

from __future__ import annotations

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import patience_widget as pw

DEALS = range(200_001, 201_001)
_THEIR_WORDS = {"solved": "winnable", "unsolvable": "unwinnable"}


def timed(state: pw.State, timeout: float) -> tuple[str, float]:
    start = time.perf_counter()
    return pw.solve(state, timeout).verdict, time.perf_counter() - start


def solvitaire(program: str, state: pw.State, timeout: float) -> tuple[str, float]:
    def names(pile: tuple[pw.Card, ...], down: int = 0) -> list[str]:
        """Lower case is face down."""
        words = [str(card).replace("T", "10") for card in pile]
        return [word.lower() for word in words[:down]] + words[down:]

    layout = {
        "tableau piles": [
            names(pile, state.hidden(f"T{n}")) for n, pile in enumerate(state.tableau, 1)
        ],
        "stock": names(state.stock),
    }
    if state.reserve:
        layout["reserve"] = names(state.reserve)
        layout["foundations"] = [name for pile in state.foundations for name in names(pile)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "deal.json"
        file.write_text(json.dumps(layout))
        options = [
            "--type",
            state.rules.name.split("-")[0],
            "--classify",
            "--timeout",
            str(round(timeout * 1000)),
        ]
        output = subprocess.check_output(
            [program, *options, file], text=True, stderr=subprocess.DEVNULL
        )
    fields = [field.strip() for field in output.split(",")]
    # Its own clock leaves out the time that it takes to start.
    return _THEIR_WORDS.get(fields[-1], "unknown"), int(fields[2]) / 1000


def decks(file: str, program: str) -> None:
    rows = map(json.loads, Path(file).read_text().splitlines())
    tally: Counter[str] = Counter()
    for row in (row for row in rows if row["game"] == "canfield-classic"):
        state = pw.Game(row["game"], deck=row["deck"]).state
        (ours, _), (theirs, seconds) = timed(state, 1), solvitaire(program, state, 10)
        tally["decks"] += 1
        tally["ours in 1 s"] += ours != "unknown"
        tally["Solvitaire in 1 s"] += theirs != "unknown" and seconds <= 1
        tally["Solvitaire in 10 s"] += theirs != "unknown"
        tally["disagreements"] += len({ours, theirs, row["verdict"]} - {"unknown"}) > 1
    print(dict(tally), f"ratio {tally['ours in 1 s'] / tally['Solvitaire in 10 s']:.3f}")


def klondike(program: str) -> None:
    states = [pw.Game("klondike", number).state for number in DEALS[:300]]
    pairs = [(timed(state, 1)[0], solvitaire(program, state, 1)[0]) for state in states]
    ours, theirs = (sum(pair[side] != "unknown" for pair in pairs) for side in (0, 1))
    wrong = sum(len(set(pair) - {"unknown"}) > 1 for pair in pairs)
    print(f"of {len(pairs)}: ours {ours}, Solvitaire {theirs}, ratio {ours / theirs:.3f}")
    print(f"disagreements: {wrong}")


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
    endless = pw.Game(pw.GAMES["corona"].replace(piles=5, depth=7), 1).state
    for timeout in (0.01, 0.1, 1, 3):
        print(f"timeout {timeout} s: {(timed(endless, timeout)[1] - timeout) * 1000:+.1f} ms")
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pw.solve(endless, max_positions=10**10)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"the process peaked at {peak / 1024 / 512:.2f} × the 512 MB cap (from {before // 1024} MB)"
    )


if __name__ == "__main__":
    print(f"kernel: {pw.KERNEL}")
    globals()[sys.argv[1]](*sys.argv[2:])
