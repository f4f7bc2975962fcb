"""A name with markup in it stays text on the board, in pictures and in tables."""

from playwright.sync_api import expect

import patience_widget as pw

from .player import PANELS, Player

NAME = "\"'><script>hit=1</script><img id=x src=x onerror=hit=1>&lt;@"
RULES = pw.GAMES["canfield"].replace(name=NAME, turn=2)


def expect_no_markup(page):
    assert page.evaluate("[window.hit, document.getElementById('x')]") == [None, None]


def test_a_name_on_the_board_and_in_the_rules_form(lab):
    rules = f"pw.GAMES['canfield'].replace(name={NAME!r}, turn=2)"
    player = Player.at(lab, f"pw.Board({rules}, 15)")
    expect(player.game_button).to_have_text(NAME)
    player.click("S")
    player.button("New deal").click()
    for name in PANELS:
        player.choose(name)
    player.choose("Statistics")
    expect(player.panel("Statistics")).to_contain_text(f"{NAME}, deal 15")
    player.game_button.click()
    expect(player.panel("Games")).to_contain_text(NAME)
    player.root.get_by_label("Deal number").fill("<img id=x src=x>")
    player.press("Enter")
    expect(player.news).to_contain_text("<img id=x src=x>")
    file = {"name": "<img id=x src=x>", "mimeType": "text/plain", "buffer": NAME.encode()}
    player.root.locator("input[type=file]").set_input_files(file)
    expect(player.news).not_to_contain_text("deal number")
    expect(player.news).to_have_attribute("data-tone", "refusal")
    expect_no_markup(lab.page)

    lab.show(f"pw.RulesForm({rules}, 15)")
    Player(lab).sit_down()
    expect_no_markup(lab.page)


def played():
    game = pw.Game(RULES, 15)
    game.play("R-T2 turn")
    return game


LESSON = pw.Lesson(NAME, [pw.Step(NAME, title=NAME, seed=1)])
SHOWN = {
    "result": lambda: pw.lesson(LESSON, learner=NAME).result._repr_html_(),
    "gradebook": lambda: pw.gradebook({NAME: pw.lesson(LESSON).result})._repr_html_(),
    "diagram": lambda: pw.diagram(played(), caption=NAME)._repr_svg_(),
    "game": lambda: played()._repr_svg_(),
    "state": lambda: played().state._repr_svg_(),
    "rules": RULES._repr_html_,
    "difference": lambda: RULES.diff("klondike")._repr_html_(),
    "results": lambda: pw.simulate(RULES, 2, progress=False)._repr_html_(),
    "compared rules": lambda: pw.compare([RULES, "canfield"], 2, progress=False)._repr_html_(),
    "compared players": lambda: pw.compare(
        "canfield", 2, {NAME: "greedy", "other": "random"}, progress=False
    )._repr_html_(),
}


def test_a_name_in_each_picture_and_table(page):
    for kind, markup in SHOWN.items():
        page.set_content(markup())
        assert NAME in page.locator("body").text_content(), kind
        expect_no_markup(page)
