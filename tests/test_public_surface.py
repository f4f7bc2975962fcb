"""Code written against an earlier release goes on working."""

import pytest

import patience_widget as pw
from patience_widget.engine.games import NAMED_GAMES

from .public_surface import broken, keeps, pinned, surface


def test_nothing_public_is_taken_away_and_nothing_is_added_by_accident():
    now = surface()
    assert broken(now, pinned()) == {}
    assert now == pinned(), "if these are meant to be public, run python -m tests.public_surface"


def test_a_lost_member_a_changed_default_and_a_lost_game_are_noticed(monkeypatch):
    monkeypatch.delattr(pw.Game, "redo")
    monkeypatch.setattr(pw.Board.four_color, "default_value", True)
    monkeypatch.setattr(pw.solve.__wrapped__, "__defaults__", (5,))
    monkeypatch.setattr(
        type(pw.GAMES), "__iter__", lambda _: iter(set(NAMED_GAMES) - {"storehouse"})
    )
    lost = {"Game.redo", "Board.four_color", "lesson().four_color", "solve", "GAMES['storehouse']"}
    assert broken(surface(), pinned()).keys() == lost


@pytest.mark.parametrize(
    ("new", "works"),
    [
        ("(a, b=1, *, c=2)", True),
        ("(a=0, b=1, d=3, c=2, *, e=4)", True),
        ("(a, b=1)", False),
        ("(a, b, *, c=2)", False),
        ("(a, b=2, *, c=2)", False),
        ("(z, b=1, *, c=2)", False),
        ("(a, d=3, b=1, *, c=2)", False),
        ("(a, *, b=1, c=2)", False),
        ("(a, b=1, *, c=2, d)", False),
        ("value", False),
        (None, False),
    ],
)
def test_a_signature_may_only_grow(new, works):
    assert keeps(new, "(a, b=1, *, c=2)") == works
