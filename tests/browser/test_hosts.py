"""A move and a hint in each notebook host, and the position in an export."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from . import servers
from .lab import PANEL, open_notebook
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
MARIMO_FORM = """
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo
    import patience_widget as pw

    form = mo.ui.anywidget(pw.RulesForm("canfield", 6))
    mo.vstack([form, pw.RulesForm("freecell", 1)])
    return form, mo


@app.cell
def _(form, mo):
    mo.md("Piles" + f": {form.rules.piles} in {form.rules.name}.")
    return
"""
LIGHT, DARK = "rgb(245, 243, 236)", "rgb(28, 32, 35)"


def move_and_take_a_hint(player, expect_moves):
    """`expect_moves` checks how many moves Python has."""
    game = pw.Game("canfield", 15)
    player.sit_down().drag("R", "T2")
    game.play("R-T2")
    player.expect_picture_of_state(game.state)
    expect_moves(1)
    player.button("Hint").click()
    expect(player.reason).to_contain_text(game.hint().reason)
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
    theme, system = ("light", "dark") if command == "edit" else ("dark", "light")
    page.emulate_media(color_scheme=system)
    with servers.marimo(command, MARIMO, theme) as address:
        player = play_beside_a_count(page, address)
        expect(player.root).to_have_css("background-color", DARK if theme == "dark" else LIGHT)
        if command == "edit":  # an app starts afresh for each visit
            picture = player.picture()
            page.reload()
            assert player.sit_down().picture() == picture
            player.click("S")
            expect(page.get_by_text("Moves: 4.")).to_be_visible()


def test_the_form_in_marimo(page):
    with servers.marimo("run", MARIMO_FORM, "dark") as address:
        page.goto(address)
        player = Player(SimpleNamespace(page=page)).sit_down()
        form, bare_form = page.locator(".pw-form").first, page.locator(".pw-form").last
        piles, note = (
            form.get_by_role("combobox", name="Piles", exact=True),
            form.locator(".pw-switches + p"),
        )
        piles.select_option("6")
        expect(player.pile("T6")).to_be_visible()
        expect(page.get_by_text("Piles: 6 in")).to_be_visible()
        form.get_by_role("checkbox", name="Cards come back").check()
        expect(note).to_have_text("pw.GAMES['canfield'].replace(piles=6, take_back=True)")

        form.get_by_role("combobox", name="Cards in the reserve").select_option("no reserve")
        expect(note).to_contain_text("Not dealt.")
        player.pick_game("corona")
        expect(piles).to_have_value("12")
        expect(page.get_by_text("Piles: 12 in corona.")).to_be_visible()

        bare_form.get_by_role("combobox", name="Cells", exact=True).select_option("5")
        expect(bare_form.locator('[data-pile="C5"]')).to_be_visible()


def test_the_theme_is_the_options_or_else_the_pages_or_else_the_systems(page):
    marks = {
        "<html><body>": None,
        '<html theme="dark"><body>': DARK,  # Colab
        '<html theme="light"><body>': LIGHT,
        '<body class="vscode-dark">': DARK,
        '<body class="vscode-light">': LIGHT,
        '<body class="vscode-high-contrast">': DARK,
        '<body class="vscode-high-contrast vscode-high-contrast-light">': LIGHT,
    }
    boards = "".join(
        f'<div class="patience-board" data-theme="{theme}"></div>'
        for theme in ("auto", "light", "dark")
    )
    for system, usual in (("light", LIGHT), ("dark", DARK)):
        page.emulate_media(color_scheme=system)
        for mark, colour in marks.items():
            page.set_content(f"{mark}<style>{pw.Board._css}</style>{boards}")
            colours = page.locator(".patience-board").evaluate_all(
                "boards => boards.map(board => getComputedStyle(board).backgroundColor)"
            )
            assert colours == [colour or usual, LIGHT, DARK], (system, mark)


def test_the_bundle_avoids_what_the_oldest_browsers_lack():
    assert not re.findall(r"light-dark\(|color-mix\(", pw.Board._css)
    assert not re.findall(r"\.aria[A-Z]\w*", pw.Board._esm)


def nbconvert(folder, *options):
    command = [sys.executable, "-m", "nbconvert", *options, "play.ipynb"]
    subprocess.run(command, cwd=folder, check=True)


def expect_a_board_and_a_box_of_two(page, file):
    page.goto(file.as_uri())
    pictures = page.locator(".jp-OutputArea img:visible")
    expect(pictures).to_have_count(2)
    assert pictures.first.bounding_box()["width"] > 400
    board, box = pictures.evaluate_all(
        "images => Promise.all(images.map(async image => (await fetch(image.src)).text()))"
    )
    game = pw.Game("canfield", 15)
    game.play("R-T2")
    assert board == game._repr_svg_()
    assert all(pw.Game(name, 1)._repr_svg_() in box for name in ("corona", "klondike"))


def test_an_export_shows_each_position_once_with_no_network(page, tmp_path):
    servers.write_notebook(
        tmp_path / "play.ipynb",
        f"import patience_widget as pw\nboard = {BOARD}\nboard.game.play('R-T2')\nboard",
        "from ipywidgets import HBox\nHBox([pw.Board('corona', 1), pw.Board('klondike', 1)])",
    )
    for with_widget_state in (True, False):
        keep = f"--ExecutePreprocessor.store_widget_state={with_widget_state}"
        nbconvert(tmp_path, "--to=html", "--execute", keep)
        assert ("_anywidget_id" in (tmp_path / "play.html").read_text("utf-8")) == with_widget_state
        expect_a_board_and_a_box_of_two(page, tmp_path / "play.html")


def test_a_notebook_that_was_saved_with_widget_state_exports_without_it(lab, page, tmp_path):
    lab.show(
        f"import patience_widget as pw\nboard = {BOARD}\nboard.game.play('R-T2')\nboard",
        "from ipywidgets import HBox\nHBox([pw.Board('corona', 1), pw.Board('klondike', 1)])",
    )
    notebook = lab.page.evaluate(f"{PANEL}.content.model.toJSON()")
    # Through a file, since Jupyter cuts off a megabyte of printing.
    file = tmp_path / "state.json"
    lab.run(f"import json, pathlib; file = pathlib.Path({str(file)!r})")
    lab.run("file.write_text(json.dumps(HBox.get_manager_state(), default=str))")
    state = json.loads(file.read_text())
    notebook["metadata"]["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
    (tmp_path / "play.ipynb").write_text(json.dumps(notebook))
    nbconvert(tmp_path, "--to=html", "--ClearMetadataPreprocessor.enabled=True")
    expect_a_board_and_a_box_of_two(page, tmp_path / "play.html")
