"""A board with `autosave`. test_autosave.py has the finer cases."""

import os
from base64 import b64encode

import pytest

import patience_widget as pw

from .page import Page
from .test_autosave import folder, full_disk


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.patience"


def test_every_change_reaches_the_file(file):
    page = Page("canfield", 15, autosave=file)
    for change in (
        lambda: None,
        lambda: page.ask("stock"),
        lambda: page.board.game.play("R-T2"),
        lambda: page.ask("undo"),
        lambda: page.ask("restart"),
        lambda: page.ask("deal", game="corona", seed="2"),
        lambda: page.ask("last_game"),
        lambda: setattr(page.board, "game", pw.Game("freecell", 1)),
    ):
        assert change() is None
        assert pw.Game.load(file).to_text() == page.board.game.to_text()


def test_a_rerun_resumes_and_the_old_board_steps_aside(file):
    old = Page("canfield", 15, autosave=file)
    old.ask("deal", game="corona", seed="2")
    old.ask("stock")
    new = Page("canfield", 15, autosave=file)
    new.ask("stock")
    old.ask("undo")
    assert folder(file) == {"mine": "corona 2 turn turn", "mine-2": "corona 2"}
    assert new.scene["saveProblem"] is None
    assert "now saves to mine-2.patience" in old.scene["saveProblem"]


def test_a_changed_cell_says_where_the_old_game_went_and_offers_it(file):
    Page("canfield", 15, autosave=file).ask("stock")
    page = Page("canfield", 16, autosave=file)
    assert "is kept in mine-2.patience" in page.scene["notice"]
    page.ask("last_game")
    assert (page.board.game.seed, page.moves) == (15, "turn")


def test_a_game_that_is_left_for_another_can_be_resumed_even_after_a_rerun(file):
    page = Page("canfield", 15, autosave=file)
    page.ask("stock")
    page.ask("open", name="c.patience", base64=b64encode(b"game: corona\ndeal: 2\nturn").decode())
    assert (page.scene["said"], page.scene["hasLastGame"]) == ("Opened c.patience.", True)
    assert folder(file) == {"mine": "corona 2 turn", "mine-last": "canfield 15 turn"}
    again = Page("canfield", 15, autosave=file)
    again.ask("stock")
    again.ask("last_game")
    assert folder(file) == {"mine": "canfield 15 turn", "mine-last": "corona 2 turn turn"}


@pytest.mark.parametrize("text", ["my shopping list", "game: freecell\ndeal: 1"])
def test_a_game_that_is_left_never_replaces_a_strangers_file(file, text):
    (stranger := file.with_stem("mine-last")).write_text(text)
    page = Page("canfield", 15, autosave=file)
    assert not page.scene["hasLastGame"]
    page.ask("stock")
    page.ask("deal")
    assert stranger.read_text() == text
    assert len(pw.Game.load(file.with_stem("mine-2")).moves) == 1


def test_a_later_game_in_a_copy_is_pointed_out(file):
    first, second = (Page("canfield", 15, autosave=file) for _ in range(2))
    first.ask("stock")
    second.board.game.play("R-T2 turn")
    os.utime(file, (0, 0))
    page = Page("canfield", 15, autosave=file)
    assert "mine-2.patience was played later" in page.scene["notice"]
    page.ask("last_game")
    assert page.moves == "R-T2 turn"


def test_autosave_is_not_an_attribute_to_set(file):
    with pytest.raises(pw.PatienceError, match="given to a new board"):
        pw.Board().autosave = file


def test_a_failing_disk_is_shown_and_play_goes_on(file, monkeypatch):
    page = Page("canfield", 15, autosave=file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        page.ask("stock")
    assert page.moves == "turn"
    assert "no space left" in page.scene["saveProblem"]
    page.ask("stock")
    assert (page.scene["saveProblem"], folder(file)) == (None, {"mine": "canfield 15 turn turn"})


def test_a_board_that_cannot_start_leaves_the_file_alone(file):
    file.write_text("my shopping list")
    with pytest.raises(pw.NotationError, match="The file is untouched"):
        pw.Board(autosave=file)
    assert file.read_text() == "my shopping list"
    with pytest.raises(pw.PatienceError, match="Expected the name of a file"):
        pw.Board(autosave=True)


def test_a_game_that_was_only_looked_at_does_not_push_out_one_that_was_played(file):
    page = Page("canfield", 15, autosave=file, auto_play=True)
    page.ask("stock")
    played = page.moves
    page.ask("open", name="c.patience", base64=b64encode(b"game: corona\ndeal: 2\nturn").decode())
    page.ask("undo")
    page.ask("deal", game="freecell", seed="2")
    assert page.moves, "this deal opens with automatic moves"
    page.ask("deal", game="corona", seed="3")
    assert folder(file)["mine-last"] == f"canfield 15 {played}"
    page.ask("last_game")
    page.ask("deal", game="corona", seed="4")
    page.ask("last_game")
    assert (page.board.game.seed, page.moves) == (15, played)


def test_a_rerun_offers_the_game_played_later_though_it_moves_another_aside(file):
    old = Page("canfield", 15, autosave=file)
    pw.Game("corona", 9).save(file)
    os.utime(file, (0, 0))
    old.ask("stock")
    page = Page("canfield", 15, autosave=file)
    assert "kept in mine-3.patience. mine-2.patience was played later" in page.scene["notice"]
    page.ask("last_game")
    assert page.moves == "turn"
