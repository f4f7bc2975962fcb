import _thread
import json
import random
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import patience_widget as pw
from patience_widget.engine.effects import played
from patience_widget.engine.legality import legal_shifts
from patience_widget.engine.lines import Line
from patience_widget.engine.progress import position_key
from patience_widget.play.state import position_of
from patience_widget.solver.exact import packing, prunings, restarts
from patience_widget.solver.exact import search as exact

from .plain_search import can_win, endgame
from .positions import position, stuck_canfield
from .strategies import MECHANICS, SWITCHES, familiar_rules, house_rules, small_rules, wander

SMALL = SWITCHES | {"piles": [1, 2, 3], "cells": [0, 0, 1], "reserve": [0, 3]}
# Every switch that may differ among the games which the canfield search takes on.
CANFIELDS = {
    name: SWITCHES[name]
    for name in ("turn", "last_cards", "bases_compulsory", "win", "build_on_base")
} | {"piles": [1, 2, 3, 4], "refill": [None, "reserve"], "gaps": ["any", "reserve-or-tableau"]}
# With no stock to speak of, lost only after a very long search.
HARD = pw.Game(pw.GAMES["corona"].replace(piles=5, depth=7), 1)


def replayed(state, moves):
    for move in moves:
        state = state.after(move)
    return state


def canfield_rules(dice):
    rules = pw.GAMES["canfield-classic"]
    return rules.replace(**{name: dice.choice(values) for name, values in CANFIELDS.items()})


@pytest.mark.parametrize("name", MECHANICS)
def test_solutions_win_and_hold_no_aimless_move(name):
    games = (pw.Game(name, seed) for seed in range(1, 100))
    game, solution = next(
        (g, s) for g in games if (s := pw.solve(g, max_positions=50_000)).verdict == "winnable"
    )
    moves, states = solution.moves, [game.state]
    for move in moves:
        assert not states[-1].is_won
        states.append(states[-1].after(move))
    assert states[-1].is_won
    assert len(set(states)) == len(states)
    for index in range(len(moves)):
        for dropped in (1, 2):
            with suppress(pw.IllegalMove):
                assert not replayed(states[index], moves[index + dropped :]).is_won


def test_positions_that_are_already_decided():
    won = position("canfield", F1="QD", T1="9C")
    assert (pw.solve(won).verdict, pw.solve(won).moves) == ("winnable", ())
    assert (pw.solve(stuck_canfield()).verdict, pw.solve(stuck_canfield()).moves) == (
        "unwinnable",
        (),
    )


@pytest.mark.parametrize("kind", ["any rules", "klondike", "canfield", "canfield, relaxed at once"])
def test_verdicts_agree_with_a_plain_search_over_the_engine(kind, monkeypatch):
    dice, verdicts = random.Random(kind), Counter()
    if "relaxed" in kind:
        monkeypatch.setattr(exact, "_EASY", 1)
    for _ in range(150 if kind == "klondike" else 250):
        rules = familiar_rules(dice, SMALL) if kind == "any rules" else canfield_rules(dice)
        if kind == "klondike":
            rules = pw.GAMES[kind].replace(turn=dice.choice([1, 3]), redeals=dice.choice([None, 1]))
        with suppress(pw.PatienceError):
            rules = rules.replace(piles=min(rules.piles, dice.randint(1, 4)))
        state = endgame(rules, dice, dice.randint(8, 20))
        solution, expected = pw.solve(state, max_positions=50_000), can_win(state, 1500)
        assert replayed(state, solution.moves).is_won == (solution.verdict == "winnable")
        if expected is not None:
            assert solution.verdict == ("winnable" if expected else "unwinnable"), str(state)
        verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > 30


def test_verdicts_on_short_packs_agree_with_a_plain_search_under_any_rules():
    dice, verdicts = random.Random(1), Counter()
    for number in range(200):
        state = pw.Game(small_rules(dice), number).state
        solution, expected = pw.solve(state, max_positions=20_000), can_win(state, 300)
        assert replayed(state, solution.moves).is_won == (solution.verdict == "winnable")
        if expected is not None and solution.verdict != "unknown":
            assert solution.verdict == ("winnable" if expected else "unwinnable"), str(state)
            verdicts[expected] += 1
    assert min(verdicts[True], verdicts[False]) > 30


def test_the_prunings_agree_with_the_kernel_without_them_on_larger_positions():
    dice, verdicts = random.Random(1), Counter()
    for number in range(300):
        other = pw.GAMES[dice.choice(["canfield-strict", "klondike", "freecell", "rainbow"])]
        rules = canfield_rules(dice) if number % 3 else other.replace(piles=4)
        state = endgame(rules, dice, 40) if number % 2 else pw.Game(rules, number).state
        plain = exact.search_position(
            position_of(state), exact.Budget(20_000), pruned=False
        ).verdict
        if plain != "unknown":
            assert exact.search_position(position_of(state), exact.Budget(10**6)).verdict == plain
        verdicts[plain] += 1
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 30


def test_the_kernel_makes_the_engines_moves():
    dice, compared = random.Random(4), 0
    for number in range(200):
        start = position_of(
            wander(pw.Game(house_rules(dice), number), dice, dice.randrange(80)).state
        )
        if start.is_won():
            continue
        search, packed = (
            packing.new_search(start, 2000, 2**26, pruned=False),
            bytes(packing.pack(start)),
        )
        search.start(packed)
        search.advance(2000, 1)
        lines = [
            Line(start).then(packing.unpacked_shifts(start.table, search.line(packed, node)))
            for node in range(1, search.count)
        ]
        # A lift is the same as its cards one by one.
        singly = [
            s for s in legal_shifts(start) if s.size == 1 or s.target not in start.table.foundations
        ]
        expected = {position_key(played(start, shift)) for shift in singly} - {position_key(start)}
        assert {position_key(line.end) for line in lines} - {position_key(start)} == expected, (
            start.table.rules
        )
        compared += len(expected)
    assert compared > 400


