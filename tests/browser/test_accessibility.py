"""axe-core finds no serious fault in anything that a board can show."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..positions import WINS, stuck_canfield
from .player import PANELS, Player


@pytest.fixture(params=["light", "dark"])
def inspect(request, lab):
    """Notes the faults on show, and fails the test with all of them once it is over."""
    lab.page.evaluate(Axe().axe_script)
    faults = {}

    def look(player, scene):
        if player.root.get_attribute("data-theme") != request.param:
            lab.run(f"board.theme = {request.param!r}")
            expect(player.root).to_have_attribute("data-theme", request.param)
        player.settle()
        results = player.root.evaluate("root => axe.run(root, {resultTypes: ['violations']})")
        assert results["passes"]
        for rule in results["violations"]:
            for node in rule["nodes"]:
                if node["impact"] in ("serious", "critical"):
                    faults.setdefault((rule["id"], node["html"][:120]), (scene, node["any"]))

    yield look
    assert not faults


def test_a_game_with_each_panel_a_refusal_and_a_hint(lab, inspect):
    player = Player.at(lab, 'pw.Board("canfield", 15, show_winnable=True, peek=True)')
    player.drag("R", "T2")
    player.drag("T2", "T1")
    expect(player.news).to_have_attribute("data-tone", "refusal")
    assert player.root.locator(".pw-panel").count() == len(PANELS) + 1
    for name in PANELS:
        player.choose(name)
        expect(player.root.locator(".pw-panel:visible")).to_have_count(1)
        inspect(player, name)
    player.game_button.click()
    inspect(player, "the gallery")
    player.choose("Review")
    expect(player.root.get_by_label("Move shown")).to_be_visible()
    inspect(player, "review")

    player = Player.at(lab, 'pw.Board("corona", 3, four_color=True)')
    player.button("Hint").click()
    player.button("Step forward").click()
    expect(player.root).to_contain_text("Preview 1 of")
    inspect(player, "hint")


def test_the_banners_and_a_lesson(lab, inspect):
    player = Player.at(lab, stuck_canfield())
    expect(player.banner).to_contain_text("Stuck")
    inspect(player, "stuck")
    seed, moves = WINS["canfield"]
    lab.run(f"game = pw.Game('canfield', {seed}); game.play({moves}); board.game = game")
    expect(player.banner).to_contain_text("You won!")
    inspect(player, "won")

    player = Player.at(lab, 'pw.lesson("canfield")')
    show_me = player.button("Show me")
    while show_me.get_attribute("aria-disabled") == "true":
        player.button("Next").click()
        player.settle()
    inspect(player, "a task")
    show_me.click()
    expect(player.root.locator(".pw-feedback")).not_to_be_empty()
    inspect(player, "its answer")
