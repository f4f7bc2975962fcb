"""Files store only how their rules differ from a named game, so no released game may change."""

import pytest

import patience_widget as pw

from .pinned_games import behaviour, fields, pinned


def test_every_default_and_every_game_is_pinned():
    assert fields(pw.Rules()) == pinned()["defaults"]
    assert set(pw.GAMES) == set(pinned()["games"])


@pytest.mark.parametrize("name", pinned()["games"])
def test_a_game_deals_plays_refuses_and_saves_as_it_was_released(name):
    assert behaviour(name) == pinned()["games"][name]
