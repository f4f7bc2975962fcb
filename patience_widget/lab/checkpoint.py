"""The file in which a long run keeps its rows: JSON lines, only ever added to.

docs/exploring.md gives the format. A kill can spoil only the last line, which is then dropped.
Several runs may share a file: each takes its turn, and first reads what the others have added.
"""

import codecs
import json
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..engine.errors import BadValue, FileError, PatienceError, listed, quoted
from ..engine.rules import differences
from ..engine.switches import FIRST_FIELDS
from ..formats.file_kinds import format_fault
from ..formats.files import turn_to_write, write_text
from ..play.rules import Rules
from ..play.state import State
from ..solver.fair.referee import OUTCOMES
from .deals import Deal, in_order
from .rules_names import rules_name
from .trials import Row, Trial, packed, player_name

FORMAT = 1
_KIND = "patience-widget checkpoint"
_LONGEST_HEADER = 2**24
_OWN_PLAYER = "function"
_REPLAYS = 10
_FIGURES = ("outcome", "moves", "cards_out", "score", "seconds")


class CheckpointFileError(BadValue, FileError):
    """The disk, and not what is in the file, keeps a checkpoint from being used."""


class Checkpoint:
    """A file that is refused is never written to. `rows` are those that it is known to hold."""

    def __init__(self, path: object, trials: Sequence[Trial]) -> None:
        if not isinstance(path, str | os.PathLike) or not os.fspath(path):
            raise BadValue(f"checkpoint must be the name of a file, not {quoted(path)}.")
        self._path, self._trials = Path(os.fsdecode(path)).expanduser(), trials
        self.rows: list[dict[Deal, Row]] = [{} for _ in trials]
        # The deals that other runs have saved, and how many more of them are worth playing again
        self._unchecked: list[set[Deal]] = [set() for _ in trials]
        self._replays = [_REPLAYS * callable(trial.player) for trial in trials]
        self._budgets: list[int | None] = [None for _ in trials]
        # How much has been read or written, and the last line of it
        self._sound_bytes, self._lines, self._last_line = 0, 0, b""
        self._written = False
        with self._errors():
            if self._path.exists() and not self._path.is_file():
                raise OSError("it is not a file")
            if self._is_blank():
                write_text(self._path, self._header(), only_if=self._is_blank)
            with self._path.open("rb") as file:
                self._read(file)
        self._raise_budgets()

    def sample(self, trial: int) -> list[Deal]:
        """Saved deals that a user's player must play alike, evenly spread. Each comes once."""
        deals, wanted = in_order(self._unchecked[trial]), self._replays[trial]
        if len(deals) > wanted:
            deals = [deals[(at + 1) * len(deals) // wanted - 1] for at in range(wanted)]
        self._unchecked[trial].clear()
        self._replays[trial] -= len(deals)
        return deals

    def add(self, trial: int, row: Row) -> bool:
        """False if another run has saved deals meanwhile, which `sample` must first give out."""
        with self._turn() as file:
            self._check_budget(trial)
            if self._unchecked[trial] and self._replays[trial]:
                return False
            if row.deal not in self.rows[trial]:
                self._write(file, {"trial": trial, **_entry(row)})
                self.rows[trial][row.deal] = row
        return True

    def close(self) -> None:
        if self._written:
            with self._errors(), self._path.open("r+b") as file:
                os.fsync(file.fileno())

    def refusal(self, fault: str) -> BadValue:
        return BadValue(
            f"The checkpoint {str(self._path)!r} {fault}. It has been left as it is: "
            "name another file to start afresh."
        )

    def _raise_budgets(self) -> None:
        """A solver with more positions keeps what is decided, and tries the rest again."""
        for index in range(len(self._trials)):
            self._check_budget(index)
        for index, trial in enumerate(self._trials):
            if self._budgets[index] not in (None, trial.max_positions):
                with self._turn() as file:
                    self._check_budget(index)
                    entry = {"trial": index, "max_positions": trial.max_positions}
                    self._write(file, entry)
                    self._read_entry(entry)

    def _check_budget(self, trial: int) -> None:
        old, new = self._budgets[trial], self._trials[trial].max_positions
        if old is not None and old > new:
            raise self.refusal(
                f"belongs to another run: its max_positions is {old:,}, more than {new:,}"
            )

    def _is_blank(self) -> bool:
        return not self._path.exists() or not self._path.stat().st_size

    def _header(self) -> str:
        trials = [
            {
                "rules": {name: getattr(trial.rules, name) for name in FIRST_FIELDS}
                | differences(trial.rules, Rules()),
                "player": _OWN_PLAYER if callable(trial.player) else trial.player,
                "name": player_name(trial.player),
                "max_positions": trial.max_positions if trial.player == "solver" else None,
                "fingerprint": {},  # unused, but part of the format
            }
            for trial in self._trials
        ]
        return _encoded({"kind": _KIND, "format": FORMAT, "trials": trials}).decode()

    def _read(self, file: BinaryIO) -> None:
        """Take in the lines that are new to us, up to any that is cut short."""
        file.seek(self._sound_bytes - len(self._last_line))
        if file.read(len(self._last_line)) != self._last_line:
            raise self.refusal("was replaced or edited during the run")
        if not self._lines:
            line = file.readline(_LONGEST_HEADER)
            self._read_header(line.removeprefix(codecs.BOM_UTF8))
            self._pass(line)
        for line in file:
            try:
                if line.strip():
                    self._read_entry(json.loads(line))
            except (ValueError, TypeError, LookupError, RecursionError):
                if line.endswith(b"\n"):
                    raise self.refusal(f"is damaged at line {self._lines + 1}") from None
                break
            self._pass(line)

    def _pass(self, line: bytes) -> None:
        # In one statement, so that an interrupt cannot come between them.
        self._sound_bytes, self._last_line = self._sound_bytes + len(line), line
        self._lines += 1

    def _read_header(self, line: bytes) -> None:
        try:
            header = json.loads(line)
        except (ValueError, RecursionError):
            header = None
        if not isinstance(header, dict) or header.get("kind") != _KIND:
            raise self.refusal("is some other kind of file")
        if header.get("format") != FORMAT:
            fault = format_fault(FORMAT, header.get("format"), "checkpoints")
            raise self.refusal(f"has another format. {fault.removesuffix('.')}")
        try:
            saved = header["trials"]
            mismatch = next(_mismatches(saved, self._trials), None)
            self._budgets = [each["max_positions"] and int(each["max_positions"]) for each in saved]
        except (ValueError, TypeError, LookupError):
            raise self.refusal("is damaged at line 1") from None
        if mismatch:
            raise self.refusal(f"belongs to another run: {mismatch}")

    def _read_entry(self, entry: Any) -> None:
        trial = range(len(self._trials)).index(entry["trial"])
        if "max_positions" in entry:
            self._budgets[trial] = int(entry["max_positions"])
            rows = self.rows[trial].values()
            self.rows[trial] = {row.deal: row for row in rows if row.outcome != "undecided"}
        elif not entry.keys() & {"fingerprint", "scratch"}:  # notes that are no longer needed
            row = _row(entry)
            self.rows[trial].setdefault(row.deal, row)
            self._unchecked[trial].add(row.deal)

    @contextmanager
    def _turn(self) -> Iterator[BinaryIO]:
        """The file, read to its end. JupyterLite stores it only once it is closed again."""
        with self._errors(), turn_to_write(self._path) as real:
            if not real.exists():
                raise OSError("it was moved or deleted during the run")
            with real.open("r+b") as file:
                self._read(file)
                yield file

    def _write(self, file: BinaryIO, entry: dict[str, Any]) -> None:
        line = (b"" if self._last_line.endswith(b"\n") else b"\n") + _encoded(entry)
        if file.tell() > self._sound_bytes:
            file.seek(self._sound_bytes)
            file.truncate()
        file.write(line)
        file.flush()
        self._pass(line)
        self._written = True

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            raise CheckpointFileError(f"The checkpoint cannot be used. {error}") from error
        except PatienceError:
            raise
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CheckpointFileError(
                f"The checkpoint {str(self._path)!r} cannot be used: {cause}."
            ) from error


def _encoded(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


def _entry(row: Row) -> dict[str, Any]:
    kind = {int: "deal", State: "position", str: "deck"}[type(row.deal)]
    entry = {kind: row.deal if kind == "deal" else str(row.deal)}
    entry |= {name: getattr(row, name) for name in _FIGURES}
    return entry | ({} if row.searched is None else {"searched": row.searched}) | {"line": row.line}


def _deal(entry: Any) -> Deal:
    if "position" in entry:
        return State.parse(entry["position"])
    deal: Deal = entry["deck" if "deck" in entry else "deal"]
    if type(deal) is not (str if "deck" in entry else int):
        raise ValueError
    return deal


def _row(entry: Any) -> Row:
    outcome, moves, cards_out, score, seconds = (entry[name] for name in _FIGURES)
    line, searched = entry["line"], entry.get("searched")
    if not (
        all(type(number) is int for number in (moves, cards_out, score or 0, searched or 0))
        and math.isfinite(seconds)
        and isinstance(line, str)
        and len(line.split()) == moves
    ):
        raise ValueError
    outcome = OUTCOMES[OUTCOMES.index(outcome)]  # one string for all the rows
    return Row(_deal(entry), outcome, moves, cards_out, score, seconds, packed(line), searched)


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
