"""A lesson from the teacher's desk to the learner's and back."""

import json
import shutil

import pytest

import patience_widget as pw

from .page import Page
from .positions import DATA

STEPS = [
    pw.Step("Read.", title="Start", seed=15),
    pw.Step("Fill it.", title="Gap", goal="R-T2", wrong={"turn": "Not yet."}, success="Good."),
    pw.Step("Two turns.", title="Stock", goal={"W": "7C"}, solution="turn turn"),
    pw.Step("How likely?", title="Odds", answer=0.5),
]
LESSON = pw.Lesson("Gaps", STEPS)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.json"


def on_a_page(*source, **options):
    page = Page()
    page.board = pw.lesson(*source, **options)
    return page


def do_every_step(board):
    for step in range(1, len(board.lesson.steps) + 1):
        board.step = step
        while not board.solved:
            board.show_me()


def test_progress_outlasts_the_kernel_to_the_very_move(file):
    page = on_a_page(LESSON, autosave=file)
    page.ask("name", name=" Desk  4 ")
    page.ask("next")
    page.ask("stock")
    page.board.game.play("R-T2")
    assert pw.lesson(LESSON, autosave=file).feedback == "Good."
    page.ask("next")
    page.ask("stock")
    again = pw.lesson(LESSON, autosave=file)
    assert (again.step, again.state, again.result) == (3, page.board.state, page.board.result)
    assert (again.result.learner, again.result.tries) == ("Desk 4", 2)
    assert pw.gradebook(file.parent).results == (again.result,)


def test_progress_of_format_1_opens_whole(file):
    shutil.copy(DATA / "progress-format-1.json", file)
    board = pw.lesson(LESSON, autosave=file)
    assert (board.step, list(map(str, board.game.moves))) == (3, ["turn"])
    assert board.result == pw.LessonResult.load(DATA / "progress-format-1.json")


def test_a_step_that_the_teacher_adds_costs_no_progress(file):
    do_every_step(pw.lesson(LESSON, autosave=file))
    longer = pw.Lesson("Gaps", [pw.Step("New.", title="New", seed=1, goal="turn"), *STEPS])
    board = pw.lesson(longer, autosave=file)
    assert (board.step, [step.done for step in board.result.steps]) == (5, [False, *[True] * 4])
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("lesson", "learner"),
    [(LESSON, "Desk 2"), (pw.Lesson("Other", STEPS), ""), (pw.Lesson("Gaps", STEPS[:2]), "")],
)
def test_other_work_in_the_file_is_set_aside(file, lesson, learner):
    do_every_step(first := pw.lesson(LESSON, learner="Desk 1", autosave=file))
    page = on_a_page(lesson, learner=learner, autosave=file)
    assert "mine-2.json" in page.scene["notice"]
    assert pw.LessonResult.load(file.with_name("mine-2.json")) == first.result


def test_work_that_was_set_aside_is_picked_up_again(file):
    do_every_step(pw.lesson(LESSON, learner="Desk 1", autosave=file))
    pw.lesson(LESSON, learner="Desk 2", autosave=file).step = 3
    assert pw.lesson(LESSON, learner="desk 1 ", autosave=file).result.complete
    assert pw.lesson(LESSON, learner="Desk 2", autosave=file).step == 3
    file.unlink()
    assert pw.lesson(LESSON, learner="Desk 1", autosave=file).result.steps_done == 1


@pytest.mark.parametrize(
    "other",
    [
        pw.Step("Turn.", seed=2, goal="turn"),
        pw.Step("Turn.", seed=1, game={"turn": 1}, goal="turn"),
        pw.Step("How many?", seed=1, answer=3),
    ],
)
def test_progress_stays_with_its_own_step(file, other):
    done = pw.Step("Turn.", seed=1, goal="turn")
    do_every_step(pw.lesson(pw.Lesson("Week", [done]), autosave=file))
    board = pw.lesson(pw.Lesson("Week", [other]), autosave=file)
    assert not board.result.steps_done
    do_every_step(board)
    assert pw.lesson(pw.Lesson("Week", [done]), autosave=file).result.complete
    file.with_name("mine-2.json").replace(file)
    steps = pw.lesson(pw.Lesson("Week", [other, done]), autosave=file).result.steps
    assert [step.done for step in steps] == [False, True]


def test_a_result_that_was_handed_in_can_be_carried_on(file):
    do_every_step(board := pw.lesson(LESSON))
    board.result.save(file)
    assert pw.lesson(LESSON, autosave=file).result == board.result


def test_the_gradebook_points_out_doubles_and_notebooks(tmp_path):
    for name in ("r.json", "r (1).json"):
        pw.lesson(LESSON, learner="Desk 1").result.save(tmp_path / name)
    (tmp_path / "desk-2.ipynb").write_text('{"cells": []}')
    text = repr(pw.gradebook(tmp_path))
    assert "'Desk 1' has a row for each of r (1).json and r.json." in text
    assert "no row for desk-2.ipynb." in text


@pytest.mark.parametrize(
    ("typed", "reply"),
    [("8%", "more figures"), ("0.08", "more figures"), ("7.7", "add %"), ("9%", "Try again")],
)
def test_a_number_that_is_badly_written_is_told_how_to_be(typed, reply):
    board = pw.lesson(pw.Lesson("Odds", [pw.Step("How likely?", seed=1, answer="1/13")]))
    assert not board.answer(typed)
    assert reply in board.feedback


def test_a_pile_may_be_answered_by_its_number():
    assert pw.lesson(pw.Lesson("Piles", [pw.Step("Which?", seed=1, answer="T2")])).answer("2")


