import math
import random
from functools import partial
from itertools import product

import matplotlib
import pytest
from matplotlib import pyplot

import patience_widget as pw
from patience_widget.lab.intervals import paired_difference, wilson

from .test_simulate import first_move, played, simulate

compare = partial(pw.compare, progress=False)
matplotlib.use("agg")


def pairs(both, ours, theirs, neither):
    kinds = zip(product(("won", "lost"), repeat=2), (both, ours, theirs, neither), strict=True)
    return [kind for kind, count in kinds for _ in range(count)]


@pytest.mark.parametrize(("wins", "deals"), [(0, 20), (1, 29), (81, 263), (1000, 1000)])
def test_wilsons_bounds_are_where_the_score_test_just_fails(wins, deals):
    low, high = wilson(wins, deals)
    assert (low == 0, high == 1) == (wins == 0, wins == deals)
    for bound in {low, high} - {0, 1}:
        error = math.sqrt(bound * (1 - bound) / deals)
        assert abs(wins / deals - bound) / error == pytest.approx(1.959964)


def test_the_p_value_is_the_exact_sign_test():
    difference = paired_difference(pairs(36, 12, 2, 0))
    assert difference.p_value == pytest.approx(2 * (1 + 14 + 91) / 2**14)
    assert (difference.estimate, difference.gained, difference.dropped) == (0.2, 12, 2)
    assert difference.interval == pytest.approx((0.0569, 0.3404), abs=1e-4)
    assert paired_difference(pairs(5, 3, 3, 5)).p_value == 1


@pytest.mark.parametrize("shares", [(0.5, 0.2, 0.05, 0.25), (0.1, 0.05, 0.05, 0.8)])
def test_the_paired_interval_covers_the_truth_19_times_in_20(shares):
    dice, truth = random.Random(1), shares[1] - shares[2]
    runs = (dice.choices(pairs(1, 1, 1, 1), shares, k=200) for _ in range(1000))
    intervals = [paired_difference(run).interval for run in runs]
    assert 930 <= sum(low <= truth <= high for low, high in intervals) <= 975


def test_a_difference_holds_however_the_undecided_deals_would_go():
    known = pairs(10, 12, 1, 10)
    wide = paired_difference([*known, ("undecided", "won"), *[("lost", "undecided")] * 3])
    assert (wide.gained, wide.dropped, wide.estimate) == (12, 1, 11 / 37)
    for one, *rest in product(("won", "lost"), repeat=4):
        each = paired_difference([*known, (one, "won"), *(("lost", other) for other in rest)])
        assert wide.interval[0] <= each.interval[0] < each.interval[1] <= wide.interval[1]
        assert each.p_value <= wide.p_value


def test_rule_sets_meet_the_same_deals():
    easy = pw.GAMES["canfield"].replace(turn=1)
    both = compare(["canfield", easy], 40, player="greedy")
    assert list(both) == ["canfield", "canfield (turn=1)"]
    assert played(both["canfield (turn=1)"]) == played(simulate(easy, 40))
    hard_wins, easy_wins = (set(results.deals("won")) for results in both.values())
    difference, row = both.difference(), both.to_frame().loc["canfield (turn=1)"]
    assert difference[3:] == (len(easy_wins - hard_wins), len(hard_wins - easy_wins))
    assert (row["won"], row["difference"]) == (len(easy_wins), difference.estimate)
    assert 0 < row["difference_low"] < row["difference"] < row["difference_high"]
    assert both.difference("canfield", "canfield (turn=1)").estimate == -difference.estimate


def test_labels():
    def labels(rules, players):
        return list(compare(rules, 1, players))

    def quits(view, when):
        return None

    assert labels("rainbow", [lambda v: None, lambda v: None]) == ["lambda", "lambda 2"]
    assert labels("rainbow", [first_move, partial(quits, when=2)]) == [
        "first_move",
        "quits(when=2)",
    ]
    assert labels({1: "rainbow", 3: "chameleon"}, ["greedy", "random"]) == [
        "1, greedy",
        "1, random",
        "3, greedy",
        "3, random",
    ]


def test_finished_runs_are_paired_on_the_deals_that_they_share():
    old, new = simulate("rainbow", 5), simulate("rainbow", [9, 4, 2], "random")
    assert [each.deals() for each in pw.Comparison({"a": old, "b": new}).values()] == [[2, 4]] * 2
    for call, words in [
        (lambda: pw.Comparison({"a": old, "b": simulate("rainbow", [6])}), "no deal in common"),
        (lambda: pw.Comparison([old, new]), "a dict of two or more"),
        (lambda: pw.Comparison({"old": old, "new": new})["neww"], "Did you mean 'new'"),
        (lambda: compare("rainbow", 2, "greedy"), "at least two"),
        (lambda: compare("rainbow", 2, "greedy", player="fair"), "not both"),
    ]:
        with pytest.raises(pw.PatienceError, match=words):
            call()


def test_the_plots_show_the_figures_and_users_text_stays_text():
    name = r"<b>$\bad$ & co"
    rules = pw.GAMES["rainfall"].replace(name=name)
    players = {name: "greedy", "first": first_move, "solver": "solver"}
    all_three = compare(rules, 12, players, max_positions=300)
    for shown in (all_three, all_three[name], all_three["solver"]):
        assert "<b>" not in shown._repr_html_()
        assert "&lt;b&gt;" in shown._repr_html_()
        assert name in repr(shown)
        shown.plot().canvas.draw()

    results = all_three[name]
    rate, spread = results.plot().axes
    assert rate.lines[0].get_ydata()[-1] == pytest.approx(100 * results.win_rate)
    assert sum(bar.get_height() for bar in spread.patches) == 12
    rates, differences = all_three.plot().axes
    assert list(rates.lines[0].get_xdata()) == [100 * bound for bound in results.interval]
    low, high = all_three.difference("first").interval
    assert list(differences.lines[0].get_xdata()) == [100 * low, 100 * high]
    pyplot.close("all")


def test_a_label_given_as_a_number_is_found_by_that_number():
    one = pw.GAMES["canfield"].replace(turn=1)
    sweep = pw.compare({1: one, 3: "canfield"}, 3, progress=False)
    assert (sweep[1].rules, sweep.difference(1, 3)) == (one, sweep.difference("1", "3"))
