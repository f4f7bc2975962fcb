import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import WINS, position, stuck_canfield, suit_run
from .player import Player


def test_picker_deal_number_and_history_buttons(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    number = player.root.get_by_label("Deal number")
    player.pick_game("corona")
    expect(player.pile("T12")).to_be_visible()
    expect(number).to_have_value(str(lab.value("board.game.seed")))
    number.fill("1")
    number.press("Enter")
    player.expect_picture_of_state()
    assert player.state() == pw.Game("corona", 1).state
    number.fill("one")
    number.press("Enter")
    expect(player.news).to_contain_text("A deal number is a whole number")
    expect(number).to_have_value("1")

    expect(player.button("Undo")).to_be_disabled()
    lab.run('board.game.play("turn turn turn")')
    for name, moves in (("Undo", 2), ("Redo", 3), ("Restart", 0), ("Redo", 1), ("New deal", 0)):
        player.choose(name)
        assert len(player.moves()) == moves
        player.expect_picture_of_state()


def test_the_move_list_goes_back_and_forth(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    lab.run('board.game.play("R-T2 turn turn")')
    player.choose("Moves")
    items = player.root.locator("li button")
    expect(items).to_have_text(["The deal", "8♦ to pile 2", "Turn K♠", "Turn 7♣"])
    items.nth(1).click()
    assert player.moves() == ["R-T2"]
    items.nth(2).click()
    assert player.moves() == ["R-T2", "turn"]
    lab.run('board.game.restart(); board.game.play("turn")')
    expect(items).to_have_text(["The deal", "Turn K♠"])


def test_finish_plays_out_the_rest(lab):
    seed = WINS["corona"][0]
    player = Player.at(lab, f'pw.Board("corona", {seed})')
    expect(player.button("Finish")).to_be_hidden()
    full = {f"F{n}": suit_run(suit, "A23456789TJQK") for n, suit in enumerate("CSH", start=1)}
    state = position(
        "canfield", **full, F4="AD", T1="KD QD JD TD 9D 8D 7D 6D", T2="2D", S="3D 4D 5D", seen=True
    )
    player = Player.at(lab, state)
    player.button("Finish").click()
    expect(player.banner).to_contain_text("All 52 cards are out")
    player.expect_picture_of_state()


def test_a_stuck_game_says_so(lab):
    player = Player.at(lab, stuck_canfield())
    expect(player.banner).to_contain_text("Stuck")
    player.button("Next game").click()
    expect(player.banner).to_be_hidden()


def test_options_go_both_ways(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    diamond = player.root.locator('[data-card="8D"]')
    player.choose("Options")
    player.root.get_by_label("Four-colour cards").check()
    expect(diamond).to_have_css("color", "rgb(217, 96, 10)")
    assert lab.value("board.four_color")
    lab.run('board.theme = "dark"; board.auto_play = True')
    expect(player.root).to_have_css("color-scheme", "dark")
    expect(player.root.get_by_label("Auto-play safe cards")).to_be_checked()


def test_the_theme_follows_jupyterlab(lab):
    player = Player.at(lab, "pw.Board()")
    for theme in ("Dark", "Light"):
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(player.root).to_have_css("color-scheme", theme.lower(), timeout=30_000)
        lab.wait_for_kernel()


def test_full_screen(lab):
    player = Player.at(lab, "pw.Board()")
    for count in (1, 0):
        player.choose("Full screen")
        expect(lab.page.locator(".patience-board:fullscreen")).to_have_count(count)


@pytest.mark.parametrize("width", [1366, 480])
@pytest.mark.parametrize("name", WINS)
def test_the_longest_piles_fit_the_board_and_the_board_fits_the_window(lab, name, width):
    lab.page.set_viewport_size({"width": width + 250 * (width < 1000), "height": 768})
    if name == "corona":
        state = position(
            name, T12=suit_run("H", "23456789TJQJT98"), T3=suit_run("S", "23456789TJQJT9")
        )
    else:
        state = position(name, F1="AC", T4="KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H", R="5C")
    player = Player.at(lab, state)
    board = player.root.bounding_box()
    assert (
        board["height"] <= lab.page.locator(".jp-Notebook").bounding_box()["height"] or width < 1000
    )
    assert board["x"] + board["width"] <= lab.page.viewport_size["width"]
    boxes = player.root.locator("[data-card]").evaluate_all(
        "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    )
    assert boxes
    for box in boxes:
        assert board["x"] <= box["left"] < box["right"] <= board["x"] + board["width"]
        assert board["y"] <= box["top"] < box["bottom"] <= board["y"] + board["height"]


def test_a_games_name_stays_text(lab):
    player = Player.at(lab, 'pw.Board(pw.Rules(name="<img src=x onerror=alert(1)>"))')
    expect(player.game_button).to_have_text("<img src=x onerror=alert(1)>")
    expect(player.root.locator("img")).to_have_count(0)


def test_a_closed_up_ray_is_spelled_out_under_the_pointer(lab):
    player = Player.at(lab, position("corona", T12=suit_run("H", "23456789TJQ"), T3="2S 3S"))
    loupe = player.root.locator(".pw-loupe")
    lab.page.mouse.move(*player.point("T12"))
    expect(loupe).to_have_text("2♥3♥4♥5♥6♥7♥8♥9♥10♥J♥Q♥")
    lab.page.mouse.move(*player.point("T3"))
    expect(loupe).to_be_hidden()
