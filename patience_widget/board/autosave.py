"""Keeps a board's game in a file, and never at the cost of another game."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from ..engine.cards import Card
from ..engine.errors import FileError, MissingFile, PatienceError, counted
from ..engine.files import FilePath, decode, naming, read_bytes, to_path, write_text
from ..engine.game_text import Saved
from ..engine.games import label, rules_of
from ..engine.history import written
from ..engine.position_text import write_piles
from ..engine.rules import Rules
from ..engine.rules_text import write_rules
from ..engine.state import State, state_of
from ..game import DEFAULT_GAME, Game, saved_of, timeline_of

# The first line records what the cell asked for, which need not be the game now in play:
# a digest of its rules and cards, and then one of its moves, if it had any.
_STAMP = re.compile(r"\A# autosave ([0-9a-f]+)\n")
_DIGITS = 12


class Autosave:
    """One board's file. Call `resume` once, and then `save` whenever the game changes.

    `problem` says why moves are not reaching the file that was named, for as long as that is so.
    `displaced` is the game that was last left unfinished, which a file beside this one preserves.
    """

    def __init__(self, path: FilePath) -> None:
        # Absolute, since a later cell may change the working folder.
        self.path = self._named = to_path(path).absolute()
        self.problem: str | None = None
        self.displaced: Game | None = None
        self._notice: str | None = None
        self._stamp = ""
        self._known = ""  # the file's text when this board last read or wrote it
        self._attempt = ""  # which may have reached the file, even if the write was interrupted
        self._to_keep: tuple[str, str] | None = None  # text to copy aside first, and what it is

    def resume(
        self,
        game: Game | str | Rules | State | None,
        seed: int | None = None,
        deck: str | Iterable[Card | str] | None = None,
        winnable: bool = False,
    ) -> Game:
        """The game to show, given the board's arguments. `game` is None if the cell names none.

        Raises an error, and changes nothing, if the file is there but cannot be read.
        """
        found = self._open()
        self._look_beside()
        start = DEFAULT_GAME if game is None else game
        if isinstance(start, Game):
            asked = start
        elif seed is None and deck is None and not isinstance(start, State):
            rules = rules_of(start)
            self._stamp = _digest(write_rules(rules))
            if found and (game is None or found.rules == rules or self._same_cell()):
                return found
            return self._instead_of(found, Game(rules, winnable=winnable))
        else:
            asked = Game(start, seed, deck=deck)
        wanted = saved_of(asked)
        self._stamp = _digest([*write_rules(wanted.rules), *write_piles(wanted.dealt)])
        if wanted.entries:
            self._stamp += _digest([*written(wanted.entries), str(wanted.cursor)])
        if found and _start(found) == _start(asked):
            same_moves_asked = wanted.entries and self._old_stamp() == self._stamp
            if same_moves_asked or _continues(saved_of(found), wanted):
                return _caught_up(asked, saved_of(found))
            if _continues(wanted, saved_of(found)):
                return asked
        elif found and self._same_cell():
            return found
        return self._instead_of(found, asked)

    def save(self, game: Game) -> None:
        """A disk that fails sets `problem`, and is tried again at the next call."""
        text = self._stamped(game)
        try:
            if self._to_keep:
                copy = self._write_beside(self._to_keep[0], reuse=True)
                kept = f"{self._to_keep[1]} is kept in {copy.name}."
                self._notice = f"{kept} {self._notice}" if self._notice else kept
                self._to_keep = None
            if not write_text(self.path, text, only_if=lambda: self._claim(text)):
                self.path = self._write_beside(text, reuse=False)
        except FileError as error:
            self.problem = f"This game is not being saved. {error}"
            return
        self._known, self.problem = text, None
        if self.path != self._named:
            self.problem = (
                f"{self._named.name} was changed from elsewhere, so this board now saves to "
                f"{self.path.name}. Each file keeps its own game."
            )

    def set_aside(self, game: Game) -> None:
        """Keep a game that the player is leaving, in place of the last one that they left."""
        text = self._stamped(game)
        file = _beside(self.path, "last")
        with suppress(FileError):  # `save` comes next, and reports the disk's failing
            if not write_text(file, text, only_if=lambda: _is_ours(file)):
                self._write_beside(text, reuse=True)

    def take_notice(self) -> str | None:
        """Something to tell the player once."""
        notice, self._notice = self._notice, None
        return notice

    def _stamped(self, game: Game) -> str:
        return f"# autosave {self._stamp}\n{game.to_text()}"

    def _open(self) -> Game | None:
        try:
            with naming(self.path):
                self._known = _text_of(self.path)
                found = Game.parse(self._known) if self._known else None
        except PatienceError as error:
            raise type(error)(
                f"{str(error).rstrip('.')}. The file is untouched: mend it, move it away, "
                "or give autosave another name."
            ) from None
        if found and _unstamped(self._known) != found.to_text():
            self._to_keep = self._known, f"{self.path.name}, as it was typed,"
        return found

    def _look_beside(self) -> None:
        """Find the game that was last set aside, or that another board went on with."""
        copies = takewhile(Path.exists, (_beside(self.path, number) for number in count(2)))
        with suppress(OSError, PatienceError, ValueError):  # there may be none, or a stranger
            files = [*copies, *filter(Path.exists, [last := _beside(self.path, "last")])]
            newest = max(files, key=lambda file: file.stat().st_mtime_ns)
            self.displaced = _autosaved(_text_of(newest))
            later = newest.stat().st_mtime_ns > self.path.stat().st_mtime_ns
            if self.displaced and later and newest != last:
                self._notice = (
                    f"{newest.name} was played later. Resume last game, in Save, opens it."
                )

    def _same_cell(self) -> bool:
        """Whether a cell like this one began the file, whatever the player has picked since."""
        return self._old_stamp()[:_DIGITS] == self._stamp[:_DIGITS]

    def _old_stamp(self) -> str:
        return match[1] if (match := _STAMP.match(self._known)) else ""

    def _instead_of(self, found: Game | None, asked: Game) -> Game:
        if found:
            saved = saved_of(found)
            if not self._notice:  # which offers a game that was played later
                self.displaced = found
            deal = "" if saved.seed is None else f"deal {saved.seed}, "
            what = f"{label(saved.rules)}, {deal}{counted(saved.cursor, 'move')}"
            # A numbered deal with no moves that this cell began can be dealt again.
            if saved.entries or saved.seed is None or not _STAMP.match(self._known):
                self._to_keep = self._known, f"The game that was saved here ({what})"
        return asked

    def _claim(self, text: str) -> bool:
        """Whether `text` may replace the file, since that holds nothing new to this board."""
        try:
            now = _text_of(self.path)
        except FileError:
            raise
        except PatienceError:
            return False
        # It holds `text` already if another board shows the same Game.
        if _unstamped(now) not in map(_unstamped, ("", self._known, self._attempt, text)):
            return False
        self._known, self._attempt = now, text
        return True

    def _write_beside(self, text: str, reuse: bool) -> Path:
        """Write to the first free name such as mine-2.patience, or find the same text there."""
        for number in count(2):
            file = _beside(self._named, number)
            if _write_if_new(file, text) or (reuse and _holds(file, text)):
                break
        return file


def _beside(file: Path, ending: int | str) -> Path:
    return file.with_name(f"{file.stem}-{ending}{file.suffix}")


def _is_ours(file: Path) -> bool:
    """Whether the file is missing, or is just as an autosave wrote it."""
    try:
        text = _text_of(file)
        return not text or _autosaved(text) is not None
    except PatienceError:
        return False


def _autosaved(text: str) -> Game | None:
    """The game, if nobody has edited its text since an autosave wrote it."""
    game = Game.parse(text) if _STAMP.match(text) else None
    return game if game and game.to_text() == _unstamped(text) else None


def _text_of(file: Path) -> str:
    try:
        return decode(read_bytes(file))
    except MissingFile:
        return ""


def _write_if_new(file: Path, text: str) -> bool:
    return not os.path.lexists(file) and write_text(file, text, lambda: not os.path.lexists(file))


def _holds(file: Path, text: str) -> bool:
    try:
        return _text_of(file) == text
    except PatienceError:
        return False


def _unstamped(text: str) -> str:
    return _STAMP.sub("", text, count=1)


def _digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:_DIGITS]


def _start(game: Game) -> State:
    return state_of(game.rules, timeline_of(game).start)


def _continues(longer: Saved, shorter: Saved) -> bool:
    return written(longer.entries[: len(shorter.entries)]) == written(shorter.entries)


def _caught_up(game: Game, saved: Saved) -> Game:
    """The cell's own object, so that its variable stays the board's game."""
    timeline = timeline_of(game)
    with timeline.lock:
        if (written(timeline.entries), timeline.cursor) != (written(saved.entries), saved.cursor):
            timeline.entries[:] = saved.entries
            timeline.go_to(saved.cursor)
    return game
