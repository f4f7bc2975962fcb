"""Hints that are chosen by a vote among sampled deals."""

import random
from collections import Counter
from itertools import islice

import pytest

import patience_widget as pw
from patience_widget.engine.masking import has_secrets, masked, reveals
from patience_widget.play.state import position_of
from patience_widget.solver.fair.ballots import WayBallot, has_ways
from patience_widget.solver.fair.samples import sampled_orders

from .positions import position
from .strategies import wander

CHANGES = {
    "canfield": [{}, {"turn": 1}, {"piles": 3}, {"bases_compulsory": False}],
    "canfield-classic": [{}, {"turn": 2}, {"piles": 5}, {"reserve": 6}],
    "klondike": [{}, {"turn": 1}, {"redeals": 1}, {"take_back": False}, {"piles": 5}],
}


def seen_stock(rules, seed):
    game = pw.Game(rules, seed)
    while position_of(game.state).unseen_stock:
        game.play("turn")
    return game


@pytest.mark.parametrize("name", CHANGES)
def test_ways_end_at_the_first_new_card_and_a_game_with_none_is_lost(name):
    dice, found = random.Random(1), Counter()
    for seed in range(1, 120):
        rules = pw.GAMES[name].replace(**dice.choice(CHANGES[name]))
        state = wander(seen_stock(rules, seed), dice, dice.choice([0, 30, 90])).state
        if not (has_secrets(known := masked(position_of(state))) and has_ways(known)):
            continue
        ballot = WayBallot(known)
        for line in map(ballot.line, range(len(ballot.bonuses))):
            assert [reveals(known, each) for each in line.positions[-2:]] == [False, True]
            found["ways"] += 1
        if ballot.is_lost:
            assert pw.solve(state).verdict == "unwinnable"
            found["lost"] += 1
    assert found["ways"] > 100
    assert found["lost"] > 3


def test_a_move_that_can_wait_is_not_made_before_a_new_card_is_seen():
    piles = {"T1": "[QD] 8S", "T2": "[JD] 9H", "T3": "[TD] 6C", "W": "5H", "T5": "[KD] 4D"}
    state = position("klondike-one", **piles, rest="T4")
    ballot = WayBallot(masked(position_of(state)))
    assert [len(ballot.line(way).shifts) for way in range(len(ballot.bonuses))] == [1]
    assert [str(move) for move in pw.Game(state).hint().line] == ["T1-T2"]


def test_a_hint_says_so_if_no_new_card_can_ever_be_seen():
    piles = {"F1": "AC", "T1": "9S", "T2": "9C", "T3": "JS", "T4": "JC", "W": "8H", "R": "5C"}
    hint = pw.Game(position("canfield", **piles, rest="R")).hint()
    assert (hint.move.source, hint.chance) == ("W", 0)
    assert hint.reason.endswith("The game can no longer be won.")


@pytest.mark.parametrize(("name", "seed"), [("canfield", 1), ("klondike", 3)])
def test_the_chance_is_much_the_same_when_a_game_is_reopened_within_a_plan(name, seed):
    game, gaps = seen_stock(name, seed), []
    while len(gaps) < 12 and (hint := game.hint()) and hint.move:
        if 0 < (hint.chance or 0) < 1 and (fresh := pw.Game(game.state).hint().chance):
            gaps.append(abs(hint.chance - fresh))
        game.play(hint)
    assert len(gaps) > 5
    assert max(gaps) < 0.25


@pytest.mark.parametrize(("name", "seed"), [("canfield", 1), ("klondike", 2), ("klondike-one", 1)])
def test_a_plan_moves_no_card_twice_running_and_promises_no_idle_take_back(name, seed):
    game = seen_stock(name, seed)
    while (hint := game.hint()) and hint.move and hint.chance != 1:
        assert "follow it from foundation" not in hint.reason
        first, second, *_ = *hint.line, None
        if second and first.source == "W":
            direct = f"W-{second.target}"
            assert second.source != first.target or game.state.why_not(direct), hint.line
        game.play(hint)


def test_hints_keep_within_a_few_redeals():
    rules = pw.GAMES["canfield-classic"].replace(redeals=4)
    games = [pw.Game(rules, seed) for seed in range(1, 5)]
    for game in games:
        while (hint := game.hint()) and hint.move:
            game.play(hint)
    assert "won" in {game.status for game in games}


def test_samples_bring_every_card_to_every_place_equally_often():
    known = masked(position_of(seen_stock("klondike", 1).state))
    orders = list(islice(sampled_orders(known), 42))
    assert len(set(map(tuple, orders))) == 42
    assert {*Counter(each for order in orders for each in enumerate(order)).values()} == {2}
