"""Photographs the board in JupyterLab, for the README and for looking at.

python -m benchmarks.screenshots FOLDER
"""

from __future__ import annotations

import sys
from pathlib import Path

import patience_widget as pw
from tests.browser.lab import open_lab
from tests.browser.player import Player
from tests.positions import WINS


def longest_piles(name: str) -> int:
    seed, moves = WINS[name]
    game, lengths = pw.Game(name, seed), []
    for move in moves:
        lengths.append(sum(len(pile) ** 3 for pile in game.state.tableau))
        game.play(move)
    return lengths.index(max(lengths))


def main(folder: Path) -> None:
    with open_lab(scale=1.5) as lab:
        for name, (seed, moves) in WINS.items():
            shots = {
                "start": (0, 1366, ""),
                "middle": (22 if name == "canfield" else 12, 1366, ""),
                "longest": (longest_piles(name), 1366, ""),
                "dark": (50, 1366, "theme='dark', four_color=True"),
                "won": (len(moves), 1366, ""),
                "narrow": (50, 640, ""),
            }
            for shot, (count, width, options) in shots.items():
                lab.page.set_viewport_size({"width": width, "height": 768})
                player = Player.at(lab, f"pw.Board({name!r}, {seed}, {options})")
                lab.run(f"for move in {moves[:count]}: board.game.play(move)")
                player.settle()
                player.root.screenshot(path=folder / f"{name}-{shot}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
