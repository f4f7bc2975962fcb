"""Choosing a game, and how it is dealt."""

from xml.etree import ElementTree

import pytest

import patience_widget as pw
from patience_widget.board.gallery import _winnable, how_often

from .page import Page


def gallery(page):
    page.ask("gallery")
    return dict(page.scene["gallery"])


def test_every_game_has_a_picture_a_line_of_its_own_and_a_win_rate():
    tiles = [tile for section in gallery(Page()).values() for tile in section]
    assert sorted(tile["name"] for tile in tiles) == sorted(pw.GAMES) == sorted(_winnable())
    assert len({tile["description"] for tile in tiles}) == len(tiles)
    for tile in tiles:
        assert 15 < len(tile["description"]) < 100
        assert len(ElementTree.fromstring(tile["picture"])) > 0


def test_canfield_and_the_corona_lead_and_recent_games_follow(tmp_path):
    page = Page(autosave=tmp_path / "mine.patience")
    for name in ("golf", "corona", "spider", "canfield"):
        page.ask("deal", game=name)
        page.ask("stock")
    sections = gallery(Page(autosave=tmp_path / "mine.patience"))
    names = [[tile["name"] for tile in tiles] for tiles in sections.values()]
    assert names[:2] == [["canfield", "corona"], ["spider", "golf"]]


@pytest.mark.parametrize(
    ("won", "undecided", "words"),
    [
        (0.99, 0.01, "Nearly all can be won"),
        (0.71, 0.01, "About 7 in 10 can be won"),
        (0.58, 0.3, "At least 5 in 10 can be won"),
        (0.01, 0, "Few can be won"),
        (0.01, 0.9, ""),
    ],
)
def test_undecided_deals_are_not_counted_either_way(won, undecided, words):
    assert how_often(won, undecided) == words


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_difficulty_holds_for_the_first_deal_and_each_new_one(tmp_path, is_saved):
    page = Page("canfield", difficulty="easy", autosave=tmp_path / "a.txt" if is_saved else None)
    for _ in range(2):
        assert pw.solve(page.board.game, shorten=False).verdict == "winnable"
        page.ask("deal")
        page.wait_for(lambda scene: scene["dealName"] == "An easy deal" and not scene["thinking"])
    page.ask("deal", seed="15")
    assert page.board.game.seed == 15


def test_todays_deal_is_resumed_like_any_other(tmp_path):
    Page("canfield", "daily", autosave=tmp_path / "a.txt").ask("stock")
    page = Page("canfield", "daily", autosave=tmp_path / "a.txt")
    assert (page.board.game.seed, page.moves) == (pw.Game("canfield", "daily").seed, "turn")


def test_choosing_the_game_or_the_daily_deal_that_is_under_way_carries_on():
    page = Page("canfield", "daily")
    page.ask("stock")
    game = page.board.game
    page.ask("deal", game="canfield")
    assert (page.board.game is game, page.board.record.games) == (True, ())
    page.ask("deal", game="canfield", seed="15")
    for _ in range(2):
        page.ask("deal", seed="daily")
        page.wait_for(lambda scene: scene["dealName"] == "Today's deal" and not scene["thinking"])
        assert (page.board.game is game, page.board.record.games) == (True, ())
