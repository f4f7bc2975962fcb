import json

import patience_widget as pw

from .positions import DATA, PACK, foundations, legal, position, suit_run, text


def test_the_deal_goes_a_circle_at_a_time():
    plain = [card for card in PACK * 2 if card[0] not in "AK"]
    state = pw.Game("corona", deck=plain + [c for c in PACK * 2 if c[0] in "AK"]).state
    assert [text(ray).split() for ray in state.tableau] == [plain[n:36:12] for n in range(12)]
    assert (len(state.stock), len(state.foundations), state.reserve) == (68, 16, ())
    assert str(state.stock[-1]) == plain[36]


def test_every_ace_and_king_starts_a_foundation_at_once():
    state = position("corona", T1="5C AH AH", T2="KS", W="KS", T3="AD 9C", S="KD")
    assert foundations(state) == ["AH", "AH", "KS", "KS"]
    assert "KD" in foundations(state.after("turn"))


def test_the_player_chooses_between_an_ace_pile_and_a_king_pile():
    state = position("corona", F1=suit_run("H", "A23456"), F9=suit_run("H", "KQJT98"), W="7H")
    assert {"W-FA", "W-FK"} <= legal(state)
    assert state.why_not("W-F") == "7♥ can go there in more than one way: choose W-FA or W-FK"
    assert "KH QH JH TH 9H 8H 7H" in foundations(state.after("W-FK"))


def test_piles_grow_past_each_other_and_f_is_enough_where_one_kind_fits():
    state = position("corona", F1=suit_run("H", "A234567"), F9=suit_run("H", "KQJT98"), W="8H")
    assert str(state.parse_move("W-F")) == "W-FA"


def test_twin_foundations_are_one_choice():
    state = position("corona", F5="AH", F6="AH", W="2H", T1="9C")
    assert [move for move in map(str, state.legal_moves()) if "F" in move] == ["W-FA"]
    assert state.after("W-F6") == state.after("W-FA")


def test_rays_build_in_suit_either_way_one_card_at_a_time():
    state = position("corona", T1="7H 8H", T2="6H", T3="7H", T4="9H", T5="7D")
    assert {"T1-T3", "T1-T4", "T3-T1", "T2-T3"} <= legal(state)
    assert state.why_not("T1-T5") == "8♥ can't go on 7♦: rays build up or down in suit"
    assert "from ray to ray one at a time" in state.why_not("T1-T2x2")


def test_a_sequence_is_lifted_whole_if_it_runs_the_right_way():
    state = position("corona", F1="AH", T1="9C 4H 3H 2H", T2="2H 3H")
    assert {"T1-FA", "T1-FAx2", "T1-FAx3"} <= legal(state)
    assert foundations(state.after("T1-FAx3")) == ["AH 2H 3H 4H"]
    assert "runs the foundation's way" in state.why_not("T1-FAx4")
    assert "hearts need" in state.why_not("T2-FAx2")


def test_a_lift_cannot_include_a_king_that_would_start_a_foundation():
    piles = {"F1": suit_run("H", "A23456789T"), "T1": "KH QH JH"}
    for game in ("corona", "corona-eight"):
        assert "would start a foundation" in position(game, **piles).why_not("T1-FAx3")
    assert position("corona-eight", F5="KH", **piles).why_not("T1-FAx3") is None


def test_a_vacancy_takes_any_one_card_and_may_stay_empty():
    state = position("corona", T1="7H 8H", W="4C", S="5D")
    assert {"T1-T2", "W-T2", "turn"} <= legal(state)
    assert state.why_not("T1-T2x2") is not None
    assert state.after("turn").tableau[1] == ()


def test_the_stock_turns_singly_with_no_redeal():
    state = position("corona", S="5D 6C", W="4C", rest="W").after("turn")
    assert text(state.stock) == "5D"
    assert state.after("turn").why_not("redeal") == "You can't redeal: this game allows no redeal"


def test_in_corona_eight_the_second_ace_is_an_ordinary_card():
    state = position("corona-eight", T1="AH", T2="AH", T3="2H", T4="KH", T5="KH")
    assert (foundations(state), len(state.foundations)) == (["AH", "KH"], 8)
    assert state.tableau[0] == ()
    assert "T2-T3" in legal(state)
    assert "nothing is built between ace and king" in state.why_not("T2-T5")
    state = position("corona-eight", F1="AH", F5=suit_run("H", "KQJT98765432"), W="AH")
    assert max(map(len, state.after("W-FK").foundations)) == 13


def test_the_worked_example_move_by_move():
    example = json.loads((DATA / "corona_example.json").read_text())
    game = pw.Game("corona", deck=example["deck"])
    assert foundations(game.state) == ["AC", "KD"]
    out = []
    for stage in example["stages"]:
        for move in stage.split():
            assert move in legal(game.state)
            game.play(move)
        out.append(sum(map(len, game.state.foundations)))
    assert out == [5, 6, 8, 9, 9, 16, 16, 19, 21]
    state, end = game.state, example["end"]
    assert [text(ray) for ray in state.tableau] == end["tableau"]
    assert (text(state.waste), len(state.stock)) == (end["waste"], end["cards_in_stock"])
