from playwright.sync_api import expect

from .player import Player


def test_a_hint_is_shown_previewed_and_played(lab):
    player = Player.at(lab, 'pw.Board("corona", 3)')
    start = player.picture()
    player.button("Hint").click()
    expect(player.root.locator(".pw-arrow")).to_be_visible()
    reason = lab.value("board.game.hint().reason")
    expect(player.reason).to_have_text(f"{reason} About 99% to win.")
    line = lab.value("board.game.hint().line")
    for _ in range(2):
        player.button("Step forward").click()
    expect(player.root).to_contain_text("Preview 2 of")
    assert (player.moves(), player.picture() != start) == ([], True)
    for _ in range(2):
        player.button("Step back").click()
    player.expect_picture_of_state()
    player.button("Play step").click()
    player.press("p")
    assert player.moves() == line[:2]
    player.click("S")
    expect(player.root.locator(".pw-arrow")).to_have_count(0)
    player.expect_picture_of_state()


def test_a_line_plays_at_a_chosen_speed_and_pauses(lab):
    player = Player.at(lab, 'pw.Board("canfield", 6)')
    player.button("Hint").click()
    player.button("Play line").click()
    player.root.get_by_label("Speed").select_option(label="Fast")
    expect(player.pile("S")).not_to_contain_text("Stock 34")
    player.button("Pause").click()
    expect(player.button("Play line")).to_be_visible()
    paused = player.moves()
    lab.page.wait_for_timeout(600)
    assert (player.moves(), lab.value("board.speed")) == (paused, 5)
    player.expect_picture_of_state()


def test_peek_and_the_light_are_off_until_chosen(lab):
    player = Player.at(lab, 'pw.Board("canfield", 6)')
    light = player.root.locator(".pw-light")
    expect(light).to_be_empty()
    player.choose("Options")
    player.root.get_by_label("Show if still winnable").check()
    expect(light).to_have_text("Winnable")
    player.root.get_by_label("Peek at hidden cards").check()
    expect(player.root.locator("[data-card]")).to_have_count(52)
    player.root.get_by_label("Peek at hidden cards").uncheck()
    player.expect_picture_of_state()
