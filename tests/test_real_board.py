"""A board of real cards, without a browser."""

import base64
import random

import pytest

import patience_widget as pw

from .page import Page
from .real_cards import Beside, named_in
from .strategies import MECHANICS
from .test_real_cards import LATE, any_move

CANFIELD = "5H 8D 9S JH KC 2D"


class RealPage(Page):
    def __init__(self, game="canfield", told="", **options):
        super().__init__(game, real=True, **options)
        self.tell(told)

    @property
    def pad(self):
        return self.scene["pad"]

    def tell(self, *cards):
        for card in " ".join(map(str, cards)).split():
            assert self.ask("tell", face=card) is None

    def press(self, name):
        return self.ask(**dict(self.pad["buttons"])[name])

    def turn(self, times):
        """Each card is whichever comes last on the pad."""
        for _ in range(times):
            assert self.ask("stock") is None
            while self.board.game.untold:
                self.tell(self.pad["possible"][-1])

    def settled(self):
        return self.wait_for(lambda scene: not scene["working"])


def play_with_slips(name, seed, moves):
    both, dice = Beside(name, seed), random.Random(seed)
    page = RealPage(both.real)
    for _ in range(moves):
        while both.real.untold:
            card, before = both.looks()[0], both.real.to_text()
            assert page.pad["question"].startswith("What is the ")
            if dice.random() < 0.1:
                page.tell(dice.choice(page.pad["possible"]))
                assert page.press("Back") is None
                assert both.real.to_text() == before
            page.tell(card)
            both.told.append(card)
        scene = page.scene
        drawn = [card for pile in scene["piles"].values() for card in pile]
        assert len({card[0] for card in drawn}) == len(drawn)
        assert named_in(str([drawn, scene["said"], scene["list"]])) <= set(both.told)
        assert both.real.state.legal_moves() == both.ordinary.state.legal_moves()
        if not (move := any_move(both.real.state, dice)):
            break
        both.play(move)
    return page


@pytest.mark.parametrize("name", MECHANICS)
def test_the_pad_asks_for_each_card_and_takes_back_a_slip(name):
    assert play_with_slips(name, 3, 4).scene["notice"] is None


def test_a_new_board_says_how_to_lay_out_and_offers_no_deal_to_choose():
    page = RealPage()
    assert "The reserve gets 13 cards" in page.pad["layout"]
    assert (page.pad["question"], len(page.pad["possible"])) == ("What is the base card?", 52)
    assert set(page.scene["withheld"]) == {"seed", "difficulty", "winnable_only"}
    assert "waiting to be told the base card" in page.ask("stock")
    assert "waiting to be told the base card" in page.ask("move", source="T1")
    assert "You deal real cards yourself" in page.ask("deal", seed="daily")
    page.tell("5H")
    assert (page.pad["layout"], "5H" in page.pad["possible"]) == ("", False)


def test_a_compulsory_move_is_said_once_its_card_is_told():
    page = RealPage(told="5H 5S 9S JH KC 2D")
    assert page.scene["said"] == (
        "The card in pile 4 is 2♦. 5♠ starts a foundation, as an exposed base card must."
    )
    assert page.pad["question"] == "What is the top card of the reserve?"


def test_a_card_that_was_told_by_mistake_is_corrected_when_the_true_one_turns_up():
    page = RealPage(told=CANFIELD)
    page.ask("move", source="R", target="T1")
    assert "8♦ can't be there: it is in pile 1" in page.ask("tell", face="8D")
    page.press("Correct 8♦")
    assert "move 1 (R-T1) could not have been made" in page.ask("tell", face="8C")
    page.tell("8H", "8D")
    state = page.board.state
    assert (page.moves, str(state.pile("T1")[-1]), str(state.reserve[-1])) == ("R-T1", "8H", "8D")


def test_of_twins_the_player_steps_to_the_wrong_one():
    page = RealPage("corona", "9S 4D 9S")
    page.press("Correct a card")
    assert sorted(page.pad["possible"]) == ["4D", "9S"]
    page.tell("9S")
    page.press("No, another one")
    page.tell("9C")
    assert list(map(str, page.board.state.pile("T1"))) == ["9S", "4D", "9C"]


def test_only_the_top_card_of_a_turn_need_be_told():
    page = RealPage(told=CANFIELD)
    page.ask("stock")
    assert page.scene["said"] == "Turned the stock."
    page.press("Top card only")
    page.tell("QH")
    assert page.ask("move", source="W", target="T3") is None
    assert page.board.game.untold == (("W", 1),)


def test_hints_carry_on_once_the_card_that_they_turned_up_is_told():
    page = RealPage(LATE)
    page.ask("hint")
    assert page.settled()["hint"]["text"] == "Redeal and turn once to see new cards."
    for _ in range(2):
        page.ask("play_hint")
        scene = page.settled()
    assert (scene["hint"], scene["notice"]) == (None, None)
    page.tell("AS 7D 8H")
    assert page.settled()["hint"]["text"] == page.board.game.hint().reason


