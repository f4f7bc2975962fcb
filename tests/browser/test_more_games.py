"""The wider family, played as its players expect."""

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import suit_run
from .player import Player


def at(lab, game, *lines):
    lab.page.emulate_media(reduced_motion="reduce")
    return Player.at(lab, pw.State.parse("\n".join(lines), fill=True, rules=game))


def test_a_click_plays_the_card_in_golf_and_a_double_click_plays_only_one(lab):
    player = at(lab, "golf", "W: 4S", "T1: 9C 6H 5H", "T2: 9D", "T3: 7C")
    player.click("T2")
    expect(player.news).to_contain_text("4♠ takes any 3 or 5")
    x, y = player.point("T1")
    lab.page.mouse.dblclick(x, y - 10)
    assert player.moves() == ["T1-W"]
    player.press("1", "3")
    assert player.moves() == ["T1-W", "T1-W", "T3-W"]
    player.click("S")
    player.expect_picture_of_state()


def test_the_card_on_top_takes_the_click_in_tri_peaks(lab):
    player = at(lab, "tri-peaks", "W: 4S", "T19: 5H 6H", "T10: 7C")
    expect(player.pile("T10")).to_have_attribute(
        "aria-label", "Place 10, in row 3, 1 card, covered"
    )
    for name in ("T19", "T20", "T10"):
        box = player.pile(name).bounding_box()
        lab.page.mouse.click(
            box["x"] + box["width"] * 0.7,
            box["y"] + box["height"] * (0.8 if name == "T10" else 0.2),
        )
        player.settle()
    assert player.moves() == ["T19-W", "T20-W", "T10-W"]
    player.expect_picture_of_state()


def test_two_clicks_take_a_pair_in_pyramid(lab):
    player = at(lab, "pyramid", "S: ... 3D 6D", "W: 7C", "T22: AS QH KD 5C 10H 4S 9S")
    player.click("T22")
    player.click("T25")
    expect(player.news).to_contain_text("add up to 13")
    player.press("Backspace")
    for clicks in (("T23", "T22"), ("T24",), ("W", "S")):
        for name in clicks:
            player.click(name)
        player.settle()
    player.drag("S", "T26")
    assert player.moves() == ["T22+T23", "T24-F", "S+W", "S+T26"]
    player.root.focus()
    player.press("ArrowLeft", "ArrowLeft", "Enter", "ArrowLeft", "Enter")
    assert player.moves()[-1] == "T27+T28"
    player.expect_picture_of_state()


def test_a_finished_suit_flies_off_and_a_long_pile_can_be_read(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    long = "[4D] " + " ".join(
        [suit_run("H", "K5Q6J7T893"), suit_run("D", "K5Q6J7T"), suit_run("S", "KQJT98765432")]
    )
    player = at(lab, "spider", f"T1: {long}", "T2: [] 9H AS", "T3:")
    tops = (
        player.pile("T1")
        .locator("[data-card]")
        .evaluate_all("all => all.map(c => c.getBoundingClientRect().top)")
    )
    assert len(tops) == 29
    assert (tops[-1] - tops[0]) / 28 > 12
    player.click("S")
    expect(player.news).to_contain_text("every gap must be filled")
    player.drag("T2", "T1")
    expect(player.pile("F1").locator(".pw-card")).to_have_count(13)
    player.drag("T2", "T3")
    player.expect_picture_of_state()


def test_a_click_on_a_gap_or_its_card_fills_it_in_montana(lab):
    player = at(lab, "montana", "T1: 2H - 9S -", "T20: 3H 10S KD -", "T30: KS -")
    player.click("T2")
    player.settle()
    player.click("T21")
    player.settle()
    player.click("S")
    assert player.moves() == ["T20-T2", "T21-T4", "redeal"]
    player.expect_picture_of_state()


@pytest.mark.parametrize(
    "name", ["accordion", "calculation", "clock", "duchess", "fortress", "cruel"]
)
def test_the_hints_can_be_followed_by_dragging(lab, name):
    lab.page.emulate_media(reduced_motion="reduce")
    player, game = Player.at(lab, f"pw.Board({name!r}, 2)"), pw.Game(name, 2)
    while len(game.moves) < 6 and (hint := game.hint()):
        move = hint.move
        if str(move) in ("turn", "redeal"):
            player.click("S")
        else:
            player.drag(move.source, "F1" if move.target == "F" else move.target, move.count)
        player.settle()
        game.play(hint)
    assert player.moves() == list(map(str, game.moves)) != []
    player.expect_picture_of_state()


def test_the_menu_follows_its_trait(lab):
    player = Player.at(lab, "pw.Board('canfield', 1)")
    player.game_button.click()
    titles = player.panel("Games").locator("button strong")
    expect(titles.nth(0)).to_have_text("Canfield")
    expect(titles.nth(1)).to_have_text("Corona")
    lab.run("board.menu += (pw.GAMES['golf'].replace(name='Mini golf', piles=3),)")
    titles.get_by_text("Mini golf").click()
    expect(player.root.locator("[data-pile]")).to_have_count(5)


def test_a_double_click_deals_one_row(lab):
    player = Player.at(lab, "pw.Board('spider', 5)")
    lab.page.mouse.dblclick(*player.point("S"))
    assert player.moves() == ["turn"]
