"""Easy, medium and hard deals, and the deal of the day."""

import datetime
import zlib
from itertools import count

import pytest

import patience_widget as pw
from patience_widget.solver import difficulty
from patience_widget.solver.daily import kept_deals
from patience_widget.solver.deal_picking import deal_picker
from patience_widget.solver.exact import slicing

DAY = datetime.date(2027, 1, 15)
HOPELESS = pw.GAMES["bakers-game"].replace(cells=0, movable="card", build="nothing")
RELEASED_GAMES, RELEASED_LISTS = 83, 3400014575


def daily(rules, day=DAY):
    return deal_picker(rules, "daily", (), day)()


def is_winnable(game):
    return pw.solve(game, shorten=False).verdict == "winnable"


@pytest.mark.parametrize("grade", difficulty.DIFFICULTIES)
def test_a_graded_deal_is_winnable_and_has_a_number(grade):
    game = pw.Game("canfield", difficulty=grade)
    assert game.state == pw.Game("canfield", game.seed).state
    assert is_winnable(game)


def test_the_grades_are_in_order():
    picks = [difficulty.graded_deals(pw.GAMES["canfield"], count(n * 100)) for n in range(3)]
    assert all(len(set(pick.values())) == 3 for pick in picks)
    easy, medium, hard = (
        pw.simulate("canfield", [pick[grade] for pick in picks], "beginner", progress=False)
        for grade in difficulty.DIFFICULTIES
    )
    assert easy.win_rate > medium.win_rate >= hard.win_rate


def test_grading_in_slices_picks_the_same_deal(monkeypatch):
    monkeypatch.setattr(slicing, "_SLICE_SECONDS", 0.005)
    pick = deal_picker(pw.GAMES["canfield"], "hard", count(1))
    sliced, pauses = slicing.Sliced(pick), 0
    while True:
        try:
            number = sliced.advance()
            break
        except slicing.Paused:
            pauses += 1
    assert pauses
    assert number == pick()


@pytest.mark.parametrize("asked", [{"difficulty": "easy"}, {"seed": "daily"}])
def test_rules_with_no_winnable_deal_are_refused(asked):
    with pytest.raises(pw.PatienceError, match="No winnable deal was found in 200 tries"):
        pw.Game(HOPELESS, **asked)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"difficulty": "eazy"}, "Did you mean 'easy'"),
        ({"difficulty": "easy", "seed": 3}, "difficulty picks the deal"),
        ({"difficulty": "easy", "seed": "daily"}, "difficulty picks the deal"),
        ({"seed": "dayly"}, "Did you mean 'daily'"),
    ],
)
def test_a_faulty_request_names_its_fault(asked, cause):
    with pytest.raises(ValueError, match=cause):
        pw.Game("canfield", **asked)


def test_a_daily_game_is_saved_under_its_number():
    before = daily(pw.GAMES["corona"], datetime.date.today())
    game = pw.Game("corona", " Daily ")
    assert game.seed in (before, daily(pw.GAMES["corona"], datetime.date.today()))
    assert pw.Game.parse(game.to_text()).seed == game.seed


def test_daily_deals_never_change():
    assert kept_deals().keys() == pw.GAMES.keys(), "run python -m benchmarks.daily_deals"
    released = sorted(list(kept_deals().items())[:RELEASED_GAMES])
    assert zlib.crc32(repr(released).encode()) == RELEASED_LISTS
    days = DAY, DAY + datetime.timedelta(1), DAY.replace(year=2040)
    assert [daily(pw.GAMES["canfield"], day) for day in days] == [346373, 346375, 346878]


@pytest.mark.parametrize("name", ["canfield", "corona", "klondike", "freecell", "golf", "clock"])
def test_a_daily_deal_is_winnable(name):
    assert is_winnable(pw.Game(name, daily(pw.GAMES[name])))


def test_house_rules_have_a_daily_deal_of_their_own():
    rules = pw.GAMES["canfield"].replace(turn=1)
    assert daily(rules) == daily(rules) != daily(rules, DAY + datetime.timedelta(1))
    assert is_winnable(pw.Game(rules, daily(rules)))
