"""The gallery in which a player chooses a game."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..engine.games import FIRST_GAMES, OTHER_NAMES, family, label, title
from ..picture.thumbnail import thumbnail
from ..play.rules import Rules
from ..words.descriptions import description
from .wire import Json

_MOST_RECENT = 4


def gallery(games: dict[str, Rules], played: Iterable[Rules]) -> list[tuple[str, list[Json]]]:
    """Each game once, under a heading. `played` has the latest first."""
    names = {(rules.name, rules): name for name, rules in games.items()}
    first = [name for name in FIRST_GAMES if name in games]
    latest = dict.fromkeys(names.get((rules.name, rules)) for rules in played)
    recent = [name for name in latest if name and name not in first][:_MOST_RECENT]
    sections = defaultdict[str, list[str]](list, {"": first, "Recent": recent})
    for name in (name for name in games if name not in (*first, *recent)):
        sections[family(games[name])].append(name)
    return [
        (heading, [_tile(name, games[name]) for name in each])
        for heading, each in sections.items()
        if each
    ]


def _tile(name: str, rules: Rules) -> Json:
    known_as = (other for other, meant in OTHER_NAMES.items() if meant == rules.name)
    return {
        "name": name,
        "title": title(rules) + name.removeprefix(label(rules)) * (name != rules.name),
        "description": description(rules),
        "winnable": _winnable().get(label(rules), ""),
        "picture": thumbnail(rules),
        "keywords": " ".join([name, family(rules), *known_as]),
    }


@cache
def _winnable() -> dict[str, str]:
    """benchmarks/win_rates.py writes the file."""
    rows = (Path(__file__).parent / "winnable.csv").read_text(encoding="utf-8").splitlines()
    return {
        game: how_often(int(won) / int(deals), int(undecided) / int(deals))
        for game, deals, won, undecided in csv.reader(rows[1:])
    }


def how_often(won: float, undecided: float) -> str:
    """In tenths, since most games were measured on too few deals to say more."""
    tenths = round(10 * won)
    if won >= 0.95:
        return "Nearly all can be won"
    if undecided > 0.1:
        return f"At least {int(10 * won)} in 10 can be won" if won >= 0.1 else ""
    return f"About {tenths} in 10 can be won" if tenths else "Few can be won"
