"""Reloading the page, and losing the kernel."""

from playwright.sync_api import expect

import patience_widget as pw

from .lab import PANEL
from .player import Player


def test_after_a_reload_play_goes_on_and_the_move_list_is_whole(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    player.drag("R", "T2")
    player.settle()
    lab.run('board.game.play("turn")')
    lab.reload()
    player.sit_down().expect_picture_of_state()
    player.choose("Moves")
    moves = player.root.locator(".pw-moves li")
    expect(moves).to_have_text(["The deal", "8♦ to pile 2", "Turn K♠"])
    player.pile("S").click()
    assert player.moves() == ["R-T2", "turn", "turn"]
    player.expect_picture_of_state()


def test_play_goes_on_after_the_connection_drops(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    player.drag("R", "T2")
    player.settle()
    lab.page.evaluate(f"{PANEL}.sessionContext.session.kernel.reconnect()")
    lab.wait_for_kernel()
    player.click("S")
    assert player.moves() == ["R-T2", "turn"]
    player.expect_picture_of_state()


def saved_board(lab, file):
    player = Player.at(lab, f'pw.Board("canfield", 15, autosave={str(file)!r})')
    player.drag("R", "T2")
    player.click("S")
    assert player.moves() == ["R-T2", "turn"]
    return player


def expect_to_resume(player, file):
    player.lab.run_cell()
    assert player.sit_down().moves() == ["R-T2", "turn"]
    player.expect_picture_of_state()
    player.click("S")
    assert player.moves() == list(map(str, pw.Game.load(file).moves)) == ["R-T2", "turn", "turn"]
    assert list(file.parent.glob("*.patience")) == [file]


def test_after_a_restart_the_board_says_what_to_do_and_that_resumes_the_game(lab, tmp_path):
    player = saved_board(lab, file := tmp_path / "mine.patience")
    state = player.state()
    lab.restart_kernel()
    expect(player.news).to_contain_text("run this board's cell again")
    player.click("S")
    player.expect_picture_of_state(state)
    expect_to_resume(player, file)


# The kernel kills itself when half of the new file is on the disk.
SABOTAGE = """
import os, psutil

def die(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    psutil.Process().kill()

os.fsync = die
"""


def test_a_kernel_killed_in_the_middle_of_an_autosave_loses_no_accepted_move(lab, tmp_path):
    player = saved_board(lab, file := tmp_path / "mine.patience")
    state = player.state()
    lab.run(SABOTAGE)
    player.click("S")
    lab.page.get_by_role("dialog").get_by_role("button").last.click()  # "Kernel Restarting"
    lab.wait_for_kernel()
    expect(player.news).to_contain_text("run this board's cell again")
    assert pw.Game.load(file).state == state
    player.expect_picture_of_state(state)
    expect_to_resume(player, file)
