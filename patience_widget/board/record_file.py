"""The file beside an autosave that keeps the record and the options, as docs/saving.md says."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, get_args

from ..engine.errors import NotationError, PatienceError, check_choice, quoted
from ..engine.games import game_named
from ..engine.rules import RuleSet
from ..formats.file_kinds import format_fault
from ..formats.files import naming, write_text
from ..formats.numbered_copies import holds, text_of
from ..formats.rule_lines import departures
from ..formats.toml_and_json import read_data
from ..play.record import Outcome, PlayedGame
from ..play.rules import Rules, public_rules
from .model import OPTIONS, BoardModel
from .wire import Json

_KIND, _FORMAT = "patience-widget record", 1
_LARGEST_NUMBER = 10**20
_NOTHING = type(None)
_FIELDS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("id", "day", "deal", "outcome", "file"), (str,)),
    **dict.fromkeys(("score", "vegas"), (int, _NOTHING)),
    "game": (str, _NOTHING),
    "rules": (dict,),
    "seed": (int, str, _NOTHING),
    "moves": (int,),
    "seconds": (int, float),
}


@dataclass
class Entry:
    """One game of the record."""

    id: str
    day: str  # of its first move
    deal: str  # a digest of its rules and cards
    result: PlayedGame  # as it would stand if the game were left now
    vegas: int | None = None
    file: str = ""  # which has its moves, in the autosave's folder of history


class RecordFile:
    """Each write adds to what the file holds by then, so boards may share it.

    `problem` says why the file is behind, for as long as it is. One that cannot be read is left.
    """

    def __init__(self, autosave: Path) -> None:
        self.path = autosave.with_name(f"{autosave.stem}-record.json")
        self.problem: str | None = None
        self._unsaved: Json = {"options": {}, "games": {}}
        self.entries: list[Entry] = []
        self.options: Json = {}
        try:
            with naming(self.path):
                self.options, games = _read(text_of(self.path))
                self.entries = list(map(_entry, games.values()))
        except PatienceError as error:
            self._fail(error)

    def keep_entry(self, entry: Entry) -> None:
        self._unsaved["games"][entry.id] = _row(entry)
        self._save()

    def keep_option(self, name: str, value: object) -> None:
        self._unsaved["options"][name] = value
        self._save()

    def _save(self) -> None:
        try:
            while not self._write(text_of(self.path)):
                pass  # another board wrote first
        except PatienceError as error:
            self._fail(error)
        else:
            self._unsaved, self.problem = {"options": {}, "games": {}}, None

    def _write(self, old: str) -> bool:
        with naming(self.path):
            options, games = _read(old)
        head = {"kind": _KIND, "format": _FORMAT, "options": options | self._unsaved["options"]}
        rows = ",\n".join(map(json.dumps, (games | self._unsaved["games"]).values()))
        text = f'{json.dumps(head)[:-1]}, "games": [\n{rows}\n]}}\n'
        return write_text(self.path, text, only_if=partial(holds, self.path, old))

    def _fail(self, error: PatienceError) -> None:
        self.problem = f"Statistics and options are not being saved. {error}"


def _read(text: str) -> tuple[Json, dict[str, Json]]:
    """The options, and the games by id."""
    if not text.strip():
        return {}, {}
    data = read_data(text, is_json=True)
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise NotationError("It is not a record of games. Move it away.")
    if data.get("format") != _FORMAT:
        raise NotationError(format_fault(_FORMAT, data.get("format"), "records"))
    options, games = data.get("options"), data.get("games")
    if not isinstance(options, dict) or not isinstance(games, list):
        raise NotationError("It needs its options and its games.")
    try:
        for name in options.keys() & OPTIONS:
            getattr(BoardModel, name).validate(None, options[name])
        for row in games:
            _check(row)
    except PatienceError as error:
        raise NotationError(str(error)) from None
    return options, {row["id"]: row for row in games}


def _check(row: object) -> None:
    if not isinstance(row, dict):
        raise NotationError(f"{quoted(row)} is not a game.")
    for name, kinds in _FIELDS.items():
        value = row.get(name, ...)
        is_number = isinstance(value, int | float)
        if type(value) not in kinds or (is_number and not abs(value) <= _LARGEST_NUMBER):
            raise NotationError(f"The game {quoted(row.get('id'))} has no proper {name}.")
    check_choice("An outcome", row["outcome"], get_args(Outcome))
    _rules(row)


def _entry(row: Json) -> Entry:
    figures = (row[name] for name in ("seed", "outcome", "moves", "seconds", "score"))
    result = PlayedGame(_rules(row), *figures)
    return Entry(row["id"], row["day"], row["deal"], result, row["vegas"], row["file"])


def _row(entry: Entry) -> Json:
    named, changes = departures(entry.result.rules)
    fields = vars(entry) | vars(entry.result) | {"game": named and named.name, "rules": changes}
    return {name: fields[name] for name in _FIELDS}


def _rules(row: Mapping[str, Any]) -> Rules:
    return _rules_for(row["game"], json.dumps(row["rules"]) if row["rules"] else "{}")


@lru_cache(maxsize=256)
def _rules_for(game: str | None, changes: str) -> Rules:
    rules = RuleSet() if game is None else game_named(game)
    return public_rules(rules if changes == "{}" else rules.replace(**json.loads(changes)))
