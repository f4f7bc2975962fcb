"""How often players who see no hidden card win easy, medium and hard deals.

python -m benchmarks.difficulty FOLDER DEALS GAME...

FOLDER keeps the results, so a run can be stopped. The grades use the beginner and greedy players,
so those two would prove nothing here.
"""

from __future__ import annotations

import random
import statistics
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

import patience_widget as pw
from patience_widget.engine.dealing import numbered_deal
from patience_widget.engine.description import Shift
from patience_widget.engine.effects import settled
from patience_widget.lab.players import chooser
from patience_widget.solver.difficulty import DIFFICULTIES, graded_deals
from patience_widget.solver.exact.winnable import MOST_TRIES, winnable_deal
from patience_widget.solver.fair.referee import Chooser, Referee

from .records import Record, recorded

SLIPS = 0.1  # the share of a careless player's moves that are made at random
CARELESS = ("beginner", "greedy")
GAMES_EACH = 2


def careless(player: str, seed: int) -> Chooser:
    choose, dice = chooser(player, seed), random.Random(seed)

    def slipping(referee: Referee) -> Shift | None:
        table = referee.position.table
        moves = [shift for shift in referee.legal if shift.source not in table.foundations]
        return dice.choice(moves) if moves and dice.random() < SLIPS else choose(referee)

    return slipping


def wins(name: str, deal: int, choose: Chooser) -> bool:
    referee = Referee(settled(numbered_deal(pw.GAMES[name], deal)))
    while referee.outcome is None and (shift := choose(referee)):
        referee.play(shift)
    return referee.outcome == "won"


def one_of_each(name: str, index: int) -> Record:
    rules, first, started = pw.GAMES[name], index * MOST_TRIES, time.process_time()
    deals = graded_deals(rules, count(first))
    graded = time.process_time()
    winnable_deal(rules, count(first))
    record: Record = {"graded": graded - started, "winnable": time.process_time() - graded}
    record["fair"] = [wins(name, deal, chooser("fair", deal)) for deal in deals.values()]
    for player in CARELESS:
        record[f"careless {player}"] = [
            statistics.mean(wins(name, deal, careless(player, deal + n)) for n in range(GAMES_EACH))
            for deal in deals.values()
        ]
    return record


def main() -> None:
    folder, deals, *names = sys.argv[1:]
    print(f"| Game | Deals of each | Player | {' | '.join(DIFFICULTIES)} |")
    times = []
    for name in names:
        file = Path(folder, f"{name}-difficulty.jsonl")
        records = recorded(file, int(deals), partial(one_of_each, name))
        for player in ("fair", *(f"careless {each}" for each in CARELESS)):
            grades = zip(*(record[player] for record in records), strict=True)
            rates = " | ".join(f"{statistics.mean(grade):.0%}" for grade in grades)
            print(f"| `{name}` | {deals} | {player} | {rates} |", flush=True)
        graded, plain = ([record[key] for record in records] for key in ("graded", "winnable"))
        times.append(
            f"{name}: a graded deal takes {statistics.mean(graded):.2f} s, or {max(graded):.2f} s "
            f"at worst. That is {sum(graded) / sum(plain):.0f} times as long as a winnable one."
        )
    print(*times, sep="\n")


if __name__ == "__main__":
    main()
