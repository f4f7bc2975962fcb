"""Solutions in FreeCell's standard notation. .ci/check-fc-solve plays fc-solve's own."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import patience_widget as pw

from .strategies import wander

DEAL = pw.Game("freecell", 1).state.to_text("fc-solve")
RUN = "game: freecell\nFoundations: H-J C-J D-K S-9\nFC: QH KH\nTS QS JS\nKC\n:\nKS QC\n:\n:\n:\n:"


def standard(game, counts=True):
    def end(name):
        return {"T": name[1:], "F": "h"}.get(name[0]) or "abcdefgk"[int(name[1:]) - 1]

    return [
        end(move.source) + end(move.target) + f"v{move.count:x}" * (counts and move.count > 1)
        for move in game.moves
    ]


@pytest.mark.parametrize(
    "written",
    [
        ["5a 5b 5c 5d 5h b2"],
        ["5a", "5b", "5c 5d", "5h", "b2"],
        ["5A, 5B, 5C, 5D, 5H, B2."],
        ["Game 1, solved on Tuesday\r\n5a 5b 5c\r\n5d 5h b2"],
        ["Solution: 1. 5a 2. 5b 3. 5c 4. 5d 5. 5h 6. b2"],
        ["-=-=-=-\n\n5a 5b 5c 5d 5h b2 \n\nThis game is solveable.\nThis scan generated 9 states."],
    ],
)
def test_a_solution_as_it_is_pasted(written):
    game = pw.Game("freecell", 1)
    game.play(*written)
    assert " ".join(map(str, game.moves)) == "T5-C1 T5-C2 T5-C3 T5-C4 T5-F C2-T2"
    assert pw.Game.parse(f"game: freecell\n{DEAL}" + "\n".join(written)).moves == game.moves


def test_fc_solves_sentences_count_from_nought():
    sentences = (
        "Move a card from stack 4 to freecell 0\n\n=====\nMove 1 cards from stack 4 to stack 1"
    )
    with pytest.raises(pw.IllegalMove, match="Line 2: Move 1 of 2"):
        pw.Game("freecell", 1).play("\nMove a card from stack 0 to the foundations\n" * 2)
    game = pw.Game("freecell", 1)
    game.play(sentences)
    assert " ".join(map(str, game.moves)) == "T5-C1 T5-T2"


@given(st.sampled_from(["freecell", "eight-off", "seahaven-towers"]), st.integers(0, 10**6))
def test_any_line_is_read_back(name, seed):
    game, again = wander(pw.Game(name, seed), random.Random(seed), 30), pw.Game(name, seed)
    again.play(" ".join(standard(game)))
    assert again.moves == game.moves


def test_a_move_to_a_gap_is_of_one_card_unless_only_more_will_win():
    start = pw.State.parse(RUN.replace("KS QC", "KS QH").replace("FC: QH", "FC: QC"))
    for written, move in {"43": "T4-T3", "43v2": "T4-T3x2"}.items():
        (game := pw.Game(start)).play(written)
        assert list(map(str, game.moves)) == [move]
    (game := pw.Game(start)).play("43 3h bh ah 2h 15 16 1h 5h 6h 3h")
    assert (str(game.moves[0]), game.status) == ("T4-T3x2", "won")
    with pytest.raises(pw.IllegalMove, match=r"Move 3 of 3 \('35'\)"):
        pw.Game(start).play("43 3h 35")


@pytest.mark.parametrize("written", ["12va", "12v10"])
def test_a_count_of_ten(written):
    columns = "KS QH JS TH 9S 8H 7S 6H 5S 4H\n:\n:\nKH QS JH TS 9H 8S 7H 6S 5H"
    game = pw.Game.parse(f"Founds: C-K D-K H-3 S-4\n{columns}", rules="freecell")
    game.play(written)
    assert str(game.moves[0]) == "T1-T2x10"


def test_cards_that_microsofts_freecell_puts_up_may_be_left_out_of_a_win():
    game = pw.Game.parse("game: freecell\nFounds: H-J C-J D-K S-J\nFC: QH KH\nQS KS\nQC KC")
    game.play("1c 2a")  # the first cell is free only once its queen has gone up
    assert game.status == "won"


@pytest.mark.parametrize(
    ("written", "error", "cause"),
    [
        ("5a 5b 5z", pw.NotationError, r"Move 3 of 3 \('5z'\).*not a move of a FreeCell solution"),
        ("5a\n5a", pw.IllegalMove, r"Line 2: Move 2 of 2 \('5a'\) failed, so none was made"),
        ("19", pw.IllegalMove, "no pile T9"),
        ("1e", pw.IllegalMove, "no pile C5"),
        ("I could not solve this game.", pw.NotationError, "found no solution"),
        ("1a a1 " * 5001, pw.NotationError, "at most 10,000 moves"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_solution_names_its_fault_and_makes_no_move(written, error, cause):
    game = pw.Game("freecell", 1)
    with pytest.raises(error, match=cause):
        game.play(written)
    assert not game.moves


def test_our_own_moves_keep_their_meaning():
    game = pw.Game("freecell", 1)
    game.play("6C to C1, 8H on 9C")
    assert " ".join(map(str, game.moves)) == "T5-C1 T5-T2"
    with pytest.raises(pw.NotationError, match="not a move"):
        pw.Game("klondike", 1).play("6h")
