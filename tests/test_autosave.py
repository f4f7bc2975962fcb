"""Which game an autosave opens, and which file it writes. Each `Cell` is one run of a cell."""

import errno
import os

import pytest

import patience_widget as pw

from .page import Page


class Cell:
    def __init__(self, file, *arguments):
        self.page = Page(*arguments, autosave=file)
        self.autosave, self.notice = self.page.board._presenter._autosave, self.page.scene["notice"]

    @property
    def game(self):
        return self.page.board.game

    def show(self, game):
        self.page.board.game = game
        return self

    def play(self, moves):
        self.game.play(moves)
        return self


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.patience"


def brief(game):
    return " ".join(map(str, [game.rules.name, game.seed, *game.moves]))


def folder(file):
    return {each.stem: brief(pw.Game.load(each)) for each in file.parent.glob("*.patience")}


def full_disk(handle):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    "arguments",
    [(), ("corona",), ("canfield", 15), (pw.Rules(turn=1),), (pw.Game("klondike", 3).state,)],
)
def test_the_same_cell_resumes_with_the_redo_line(file, arguments):
    first = Cell(file, *arguments).play("turn turn")
    first.game.undo()
    again = Cell(file, *arguments)
    assert again.game.to_text() == first.game.to_text()
    assert (again.autosave.problem, again.notice) == (None, None)
    assert {each.name for each in file.parent.iterdir()} == {file.name, f"{file.stem}-record.json"}


@pytest.mark.parametrize("arguments", [(), ("canfield",), ("canfield", 15)])
def test_the_same_cell_resumes_the_game_that_the_player_picked(file, arguments):
    Cell(file, *arguments).show(pw.Game("corona", 2)).play("turn")
    for _ in range(2):
        assert brief(Cell(file, *arguments).game) == "corona 2 turn"


@pytest.mark.parametrize("arguments", [(), ("corona",), ("corona", 2)])
def test_a_cell_that_fits_a_saved_game_opens_it(file, arguments):
    pw.Game.parse("game: corona\ndeal: 2\nmoves: turn").save(file)
    Cell(file, *arguments)
    assert folder(file) == {"mine": "corona 2 turn"}


@pytest.mark.parametrize(
    "arguments", [("canfield", 16), ("corona", 15), (pw.GAMES["canfield"].replace(turn=1), 15)]
)
def test_a_changed_cell_gets_its_game_and_the_old_one_is_kept(file, arguments):
    Cell(file, "canfield", 15).play("R-T2")
    cell = Cell(file, *arguments)
    assert cell.game.state == pw.Game(*arguments).state
    assert folder(file) == {"mine": brief(cell.game), "mine-2": "canfield 15 R-T2"}
    assert brief(cell.autosave.displaced) == "canfield 15 R-T2"
    assert cell.notice == (
        "The game that was saved here (canfield, deal 15, 1 move) is kept in mine-2.patience."
    )
    assert cell.page.ask("stock") is None


def test_looking_through_deals_leaves_no_copies(file):
    for seed in range(3):
        Cell(file, "canfield", seed)
    assert folder(file) == {"mine": "canfield 2"}


def test_a_game_object_is_brought_up_to_date(file):
    Cell(file, pw.Game("canfield", 15)).play("R-T2 turn")
    game = pw.Game("canfield", 15)
    assert Cell(file, game).game is game
    assert brief(game) == "canfield 15 R-T2 turn"
    game.play("turn")
    assert Cell(file, game).game is game
    assert folder(file) == {"mine": "canfield 15 R-T2 turn turn"}


def test_a_game_object_that_went_another_way_is_left_as_it_is(file):
    Cell(file, "canfield", 15).play("R-T2")
    game = pw.Game("canfield", 15)
    game.play("turn")
    assert Cell(file, game).game is game
    assert folder(file) == {"mine": "canfield 15 turn", "mine-2": "canfield 15 R-T2"}


