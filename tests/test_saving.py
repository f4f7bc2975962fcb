"""Saved games, as text."""

import random
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import patience_widget as pw
from patience_widget.formats.files import decode
from patience_widget.play.as_python import game_code
from patience_widget.play.game import saved_of

from .positions import DATA, PACK
from .strategies import games, wander

NAMES = ['a "b" # c \\', "'); import os; ('", "<script>", "Demon", "é ❤️ “\uff41” //", "end", " 7 "]


def whole(game):
    """Everything that a saved game must keep."""
    rules, (seed, dealt, entries, cursor, _) = game.rules, saved_of(game)
    return rules, rules.name, seed, dealt[1:], [e.shift for e in entries], cursor, game.state


def played(start="canfield", seed=15, **deck):
    game = wander(pw.Game(start, seed, **deck), random.Random(1), 12)
    game.undo()
    game.undo()
    return game


def rebuilt(game):
    code, names = game_code(game), {"pw": pw, "__builtins__": {}}
    assert len(code.splitlines()) == 1
    exec(code, names)
    return names["game"]


KINDS = {
    "seed": played,
    "deal 0": lambda: played("corona", 0),
    "deck": lambda: played("canfield", None, deck=PACK[::-1]),
    "state": lambda: played(played("klondike").state, None),
    "house rules": lambda: played(pw.Rules(name="Zoë ♥", turn=1, redeals=3), 10**20 - 1),
    "no moves": lambda: pw.Game("freecell", 1),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_comes_back_whole(kind, tmp_path):
    game = KINDS[kind]()
    game.save(tmp_path / "mine.patience")
    assert whole(pw.Game.load(str(tmp_path / "mine.patience"))) == whole(game)
    assert whole(rebuilt(game)) == whole(game)


@given(games(most_moves=60), st.booleans(), st.integers(0, 3))
def test_any_game_comes_back_whole(game, from_state, undone):
    if from_state:
        game = wander(pw.Game(game.state), random.Random(1), 10)
    for _ in range(min(undone, len(game.moves))):
        game.undo()
    assert whole(pw.Game.parse(game.to_text())) == whole(rebuilt(game)) == whole(game)


@given(st.sampled_from(NAMES) | st.text(min_size=1, max_size=60).filter(str.isprintable))
def test_a_name_stays_text(name):
    game = pw.Game(pw.Rules(name=name), 1)
    assert whole(pw.Game.parse(game.to_text())) == whole(rebuilt(game)) == whole(game)


def test_the_line_of_python_is_what_a_person_would_write():
    game = pw.Game("canfield", 15)
    game.play("R-T2 turn")
    assert game_code(game) == "game = pw.Game('canfield', seed=15); game.play('R-T2 turn')"


def test_a_format_1_game_keeps_opening():
    file = DATA / "game-format-1.patience"
    game = pw.Game(pw.GAMES["canfield"].replace(turn=1, redeals=2), 15)
    game.play("R-T2 turn turn turn")
    game.undo()
    assert whole(pw.Game.load(file)) == whole(game)
    assert game.to_text() == file.read_text(encoding="utf-8")


def test_a_position_opens_as_a_game():
    file = DATA / "position-format-1.txt"
    assert pw.Game.load(file).state == pw.State.parse(file.read_text(encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("kind", ["seed", "state", "house rules"])
def test_a_file_cut_at_any_byte_is_refused(kind, encoding):
    text = KINDS[kind]().to_text().rstrip()
    data = text.encode(encoding)
    for length in range(len(data)):
        with pytest.raises(pw.NotationError):
            pw.Game.parse(decode(data[:length]))
    with pytest.raises(pw.NotationError, match="cut short"):
        pw.Game.parse(text.removesuffix("end"))


def test_a_position_cut_at_any_byte_is_refused_or_has_lost_nothing():
    state, read = played().state, []
    for length in range(len(str(state)) + 1):
        with suppress(pw.NotationError):
            read.append(pw.Game.parse(str(state)[:length]).state)
    assert set(read) == {state}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "Line 2: This release reads format 1, not '2'"),
        ("deal: 15", "deal: 16", "Line 5: What is given from here on is not what line 4"),
        ("deal: 15", "deal: 1 5", "Line 4: A deal number is a whole number"),
        ("deal: 15", "deal: " + "9" * 5000, "Line 4: A deal number is a whole number"),
        ("deal: 15", "dael: 15", "Line 4: 'dael' is not a setting or a pile. Did you mean 'deal'"),
        ("deal: 15", "turn: 1", "Line 4: turn belongs on the rules line"),
        ("deal: 15", "rules: self=1", "Line 4: Rules has no keyword 'self'"),
        ("deal: 15", "rules: turn=1, turn=2", "Line 4: turn is given twice"),
        ("deal: 15", "rules: turn=print(1)", "Line 4: turn must be a whole number"),
        ("T1: JS", "T1: 3H", "Line 11: That makes too many of 3H"),
        ("2. turn", "2. W-T1", "Line 19: Move 2 ('W-T1') failed. There is no card to move"),
        ("2. turn", "2. trun", "Line 19: Move 2 ('trun') failed. 'trun' is not a move. Did you"),
        ("2. turn", "undone: redeal", "Line 19: Move 2 ('redeal') failed"),
        ("2. turn", "undone: 2", "Line 19: Move 2 ('2') failed"),
        ("2. turn", "moves: turn", "Line 19: moves was already given on line 17"),
        ("end", "end\nturn", "Line 21: Nothing may follow the 'end' on line 20"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_game_names_its_line_and_fault(old, new, message):
    game = pw.Game("canfield", 15)
    game.play("R-T2 turn")
    with pytest.raises(pw.NotationError) as caught:
        pw.Game.parse(game.to_text().replace(old, new))
    assert message in str(caught.value)


def test_an_illegal_saved_move_is_also_an_illegal_move(tmp_path):
    (tmp_path / "g").write_text("game: canfield\ndeal: 15\nmoves: redeal")
    with pytest.raises(pw.IllegalMove, match=r"Can't read .*g\. Line 3: Move 1"):
        pw.Game.load(tmp_path / "g")


def test_a_newer_format_is_named_however_it_ends():
    with pytest.raises(pw.NotationError, match="reads format 1, not '2'"):
        pw.Game.parse("begin saved game\nformat: 2\nsomething: new")


def test_what_is_missing_or_misplaced_is_named():
    with pytest.raises(pw.NotationError, match="needs its cards"):
        pw.Game.parse("game: canfield\nmoves: turn")
    with pytest.raises(pw.NotationError, match=r"a saved game, which Game\.parse reads"):
        pw.State.parse(played().to_text())


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("1. turn\n3. R-T2", "Line 4: This move is numbered 3, where 2"),
        ("1. turn\n2. turn\n2. turn", "Line 5: This move is numbered 2, where 3"),
        ("2. turn\n1. R-T2", "Line 3: This move is numbered 2, where 1"),
        ("1. turn\nundone:\n3. turn", "Line 5: This move is numbered 3, where 2"),
        ("#1 R-T2\n#2 turn", "Line 3: '#1 R-T2' may be a move or a comment"),
        ("draw", "Line 3: 'draw' is neither a move"),
    ],
)
def test_moves_that_are_missing_doubled_or_in_doubt_are_never_misread(moves, fault):
    with pytest.raises(pw.NotationError, match=fault):
        pw.Game.parse(f"game: canfield\ndeal: 15\n{moves}")


@pytest.mark.parametrize(
    "moves",
    [
        "1. turn turn\n2. R-T2",
        "1. turn turn\n3. R-T2",
        "1. turn\n1. turn\n1. R-T2",
        "1) turn 2) turn\n3) 8 of diamonds to pile 2\nundone:\n1) turn",
        "turn\nturn\n3. eight of diamonds to T2",
    ],
)
def test_moves_may_be_numbered_in_any_consistent_way(moves):
    game = pw.Game.parse(f"game: canfield\ndeal: 15\n{moves}")
    assert list(map(str, game.moves)) == ["turn", "turn", "R-T2"]


def test_a_wrapped_pile_is_joined_and_joined_settings_are_named():
    state = pw.Game("canfield", 15).state
    wrapped = "\n".join(textwrap.fill(line, 60) for line in str(state).splitlines())
    assert pw.State.parse(wrapped) == state
    for text in ("Game: Canfield, Deal: 15", "; ".join(str(state).splitlines())):
        with pytest.raises(pw.NotationError, match="Line 1: Give each setting a line"):
            pw.Game.parse(text)
    with pytest.raises(pw.PatienceError, match=r"Game\.load"):
        pw.Board("mine.patience")
