"""Two runs on one checkpoint, and a disk that fails."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import patience_widget as pw
from patience_widget.lab import workers

from .test_simulate import first_move, played, simulate


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen while a run plays its first deal."""

    def arrange(event):
        def slow(trial, number, play_deal=workers.play_deal):
            monkeypatch.undo()
            event()
            return play_deal(trial, number)

        monkeypatch.setattr(workers, "play_deal", slow)

    return arrange


def deals_in(file):
    entries = map(json.loads, file.read_text().splitlines())
    return [entry["deal"] for entry in entries if "deal" in entry]


def last_move(view):
    return view.legal_moves()[-1]


def test_a_slow_run_keeps_what_another_saved_meanwhile(file, meanwhile):
    def other():
        simulate("rainbow", 20, checkpoint=file)
        with file.open("a") as killed:
            killed.write('{"trial": 0, "deal": 2')

    meanwhile(other)
    slow = simulate("rainbow", [99, 5, 98], checkpoint=file)
    assert deals_in(file) == [*range(1, 21), 99, 98]
    assert played(slow) == played(simulate("rainbow", [99, 5, 98]))


def test_processes_that_start_together_keep_every_deal_once(file):
    code = (
        "import sys, patience_widget as pw; first = int(sys.argv[1]); print(flush=True); input();"
        "pw.simulate('rainbow', range(first, first + 100), checkpoint=sys.argv[2], progress=False)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    runs = [subprocess.Popen([sys.executable, "-c", code, n, file], **pipes) for n in ("1", "81")]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
        run.stdin.flush()
    for run in runs:
        run.communicate()
    assert [run.returncode for run in runs] == [0, 0]
    assert sorted(deals_in(file)) == list(range(1, 181))


@pytest.mark.parametrize(
    ("mine", "theirs", "words"),
    [
        ({"player": first_move}, {"player": last_move}, "plays deal 1 differently"),
        (
            {"player": "solver", "max_positions": 50},
            {"player": "solver", "max_positions": 100},
            "max_positions is 100, more than 50",
        ),
    ],
)
def test_the_deals_of_different_players_are_never_mixed(file, meanwhile, mine, theirs, words):
    meanwhile(lambda: simulate("rainbow", 2, **theirs, checkpoint=file))
    with pytest.raises(pw.PatienceError, match=words):
        simulate("rainbow", [99], **mine, checkpoint=file)
    assert deals_in(file) == [1, 2]


def test_runs_of_one_function_check_each_others_deals_and_share_the_file(file, meanwhile):
    meanwhile(lambda: simulate("rainbow", 2, first_move, checkpoint=file))
    simulate("rainbow", [3, 4], lambda view: first_move(view), checkpoint=file)
    assert deals_in(file) == [1, 2, 3, 4]


def test_a_file_that_is_replaced_during_a_run_is_left_alone(file, meanwhile):
    meanwhile(lambda: file.write_text("my thesis"))
    with pytest.raises(pw.PatienceError, match="replaced or edited"):
        simulate("rainbow", 2, checkpoint=file)
    assert file.read_text() == "my thesis"


def test_the_file_is_closed_while_a_deal_is_played(file, monkeypatch):
    opened, states, usual = [], [], Path.open

    def noting(path, *args, **options):
        opened.append(usual(path, *args, **options))
        return opened[-1]

    def playing(trial, number, play_deal=workers.play_deal):
        states.append(({stream.closed for stream in opened}, deals_in(file)))
        return play_deal(trial, number)

    monkeypatch.setattr(Path, "open", noting)
    monkeypatch.setattr(workers, "play_deal", playing)
    simulate("rainbow", 3, checkpoint=file)
    assert states == [({True}, []), ({True}, [1]), ({True}, [1, 2])]


def test_a_disks_error_is_an_os_error_and_a_value_error(file, meanwhile):
    meanwhile(file.unlink)
    for path in (file, file.parent, file.parent / "missing" / "run.jsonl"):
        with pytest.raises(OSError, match="cannot be used") as caught:
            simulate("rainbow", 2, checkpoint=path)
        assert isinstance(caught.value, ValueError)
        assert isinstance(caught.value, pw.PatienceError)
