"""Games that count their redeals, but allow many."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import patience_widget as pw
from patience_widget.engine.masking import masked
from patience_widget.engine.progress import is_stuck
from patience_widget.play.state import position_of
from patience_widget.solver.exact import search as exact
from patience_widget.solver.exact.redeals import unlimited
from patience_widget.solver.exact.weights import weights_for
from patience_widget.solver.fair.outlook import outlook

from .plain_search import endgame
from .strategies import familiar_rules
from .test_hints import follow
from .test_solver import SMALL


def canfield(redeals, seed):
    return pw.Game(pw.GAMES["canfield"].replace(redeals=redeals), seed)


@pytest.mark.parametrize("redeals", [0, 1, 5, 30, 1000])
def test_a_dead_game_is_stuck_however_many_redeals_are_left(redeals):
    game = canfield(redeals, 3)
    game.play("turn " * 11)
    assert (game.status, game.hint()) == ("stuck", None)
    assert is_stuck(position_of(game.state), 50)


def test_a_plan_does_not_turn_on_when_no_pass_can_change_anything():
    game = canfield(30, 3)
    game.play("turn " * 11)
    known = masked(position_of(game.state))
    assert outlook(known, weights_for(known.table, "fair")) is None


@pytest.mark.parametrize("seed", [2, 5])
def test_plenty_of_redeals_are_as_good_as_no_limit(seed):
    many, free = canfield(1000, seed), canfield(None, seed)
    assert pw.solve(many, max_positions=100_000) == pw.solve(free, max_positions=100_000)
    assert pw.analyze(many, samples=5) == pw.analyze(free, samples=5)
    assert list(follow(many)) == list(follow(free))
    assert many.status == free.status != "playing"


def test_with_several_redeals_the_hints_win_and_claim_no_chance():
    game = canfield(20, 1)
    assert {hint.chance for hint in follow(game)} <= {None, 1}
    assert game.status == "won"


def test_a_redeal_for_each_card_in_the_stock_gives_the_verdict_of_no_limit():
    dice, verdicts = random.Random(1), Counter()
    for _ in range(150):
        rules = familiar_rules(dice, SMALL)
        rules = rules.replace(
            redeals=dice.choice([3, 5, 8]),
            turn_when="any-time",
            turn_onto="waste",
            redeal_by="turning",
        )
        with suppress(pw.PatienceError):
            rules = rules.replace(piles=dice.randint(1, 2))
        start = position_of(endgame(rules, dice, dice.randint(8, 18)))
        plain = exact.search_position(start, exact.Budget(5000), pruned=False).verdict
        if (free := unlimited(start)) and plain != "unknown":
            for each in (start, free):
                assert exact.search_position(each, exact.Budget(10**6)).verdict == plain
            verdicts[plain] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 10
