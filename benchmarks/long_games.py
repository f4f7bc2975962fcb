"""How costs grow from a game of 1,000 moves to one of 10,000.

python -m benchmarks.long_games

Work on the whole game should grow tenfold, and work on one move not at all.
"""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import patience_widget as pw
from tests.page import Page

SHORT, LONG, ROUNDS, REPEATS = 1_000, 10_000, 5, 20
Costs = dict[str, float]


def long_game(moves: int) -> pw.Game:
    """A card goes to and fro, so that games of any length end alike and compare fairly."""
    game = pw.Game("freecell", 1)
    game.play("T1-C1 C1-C2")
    game.play("C2-C3 C3-C2 " * (moves // 2 - 1))
    return game


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) * 1000 / repeats


def game_costs(game: pw.Game, file: Path) -> Costs:
    moves = len(game.moves)
    costs = {
        "whole: save (ms)": milliseconds(lambda: game.save(file)),
        "whole: load (ms)": milliseconds(lambda: pw.Game.load(file)),
        "whole: undo every move (ms)": milliseconds(game.undo, moves) * moves,
        "whole: redo every move (ms)": milliseconds(game.redo, moves) * moves,
    }
    costs["whole: resume an autosave (ms)"] = milliseconds(
        lambda: pw.Board(game, autosave=file).close()
    )
    board = pw.Board(game, autosave=file)

    def move_and_save() -> None:
        for move in ("C2-C3", "C3-C2"):
            game.play(move)

    costs["one move: autosave (ms)"] = milliseconds(move_and_save, REPEATS) / 2
    board.close()
    return costs


def board_costs(game: pw.Game) -> Costs:
    start = time.perf_counter()
    page = Page(game)
    costs = {"whole: first scene (ms)": (time.perf_counter() - start) * 1000}
    costs["whole: first scene (bytes)"] = len(page.board._scene)
    page.ask("undo")
    page.ask("redo")

    def there_and_back(name: str, *requests: Callable[[], object]) -> None:
        def work() -> None:
            for request in requests:
                assert request() is None

        costs[f"one move: {name} on the board (ms)"] = milliseconds(work, REPEATS) / 2
        costs[f"one move: {name} on the board (bytes)"] = len(page.board._scene)

    move = partial(page.ask, "move")
    there_and_back(
        "move", partial(move, source="C2", target="C3"), partial(move, source="C3", target="C2")
    )
    there_and_back("undo", partial(page.ask, "undo"), partial(page.ask, "redo"))
    page.ask("restart")
    there_and_back("early undo", partial(page.ask, "redo"), partial(page.ask, "undo"))
    page.board.close()
    return costs


def refusals(file: Path) -> Costs:
    """Texts just past each limit."""

    def load() -> None:
        with suppress(pw.PatienceError):
            pw.Game.load(file)
            raise AssertionError("it was not refused")

    costs = {}
    for name, text in {
        "10,000,001 bytes": "#" * 10_000_001,
        "5,000,001 characters": "#" * 5_000_001,
        "250,001 lines": "turn\n" * 250_001,
        "100,001 moves": "game: canfield\ndeal: 1\n" + "turn\n" * 100_001,
    }.items():
        file.write_text(text)
        costs[name] = milliseconds(load)
    return costs


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "long.patience")
        # Each round times both, so that a slow spell of the machine falls on both.
        rounds = [
            [game_costs(long_game(n), file) | board_costs(long_game(n)) for n in (SHORT, LONG)]
            for _ in range(ROUNDS)
        ]
        print(f"{'':46}{SHORT:10,}{LONG:10,}{'ratio':>8}")
        for name in sorted(rounds[0][0], key=lambda name: name.startswith("one")):
            short, long = (statistics.median(pair[at][name] for pair in rounds) for at in (0, 1))
            ratio = statistics.median(pair[1][name] / pair[0][name] for pair in rounds)
            print(f"{name:46}{short:10,.1f}{long:10,.1f}{ratio:8.1f}")
        longest = statistics.median(pair[1]["whole: load (ms)"] for pair in rounds)
        for name, cost in refusals(file).items():
            print(f"refusing {name:24}{cost:8,.1f} ms, {cost / longest:.2f} × loading {LONG:,}")


if __name__ == "__main__":
    main()
