from playwright.sync_api import expect

import patience_widget as pw

from ..positions import position
from .player import Player


def make(player, move):
    if move.source == "S" or move.target == "S":
        player.click("S")
    else:
        player.drag(move.source, "F1" if move.target == "F" else move.target, move.count)
    player.settle()


def test_the_canfield_lesson_is_played_to_its_end_with_the_mouse(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    player, guide = Player.at(lab, 'pw.lesson("canfield")'), pw.lesson("canfield")
    page = player.root.get_by_role("group", name="Lesson")
    for number, step in enumerate(guide.lesson.steps, start=1):
        if number > 1:
            guide.next()
            player.button("Next").click()
        expect(page).to_contain_text(f"{number} of 18")
        expect(page).to_contain_text(step.title)
        player.settle()
        while not guide.solved:
            for move in guide.show_me():
                make(player, move)
    expect(page).to_contain_text("18 of 18 steps done, 14 tries, help used 0 times")
    player.expect_picture_of_state(guide.state)


def test_a_wrong_move_is_answered_and_show_me_and_back_work(lab):
    player = Player.at(lab, 'pw.lesson("canfield")')
    lab.run("board.step = 5")
    feedback = player.root.locator(".pw-feedback")
    expect(player.root.locator('.pw-lit[data-card="9C"]')).to_be_visible()
    player.settle()
    player.drag("T1", "T2")
    expect(feedback).to_contain_text("only moves the gap")
    player.expect_picture_of_state()
    player.button("Show me").click()
    expect(feedback).to_contain_text("one card off the reserve")
    assert player.moves() == ["R-T2"]
    player.button("Back").click()
    expect(player.root).to_contain_text("4 of 18")
    assert lab.value("[board.result.tries, board.result.help_used]") == [2, 1]


def test_a_teachers_markup_stays_text(lab):
    markup = '<script>window.ran = 1</script><img src="x" onerror="window.ran = 1">'
    words = dict.fromkeys(("text", "title", "success"), markup)
    step = words | {"seed": 15, "goal": "R-T2", "wrong": {"turn": markup}}
    player = Player.at(lab, f"pw.lesson({ {'title': markup, 'steps': [step]} })")
    panel, feedback = player.root.locator(".pw-lesson"), player.root.locator(".pw-feedback")
    player.click("S")
    expect(feedback).to_have_text(markup)
    assert panel.inner_text().count(markup) == 4
    player.drag("R", "T2")
    expect(feedback).to_have_attribute("data-solved", "true")
    expect(feedback).to_have_text(markup)
    # The summary takes the place of the step's title and text.
    assert panel.inner_text().count(markup) == 2
    assert player.root.locator("script, img").count() == 0
    assert lab.page.evaluate("window.ran") is None


def test_the_rules_panel_lights_piles_and_is_lit_by_moves(lab):
    state = position("canfield", F1="QD", T1="9S", T2="5H", T3="3C", T4="3S", R="2C QC 8D")
    player = Player.at(lab, state)
    panel = player.root.get_by_role("group", name="Rules")
    cited = panel.locator("[aria-current]")
    player.drag("T2", "T1")
    player.button("Why?").click()
    expect(cited).to_have_text("Piles build down one rank at a time.")
    expect(cited).to_be_in_viewport()
    expect(panel.locator("svg").first).to_be_visible()
    player.settle()
    player.drag("R", "T1")
    expect(cited).to_contain_text("That move is made for you")
    panel.get_by_text("The reserve gets").hover()
    expect(player.root.locator(".pw-spoken-of")).to_have_attribute("data-pile", "R")
    lab.run("board.game = pw.Game('corona')")
    expect(panel).to_contain_text("rubbish-heap")


def test_a_review_shows_where_the_game_was_lost_and_what_would_have_kept_it(lab):
    player = Player.at(lab, 'pw.Board("canfield", 6)')
    lab.run(
        "import random\ndice = random.Random(1)\n"
        "for _ in range(12): board.game.play(dice.choice(board.state.legal_moves()))"
    )
    player.choose("Review")
    expect(player.root.locator(".pw-review")).to_contain_text("Move 5 lost the game")
    expect(player.root.locator('[data-verdict="won"]')).to_have_count(5)
    expect(player.root.locator('[data-verdict="lost"]')).to_have_count(8)
    player.button("Show the better move").click()
    expect(player.root.locator(".pw-arrow")).to_be_visible()
    assert len(player.moves()) == 4
    player.root.locator('.pw-moves button[value="9"]').click()
    assert len(player.moves()) == 9
    player.expect_picture_of_state()


def test_what_a_teacher_switches_off_is_gone_from_the_toolbar_and_the_keys(lab):
    switches = "allow_hints=False, allow_peek=False, allow_undo=False, allow_picker=False"
    player = Player.at(lab, f'pw.Board("canfield", 15, {switches})')
    player.button("Menu").click()
    for name in ("Hint", "Undo", "Restart", "New deal", "Review", "Save", "Open", "Statistics"):
        expect(player.button(name)).to_be_hidden()
    expect(player.game_button).to_be_hidden()
    player.settle()
    player.click("S")
    player.press("u")
    expect(player.news).to_have_text("Undo is switched off on this board.")
    assert player.moves() == ["turn"]
    lab.run("board.allow_undo = True")
    expect(player.button("Undo")).to_be_visible()


def test_opening_the_rules_in_a_lesson_on_a_small_screen_does_not_shrink_the_cards(lab):
    lab.page.set_viewport_size({"width": 1100, "height": 650})
    player = Player.at(lab, 'pw.lesson("corona-example")')
    stock = player.root.locator('[data-pile="S"]')
    before = stock.bounding_box()["width"]
    player.choose("Rules")
    expect(player.root.locator(".pw-guide")).to_be_visible()
    assert stock.bounding_box()["width"] == before
