"""Writes the daily deals of each game that has none yet. A released row must never change.

python -m benchmarks.daily_deals [GAME...]
"""

from __future__ import annotations

import sys
import zlib
from collections.abc import Iterator
from itertools import count, pairwise
from pathlib import Path

import patience_widget as pw
from patience_widget.solver import daily
from patience_widget.solver.exact.winnable import searched_deal

MAIN_GAMES = ("canfield", "corona", "canfield-classic", "klondike", "klondike-one", "freecell")
MAIN_DAYS, USUAL_DAYS, FEWEST_DAYS = 1461, 366, 31
# In positions. A game whose wins are dear gets a shorter list.
MAIN_SEARCH, USUAL_SEARCH, WHOLE_LIST = 30_000, 5000, 2_000_000


def proved(name: str) -> Iterator[int]:
    days, search = (MAIN_DAYS, MAIN_SEARCH) if name in MAIN_GAMES else (USUAL_DAYS, USUAL_SEARCH)
    found = misses = work = 0
    # Like games start far apart, and above the deals that other benchmarks use.
    for number in count(300_000 + zlib.crc32(name.encode()) % 600_000):
        deal = searched_deal(pw.GAMES[name], number, search * (1 + misses // 100))
        work, misses = work + deal.positions, 0 if deal.win else misses + 1
        if deal.win:
            found += 1
            yield number
        is_dear = work > WHOLE_LIST and name not in MAIN_GAMES
        if found >= (FEWEST_DAYS if is_dear else days):
            return


def main() -> None:
    for name in sys.argv[1:] or pw.GAMES:
        if name not in daily.kept_deals():
            numbers = list(proved(name))
            steps = " ".join(str(high - low) for low, high in pairwise([0, *numbers]))
            with Path(daily.__file__).with_name(daily.FILE_NAME).open("a", newline="") as file:
                file.write(f"{name},{steps}\n")
            print(name, len(numbers), flush=True)


if __name__ == "__main__":
    main()
