"""The `game` and `rules` lines of a position or a saved game."""

import json
import re
from collections.abc import Iterator

from ..engine.characters import plain
from ..engine.errors import NotationError, check_keywords, quoted
from ..engine.games import find_game, game_named
from ..engine.rules import RuleSet, differences
from ..engine.switches import FIELDS
from .text_lines import TextLine, reading
from .values import typed_value

_LABEL = re.compile(r"\W*\w+[^\w#/]*")
_FIELD = re.compile(
    r"""(\w+) *[=:] *("(?:[^"\\]|\\.)*"|'[^']*'|[“„][^“”]*[“”]|\u2018[^\u2019]*\u2019"""
    r"""|[(\[][0-9, ]*[)\]]|[^ ,;#/"]+)"""
    r"[ ,;]*"
)


def write_rules(rules: RuleSet) -> Iterator[str]:
    named, fields = departures(rules)
    if named:
        yield f"game: {named.name}"
    if fields:
        yield "rules: " + ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False) if isinstance(value, str) else value}"
            for name, value in fields.items()
        )


def departures(rules: RuleSet) -> tuple[RuleSet | None, dict[str, object]]:
    """The named game that `rules` start from, if any, and the fields that they change."""
    named = find_game(rules.name)
    fields = differences(rules, named or RuleSet())
    if not named or named.name != rules.name:
        fields = {"name": rules.name, **fields}
    return named, fields


def read_rule_lines(
    game: TextLine | None, changes: TextLine | None, usual: RuleSet | None
) -> RuleSet:
    if not game and not changes and not usual:
        raise NotationError("The text needs a line that names its game, such as 'game: canfield'.")
    rules = usual or RuleSet()
    if game:
        with reading(game):
            rules = game_named(game.text.strip("\"'"))
    if not changes:
        return rules
    with reading(changes):
        return rules.replace(**_read_fields(changes.raw))


def _read_fields(raw: str) -> dict[str, object]:
    """From the line as typed, since a name keeps its every character, # included."""
    line = "".join(each if each.isprintable() else " " * each.isspace() for each in raw)
    fields: dict[str, object] = {}
    at = label.end() if (label := _LABEL.match(line)) else 0
    while at < len(line) and not line.startswith(("#", "//"), at):
        if not (match := _FIELD.match(line, at)):
            raise NotationError(
                f"Expected a field and a value, as in turn=1, not {quoted(line[at:])}."
            )
        name, at = plain(match[1]).lower(), match.end()
        check_keywords("Rules", [name], FIELDS)
        value = _read_field(name, match[2])
        if fields.setdefault(name, value) != value:
            raise NotationError(f"{name} is given twice.")
    return fields


def _read_field(name: str, text: str) -> object:
    if text[0] in "([" and name != "name":
        return tuple(map(typed_value, text[1:-1].replace(",", " ").split()))
    if text[0] == '"':
        try:
            text = json.loads(text)
        except ValueError:
            raise NotationError(f"{quoted(text)} is not well-formed quoted text.") from None
    elif text[0] in "'“„\u2018":
        text = text[1:-1]
    else:
        return typed_value(plain(text).lower())
    return text if name == "name" else typed_value(plain(text).lower())
