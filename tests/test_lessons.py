"""Taking lessons: those that come with the package, and the tutor."""

import json
import re

import pytest

import patience_widget as pw

from .page import Page
from .positions import DATA, text

GAP = "base: Q\nF: QD\nT1: 9C\nT2:\nT3: 8H\nT4: 4S\nR: ... 5C KD\nW: 3H"


def on_a_page(*steps, **options):
    page = Page()
    page.board = pw.lesson(pw.Lesson("Test", steps), **options)
    return page


def finish_step(board):
    moves = []
    while not board.solved:
        moves += board.show_me()
        assert len(moves) < 500
    return moves


@pytest.mark.parametrize("name", pw.LESSONS)
def test_every_lesson_is_played_to_its_end(name):
    guide, learner = pw.lesson(name), pw.lesson(name)
    for number, step in enumerate(guide.lesson.steps, start=1):
        assert guide.step == learner.step == number
        for move in finish_step(guide):
            assert not learner.solved
            learner.game.play(move)
        assert learner.solved
        assert learner.state.is_won or step.goal != "win"
        if number < len(guide.lesson.steps):
            guide.next()
            learner.next()
    tasks = sum(step.goal is not None for step in learner.lesson.steps)
    result = learner.result
    assert (result.complete, result.tries, result.help_used) == (True, tasks, 0)
    assert guide.result.help_used >= tasks


@pytest.mark.parametrize("name", pw.LESSONS)
def test_every_answer_to_a_wrong_move_can_be_met(name):
    board = pw.lesson(name)
    for number, step in enumerate(board.lesson.steps, start=1):
        board.step = number
        waiting = dict(step.wrong)
        while waiting and not board.solved:
            before = board.game.moves
            for move, answer in list(waiting.items()):
                try:
                    board.game.play(move)
                    board.game.undo()
                except pw.IllegalMove as error:
                    if " ".join(answer.split()) in str(error):
                        del waiting[move]
            assert board.game.moves == before
            board.game.play(next_move(board))
        assert not waiting, number


def next_move(board):
    moves = board.show_me()
    for _ in moves:
        board.game.undo()
    return moves[0]


def test_the_worked_corona_is_the_books_and_is_left_to_the_learner():
    book, board = (
        json.loads((DATA / "corona_example.json").read_text()),
        pw.lesson("corona-example"),
    )
    assert "reconstructed" in board.lesson.steps[0].text
    assert board.state == pw.Game("corona", deck=book["deck"]).state
    for stage in book["stages"]:
        board.next()
        board.game.play(stage)
        assert board.solved
    board.next()
    assert list(map(text, board.state.tableau)) == book["end"]["tableau"]
    assert (board.lesson.steps[-1].goal, board.step, board.solved) == ("win", 11, False)


def test_the_deal_is_shown_card_by_card_and_cannot_be_played():
    page = Page()
    page.board = pw.lesson("canfield")
    page.ask("next")
    page.ask("next")
    assert (len(page.scene["piles"]["R"]), len(page.scene["piles"]["T1"])) == (13, 0)
    assert len(page.scene["frames"]) >= 12
    assert "still being dealt" in page.ask("move", source="R", target="T2")


def test_a_wrong_move_is_answered_and_not_made():
    page = on_a_page(pw.Step("Up.", position=GAP, goal="KD-F", wrong={"R-T2": "Save the gap."}))
    board = page.board
    answers = {
        "R-T2": "Save the gap.",
        "T4-T1": "4♠ can't go on 9♣: piles build down one rank at a time, so 9♣ takes 8♥ or 8♦.",
        "T3-T1": "8♥ may go on 9♣, but this step asks for another move. Look at the reserve.",
    }
    for move, answer in answers.items():
        source, target = move.split("-")
        page.ask("move", source=source, target=target)
        assert (board.feedback, page.scene["lesson"]["feedback"], page.moves) == (
            answer,
            answer,
            "",
        )
    with pytest.raises(pw.IllegalMove, match="Save the gap"):
        board.game.play("R-T2")
    page.ask("move", source="R")
    assert (board.solved, board.feedback, board.result.tries) == (True, "Well done.", 5)
    board.game.play("R-T2")
    assert (board.solved, board.result.tries) == (True, 5)


@pytest.mark.parametrize(
    ("goal", "moves"),
    [
        ("8H-9C", "T3-T1"),
        (["T4-T2", "R-F R-T2"], "R-F R-T2"),
        ({"T": "5C", "F": "KD"}, "T3-T1 R-F R-T3"),
        ({"T3": ""}, "R-F T3-T2"),
        (lambda state: len(state.reserve) < 12, "W-T4 R-F R-T2"),
    ],
)
def test_each_kind_of_goal_is_met_by_its_last_move_and_undone_with_it(goal, moves):
    board = on_a_page({"text": "Go.", "position": GAP, "goal": goal}).board
    for move in moves.split():
        assert not board.solved
        board.game.play(move)
    assert board.solved
    board.game.undo()
    assert (board.solved, board.result.complete) == (False, True)


