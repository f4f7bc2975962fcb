"""Photographs the board in JupyterLab, for the README and for looking at.

python -m benchmarks.screenshots FOLDER [GAME ...]
"""

from __future__ import annotations

import sys
from pathlib import Path

import patience_widget as pw
from tests.browser.lab import open_lab
from tests.browser.player import Player


def long_game(name: str) -> tuple[int, list[str]]:
    """A won game or, where none is found quickly, as far as the hints get."""
    for seed in range(1, 30):
        if moves := pw.solve(pw.Game(name, seed), max_positions=30_000).moves:
            return seed, list(map(str, moves))
    return 1, list(map(str, pw.simulate(name, [1], "fair").game(1).moves))


def late_move(name: str, seed: int, moves: list[str]) -> int:
    """In the second half of the game, the move at which the piles are longest."""
    game, lengths = pw.Game(name, seed), []
    for move in moves:
        lengths.append(sum(len(pile) ** 3 for pile in game.state.tableau))
        game.play(move)
    return max(range(len(moves) // 2, len(moves)), key=lengths.__getitem__)


def main(folder: Path, names: list[str]) -> None:
    with open_lab(scale=1.5) as lab:
        lab.page.emulate_media(reduced_motion="reduce")
        for name in names or pw.GAMES:
            seed, moves = long_game(name)
            shots = {"deal": (0, 1366, ""), "late": (late_move(name, seed, moves), 1366, "")}
            if names:
                shots["narrow"] = (len(moves) // 2, 780, "")
            if name in ("canfield", "corona"):
                shots |= {
                    "dark": (len(moves) // 2, 1366, "theme='dark', four_color=True"),
                    "won": (len(moves), 1366, ""),
                    "narrow": (len(moves) // 2, 640, ""),
                }
            for shot, (count, width, options) in shots.items():
                lab.page.set_viewport_size({"width": width, "height": 768})
                player = Player.at(lab, f"pw.Board({name!r}, {seed}, {options})")
                lab.run(f"board.game.play({moves[:count]})")
                player.settle()
                player.root.screenshot(path=folder / f"{name}-{shot}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
