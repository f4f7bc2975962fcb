"""The rules of the wider family, a mechanic at a time."""

import pickle
import random
from collections import Counter

import pytest

import patience_widget as pw

from .page import Page
from .positions import foundations, legal, suit_run, text
from .strategies import wander


def typed(game, *lines):
    return pw.State.parse("\n".join(lines), fill=True, rules=game)


def test_the_player_chooses_the_base_card_from_a_reserve():
    state = typed("duchess", "R1: 2C 9H", "R2: 2D 5S", "T1: 9S", "T2: 8D", "T3: 10H")
    assert state.base_rank == 0
    assert "base card" in state.why_not("turn")
    assert "base card" in state.why_not("T2-T1")
    assert "base card" in state.why_not("T1-F")
    after = state.after("R1-F")
    assert (after.base_rank, text(after.pile("R1"))) == (9, "2C")
    assert {"T1-F", "T3-F", "T2-T1", "turn"} <= legal(after)
    assert "R2-F" not in legal(after)
    assert pw.State.parse(str(state)) == state


def test_several_reserves_are_named_by_number_or_by_card():
    state = typed("king-albert", "R: 5H AS 9C", "T1: 6S")
    assert text(state.pile("R2")) == "AS"
    assert state.parse_move("R-F") == state.parse_move("reserve 2 to F") == pw.Move("R2-F")
    assert state.parse_move("5H-6S") == pw.Move("R1-T1")
    assert len(state.reserve) == 7
    with pytest.raises(pw.PatienceError, match="name one of R1 to R7"):
        state.pile("R")


def test_a_closed_reserve_only_fills_gaps_until_its_last_card():
    state = typed("eagle-wing", "F: 5H", "R: 6H 2C", "T1: 5S", "T2: 9D 8D 7D", "T3: 6D")
    assert state.hidden("R") == 2
    assert "2♣" not in repr(state) + state.why_not("R-F")
    assert state.why_not("T3-T2").endswith("a pile holds at most 3 cards")
    after = state.after("T1-F")
    assert (text(after.pile("T1")), after.hidden("R")) == ("2C", 0)
    assert "R-F" in legal(after)


@pytest.mark.parametrize(
    ("game", "allowed"),
    [("thumb-and-pouch", "CHD"), ("whitehead", "CS"), ("trigon", "S"), ("westcliff", "HD")],
)
def test_ways_to_build(game, allowed):
    for suit in "CSHD":
        assert (typed(game, "T1: 9S", f"T2: 8{suit}").why_not("T2-T1") is None) == (suit in allowed)


def test_any_face_up_group_moves_in_yukon():
    state = typed("yukon", "T2: [5D] 8H 2C KS", "T3: [] 9S", "T4: [] 6C")
    assert text(state.after("T2-T3").pile("T3")) == "9S 8H 2C KS"
    assert "Face-down cards" in state.why_not("T2-T4x4")


def test_spider_builds_in_any_suit_but_moves_in_one():
    state = typed("spider", "T1: [] 8H 7H", "T2: [] 8S 7D", "T3: [] 9C", "T4:")
    assert "T1-T3x2" in legal(state)
    assert state.why_not("T2-T3x2").endswith("only if they run down in suit")
    assert "every gap must be filled" in state.why_not("turn")
    filled = state.after("T1-T4")
    dealt = filled.after("turn")
    assert [pile[-1] for pile in dealt.tableau] == list(filled.stock[:-11:-1])
    assert "no redeal" in dealt.why_not("redeal")


def test_a_finished_suit_goes_out_by_itself_and_undo_brings_it_back():
    game = pw.Game(typed("spider", "T1: [4D] " + suit_run("S", "KQJT98765432"), "T2: [] 9H AS"))
    assert "whole suit" in game.state.why_not("T2-F")
    steps = game.state.steps("T2-T1")
    assert [(str(step.move), step.compulsory) for step in steps] == [
        ("T2-T1", False),
        ("T1-Fx13", True),
    ]
    game.play("T2-T1")
    assert foundations(game.state) == [suit_run("S", "A23456789TJQK")]
    assert game.state.hidden("T1") == 0
    game.undo()
    assert not foundations(game.state)


