"""Freeing boards outside a notebook. tests/browser/test_lifetime.py has them in one."""

import weakref
from types import SimpleNamespace

import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter

import patience_widget as pw
from patience_widget.board import lifetime, notebook_cells
from patience_widget.play.game import timeline_of

from .page import Page


def open_widgets():
    return set(lifetime.registry)


def test_boards_made_in_a_loop_do_not_pile_up():
    game, made = pw.Game("canfield", 15), []
    while all(reference() for reference in made[:1]):
        assert len(made) < 2000
        made.append(weakref.ref(pw.Board(game)))
    assert len(timeline_of(game).listeners) == sum(bool(reference()) for reference in made) == 1


def test_a_sweep_closes_only_what_nothing_holds():
    lifetime._sweeper._sweep()
    before = open_widgets()
    layout = ipywidgets.Layout(width="600px")
    held, box = Page("canfield", 15), ipywidgets.VBox([pw.Board()])
    shown = pw.Board()
    shown._repr_mimebundle_()
    shown = weakref.ref(shown)
    kept = open_widgets() - before
    dropped = [weakref.ref(pw.Board(layout=layout)), weakref.ref(pw.lesson("canfield"))]
    lifetime._sweeper._sweep()

    assert [reference() for reference in dropped] == [None, None]
    assert open_widgets() - before == kept
    assert all(widget.comm for widget in (layout, shown(), box.children[0]))
    update = {"method": "update", "state": {"_requests": [held.request("stock")]}}
    held.board.comm._msg_callback({"content": {"data": update}})
    held.board.game.play("R-T2")
    assert (held.moves, held.scene["cursor"]) == ("turn R-T2", 2)


@pytest.mark.parametrize(
    "shell",
    [
        SimpleNamespace(parent_header={"metadata": {"cellId": "abc"}}),
        SimpleNamespace(parent_header={"metadata": {"colab": {"cell_id": "abc"}}}),
        SimpleNamespace(kernel=SimpleNamespace(_parent_header={"metadata": {"cellId": "abc"}})),
    ],
    ids=["JupyterLab", "Colab", "JupyterLite"],
)
def test_the_running_cell_is_known_in_each_host(shell, monkeypatch):
    monkeypatch.setattr(notebook_cells, "_shell", lambda: shell)
    assert notebook_cells.cleared_cells() == {"abc"}


def test_ipython_gets_the_widget_and_its_picture():
    data, _ = DisplayFormatter().format(pw.Board("canfield", 15))
    assert {"application/vnd.jupyter.widget-view+json", "image/svg+xml"} <= set(data)
