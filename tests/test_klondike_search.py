"""The prunings of games like Klondike, each on a position that needs it to be right."""

import random
from collections import Counter
from contextlib import suppress

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.play.state import position_of
from patience_widget.solver.exact import search as exact
from patience_widget.solver.exact.prunings import prunings, suits_klondike_search

from .plain_search import endgame
from .positions import position, suit_run
from .strategies import SWITCHES, wander

KLONDIKE = pw.GAMES["klondike-one"]
FREE_SWITCHES = (
    *("reserve", "depth", "face_down", "turn", "last_cards", "redeals"),
    *("bases_dealt", "bases_compulsory", "take_back", "win"),
)


def suits(state):
    return suits_klondike_search(position_of(state))


def test_verdicts_agree_with_the_unpruned_kernel_under_any_other_switches():
    dice, verdicts = random.Random(7), Counter()
    for _ in range(300):
        rules = KLONDIKE.replace(piles=dice.randint(3, 6), turn=dice.choice([1, 3]))
        for name in dice.sample(FREE_SWITCHES, dice.choice([0, 2, 6])):
            with suppress(pw.PatienceError):
                changed = rules.replace(**{name: dice.choice(SWITCHES[name])})
                rules = changed if prunings(table_for(changed)).many_redeals else rules
        game = pw.Game(endgame(rules, dice, dice.randint(12, 36)))
        state = wander(game, dice, dice.randrange(20)).state
        verdicts[suits(state)] += 1
        plain = exact.search_position(position_of(state), exact.Budget(20_000), pruned=False)
        if plain.verdict != "unknown":
            pruned = exact.search_position(position_of(state), exact.Budget(10**6))
            assert pruned.verdict == plain.verdict, str(state)
        verdicts[plain.verdict] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"], verdicts[True]) > 50


def test_other_games_get_none_of_them():
    for change in ({"gaps": "any"}, {"packs": 2}, {"build": "any-suit"}, {"cells": 1}):
        assert not suits(pw.Game(KLONDIKE.replace(**change), 1).state)


def test_a_card_above_both_its_carriers_and_a_lower_card_of_its_suit_loses_at_once():
    solution = pw.solve(position(KLONDIKE, T1="[8S 8C 3H] 7H"))
    assert (solution.verdict, solution.searched) == ("unwinnable", 1)
    assert pw.solve(position(KLONDIKE, T1="[8S 3H] 7H")).verdict == "winnable"


def test_a_carrier_may_come_back_from_a_foundation():
    low = "A23456"
    piles = {
        "F1": suit_run("C", low + "78"),
        "F2": suit_run("S", low + "78"),
        "F3": suit_run("H", "A2345"),
        "F4": suit_run("D", low),
        "T1": "[6H] 7H",
        "T2": "9D",
    }
    assert pw.solve(position(KLONDIKE, **piles)).verdict == "winnable"
    assert pw.solve(position(KLONDIKE.replace(take_back=False), **piles)).verdict == "unwinnable"


def test_a_run_moves_to_the_twin_so_that_its_carrier_can_go_up():
    low = "A234567"
    state = position(
        KLONDIKE.replace(take_back=False),
        F1=suit_run("C", low),
        F2=suit_run("S", "A2"),
        F3=suit_run("H", "A2"),
        T1="[3H 3S] 8C 7H",
        T2="[9D 9H] 8S",
    )
    moves = [str(move) for move in pw.solve(state).moves]
    assert moves.index("T1-T2") < moves.index("T1-F")
