"""Why the kernel is interpreted. .ci/check-install has the causes that a build records."""

import pytest

from patience_widget.solver import kernel_status


@pytest.fixture
def why(monkeypatch, tmp_path):
    monkeypatch.setattr(kernel_status, "KERNEL", "interpreted")
    monkeypatch.setattr(kernel_status, "_FOLDER", tmp_path)
    (tmp_path / "search.py").touch()
    return kernel_status.why_interpreted.__wrapped__


def test_a_compiled_kernel_needs_no_excuse(why, monkeypatch):
    monkeypatch.setattr(kernel_status, "KERNEL", "compiled")
    assert why() is None


def test_a_copy_that_was_never_built(why):
    assert "has not been compiled. Run `pip install -e .`" in why()


@pytest.mark.parametrize("name", ["search.cpython-39-darwin.so", "search.cp39-win_amd64.pyd"])
def test_a_copy_built_for_another_python(why, tmp_path, name):
    (tmp_path / name).touch()
    assert "compiled for another Python" in why()


def test_the_note_from_a_build_comes_before_what_older_builds_left(why, tmp_path):
    (tmp_path / "search.cpython-39-darwin.so").touch()
    (tmp_path / "not_compiled.txt").write_text("Zoë's disk was full.\n", encoding="utf-8")
    assert why() == "Hints and the solver are slow, because Zoë's disk was full."
