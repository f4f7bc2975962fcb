"""A folder of results, as a class really hands it in."""

import csv
import dataclasses
import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import patience_widget as pw

from .positions import DATA

RESULT = dataclasses.replace(pw.LessonResult.load(DATA / "result-format-1.json"), learner="")
TEXT = (DATA / "result-format-1.json").read_text()


def learners(book):
    return [result.learner for result in book.results]


def zipped(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bob.json", text)
    return data.getvalue()


def csv_of(book, folder):
    book.save(folder / "class.csv")
    return (folder / "class.csv").read_bytes().decode("utf-8-sig")


@pytest.mark.filterwarnings("error")
def test_a_result_counts_whatever_its_file_is_called(tmp_path):
    for name in ("bob", "cy.json.txt", "di.JSON", "ed.result", ".json"):
        RESULT.save(tmp_path / name)
    (tmp_path / "fay.txt").write_text((tmp_path / "bob").read_text(), encoding="utf-16")
    for name, data in {
        "._bob": TEXT,
        ".bob.saving": TEXT,
        ".DS_Store": "\0",
        "a.txt": "Hi",
    }.items():
        (tmp_path / name).write_text(data)
    pw.gradebook(tmp_path).save(tmp_path / "class.csv")
    assert learners(pw.gradebook(tmp_path)) == [".json", "bob", "cy", "di", "ed", "fay"]


def test_a_result_is_read_as_pasted_from_an_email(tmp_path):
    pasted = f"```json\n{TEXT}```".replace('"format": 1', '"format": "1"').replace(" ", "\xa0")
    (tmp_path / "bob.txt").write_text(pasted, encoding="utf-8")
    assert pw.gradebook(tmp_path).results == (pw.LessonResult.load(DATA / "result-format-1.json"),)


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")
def test_learners_with_a_folder_each_are_told_apart_and_a_linked_folder_counts_once(tmp_path):
    for name in ("hand/ann", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
        RESULT.save(tmp_path / name / "result.json")
    (tmp_path / "hand/bob").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "hand/ann/up").symlink_to(tmp_path / "hand")
    assert learners(pw.gradebook(tmp_path / "hand")) == ["ann/result", "bob/result"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("bob.json", TEXT.replace('"tries": 1', '"tries": ' + "9" * 5000), "far too long"),
        ("bob.json", TEXT.replace('"tries": 1', '"tries": ' + "9" * 400), "far too large"),
        ("bob.json", "[" * 100_000, "nested too deeply"),
        ("bob", "", "not well-formed"),
        ("bob.txt", TEXT[:-20], "not well-formed"),
        ("bob.txt", re.sub('"(.*?)"', r"“\1”", TEXT), "line 2 has curly quotes"),
        ("bob.rtf", "{\\rtf1 " + TEXT, "rich text"),
        ("bob.zip", zipped(TEXT), "Unpack"),
        ("bob.json", json.dumps({"title": "T", "steps": [{"text": "Hi"}]}), "It is a lesson"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_wherever_the_table_is_shown(tmp_path, name, data, cause):
    RESULT.save(tmp_path / "ann.json")
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.warns(UserWarning, match=f"{name}.*{cause}.*left out") as caught:
        book = pw.gradebook(tmp_path)
    assert [each.filename for each in caught] == [__file__]
    assert learners(book) == ["ann"]
    assert cause in repr(book)
    assert cause in book._repr_html_()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("A\ud83d", "A\ufffd"),
        ("A\0\x1b[2J", "A\ufffd\ufffd[2J"),
        ("A\nB", "A B"),
        ("A" * 40_000, "A" * 2000),
        ("Zoë 王\u200c", "Zoë 王\u200c"),
    ],
    ids=["half an emoji", "control codes", "two lines", "long", "ordinary"],
)
def test_no_name_stops_a_table(tmp_path, name, shown):
    dataclasses.replace(RESULT, learner=name, lesson=name).save(tmp_path / "a.json")
    book = pw.gradebook(tmp_path)
    assert learners(book) == [name]
    assert book.to_frame()["learner"].tolist() == [shown]
    for text in (repr(book), book._repr_html_(), csv_of(book, tmp_path)):
        assert text.count(shown) == 3
        assert text.encode()
    assert shown in book.results[0]._repr_html_().encode().decode()


@given(st.text('=+-@;,|\t\r\n" A1', max_size=8))
@example("Ann;=1+1;")
@example('Ann;"=1+1')
@example("Ann\n=1+1")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(tmp_path_factory, name):
    book = pw.gradebook([dataclasses.replace(RESULT, learner=name, lesson=name)])
    text = csv_of(book, tmp_path_factory.getbasetemp())
    for separator in ",;|\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        cells = [cell for row in rows for cell in row] + re.split(f"[{separator}\n]", text)
        assert [cell for cell in cells if re.match(r'[\s"]*[-=+@]', cell)] == []


def test_ordinary_names_are_written_as_they_are(tmp_path):
    names = ["Anne-Marie", "Ann - desk 1", "Lee, Ann", "ann@school", "O'Neil; A+"]
    text = csv_of(pw.gradebook(dict.fromkeys([*names, "Ann =1+1"], RESULT)), tmp_path)
    assert [row["learner"] for row in csv.DictReader(text.splitlines())] == [*names, "Ann '=1+1"]


def test_saving_a_result_never_loses_another(tmp_path):
    def result(learner, step):
        board = pw.lesson("canfield", learner=learner)
        board.step = step
        return board.result

    file = tmp_path / "work.json"
    result("A", 1).save(file)
    result("A", 2).save(file)
    for each in (result("A", 1), result("B", 2)):
        with pytest.warns(UserWarning, match="held another result .* kept in work-"):
            each.save(file)
    kept = [(each.learner, each.steps_done) for each in pw.gradebook(tmp_path).results]
    assert sorted(kept) == [("A", 1), ("A", 2), ("B", 2)]
