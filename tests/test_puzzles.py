"""Puzzles: turning points of dealt games, and composed endings."""

import random
import re

import pytest

import patience_widget as pw
from patience_widget.engine.compiler import table_for
from patience_widget.formats.notation import line_text
from patience_widget.lessons import puzzles
from patience_widget.play.state import state_of
from patience_widget.solver.turning_points import Wanted, turning_points


@pytest.mark.parametrize(
    ("name", "cards"), [("canfield", None), ("corona", None), ("klondike", 14), ("freecell", 20)]
)
def test_in_a_puzzle_exactly_one_move_keeps_the_win(name, cards):
    for step in pw.find_puzzles(name, 1 if name == "corona" else 2, cards=cards).steps:
        assert step.text.startswith("This ending is composed" if cards else "This is deal")
        state = pw.State.parse(str(step.position))
        verdicts = {str(m): pw.solve(state.after(m)).verdict for m in state.legal_moves()}
        assert verdicts == {step.goal: "winnable"} | dict.fromkeys(step.wrong, "unwinnable")
        assert step.wrong


def test_a_seed_gives_the_same_puzzles():
    first, again, other = (pw.find_puzzles(count=2, seed=seed).steps for seed in (1, 1, 2))
    assert first == again != other


def test_a_turning_point_is_reached_by_playing_its_deal():
    table = table_for(pw.GAMES["canfield"])
    points = turning_points(table, Wanted(None, may_wait=False), random.Random(2), 10**7)
    for _ in range(3):
        point = next(points)
        game = pw.Game("canfield", point.deal)
        game.play(line_text(table, point.line.shifts))
        assert game.state == state_of(point.line.end)
        assert len(game.state.legal_moves()) >= 3


def test_turning_points_name_their_deals_and_come_easiest_first():
    steps = pw.find_puzzles("canfield", 5).steps
    grades = [step.title.split(": ")[1] for step in steps]
    assert grades == sorted(grades, key=["easy", "medium", "hard"].index)
    assert len(set(grades)) > 1
    assert len({re.match(r"This is deal (\d+),", step.text)[1] for step in steps}) == 5


@pytest.mark.parametrize(("name", "grade"), [("canfield", "medium"), ("klondike", "hard")])
def test_a_graded_puzzle_has_three_choices_and_tells_the_truth_about_each(name, grade):
    for step in pw.find_puzzles(name, 1, difficulty=grade).steps:
        assert step.title.endswith(grade)
        state = step.position
        assert {step.goal, *step.wrong} == set(map(str, state.legal_moves()))
        losing = [move for move, reply in step.wrong.items() if "no line of play wins" in reply]
        assert len(losing) >= 2
        assert {pw.solve(state.after(move)).verdict for move in losing} == {"unwinnable"}
        assert pw.solve(state.after(step.goal)).verdict == "winnable"
        waits = set(step.wrong) - set(losing)
        assert all(re.match(r"turn|redeal|F", move) for move in waits)
        assert ("Leave the stock alone" in step.text) == bool(waits)


def test_an_ending_says_that_it_is_composed_and_has_the_cards_asked_for():
    (step,) = pw.find_puzzles("freecell", 1, cards=20).steps
    assert step.text.startswith("This ending is composed.")
    assert sum(map(len, step.position.foundations)) == 52 - 20


def test_a_grade_that_is_not_found_is_not_replaced_by_an_ending(monkeypatch):
    monkeypatch.setattr(puzzles, "_MOST_WORK", 1000)
    with pytest.raises(pw.PatienceError, match="seldom has a turning point that is hard"):
        pw.find_puzzles("corona", 1, difficulty="hard")


def test_an_ending_stands_in_where_no_turning_point_is_found(monkeypatch):
    monkeypatch.setattr(puzzles, "_BRIEF_WORK", 1000)
    assert pw.find_puzzles("corona", 1).steps[0].text.startswith("This ending is composed.")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"difficulty": "hardest"}, "'hard'"), ({"difficulty": "easy", "cards": 12}, "not both")],
)
def test_a_muddled_request_is_refused(options, message):
    with pytest.raises(pw.PatienceError, match=message):
        pw.find_puzzles(**options)
