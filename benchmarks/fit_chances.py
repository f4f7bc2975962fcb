"""Fits the curves that give a hint its chance, and writes them into the package.

python -m benchmarks.fit_chances GAME DEALS [--spoiled]

Hints play each deal out, and logistic regression finds what their signs said of the result. With
--spoiled, some of the stock is first turned and not played: otherwise a game that hints always win
would teach nothing. Only deals below 100,000 are used.
"""

from __future__ import annotations

import argparse
import csv
import random
from pathlib import Path

import numpy as np

from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.effects import played, settled
from patience_widget.engine.lines import Line
from patience_widget.engine.masking import masked
from patience_widget.engine.position import Position
from patience_widget.solver.exact.weights import rules_named
from patience_widget.solver.fair import calibration
from patience_widget.solver.fair.plans import Plan, fair_plan

_RIDGE = 0.5


def start_of(name: str, deal: int, spoiled: bool) -> Position:
    line = Line(settled(numbered_deal(rules_named(name), deal)))
    for _ in range(random.Random(deal).randrange(len(line.end.stock) or 1) * spoiled):
        line.play(line.end.table.turn)
    return line.end


def hinted(now: Position) -> tuple[list[Plan], bool]:
    """The plans that had signs, and whether the game was won."""
    plans: list[Plan] = []
    while not now.is_won():
        plan = fair_plan(masked(now))
        if plan is None or plan.basis in ("proof", "lost"):
            return plans, plan is not None and plan.basis == "proof"
        plans += [plan] * bool(plan.signs)
        for shift in plan.line.shifts:
            now = played(now, shift)
    return plans, True


def regression(rows: list[tuple[calibration.Signs, bool]]) -> list[float]:
    signs, won = np.array([row[0] for row in rows]), np.array([row[1] for row in rows])
    curve, ridge = np.zeros(signs.shape[1]), _RIDGE * np.eye(signs.shape[1])
    for _ in range(25):  # Newton's method
        chance = (1 + np.tanh(signs @ curve / 2)) / 2
        slope = signs.T @ (won - chance) - ridge @ curve
        curve += np.linalg.solve(signs.T * chance * (1 - chance) @ signs + ridge, slope)
    return [round(float(each), 3) for each in curve]


def main(name: str, deals: int, spoiled: bool) -> None:
    games = [hinted(start_of(name, deal, spoiled)) for deal in range(1, deals + 1)]
    bases = [plan.basis for plans, _ in games for plan in plans]
    basis = max(set(bases), key=bases.count)
    rows = [(plan.signs, won) for plans, won in games for plan in plans if plan.basis == basis]
    calibration.curves.cache_clear()
    curves = calibration.curves() | {(name, basis): tuple(regression(rows))}
    with Path(calibration.__file__).with_name(calibration.FILE_NAME).open("w", newline="") as out:
        csv.writer(out, lineterminator="\n").writerows((*k, *curves[k]) for k in sorted(curves))
    print(f"{name}: {sum(won for _, won in games)} of {deals} won, {len(rows):,} plans")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("deals", type=int)
    parser.add_argument("--spoiled", action="store_true")
    main(**vars(parser.parse_args()))
