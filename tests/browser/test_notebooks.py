"""Run All Cells leaves a newcomer looking at the board to begin with."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .lab import PANEL
from .player import Player

NOTEBOOKS = Path(__file__).parent.parent.parent / "notebooks"


@pytest.mark.parametrize(
    ("name", "words"),
    [("play", "Canfield"), ("learn-canfield", "1 of 18"), ("learn-corona", "1 of ")],
)
def test_run_all_cells_ends_on_the_right_board(lab, name, words):
    lab.page.set_viewport_size({"width": 1366, "height": 657})
    lab.page.evaluate(
        f"text => {PANEL}.content.model.sharedModel.setSource(JSON.parse(text))",
        (NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8"),
    )
    lab.command("notebook:run-all-cells")
    player = Player(lab, view=-1)
    expect(player.root).to_contain_text(words)
    expect(player.root).to_be_in_viewport(ratio=0.95)