def test_simple_simon_counts_a_stretch_of_one_suit_as_one_piece():
    lines = "T1: 8H 7H 6S 5S", "T2: 9C"
    assert "room for 1" in typed("simple-simon", *lines).why_not("T1-T2x4")
    assert typed("simple-simon", *lines, "T3:").why_not("T1-T2x4") is None


def test_spiders_of_fewer_suits_have_eight_runs_all_the_same():
    for name, suits in (("spider-one", {"C": 104}), ("spider-two", {"C": 52, "H": 52})):
        state = pw.Game(name, 1).state
        assert (
            Counter(card.suit for pile in (state.stock, *state.tableau) for card in pile) == suits
        )


def test_kings_are_sunk_and_gaps_stay_empty_in_bakers_dozen():
    for seed in range(20):
        for pile in pw.Game("bakers-dozen", seed).state.tableau:
            kings = [card.rank == 13 for card in pile]
            assert kings == sorted(kings, reverse=True)
    assert typed("bakers-dozen", "T1:", "T2: KS").why_not("T2-T1").endswith("takes no card")


def test_cruel_gathers_its_piles_in_order():
    state = pw.Game("cruel", 1).state
    assert state.after("redeal") == state
    after = state.after("T11-F").after("redeal")
    assert [text(pile) for pile in after.tableau[10:]] == ["6H 9S 5C JH", "5S TS 7D"]
    assert "no stock" in state.why_not("turn")


@pytest.mark.parametrize("name", ["la-belle-lucie", "montana"])
def test_a_reshuffle_is_fixed_by_the_deal_and_hidden_from_the_player(name):
    game = pw.Game(name, 5)
    game.play("redeal")
    shuffled = game.state
    assert (shuffled.redeals_left, shuffled.tableau != pw.Game(name, 5).state.tableau) == (1, True)
    game.undo()
    for again in (game, pw.Game.parse(game.to_text()), pickle.loads(pickle.dumps(game))):
        assert again.state.after("redeal") == shuffled
    assert pw.State.parse(str(game.state)).after("redeal") == shuffled

    lines = [line for line in str(game.state).splitlines() if not line.startswith("shuffle")]
    other = pw.State.parse("\n".join([*lines, "shuffle: 7"]))
    assert other.after("redeal").tableau != shuffled.tableau
    assert pw.View(other) == pw.View(game)
    assert pw.Game(other).hint() == game.hint()
    ahead = pw.View(game).after("redeal")
    assert sum(card is None for pile in ahead.tableau for card in pile) > 40
    assert "2 redeals, and none is left" in shuffled.after("redeal").why_not("redeal")


def test_a_grid_keeps_its_sorted_cards_in_a_reshuffle():
    state = typed(
        "montana", "T1: 2H 3H 4H 9S -", "T14: - KD -", "T30: 5H", "T31: 2S", "T32: 10S", "T52:"
    )
    assert {"T32-T5", "T31-T14", "T1-T14"} <= legal(state)
    assert state.parse_move("10S-9S") == pw.Move("T32-T5")
    assert state.why_not("T30-T5").endswith("so this one takes 10♠")
    assert state.why_not("T30-T16").endswith("so this one takes nothing")
    assert [text(pile) for pile in state.after("redeal").tableau[:4]] == ["2H", "3H", "4H", ""]


@pytest.mark.parametrize(("game", "wraps"), [("golf", False), ("tri-peaks", True)])
def test_the_waste_builds_either_way(game, wraps):
    piles = ("T1", "T2", "T3") if game == "golf" else ("T26", "T27", "T28")
    state = typed(
        game,
        "W: KS",
        *(f"{pile}: {card}" for pile, card in zip(piles, ("QH", "AD", "5C"), strict=True)),
    )
    assert [state.why_not(f"{pile}-W") is None for pile in piles] == [True, wraps, False]
    assert "one rank higher or lower" in state.why_not("5C-KS")
    assert "nothing is ever put" in state.why_not(f"W-{piles[0]}")
    assert len(pw.Game(game, 1).state.waste) == 1


def test_a_peak_turns_up_once_both_cards_over_it_are_gone():
    state = typed("tri-peaks", "W: 4S", "T19: 5H 6H", "T10: 7C")
    assert "7♣" not in repr(state) + state.why_not("T10-W") + state.why_not("T19-T10")
    assert state.after("T19-W").hidden("T10") == 1
    assert "T10-W" in legal(state.after("T19-W").after("T20-W"))


