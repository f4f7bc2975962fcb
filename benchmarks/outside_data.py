"""Checks against data from other programs, which is kept outside the repository.

python -m benchmarks.outside_data FOLDER
"""

from __future__ import annotations

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import patience_widget as pw
from patience_widget.play.state import position_of
from patience_widget.solver.exact.search import Budget, search_position

from .solvitaire import contradicts

_POSITIONS = 5000  # enough to decide most of the deals, in a few seconds
# Games that deal as another does.
DEAL_LIKE = {
    "canfield-classic": ("canfield", "canfield-strict"),
    "round-dozen": ("corona", "corona-eight"),
}


def matches(name: str, layout: dict[str, Any]) -> bool:
    # The layouts are as dealt, before any compulsory move.
    state = pw.Game(pw.GAMES[name].replace(bases_compulsory=False), layout["deal"]).state

    def text(pile: tuple[pw.Card, ...]) -> str:
        return " ".join(map(str, pile))

    return (
        [text(pile) for pile in state.foundations if pile] == layout["foundations"]
        and [text(pile) for pile in state.tableau] == layout["tableau"]
        and (text(state.reserve), text(state.stock)) == (layout["reserve"], layout["stock"])
    )


def check_deals(file: Path) -> None:
    cases = [
        (name, layout)
        for layout in json.loads(file.read_text())
        for name in (layout["game"], *DEAL_LIKE.get(layout["game"], ()))
        if name in pw.GAMES
    ]
    wrong = [(name, layout["deal"]) for name, layout in cases if not matches(name, layout)]
    if wrong or not cases:
        sys.exit(f"Of {len(cases)} numbered deals, these differ: {wrong}")
    print(f"{len(cases)} numbered deals match")


def check_verdicts(file: Path) -> None:
    rows = [json.loads(line) for line in file.read_text().splitlines()]
    # As `solve` does, but without the time that it takes to shorten each win.
    starts = (position_of(pw.Game(row["game"], deck=row["deck"]).state) for row in rows)
    ours = (search_position(start, Budget(500_000)).verdict for start in starts)
    pairs = list(zip(ours, (row["verdict"] for row in rows), strict=True))
    decided = [(line, pair) for line, pair in enumerate(pairs, start=1) if "unknown" not in pair]
    wrong = [line for line, (mine, theirs) in decided if mine != theirs]
    if wrong or len(decided) < 0.8 * len(rows):
        sys.exit(f"Of {len(decided)} verdicts compared, these lines differ: {wrong}")
    print(f"{len(decided)} of {len(rows)} decks decided by both; every verdict agrees")


def check_solvitaire(folder: Path) -> None:
    """Its rules files and deals are read, and no verdict of ours contradicts one of its own."""
    files = json.loads((folder / "solvitaire_rules.json").read_text())
    games = {name: pw.Rules.parse(json.dumps(settings)) for name, settings in files.items()}
    rows = map(json.loads, (folder / "solvitaire_verdicts.jsonl").read_text().splitlines())
    compared, wrong = Counter[str](), []
    for row in rows:
        state = pw.State.parse(json.dumps(row["deal"]), rules=games[row["game"]])
        if row["verdict"] != "unknown":
            ours = search_position(position_of(state), Budget(_POSITIONS)).verdict
            compared[row["game"]] += ours != "unknown"
            if contradicts(state.rules, row["deal"], ours, row["verdict"]):
                wrong.append((row["game"], row["seed"]))
    if wrong or not compared.total():
        sys.exit(f"Of {compared.total()} of Solvitaire's verdicts, these differ: {wrong}")
    print(f"{len(compared)} of Solvitaire's games read; all {compared.total()} verdicts agree")


if __name__ == "__main__":
    check_deals(Path(sys.argv[1]) / "numbered_deals.json")
    check_verdicts(Path(sys.argv[1]) / "canfield_verdicts.jsonl")
    check_solvitaire(Path(sys.argv[1]))
