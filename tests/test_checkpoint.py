import functools
import json
import random
import shutil
import sys
import types
from pathlib import Path

import numpy as np
import pytest

import patience_widget as pw
from patience_widget.lab import workers

from .test_simulate import first_move, played, simulate

FORMAT_1 = Path(__file__).parent / "data" / "checkpoint-format-1.jsonl"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
def dealt(monkeypatch):
    """The deals that are really played."""
    numbers, play_deal = [], workers.play_deal
    monkeypatch.setattr(workers, "play_deal", lambda t, n: numbers.append(n) or play_deal(t, n))
    return numbers


def cell(source, **variables):
    """The `player` that a notebook's cell defines."""
    namespace = {"__name__": "__main__", "functools": functools, "np": np, **variables}
    exec(source, namespace)
    return namespace["player"]


def test_a_run_plays_only_the_deals_that_are_missing(file, dealt):
    first = simulate("rainbow", [3, 10**20 - 1], checkpoint=file)
    assert list(simulate("rainbow", [3, 10**20 - 1], checkpoint=str(file))) == list(first)
    more = simulate("rainbow", 4, checkpoint=file)
    assert dealt == [3, 10**20 - 1, 1, 2, 4]
    assert played(more) == played(simulate("rainbow", 4))


def test_a_file_cut_short_anywhere_after_its_header_resumes(file):
    whole = played(simulate("chameleon", 3, checkpoint=file))
    saved = file.read_bytes()
    ends = [at + step for at, byte in enumerate(saved) if byte == 10 for step in (0, 1, 2, 60)]
    for end in [0, *ends]:
        file.write_bytes(saved[:end])
        assert played(simulate("chameleon", 3, checkpoint=file)) == whole
        assert [json.loads(line).get("deal") for line in file.read_text().splitlines()] == [
            None,
            *range(1, 4),
        ]


