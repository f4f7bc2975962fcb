"""A move and a hint in each notebook host, and the position in an export."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from . import servers
from .lab import open_notebook
from .player import Player

BOARD = 'pw.Board("canfield", 15)'
VOILA = f"""
import ipywidgets, patience_widget as pw
board, label = {BOARD}, ipywidgets.Label()
ipywidgets.dlink((board, "state"), (label, "value"), lambda _: f"Moves: {{len(board.game.moves)}}.")
display(label)
board
"""
MARIMO = f"""
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo
    import patience_widget as pw

    board = mo.ui.anywidget({BOARD})
    board
    return board, mo


@app.cell
def _(board, mo):
    mo.md("Moves" + f": {{len(board.game.moves)}}.")
    return
"""


def move_and_take_a_hint(player, expect_moves):
    """`expect_moves` checks how many moves Python has."""
    game = pw.Game("canfield", 15)
    player.sit_down().drag("R", "T2")
    game.play("R-T2")
    player.expect_picture_of_state(game.state)
    expect_moves(1)
    player.button("Hint").click()
    expect(player.news).to_contain_text(game.hint().reason)
    expect(player.root.locator(".pw-arrow")).to_be_visible()
    player.button("Play step").click()
    game.play(game.hint())
    player.expect_picture_of_state(game.state)
    expect_moves(2)
    # Neither of these may reach the host, where they delete or add a cell.
    player.press("d", "d", "b", "s")
    game.play("turn")
    player.expect_picture_of_state(game.state)
    expect_moves(3)


def play_in_jupyter(lab):
    def expect_moves(count):
        assert (len(player.moves()), len(lab.cells())) == (count, 1)

    player = Player.at(lab, BOARD)
    move_and_take_a_hint(player, expect_moves)


def play_beside_a_count(page, address):
    page.goto(address)
    player = Player(SimpleNamespace(page=page))
    move_and_take_a_hint(player, lambda n: expect(page.get_by_text(f"Moves: {n}.")).to_be_visible())
    return player


def test_jupyterlab(lab):
    play_in_jupyter(lab)


def test_notebook_7(browser):
    with open_notebook(browser, "notebook") as notebook:
        assert "Jupyter Notebook" in notebook.page.evaluate("jupyterapp.name")
        play_in_jupyter(notebook)


def test_voila(page):
    with servers.voila(VOILA) as address:
        play_beside_a_count(page, address)
        expect(page.locator(".pw-stand-in:visible")).to_have_count(0)


@pytest.mark.parametrize("command", ["edit", "run"])
def test_marimo_runs_dependent_cells_again(page, command):
    with servers.marimo(command, MARIMO) as address:
        player = play_beside_a_count(page, address)
        if command == "edit":  # an app starts afresh for each visit
            picture = player.picture()
            page.reload()
            assert player.sit_down().picture() == picture
            player.click("S")
            expect(page.get_by_text("Moves: 4.")).to_be_visible()


@pytest.mark.parametrize("with_widget_state", [True, False])
def test_an_export_shows_the_position_once_with_no_network(page, tmp_path, with_widget_state):
    source = f"import patience_widget as pw\nboard = {BOARD}\nboard.game.play('R-T2')\nboard"
    servers.write_notebook(tmp_path / "play.ipynb", source)
    options = ["--execute", f"--ExecutePreprocessor.store_widget_state={with_widget_state}"]
    command = [sys.executable, "-m", "nbconvert", "--to=html", *options, "play.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert ("_anywidget_id" in (tmp_path / "play.html").read_text("utf-8")) == with_widget_state

    page.goto((tmp_path / "play.html").as_uri())
    picture = page.locator(".jp-OutputArea img:visible")
    expect(picture).to_have_count(1)
    assert picture.bounding_box()["width"] > 400
    game = pw.Game("canfield", 15)
    game.play("R-T2")
    assert picture.evaluate("async image => (await fetch(image.src)).text()") == game._repr_svg_()