def test_a_file_of_another_kind_is_refused_and_left(file):
    LESSON.save(file)
    with pytest.raises(pw.PatienceError, match="It is a lesson, not the result"):
        pw.lesson(file, autosave=file)
    assert pw.Lesson.load(file).title == "Gaps"


def test_a_board_says_that_a_lessons_progress_is_not_a_game(file):
    pw.lesson(LESSON, autosave=file).next()
    with pytest.raises(pw.PatienceError, match="It is the result of a lesson, not a saved game"):
        pw.Board("canfield", autosave=file)


def test_a_lesson_goes_on_while_its_folder_is_missing(tmp_path):
    page = on_a_page(LESSON, autosave=tmp_path / "later" / "mine.json")
    assert "not being saved" in page.scene["saveProblem"]
    (tmp_path / "later").mkdir()
    page.ask("next")
    assert page.scene["saveProblem"] is None


def test_the_summary_says_what_is_left_and_the_download_is_a_result(file):
    page = on_a_page("canfield", learner="Desk/1")
    page.board.step = 18
    while not page.board.solved:
        page.board.show_me()
    lesson = page.scene["lesson"]
    assert "all the rules" not in lesson["feedback"]
    assert lesson["summary"].startswith("2 of 18 steps done")
    assert lesson["summary"].endswith("Still to do: steps 2 to 17.")
    page.ask("hand_in")
    assert page.scene["outgoing"]["name"] == "Desk-1-Learn-Canfield-result.json"
    file.write_text(page.scene["outgoing"]["text"])
    assert pw.LessonResult.load(file) == page.board.result


@pytest.mark.parametrize("lesson", [LESSON, pw.LESSONS["canfield"], pw.LESSONS["corona"]])
def test_a_copy_for_learners_has_no_solutions_and_can_be_done(file, lesson):
    lesson.save(file, solutions=False)
    for step in json.loads(file.read_text(encoding="utf-8"))["steps"]:
        assert not step.keys() & {"solution", "goal", "answer", "wrong", "success"}
    copy = pw.Lesson.load(file)
    assert [step.solution for step in copy.steps] == [None] * len(lesson.steps)
    board, whole = pw.lesson(copy), pw.lesson(lesson)
    for step in range(1, len(lesson.steps) + 1):
        whole.step = board.step = step
        assert board.state == whole.state
    do_every_step(board)
    assert board.result.complete


def test_a_goal_that_is_a_function_is_told_what_to_be(file):
    lesson = pw.Lesson("Gap", [pw.Step("Go.", seed=15, goal=lambda state: all(state.tableau))])
    with pytest.raises(pw.PatienceError, match=r'goal=\{"T": ""\}'):
        lesson.save(file)


def test_one_step_without_undo_can_be_started_again():
    page = on_a_page(pw.Lesson("Win", [pw.Step("Win.", seed=6, goal="win")]), allow_undo=False)
    page.ask("stock")
    assert page.scene["lesson"]["canStartAgain"]
    page.ask("start_again")
    assert (page.moves, page.board.result.tries) == ("", 1)


def test_a_won_puzzle_says_so():
    page = on_a_page(pw.find_puzzles("canfield", 1))
    page.board.show_me()
    page.board.game.play(pw.solve(page.board.state).moves)
    assert page.wait_for(lambda scene: scene["banner"])["banner"]["title"] == "You won!"


def test_the_gradebook_shows_which_steps_were_hard(tmp_path):
    boards = [pw.lesson(LESSON) for _ in range(3)]
    for misses, board in enumerate(boards):
        board.step = 4
        for _ in range(misses):
            board.answer(1)
        board.answer("50%")
    boards[0].step = 2
    boards[0].show_me()
    book = pw.gradebook([board.result for board in boards])
    frame = book.to_frame(by="step")
    assert (list(frame.found_hard), list(frame.done)) == ([0, 1, 0, 2], [3, 1, 0, 3])
    hardest = repr(book).split("The hardest steps")[1]
    assert (hardest.index("Odds") < hardest.index("Gap "), "Stock" in hardest) == (True, False)
    book.save(tmp_path / "steps.csv", by="step")
    assert "Gaps,4,Odds,3,3,2,6,0" in (tmp_path / "steps.csv").read_text()


def test_teach_me_borrows_the_board_and_leaves_the_game_and_its_files_alone(tmp_path):
    page = Page("canfield", 15, autosave=tmp_path / "mine.patience", auto_play=True)
    page.ask("stock")
    game, files = page.board.game, {f: f.read_text() for f in tmp_path.iterdir()}
    for step in (1, 5):
        page.ask("teach")
        assert page.wait_for(lambda scene: scene.get("lesson"))["lesson"]["step"] == step
        assert "switched off" in page.ask("deal")
        page.ask("step", step=5)
        page.ask("show_me")
        assert page.scene["lesson"]["solved"]
        page.ask("stop_teaching")
        assert (page.board.game is game, page.scene.get("lesson")) == (True, None)
    assert {f: f.read_text() for f in tmp_path.iterdir()} == files
    assert page.board.record.games == ()
    page.ask("teach")
    page.wait_for(lambda scene: scene.get("lesson"))
    page.board.game = pw.Game("corona", 1)
    assert (page.scene.get("lesson"), len(page.board.record.games)) == (None, 1)


def test_any_game_or_rules_has_a_lesson_and_the_written_ones_stay():
    assert pw.lesson("Corona").lesson is pw.LESSONS["corona"]
    assert "Spider" in pw.lesson("spider").lesson.title
    do_every_step(board := pw.lesson(pw.GAMES["klondike"].replace(ranks=7, piles=4)))
    assert board.result.complete
    with pytest.raises(pw.PatienceError, match="Did you mean 'spider'"):
        pw.lesson("spidr")
