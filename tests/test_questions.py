"""Steps that ask for a card, a pile, a number or a choice."""

from fractions import Fraction

import pytest

import patience_widget as pw

from .page import Page


def asking(answer, **fields):
    return pw.lesson(pw.Lesson("Quiz", [pw.Step("Which?", seed=15, answer=answer, **fields)]))


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("8D", ["8d", "8♦", pw.Card("8D")], ["8H"]),
        (["8D", "3H"], ["3h", "8D"], ["JS"]),
        ("T2", ["t2", "pile 2"], ["T1", "the reserve"]),
        (13, ["13", " 13.0", "26/2", 13], ["12", "13.4", "12.96"]),
        (1000, ["1,000"], ["1"]),
        (0.5, ["1/2", "50%", "0,5", ".5", "1 in 2", Fraction(1, 2)], ["50", "0.54"]),
        ("1/13", ["4/52", "0.077", "7.7 %", "0.0769", 1 / 13], ["0.08", "8%", "0.076", "0"]),
        (0.33, ["1/3", "33%"], ["0.3", "1/4"]),
        ("17/38", ["45%", "0.45"], ["44%", "1/2"]),
    ],
)
def test_an_answer_is_taken_however_it_is_typed(answer, right, wrong):
    for typed in right:
        board = asking(answer)
        assert [board.answer(each) for each in wrong] == [False] * len(wrong)
        assert (board.solved, board.answer(typed), board.solved) == (False, True, True)
        assert (board.result.complete, board.result.tries) == (True, len(wrong) + 1)


def test_a_choice_has_its_replies_and_nonsense_is_no_try():
    board = asking("No", choices=["Yes", "No"], wrong={"yes": "Look at its colour."}, success="So.")
    with pytest.raises(pw.PatienceError, match="Choose 'Yes' or 'No'"):
        board.answer("Maybe")
    with pytest.raises(pw.PatienceError, match="Answer it first"):
        board.game.play("R-T2")
    assert (board.answer("YES"), board.feedback) == (False, "Look at its colour.")
    assert (board.answer("no"), board.feedback, board.result.tries) == (True, "Yes, “No”. So.", 2)
    board.game.play("R-T2")
    with pytest.raises(pw.PatienceError, match="no question"):
        board.answer("No")


def test_show_me_gives_the_answer_and_counts_as_help():
    board = asking("R")
    assert (board.show_me(), board.feedback) == ((), "The answer is the reserve.")
    assert (board.result.complete, board.result.help_used) == (True, 1)


def test_the_page_points_at_cards_and_learns_nothing_of_the_answer_or_a_hidden_card():
    page = Page()
    page.board = asking("8D", wrong={"3H": "Secret."})
    assert "Secret" not in str(page.scene["lesson"])
    assert "face up" in page.ask("answer", pile="R", depth=2)
    assert "face up" in page.ask("answer", pile="T2", depth=0)
    page.ask("answer", pile="T1", depth=1)
    assert page.scene["lesson"]["feedback"] == "Not J♠. Try again."
    page.ask("answer", pile="R", depth=1)
    assert page.scene["lesson"]["solved"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"answer": "red"}, "For any other answer, give choices"),
        ({"answer": "T9"}, "a pile of this game or a number"),
        ({"answer": "1/0"}, "a pile of this game or a number"),
        ({"answer": []}, "a pile of this game or a number"),
        ({"answer": "Blue", "choices": ["Red", "Black"]}, "'Red' or 'Black', not 'Blue'"),
        ({"answer": "a", "choices": "abc"}, "in a list"),
        ({"answer": "a", "choices": ["a", "A"]}, "the same"),
        ({"choices": ["a", "b"]}, "no answer"),
        ({"answer": 1, "goal": "turn"}, "two steps"),
        ({"answer": "8D", "wrong": {"8d": "No."}}, "is right"),
        ({"answer": "8D", "wrong": {"turn": "No."}}, "asks for a card"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(fields, cause):
    with pytest.raises(pw.PatienceError, match=f"Step 1: .*{cause}"):
        pw.Lesson("Quiz", [pw.Step("Which?", seed=15, **fields)])
