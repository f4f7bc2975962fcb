"""A gap is room for a supermove only if any card may wait there."""

import pickle

import pytest

import patience_widget as pw

# Every cell is full, and T3 is a gap.
TABLE = """game: freecell
rules: gaps="{}"
T1: 9H 8S
T2: TC
T3:
C1: 2H
C2: 3H
C3: 4H
C4: 5H
"""


def test_a_gap_for_kings_is_no_room():
    assert pw.State.parse(TABLE.format("any"), fill=True).why_not("T1-T2x2") is None
    assert pw.State.parse(TABLE.format("kings"), fill=True).why_not("T1-T2x2") == (
        "9♥ 8♠ can't go on 10♣: a run moves only if free cells could carry it card by card, "
        "and there is room for 1"
    )


@pytest.mark.parametrize(("gaps", "verdict"), [("any", "winnable"), ("kings", "unwinnable")])
def test_the_solver_counts_room_as_the_rules_do(gaps, verdict):
    text = f"""game: freecell
    rules: gaps="{gaps}", cells=0, piles=6
    F: 8C 8S 8H 8D
    T1: JC KC QS JD
    T2: 9D 9H JH TC
    T3: TH QC KD KS
    T4: TS 9C JS KH
    T5: QD 9S QH TD
    T6:"""
    state = pw.State.parse(text, fill=True)
    assert pw.solve(state).verdict == verdict


OLD_STATE = pw.State.parse(TABLE.format("kings"), fill=True)


def test_a_game_saved_with_such_a_move_opens_and_can_be_copied():
    game = pw.Game.parse(f"{OLD_STATE}\nmoves: T1-T2x2")
    for copy in (pw.Game.parse(game.to_text()), game.branch(), pickle.loads(pickle.dumps(game))):
        assert (copy.state, list(map(str, copy.moves))) == (game.state, ["T1-T2x2"])
    game.undo()
    with pytest.raises(pw.IllegalMove, match="room for 1"):
        game.play("T1-T2x2")
    game.redo()
    assert len(game.state.pile("T2")) == 3


@pytest.mark.parametrize("shown", [False, True])
def test_a_lesson_saved_with_such_a_move_opens_and_can_be_done(shown):
    step = {"text": "Move the run.", "position": str(OLD_STATE), "goal": "T1-T2x2"}
    board = pw.lesson({"title": "Runs", "steps": [step]})
    board.show_me() if shown else board.game.play("T1-T2x2")
    assert board.result.complete
