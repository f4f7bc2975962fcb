"""No write ever removes the only copy of a game that has a move in it."""

import errno
import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import patience_widget as pw
from patience_widget.board import autosave, lifetime
from patience_widget.formats import files

from .page import Page


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.patience"


def games_beside(file):
    return [each for each in file.parent.iterdir() if each.name != "mine-record.json"]


def line_of(game):
    return (game.rules.name, game.seed, *map(str, game.moves))


def played(name, seed, moves):
    game = pw.Game(name, seed)
    for number in range(moves):
        choices = game.state.legal_moves()
        game.play(choices[number % len(choices)])
    return game


def won():
    game = pw.Game("canfield", 19)
    game.play(pw.solve(game).moves)
    return game


def on_disk(folder):
    return {line_of(pw.Game.load(each)) for each in folder.rglob("*.patience")}


class Disk:
    """Refuses any file of more than `room` bytes, and any write after `writes` more."""

    def __init__(self, patch):
        self.mend()
        replace = files._replace

        def write(file, data):
            self.writes -= 1
            if len(data) > self.room or self.writes < 0:
                raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
            replace(file, data)

        patch.setattr(files, "_replace", write)

    def mend(self):
        self.room = self.writes = 10**9


CELLS = st.sampled_from([(), ("canfield",), ("canfield", 1), ("canfield", 2), ("klondike", 1)])
GAMES = st.builds(played, st.just("canfield"), st.integers(1, 2), st.sampled_from([0, 1, 4, 30]))