def test_a_file_that_windows_has_saved_resumes(file, dealt):
    simulate("rainbow", 2, checkpoint=file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    simulate("rainbow", 3, checkpoint=file)
    simulate("rainbow", 3, checkpoint=file)
    assert dealt == [1, 2, 3]


def test_format_1_opens_for_ever(file):
    shutil.copy(FORMAT_1, file)
    rules = pw.GAMES["canfield"].replace(turn=1)
    players = {"mine": lambda view: "turn" if view.stock else None, "solver": "solver"}
    both = pw.compare(rules, [1, 10**20 - 1], players, max_positions=5000, checkpoint=file)
    saved = [json.loads(line) for line in FORMAT_1.read_text().splitlines()[1:]]
    rows = [row for pair in zip(*both.values(), strict=True) for row in pair]
    assert [list(row) for row in rows] == [list(entry.values())[1:-1] for entry in saved]
    assert both["solver"].game(1).status == "won"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": "chameleon"}, "its game is rainbow, not chameleon"),
        ({"rules": pw.GAMES["rainbow"].replace(turn=2)}, r"not rainbow \(turn=2\)"),
        ({"player": "greedy"}, "its player is 'solver', not 'greedy'"),
        ({"player": first_move}, "not 'first_move'"),
        ({"max_positions": 50}, "its max_positions is 100, more than 50"),
    ],
)
def test_the_checkpoint_of_another_run_is_refused_and_left_alone(file, change, words):
    run = {"rules": "rainbow", "deals": 2, "player": "solver", "max_positions": 100}
    simulate(**run, checkpoint=file)
    saved = file.read_bytes()
    with pytest.raises(pw.PatienceError, match=f"another run: .*{words}"):
        simulate(**run | change, checkpoint=file)
    with pytest.raises(pw.PatienceError, match="it holds solver at rainbow"):
        pw.compare("rainbow", 2, ["solver", "greedy"], checkpoint=file)
    assert file.read_bytes() == saved


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "my thesis", "other kind of file"),
        (lambda text: '{"cells": []}\n', "other kind of file"),
        (lambda text: "[" * 100_000, "other kind of file"),
        (lambda text: "\x80\x04\x00", "other kind of file"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer patience-widget"),
        (lambda text: text.replace('"trials"', '"trails"'), "damaged at line 1"),
        (lambda text: text.replace('"deal": 1', '"deal": "1"'), "damaged at line 2"),
        (lambda text: text.replace('"deal": 2,', "", 1), "damaged at line 3"),
        (lambda text: text.replace("turn turn", "turn"), "damaged at line 2"),
        (lambda text: text + "7\n", "damaged at line 4"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(file, spoil, words):
    simulate("rainbow", 2, checkpoint=file)
    file.write_text(text := spoil(file.read_text()), encoding="latin-1")
    with pytest.raises(pw.PatienceError, match=words):
        simulate("rainbow", 3, checkpoint=file)
    assert file.read_text(encoding="latin-1") == text


def test_a_path_that_cannot_be_used_is_refused_before_any_play(tmp_path, dealt):
    for path, words in [(tmp_path, "is not a file"), (tmp_path / "no" / "run", "cannot be used")]:
        with pytest.raises(pw.PatienceError, match=words):
            simulate("rainbow", 2, checkpoint=path)
    assert dealt == list(tmp_path.iterdir()) == []


PICK = "view.legal_moves()[{}]"
# Each plays the first legal move with 0 in place of the N, and the last with -1.
STRATEGIES = [
    f"player = lambda view: {PICK.format('N')}",
    f"at = N\nplayer = lambda view: {PICK.format('at')}",
    f"def at(): return N\nplayer = lambda view: {PICK.format('at()')}",
    f"at = {{'a': [N]}}\nplayer = lambda view: [{PICK.format('at[k][0]')} for k in 'a'][0]",
    f"at = np.array([N])\nplayer = lambda view: {PICK.format('at[0]')}",
    f"player = lambda view, at=N: {PICK.format('at')}",
    f"player = (lambda at: lambda view: {PICK.format('at')})(N)",
    f"player = functools.partial(lambda view, *, at: {PICK.format('at')}, at=N)",
    f"@functools.cache\ndef at(): return N\nplayer = lambda view: {PICK.format('at()')}",
    f"class P:\n def __call__(me, view): return {PICK.format('me.at')}\n"
    "player = P(); player.at = N",
    f"class P:\n at = N\n def go(me, view): return {PICK.format('me.at')}\nplayer = P().go",
    f"class A:\n def at(me): return N\nclass P(A):\n def __call__(me, view): "
    f"return {PICK.format('me.at()')}\nplayer = P()",
    f"mine.at = lambda: N\nplayer = lambda view: {PICK.format('mine.at()')}",
    f"mine.at = N\ndef player(view):\n from mine import at\n return {PICK.format('at')}",
]


@pytest.mark.parametrize("source", STRATEGIES)
def test_a_player_is_known_again_and_a_changed_one_is_refused(file, dealt, source, monkeypatch):
    monkeypatch.setitem(sys.modules, "mine", mine := types.ModuleType("mine"))
    simulate("rainbow", 1, cell(source.replace("N", "0"), mine=mine), checkpoint=file)
    again = cell("# Run again, lower down\n\n" + source.replace("N", "0"), mine=mine)
    simulate("rainbow", 2, again, checkpoint=file)
    assert dealt == [1, 1, 2]
    saved = file.read_bytes()
    with pytest.raises(pw.PatienceError, match=r"has changed, and plays deal 1 differently"):
        simulate("rainbow", 3, cell(source.replace("N", "-1"), mine=mine), checkpoint=file)
    assert file.read_bytes() == saved


def test_a_player_is_known_by_ten_deals_from_all_through_the_file(file, dealt):
    simulate("rainbow", 40, first_move, checkpoint=file)
    dealt.clear()
    simulate("rainbow", 42, lambda view: next(iter(view.legal_moves())), checkpoint=file)
    assert dealt == [*range(4, 41, 4), 41, 42]


def test_what_a_player_changes_as_it_plays_is_no_change_of_player(file, dealt):
    log = []

    def logging(view):
        log.append(len(view.stock))
        if len(log) == 200:
            raise KeyboardInterrupt
        return first_move(view)

    done = len(simulate("rainbow", 8, logging, checkpoint=file))
    assert simulate("rainbow", 8, logging, checkpoint=file).complete
    assert dealt == [*range(1, done + 2), *range(1, 9)]


def test_a_player_with_dice_of_its_own_resumes_with_a_warning(file):
    dice = random.Random(1)

    def gambler(view):
        return dice.choice(view.legal_moves())

    first = simulate("rainbow", 2, gambler, checkpoint=file)
    with pytest.warns(UserWarning, match="differently each time") as caught:
        more = pw.simulate("rainbow", 3, gambler, checkpoint=file, progress=False)
    assert list(more)[:2] == list(first)
    assert caught[0].filename == __file__


def test_notes_on_a_player_are_passed_over(file):
    first = simulate("rainbow", 2, first_move, checkpoint=file)
    with file.open("a") as notes:
        notes.write('{"trial": 0, "scratch": ["log"]}\n{"trial": 0, "fingerprint": {"a": "1"}}\n')
    assert list(simulate("rainbow", 2, first_move, checkpoint=file)) == list(first)


def test_a_header_names_a_newer_field_only_if_it_must(file):
    simulate("rainbow", 1, checkpoint=file)
    ours, first = (json.loads(f.read_text().splitlines()[0])["trials"][0] for f in (file, FORMAT_1))
    assert (list(ours), list(ours["rules"])) == (list(first), list(first["rules"]))
    with pytest.raises(pw.PatienceError, match="another run"):
        simulate(pw.GAMES["rainbow"].replace(vocabulary="rays"), 1, checkpoint=file)


def test_a_larger_budget_tries_only_the_undecided_deals_again(file, dealt):
    run = functools.partial(simulate, "canfield", 8, "solver")
    undecided = run(max_positions=300, checkpoint=file).deals("undecided")
    assert 0 < len(undecided) < 8
    for _ in range(2):
        counts = run(max_positions=50_000, checkpoint=file).counts
    assert dealt[8:] == undecided
    assert counts == run(max_positions=50_000).counts
