"""A learner answers questions, stops, carries on and hands in, with no Python."""

import pytest
from playwright.sync_api import expect

import patience_widget as pw

from .player import Player
from .test_frame import LAPTOP, PHONE, resize

MARKUP = "<img src=x>"
QUIZ = {
    "title": "Quiz",
    "steps": [
        {"text": "Which card?", "seed": 15, "answer": "8D"},
        {"text": "Which pile?", "answer": "T2"},
        {"text": "How likely?", "answer": "1/13"},
        {"text": "Which?", "choices": [MARKUP, "No"], "answer": "No"},
        {"text": "Fill the gap.", "goal": "R-T2"},
    ],
}


def test_a_quiz_is_answered_resumed_and_handed_in(lab, tmp_path):
    player = Player.at(lab, f"pw.lesson({QUIZ}, autosave={str(tmp_path / 'progress.json')!r})")
    feedback, box = player.root.locator(".pw-feedback"), player.root.get_by_label("Your answer")
    player.root.get_by_label("Your name").press_sequentially("Desk 7")
    player.click("T1")
    expect(feedback).to_have_text("Not J♠. Try again.")
    player.click("R")
    expect(feedback).to_have_text("Yes, 8♦.")
    player.button("Next").click()
    expect(box).to_have_attribute("placeholder", "Click a pile")
    player.click("S")
    expect(feedback).to_contain_text("Not the stock")
    player.click("T2")
    expect(feedback).to_contain_text("Yes")
    player.button("Next").click()
    player.settle()

    lab.run_cell()
    player.sit_down()
    for typed, reply in (("lots", player.news), ("7.7%", feedback)):
        box.fill(typed)
        box.press("Enter")
        expect(reply).to_contain_text("Yes" if reply is feedback else "Answer with a number")
    player.button("Next").click()
    player.button(MARKUP).click()
    expect(feedback).to_contain_text(MARKUP)
    player.button("Next").click()
    player.button("Summary").click()
    expect(player.panel("Lesson")).to_contain_text("Still to do: steps 4 and 5.")
    with lab.page.expect_download() as download:
        player.button("Download my result").click()
    result = pw.LessonResult.load(download.value.path())
    assert (result.learner, result.steps_done, result.tries) == ("Desk 7", 3, 6)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_result_can_be_downloaded_as_soon_as_the_lesson_is_won(lab, size, request):
    resize(lab, size)
    request.addfinalizer(lambda: resize(lab, LAPTOP))
    player = Player.at(lab, 'pw.lesson("spider")')
    lab.run("board.step = len(board.lesson.steps)\nwhile not board.solved: board.show_me()")
    expect(player.root).to_contain_text("You won!")
    for control in (player.button("Download my result"), player.root.get_by_label("Your name")):
        expect(control).to_be_in_viewport(ratio=0.95)


def test_next_does_not_lose_a_typed_answer_and_download_asks_for_a_name(lab):
    steps = [{"text": "How many?", "seed": 15, "answer": 3}]
    player = Player.at(lab, f"pw.lesson({ {'title': 'Quiz', 'steps': steps}!r})")
    box = player.root.get_by_label("Your answer")
    for typed in ("lots", "2"):
        box.fill(typed)
        box.press("Enter")
        player.settle()
    expect(player.news).not_to_contain_text("Answer with")
    box.fill("3")
    player.button("Summary").click()
    expect(player.panel("Lesson")).to_contain_text("You have finished")
    player.button("Download my result").click()
    expect(player.root.get_by_label("Your name")).to_be_focused()
    lab.page.keyboard.type("Desk 3")
    with lab.page.expect_download() as download:
        player.button("Download my result").click()
    assert download.value.suggested_filename == "Desk-3-Quiz-result.json"


def test_a_puzzle_lists_the_whole_waste(lab):
    player = Player.at(lab, 'pw.lesson(pw.find_puzzles("canfield", 5))')
    count = int(lab.run("board.step = 3\nprint(len(board.state.waste))"))
    assert count > 3
    listed = player.root.locator(".pw-peek div span")
    expect(listed).to_have_count(count)
    expect(listed.filter(has_text="?")).to_have_count(0)


def test_teach_me_and_back_to_the_game(lab):
    player = Player.at(lab, 'pw.Board("spider", 2)')
    player.click("S")
    player.choose("Rules")
    player.button("Teach me").click()
    expect(player.panel("Lesson")).to_contain_text("Spider")
    expect(player.button("New deal")).to_be_hidden()
    for _ in range(2):
        player.button("Next").click()
    player.settle()
    player.button("Back to my game").click()
    expect(player.panel("Lesson")).to_be_hidden()
    assert player.moves() == ["turn"]
    player.expect_picture_of_state()
