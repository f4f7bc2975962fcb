import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import WINS, position
from .player import Player

DEAL_15 = 'pw.Board("canfield", seed=15)'  # J♠, a gap, 3♥, J♥, and 8♦ on the reserve


@pytest.mark.parametrize("name", WINS)
def test_a_full_win_by_mouse(lab, name):
    seed, moves = WINS[name]
    lab.page.emulate_media(reduced_motion="reduce")
    player = Player.at(lab, f"pw.Board({name!r}, {seed})")
    for number, move in enumerate(map(pw.Move.parse, moves)):
        # The Corona is long, so a cell plays two stretches in three. The keys play all of it.
        if name == "corona" and (left := len(moves) - number) // 10 % 3:
            if left % 30 == 10:
                lab.run(f"board.game.play({moves[len(player.moves()) : number + 1]})")
                player.expect_picture_of_state()
            continue
        target = {"F": "F1", "FA": "F1", "FK": "F9"}.get(move.target, move.target)
        if player.banner.is_visible():
            player.button("Play on for all 52").click()
            player.settle()
        if str(move) in ("turn", "redeal"):
            player.click("S")
        elif number % 2:
            player.drag(move.source, target, move.count)
        else:
            player.click(move.source, move.count)
            player.click(target)
        player.settle()
    assert player.moves() == moves
    expect(player.banner).to_contain_text("cards are out")
    expect(player.root).to_have_attribute("data-status", "won")
    player.expect_picture_of_state()


def test_a_dragged_card_stays_where_it_was_grabbed_and_targets_light_up(lab):
    player = Player.at(lab, DEAL_15)
    card = player.root.locator('[data-card="8D"]')
    before = card.bounding_box()
    grab = before["x"] + 9, before["y"] + 80
    player.lift(grab, (grab[0] + 70, grab[1] + 120))
    after = card.bounding_box()
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((70, 120), abs=1)
    expect(player.root.locator(".pw-target")).to_have_attribute("data-pile", "T2")
    lab.page.mouse.up()
    assert player.moves() == []
    assert card.bounding_box() == pytest.approx(before, abs=0.1)


def test_a_drop_that_half_covers_its_target_counts(lab):
    player = Player.at(lab, DEAL_15)
    card, gap = (
        player.root.locator('[data-card="8D"]').bounding_box(),
        player.pile("T2").bounding_box(),
    )
    # The pointer itself ends over the pile next door.
    player.lift((card["x"] + 4, card["y"] + 9), (gap["x"] - gap["width"] / 2 + 4, gap["y"] + 9))
    lab.page.mouse.up()
    assert player.moves() == ["R-T2"]


def test_a_refused_move_slides_back_and_says_why(lab):
    player = Player.at(lab, DEAL_15)
    home = player.point("R")
    player.drag("R", "T1")
    expect(player.news).to_have_text(
        "8♦ can't go on J♠: piles build down one rank at a time, so J♠ takes 10♥ or 10♦"
    )
    assert player.moves() == []
    assert player.point("R") == pytest.approx(home, abs=0.1)


def test_a_double_click_makes_the_obvious_move(lab):
    player = Player.at(lab, position("corona", F5="AH", T12="9C 4H 3H 2H", T3="5D", T4="6D"))
    lab.page.mouse.dblclick(*player.point("T12", 3))
    player.settle()
    lab.page.mouse.dblclick(*player.point("T3"))
    assert player.moves() == ["T12-FAx3", "T3-T4"]


def test_touch_and_pen(lab):
    player = Player.at(lab, DEAL_15)
    device = lab.page.context.new_cdp_session(lab.page)
    start, end = (dict(zip("xy", player.point(pile), strict=True)) for pile in ("R", "T2"))
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert player.moves() == ["R-T2"]
    lab.page.touchscreen.tap(*player.point("S"))
    assert player.moves() == ["R-T2", "turn"]
    lab.run("board.game.restart()")
    player.settle()
    for kind, point in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
        event = {"type": kind, "pointerType": "pen", "button": "left", "clickCount": 1}
        device.send("Input.dispatchMouseEvent", event | point)
    assert player.moves() == ["R-T2"]


def test_no_click_is_lost_during_an_animation(lab):
    player = Player.at(lab, 'pw.Board("corona", 1)')
    stock = player.point("S")
    for _ in range(40):
        lab.page.mouse.click(*stock)
    assert player.moves() == ["turn"] * 40
    player.expect_picture_of_state()


def test_undo_in_the_middle_of_an_animation(lab):
    state = position("canfield", F1="QD", T1="9C", R="2C QS QC QH 8H")
    player = Player.at(lab, state)
    player.drag("R", "T1")
    player.glimpse('[data-pile="F3"] [data-card="QH"]')
    player.press("u")
    player.expect_picture_of_state()
    assert player.state() == state


def test_compulsory_moves_glide_one_after_another(lab):
    player = Player.at(lab, position("canfield", F1="QD", T1="9C", R="2C QS QC QH 8H"))
    player.root.evaluate(
        """root => new MutationObserver(records => window.arrivals.push(records.flatMap(
          record => [...record.addedNodes].flatMap(node => node.dataset?.card ?? [])
        ).join())).observe(root, {childList: true, subtree: true}) ?? (window.arrivals = [])"""
    )
    lab.run('board.game.play("R-T1")')
    player.settle()
    assert lab.page.evaluate("arrivals.filter(Boolean)") == ["8H", "QH", "QC", "QS"]


def test_reduced_motion_means_no_gliding(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    player = Player.at(lab, DEAL_15)
    player.click("S")
    assert player.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
    assert player.moves() == ["turn"]


def test_a_card_moves_before_python_answers(lab):
    player = Player.at(lab, DEAL_15)
    # Holding the game's lock keeps the board's handler waiting, on whichever thread it runs.
    lab.run("import time\nwith board.game._timeline.lock: time.sleep(3)", wait=False)
    lab.page.wait_for_timeout(300)
    player.drag("R", "T2")
    assert player.picture()["T2"] == ["8D"]
    expect(player.news).to_have_text("Waiting for Python…")
    assert player.moves() == ["R-T2"]


def test_clicks_are_read_generously(lab):
    player = Player.at(
        lab, position("canfield", F1="QD", T1="8H 7S 6H", T2="9S", T3="KD", T4="2C", R="4C")
    )
    for pile in ("T4", "T1", "T2"):  # a change of mind, and then a run by its top card
        player.click(pile)
        player.settle()
    lab.page.mouse.click(*player.point("T3"), button="right")
    assert player.moves() == ["T1-T2x3", "T3-F"]
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)
