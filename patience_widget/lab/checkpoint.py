"""The file in which a long run keeps its rows: JSON lines, only ever added to.

docs/exploring.md gives the format. A kill can spoil only the last line, which is then dropped.
"""

from __future__ import annotations

import codecs
import dataclasses
import json
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..engine.errors import BadValue, FileError, PatienceError, listed, quoted
from ..engine.files import write_text
from ..engine.rules import Rules, differences
from .fingerprint import fingerprint
from .referee import OUTCOMES
from .trials import Row, Trial, packed, player_name, rules_name

FORMAT = 1
_KIND = "patience-widget checkpoint"
_LONGEST_HEADER = 2**24
_OWN_PLAYER = "function"


class Checkpoint:
    """A file that is refused is never written to."""

    def __init__(self, path: object, trials: Sequence[Trial]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise BadValue(f"checkpoint must be the name of a file, not {quoted(path)}.")
        self._path, self._trials = Path(os.fsdecode(path)).expanduser(), trials
        self.rows: list[dict[int, Row]] = [{} for _ in trials]
        self._prints = self._fingerprints()
        self._saved_prints = list(self._prints)
        # What each player changes as it plays, such as a log or a cache, is not its strategy.
        self._scratch: list[set[str]] = [set() for _ in trials]
        self._budgets: list[int | None] = [None for _ in trials]
        self._file: BinaryIO | None = None
        self._sound_bytes, self._ends_line = 0, True
        with self._errors():
            if self._path.exists() and not self._path.is_file():
                raise self.refusal("is not a file")
            if self._path.exists() and self._path.stat().st_size:
                self._read()
                self._raise_budgets()
            else:
                self._create()

    def changes(self, trial: int, scratch: bool = False) -> list[str]:
        """The names of whatever in a trial's player, or in its scratch, is not as it was."""
        old, new = self._saved_prints[trial], self._prints[trial]
        changed = (name for name in old | new if old.get(name) != new.get(name) or not old[name])
        return [name for name in changed if (name in self._scratch[trial]) == scratch]

    def accept(self, trial: int) -> None:
        """Record that a changed player has made the same moves in every saved deal."""
        self._append({"trial": trial, "fingerprint": self._prints[trial]})

    def add(self, trial: int, row: Row) -> None:
        fields = dict(zip(Row._fields[:-1], row, strict=False))
        self._append({"trial": trial, **fields, "line": row.line})

    def note_scratch(self) -> None:
        for trial, (old, new) in enumerate(zip(self._prints, self._fingerprints(), strict=True)):
            changed = {name for name in old | new if old.get(name) != new.get(name)}
            if fresh := changed - self._scratch[trial]:
                self._scratch[trial] |= fresh
                self._append({"trial": trial, "scratch": sorted(fresh)})

    def close(self) -> None:
        if self._file:
            self.note_scratch()
            with self._errors(), self._file:
                os.fsync(self._file.fileno())

    def refusal(self, fault: str) -> BadValue:
        return BadValue(
            f"The checkpoint {str(self._path)!r} {fault}. It has been left as it is: "
            "name another file to start afresh."
        )

    def _raise_budgets(self) -> None:
        """A solver with more positions keeps what is decided, and tries the rest again."""
        changed = [
            (index, old, trial.max_positions)
            for index, (trial, old) in enumerate(zip(self._trials, self._budgets, strict=True))
            if old is not None and old != trial.max_positions
        ]
        for _, old, new in changed:
            if new < old:
                raise self.refusal(
                    f"belongs to another run: its max_positions is {old:,}, more than {new:,}"
                )
        for index, _, new in changed:
            self._read_entry(entry := {"trial": index, "max_positions": new})
            self._append(entry)

    def _fingerprints(self) -> list[dict[str, str]]:
        return [fingerprint(t.player) if callable(t.player) else {} for t in self._trials]

    def _create(self) -> None:
        trials = [
            {
                "rules": dataclasses.asdict(trial.rules),
                "player": _OWN_PLAYER if callable(trial.player) else trial.player,
                "name": player_name(trial.player),
                "max_positions": trial.max_positions if trial.player == "solver" else None,
                "fingerprint": marks,
            }
            for trial, marks in zip(self._trials, self._prints, strict=True)
        ]
        header = _encoded({"kind": _KIND, "format": FORMAT, "trials": trials})
        try:
            write_text(self._path, header.decode())  # whole or not at all
        except FileError as error:
            raise BadValue(f"The checkpoint cannot be used. {error}") from error
        self._sound_bytes = len(header)

    def _read(self) -> None:
        with self._path.open("rb") as file:
            line = file.readline(_LONGEST_HEADER)
            self._read_header(line.removeprefix(codecs.BOM_UTF8))
            self._sound_bytes, self._ends_line = len(line), line.endswith(b"\n")
            for number, line in enumerate(file, start=2):
                try:
                    if line.strip():
                        self._read_entry(json.loads(line))
                except (ValueError, TypeError, LookupError, RecursionError):
                    if line.endswith(b"\n"):
                        raise self.refusal(f"is damaged at line {number}") from None
                    break
                self._sound_bytes += len(line)
                self._ends_line = line.endswith(b"\n")

    def _read_header(self, line: bytes) -> None:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("kind") != _KIND:
            raise self.refusal("is some other kind of file")
        if header.get("format") != FORMAT:
            raise self.refusal(
                f"has format {quoted(header.get('format'))}, and this release reads format "
                f"{FORMAT}. A newer patience-widget may read it"
            )
        try:
            saved = header["trials"]
            mismatch = next(_mismatches(saved, self._trials), None)
            self._saved_prints = [dict(each["fingerprint"]) for each in saved]
            self._budgets = [each["max_positions"] and int(each["max_positions"]) for each in saved]
        except (ValueError, TypeError, LookupError):
            raise self.refusal("is damaged at line 1") from None
        if mismatch:
            raise self.refusal(f"belongs to another run: {mismatch}")

    def _read_entry(self, entry: Any) -> None:
        trial = range(len(self._trials)).index(entry["trial"])
        if "scratch" in entry:
            self._scratch[trial].update(entry["scratch"])
        elif "max_positions" in entry:
            self._budgets[trial] = int(entry["max_positions"])
            rows = self.rows[trial].values()
            self.rows[trial] = {row.deal: row for row in rows if row.outcome != "undecided"}
        elif "fingerprint" in entry:
            self._saved_prints[trial] = dict(entry["fingerprint"])
        else:
            row = _row(entry)
            self.rows[trial].setdefault(row.deal, row)

    def _append(self, entry: dict[str, Any]) -> None:
        with self._errors():
            if self._file is None:
                self._file = self._path.open("ab")
                self._file.truncate(self._sound_bytes)
                self._file.write(b"" if self._ends_line else b"\n")
            self._file.write(_encoded(entry))
            self._file.flush()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            if isinstance(error, PatienceError):
                raise
            cause = getattr(error, "strerror", None) or error
            raise BadValue(
                f"The checkpoint {str(self._path)!r} cannot be used: {cause}."
            ) from error


def _encoded(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _row(entry: Any) -> Row:
    deal, outcome, moves, cards_out, score, seconds = (entry[name] for name in Row._fields[:-1])
    line = entry["line"]
    if not (
        all(type(number) is int for number in (deal, moves, cards_out, score or 0))
        and math.isfinite(seconds)
        and isinstance(line, str)
        and len(line.split()) == moves
    ):
        raise ValueError
    outcome = OUTCOMES[OUTCOMES.index(outcome)]  # one string for all the rows
    return Row(deal, outcome, moves, cards_out, score, seconds, packed(line))


def _mismatches(saved: Any, trials: Sequence[Trial]) -> Iterator[str]:
    if len(saved) != len(trials):
        held = (f"{each['name']} at {rules_name(Rules(**each['rules']))}" for each in saved)
        yield f"it holds {listed(held, 'and')}"
    for old, trial in zip(saved, trials, strict=True):
        if (rules := Rules(**old["rules"])) != trial.rules:
            was, now = rules_name(rules), rules_name(trial.rules)
            fields = listed(differences(rules, trial.rules), "and")
            yield f"its game is {was}, not {now}" if was != now else f"its rules differ in {fields}"
        if old["player"] != (_OWN_PLAYER if callable(trial.player) else trial.player):
            yield f"its player is {quoted(old['name'])}, not {quoted(player_name(trial.player))}"
