"""Writes the tables of docs/win-rates.md, and the solver's counts for the board's gallery.

python -m benchmarks.win_rates FOLDER

FOLDER keeps the results, so a run can be stopped and carried on.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import patience_widget as pw
from patience_widget.lab.intervals import win_interval
from patience_widget.play.state import position_of
from patience_widget.solver.hindsight import sign_test
from tests.plain_search import can_win

from .hints import RELIABILITY, centiles, hinted, reliability
from .records import FIRST_DEAL, Record, recorded
from .second_referee import REFEREES

ROOT = Path(__file__).parent.parent
PAGE, COUNTS = ROOT / "docs/win-rates.md", ROOT / "patience_widget/board/winnable.csv"
POSITIONS = 500_000
LOSSES_CHECKED, PLAIN_POSITIONS = 30, 4000
# Blake and Gent, arXiv 1906.12314
PUBLISHED = {"canfield-classic": 0.71245, "canfield-strict": 0.67562, "klondike": 0.81945}
_HARD = ("rainbow", "rainfall", "superior-canfield", "variegated-canfield", "round-dozen")
CALIBRATED = ("canfield", "klondike", "corona")
# The main games, and those with a published figure or an aim, get more deals than usual.
USUAL_PLAYED, USUAL_SOLVED = 100, 100
PLAYED = {
    **dict.fromkeys(("canfield", "canfield-classic", "rainfall"), 1000),
    **dict.fromkeys(("corona", "klondike", "klondike-one", "spider-one", "spider-two"), 300),
    # Greedy does nearly as well as the hints in these, so it takes more deals to tell them apart.
    **dict.fromkeys(("storehouse", "eagle-wing", "westcliff", "thumb-and-pouch", "golf"), 500),
    **dict.fromkeys(("tri-peaks", "russian-solitaire", "fortunes-favor", "calculation"), 500),
    **dict.fromkeys(("rainbow", "chameleon"), 500),
    # These take longest.
    **dict.fromkeys(("canfield-strict", "trigon", "gargantua", "northwest-territory"), 50),
    **dict.fromkeys(("double-klondike", "mrs-mop"), 50),
    **dict.fromkeys(("double-canfield", "castles-in-spain"), 20),
}
SOLVED = {
    **dict.fromkeys(("canfield", "canfield-classic", "corona"), 1000),
    **dict.fromkeys(("canfield-strict", "klondike", "klondike-one"), 500),
    **dict.fromkeys(_HARD, 200),
}


def measured(folder: Path, name: str, player: str) -> list[Record]:
    deals = SOLVED.get(name, USUAL_SOLVED) if player == "solver" else PLAYED.get(name, USUAL_PLAYED)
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


def share(records: list[Record]) -> str:
    counts = Counter(each["ending"] for each in records)
    won, undecided = counts["won"], counts["undecided"]
    shares = dict.fromkeys(f"{100 * n / len(records):.0f}" for n in (won, won + undecided))
    return f"{'–'.join(shares)}%"


def against_greedy(name: str, fair: list[Record], greedy: list[Record]) -> str:
    """The deals on which hints got further, and less far, and whether that is beyond chance."""

    def reached(record: Record) -> tuple[bool, int, int]:
        end = position_of(replayed(name, record).state)
        return (True, 0, 0) if end.is_won() else (False, -end.cards_left(), -sum(end.unseen))

    pairs = [(reached(one), reached(other)) for one, other in zip(fair, greedy, strict=True)]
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
    return f"`{name}` | {figures} | {low:.1%} to {high:.1%} | {PUBLISHED[name]:.3%}"


def write_table(heading: str, rows: list[str]) -> None:
    """Replace the rows of the page's table that has this heading."""
    table = re.compile(rf"^(\| {re.escape(heading)} \|\n.*\n)(\|.*\n)*", re.MULTILINE)
    body = "".join(f"| {row} |\n" for row in rows)
    page, found = table.subn(lambda match: match[1] + body, PAGE.read_text(encoding="utf-8"))
    if found != 1:
        sys.exit(f"{PAGE.name} must have one table headed: {heading}")
    PAGE.write_text(page, encoding="utf-8")


def main(folder: Path) -> None:
    rates, published, chances, counts, wins = [], [], [], ["game,deals,won,undecided"], 0
    for name in pw.GAMES:
        greedy, beginner, fair, solver = everyone = [
            measured(folder, name, each) for each in ("greedy", "beginner", "fair", "solver")
        ]
        wins += sum(check_wins(name, each, solver) for each in everyone)
        if any(each["ending"] == "looped" for each in fair):
            sys.exit(f"The hints looped in {name}.")
        cells = *map(share, (greedy, beginner, fair)), against_greedy(name, fair, greedy)
        rates.append(
            " | ".join((f"`{name}`", f"{len(fair):,}", *cells, f"{len(solver):,}", share(solver)))
        )
        published += [published_row(name, solver)] if name in PUBLISHED else []
        chances += [f"`{name}` | {row}" for row in reliability(fair) if name in CALIBRATED]
        endings = Counter(each["ending"] for each in solver)
        counts.append(f"{name},{len(solver)},{endings['won']},{endings['undecided']}")
        print(f"{name}: 99% of hints came within {centiles(fair)[98]:.0f} ms", flush=True)
    # The hints nearly always win the Corona, so its low chances need games that begin badly.
    spoiled = hinted(folder, "corona", PLAYED["corona"], spoiled=True)
    chances += [f"`corona`, spoiled | {row}" for row in reliability(spoiled)]
    print(check_losses("canfield", measured(folder, "canfield", "solver")))
    print(f"{wins:,} wins replayed, from deal {FIRST_DEAL:,} on.")
    write_table(
        "Game | Deals | greedy | beginner | fair | Fair against greedy | Deals | solver", rates
    )
    write_table(f"Game | {RELIABILITY}", chances)
    write_table("Game | Won | Unwinnable | Undecided | Our interval | Published", published)
    COUNTS.write_text("".join(f"{row}\n" for row in counts), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
