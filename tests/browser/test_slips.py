"""Slips of the hand, and input that crosses something else."""

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import position
from .player import Player


def lit_piles(player):
    return player.root.locator(".pw-spoken-of").evaluate_all("all => all.map(n => n.dataset.pile)")


def test_no_key_changes_an_option_after_its_menu_is_closed(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    player.choose("Options")
    menu = player.root.get_by_label("Felt")
    menu.click()
    player.press("Escape")
    menu.focus()
    player.press("s")  # the first letter of Slate
    assert (player.moves(), lab.value("board.felt")) == (["turn"], "green")
    expect(menu).to_have_value("green")


@pytest.mark.parametrize("by_touch", [False, True])
def test_why_marks_the_broken_rule_and_lights_the_piles(lab, by_touch):
    player = Player.at(lab, position("canfield", F1="QD", T1="9C", T2="7H", T3="3C", R="2C"))
    press = (lambda control: control.tap()) if by_touch else (lambda control: control.click())
    panel = player.root.get_by_role("group", name="Rules")
    player.drag("T2", "T1")
    press(player.button("Why?"))
    expect(panel.locator("[aria-current]")).to_contain_text("one rank at a time")
    assert lit_piles(player) == ["T1", "T2"]
    press(panel.get_by_text("The reserve gets"))
    assert lit_piles(player) == ["R"]
    press(player.button("Rules"))
    assert lit_piles(player) == []
    player.settle()
    lab.page.mouse.dblclick(*player.point("T1"))
    press(player.button("Why?"))
    expect(panel.locator("[aria-current]")).to_have_text("Foundations build up in suit.")


def test_the_top_card_or_two_keys_take_a_run_into_a_gap(lab):
    text = "game: klondike\nT1: [?] KH QS JD\nT2:\nT3: 5C"
    player = Player.at(lab, pw.State.parse(text, fill=True))
    player.click("T1")
    player.click("T2")
    assert player.moves() == ["T1-T2x3"]
    player.press("u")
    player.settle()
    lab.page.mouse.dblclick(*player.point("T1"))
    assert player.moves() == ["T1-T2x3"]
    player = Player.at(lab, position("canfield", F1="QD", T1="9C 8H 7S", R="2C"))
    player.root.focus()
    player.press("1", "2", "2", "ArrowDown", "3")
    assert player.moves() == ["T1-T2x3", "T2-T3"]
    player.expect_picture_of_state()


def test_a_double_click_on_play_to_here_stops_there(lab):
    player = Player.at(lab, 'pw.Board("corona", 3)')
    player.button("Hint").click()
    for _ in range(2):
        player.button("Step forward").click()
    player.button("Play to here").dblclick(delay=60)
    lab.page.wait_for_timeout(500)
    assert len(player.moves()) == 2


def test_a_move_stops_a_line_that_is_playing(lab):
    player = Player.at(lab, 'pw.Board("corona", 1, speed=20)')
    player.button("Hint").click()
    for _ in range(4):
        player.button("Play line").click()
        expect(player.button("Pause")).to_be_visible()
        lab.page.wait_for_timeout(150)
        player.click("S")
        assert (player.moves()[-1], lab.value("board.following")) == ("turn", False)
        expect(player.news).not_to_contain_text("elsewhere")
        player.expect_picture_of_state()
        player.button("Hint").click()


def test_running_the_cell_during_a_line_keeps_to_one_file(lab, tmp_path):
    file = tmp_path / "corona.patience"
    player = Player.at(lab, f'pw.Board("corona", 1, speed=20, autosave={str(file)!r})')
    for _ in range(3):
        player.button("Hint").click()
        player.button("Play line").click()
        expect(player.button("Pause")).to_be_visible()
        lab.page.wait_for_timeout(200)
        lab.run_cell()
        player.sit_down().click("S")
        assert player.moves() == list(map(str, pw.Game.load(file).moves))
    assert list(tmp_path.rglob("*.patience")) == [file]


def test_a_restart_does_not_download_the_game_again(lab):
    player, downloads = Player.at(lab, 'pw.Board("canfield", 15)'), []
    player.choose("Save")
    with lab.page.expect_download():
        player.button("Download game").click()
    lab.page.once("download", lambda download: downloads.append(download))
    lab.restart_kernel()
    expect(player.news).to_contain_text("no kernel")
    lab.page.wait_for_timeout(300)
    assert downloads == []
