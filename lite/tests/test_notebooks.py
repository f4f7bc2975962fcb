# mypy: ignore-errors
"""The notebooks, in JupyterLite."""

import json
import re

import pytest
from playwright.sync_api import expect

from lite.steps import ROOT

from .visiting import player_at

_CELL = ".jp-CodeCell"


def open_notebook(page, name):
    page.goto(f"notebooks/lab/index.html?path={name}")
    wait_for_kernel(page)


def wait_for_kernel(page):
    page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]:visible').wait_for()


def menu(page, heading, item):
    page.get_by_role("menuitem", name=heading, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def run(page, code):
    """In a new cell, whose output is returned."""
    page.locator(".jp-Notebook-footer:visible").click()
    cell = page.locator(_CELL).last
    cell.get_by_role("textbox").fill(code)
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\[\d+\]"))
    return cell.locator(".jp-OutputArea")


def run_all(page):
    """Returns once every cell has run, and none has failed or warned."""
    menu(page, "Run", "Run All Cells")
    page.wait_for_function(
        """() => [...document.querySelectorAll(".jp-CodeCell .jp-InputPrompt")]
          .some(prompt => prompt.textContent !== "[ ]:")"""
    )
    expect(run(page, "print(pw.KERNEL)")).to_have_text("compiled")
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [each for each in outputs if "ename" in each or each.get("name") == "stderr"] == []
    assert all(cell["execution_count"] for cell in code)
    return cells


def test_a_notebook_is_played_and_its_files_outlast_a_reload(page):
    page.goto("./")
    player_at(page)
    page.get_by_role("link", name="Notebooks").click()
    wait_for_kernel(page)
    run_all(page)
    simulate = "pw.simulate('canfield', {}, 'greedy', checkpoint='run.jsonl')"
    run(page, f"canfield.game = pw.Game('canfield', 15)\n_ = {simulate.format(3)}")
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    player = player_at(page)
    player.drag("R", "T2")
    player.settle()
    player.button("Hint").click()
    expect(player.root.locator(".pw-arrow")).to_be_visible()

    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    wait_for_kernel(page)
    run_all(page)
    expect(run(page, "print(*canfield.game.moves)")).to_have_text("R-T2")
    count = "print(open('run.jsonl').read().count('outcome'))"
    expect(run(page, f"{count}\n{simulate.format(5)}\n{count}")).to_have_text(
        re.compile("3.*5", re.S)
    )


def test_running_a_cell_again_frees_its_old_board(page):
    open_notebook(page, "play.ipynb")
    run(page, "import weakref, patience_widget as pw\nboards = []")
    run(page, "board = pw.Board()\nboards.append(weakref.ref(board))\nboard")
    for number in range(3, 7):
        page.keyboard.press("Control+Enter")
        expect(page.locator(_CELL).last.locator(".jp-InputPrompt")).to_have_text(f"[{number}]:")
    player_at(page)
    alive = run(page, "print([board() is not None for board in boards])")
    assert alive.inner_text().strip() == str([False] * 2 + [True] * 3)  # IPython keeps three


@pytest.mark.parametrize(
    "name", sorted(file.name for file in ROOT.glob("notebooks/*.ipynb") if file.stem != "play")
)
def test_every_other_notebook_runs(page, name):
    open_notebook(page, name)
    cells = run_all(page)
    source = json.loads((ROOT / "notebooks" / name).read_bytes())["cells"]
    left_out = [cell for cell in cells if "this site does not have" in cell["source"]]
    assert len(left_out) == sum("tags" in cell["metadata"] for cell in source)
