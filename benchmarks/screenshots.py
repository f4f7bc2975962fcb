"""Photographs the board in JupyterLab, for the README and for looking at.

python -m benchmarks.screenshots FOLDER
"""

from __future__ import annotations

import sys
from pathlib import Path

import patience_widget as pw
from tests.browser.lab import open_lab
from tests.browser.player import Player


def won_game(name: str) -> tuple[int, list[str]]:
    for seed in range(1, 1000):
        if moves := pw.solve(pw.Game(name, seed), max_positions=50_000).moves:
            return seed, list(map(str, moves))
    raise SystemExit(f"No win was found for {name}.")


def longest_piles(name: str, seed: int, moves: list[str]) -> int:
    game, lengths = pw.Game(name, seed), []
    for move in moves:
        lengths.append(sum(len(pile) ** 3 for pile in game.state.tableau))
        game.play(move)
    return lengths.index(max(lengths))


def main(folder: Path) -> None:
    with open_lab(scale=1.5) as lab:
        lab.page.emulate_media(reduced_motion="reduce")
        for name in pw.GAMES:
            seed, moves = won_game(name)
            shots = {"deal": (0, 1366, ""), "late": (longest_piles(name, seed, moves), 1366, "")}
            if name in ("canfield", "corona"):
                shots |= {
                    "dark": (len(moves) // 2, 1366, "theme='dark', four_color=True"),
                    "won": (len(moves), 1366, ""),
                    "narrow": (len(moves) // 2, 640, ""),
                }
            for shot, (count, width, options) in shots.items():
                lab.page.set_viewport_size({"width": width, "height": 900})
                player = Player.at(lab, f"pw.Board({name!r}, {seed}, {options})")
                lab.run(f"board.game.play({moves[:count]})")
                player.settle()
                player.root.screenshot(path=folder / f"{name}-{shot}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
