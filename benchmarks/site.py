"""The site's size, its time to the first move, and its hints against this computer's.

python3 run.py site
python -m benchmarks.site [FOLDER]
"""

from __future__ import annotations

import gzip
import inspect
import json
import statistics
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import patience_widget as pw
from lite.steps import ROOT
from lite.tests.visiting import CHROMEBOOK, WAIT, serving
from tests.browser.servers import chromium

from .records import FIRST_DEAL

VISITS = 3
GAMES = {"canfield": 20, "corona": 6, "klondike": 4, "freecell": 4}  # and their numbers of deals
MOVED = """document.querySelector(".patience-board")?.ariaBusy === "false"
  && document.querySelector('[data-pile="W"] .pw-card')"""


def timed_hints(name: str, number: int) -> str:
    """Runs on both sides, and plays the first 25 hints of a deal."""
    game, moves, seconds = pw.Game(name, number), [], []
    for _ in range(25):
        start = time.perf_counter()
        hint = game.hint()
        seconds.append(time.perf_counter() - start)
        if hint is None or hint.move is None:
            break
        moves.append(str(hint.move))
        game.play(hint)
    return json.dumps([moves, seconds])


def sizes(files: Iterable[Path]) -> str:
    contents = [file.read_bytes() for file in files if file.is_file()]
    plain, packed = sum(map(len, contents)), sum(len(gzip.compress(each, 6)) for each in contents)
    return f"{plain / 1e6:.1f} MB in {len(contents)} files, or {packed / 1e6:.1f} MB with gzip"


def first_move(page: Any, address: str) -> float:
    """From asking for the page until Python has confirmed a turn of the stock."""
    start = time.perf_counter()
    page.goto(address)
    page.locator('[data-pile="S"]').click(force=True)
    page.wait_for_function(MOVED)
    return time.perf_counter() - start


def compare_hints(page: Any, name: str, deals: int) -> str:
    """The two sides take turns, and each sees a deal once, since hints are remembered."""
    source = f"import json, time, patience_widget as pw\n{inspect.getsource(timed_hints)}"
    here: list[float] = []
    there: list[float] = []
    for number in range(FIRST_DEAL, FIRST_DEAL + deals):
        moves, seconds = json.loads(timed_hints(name, number))
        call = f"{source}\ntimed_hints({name!r}, {number})"
        answer = json.loads(page.workers[0].evaluate("code => pyodide.runPython(code)", call))
        assert answer[0] == moves, f"The hints for {name} {number} differ."
        here += seconds
        there += answer[1]
    return (
        f"{name}: {len(here)} hints take {sum(there):.2f} s against {sum(here):.2f} s, "
        f"{sum(there) / sum(here):.1f}×; the longest {max(there) * 1000:.0f} ms "
        f"against {max(here) * 1000:.0f} ms, {max(there) / max(here):.1f}×"
    )


def main(folder: str = str(ROOT / "_site")) -> None:
    site = Path(folder)
    if not (site / "site.json").exists():
        sys.exit("Build the site first: python3 run.py site")
    if pw.KERNEL != "compiled":
        sys.exit("The comparison needs the compiled kernel on this computer too.")
    print(f"The whole site: {sizes(site.rglob('*'))}")
    with serving(site) as server, chromium() as browser:
        first, later = [], []
        for _ in range(VISITS):
            with browser.new_context(viewport=CHROMEBOOK, reduced_motion="reduce") as context:
                context.set_default_timeout(WAIT)
                page = context.new_page()
                first.append(first_move(page, f"{server.address}?deal=6"))
                later.append(first_move(page, f"{server.address}?deal=7"))
        fetched = {site / (path.lstrip("/") or "index.html") for path in server.requested}
        print(f"The first page: {sizes(fetched)}")
        print(
            f"To the first move, on loopback: {statistics.median(first):.1f} s on a first visit, "
            f"{statistics.median(later):.1f} s on the next"
        )
        page = browser.new_page()
        page.set_default_timeout(WAIT)
        first_move(page, server.address)
        print("In WebAssembly, against native:")
        for name, deals in GAMES.items():
            print(compare_hints(page, name, deals), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