def test_an_answer_is_given_only_of_the_cards_that_it_was_written_for():
    step = pw.Step("Up.", position=GAP, goal="R-F T3-T1", wrong={"R-T2": "K♦ can go up."})
    board = on_a_page(step).board
    with pytest.raises(pw.IllegalMove, match="K♦ can go up"):
        board.game.play("R-T2")
    board.game.play("R-F")
    with pytest.raises(pw.IllegalMove, match=r"^5♣ may go into a gap, but this step asks"):
        board.game.play("R-T2")


def test_a_new_step_clears_the_news_of_the_last():
    page = on_a_page(pw.Step("Up.", position=GAP, goal="R-F"), pw.Step("Look."))
    page.ask("show_me")
    page.ask("next")
    assert page.scene["said"] == "Step 2."


def test_a_step_can_show_its_hidden_cards_and_only_its_own():
    page = on_a_page(pw.find_puzzles(count=1).steps[0], pw.Step("Look.", seed=15))

    def hidden():
        return sum(not card[1] for pile in page.scene["piles"].values() for card in pile)

    assert (hidden(), page.scene["options"]["peek"]) == (0, True)
    page.ask("next")
    assert (hidden(), page.scene["options"]["peek"]) == (34 + 12, False)


def test_a_highlighted_card_of_a_shipped_lesson_is_never_confused_with_its_twin():
    page, checked = Page(), 0
    for name in pw.LESSONS:
        page.board = pw.lesson(name)
        for number, step in enumerate(page.board.lesson.steps, start=1):
            page.board.step = number
            if re.fullmatch(r"((\w+:)?[2-9TJQKA][CSHD] ?)+", step.highlight or ""):
                assert len(page.scene["lesson"]["lit"]) == len(step.highlight.split()), number
                checked += 1
    assert checked >= 20


def test_the_learner_is_told_when_the_goal_is_out_of_reach_and_shown_the_way_back():
    puzzle = pw.find_puzzles("canfield", 1).steps[0]
    board = on_a_page(pw.Step("Win.", position=puzzle.position, goal="win", peek=True)).board
    board.game.play(next(iter(puzzle.wrong)))
    assert "no longer be reached" in board.feedback
    assert (board.show_me(), board.game.moves) == ((), ())
    finish_step(board)
    assert board.status == "won"


def test_steps_are_followed_by_observers_and_skipping_one_leaves_it_undone():
    board, seen = pw.lesson("Canfield Klondike"), []
    board.observe(lambda change: seen.append(change.new), "step")
    with pytest.raises(pw.PatienceError, match="first step"):
        board.back()
    board.next()
    board.step = last = len(board.lesson.steps)
    with pytest.raises(pw.PatienceError, match="last step"):
        board.next()
    board.back()
    assert seen == [2, last, last - 1]
    assert not board.result.complete
    with pytest.raises(pw.PatienceError, match=f"1 to {last}"):
        board.step = 0


def test_a_lesson_keeps_its_cards_hidden_and_can_withhold_help():
    page = on_a_page(pw.Step("Up.", position=GAP, goal="KD-F"), allow_hints=False)
    for action in ("show_me", "deal", "download"):
        assert "switched off" in page.ask(action)
    for _ in range(2):
        page.ask("move", source="R", target="T2")
        assert page.board.feedback == "K♦ may go into a gap, but this step asks for another move."
    assert "KD-F" not in json.dumps(page.scene)
    assert (page.moves, page.board.result.help_used) == ("", 0)


def test_a_teachers_words_stay_text_where_there_is_no_kernel():
    lesson = pw.Lesson("<script>", [pw.Step("<script>a</script>", title="<script>", seed=1)])
    board = pw.lesson(lesson, learner="<script>")
    data, _ = board._repr_mimebundle_()
    tables = [each._repr_html_() for each in (board.result, pw.gradebook([board.result]))]
    for markup in (data["image/svg+xml"], *tables):
        assert "<script" not in markup
        assert "&lt;script" in markup


def test_an_unknown_lesson_gets_a_suggestion():
    with pytest.raises(pw.PatienceError, match=re.escape("Did you mean 'corona'?")):
        pw.lesson("corna")
    assert "corna" not in pw.LESSONS


def test_a_lost_game_is_announced_only_to_a_learner_who_may_peek():
    for allow_peek in (False, True):
        board = on_a_page(pw.Step("Win.", seed=6, goal="win"), allow_peek=allow_peek).board
        board.game.play("turn turn turn W-T3 W-T1")
        assert ("no longer be reached" in board.feedback) == allow_peek


def test_starting_a_step_afresh_is_a_try_by_any_route():
    page = on_a_page(pw.Step("Win.", seed=6, goal="win"), pw.Step("Done."), allow_undo=False)
    page.ask("stock")
    page.ask("step", step=1)
    assert (page.moves, page.board.result.tries) == ("turn", 0)
    page.ask("next")
    page.ask("back")
    assert (page.moves, page.board.result.tries) == ("", 1)


def test_a_lesson_keeps_its_own_game():
    board = pw.lesson("canfield")
    with pytest.raises(pw.PatienceError, match="sets its own game"):
        board.game = pw.Game("corona", 1)
    assert board.state.rules == pw.GAMES["canfield"]
