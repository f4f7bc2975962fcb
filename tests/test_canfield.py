import pytest

import patience_widget as pw

from .positions import PACK, foundations, legal, position, text


def canfield(game="canfield", **piles):
    return position(game, **{"F1": "QD", "T1": "9C", "T2": "5S", "T3": "5C", "T4": "3S", **piles})


def test_the_deal():
    state = pw.Game("canfield", deck=PACK).state
    assert foundations(state) == ["AC", "AS"]
    assert text(state.reserve) == "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"  # A♠ went up
    assert [text(pile) for pile in state.tableau] == ["5S", "4S", "3S", "2S"]
    assert (len(state.stock), state.waste, state.cells) == (34, (), ())
    assert (state.base_rank, state.redeals_left) == (1, None)
    assert (state.hidden("R"), state.hidden("S"), state.hidden("T1")) == (11, 34, 0)


def test_a_base_card_dealt_to_the_tableau_goes_up_and_the_reserve_may_take_its_place():
    rest = [card for card in PACK if card[0] != "Q"]
    state = pw.Game("canfield", deck=["QD", *rest[:13], "QC", *rest[13:], "QH", "QS"]).state
    assert foundations(state) == ["QC", "QD"]
    assert state.tableau[3] == ()
    assert state.after("R-T4").tableau[3] == state.reserve[-1:]


def test_clearing_the_reserve_wins_and_play_may_go_on():
    game = pw.Game(canfield(R="8H", T2="KD"))
    assert game.status == "playing"
    game.play("R-T1")
    assert game.status == "won"
    game.play("T2-F")
    assert (game.status, foundations(game.state)) == ("won", ["QD KD"])


def test_foundations_go_up_in_suit_round_the_corner_and_give_nothing_back():
    state = canfield(F1="QD KD", T1="AD", T2="2S", T3="AH")
    assert state.why_not("T3-F") == (
        "A♥ can't go to a foundation: foundations build up in suit, and hearts need Q♥ next"
    )
    state = state.after("T1-F")
    assert foundations(state) == ["QD KD AD"]
    assert state.why_not("F4-T2") == "A♦ can't go on 2♠: nothing comes back from the foundations"


def test_base_cards_go_up_from_reserve_waste_and_tableau_one_after_another():
    state = canfield(R="2C QS QH 8H")
    assert [(str(step.move), step.compulsory) for step in state.steps("R-T1")] == [
        ("R-T1", False),
        ("R-F", True),
        ("R-F", True),
    ]
    assert foundations(state.after("R-T1")) == ["QD", "QH", "QS"]
    assert foundations(canfield(T2="QC 8D").after("T2-T1")) == ["QC", "QD"]
    assert foundations(canfield(S="QC 2H 3H").after("turn")) == ["QC", "QD"]


def test_a_base_card_under_other_waste_cards_waits():
    state = canfield(S="8H QC 2H").after("turn")
    assert (text(state.waste), foundations(state)) == ("2H QC 8H", ["QD"])
    assert foundations(state.after("W-T1")) == ["QC", "QD"]


def test_piles_build_down_in_alternating_colours_king_on_ace():
    state = canfield(W="8S", T2="AS", R="KH")
    assert state.why_not("W-T1") == "8♠ can't go on 9♣: piles build down in alternating colours"
    assert text(state.after("R-T2").tableau[1]) == "AS KH"


def test_one_card_a_whole_pile_or_any_end_of_a_pile_moves():
    state = canfield(T1="9C 8H 7S", T2="TD", T3="9S", T4="8D")
    assert {"T1-T2x3", "T1-T3x2", "T1-T4"} <= legal(state)
    assert text(state.after("T1-T3x2").tableau[2]) == "9S 8H 7S"


def test_cards_that_are_no_run_do_not_move_together():
    assert "move together only if they run down" in canfield(T2="8H 2C").why_not("T2-T1x2")


def test_gaps_stay_open_and_take_waste_cards_only_once_the_reserve_is_empty():
    state = canfield(T1="9C 8H", T4="", R="2H", W="4C")
    assert state.tableau[3] == ()
    assert {"R-T4", "T1-T4", "T1-T4x2"} <= legal(state)
    assert state.why_not("W-T4") == (
        "4♣ can't go into a gap: a gap takes a waste card only once the reserve is empty"
    )
    assert "W-T4" in legal(canfield(T4="", W="4C"))


def test_a_turn_lays_three_with_the_third_on_top_and_only_that_one_plays():
    state = canfield(S="2H 8D 8H").after("turn")
    assert (text(state.waste), state.hidden("W")) == ("8H 8D 2H", 0)
    assert "only the top card of the waste" in state.why_not("8D-T1")


@pytest.mark.parametrize(
    ("game", "left", "hidden", "turned"),
    [
        ("canfield", "2H 3H 4H", 3, [3]),
        ("canfield", "2H 3H", 0, [1, 1]),
        ("canfield", "2H", 0, [1]),
        ("canfield-classic", "2H 3H", 2, [2]),
    ],
)
def test_the_last_cards_of_the_stock(game, left, hidden, turned):
    state = canfield(game, S=left, W="7C", rest="W")
    assert state.hidden("S") == hidden
    assert "only by being turned" in state.why_not("S-T1")
    for size in turned:
        before, state = state, state.after("turn")
        assert len(before.stock) - len(state.stock) == size
    assert state.stock == ()


def test_a_redeal_keeps_the_order_and_has_no_limit():
    start = state = canfield(R="QS QH QC 2H", seen=True)
    assert "only when the stock is empty" in state.after("turn").why_not("redeal")
    for _ in range(5):
        while state.stock:
            state = state.after("turn")
        assert "redeal the waste" in state.why_not("turn")
        state = state.after("redeal")
        assert state == start


def test_classic_refills_gaps_leftmost_first_and_leaves_base_cards_alone():
    state = canfield("canfield-classic", T2="", T4="", R="2H QS 4H")
    assert [text(pile) for pile in state.tableau] == ["9C", "4H", "5C", "QS"]
    assert foundations(state.after("T4-F")) == ["QD", "QS"]


def test_classic_builds_nothing_on_a_base_card_and_needs_every_card_to_win():
    state = canfield("canfield-classic", T1="QS", T2="KH", T4="", W="JH")
    assert "nothing is built on a card of the base rank" in state.why_not("W-T1")
    assert {"T1-T2", "W-T4", "T2-T4"} <= legal(state)
    assert not state.is_won


def test_strict_moves_whole_piles_and_fills_gaps_from_the_waste():
    state = canfield("canfield-strict", T1="AS KD", T2="AC", T3="2H", T4="", W="7C")
    assert legal(state) == {"T1-T3x2", "T2-T3", "T1-F", "W-T4", "turn"}
    assert "only a whole pile" in state.why_not("T1-T2")
    assert "only the top card of the waste" in state.why_not("T2-T4")
