"""Hints never come back to a position, and they know when there is nowhere to go."""

import random
from collections import Counter

import patience_widget as pw
from patience_widget.engine.legality import stock_move
from patience_widget.engine.lines import Line
from patience_widget.engine.masking import masked
from patience_widget.engine.progress import is_progress, is_stuck
from patience_widget.formats.notation import to_move, to_shift
from patience_widget.play.state import position_of
from patience_widget.solver import hints
from patience_widget.solver.fair.far_progress import far_progress, is_over
from patience_widget.solver.fair.plans import Plan
from patience_widget.solver.fair.retracing import without_retracing

from .positions import position
from .strategies import small_rules, wander


def klondike(**more):
    """5♣ can go up, and 4♥ needs it. 9♥ can move only if there is a black ten."""
    piles = {"F1": "AC 2C 3C 4C", "T1": "[KD] 6H 5C", "T2": "[KS] 4H", "T3": "[] TC 9H", **more}
    return position("klondike", **piles, rest="T7")


def line_of(start, moves):
    line = Line(start)
    for move in moves.split():
        assert line.play(to_shift(line.end, move))
    return line


def words(line):
    return " ".join(str(to_move(line.end.table, shift)) for shift in line.shifts)


def hinted_with(monkeypatch, state, *wishes):
    """The hints, if each plan in turn would make the moves of one wish."""
    game, made = pw.Game(state), []
    plans, known = {}, masked(position_of(state))
    for wish in wishes:
        plans[known] = Plan(line := line_of(known, wish), "judgement")
        known = line.end
    monkeypatch.setattr(hints, "fair_plan", plans.get)
    promised = [str(move) for move in game.hint().line]
    while (hint := game.hint()) and hint.move:
        made.append(str(hint.move))
        game.play(hint)
    assert made == promised
    return " ".join(made)


def test_a_circle_is_cut_out_of_a_line():
    line = line_of(position_of(klondike(T4="TS")), "T1-F T3-T4 T4-T3 T3-T4 F1-T1 T2-T1")
    assert words(without_retracing(line, ())) == "T1-F T3-T4 F1-T1 T2-T1"


def test_a_plan_goes_round_a_position_that_the_last_plan_passed(monkeypatch):
    made = hinted_with(monkeypatch, klondike(T4="TS"), "T1-F", "F1-T1 T3-T4 T2-T1")
    assert made == "T1-F T3-T4 F1-T1 T2-T1"


def test_a_plan_with_no_way_round_gives_way_to_the_next_best(monkeypatch):
    state = klondike(T5="[KH] AD")
    assert hinted_with(monkeypatch, state, "T1-F", "F1-T1 T2-T1") == "T1-F T5-F"


def test_a_player_who_arrives_alone_may_be_sent_back():
    game = pw.Game(klondike())
    game.play("T1-F")
    assert [str(move) for move in game.hint().line] == ["F1-T1", "T2-T1"]


def test_the_kernel_finds_the_progress_that_the_engine_does():
    dice, counts = random.Random(8), Counter()
    for number in range(200):
        game = wander(pw.Game(small_rules(dice), number), dice, dice.randrange(40))
        now = position_of(game.state)
        if (stuck := is_stuck(now, 150)) is None:
            continue
        assert is_over(now) == bool(now.is_won() or stuck)
        turning_helps = now.table.reshuffles or (now.unseen_stock and stock_move(now))
        if not (now.is_won() or turning_helps):
            line = far_progress(known := masked(now)).line
            assert (line is None) == stuck, game.state
            assert stuck or is_progress(known, line.end)
            counts[stuck] += 1
    assert min(counts[True], counts[False]) > 10
