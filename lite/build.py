"""Builds a static site on which patience is played with nothing to install."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import patience_widget as pw

from .first_page import add_first_page
from .lessons import find_lessons, title_of
from .notebooks import add_notebooks
from .output import earlier_files, replace_site
from .runtime import add_runtime
from .steps import ROOT, BuildError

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
        site = Path(temporary)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
        wheels = add_runtime(site)
        add_first_page(site, lessons, titles)
        print("Adding the notebooks.", flush=True)
        add_notebooks(site, wheels, lessons)
        replace_site(site, folder)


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
