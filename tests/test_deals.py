"""Runs that start from positions and decks."""

import json
import pickle
import random

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.engine.dealing import shuffled
from patience_widget.lab import workers

from .strategies import MECHANICS, house_rules, wander
from .test_simulate import first_move, played, simulate

CANFIELD = pw.GAMES["canfield"]


def deck(number, rules="rainbow"):
    return list(shuffled(table_for(pw.Game(rules, 1).rules), number))


def mixed_deals():
    return [3, pw.Game("rainbow", 4).state.after("turn"), deck(5)]


def test_a_number_its_deck_and_its_position_play_alike():
    cards = deck(6, "canfield")
    for given in (cards, ", ".join(map(str, cards)).lower(), pw.Game("canfield", 6)):
        results = simulate("canfield", [6, given], "solver")
        by_number, other = results
        assert by_number[1:5] == other[1:5]
        for name in (given, other, other.deal, results.to_frame().iloc[1]):
            assert results.game(name).state == results.game(6).state
        assert played(simulate("canfield", results.deals("won"), "solver")) == played(results)
    assert played(pickle.loads(pickle.dumps(results))) == played(results)


def test_a_checkpoint_knows_any_position_by_its_cards(tmp_path, monkeypatch):
    dice, runs = random.Random(2), []
    for at, rules in enumerate([*MECHANICS[::3], *(house_rules(dice) for _ in range(5))]):
        deals = [wander(pw.Game(rules, at), dice, 12).state, deck(at, rules), at]
        runs.append((rules, deals, simulate(rules, deals, checkpoint=tmp_path / str(at))))
    monkeypatch.setattr(workers, "play_deal", None)
    for at, (rules, deals, results) in enumerate(runs):
        again = simulate(rules, deals[::-1], checkpoint=tmp_path / str(at))
        assert list(again) == list(results)[::-1]


def test_a_checkpoint_of_positions_checks_its_player_and_its_lines(tmp_path):
    file, deals = tmp_path / "run.jsonl", mixed_deals()[1:]
    simulate("rainbow", deals, first_move, checkpoint=file)
    with pytest.raises(pw.PatienceError, match=r"plays the .* differently"):
        simulate("rainbow", deals, lambda view: None, checkpoint=file)
    header, line, _ = file.read_text().splitlines()
    for position in ("T1: 7H", 7, None):
        file.write_text(f"{header}\n{json.dumps(json.loads(line) | {'position': position})}\n")
        with pytest.raises(pw.PatienceError, match="damaged at line 2"):
            simulate("rainbow", deals, first_move, checkpoint=file)


def test_a_comparison_lays_a_position_out_under_each_set_of_rules():
    games = [CANFIELD, CANFIELD.replace(turn=1, redeals=2)]
    states = [pw.Game("canfield", number).state for number in range(1, 6)]
    ours, theirs = (pw.compare(games, deals, progress=False) for deals in (states, 5))
    for label in ours:
        assert [row[1:5] for row in ours[label]] == [row[1:5] for row in theirs[label]]
        assert ours[label].game(states[0]).state == theirs[label].game(1).state
    paired = pw.Comparison({"a": ours["canfield"], "b": simulate("canfield", states[:1:-1])})
    assert paired["b"].deals() == states[2:]


def test_searched_is_the_solvers_count_and_is_kept(tmp_path):
    wanted = [pw.solve(pw.Game("canfield", n), max_positions=2000).searched for n in (1, 2, 3)]
    for _ in range(2):
        results = simulate("canfield", 3, "solver", max_positions=2000, checkpoint=tmp_path / "a")
        assert list(results.to_frame()["searched"]) == wanted
    assert simulate("canfield", 2).to_frame()["searched"].isna().all()


def test_a_failure_names_its_position():
    state = pw.Game("canfield", 2).state
    with pytest.raises(pw.PlayerError, match="failed on the position <State canfield") as caught:
        simulate("canfield", state, lambda view: 1 / 0)
    assert caught.value.deal == caught.value.state == state


@pytest.mark.parametrize(
    ("games", "deals", "message"),
    [
        (["canfield"], [1, pw.Game("rainbow", 1).state], r"deals\[1\] is a position of rainbow"),
        (["canfield", "freecell"], [pw.Game("canfield", 1)], "piles are not those"),
        (["canfield", "corona"], [deck(1)], "cannot be played as corona.*52 cards"),
        (["canfield"], [deck(1)[1:]], "51 cards"),
        (["canfield"], [2, deck(1), deck(1)], r"deals\[1\] is given more than once"),
        (["canfield"], ["fifteen"], "not a deal number, a State or a deck"),
    ],
)
def test_deals_that_do_not_suit_are_refused_before_any_is_played(games, deals, message):
    with pytest.raises(pw.PatienceError, match=message):
        pw.compare(games, deals, ["greedy", lambda view: 1 / 0])


def test_a_run_takes_microsofts_numbers(tmp_path):
    deals, file = ["MS 146692", "ms617"], tmp_path / "run.jsonl"
    results = simulate("freecell", deals, "solver", checkpoint=file)
    assert [row[:2] for row in results] == [("ms146692", "lost"), ("ms617", "won")]
    assert results.game("ms617").seed == "ms617"
    assert list(simulate("freecell", deals, "solver", checkpoint=file)) == list(results)


def test_a_run_does_not_count_on_untold_cards():
    game = pw.Game("canfield", real=True)
    game.reveal("5H 9S 9H KC 2D 3C")
    with pytest.raises(pw.PatienceError, match="A run needs to know"):
        simulate("canfield", [game])


def test_a_position_comes_back_from_its_text_in_a_table():
    state = pw.Game("canfield", 6).state.after("turn")
    (row,) = pw.simulate("canfield", [str(state)], "greedy")
    assert row.deal == state


def test_a_deck_that_is_not_in_a_list_is_told_to_be():
    with pytest.raises(pw.PatienceError, match="put it in a list"):
        pw.simulate("canfield", [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"])
