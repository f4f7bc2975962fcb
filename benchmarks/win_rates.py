"""The tables of docs/win-rates.md. FOLDER keeps the results, so a run can be stopped.

python -m benchmarks.win_rates FOLDER [--games ...]
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

import patience_widget as pw
from patience_widget.lab.intervals import win_interval
from patience_widget.play.state import position_of
from patience_widget.solver.hindsight import sign_test
from tests.plain_search import can_win

from .hints import centiles, hinted
from .records import FIRST_DEAL, Record, recorded
from .second_referee import REFEREES

POSITIONS = 500_000
LOSSES_CHECKED, PLAIN_POSITIONS = 30, 4000
# Blake and Gent, arXiv 1906.12314
PUBLISHED = {"canfield-classic": 0.71245, "canfield-strict": 0.67562, "klondike": 0.81945}
_HARD = ("rainbow", "rainfall", "superior-canfield", "variegated-canfield", "round-dozen")
# The main games, and those with a published figure or an aim, get more deals than usual.
USUAL_DEALS = {"greedy": 30, "beginner": 30, "fair": 10, "solver": 10}
_MAIN = {
    **dict.fromkeys(("corona", "rainfall"), 300),
    **dict.fromkeys(("canfield", "klondike", "spider-two"), 100),
    **dict.fromkeys(("canfield-classic", "klondike-one", "spider-one"), 50),
}
DEALS = {
    "greedy": _MAIN,
    "beginner": _MAIN,
    "fair": _MAIN,
    "solver": {
        **dict.fromkeys(("canfield", "canfield-classic", "corona"), 1000),
        **dict.fromkeys(("canfield-strict", "klondike", "klondike-one"), 200),
        **dict.fromkeys(_HARD, 50),
        "chameleon": 20,
    },
}


def measured(folder: Path, name: str, player: str, at_least: int = 0) -> list[Record]:
    deals = max(DEALS[player].get(name, USUAL_DEALS[player]), at_least)
    if player == "fair":
        return hinted(folder, name, deals)

    def play(deal: int) -> Record:
        if player == "solver":
            found = pw.solve(pw.Game(name, deal), max_positions=POSITIONS, shorten=False)
            ending = {"winnable": "won", "unwinnable": "lost"}.get(found.verdict, "undecided")
            return {"ending": ending, "moves": " ".join(map(str, found.moves))}
        results = pw.simulate(name, [deal], player, progress=False)
        moves = " ".join(map(str, results.game(deal).moves))
        return {"ending": "won" if results.win_rate else "lost", "moves": moves}

    return recorded(folder / f"{name}-{player}.jsonl", deals, play)


def replayed(name: str, record: Record) -> pw.Game:
    game = pw.Game(name, record["deal"])
    if record["moves"]:
        game.play(record["moves"])
    return game


def cell(records: list[Record]) -> str:
    counts = Counter(each["ending"] for each in records)
    won, undecided = counts["won"], counts["undecided"]
    shares = dict.fromkeys(f"{100 * n / len(records):.0f}" for n in (won, won + undecided))
    return f"{'–'.join(shares)}% of {len(records):,}"


def against_greedy(name: str, fair: list[Record], greedy: list[Record]) -> str:
    """The deals on which hints got further, and less far, and whether that is beyond chance."""

    def reached(record: Record) -> tuple[bool, int, int]:
        end = position_of(replayed(name, record).state)
        return (True, 0, 0) if end.is_won() else (False, -end.cards_left(), -sum(end.unseen))

    pairs = [(reached(one), reached(other)) for one, other in zip(fair, greedy, strict=False)]
    further, less = sum(one > other for one, other in pairs), sum(a < b for a, b in pairs)
    clear = sign_test(max(further, less), min(further, less)) < 0.05
    return f"**{further}–{less}**" if clear else f"{further}–{less}"


def check_wins(name: str, records: list[Record], solver: list[Record]) -> int:
    """Replay each win from its text, and see that the solver called none of them lost."""
    lost = {each["deal"] for each in solver if each["ending"] == "lost"}
    won = [each for each in records if each["ending"] == "won"]
    for record in won:
        game, referee = replayed(name, record), REFEREES.get(name)
        agreed = not referee or referee(record["deal"], list(map(str, game.moves)))
        if game.status != "won" or not agreed or record["deal"] in lost:
            sys.exit(f"The win in {name}, deal {record['deal']}, does not stand.")
    return len(won)


def check_losses(name: str, solver: list[Record]) -> str:
    """Put some of the solver's losses to a search that shares none of its code or prunings."""
    lost = [each["deal"] for each in solver if each["ending"] == "lost"][:LOSSES_CHECKED]
    answers = [can_win(pw.Game(name, deal).state, PLAIN_POSITIONS) for deal in lost]
    if wrong := [deal for deal, answer in zip(lost, answers, strict=True) if answer]:
        sys.exit(f"The plain search wins these deals of {name}: {wrong}")
    return f"Of {len(lost)} losses, the plain search confirms {answers.count(False)} and wins none."


def published_row(name: str, records: list[Record]) -> str:
    counts = Counter(each["ending"] for each in records)
    low, high = win_interval(counts["won"], counts["undecided"], len(records))
    figures = " | ".join(str(counts[each]) for each in ("won", "lost", "undecided"))
    return f"| `{name}` | {figures} | {low:.1%} to {high:.1%} | {PUBLISHED[name]:.3%} |"


def main(folder: Path, games: list[str]) -> None:
    print("| Game | greedy | beginner | fair | Fair against greedy | solver |")
    print("|---|--:|--:|--:|--:|--:|")
    notes, wins = [], 0
    for name in games:
        fair, solver = measured(folder, name, "fair"), measured(folder, name, "solver")
        greedy, beginner = (measured(folder, name, p, len(fair)) for p in ("greedy", "beginner"))
        cells = *map(cell, (greedy, beginner, fair)), against_greedy(name, fair, greedy)
        print(f"| `{name}` |", *(f"{each} |" for each in (*cells, cell(solver))), flush=True)
        wins += sum(check_wins(name, each, solver) for each in (greedy, beginner, fair, solver))
        if any(each["ending"] == "looped" for each in fair):
            sys.exit(f"The hints looped in {name}.")
        notes += [published_row(name, solver)] if name in PUBLISHED else []
        notes += [check_losses(name, solver)] if name == "canfield" else []
        if (slow := centiles(fair)[98]) > 500:
            notes.append(f"In {name}, 99% of hints came within {slow:.0f} ms.")
    print("", *notes, f"{wins:,} wins replayed, from deal {FIRST_DEAL:,} on.", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", nargs="+", choices=list(pw.GAMES), default=list(pw.GAMES))
    main(**vars(parser.parse_args()))
