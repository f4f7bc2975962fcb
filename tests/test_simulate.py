import math
import pickle
import random
import signal
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest

import patience_widget as pw

from .positions import cards_out
from .strategies import MECHANICS, house_rules

simulate = partial(pw.simulate, progress=False)


def played(results):
    """Everything but the times."""
    return [(row[:-1], results.game(row.deal).moves) for row in results]


def first_move(view):
    return view.legal_moves()[0]


def only_turns(view):
    return "turn" if view.stock else "redeal"


@pytest.mark.parametrize("player", ["random", "greedy", "beginner", "solver", first_move])
def test_every_row_is_true_of_its_game_under_any_rules(player):
    dice = random.Random(1)
    for rules in [*MECHANICS, *(house_rules(dice) for _ in range(10))]:
        results = simulate(rules, [7], player, max_positions=3000)
        (row,) = results
        game = results.game(7)
        assert (row.moves, row.score) == (len(game.moves), game.state.score)
        assert row.cards_out == cards_out(game.state)
        if player != "solver" or row.outcome == "won":
            assert game.status == {"won": "won", "lost": "stuck"}.get(row.outcome, "playing")
        assert player not in ("greedy", "beginner") or row.outcome != "looped"


def test_fair_plays_the_hints_and_the_solver_agrees_with_solve():
    game = pw.Game("canfield", 6)
    while hint := game.hint():
        game.play(hint)
    assert simulate("canfield", [6], "fair").game(6).moves == game.moves
    assert simulate("canfield", [6], pw.View.hint).game(6).moves == game.moves
    words = {"winnable": "won", "unwinnable": "lost", "unknown": "undecided"}
    solved = [pw.solve(pw.Game("canfield", n), max_positions=2000) for n in range(1, 21)]
    results = simulate("canfield", 20, "solver", max_positions=2000)
    assert [row.outcome for row in results] == [words[each.verdict] for each in solved]
    assert [results.game(n).moves for n in range(1, 21)] == [each.moves for each in solved]


def test_undecided_deals_are_counted_apart_and_widen_the_interval():
    rough = simulate("canfield", 30, "solver", max_positions=100)
    sure = simulate("canfield", 30, "solver")
    assert rough.counts["undecided"] > sure.counts["undecided"]
    assert set(rough.deals("lost")) <= set(sure.deals("lost"))
    assert rough.interval[0] < sure.interval[0] < sure.win_rate < sure.interval[1]
    assert sure.interval[1] <= rough.interval[1]
    assert rough.to_frame()["won"].isna().sum() == rough.counts["undecided"]
    assert "at least" in repr(rough)


def test_a_player_that_loops_is_stopped_and_one_that_returns_none_resigns():
    assert simulate("canfield", [6], only_turns).counts["looped"] == 1
    assert simulate("canfield", [6], lambda view: None).counts["resigned"] == 1

    def up_and_down(view):
        moves = view.legal_moves()
        return max(moves, key=lambda m: (m.source[0] == "F", m.target == "F", m.source == "S"))

    results = simulate("klondike", 10, up_and_down)
    assert results.counts["looped"] > 0
    assert max(row.moves for row in results) < 1500


def test_a_player_that_wanders_without_repeating_is_stopped():
    def shuffle_about(view):
        moves = [m for m in view.legal_moves() if m.target[0] == "T" and m.source[0] == "T"]
        return view.random.choice(moves or view.legal_moves())

    rules = pw.GAMES["corona"].replace(build="any-suit", piles=20, bases_compulsory=False)
    (row,) = simulate(rules, 1, shuffle_about)
    assert (row.outcome, row.moves) == ("looped", 1000)


def test_results_are_the_same_for_any_number_of_workers_and_any_order():
    bias = 2

    def chancy(view):
        moves = view.legal_moves()
        return moves[(random.randrange(9) + np.random.randint(9) + bias) % len(moves)]

    random.seed(5)
    before = random.getstate()
    for player in ("random", "solver", chancy, lambda v: v.random.choice(v.legal_moves())):
        alone = played(simulate("rainbow", 8, player))
        assert played(simulate("rainbow", 8, player, n_jobs=2)) == alone
        assert played(simulate("rainbow", [8, 3], player)) == [alone[7], alone[2]]
    random.setstate(before)
    simulate("rainbow", 1, chancy)
    assert random.getstate() == before


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_an_exception_names_the_deal_and_the_position(n_jobs):
    fatal = pw.View(pw.Game("rainbow", 3).state.after("turn"))

    def fragile(view):
        return 1 / 0 if view == fatal else "turn" if view.stock else None

    with pytest.raises(pw.PlayerError, match=r"fragile failed on deal 3 .* move 2") as caught:
        simulate("rainbow", 5, fragile, n_jobs=n_jobs)
    error = caught.value
    assert (error.deal, pw.View(error.state), error.results.deals()) == (3, fatal, [1, 2])
    assert str(error.state) in str(error)
    assert "division by zero" in str(error.__cause__)
    assert pickle.loads(pickle.dumps(error)).deal == 3


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("redeal", "can't redeal"),
        ("xyzzy", "not a move"),
        ("W-F", "move 1. It chose 'W-F'. There is no card"),
        (3, "None to resign"),
        ([], "not \\[\\]"),
    ],
)
def test_a_bad_answer_is_explained(answer, words):
    with pytest.raises(pw.PlayerError, match=f"deal 1 .*{words}"):
        simulate("canfield", 1, lambda view: answer)


