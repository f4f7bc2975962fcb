import pytest
from playwright.sync_api import expect

import patience_widget as pw

from ..positions import WINS, position
from .player import Player


def keys_for(move):
    def key(pile):
        return "1234567890-="[int(pile[1:]) - 1] if pile[0] == "T" else pile[-1].lower()

    if str(move) in ("turn", "redeal"):
        return ["s"]
    return [key(move.source), *(["ArrowUp"] * (move.count - 1) or ["ArrowDown"]), key(move.target)]


@pytest.mark.parametrize("name", WINS)
def test_a_full_win_by_keyboard_typed_ahead_of_the_picture(lab, name):
    seed, moves = WINS[name]
    player = Player.at(lab, f"pw.Board({name!r}, {seed})")
    player.root.focus()
    for move in map(pw.Move.parse, moves):
        player.press(*keys_for(move))
    assert player.moves() == moves
    expect(player.banner).to_contain_text("You won!")
    player.expect_picture_of_state()


def test_arrows_and_enter_with_labels_and_announcements(lab):
    player = Player.at(lab, position("canfield", F1="QD", T1="9C 8H 7S", T2="9S", R="2C"))
    spoken = player.root.get_by_role("status")
    player.root.focus()
    player.press(*["ArrowRight"] * 4)
    expect(player.pile("T1")).to_be_focused()
    expect(player.pile("T1")).to_have_accessible_name(
        "Pile 1, 3 cards: 7 of spades, on 8 of hearts, on 9 of clubs"
    )
    player.press("ArrowUp", "Enter")
    expect(spoken).to_contain_text("Picked up 8 of hearts with 1 on it. It can go to Pile 2")
    player.press("ArrowRight", "Space")
    expect(spoken).to_contain_text("from pile 1 on 9 of spades, uncovering 9 of clubs.")
    player.press("Control+z", "y")
    assert player.moves() == ["T1-T2x2"]


def test_no_key_reaches_the_notebook_until_escape(lab):
    player = Player.at(lab, 'pw.Board("canfield", 15)')
    cells = lab.cells()
    player.click("S")
    player.press(*"ddbamxy", "Shift+Enter", "ArrowDown", "ArrowDown")
    player.button("Undo").click()
    player.settle()
    player.press(*"ddba")
    player.button("New deal").click()
    player.settle()
    player.press("1", "d", "d")
    assert lab.cells() == cells
    player.press("Escape", "b")
    lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.widgets.length === 2")


def test_the_focus_stays_when_the_focused_element_goes(lab):
    player = Player.at(lab, position("canfield", F1="QD", T1="9C", R="8H"))
    player.root.focus()
    player.press("r", "o")
    player.button("Play on for all 52").press("Enter")
    expect(player.banner).to_be_hidden()
    expect(player.root).to_be_focused()
    player.press("1")
    lab.run('board.game = pw.Game("corona", 1)')
    expect(player.root).to_be_focused()


def test_after_a_click_on_a_button_enter_plays_cards(lab):
    player = Player.at(lab, "pw.Board()")
    player.button("New deal").click()
    player.settle()
    player.press("ArrowRight", "Enter")
    assert player.moves() == ["turn"]
