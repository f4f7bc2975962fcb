"""The games that a board offers."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, islice

from ..engine.errors import BadValue, quoted
from ..engine.games import label, rules_of
from ..play.rules import GAMES, Rules, public_rules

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


def _is_usual(name: str, rules: Rules) -> bool:
    return _NAMED.get(name) is rules


_NAMED = dict(GAMES)
