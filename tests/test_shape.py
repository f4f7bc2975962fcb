"""The shape of the package, as docs/architecture.md describes it."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from patience_widget.engine.switches import SWITCHES

PACKAGE = Path(__file__).parent.parent / "patience_widget"
LAYERS = ["engine", "words", "formats", "solver", "picture", "play", "board", "lessons", "lab"]
TREES = {
    ".".join(file.relative_to(PACKAGE).with_suffix("").parts): ast.parse(file.read_bytes())
    for file in PACKAGE.rglob("*.py")
}


def nodes(module, kind):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, kind)]


def imports(module):
    """Our modules that it imports, late or only for their types too."""
    for node in nodes(module, ast.ImportFrom):
        if node.level:
            source = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            names = {".".join(source), *(".".join([*source, each.name]) for each in node.names)}
            yield from names & TREES.keys()


def test_imports_point_toward_the_engine_and_make_no_circle():
    graph = {module: set(imports(module)) for module in TREES}
    assert "engine.cards" in graph["play.game"]
    TopologicalSorter(graph).prepare()
    for module, sources in graph.items():
        if (layer := module.split(".")[0]) in LAYERS:
            below = LAYERS[: LAYERS.index(layer) + 1]
            assert all(source.split(".")[0] in below for source in sources), module


def test_the_engine_needs_no_library():
    used = set()
    for module in (each for each in TREES if each.startswith("engine.")):
        used |= {alias.name for node in nodes(module, ast.Import) for alias in node.names}
        used |= {node.module for node in nodes(module, ast.ImportFrom) if not node.level}
    assert {name.split(".")[0] for name in used} <= sys.stdlib_module_names


def test_a_switch_is_read_only_where_it_is_checked_and_where_it_is_compiled():
    readers = {
        module
        for module in TREES
        for node in nodes(module, ast.Attribute)
        if node.attr in SWITCHES and ast.unparse(node.value).endswith("rules")
    }
    assert readers == {
        f"engine.{name}"
        for name in ("conflicts", "deal_sizes", "deal_order", "compiler", "pile_compiler")
    }


def test_no_two_classes_have_one_name():
    names = Counter(node.name for module in TREES for node in nodes(module, ast.ClassDef))
    assert [name for name, count in names.items() if count > 2 - (name != "_Trait")] == []


def test_importing_loads_nothing_heavy():
    code = "import sys, patience_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "patience_widget" in loaded
    assert not {"pandas", "matplotlib", "joblib"} & set(loaded)
