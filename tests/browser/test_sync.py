import time
from contextlib import contextmanager

from playwright.sync_api import expect

import patience_widget as pw

from ..positions import WINS
from .lab import PANEL, TIMEOUT
from .player import Player


def test_a_loop_in_a_cell_moves_the_cards_while_it_runs(lab):
    player = Player.at(lab, 'pw.Board("corona", 1)')
    lab.run("import time\nfor _ in range(3): board.game.play('turn'); time.sleep(1)", wait=False)
    for left in (67, 66, 65):
        player.glimpse('[data-pile="S"]', f"Stock {left}")
    player.expect_picture_of_state()


def test_a_loop_too_fast_for_the_server_still_ends_on_the_right_picture(lab):
    seed, moves = WINS["corona"]
    player = Player.at(lab, f'pw.Board("corona", {seed})')
    lab.run(f"for _ in range(25):\n board.game.restart()\n for m in {moves}: board.game.play(m)")
    expect(player.banner).to_contain_text("You won!")
    player.expect_picture_of_state()


def test_two_views_of_one_board_in_a_layout_with_a_link(lab):
    lab.show(
        "import ipywidgets as w, patience_widget as pw\n"
        "board, label = pw.Board('canfield', 15), w.Label()\n"
        "w.dlink((board, 'state'), (label, 'value'), lambda state: f'{len(state.stock)} to turn')\n"
        "w.VBox([label, w.HBox([board, board])])"
    )
    left, right = Player(lab, 0), Player(lab, 1)
    for player in (left, right, left):
        player.pile("S").click()
        left.settle()
        right.settle()
    expect(lab.page.locator(".widget-label", has_text="to turn")).to_have_text("25 to turn")
    assert left.moves() == ["turn"] * 3
    assert left.root.bounding_box()["width"] == right.root.bounding_box()["width"] > 400
    left.expect_picture_of_state()
    right.expect_picture_of_state()


def test_ten_boards_in_a_notebook_keep_to_themselves(lab):
    games = ["canfield", "corona", "klondike", "canfield-classic", "corona"] * 2
    lab.show(
        *(
            f"import patience_widget as pw\nboard{n} = pw.Board({game!r}, {n + 1})\nboard{n}"
            for n, game in enumerate(games)
        )
    )
    expect(lab.page.locator(".patience-board")).to_have_count(10)
    players = [Player(lab, n, f"board{n}") for n in range(10)]
    for n, player in enumerate(players):
        player.pile("S").click(click_count=n % 3 + 1)
    for n, player in enumerate(players):
        player.root.scroll_into_view_if_needed()
        assert player.moves() == ["turn"] * (n % 3 + 1)
        player.expect_picture_of_state()
    ids = lab.page.locator(".patience-board [id]").evaluate_all("all => all.map(each => each.id)")
    assert len(set(ids)) == len(ids) > 0


def test_200_rapid_clicks_are_200_moves(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    stock = player.point("S")
    for _ in range(200):
        lab.page.mouse.click(*stock)
    game = pw.Game("canfield", 15)
    for _ in range(200):
        game.play("turn" if game.state.stock else "redeal")
    assert player.moves() == list(map(str, game.moves))
    player.expect_picture_of_state()


@contextmanager
def busy_cell(lab, folder, then=""):
    """A cell that runs for as long as the block does, and ends with the code `then`."""
    wait = f"while not os.path.exists({str(folder / 'done')!r}): time.sleep(0.02)"
    lab.run(f"import os, time\n{wait}\n{then}", wait=False)
    try:
        yield
    finally:
        (folder / "done").touch()


def test_clicks_wait_for_a_busy_cell_and_then_all_count(lab, tmp_path):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    with busy_cell(lab, tmp_path):
        player.drag("R", "T2")
        for _ in range(4):
            player.click("S")
        player.button("Undo").click()
        player.glimpse('.pw-news[data-tone="waiting"]', "Python")
    assert player.moves() == ["R-T2", "turn", "turn", "turn"]
    expect(player.news).not_to_have_attribute("data-tone", "waiting")
    player.expect_picture_of_state()


def test_clicks_that_a_busy_cell_overtakes_are_refused_in_words(lab, tmp_path):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    with busy_cell(lab, tmp_path, then="board.game.play('turn')"):
        player.drag("R", "T2")
        player.click("S")
    assert player.moves() == ["turn"]
    expect(player.news).to_contain_text("changed from elsewhere")
    player.expect_picture_of_state()


# The cell moves in bursts, and between them waits for the player to get a move in.
RACE = """
import threading, time
cell, movers, by_cell = threading.get_ident(), [], 0
board.observe(lambda _: movers.append(threading.get_ident()), "state")
deadline = time.monotonic() + 60
for burst in range(1, 9):
    for _ in range(5):
        try:
            board.game.play("turn" if board.state.stock else "redeal")
            by_cell += 1
        except pw.IllegalMove:  # the player got there first
            pass
        time.sleep(0.01)
    while len(movers) - movers.count(cell) < burst and time.monotonic() < deadline:
        time.sleep(0.005)
by_player_meanwhile = len(movers) - movers.count(cell)
board.four_color = True
"""


def test_a_cell_and_the_player_move_at_once_with_subshells_on(lab):
    kernel = f"{PANEL}.sessionContext.session.kernel"
    lab.page.evaluate(f"{kernel}.commsOverSubshells = 'perCommTarget'")
    try:
        player = Player.at(lab, 'pw.Board("canfield", 15)')
        # ipykernel 7.4 would queue the clicks behind the cell after all; earlier ones do not.
        lab.run("board.comm._reply_subshell_for = None")
        stock = player.point("S")
        lab.run(RACE, wait=False)
        player.glimpse('[data-pile="W"] .pw-card')
        deadline = time.monotonic() + 2 * TIMEOUT
        while player.root.get_attribute("data-four-color") != "true":
            assert time.monotonic() < deadline
            lab.page.mouse.click(*stock)
        moves = player.moves()
        assert lab.value("by_player_meanwhile") >= 8
        assert lab.value("movers.count(cell)") == lab.value("by_cell") >= 30
        assert len(moves) == lab.value("len(movers)")
        player.expect_picture_of_state()
    finally:
        lab.page.evaluate(f"{kernel}.commsOverSubshells = 'disabled'")
