"""The first page, and site.json, which tells it where its Python and its lessons are."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

import patience_widget as pw

from . import runtime
from .steps import HERE, cached, digest, run

_PACKAGES = (
    *("patience-widget", "anywidget", "charset-normalizer", "comm", "filelock"),
    *("ipywidgets", "psygnal", "traitlets", "typing-extensions"),
)


def add_first_page(site: Path, lessons: Mapping[str, Path], titles: Mapping[str, str]) -> None:
    shutil.copytree(HERE / "page", site, copy_function=shutil.copyfile, dirs_exist_ok=True)
    python = _precompiled(site / runtime.FOLDER)
    menu = [
        {"name": name, "title": titles[name], "file": _add_file(site, file)}
        for name, file in lessons.items()
    ]
    menu += [{"name": name, "title": lesson.title} for name, lesson in pw.LESSONS.items()]
    contents = {
        "pyodide": f"{runtime.FOLDER}/pyodide.mjs",
        "stdlib": _add_file(site, python / "stdlib.zip"),
        "packages": _add_file(site, python / "packages.zip"),
        "lessons": menu,
    }
    (site / "site.json").write_text(json.dumps(contents, indent=1), encoding="utf-8")


def _add_file(site: Path, file: Path) -> str:
    """Named for its contents, so that no browser uses a copy from an older build."""
    address = f"data/{digest(file)}{file.suffix.lower()}"
    (site / "data").mkdir(exist_ok=True)
    shutil.copyfile(file, site / address)
    return address


def _precompiled(pyodide: Path) -> Path:
    """Only Pyodide can write its own bytecode, and Deno can run it with no browser."""
    script, *sources = HERE / "precompile.js", HERE / "precompile.py", HERE / "host.py"
    deno = (sys.executable, "-m", "deno", "run", "--no-config", "--no-npm", "--no-remote")
    allowed = ("--allow-read", "--allow-write", "--allow-env")

    def fill(folder: Path) -> None:
        print("Preparing the first page's Python.", flush=True)
        command = map(str, (*deno, *allowed, script, pyodide, *sources, *_PACKAGES))
        run("Preparing the first page's Python", *command, cwd=folder, DENO_NO_UPDATE_CHECK="1")

    return cached("python", digest(pyodide / runtime.LOCK, script, *sources, *_PACKAGES), fill)
