"""Winning lines are made short, unless only the verdict is wanted."""

import random
from collections import Counter

import pytest

import patience_widget as pw
from patience_widget.engine.legality import legal_shifts
from patience_widget.engine.lines import Line
from patience_widget.play import solving
from patience_widget.play.state import position_of
from patience_widget.solver.exact import shortcuts, shortening
from patience_widget.solver.exact.search import Budget, search_position, shortened_win
from patience_widget.solver.exact.shortcut_packing import suits_shortcut_search
from patience_widget.solver.exact.slicing import finished

from .positions import position, suit_run
from .strategies import small_rules


def wins(state, moves):
    game = pw.Game(state)
    game.play(moves)
    return game.status == "won"


def win_from(start, positions=100_000):
    return search_position(start, Budget(positions)).line


def roundabout_win(name, deal, detours):
    """A win with moves there and back again put in."""
    win, dice = win_from(position_of(pw.Game(name, deal).state)), random.Random(1)
    line = Line(win.positions[0])
    for shift in win.shifts:
        for _ in range(detours):
            there = dice.choice(legal_shifts(line.end))
            trial, back = Line(line.end), there._replace(source=there.target, target=there.source)
            if trial.play(there) and trial.play(back) and trial.end == line.end:
                line = line.then(trial.shifts)
        assert line.play(shift)
    return line, len(win.shifts)


def test_a_stock_that_is_in_order_is_played_in_one_pass():
    state = position(
        "klondike-one",
        S=" ".join(rank + suit for rank in "QJT987" for suit in "CSHD"),
        **{f"F{n}": suit_run(suit, "A23456") for n, suit in enumerate("CSHD", 1)},
        **{f"T{n}": f"K{suit}" for n, suit in enumerate("CSHD", 1)},
    )
    moves = pw.solve(state).moves
    assert len(moves) == 52
    assert wins(state, moves)
    assert len(pw.Game(state).hint(peek=True).line) == 52


def test_draw_one_klondike_takes_few_moves_and_repeats():
    games = [pw.Game("klondike-one", deal) for deal in (1, 2, 3)]
    lines = [pw.solve(game).moves for game in games]
    assert all(wins(game.state, moves) for game, moves in zip(games, lines, strict=True))
    assert max(map(len, lines)) < 140
    assert pw.solve(games[0]).moves == lines[0]


def test_without_shortening_the_verdict_is_the_same_and_the_line_still_wins(monkeypatch):
    games = [pw.Game(name, 1) for name in ("klondike", "canfield", "freecell")]
    short = [pw.solve(game) for game in games]
    monkeypatch.delattr(solving, "shortened_win")
    for game, solution in zip(games, short, strict=True):
        rough = pw.solve(game, shorten=False)
        assert (rough.verdict, rough.searched) == (solution.verdict, solution.searched)
        assert len(rough.moves) >= len(solution.moves)
        assert wins(game.state, rough.moves) == (rough.verdict == "winnable")


@pytest.mark.parametrize("value", [0, None, "no"])
def test_shorten_is_true_or_false(value):
    with pytest.raises(pw.PatienceError, match="shorten must be True or False"):
        pw.solve(pw.Game("klondike", 1), shorten=value)


def test_the_engine_accepts_the_shortcuts_under_any_rules():
    dice, counts = random.Random(5), Counter()
    while counts["tried"] < 30:
        start = position_of(pw.Game(small_rules(dice), dice.randrange(1000)).state)
        if suits_shortcut_search(start) and (line := win_from(start, 2000)) and line.shifts:
            quicker = finished(shortcuts.with_shortcuts(line, lambda: True, False, 1000, 100))
            assert quicker, start.table.rules
            assert Line(start).then(quicker.shifts).end.is_won()
            counts.update(tried=1, shorter=len(quicker.shifts) < len(line.shifts))
    assert counts["shorter"] > 7


@pytest.mark.parametrize(("name", "deal"), [("spider-one", 1), ("freecell", 1)])
def test_a_long_line_loses_its_detours(name, deal):
    line, direct = roundabout_win(name, deal, 12)
    assert len(line.shifts) > 4 * direct
    assert len(shortened_win(line, Budget(100_000)).shifts) <= direct
    assert len(shortening.shortened(line).shifts) < 1.2 * direct


def test_leaving_moves_out_stops_when_its_work_is_done(monkeypatch):
    line, _ = roundabout_win("freecell", 1, 12)
    monkeypatch.setattr(shortening, "_WORK", 500)
    partly = shortening.shortened(line)
    assert len(line.shifts) / 2 < len(partly.shifts) < len(line.shifts)
    assert Line(line.positions[0]).then(partly.shifts).end.is_won()


def test_with_no_time_left_the_line_is_as_it_was():
    line = win_from(position_of(pw.Game("klondike-one", 1).state))
    assert shortened_win(line, Budget(100_000, timeout=0)).shifts == line.shifts
