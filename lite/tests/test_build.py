# mypy: ignore-errors
"""The build, as a teacher meets it."""

import json
import sys
import tempfile
import zipfile

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from lite import runtime
from lite.build import main
from lite.output import replace_site
from lite.steps import ROOT, BuildError

GOOD = 'title = "Gaps"\n[[steps]]\ntext = "Play it."\nseed = 15\ngoal = "R-T2"\n'


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def test_pyodide_is_the_one_that_jupyterlite_expects():
    assert runtime.PYODIDE == PYODIDE_VERSION


def test_the_site_names_no_folder_of_this_computer(site):
    private = {str(ROOT), sys.prefix, sys.base_prefix, str(site), f"{tempfile.gettempdir()}/tmp"}
    private -= {"/usr", "/usr/local"}
    # Pyodide's own binary names the folders in which its makers built it.
    for file in (each for each in site.rglob("*") if each.is_file() and each.suffix != ".wasm"):
        parts = [file.read_bytes()]
        if file.name.startswith("patience_widget") or file.parent.name == "data":
            if zipfile.is_zipfile(file):
                with zipfile.ZipFile(file) as archive:
                    parts = list(map(archive.read, archive.namelist()))
        assert not [path for path in private if any(path.encode() in part for part in parts)], file


def test_a_teachers_lessons_come_first_and_reach_the_notebooks(site):
    lessons = json.loads((site / "site.json").read_bytes())["lessons"]
    assert [lesson["name"] for lesson in lessons[:2]] == ["wéek-1", "canfield"]
    assert (site / "notebooks/files/Wéek 1.JSON").exists()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"gaps.toml": GOOD.replace("R-T2", "R-T9")}, r"gaps\.toml cannot be used\. Step 1.*T9"),
        ({"gaps.toml": "title = Gaps"}, "not well-formed TOML"),
        ({"gaps.toml": GOOD + "[options]\nauto_play = true"}, "auto_play"),
        ({"Canfield.toml": GOOD}, "same link as a lesson that comes with the site"),
        ({"week 1.toml": GOOD, "week_1.toml": GOOD}, "same link as .*week 1"),
        ({"gaps.toml.txt": GOOD}, r"ends in \.toml or \.json"),
        ({}, "There is no lesson file or folder"),
    ],
)
def test_a_bad_lesson_stops_the_build(tmp_path, files, words):
    lessons = fill(tmp_path / "lessons", files)
    with pytest.raises(SystemExit, match=words):
        main(["--output", str(tmp_path / "site"), "--lessons", str(lessons)])
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["", "index.html"])
def test_a_folder_or_file_in_other_use_is_refused(tmp_path, name):
    files = {"index.html": "mine", "built-files.txt": "mine\nindex.html"}
    with pytest.raises(SystemExit, match="is not a site that was built here"):
        main(["--output", str(fill(tmp_path, files) / name)])
    assert contents(tmp_path) == files


def test_a_rebuild_removes_only_what_was_built(tmp_path):
    site = fill(tmp_path / "site", {".git/HEAD": "mine"})
    replace_site(fill(tmp_path / "old", {"index.html": "1", "a/b/c": "1", "d/e": "1"}), site)
    fill(site, {"CNAME": "mine", "d/handout.pdf": "mine"})
    with (site / "built-files.txt").open("a") as listed:
        listed.write("../old/index.html\n")
    replace_site(fill(tmp_path / "new", {"index.html": "2"}), site)
    found = contents(site)
    del found["built-files.txt"]
    mine = dict.fromkeys([".git/HEAD", "CNAME", "d/handout.pdf"], "mine")
    assert found == {"index.html": "2", **mine}
    assert not (site / "a").exists()
    assert (tmp_path / "old/index.html").exists()


def test_pyodide_is_downloaded_without_npm_and_checked(site, tmp_path, monkeypatch):
    mirror = tmp_path / "mirror.tgz"
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(runtime, "_ADDRESS", mirror.as_uri())
    with pytest.raises(BuildError, match="Can't download"):
        runtime._fetch_pyodide(tmp_path)
    whole = next(ROOT.glob("build/site-cache/pyodide/*.tgz")).read_bytes()
    mirror.write_bytes(whole[:-1])
    with pytest.raises(BuildError, match="damaged"):
        runtime._fetch_pyodide(tmp_path)
    mirror.write_bytes(whole)
    runtime._fetch_pyodide(tmp_path)
    assert (tmp_path / "pyodide.asm.wasm").read_bytes().startswith(b"\0asm")
