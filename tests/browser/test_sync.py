from playwright.sync_api import expect

from ..positions import WINS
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
    assert left.root.bounding_box()["width"] == right.root.bounding_box()["width"] > 400
    left.expect_picture_of_state()
    right.expect_picture_of_state()


def test_after_a_reload_play_goes_on_and_the_move_list_is_whole(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    lab.run('board.game.play("R-T2"); board.game.play("turn")')
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    player.button("Moves").click()
    expect(player.root.locator("li")).to_have_text(["The deal", "8♦ to pile 2", "Turn K♠"])
    player.pile("S").click()
    assert player.moves() == ["R-T2", "turn", "turn"]
    player.expect_picture_of_state()


def test_after_a_kernel_restart_the_board_says_what_to_do(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    player.click("S")
    expect(player.news).to_contain_text("run this board's cell again", timeout=20_000)
