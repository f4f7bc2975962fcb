"""The shape of the package, and the examples in its documents."""

import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import patience_widget as pw

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "patience_widget"
LAYERS = [
    "engine",
    "solver",
    "picture",
    "review",
    "timeline",
    "game",
    "solving",
    "diagrams",
    "board",
    "lessons",
    "lab",
    "__init__",
]
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(file):
    """Each import outside a notebook's display hooks, as a full dotted name."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    package = file.relative_to(ROOT).parent.parts
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("_repr_"):
            node.body = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            yield ".".join([*start, node.module or node.names[0].name])


def test_imports_point_toward_the_engine_which_needs_no_notebook():
    inward, engines = [], set()
    for file in PACKAGE.rglob("*.py"):
        layer = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imports(file):
            top, *rest = name.split(".")
            if top == "patience_widget":
                assert LAYERS.index(rest[0]) <= LAYERS.index(layer), (file, name)
                inward.append((layer, rest[0]))
            elif layer == "engine":
                engines.add(top)
    assert ("game", "engine") in inward
    assert engines - sys.stdlib_module_names == {"filelock"}


def test_importing_loads_nothing_heavy():
    code = "import sys, patience_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "patience_widget" in loaded
    assert not {"pandas", "matplotlib", "joblib"} & set(loaded)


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
