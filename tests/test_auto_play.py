import random

import patience_widget as pw
from patience_widget.engine.lines import Line
from patience_widget.play.state import position_of
from patience_widget.solver.assist import safe_shifts
from patience_widget.solver.exact.search import Budget, search_position

from .strategies import small_rules, wander


def verdict(position):
    return search_position(position, Budget(5000), pruned=False).verdict


def test_auto_play_never_loses_a_game_that_could_be_won():
    dice, tried = random.Random(1), 0
    for number in range(400):
        rules = small_rules(dice)
        if rules.redeal_by == "shuffling":
            continue  # any move at all changes what a shuffle gives
        start = position_of(wander(pw.Game(rules, number), dice, dice.randrange(6)).state)
        line = Line(start).then(safe_shifts(start))
        if line.shifts and verdict(start) == "winnable":
            assert verdict(line.end) != "unwinnable", (rules, number)
            tried += 1
    assert tried > 50


def put_up(game, *lines):
    start = position_of(pw.State.parse("\n".join(lines), fill=True, rules=game))
    return {str(start.piles[shift.source][-1]) for shift in list(safe_shifts(start))[:1]}


def test_a_card_stays_down_while_one_that_is_out_may_come_back_onto_it():
    lines = "F: 4H 4D 4C AS", "T1: 5C"
    assert not put_up("klondike", *lines)
    assert put_up(pw.GAMES["klondike"].replace(take_back=False), *lines) == {"5C"}


def test_a_card_stays_down_while_a_group_may_need_it():
    assert not put_up("alaska", "T1: AD", "T2: [] 2D 9S")
