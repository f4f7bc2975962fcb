"""Writing lessons, and gathering their results."""

import csv
import json
import shutil

import pytest

import patience_widget as pw

from .positions import DATA, PACK

GAP = "base: Q\nF: QD\nT1: 9C\nT2:\nT3: 8H\nT4: 4S\nR: ... 5C KD"
FINE = {"text": "Up.", "position": GAP, "goal": "KD-F"}
JAMMED = "base: A\nF: KC KS KH 3D\nT1: 9D\nT2: TD\nT3: JD\nT4: QD\nR: 4D 5D 6D 7D 8D KD"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"position": GAP.replace("4S", "9C")}, r"position: Line 6: .*9C"),
        ({"position": f"\n{GAP}\nT7: 2C"}, r"position: Line 8: .*T7"),
        ({"goal": "T4-T1"}, "goal: .*4♠ can't go on 9♣"),
        ({"goal": "C1-T1"}, "goal: .*C1"),
        ({"goal": {"T9": "KD"}}, "goal: .*T9"),
        ({"goal": {"T1": "9C"}}, "goal: It is met before any move"),
        ({"game": {"name": "klondyke", "turn": 1}}, "Did you mean 'klondike'"),
        ({"game": {"turn": 1}, "position": f"game: canfield\n{GAP}"}, "differ .* in turn"),
        ({"position": GAP.replace("9C", "QH"), "goal": "QH-F"}, "compulsory moves take Q♥"),
        ({"goal": ["turn", "W-T2"]}, "Choice 2 failed: .*moves to choose from"),
        ({"goal": 7}, "goal: A goal is a move"),
        ({"goal": lambda state: state.nothing}, "goal: .*AttributeError"),
        ({"goal": "win", "position": JAMMED}, "It cannot be done"),
        ({"goal": {"R": ""}, "position": JAMMED}, "It cannot be done"),
        ({"goal": "win", "solution": "turn"}, "solution: .*do not reach the goal"),
        ({"wrong": {"KD-F": "No."}}, "wrong: KD-F is the goal"),
        ({"wrong": {"T9-F": "No."}}, "wrong: .*T9"),
        ({"wrong": {"5C-T9": "No."}}, "wrong: This game has no pile T9"),
        ({"wrong": {"9C-T9x2": "No."}}, "wrong: This game has no pile T9"),
        ({"highlight": "2C"}, "highlight: 2♣"),
        ({"goal": {"T2": "KD"}, "wrong": {"R-T2": "No."}}, "wrong: R-T2 begins the solution"),
        ({"goal": lambda state: state.reserve[-1] == "5C"}, "never the text"),
        ({"highlight": "T1:8H"}, "8♥ can't be highlighted: it is not face up in T1"),
        ({"seed": 1}, "both a position and a seed"),
        ({"gaol": "win"}, "Did you mean 'goal'"),
        ({"text": " "}, "text must be some text"),
        ({"goal": None, "success": "Yes."}, "'success', but no goal"),
    ],
)
def test_a_mistake_is_named_with_its_step(fields, cause):
    with pytest.raises(pw.PatienceError, match=f"^Step 2: .*{cause}"):
        pw.Lesson("Test", [FINE, FINE | fields])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"steps": [FINE]}, "title"),
        ({"title": "T", "steps": []}, "from 1 to 200 steps"),
        ({"title": "T", "steps": [FINE] * 201}, "from 1 to 200 steps"),
        ({"title": "T", "steps": [{"text": "Go."}]}, "Step 1: It has no cards"),
        ({"title": "T", "steps": [FINE], "options": {"allow_hint": False}}, "allow_hints"),
        ({"title": "T", "steps": [FINE], "format": 2}, "newer patience-widget"),
    ],
)
def test_a_mistake_in_the_lesson_itself_is_named(data, cause):
    with pytest.raises(pw.PatienceError, match=cause):
        pw.lesson(data)


