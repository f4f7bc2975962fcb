"""The games that a board offers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, islice

from ..engine.errors import BadValue, quoted
from ..engine.games import FIRST_GAMES, family, label, rules_of, title
from ..play.rules import GAMES, Rules, public_rules
from .wire import Json

_MOST_GAMES = 500


def read_menu(games: object) -> tuple[Rules, ...]:
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise BadValue(
            f"menu must be a list of games, such as ['corona', my_rules], not {quoted(games)}."
        )
    menu = tuple(public_rules(rules_of(game)) for game in islice(games, _MOST_GAMES + 1))
    if len(menu) > _MOST_GAMES:
        raise BadValue(f"A menu holds at most {_MOST_GAMES} games.")
    return menu


def menu_entries(games: Iterable[Rules]) -> dict[str, Rules]:
    """Different games that share a label are numbered."""
    entries: dict[str, Rules] = {}
    for rules in games:
        first = name = rules.name if _is_usual(rules.name, rules) else label(rules)
        numbers = count(2)
        while name in entries and entries[name] != rules:
            name = f"{first} {next(numbers)}"
        entries[name] = rules
    return entries


def wired_menu(entries: dict[str, Rules], playing: Rules) -> Json:
    """Canfield and the Corona come first, in no family."""
    games = [
        _USUAL[name] if _is_usual(name, rules) else _wired(name, rules)
        for name, rules in entries.items()
    ]
    alike = (
        name for name, rules in entries.items() if rules.name == playing.name and rules == playing
    )
    return {"games": games, "game": next(alike, label(playing))}


def _wired(name: str, rules: Rules) -> tuple[str, str, str]:
    number = name.removeprefix(label(rules))
    return name, title(rules) + number, "" if name in FIRST_GAMES else family(rules)


def _is_usual(name: str, rules: Rules) -> bool:
    return _NAMED.get(name) is rules


# Worked out once, since every deal sends them.
_NAMED = dict(GAMES)
_USUAL = {name: _wired(name, rules) for name, rules in _NAMED.items()}
