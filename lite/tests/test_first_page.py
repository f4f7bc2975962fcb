# mypy: ignore-errors
"""The first page, as a child meets it."""

import random
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import patience_widget as pw

from .visiting import MARKUP, make, player_at


def visit(page, query=""):
    page.goto(f"./{query}")
    return player_at(page)


def reload(page):
    page.reload()
    return player_at(page)


def test_a_drag_a_hint_and_a_review(page):
    player, game = visit(page, "?game=canfield&deal=6"), pw.Game("canfield", 6)
    assert page.workers[0].evaluate("pyodide.pyimport('patience_widget').KERNEL") == "compiled"
    player.drag("T1", "F1")  # which is no move
    player.expect_picture_of_state(game.state)
    dice = random.Random(1)
    for _ in range(6):
        move = dice.choice(game.state.legal_moves())
        make(player, move)
        game.play(move)
    assert any(move.source != "S" for move in game.moves)
    player.expect_picture_of_state(game.state)
    player.choose("Review")
    expect(player.root.locator(".pw-review")).to_contain_text("Move 5 lost the game")

    player.choose("Restart")
    game = pw.Game("canfield", 6)
    player.button("Hint").click()
    expect(player.reason).to_have_text(game.hint().reason)
    expect(player.root.locator(".pw-arrow")).to_be_visible()
    player.button("Play line").click()
    expect(player.pile("S")).not_to_contain_text("Stock 34")


def test_a_game_outlasts_a_reload_and_a_link(page):
    player = visit(page)
    player.click("S")
    player.settle()
    mine = player.picture()
    assert mine["W"]
    assert reload(page).picture() == mine

    linked = pw.Game("corona", 15)
    player = visit(page, "?Game=Corona&seed=15&utm_source=mail&session=1")
    player.expect_picture_of_state(linked.state)
    player.click("S")
    linked.play("turn")
    player.expect_picture_of_state(linked.state)
    page.get_by_role("link", name="My game").click()
    page.wait_for_url("**/patience/")
    assert player_at(page).picture() == mine
    visit(page, "?game=corona&deal=15").expect_picture_of_state(linked.state)


def test_a_link_keeps_its_word_after_another_game_is_picked(page):
    player = visit(page, "?deal=15")
    player.drag("R", "T2")
    player.settle()
    left = player.picture()
    player.pick_game("freecell")
    expect(player.pile("T8")).to_be_visible()
    player.settle()
    picked = player.picture()
    assert reload(page).picture() == picked
    player.button("Resume last game").click()
    player.settle()
    assert player.picture() == left
    player.button("New deal").click()
    player.settle()
    visit(page, "?deal=015").expect_picture_of_state(pw.Game("canfield", 15).state)


def test_two_tabs_do_not_overwrite_each_other(page):
    first, second = visit(page, "?deal=15"), visit(page.context.new_page(), "?deal=15")
    first.drag("R", "T2")
    first.settle()
    second.click("S")
    expect(second.root).to_contain_text("was changed from elsewhere")
    kept = page.evaluate("Object.values(localStorage)")
    assert sum("R-T2" in text for text in kept) == 1
    assert sum("turn" in text and "R-T2" not in text for text in kept) >= 1


def test_a_full_store_is_reported_and_tried_again(page):
    player = visit(page, "?deal=15")
    page.evaluate("""() => {
      for (let size = 2 ** 23; size >= 1; size /= 2)
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
    }""")
    player.drag("R", "T2")
    warning = page.get_by_text("not keeping your game")
    expect(warning).to_be_visible()
    page.evaluate("delete localStorage.filler")
    player.click("S")
    expect(warning).to_be_hidden()


def test_a_saved_game_that_cannot_be_read_is_kept_and_does_not_lock_the_player_out(page):
    visit(page, "?deal=15")
    page.evaluate("""Object.keys(localStorage).filter(key => key.endsWith("/game.patience"))
      .forEach(key => localStorage[key] = '[0, "nonsense"]')""")
    reload(page).expect_picture_of_state(pw.Game("canfield", 15).state)
    expect(page.get_by_text("could not be read")).to_be_visible()
    assert sum("nonsense" in text for text in page.evaluate("Object.values(localStorage)")) == 1


def test_a_lesson_is_chosen_played_and_found_again(page):
    player, guide = visit(page), pw.lesson("canfield")
    page.get_by_text("Lessons", exact=True).click()
    page.get_by_role("link", name="Learn Canfield").click()
    lesson = page.get_by_role("group", name="Lesson", exact=True)
    for number in range(1, 6):
        if number > 1:
            guide.next()
            player.button("Next").click()
        expect(lesson).to_contain_text(f"{number} of")
        player.settle()
        while not guide.solved:
            for move in guide.show_me():
                make(player, move)
    expect(lesson).to_contain_text(guide.feedback)
    player.expect_picture_of_state(guide.state)
    reload(page)
    expect(lesson).to_contain_text("5 of")


def test_a_teachers_lesson_is_listed_and_its_title_stays_text(page):
    player = visit(page, "?lesson=wéek 1")
    expect(page).to_have_title(MARKUP)
    page.get_by_text("Lessons", exact=True).click()
    expect(page.get_by_role("link", name=MARKUP)).to_have_attribute("href", "?lesson=w%C3%A9ek-1")
    player.drag("R", "T2")
    expect(player.root.locator(".pw-feedback")).to_have_attribute("data-solved", "true")
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"game": "corrona"}, "Did you mean 'corona'?"),
        ({"game": "corona", "deal": "1'); print('"}, "A deal number is a whole number"),
        ({"leson": "corona"}, "Did you mean 'lesson'?"),
        ({"lesson": MARKUP}, "There is no lesson called '<img src="),
        ({"lesson": "corona", "deal": "3"}, "a game or a lesson, but not both"),
    ],
)
def test_a_bad_link_is_explained(page, link, words):
    page.goto(f"./?{urlencode(link)}")
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("link", name="Go to my game")).to_be_visible()
    assert page.evaluate("[window.ran, localStorage.length]") == [None, 0]


@pytest.mark.parametrize(
    "missing", ["model.js", "site.json", "worker.js", "asm.mjs", "asm.wasm", "lock.json", "data/"]
)
def test_a_file_that_does_not_arrive_ends_the_wait(page, server, missing):
    server.withheld.append(missing)
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text("Check the connection")
    expect(page.get_by_text("Getting the cards ready")).to_be_hidden()


def test_the_board_fills_a_chromebook_and_fits_a_phone(page):
    player = visit(page, "?game=corona&deal=15")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [1366, 657]
    assert player.root.locator(".pw-stage").bounding_box()["height"] > 530
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_text("Lessons", exact=True).click()
    player.settle()
    assert page.evaluate(size) == [360, 740]
    findings = Axe().run(page).response["violations"]
    assert [each["id"] for each in findings if each["impact"] in ("serious", "critical")] == []
