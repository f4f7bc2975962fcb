"""`Rules` as a value, and the switches that the named games leave off."""

import dataclasses

import pytest

import patience_widget as pw

from .positions import foundations, legal, position, text

CLASSIC = pw.GAMES["canfield-classic"]
OPEN_DEAL = pw.Rules(reserve=0, base_rank=1, wrap=False)


def test_rules_are_frozen_values_and_the_name_is_a_label():
    rules = pw.GAMES["canfield"].replace(turn=1)
    assert (rules.turn, pw.GAMES["canfield"].turn) == (1, 3)
    assert rules == rules.replace(name="mine") != pw.GAMES["canfield"]
    assert eval(repr(rules), {"Rules": pw.Rules}) == rules
    assert "canfield (house rules)" in repr(pw.Game(rules))
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.turn = 3


@pytest.mark.parametrize("name", ['a "b" # c: d', "Canfield", "canfield", "<b>é</b>"])
def test_any_name_survives_the_position_text(name):
    state = pw.Game(pw.Rules(name=name, turn=2), 1).state
    assert pw.State.parse(str(state)).rules.name == name
    assert pw.State.parse(str(state)) == state


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"redeal": 1}, "Did you mean 'redeals'?"),
        ({"build": "same suit"}, "Did you mean 'same-suit'?"),
        ({"turn": 0}, "turn must be a whole number from 1 to 10"),
        ({"wrap": "no"}, "wrap must be True or False"),
        ({"name": "two\nlines"}, "name must be one line"),
        ({"reserve": 50}, "need 55 cards, but packs=1 has 52"),
        ({"reserve": 0}, "refill='reserve' needs a reserve"),
        ({"foundations": "up-and-down"}, "needs base_rank=1"),
        ({"bases_dealt": True}, "needs a base_rank"),
        ({"duplicate_bases": False}, "needs packs=2"),
        ({"depth": "all", "gaps": "waste"}, "needs a stock"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(fields, message):
    with pytest.raises(pw.PatienceError) as caught:
        CLASSIC.replace(**fields)
    assert message in str(caught.value)


def test_a_pile_or_its_top_card_in_any_suit():
    rules = CLASSIC.replace(movable="pile-or-card", build="any-suit")
    state = position(rules, F1="AC", T1="9S 8S 7C", T2="TS", T3="9C", T4="8C")
    assert {"T1-T2x3", "T1-T4"} <= legal(state)
    assert "only a whole pile or its top card" in state.why_not("T1-T3x2")


def test_counted_redeals_run_out():
    game = pw.Game(position(CLASSIC.replace(redeals=1), F1="AC", W="5C", rest="R"))
    game.play("redeal turn")
    assert game.state.redeals_left == 0
    assert game.state.why_not("redeal") == "You can't redeal: this game allows 1 redeal"


def test_bases_dealt_and_a_face_up_reserve():
    state = pw.Game(CLASSIC.replace(base_rank=2, bases_dealt=True, reserve_face_up=True), 1).state
    assert foundations(state) == ["2C", "2D", "2H", "2S"]
    assert (state.hidden("R"), len(state.stock)) == (0, 31)


def test_face_down_cards_turn_up_and_only_kings_fill_gaps():
    rules = OPEN_DEAL.replace(piles=7, depth="staircase", face_down=True, gaps="kings")
    assert [pw.Game(rules, 1).state.hidden(f"T{n}") for n in (1, 4, 7)] == [0, 3, 6]
    state = position(rules, T1="9C 8H 7S", T2="8D", T3="KS")
    assert "face-down cards cannot be moved" in state.why_not("T1-T2x2")
    assert "only a king" in state.why_not("T1-T4")
    assert "T3-T4" in legal(state)
    assert state.after("T1-T2").hidden("T1") == 1


def test_cards_come_back_from_foundations_if_allowed():
    state = position(OPEN_DEAL.replace(take_back=True), F3="AH 2H", T1="3S")
    assert text(state.after("F3-T1").tableau[0]) == "3S 2H"


def test_a_supermove_needs_room():
    rules = OPEN_DEAL.replace(cells=1, movable="supermove")
    state = position(rules, T1="9C 8H 7S 6D", T2="TD", T3="2C")
    assert {"T1-T2x4", "T1-T4x2", "T3-C1"} <= legal(state)
    assert state.why_not("T1-T4x3").endswith("there is room for 2")
    assert "a cell holds one card" in state.after("T3-C1").why_not("T2-C1")


def test_gaps_refill_from_the_waste_and_then_the_stock():
    state = position(OPEN_DEAL.replace(refill="waste"), T2="2C", T4="3C", W="5H", S="6H")
    assert [text(pile) for pile in state.tableau] == ["5H", "2C", "6H", "3C"]