def test_golf_is_won_with_cards_still_in_the_stock():
    state = typed("golf", "W: 4S", "T1: 5H", *(f"T{n}:" for n in range(2, 8)))
    assert state.after("T1-W").is_won
    assert state.stock


def test_pairs_are_written_by_pile_or_by_card():
    game = pw.Game("pyramid", 1)
    state, move = game.state, pw.Move("T22+T28")
    for spelling in ("T28+T22", "AS+QH", "q♥ + a♠", "T22-T28", pw.Move("T28", "T22", pair=True)):
        assert state.parse_move(spelling) == move
    assert pickle.loads(pickle.dumps(move)) == move != pw.Move("T22-T28")
    assert state.why_not("T22+T24").endswith("so A♠ pairs with a queen")
    assert "lies over it" in state.why_not("T22+T20")
    assert "only a king" in state.why_not("T22-F")
    assert "not paired" in pw.Game("golf", 1).state.why_not("T1+T2")
    game.play("T22+T28 turn")
    assert text(game.state.foundations[0]) == "AS QH"
    assert pw.Game.parse(game.to_text()).moves == game.moves


def test_the_stock_pairs_with_the_waste_without_being_turned():
    state = typed("pyramid", "S: ... 6D", "W: 7C")
    assert {"S+W", "turn"} <= legal(state)
    assert (text(state.after("S+W").waste), text(state.after("turn").waste)) == ("", "7C 6D")
    assert state.after("S+W").hidden("S") == len(state.stock) - 2


def test_aces_up_discards_the_lower_card_of_a_suit():
    state = typed("aces-up", "T1: KH", "T2: AH", "T3: 2S", "T4:")
    assert {move for move in legal(state) if "F" in move} == {"T1-F"}
    assert "T3-T4" in legal(state)
    assert typed("aces-up", "S:", "T1: AC", "T2: AH", "T3: AS", "T4: AD").is_won
    with pytest.raises(pw.NotationError, match="ace is never discarded"):
        typed("aces-up", "S:", "T1: 2C", "T2:", "T3:", "T4:")


def test_the_accordion_closes_up():
    state = typed("accordion", "T1: 5H 9C 2D 5S 2S")
    assert legal(state) == {"T4-T1", "T5-T4"}
    assert "third card before" in state.why_not("T5-T3")
    assert [text(pile) for pile in state.after("5S-5H").tableau[:5]] == ["5S", "9C", "2D", "2S", ""]
    assert typed("accordion", "T1: 5H 5S").after("T2-T1").is_won


def test_calculation_goes_up_in_steps_and_the_player_picks_the_foundation():
    state = typed("calculation", "F: 3C 2S 3H 4D", "W: 4H", "T1: 6S")
    assert {"W-F1", "W-F2", "T1-F3", "W-T1"} <= legal(state)
    assert "choose W-F1 or W-F2" in state.why_not("W-F")
    assert state.why_not("W-F4").endswith("foundation 4 needs an 8")
    assert "must be played" in state.why_not("turn")
    assert "never move from pile to pile" in state.why_not("T1-T2")


def test_clock_has_no_choices_and_is_won_when_a_king_comes_last():
    rules = pw.GAMES["clock"].replace(ranks=4, piles=4)
    wins = 0
    for seed in range(400):
        state = pw.Game(rules, seed).state
        while moves := state.legal_moves():
            (move,) = moves
            assert sum(len(state.pile(f"T{n}")) - state.hidden(f"T{n}") for n in (1, 2, 3, 4)) == 1
            state = state.after(move)
        assert len(state.pile("F4")) == 4
        wins += state.is_won
    assert 75 < wins < 125


def test_an_empty_waste_is_refilled_in_fortunes_favor():
    state = pw.Game("fortunes-favor", 1).state
    assert (text(state.waste), len(state.stock)) == ("QC", 35)


