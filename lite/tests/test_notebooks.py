# mypy: ignore-errors
"""The notebooks, in JupyterLite."""

import json

import pytest
from playwright.sync_api import expect

from lite.steps import ROOT

from .visiting import WAIT, player_at

_ADD_CELL = """source => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.model.sharedModel.addCell({cell_type: "code", source});
  notebook.deselectAll();
  notebook.activeCellIndex = notebook.widgets.length - 1;
}"""
_CELLS = "jupyterapp.shell.currentWidget.model.toJSON().cells"


def open_notebook(page, name):
    page.goto(f"notebooks/lab/index.html?path={name}")
    wait_for_kernel(page)


def wait_for_kernel(page):
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
    page.wait_for_function(f"{session}?.isReady && {session}.session?.kernel?.status === 'idle'")


def start(page, command):
    begin = f"jupyterapp.commands.execute({command!r}).finally(() => window.done = true)"
    page.evaluate(f"() => {{ window.done = false; {begin} }}")


def do(page, command):
    start(page, command)
    page.wait_for_function("window.done", timeout=2 * WAIT, polling=100)


def add_cell(page, code):
    page.evaluate(_ADD_CELL, code)


def run(page, code):
    """In a new cell. Returns what it printed."""
    add_cell(page, code)
    do(page, "notebook:run-cell")
    outputs = page.evaluate(_CELLS)[-1]["outputs"]
    assert not [output for output in outputs if "ename" in output]
    return "".join(output.get("text", "") for output in outputs).strip()


def run_all(page):
    """Returns once every cell has run, and none has failed or warned."""
    do(page, "notebook:run-all-cells")
    cells = page.evaluate(_CELLS)
    code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [each for each in outputs if "ename" in each or each.get("name") == "stderr"] == []
    assert all(cell["execution_count"] for cell in code)
    assert run(page, "print(pw.KERNEL)") == "compiled"
    return cells


def test_a_notebook_is_played_and_its_files_outlast_a_reload(page):
    page.goto("./")
    player_at(page)
    page.get_by_role("link", name="Notebooks").click()
    wait_for_kernel(page)
    run_all(page)
    run(page, "canfield.game = pw.Game('canfield', 15)")
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(3)")
    player = player_at(page, view=-1)
    player.drag("R", "T2")
    player.settle()
    player.button("Hint").click()
    expect(player.root.locator(".pw-arrow")).to_be_visible()

    simulate = "pw.simulate('canfield', {}, 'greedy', checkpoint='run.jsonl')"
    add_cell(page, simulate.format(100_000))
    start(page, "notebook:run-cell")
    page.evaluate("""async () => {
      const read = () => jupyterapp.serviceManager.contents
        .get("run.jsonl", {content: true, format: "text"}).then(file => file.content, () => "");
      for (let tries = 0; tries < 200 && (await read()).split("outcome").length <= 3; tries++)
        await new Promise(done => setTimeout(done, 500));
    }""")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()  # in the middle of that run
    wait_for_kernel(page)
    run_all(page)
    assert run(page, "print(*canfield.game.moves)") == "R-T2"
    count = "print(open('run.jsonl').read().count('outcome'))"
    kept = int(run(page, count))
    assert kept >= 3
    assert run(page, f"{simulate.format(kept + 2)}\n{count}").endswith(str(kept + 2))


def test_running_a_cell_again_frees_its_old_board(page):
    open_notebook(page, "play.ipynb")
    run(page, "import weakref, patience_widget as pw\nboards = []")
    run(page, "board = pw.Board()\nboards.append(weakref.ref(board))\nboard")
    for _ in range(4):
        do(page, "notebook:run-cell")
    alive = run(page, "print([board() is not None for board in boards])")
    assert alive == str([False] * 2 + [True] * 3)  # IPython keeps three


def test_real_cards_are_told_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 750})
    page.goto("./")
    page.get_by_role("link", name="Real cards").click()
    wait_for_kernel(page)
    run_all(page)
    expect(page.locator(".pw-keys")).to_be_visible()
    for card in ("5H", "8D", "9S", "JH", "KC", "2D"):
        page.locator(f'.pw-keys button[value="{card}"]').click()
        expect(page.locator(f'[data-card="{card}"]')).to_be_visible()
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".pw-reason")).to_contain_text("Turn once to see new cards")
    board = page.locator(".patience-board").bounding_box()
    assert board["x"] >= 0
    assert 270 <= board["width"] <= 390 - board["x"]


@pytest.mark.parametrize(
    "name", sorted(file.name for file in ROOT.glob("notebooks/*.ipynb") if file.stem != "play")
)
def test_every_other_notebook_runs(page, name):
    open_notebook(page, name)
    cells = run_all(page)
    source = json.loads((ROOT / "notebooks" / name).read_bytes())["cells"]
    left_out = [cell for cell in cells if "this site does not have" in cell["source"]]
    assert len(left_out) == sum("tags" in cell["metadata"] for cell in source)
