"""The exact solver beside Solvitaire, on its own games and deals, one after the other.

python -m benchmarks.solvitaire FOLDER DATA PROGRAM [--patient 40]

DATA holds its rules and deals, and FOLDER keeps the results. Each solver has a second for each
deal. Then Solvitaire has ten, on each of a game's first deals that it left undecided.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import patience_widget as pw

from .records import FIRST_DEAL, Record, recorded

_THEIR_WORDS = {"solved": "winnable", "unsolvable": "unwinnable"}


def theirs(program: str, row: Record, seconds: int) -> str:
    options = ["--type", row["game"], "--random", str(row["seed"]), "--classify"]
    options += ["--timeout", str(1000 * seconds), "--streamliners", "smart-solvability"]
    output = subprocess.run([program, *options], capture_output=True, text=True, check=True).stdout
    return _THEIR_WORDS.get(output.split(",")[-1].strip(), "unknown")


def contradicts(rules: pw.Rules, deal: Record, ours: str, its: str) -> bool:
    """Whether one of two verdicts on a deal must be wrong.

    Solvitaire 0.10.1 ignores "only complete pile moves", and puts cards up one at a time. So its
    wins bind us only under that rule. Its losses never do there, since it moves fewer runs.
    """
    if its == "winnable" and ours == "unwinnable" and rules.foundations == "whole-suits":
        state = pw.State.parse(json.dumps(deal), rules=rules.replace(foundations="up"))
        return pw.solve(state, shorten=False).verdict == "unwinnable"
    return {ours, its} == {"winnable", "unwinnable"} and rules.foundations != "whole-suits"


def timed(side: str, solve: Callable[[], str]) -> Record:
    """Limits are by the clock, so note how much of a core each side really had."""
    start = os.times()
    verdict = solve()
    *working, clock = (now - then for now, then in zip(os.times(), start, strict=True))
    return {side: verdict, f"{side} working": sum(working), f"{side} clock": clock}


def compare(
    folder: Path, rules: pw.Rules, rows: list[Record], program: str, patient: int
) -> Record:
    def both(number: int) -> Record:
        row = rows[number - FIRST_DEAL]
        state = pw.State.parse(json.dumps(row["deal"]), rules=rules)
        ours = timed("ours", lambda: pw.solve(state, 1, shorten=False).verdict)
        return ours | timed("its", lambda: theirs(program, row, 1))

    def longer(number: int) -> Record:
        verdict = quick[number - FIRST_DEAL]["its"]
        row = rows[number - FIRST_DEAL]
        return timed("its", lambda: theirs(program, row, 10) if verdict == "unknown" else verdict)

    name = rows[0]["game"]
    quick = recorded(folder / f"{name}-1s.jsonl", len(rows), both)
    slow = recorded(folder / f"{name}-10s.jsonl", min(patient, len(rows)), longer)
    for row, mine, its in zip(rows, quick, (*slow, *quick[len(slow) :]), strict=True):
        for verdict in {row["verdict"], its["its"]}:
            if contradicts(rules, row["deal"], mine["ours"], verdict):
                sys.exit(f"The verdicts differ for {name}, deal {row['seed']}.")
    times = {
        f"{side} {kind} in {limit} s": sum(each[f"{side} {kind}"] for each in records)
        for side, limit, records in (("ours", 1, quick), ("its", 1, quick), ("its", 10, slow))
        for kind in ("working", "clock")
    }
    return {
        "deals": len(rows),
        "ours": _decided(quick, "ours"),
        "its": _decided(quick, "its"),
        "first deals": len(slow),
        "ours of those": _decided(quick[: len(slow)], "ours"),
        "its of those in 10 s": _decided(slow, "its"),
    } | {key: round(seconds) for key, seconds in times.items()}


def _decided(records: list[Record], side: str) -> int:
    return sum(each[side] != "unknown" for each in records)


def main(folder: Path, data: Path, program: str, patient: int) -> None:
    settings = json.loads((data / "solvitaire_rules.json").read_text())
    deals, totals = defaultdict[str, list[Record]](list), defaultdict[str, int](int)
    for row in map(json.loads, (data / "solvitaire_verdicts.jsonl").read_text().splitlines()):
        deals[row["game"]].append(row)
    for name, rows in deals.items():
        rules = pw.Rules.parse(json.dumps(settings[name]))
        counts = compare(folder, rules, rows, program, patient)
        print(name, counts, "BEHIND" * (counts["ours"] < counts["its"]), flush=True)
        for key, count in counts.items():
            totals[key] += count
    print(dict(totals))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("program")
    parser.add_argument("--patient", type=int, default=40, help="deals of each game")
    main(**vars(parser.parse_args()))
