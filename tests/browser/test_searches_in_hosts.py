"""What a search sends reaches the page, and the notebook, in hosts that are particular."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from . import servers
from .player import Player

# As Colab is reported to, this drops whatever a search or a timer sends.
LOSSY_BOARD = """
import threading
import patience_widget as pw

board = pw.Board("canfield", 6, speed=5, show_winnable=True, winnable_only=True)
send, dropped = board.comm.send, []


def send_unless_from_a_thread(*args, **kwargs):
    thread = threading.current_thread()
    if thread.name.startswith("patience-widget") or isinstance(thread, threading.Timer):
        dropped.append(thread.name)
    else:
        send(*args, **kwargs)


board.comm.send = send_unless_from_a_thread
board
"""
MARIMO = """
import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo
    import patience_widget as pw

    game = pw.Game("canfield", 6)
    game.play("turn turn turn W-T3 W-T1 turn")  # move 5 loses
    board = mo.ui.anywidget(pw.Board(game, speed=5, show_winnable=True))
    board
    return board, mo


@app.cell
def _(board, mo):
    mo.md("Moves" + f": {len(board.game.moves)}.")
    return
"""


def test_hints_lines_and_reviews_arrive_where_threads_cannot_send(lab):
    lab.show(LOSSY_BOARD)
    player = Player(lab).sit_down()
    expect(player.root.locator(".pw-light")).to_have_text("Winnable")
    player.button("Hint").click()
    expect(player.reason).to_contain_text(lab.value("board.game.hint().reason"))
    player.button("Play line").click()
    expect(player.pile("R")).to_contain_text("Reserve 12")
    player.button("Pause").click()
    expect(player.button("Play line")).to_be_visible()
    player.expect_picture_of_state()
    player.choose("Review")
    expect(player.root.locator(".pw-review")).to_contain_text(lab.value("board.game.review()"))
    player.button("New deal").click()
    number = player.root.get_by_label("Deal number")
    expect(number).not_to_have_value("6")
    player.expect_picture_of_state()
    assert lab.value("len(dropped)") > 5


def test_marimo_runs_dependent_cells_again_when_a_search_plays(page):
    with servers.marimo("run", MARIMO) as address:
        page.goto(address)
        player = Player(SimpleNamespace(page=page)).sit_down()
        player.button("Go back").click()
        expect(page.get_by_text("Moves: 4.")).to_be_visible()
        player.button("Hint").click()
        player.button("Play line").click()
        # Nothing is pressed meanwhile, so only the line's own moves can have run the cell.
        expect(page.get_by_text(re.compile(r"Moves: (\d\d|[6-9])\."))).to_be_visible()