class Sessions(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.patch, self.folder = pytest.MonkeyPatch(), Path(tempfile.mkdtemp())
        self.patch.setattr(os, "fsync", lambda handle: None)
        self.patch.setattr("patience_widget.play.game.random_deals", lambda: iter([3]))
        self.disk, self.file = Disk(self.patch), self.folder / "mine.patience"
        self.pages, self.loaded = [], {}
        self.stored = set()  # every line that has been in a file
        self.shown = set()  # every line that the newest board has shown since the last restart

    @initialize(by_hand=st.none() | GAMES, last=st.none() | GAMES, cell=CELLS)
    def begin(self, by_hand, last, cell):
        if by_hand:
            by_hand.save(self.file)
        if last:  # as a release with no history folder left it
            self.file.with_stem("mine-last").write_text(f"# autosave 0\n{last.to_text()}")
        self.stored |= on_disk(self.folder)
        self.rerun(cell)

    @rule(cell=CELLS | st.tuples(GAMES))
    def rerun(self, cell):
        self.pages.append(Page(*cell, autosave=self.file))

    @rule(cell=CELLS)
    def restart_kernel(self, cell):
        for page in self.pages:
            page.board.close()
        self.pages, self.shown = [], set()
        self.rerun(cell)

    @rule(times=st.sampled_from([1, 2, 12]))
    def move(self, times):
        for _ in range(times):
            self.pages[-1].ask("stock")

    @rule()
    def move_on_an_old_board(self):
        if self.pages[0].board.game is not self.pages[-1].board.game:
            self.pages[0].ask("stock")

    @rule()
    def start_again(self):
        self.pages[-1].ask("restart")
        self.pages[-1].ask("stock")

    @rule(seed=st.sampled_from("124"))
    def deal(self, seed):
        self.pages[-1].ask("deal", seed=seed)

    @rule(game=GAMES)
    def assign(self, game):
        self.pages[-1].board.game = game

    @rule()
    def resume_last_game(self):
        self.pages[-1].ask("last_game")

    @rule(room=st.sampled_from([0, 340, 10**9]), writes=st.sampled_from([0, 1, 2, 10**9]))
    def fail(self, room, writes):
        self.disk.room, self.disk.writes = room, writes

    @rule()
    def mend(self):
        self.disk.mend()

    @invariant()
    def nothing_is_lost_and_nothing_false_is_said(self):
        texts = [each.read_text() for each in self.folder.rglob("*.patience")]
        for text in set(texts) - set(self.loaded):
            game = pw.Game.parse(text)
            while "undone:" in game.to_text():
                game.redo()
            self.loaded[text] = line_of(game)
        lines = {self.loaded[text] for text in texts}
        self.stored |= lines
        page = self.pages[-1]
        self.shown.add(line_of(page.board.game))
        is_saved = "not being saved" not in (page.scene["saveProblem"] or "")
        for line in self.stored | (self.shown if is_saved else set()):
            assert len(line) == 2 or any(each[: len(line)] == line for each in lines), line

    def teardown(self):
        for page in self.pages:
            page.board.close()
        self.patch.undo()
        shutil.rmtree(self.folder)


TestSessions = Sessions.TestCase
TestSessions.settings = settings(max_examples=30, stateful_step_count=20)


@pytest.mark.parametrize("room", [0, 600])
def test_a_game_left_while_the_disk_fails_is_kept_once_it_mends(file, monkeypatch, room):
    disk, long = Disk(monkeypatch), played("canfield", 15, 120)
    page = Page(long, autosave=file)
    disk.room = room
    page.ask("deal", seed="16")
    assert "not being saved" in page.scene["saveProblem"]
    assert on_disk(file.parent) == {line_of(long)}
    disk.mend()
    page.ask("stock")
    assert page.scene["saveProblem"] is None
    assert on_disk(file.parent) == {line_of(long), ("canfield", 16, "turn")}


@pytest.mark.parametrize("actions", [["deal"], ["restart", "stock"], ["undo", "undo", "stock"]])
def test_a_win_outlasts_whatever_is_played_next(file, actions):
    won().save(file)
    page = Page(autosave=file)
    for action in actions:
        assert page.ask(action) is None
    (kept,) = (file.parent / "mine-history").iterdir()
    assert kept.name == f"canfield-deal-19-move-{len(won().moves)}.patience"
    assert kept.read_text() == won().to_text()


def test_taking_back_a_move_makes_no_copy(file):
    page = Page("canfield", 15, autosave=file)
    page.board.game.play("turn turn")
    page.ask("undo")
    page.board.game.play("R-T2")
    assert games_beside(file) == [file]


def test_a_game_from_a_cell_is_kept_when_the_player_leaves_it(file):
    page = Page("canfield", 15, autosave=file)
    page.ask("stock")
    page.board.game = game = played("corona", 1, 25)
    page.ask("deal")
    assert {line_of(game), ("canfield", 15, "turn")} <= on_disk(file.parent)


def test_a_game_is_saved_after_its_board_is_swept_and_until_one_is_closed(file):
    game = pw.Game("canfield", 15)
    for _ in range(5):
        pw.Board(game, autosave=file)
        lifetime._sweeper._sweep()
    game.play("R-T2")
    assert on_disk(file.parent) == {("canfield", 15, "R-T2")}
    assert len(game._timeline.listeners) == 1
    pw.Board(game, autosave=file).close()
    game.play("turn")
    assert on_disk(file.parent) == {("canfield", 15, "R-T2")}


def test_a_game_with_no_board_is_freed_and_logs_a_failing_disk(file, monkeypatch, caplog):
    game = pw.Game("canfield", 15)
    pw.Board(game, autosave=file)
    lifetime._sweeper._sweep()
    Disk(monkeypatch).room = 0
    game.play("turn")
    game.play("turn")
    assert [message[:29] for message in caplog.messages] == ["This game is not being saved."]
    del game
    gc.collect()
    assert not [each for each in autosave._following if each.path == file]


def test_a_rerun_stops_the_line_that_the_old_board_is_playing(file):
    old = Page("corona", 1, autosave=file, speed=20)
    old.ask("follow", value=True)
    old.wait_for(lambda scene: scene["cursor"] > 2)
    new = Page("corona", 1, autosave=file)
    assert (old.board.following, old.scene["following"], new.moves) == (False, False, old.moves)
    new.ask("stock")
    assert (new.scene["saveProblem"], games_beside(file)) == (None, [file])


def test_a_rerun_opens_the_moves_that_a_failing_disk_had_missed(file, monkeypatch):
    disk, old = Disk(monkeypatch), Page("canfield", 15, autosave=file)
    disk.room = 0
    old.ask("stock")
    disk.mend()
    assert Page("canfield", 15, autosave=file).moves == "turn"


@pytest.mark.parametrize(("undone", "copies"), [(4, 0), (5, 1), (39, 1)])
def test_playing_over_more_than_a_few_moves_keeps_the_old_line(file, undone, copies):
    page = Page(played("canfield", 15, 40), autosave=file)
    line = line_of(page.board.game)
    page.ask("go_to", move=40 - undone)
    page.ask("stock")
    assert len(list(file.parent.glob("*-history/*"))) == copies == (line in on_disk(file.parent))


def test_closing_a_board_tries_the_disk_once_more(file, monkeypatch, caplog):
    disk = Disk(monkeypatch)
    pages = [Page("canfield", 15, autosave=file.with_stem(name)) for name in "ab"]
    disk.room = 0
    for page in pages:
        page.ask("stock")
    caplog.clear()
    pages[0].board.close()
    assert "a.patience" in caplog.text
    disk.mend()
    pages[1].board.close()
    assert on_disk(file.parent) == {("canfield", 15), ("canfield", 15, "turn")}


def test_a_rerun_carries_on_while_the_disk_is_still_failing(file, monkeypatch):
    disk, page = Disk(monkeypatch), Page("canfield", 15, autosave=file)
    disk.room = 0
    for turns in (1, 2):
        page.ask("stock")
        page = Page("canfield", 15, autosave=file)
        assert len(page.board.game.moves) == turns
    disk.mend()
    page = Page("canfield", 15, autosave=file)
    assert (page.moves, page.scene["notice"]) == ("turn turn", None)
    assert games_beside(file) == [file]


def test_a_game_that_was_saved_over_by_hand_is_kept_at_the_next_run(file):
    first = Page(played("canfield", 15, 40), autosave=file)
    pw.Game("corona", 1).save(file)
    Page(autosave=file)
    assert line_of(first.board.game) in on_disk(file.parent)


def test_a_won_canfield_does_not_push_out_the_unfinished_game(file):
    page, win = Page("canfield", 15, autosave=file), won()
    page.ask("stock")
    page.ask("deal", seed="19")
    page.board.game.play(win.moves)
    page.ask("deal")
    page.ask("last_game")
    assert line_of(page.board.game) == ("canfield", 15, "turn")
