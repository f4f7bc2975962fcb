"""Builds a static site on which patience is played with nothing to install."""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import patience_widget as pw

from . import runtime
from .lessons import find_lessons, title_of
from .notebooks import add_notebooks
from .output import earlier_files, replace_site
from .steps import HERE, ROOT, BuildError, digest

_FIRST_PAGE_PACKAGES = (
    *("patience-widget", "anywidget", "comm", "filelock", "ipywidgets"),
    *("psygnal", "traitlets", "typing-extensions"),
)
_NEXT_STEPS = """
The site is in {folder} ({megabytes:.0f} MB).

To try it, run this, and open http://localhost:8000/ in a browser:

    {python} -m http.server 8000 --bind 127.0.0.1 --directory "{folder}"

To publish it, copy all that is in that folder to any host of static files, such as GitHub Pages.
A link can name a deal, as in ?game=corona&deal=15, or a lesson:

{links}

docs/site.md has the details."""


def build(folder: Path, lessons: Mapping[str, Path]) -> None:
    earlier_files(folder)  # refuse a wrong folder or lesson before the slow steps
    titles = {name: title_of(file) for name, file in lessons.items()}
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary, "site")
        shutil.copytree(HERE / "page", site, ignore=shutil.ignore_patterns("__pycache__"))
        (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
        wheels = runtime.add_runtime(site)
        lock = f"{runtime.FOLDER}/{runtime.LOCK}"
        menu = [_add_lesson(site, name, titles[name], file) for name, file in lessons.items()]
        menu += [{"name": name, "title": lesson.title} for name, lesson in pw.LESSONS.items()]
        contents = {
            "pyodide": f"{runtime.FOLDER}/pyodide.mjs",
            "lock": f"{lock}?{digest(site / lock)}",
            "packages": _FIRST_PAGE_PACKAGES,
            "lessons": menu,
        }
        (site / "site.json").write_text(json.dumps(contents, indent=1), encoding="utf-8")
        print("Adding the notebooks.", flush=True)
        add_notebooks(site, wheels, lessons)
        replace_site(site, folder)


def _add_lesson(site: Path, name: str, title: str, file: Path) -> dict[str, str]:
    copy = f"lessons/{digest(file)}{file.suffix.lower()}"
    (site / "lessons").mkdir(exist_ok=True)
    shutil.copyfile(file, site / copy)
    return {"name": name, "title": title, "file": copy}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python3 run.py site", description=__doc__)
    parser.add_argument(
        "--output", type=Path, default=ROOT / "_site", help="where to put it (default: _site)"
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="your own lessons: .toml or .json files, or folders of them",
    )
    options = parser.parse_args(arguments)
    if sys.version_info < (3, 11):
        sys.exit("Building the site needs Python 3.11 or later, as JupyterLite does.")
    folder = options.output.expanduser().resolve()
    try:
        lessons = find_lessons(path.expanduser() for path in options.lessons)
        build(folder, lessons)
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    size = sum((folder / name).stat().st_size for name in earlier_files(folder))
    links = "\n".join(f"    ?lesson={name}" for name in [*lessons, *pw.LESSONS])
    python = "py" if sys.platform == "win32" else "python3"
    print(_NEXT_STEPS.format(folder=folder, megabytes=size / 1e6, python=python, links=links))


if __name__ == "__main__":
    main()