def test_an_interrupt_keeps_what_is_done(capsys):
    fourth = pw.View(pw.Game("rainbow", 4))

    def interrupted(view):
        if view == fourth:
            raise KeyboardInterrupt
        return first_move(view)

    results = simulate("rainbow", 10, interrupted)
    assert (results.deals(), results.complete) == ([1, 2, 3], False)
    assert "Stopped after 3 of 10 deals" in repr(results)
    assert "Interrupted" in capsys.readouterr().err
    both = pw.compare("rainbow", 10, ["greedy", interrupted], progress=False)
    assert [(len(each), each.complete) for each in both.values()] == [(3, False)] * 2
    with pytest.raises(KeyboardInterrupt):
        simulate("rainbow", [4], interrupted)


def test_an_interrupt_that_a_player_swallows_still_stops_the_run(capsys):
    third = pw.View(pw.Game("rainbow", 3))

    def careless(view):
        try:
            if view == third:
                signal.raise_signal(signal.SIGINT)
            return first_move(view)
        except BaseException:
            return None

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert simulate("rainbow", 5, careless).deals() == [1, 2]
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert "(rainbow, careless). The results hold the 2 of 5 deals" in capsys.readouterr().err


def test_a_row_opens_as_a_game_and_a_forgotten_return_is_pointed_out():
    results = simulate("rainbow", [7], lambda view: None)
    assert "Is a return missing?" in repr(results)
    assert {results.game(row).seed for row in (*results, results.to_frame().iloc[0])} == {7}


def test_there_is_a_progress_bar_unless_it_is_turned_off(capsys):
    pw.simulate("rainbow", 7)
    assert "/7" in capsys.readouterr().err
    pw.simulate("rainbow", 7, progress=False)
    assert capsys.readouterr() == ("", "")


def test_deals_may_be_given_in_any_usual_way():
    usual = [3, 3.0, np.int64(3), range(1, 4), iter([1, 2, 3]), np.arange(1, 4), {3, 1, 2}]
    for deals in (*usual, pd.Series([1, 2, 3])):
        assert simulate("rainbow", deals).deals() == [1, 2, 3]


def test_the_frame_holds_the_largest_deal_numbers_exactly():
    deals = [0, 2**63, 10**20 - 1]
    results = simulate("klondike", deals)
    frame = results.to_frame()
    assert " ".join(frame) == "deal outcome won moves cards_out score seconds searched"
    assert list(frame["deal"]) == deals
    assert frame["score"].isna().all()
    assert results.game(frame.iloc[-1]["deal"]).seed == deals[-1]
    assert math.isclose(frame["won"].mean(), results.win_rate)


def test_a_row_opens_as_a_game_to_replay():
    results = pickle.loads(pickle.dumps(simulate("canfield", 3, lambda view: first_move(view))))
    game = pw.Board(results.game(2, rewind=True)).game
    assert game.state == pw.Game("canfield", 2).state
    game.redo()
    assert game.moves == results.game(2).moves[:1]
    with pytest.raises(pw.PatienceError, match="Deal 4 is not among"):
        results.game(4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rules": "canfeld"}, "Did you mean 'canfield'"),
        ({"rules": pw.Game("corona", 1)}, "its .rules"),
        ({"rules": ["corona", "canfield"]}, "use compare"),
        ({"player": "gredy"}, "Did you mean 'greedy'"),
        ({"player": lambda: 0}, "one argument"),
        ({"player": random.Random}, "is a class"),
        ({"deals": 0}, "from 1 to 10,000,000"),
        ({"deals": True}, "whole number"),
        ({"deals": "100"}, "whole number"),
        ({"deals": []}, "empty"),
        ({"deals": [1, 2, 1]}, "Deal 1 is given more than once"),
        ({"deals": [10**20]}, "deal number"),
        ({"deals": range(-1, 5)}, "deal number"),
        ({"deals": range(10**20)}, "at most"),
        ({"n_jobs": 0}, "number of workers"),
        ({"max_positions": 0}, "max_positions"),
        ({"progress": "no"}, "True or False"),
        ({"checkpoint": 3}, "name of a file"),
        ({"njobs": 2}, "Did you mean 'n_jobs'"),
    ],
)
def test_bad_arguments_are_explained(arguments, words):
    with pytest.raises(pw.PatienceError, match=words):
        pw.simulate(**arguments)


def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch):
    results, state = simulate("rainbow", 1), pw.Game("rainbow", 1).state
    for library, extra, call in [
        ("pandas", "pandas", results.to_frame),
        ("pandas", "pandas", state.to_frame),
        ("matplotlib", "plot", results.plot),
        ("gymnasium", "gym", pw.make_env),
    ]:
        monkeypatch.setitem(sys.modules, library, None)
        with pytest.raises(pw.PatienceError, match=f"'{extra}' .* pip install {library}") as caught:
            call()
        assert isinstance(caught.value, ImportError)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pw.simulate("canfield", "greedy"), "greedy is a player, not a number of deals"),
        (lambda: pw.simulate(first_move), "first_move is a player, not a game"),
        (lambda: pw.compare(["greedy", "random"]), "greedy is a player, not a game"),
        (lambda: pw.compare(simulate("rainbow", 2), simulate("rainbow", 2)), "use Comparison"),
        (lambda: pw.analyze(pw.View(pw.Game("rainbow", 1))), "view.sample"),
    ],
)
def test_an_argument_in_the_wrong_place_is_recognised(call, words):
    with pytest.raises(pw.PatienceError, match=words):
        call()
