"""Reading and writing files: on a failing disk, beside other writers, and when killed."""

import os
import pickle
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import pytest

import patience_widget as pw
from patience_widget.formats import files

from .test_autosave import brief, folder, full_disk

ROOT = Path(__file__).parent.parent
GAME = pw.Game("canfield", 15)
posix = pytest.mark.skipif(os.name != "posix", reason="about POSIX files")


@pytest.fixture
def file(tmp_path):
    pw.Game("corona", 1).save(tmp_path / "mine.patience")
    return tmp_path / "mine.patience"


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, text=True, **pipes)


@posix
def test_saving_keeps_permissions_and_links(file):
    file.chmod(0o640)
    link = file.with_name("link.patience")
    link.symlink_to(file.name)
    GAME.save(link)
    assert (link.is_symlink(), stat.S_IMODE(file.stat().st_mode)) == (True, 0o640)
    assert folder(file) == {"mine": "canfield 15", "link": "canfield 15"}


def test_a_new_file_is_made_like_any_other(file):
    file.with_name("other").touch()
    assert file.stat().st_mode == file.with_name("other").stat().st_mode


def test_a_home_folder_and_a_long_name(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    GAME.save("~/" + "♥" * 80)
    assert brief(pw.Game.load(tmp_path / ("♥" * 80))) == "canfield 15"


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(file, monkeypatch, step):
    monkeypatch.setattr(os, step, lambda *_: full_disk(None))
    with pytest.raises(pw.PatienceError, match=r"Can't save .*mine\.patience: no space") as caught:
        GAME.save(file)
    assert isinstance(caught.value, OSError)
    assert folder(file) == {"mine": "corona 1"}


def test_a_read_only_file_is_not_replaced(file, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(pw.PatienceError, match="read-only"):
        GAME.save(file)
    assert folder(file) == {"mine": "corona 1"}


def test_kills_in_mid_save_lose_nothing_and_leave_no_pile_of_litter(file):
    code = """if True:
        import os, sys, patience_widget as pw
        os.fsync = lambda handle: os._exit(9)  # as abrupt as a kill, on Windows too
        pw.Game().save(sys.argv[1])"""
    for _ in range(2):
        with python(code, file) as killed:
            assert killed.wait() == 9
    assert (brief(pw.Game.load(file)), len(list(file.parent.iterdir()))) == ("corona 1", 2)
    GAME.save(file)
    assert folder(file) == {"mine": "canfield 15"}


def test_boards_in_two_processes_each_keep_their_game(file):
    code = """if True:
        import sys, patience_widget as pw
        board = pw.Board(autosave=sys.argv[1])
        print(flush=True), input()
        for _ in range(int(sys.argv[2])):
            board.game.play("turn")"""
    with python(code, file, 30) as one, python(code, file, 31) as other:
        for each in (one, other):
            each.stdout.readline()
        for each in (one, other):
            print(file=each.stdin, flush=True)
        assert (one.wait(), other.wait()) == (0, 0)
    assert sorted(game.count("turn") for game in folder(file).values()) == [30, 31]


def test_a_reader_never_sees_half_a_file(file):
    with ThreadPoolExecutor(2) as writers:
        saves = [writers.submit(GAME.save, file) for _ in range(60)]
        while not all(save.done() for save in saves):
            assert brief(pw.Game.load(file)) in ("corona 1", "canfield 15")
    assert not any(save.exception() for save in saves)
    assert folder(file) == {"mine": "canfield 15"}


def test_a_folder_that_stays_locked_is_reported(file, monkeypatch):
    monkeypatch.setattr(files, "_LONGEST_WAIT", 0.01)
    with (
        filelock.FileLock(files._lock_file(file.parent.resolve())),
        pytest.raises(pw.PatienceError, match="another program has locked its folder"),
    ):
        GAME.save(file)
    GAME.save(file)
    assert folder(file) == {"mine": "canfield 15"}


@posix
@pytest.mark.parametrize("use", [GAME.save, pw.Game.load])
def test_what_is_no_ordinary_file_is_refused(tmp_path, use):
    os.mkfifo(tmp_path / "pipe")
    for path, message in [
        (tmp_path, "it is a folder"),
        (tmp_path / "pipe", "not an ordinary file"),
        (tmp_path / "lost" / "game", "there is no (such file|folder .*lost)"),
        (GAME.to_text(), "not its text"),
        *((each, "Expected the name of a file") for each in ("", None, 3, "a\0b")),
    ]:
        with pytest.raises(pw.PatienceError, match=message):
            use(path)


def test_a_missing_file_is_the_usual_error_too(tmp_path):
    with pytest.raises(FileNotFoundError):
        pw.Game.load(tmp_path / "lost")


def test_a_file_past_the_limit_is_refused_unread(file):
    size = file.stat().st_size
    assert files.read_text(file, size) == pw.Game("corona", 1).to_text()
    with pytest.raises(pw.PatienceError, match="larger than the limit"):
        files.read_text(file, size - 1)
    os.truncate(file, 10_000_001)
    with pytest.raises(pw.PatienceError, match="limit of 10,000,000 bytes"):
        pw.Game.load(file)


@pytest.mark.parametrize(
    "data", [b"game: cor\0ona\ndeal: 15", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81"]
)
def test_what_is_not_text(data):
    with pytest.raises(pw.NotationError, match="not plain text"):
        files.decode(data)


@pytest.mark.parametrize(
    "text", ["", "turn", "x = 'Gęś żółć'", "🂡 🂢🂣🂤", "# coding: cp1252\nnaïve", "7♥6♠ 5♦ 4♣" * 9]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_short_unicode_file_is_never_misread(text, encoding):
    assert files.decode(text.encode(encoding)) == text


def test_a_lesson_that_is_not_unicode_opens_with_a_warning(tmp_path):
    file = tmp_path / "lekcja.toml"
    file.write_bytes(
        'title = "Łatwa gra"\n[[steps]]\ntext = "Weź kartę"\nseed = 1'.encode("cp1250")
    )
    with pytest.warns(UserWarning, match=r"lekcja\.toml is not Unicode.*Windows-1252") as caught:
        assert pw.Lesson.load(file).title.endswith("atwa gra")
    assert caught[0].filename == __file__


def test_objects_that_the_first_release_pickled():
    game, state, rules, dealt, move, card, results = pickle.loads(
        (ROOT / "tests" / "data" / "objects-0.1.pickle").read_bytes()
    )
    assert game.state == pw.Game("freecell", 1).state.after("T1-C1")
    assert (type(rules), rules) == (pw.Rules, pw.GAMES["klondike"].replace(turn=1))
    assert (state, dealt) == (pw.Game(rules, 2).state.after("turn"), GAME.state)
    assert (move, card) == (pw.Move("W-T1"), pw.Card("QD"))
    assert results.game(2).moves == pw.simulate("rainbow", 2, progress=False).game(2).moves
