"""The tables of docs/win-rates.md. Each cell has a checkpoint, so a run can be stopped.

python -m benchmarks.win_rates FOLDER [--jobs N] [--players ...] [--games ...]
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import patience_widget as pw
from tests.plain_search import can_win

from .second_referee import REFEREES

FIRST_DEAL = 200_001
POSITIONS = 500_000
LOSSES_CHECKED, PLAIN_POSITIONS = 50, 4000
# Blake and Gent, arXiv 1906.12314
PUBLISHED = {"canfield-classic": 0.71245, "canfield-strict": 0.67562, "klondike": 0.81945}
# The main games and those with a published figure get more deals than usual, and slow cells fewer.
USUAL_DEALS = {"random": 500, "greedy": 1000, "fair": 200, "solver": 200}
SLOWEST = ("canfield-strict", "double-canfield", "variegated-canfield", "klondike", "klondike-one")
DEALS = {
    "random": {"canfield": 1000, "klondike": 200, "klondike-one": 100},
    "greedy": {"klondike-one": 500},
    "fair": {
        "canfield": 1000,
        "canfield-classic": 1000,
        "corona": 300,
        "corona-eight": 100,
        "freecell": 100,
        "superior-canfield": 100,
        **dict.fromkeys(SLOWEST, 50),
    },
    "solver": {"canfield": 2000, "corona": 1000, **dict.fromkeys(PUBLISHED, 1000)},
}


def measured(folder: Path, game: str, player: str, jobs: int) -> pw.Results:
    deals = range(FIRST_DEAL, FIRST_DEAL + DEALS[player].get(game, USUAL_DEALS[player]))
    file = folder / f"{game}-{player}.jsonl"
    results = pw.simulate(game, deals, player, jobs, max_positions=POSITIONS, checkpoint=file)
    if not results.complete:
        sys.exit("Run the same command again to go on.")
    return results


def cell(results: pw.Results) -> str:
    won, undecided = results.counts["won"], results.counts["undecided"]
    shares = dict.fromkeys(f"{100 * count / len(results):.1f}" for count in (won, won + undecided))
    low, high = (100 * bound for bound in results.interval)
    return f"**{'–'.join(shares)}** ({low:.1f}–{high:.1f}) | {len(results):,}"


def is_win(game: pw.Game) -> bool:
    referee = REFEREES.get(game.rules.name)
    if referee and not (game.seed and referee(game.seed, list(map(str, game.moves)))):
        return False
    return game.status == "won"


def check_wins(results: pw.Results, solver: pw.Results) -> int:
    """Replay each win from its text, and see that the solver called none of them lost."""
    won = results.deals("won")
    if wrong := [deal for deal in won if not is_win(results.game(deal))]:
        sys.exit(f"These wins do not replay: {wrong}\n{results}")
    if wrong := sorted(set(won) & set(solver.deals("lost"))):
        sys.exit(f"The solver called these wins unwinnable: {wrong}\n{results}")
    return len(won)


def check_losses(solver: pw.Results) -> str:
    """Put some of the solver's losses to a search that shares none of its code or prunings."""
    lost = solver.deals("lost")[:LOSSES_CHECKED]
    answers = [can_win(pw.Game(solver.rules, deal).state, PLAIN_POSITIONS) for deal in lost]
    if wrong := [deal for deal, answer in zip(lost, answers, strict=True) if answer]:
        sys.exit(f"The plain search wins these deals: {wrong}\n{solver}")
    return f"Of {len(lost)} losses, the plain search confirms {answers.count(False)} and wins none."


def published_row(game: str, results: pw.Results) -> str:
    low, high = results.interval
    counts = " | ".join(str(results.counts[each]) for each in ("won", "lost", "undecided"))
    inside = "yes" if low <= PUBLISHED[game] <= high else "NO"
    return f"| `{game}` | {counts} | {PUBLISHED[game]:.3%} | {inside} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--players", nargs="+", choices=list(DEALS), default=list(DEALS))
    parser.add_argument("--games", nargs="+", choices=list(pw.GAMES), default=list(pw.GAMES))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    print("| Game |", *(f"{player} | n |" for player in options.players))
    print("|---|" + "---|--:|" * len(options.players))
    published, replayed = [], 0
    for game in options.games:
        row = {each: measured(options.folder, game, each, options.jobs) for each in options.players}
        print(f"| `{game}` |", *(f"{cell(results)} |" for results in row.values()), flush=True)
        if solver := row.get("solver"):
            replayed += sum(check_wins(results, solver) for results in row.values())
            published += [published_row(game, solver)] if game in PUBLISHED else []
    print("", *published, sep="\n")
    print(f"\n{replayed:,} wins replayed.")
    if "canfield" in options.games and "solver" in options.players:
        print(check_losses(measured(options.folder, "canfield", "solver", options.jobs)))


if __name__ == "__main__":
    main()
