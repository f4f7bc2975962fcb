import pytest
from playwright.sync_api import expect

import patience_widget as pw

from .player import Player


@pytest.mark.parametrize("name", ["freecell", "klondike", "round-dozen", "american-toad"])
def test_other_games_are_played_by_dragging(lab, name):
    lab.page.emulate_media(reduced_motion="reduce")
    player = Player.at(lab, f"pw.Board({name!r}, 2)")
    moves = pw.solve(player.state()).moves[:25]
    for move in moves:
        if str(move) in ("turn", "redeal"):
            player.click("S")
        else:
            player.drag(move.source, "F1" if move.target == "F" else move.target, move.count)
        player.settle()
    assert player.moves() == list(map(str, moves)) != []
    player.expect_picture_of_state()


def test_the_form_deals_again_and_the_gallery_groups_games(lab):
    lab.show('import patience_widget as pw\nform = pw.RulesForm("canfield", 6)\nform')
    player = Player(lab)
    lab.page.get_by_role("combobox", name="Piles", exact=True).select_option("6")
    expect(player.pile("T6")).to_be_visible()
    expect(lab.page.locator(".widget-html pre")).to_have_text(
        "pw.GAMES['canfield'].replace(piles=6)"
    )
    player.game_button.click()
    expect(headings := player.panel("Games").locator("b")).not_to_have_count(0)
    families = headings.all_text_contents()
    assert families[:4] + families[-1:] == ["Recent", "Canfields", "Coronas", "Klondikes", "Others"]