def test_a_lesson_of_format_1_opens_with_the_same_cards():
    board = pw.lesson(DATA / "lesson-format-1.toml")
    assert (board.allow_hints, board.four_color) == (False, True)
    assert board.game.rules == pw.GAMES["canfield"].replace(turn=1)
    board.next()
    board.game.play("turn R-T2")
    assert board.feedback == "Good."
    board.next()
    assert repr(board.state).startswith("<State corona: 6♠ 3♦ 5♥ 7♠ J♣ 5♥ 8♦ J♦ 8♣ 6♣ 8♦ 4♣, sto")
    board.game.play("T1-T4 T1-F")
    board.next()
    board.game.play("R-F")
    assert board.result.complete


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_is_read_as_windows_saves_it(tmp_path, encoding):
    texts = {
        "a.toml": (DATA / "lesson-format-1.toml").read_text(encoding="utf-8"),
        "a.json": json.dumps({"title": "Every field", "steps": [FINE] * 4}, indent=1),
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert repr(pw.Lesson.load(tmp_path / name)) == "<Lesson 'Every field', 4 steps>"


def test_a_lesson_is_read_as_pasted_from_a_web_page(tmp_path):
    text = (DATA / "lesson-format-1.toml").read_text(encoding="utf-8")
    pasted = f"```toml\n{text}```\n".replace("format = 1", 'format = "1"').replace(" ", "\xa0")
    (tmp_path / "a.toml").write_text(pasted, encoding="utf-8")
    clean = pw.Lesson.load(DATA / "lesson-format-1.toml")
    assert pw.Lesson.load(tmp_path / "a.toml").steps == clean.steps


def test_a_lesson_is_saved_and_opens_the_same(tmp_path):
    house = pw.Rules(name="Mine", turn=2)
    objects = [
        pw.Step("Go.", position=pw.Game(house, 3), goal=[pw.Move("turn")]),
        pw.Step("See.", game=house, deck=list(map(pw.Card, PACK)), highlight=[pw.Card("AC")]),
    ]
    for lesson in (
        pw.Lesson.load(DATA / "lesson-format-1.toml"),
        pw.LESSONS["corona"],
        pw.find_puzzles(count=2),
        pw.Lesson("Objects", objects, game=house.replace(turn=1), options={"theme": "dark"}),
    ):
        lesson.save(tmp_path / "a.json")
        old, new = pw.lesson(lesson), pw.lesson(tmp_path / "a.json")
        assert (new.lesson.title, new.lesson.options) == (lesson.title, lesson.options)
        for number in range(1, len(lesson.steps) + 1):
            old.step = new.step = number
            assert (new.state, new._picture()) == (old.state, old._picture())
            assert new.lesson.steps[number - 1].wrong == lesson.steps[number - 1].wrong
            while not old.solved:
                assert new.show_me() == old.show_me()
            assert (new.solved, new.feedback) == (True, old.feedback)
    with pytest.raises(pw.PatienceError, match="Step 1: Its goal is a function"):
        pw.Lesson("T", [FINE | {"goal": lambda state: state.waste}]).save(tmp_path / "a.json")


def test_a_broken_file_is_named_with_its_line(tmp_path):
    (tmp_path / "a.toml").write_text('title = "T"\n[[steps]]\ntext = Go\n')
    with pytest.raises(pw.NotationError, match=r"a\.toml.*line 3"):
        pw.Lesson.load(tmp_path / "a.toml")


def result_of(learner, *, helped):
    board = pw.lesson({"title": "Two", "steps": [FINE, FINE]}, learner=learner)
    board.show_me() if helped else board.game.play("R-F")
    return board.result


def test_a_class_is_gathered_from_results_or_from_a_folder(tmp_path):
    first, second = result_of("=1+1", helped=True), result_of("", helped=False)
    first.save(tmp_path / "a.json")
    second.save(tmp_path / "desk 2.json")
    shutil.copytree(tmp_path, tmp_path / ".ipynb_checkpoints")
    assert pw.LessonResult.load(tmp_path / "a.json") == first
    book = pw.gradebook(tmp_path)
    assert book.results == pw.gradebook({"=1+1": first, "desk 2": second}).results
    assert book.to_frame().to_numpy().tolist() == [
        ["=1+1", "Two", 1, 2, 1, 1, False],
        ["desk 2", "Two", 1, 2, 1, 0, False],
    ]
    book.save(tmp_path / "class.csv")
    rows = csv.DictReader((tmp_path / "class.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["learner"] for row in rows] == ["'=1+1", "desk 2"]


def test_a_result_of_format_1_opens():
    assert pw.LessonResult.load(DATA / "result-format-1.json") == result_of("Desk 1", helped=True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "newer"),
        ('"tries": 1', '"tries": "1"', "'tries' should be int"),
        ("lesson result", "other", "not the result of a lesson"),
        ("]", "", "not well-formed"),
    ],
)
def test_a_damaged_result_is_named(tmp_path, old, new, cause):
    (tmp_path / "b.json").write_text((DATA / "result-format-1.json").read_text().replace(old, new))
    with pytest.raises(pw.NotationError, match=rf"b\.json.*{cause}"):
        pw.gradebook([tmp_path / "b.json"])
    shutil.copy(DATA / "result-format-1.json", tmp_path)
    with pytest.warns(UserWarning, match=rf"b\.json.*{cause}.*left out"):
        assert len(pw.gradebook(tmp_path).results) == 1


def test_rules_as_data_change_the_lessons_game_and_ones_own_keep_their_label(tmp_path):
    own = pw.Rules(name="klondyke", piles=5)
    steps = [pw.Step("x", seed=1, game=game) for game in ({"turn": 1}, own)]
    pw.Lesson("Two", steps, game="klondike").save(tmp_path / "two.json")
    board = pw.lesson(tmp_path / "two.json")
    assert board.state.rules == pw.GAMES["klondike-one"]
    board.next()
    assert (board.state.rules, board.state.rules.name) == (own, "klondyke")


def test_a_gradebook_is_not_saved_under_another_formats_name(tmp_path):
    with pytest.raises(pw.PatienceError, match=r"name it \.csv"):
        pw.gradebook([]).save(tmp_path / "class.xlsx")