def test_back_takes_back_the_safe_cards_that_an_answer_sent_up():
    page = RealPage("klondike", "AS 8D KC 2D 7C QH 9S", auto_play=True)
    assert page.moves == "T1-F"
    assert "A♠ from pile 1 to a foundation" in page.scene["said"]
    page.press("Back")
    assert (page.moves, page.board.game.untold) == ("", (("T7", 6),))


def test_searches_say_what_they_need_and_work_once_peek_has_asked_for_it():
    dealt = pw.Game("canfield", 6).state
    page = RealPage(Beside("canfield", 6).tell().real, show_winnable=True)
    need = "needs to know 46 more cards: 34 in the stock and 12 in the reserve."
    assert (page.scene["lightText"], page.board.winnable) == (f"The solver {need}", None)
    assert page.ask("review") == f"Review {need} Close Moves, and choose Tell hidden cards."
    assert page.ask("show_win") == page.ask("back_to_winnable") == f"The solver {need}"
    page.press("Tell hidden cards")
    assert page.pad["note"] == f"Peek {need}"
    page.tell(*dealt.stock[::-1], *dealt.reserve[-2::-1])
    assert (page.board.state, page.settled()["light"]) == (dealt, "winnable")
    page.ask("review")
    assert page.settled()["review"]["text"] == str(pw.Game("canfield", 6).review())
    page.ask("deal")
    assert not page.board.peek


def test_telling_is_not_a_move_for_the_record_but_is_not_lost_to_a_new_deal():
    page = RealPage(told=CANFIELD)
    page.ask("deal", game="corona")
    assert (len(page.board.game.untold), page.board.record.games) == (36, ())
    page.ask("last_game")
    page.turn(1)
    page.ask("deal")
    (game,) = page.board.record.games
    assert (game.seed, game.outcome, game.moves) == (None, "abandoned", 1)
    page.ask("statistics", listed=5)
    page.ask("reopen", id=page.scene["statistics"]["earlier"][0][0])
    assert (page.moves, page.board.game.untold) == ("turn", ())


def test_an_autosave_keeps_one_file_and_one_record_as_cards_are_told(tmp_path):
    file = tmp_path / "real.patience"
    page = RealPage(told=CANFIELD, autosave=file)
    page.turn(7)
    page.board.game.reveal("JS", at="JH")
    page.board.close()
    again = RealPage(autosave=file)
    assert again.board.game.to_text() == page.board.game.to_text()
    assert {each.name for each in tmp_path.iterdir()} == {"real.patience", "real-record.json"}
    again.turn(1)
    again.ask("deal")
    assert [game.moves for game in again.board.record.games] == [8]


def test_the_cells_own_game_takes_up_what_the_file_was_told(tmp_path):
    file = tmp_path / "real.patience"
    page = RealPage(pw.Game(LATE, real=True), autosave=file)
    page.turn(2)
    pw.Board(page.board.game, autosave=file)  # the board's cell is run again
    game = pw.Game(LATE, real=True)
    assert pw.Board(game, autosave=file).game is game
    assert game.to_text() == page.board.game.to_text()


def test_a_cell_that_changes_between_real_and_dealt_cards_gets_what_it_asks_for(tmp_path):
    file = tmp_path / "game.patience"
    pw.Board("canfield", autosave=file).game.play("turn")
    page = RealPage(told=CANFIELD, autosave=file)
    dealt = Page("canfield", autosave=file)
    assert dealt.board.game.seed
    dealt.ask("last_game")
    assert dealt.board.state == page.board.state


def test_a_table_that_is_typed_into_open_is_of_real_cards_but_a_saved_deal_is_not():
    page = RealPage()
    for text, is_real in (
        (LATE.replace("game: canfield", ""), True),
        (pw.Game("canfield", 6).to_text(), False),
    ):
        data = base64.b64encode(text.encode()).decode()
        assert page.ask("open", name="the pasted text", base64=data) is None
        assert ("pad" in page.scene, page.board.state.hidden("W")) == (is_real, 44 * is_real)
    page.ask("deal")
    assert page.board.game.untold


def test_any_board_opens_a_real_game_and_can_go_back_to_dealing():
    page = RealPage(told=CANFIELD)
    page.ask("download")
    data = base64.b64encode(page.scene["outgoing"]["text"].encode()).decode()
    other = Page("corona")
    assert other.ask("tell", face="9D") == "This game knows its cards."
    other.ask("open", name="mine.patience", base64=data)
    assert other.board.state == page.board.state
    other.ask("deal")
    other.ask(**dict(other.scene["pad"]["buttons"])["Deal on screen"])
    assert other.board.game.seed
    assert ("pad" in other.scene, other.scene["withheld"]) == (False, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("canfield", 6), "You deal real cards"), ((pw.Game("canfield", 6),), "already dealt")],
)
def test_a_board_of_real_cards_takes_no_deal(arguments, message):
    with pytest.raises(pw.PatienceError, match=message):
        pw.Board(*arguments, real=True)
