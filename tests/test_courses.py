"""The exercises in the notebooks on probability and on search."""

import json
import re
from pathlib import Path

import pytest

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
EXERCISES = {"probability": 6, "search": 7}


def sources(name):
    cells = json.loads((NOTEBOOKS / f"{name}.ipynb").read_bytes())["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def cells_of(name, answered):
    """The code of each cell. If `answered`, each worked answer replaces the cell above it."""
    cells = []
    for kind, source in sources(name):
        if kind == "code":
            cells.append(source)
        elif answered and "Worked answer" in source:
            cells[-1] = re.search(r"```python\n(.*?)```", source, re.DOTALL)[1]
    return cells


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs cells in one namespace, and returns what they printed and drew."""
    monkeypatch.setenv("PATIENCE_SMALL", "1")
    monkeypatch.setattr("IPython.display.display", lambda shown: print(getattr(shown, "data", "")))
    names = {}

    def run(cells):
        for cell in cells:
            exec(cell, names)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("name", EXERCISES)
def test_no_exercise_passes_untouched(name, run):
    verdicts = re.findall(r"Exercise \d: ([\w ]+)", run(cells_of(name, answered=False)))
    assert verdicts == ["not yet"] * EXERCISES[name]


@pytest.mark.parametrize(
    ("name", "figures", "slips"),
    [
        (
            "probability",
            ["worth 0.000", "worth 0.050", "worth 0.846"],
            [
                ("hour = piles[hour].pop()", "hour = piles[hour].pop(0)"),
                ("math.comb(n - 1, 3)", "math.comb(n, 3)"),
                ("margin = 1.96 *", "margin ="),
                ("return math.ceil(", "return int("),
                ("/ len(kept)", "/ len(games)"),
                ("max(prize * chance - 1, 0)", "(prize * chance - 1)"),
            ],
        ),
        (
            "search",
            [
                "735 positions, and found a win in 24 moves",
                "68 positions, and found a win in 60 moves",
                "32 positions, and found a win in 26 moves",
                "432 positions, and found a win in 24 moves",
                "391 opened",
                "169 opened",
            ],
            [
                ("pop(0)  # the oldest", "pop()"),
                ("pop()  # the newest", "pop(0)"),
                ("seen.add(child)", "pass"),
                (" and under.rank < card.rank", ""),
                ("break  # count", "pass  # count"),
                ("waiting.sort(key=lambda pair: estimate(pair[0]))", "pass"),
                (".rank <= 2:", ".rank <= 1:"),
                (".rank <= 2:", ".rank <= 3:"),
                ("and not depth_first(", "and depth_first("),
            ],
        ),
    ],
    ids=list(EXERCISES),
)
def test_the_worked_answers_pass_and_likely_slips_do_not(name, figures, slips, run):
    cells = cells_of(name, answered=True)
    shown = run(cells)
    assert shown.count(": correct.") == EXERCISES[name]
    assert "First finish" not in shown
    for figure in figures:  # the notebook's text quotes these
        assert figure in shown
    for right, wrong in slips:
        answer = next(cell for cell in cells if right in cell and "\ncheck(" in cell)
        assert "not yet" in run([answer.replace(right, wrong)]), wrong
        assert "correct" in run([answer])