def test_a_board_never_overwrites_a_newer_game(file):
    old = Cell(file, "canfield", 15).play("turn")
    new = Cell(file, "canfield", 15).play("R-T2")
    old.play("turn").play("turn")
    new.play("turn")
    assert folder(file) == {
        "mine": "canfield 15 turn R-T2 turn",
        "mine-2": "canfield 15 turn turn turn",
    }
    assert "now saves to mine-2.patience" in old.autosave.problem
    assert new.autosave.problem is None


def test_two_boards_on_one_game_do_not_quarrel(file):
    game = pw.Game("canfield", 15)
    old, new = Cell(file, game), Cell(file, game)
    old.play("turn")
    new.play("turn")
    game.save(file)
    new.play("turn")
    assert folder(file) == {"mine": "canfield 15 turn turn turn"}


@pytest.mark.parametrize(
    "data", [b"my shopping list", b"\0\1\2\3\4", b"begin saved game\ngame: canfield\ndeal: 15\n"]
)
def test_a_file_that_cannot_be_read_is_never_overwritten(file, data):
    cell = Cell(file, "canfield", 15)
    file.write_bytes(data)
    cell.play("turn")
    with pytest.raises(pw.PatienceError, match=r"mine\.patience.*The file is untouched"):
        Cell(file, "canfield", 15)
    assert file.read_bytes() == data
    assert brief(pw.Game.load(cell.autosave.path)) == "canfield 15 turn"


def test_a_typed_file_keeps_its_comments_in_a_copy(file):
    typed = "game: canfield\ndeal: 15\nmoves: R-T2  # the key move\n"
    file.write_text(typed)
    Cell(file).play("turn")
    assert folder(file)["mine"] == "canfield 15 R-T2 turn"
    assert file.with_name("mine-2.patience").read_text() == typed


def test_an_empty_or_deleted_file_is_simply_written(file):
    file.touch()
    cell = Cell(file, "canfield", 15)
    file.unlink()
    cell.play("turn")
    assert folder(file) == {"mine": "canfield 15 turn"}


def test_a_failing_disk_is_shown_until_it_mends(file, monkeypatch):
    Cell(file, "canfield", 15).play("turn")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        cell = Cell(file, "corona", 1).play("turn")
    assert "not being saved" in cell.autosave.problem
    assert "no space left" in cell.autosave.problem
    assert folder(file) == {"mine": "canfield 15 turn"}
    cell.play("turn")
    assert cell.autosave.problem is None
    assert folder(file) == {"mine": "corona 1 turn turn", "mine-2": "canfield 15 turn"}


def test_an_interrupted_save_is_not_taken_for_another_boards(file, monkeypatch):
    def replace_and_interrupt(draft, target, replace=os.replace):
        replace(draft, target)
        raise KeyboardInterrupt

    cell = Cell(file, "canfield", 15)
    monkeypatch.setattr(os, "replace", replace_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        cell.play("turn")
    monkeypatch.undo()
    cell.play("turn")
    assert folder(file) == {"mine": "canfield 15 turn turn"}


def test_the_file_stays_put_when_the_working_folder_changes(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    cell = Cell(file.name, "canfield", 15)
    monkeypatch.chdir(file.parent.parent)
    cell.play("turn")
    assert folder(file) == {"mine": "canfield 15 turn"}


@pytest.mark.parametrize("undone", [0, 1, 3])
def test_the_same_cell_resumes_after_the_player_leaves_its_line(file, undone):
    def asked():
        game = pw.Game("canfield", 15)
        game.play("turn turn turn")
        for _ in range(undone):
            game.undo()
        return game

    first = Cell(file, asked())
    first.game.restart()
    first.play("R-T2 turn")
    game = asked()
    assert Cell(file, game).game is game
    assert (brief(game), folder(file)) == ("canfield 15 R-T2 turn", {"mine": brief(game)})