def test_a_pruning_is_off_where_its_rules_do_not_hold():
    classic = pw.GAMES["canfield-classic"]
    assert prunings.suits_canfield_search(position_of(pw.Game(classic, 1).state))
    for change in ({"take_back": True}, {"redeals": 2}, {"packs": 2}, {"build_on_base": True}):
        assert not prunings.suits_canfield_search(
            position_of(pw.Game(classic.replace(**change), 1).state)
        )
    assert not prunings.suits_canfield_search(position_of(position(classic, F1="AC", T1="5C 9C")))


def test_each_limit_ends_in_unknown_and_a_budget_repeats_exactly():
    limited = pw.solve(HARD, max_positions=5000)
    assert (limited.verdict, limited.moves, limited.searched) == ("unknown", (), 5000)
    assert pw.solve(HARD, timeout=0.01).verdict == "unknown"
    full = pw.solve(HARD, max_positions=10**9, max_memory_mb=16)
    assert (full.verdict, 10_000 < full.searched < 200_000) == ("unknown", True)
    game = pw.Game("canfield-classic", 1)
    assert pw.solve(game, max_positions=10**5) == pw.solve(game.state, max_positions=10**5)


def test_an_interrupt_stops_the_search(request):
    # A process that a shell starts in the background ignores interrupts.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        pw.solve(HARD, timeout=60)


ANSWERS = """
import json, patience_widget as pw
answers = []
for name, seed, positions in [*((name, 2, 1000) for name in %r), ("canfield-classic", 40536, 9000)]:
    solution = pw.solve(pw.Game(name, seed), max_positions=positions)
    answers.append([solution.verdict, solution.searched, list(map(str, solution.moves))])
for name, moves in (("canfield-classic", "turn " * 12), ("corona", "")):
    game = pw.Game(name, 1)
    game.play(moves)
    answers.append(repr(game.hint()))
for name in ("canfield", "corona", "montana"):
    answers.append(vars(pw.View(pw.Game(name, 1)).rollouts(count=3, max_moves=200, seed=1)))
print(json.dumps([pw.KERNEL, answers]))
"""


def test_the_compiled_and_interpreted_kernels_give_the_same_answers(tmp_path):
    package = Path(pw.__file__).parent
    shutil.copytree(
        package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    (tmp_path / "cython.py").write_text("raise ImportError")
    (compiled, answers), (interpreted, same) = (
        json.loads(subprocess.check_output([sys.executable, "-c", ANSWERS % MECHANICS], cwd=folder))
        for folder in (package.parent, tmp_path)
    )
    assert (compiled, interpreted) == ("compiled", "interpreted"), "this test needs a C compiler"
    assert answers == same


def test_restarts_win_deals_that_one_search_does_not_and_keep_to_the_limit(monkeypatch):
    def solutions():
        games = (pw.Game("simple-simon", seed) for seed in range(1, 21))
        return [pw.solve(game, max_positions=110_000, shorten=False) for game in games]

    restarted = solutions()
    monkeypatch.setattr(restarts, "MOST", 0)
    undecided = [sum(s.verdict == "unknown" for s in each) for each in (restarted, solutions())]
    assert undecided[0] < undecided[1]
    assert max(each.searched for each in restarted) <= 110_000


def test_accordion_is_nearly_always_won_within_a_hints_search():
    games = (pw.Game("accordion", seed) for seed in range(1, 11))
    assert sum(pw.solve(game, max_positions=100_000).verdict == "winnable" for game in games) > 7


def test_a_winnable_deal():
    for _ in range(5):
        assert pw.solve(pw.Game("canfield-classic", winnable=True)).verdict == "winnable"
    with pytest.raises(pw.PatienceError, match="No winnable deal"):
        pw.Game(pw.GAMES["canfield-classic"].replace(piles=1, redeals=0), winnable=True)


def test_back_to_the_last_winnable_position():
    game, dice = pw.Game("canfield-classic", 1), random.Random(1)
    while pw.solve(game).verdict == "winnable":
        game.play(dice.choice(game.state.legal_moves()))
    last = len(game.moves) - 1
    game.play(game.state.legal_moves()[0])
    assert (game.back_to_winnable(), len(game.moves), game.back_to_winnable()) == (2, last, 0)
    with pytest.raises(pw.PatienceError, match="even from the deal"):
        pw.Game(stuck_canfield()).back_to_winnable()


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: pw.solve("canfield"), "takes a State or a Game"),
        (lambda: pw.solve(HARD, timeout=-1), "number of seconds"),
        (lambda: pw.solve(HARD, timeout=float("nan")), "number of seconds"),
        (lambda: pw.solve(HARD, timout=1), "Did you mean 'timeout'"),
        (lambda: pw.solve(HARD, max_positions=0), "whole number"),
        (lambda: pw.Game("corona", 1, winnable=True), "picks the deal"),
        (lambda: HARD.hint(peak=True), "Did you mean 'peek'"),
    ],
)
def test_bad_arguments(act, message):
    with pytest.raises(pw.PatienceError, match=message):
        act()