def test_the_top_rank_of_a_short_pack_plays_the_king():
    rules = pw.GAMES["klondike"].replace(ranks=7, piles=4)
    state = typed(rules, "T1:", "T2: 7H", "T3: 6S")
    assert {move for move in legal(state) if move.endswith("T1")} == {"T2-T1"}
    assert "takes only a 7" in state.why_not("T3-T1")
    assert "king" not in rules.describe()
    assert "T1-T2" in legal(typed(pw.Rules(ranks=5, reserve=3), "base: 3", "T1: 5H", "T2: AS"))
    with pytest.raises(pw.NotationError, match="played without 8H"):
        typed(rules, "T1: 8H")
    game = pw.Game(pw.GAMES["klondike"].replace(ranks=7), 3)
    assert sum(map(len, game.state.tableau)) == 28


@pytest.mark.parametrize(
    ("game", "change", "cause"),
    [
        ("yukon", {"piles": 6}, "depth lists 7 numbers, but piles=6"),
        ("klondike", {"foundations": "pairs"}, "needs take_back=False, build='nothing'"),
        ("klondike", {"redeal_by": "gathering"}, "needs every card dealt"),
        ("la-belle-lucie", {"redeals": None}, "redeals from 0 to 20"),
        ("pyramid", {"piles": 20}, "6, 10, 15, 21, 28"),
        ("montana", {"ranks": 7}, "needs piles=28"),
        ("clock", {"cells": 1}, "needs cells=0"),
        ("spider", {"suits": 3}, "1, 2 or 4"),
        ("freecell", {"ranks": 5, "base_rank": 9}, "not in a pack"),
        ("freecell", {"cells_dealt": 5}, "too many for cells=4"),
        ("shamrocks", {"pile_limit": 2}, "less than the 3 cards"),
    ],
)
def test_rules_that_cannot_be_played_say_why(game, change, cause):
    with pytest.raises(pw.PatienceError, match=cause):
        pw.GAMES[game].replace(**change)


def test_lists_in_rules_are_saved_and_read():
    rules = pw.GAMES["yukon"].replace(depth=[2, 5, 7, 8, 9, 10, 11])
    game = wander(pw.Game(rules, 1), random.Random(1), 10)
    assert "depth=(2, 5, 7, 8, 9, 10, 11)" in game.to_text()
    assert pw.Game.parse(game.to_text()).state == game.state
    assert pw.Rules.parse("game: yukon\nrules: depth=[2 5 7 8 9 10 11]") == rules


@pytest.mark.parametrize("name", pw.GAMES)
def test_every_game_gives_hints_with_reasons_and_saves_what_was_played(name):
    rules = pw.GAMES[name]
    # An open game's first hint is a whole search, which the tests of the solver cover.
    game = wander(pw.Game(rules, 4), random.Random(4), 12)
    assert pw.Game.parse(game.to_text()).state == game.state
    assert pw.solve(game, max_positions=200).searched <= 200
    if any(game.state.hidden(pile) for pile in ("S", "T2")) and (hint := game.hint()) and hint.move:
        assert hint.move in game.state.legal_moves()
        assert hint.reason.endswith(".")


@pytest.mark.parametrize(
    ("name", "pile", "words"),
    [
        ("eagle-wing", "R", "face down until its last card"),
        ("tri-peaks", "T1", "while another lies over it"),
        ("clock", "T1", "where the last one went"),
        ("montana", "T23", "after another gap"),
    ],
)
def test_a_click_that_can_do_nothing_is_told_the_rule(name, pile, words):
    assert words in Page(name, 1).ask("move", source=pile, count=1)


def test_typing_a_few_cards_keeps_those_that_start_the_game():
    assert [pile[0].rank for pile in typed("calculation", "W: 5H").foundations] == [1, 2, 3, 4]
    assert str(typed("black-hole", "T1: 5H").foundations[0][-1]) == "AS"
    assert len(typed("aces-up", "T1: AS", "T2: KS", "S:", "T3: ? ?").foundations[0]) == 47


def test_a_lesson_may_warn_against_a_row_and_a_small_game_has_puzzles():
    step = pw.Step("Discard.", seed=4, goal="T4-F", wrong={"turn": "Not yet."})
    assert pw.Lesson("Aces", [step], game="aces-up").steps
    assert pw.find_puzzles("golf", count=1).steps
    with pytest.raises(pw.PatienceError, match="no choices"):
        pw.find_puzzles("clock")
