"""What brings a player back: the gallery, the statistics and the comforts."""

import re

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import WINS, position
from .player import Player


def test_a_game_is_found_by_typing_part_of_its_name(lab):
    player = Player.at(lab, "pw.Board()")
    player.game_button.click()
    games = player.panel("Games")
    expect(games.locator("img")).to_have_count(len(pw.GAMES))
    lab.page.keyboard.type("poker")
    expect(games).to_contain_text("No game matches")
    player.root.get_by_label("Find a game").fill("Bakers G")
    player.press("Enter")
    expect(player.game_button).to_have_text("Baker's Game")
    expect(games).to_be_hidden()
    player.expect_picture_of_state()


def test_statistics_and_options_outlast_a_restart_and_a_game_is_reopened(lab, tmp_path):
    seed, moves = WINS["canfield"]
    player = Player.at(lab, f"pw.Board('canfield', {seed}, autosave={str(tmp_path / 'a.txt')!r})")
    lab.run(f"board.game.play({moves})")
    player.button("Next game").click()
    player.choose("Options")
    player.root.get_by_label("Felt").select_option("Wine")
    player.root.get_by_label("Card back").select_option("Waves")
    player.settle()
    lab.restart_kernel()
    lab.run_cell()
    expect(player.sit_down().root).to_have_attribute("data-felt", "wine")
    player.choose("Statistics")
    expect(player.panel("Statistics")).to_contain_text(re.compile(r"Played1Won1 \(100%\)Streak1"))
    player.root.get_by_role("button", name=f"Canfield, deal {seed}").click()
    assert player.moves() == moves


def test_one_tap_moves_a_card_and_a_double_tap_moves_only_one(lab):
    player = Player.at(lab, position("canfield", F1="QD", T1="9C", T2="5H", R="2C 7S 8H"))
    lab.run("board.one_tap = True")
    lab.page.touchscreen.tap(*player.point("T2"))
    expect(player.news).to_have_attribute("data-tone", "refusal")
    player.settle()
    lab.page.mouse.dblclick(*player.point("R"))
    assert len(player.moves()) == 1
    lab.page.wait_for_timeout(600)
    lab.page.touchscreen.tap(*player.point("R"))
    assert len(player.moves()) == 2


def test_the_timer_starts_at_the_first_move(lab):
    player = Player.at(lab, "pw.Board(show_timer=True)")
    timer = player.root.get_by_role("timer")
    expect(timer).to_have_text("0:00")
    player.click("S")
    expect(timer).not_to_have_text("0:00")
    player.button("New deal").click()
    expect(timer).to_have_text("0:00")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_is_celebrated_unless_motion_is_unwanted(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    player = Player.at(lab, position("canfield", F1="QD", T1="9C", R="8H"))
    player.root.evaluate("""root => new MutationObserver(() => {
      window.confetti ||= !!root.querySelector(".pw-felt i[aria-hidden]");
    }).observe(root, {childList: true, subtree: true}, window.confetti = false)""")
    player.drag("R", "T1")
    expect(player.banner).to_contain_text("You won!")
    player.settle()
    assert lab.page.evaluate("window.confetti") == (motion == "no-preference")


def test_the_deal_box_needs_no_enter_key_and_shows_the_longest_number(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    box = player.root.get_by_label("Deal number")
    player.click("S")
    box.tap()
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)
    player.button("Go").tap()
    assert (player.moves(), lab.value("board.game.seed")) == ([], 15)
    box.fill("9" * 20)
    player.button("Go").tap()
    player.settle()
    assert lab.value("str(board.game.seed)") == "9" * 20
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_light_and_a_review_lead_to_a_win(lab):
    player = Player.at(lab, 'pw.Board("canfield", 6, show_winnable=True, speed=20)')
    player.button("Show me a win").click()
    expect(player.reason).to_have_text("That wins the game.")
    player.button("Close").click()
    lab.run("board.show_winnable = False; board.game.play('turn turn')")
    player.choose("Review")
    player.button("Show me a win").click()
    expect(player.root).to_contain_text("This looks at the hidden cards.")
    assert player.moves() == ["turn", "turn"]


def test_an_easy_deal_and_todays_deal(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    player.game_button.click()
    player.root.get_by_label("New deals").select_option("Easy")
    expect(player.root.locator(".pw-standing")).to_contain_text("An easy deal")
    player.button("Today's deal").click()
    expect(player.root.locator(".pw-standing")).to_contain_text("Today's deal")
    assert lab.value("board.game.seed") == pw.Game("canfield", "daily").seed
