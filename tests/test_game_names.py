import pytest

import patience_widget as pw
from patience_widget.engine.games import title

from .page import Page


def test_canfield_and_the_corona_come_first():
    assert list(pw.GAMES)[:2] == ["canfield", "corona"]
    assert len(pw.GAMES) == 83


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Scorpion", "scorpion"),
        ("Napoleon at St. Helena", "forty-thieves"),
        ("Gaps", "montana"),
        ("Three Peaks", "tri-peaks"),
        ("TriPeaks", "tri-peaks"),
        ("Spider 1 suit", "spider-one"),
        ("Spider (2 Suits)", "spider-two"),
        ("Baker\u2019s Dozen", "bakers-dozen"),
        ("Will o' the Wisp", "will-o-the-wisp"),
        ("Streets & Alleys", "streets-and-alleys"),
        ("Mrs. Mop", "mrs-mop"),
    ],
)
def test_a_game_is_found_by_the_names_that_people_use(typed, name):
    assert pw.GAMES[typed].name == name


def test_every_title_opens_its_game():
    assert all(pw.GAMES[title(rules)] is rules for rules in pw.GAMES.values())


@pytest.mark.parametrize(
    ("typed", "near"),
    [("scorpian", "scorpion"), ("Pyramid Solitaire", "pyramid"), ("thieves", "forty-thieves")],
)
def test_a_near_name_is_suggested(typed, near):
    with pytest.raises(pw.PatienceError, match=f"Did you mean '{near}'"):
        pw.Game(typed)


@pytest.mark.parametrize(
    "typed", ["chess", "poker", "osmosis", "carpet", "crescent", "penguin", "sultan"]
)
def test_a_far_name_gets_no_guess(typed):
    with pytest.raises(pw.PatienceError, match="canfield, corona and 81 more"):
        pw.Game(typed)


def test_own_rules_can_be_put_in_the_menu():
    one, other = (pw.Rules(name="Ours", piles=piles) for piles in (5, 6))
    page = Page("canfield", 1, menu=["corona", one])
    page.board.menu += (other,)
    assert list(page.board._presenter.games) == ["corona", "Ours", "Ours 2", "canfield"]
    page.ask("gallery")
    assert "Ours 2" in [tile["title"] for _, tiles in page.scene["gallery"] for tile in tiles]
    page.ask("deal", game="Ours 2")
    assert page.board.game.rules == other
    for wrong, cause in (("spider", "must be a list"), (["spidr"], "Did you mean 'spider'")):
        with pytest.raises(pw.PatienceError, match=cause):
            page.board.menu = wrong
