"""The exact solver beside Solvitaire, on its own games and deals, one after the other.

python -m benchmarks.solvitaire FOLDER DATA PROGRAM [--patient 40]

DATA holds its rules and deals, and FOLDER keeps the results. Each solver has a second for each
deal. Then Solvitaire has ten, on each of a game's first deals that it left undecided.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import patience_widget as pw

from .records import FIRST_DEAL, Record, recorded

_THEIR_WORDS = {"solved": "winnable", "unsolvable": "unwinnable"}


def theirs(program: str, row: Record, seconds: int, streamliners: str = "smart-solvability") -> str:
    options = ["--type", row["game"], "--random", str(row["seed"]), "--classify"]
    options += ["--timeout", str(1000 * seconds), "--streamliners", streamliners]
    output = subprocess.run([program, *options], capture_output=True, text=True, check=True).stdout
    return _THEIR_WORDS.get(output.split(",")[-1].strip(), "unknown")


def compare(
    folder: Path, rules: pw.Rules, rows: list[Record], program: str, patient: int
) -> Record:
    def both(number: int) -> Record:
        row = rows[number - FIRST_DEAL]
        state = pw.State.parse(json.dumps(row["deal"]), rules=rules)
        return {"ours": pw.solve(state, 1, shorten=False).verdict, "its": theirs(program, row, 1)}

    def longer(number: int) -> Record:
        verdict = quick[number - FIRST_DEAL]["its"]
        row = rows[number - FIRST_DEAL]
        return {"its": theirs(program, row, 10) if verdict == "unknown" else verdict}

    name = rows[0]["game"]
    quick = recorded(folder / f"{name}-1s.jsonl", len(rows), both)
    slow = recorded(folder / f"{name}-10s.jsonl", min(patient, len(rows)), longer)
    for row, mine, its in zip(rows, quick, (*slow, *quick[len(slow) :]), strict=True):
        differing = {row["verdict"], its["its"]} - {"unknown", mine["ours"]}
        if mine["ours"] == "unknown" or not differing:
            continue
        # Where whole suits go out, its moves are fewer than ours, so its losses do not bind us.
        # Nor do its streamliners' wins, which put cards up one at a time.
        if rules.foundations == "whole-suits" and (
            mine["ours"] == "winnable" or theirs(program, row, 10, "none") != "winnable"
        ):
            print(f"{name}, deal {row['seed']}: {mine['ours']} here, but not by its rules.")
        else:
            sys.exit(f"The verdicts differ for {name}, deal {row['seed']}.")
    return {
        "deals": len(rows),
        "ours": _decided(quick, "ours"),
        "its": _decided(quick, "its"),
        "first deals": len(slow),
        "ours of those": _decided(quick[: len(slow)], "ours"),
        "its of those in 10 s": _decided(slow, "its"),
    }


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
