"""The examples in the documents and the notebooks."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import patience_widget as pw

ROOT = Path(__file__).parent.parent
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("file", DOCUMENTS, ids=lambda file: file.name)
def test_the_examples_and_links_in_a_document(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = file.read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {"pw": pw}, file.name, str(file), 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0
    assert "```python" not in text, "write examples as pycon, so that they run"
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = file.parent / link if link else file
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda f: f.name)
def test_a_notebook_runs(file, tmp_path, monkeypatch):
    monkeypatch.setenv("PATIENCE_SMALL", "1")
    notebook = nbformat.read(file, as_version=4)
    assert "widgets" not in notebook.metadata
    nbclient.execute(notebook, cwd=str(tmp_path), kernel_name="python3")
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert any("application/vnd.jupyter.widget-view+json" in data for data in shown)
