"""Telling a board about the cards on a real table, slips and all."""

import pytest
from playwright.sync_api import expect

from .player import Player

PHONE, LAPTOP = {"width": 390, "height": 750}, {"width": 1366, "height": 657}
_BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


class Teller(Player):
    @classmethod
    def of(cls, lab, game="canfield", typed="", options=""):
        player = cls.at(lab, f"pw.Board({game!r}, real=True, {options})")
        player.root.focus()
        player.type(typed)
        return player

    @property
    def question(self):
        return self.root.locator(".pw-prompt")

    def key(self, face):
        return self.root.locator(f'.pw-keys button[value="{face}"]')

    def type(self, text):
        self.page.keyboard.type(text)
        self.settle()

    def tops(self, *piles):
        self.settle()
        picture = self.picture()
        return [picture[pile][-1] for pile in piles]

    def boxes(self, selector):
        return self.root.locator(selector).evaluate_all(_BOXES)


def test_cards_are_typed_as_people_type_them(lab):
    player = Teller.of(lab)
    expect(player.root).to_contain_text("The reserve gets 13 cards")
    player.type("5h 8D, 10sth7")
    player.press("Backspace")
    player.type("41c3d")  # a rank is typed over, and 1 is an ace
    player.press("Backspace")
    player.type("2d")
    assert player.tops("F3", "R", "T1", "T2", "T3", "T4") == ["5H", "8D", "TS", "TH", "AC", "2D"]
    expect(player.question).to_be_hidden()
    player.type("s")  # the keys are the game's again
    expect(player.question).to_contain_text("the 3rd card from the top of the waste")
    assert len(lab.cells()) == 1


def test_a_slip_is_corrected_on_the_table_and_the_moves_are_kept(lab):
    player = Teller.of(lab, typed="5h8d9sjhkc2d")
    player.choose("Rules")
    player.drag("R", "T1")
    expect(player.question).to_contain_text("the top card of the reserve")
    expect(player.question).to_be_visible()
    player.settle()
    player.click("S")
    expect(player.news).to_contain_text("waiting to be told")
    expect(player.key("9S")).to_be_disabled()
    player.key("9S").click(force=True)
    expect(player.news).to_contain_text("9♠ can't be there: it is in pile 1")
    player.key("4C").click()
    player.button("Correct a card").click()
    expect(player.question).to_contain_text("Which card is wrong?")
    player.click("T1", 2)
    expect(player.pile("T1").locator(".pw-asking")).to_have_attribute("data-card", "9S")
    player.key("9H").click()
    expect(player.news).to_contain_text("could not have been made")
    player.key("9C").click()
    assert player.moves() == ["R-T1"]
    assert (player.picture()["T1"], player.tops("R")) == (["9C", "8D"], ["4C"])
    player.button("Undo").click()
    assert player.tops("R", "T1") == ["8D", "9C"]


def test_a_game_is_resumed_by_its_cell_and_a_new_deal_is_of_real_cards(lab):
    player = Teller.of(lab, typed="5h8d9sjhkc2d", options="autosave='real.patience'")
    player.type("s")
    player.button("Top card only").click()
    player.key("QH").click()
    player.settle()
    player = Teller.of(lab, options="autosave='real.patience'")
    assert player.picture()["W"] == ["", "", "QH"]
    player.choose("Review")
    expect(player.news).to_contain_text("Review needs to know 45 more cards")
    player.game_button.click()
    expect(player.button("Today's deal")).to_be_hidden()
    expect(player.root.get_by_label("New deals")).to_be_hidden()
    expect(player.root.get_by_label("Deal number")).to_be_hidden()
    player.panel("Games").locator('button[value="corona"]').click()
    expect(player.question).to_contain_text("the 1st of the 3 cards in ray 1")
    player.button("Resume last game").click()
    assert player.moves() == ["turn"]


def test_a_gap_takes_a_card_off_the_table_and_back_puts_it_there_again(lab):
    player = Teller.of(lab, "montana", "5h")
    player.button("Gap").click()
    expect(player.pile("T2").locator(".pw-card")).to_have_count(0)
    player.button("Back").click()
    expect(player.pile("T2").locator(".pw-asking")).to_have_count(1)
    player.type("6h")
    assert player.tops("T1", "T2") == ["5H", "6H"]


@pytest.mark.parametrize("window", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_pad_covers_no_card_and_its_keys_keep_still(lab, window):
    lab.page.set_viewport_size(window)
    has_files = window is PHONE and lab.page.locator(".jp-FileBrowser").is_visible()
    if has_files:
        lab.command("application:toggle-left-area")
    try:
        player = Teller.of(lab, typed="5h").sit_down()
        keys, (felt,) = player.boxes(".pw-keys button"), player.boxes(".pw-felt")
        assert player.root.bounding_box()["height"] <= window["height"] - 110
        for key in keys:
            assert min(key["width"], key["height"]) >= 26
            assert key["left"] >= felt["right"] or key["top"] >= felt["bottom"]
        for face in ("8D", "9S", "JH", "KC"):
            player.key(face).tap()
            player.settle()
            assert player.boxes(".pw-keys button") == keys
        player.key("KC").tap(force=True)
        expect(
            player.root.get_by_text("K♣ can't be there").locator("visible=true")
        ).to_be_in_viewport(ratio=1)
        player.key("2D").tap()
        assert player.tops("R", "T4") == ["8D", "2D"]
        assert player.boxes(".pw-felt") == [felt]
    finally:
        if has_files:
            lab.command("application:toggle-left-area")
