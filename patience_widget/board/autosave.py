"""Keeps a board's game in a file. No write removes the only copy of a game that has a move in it.

A game that is about to leave the file is first owed a copy, and the file waits until every copy
that is owed has been written.
"""

from __future__ import annotations

import logging
import os
import weakref
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import FileError, PatienceError, counted
from ..engine.files import FilePath, naming, to_path, write_text
from ..engine.game_text import Saved, write_game
from ..engine.games import label
from ..game import Game, saved_of, timeline_of
from . import game_files
from .game_files import stamp_of, stamped, text_of, unstamped
from .resuming import Asked, choose

if TYPE_CHECKING:
    from .widget import Board

_following: weakref.WeakSet[Autosave] = weakref.WeakSet()


class Autosave:
    """One board's file. Call `resume` once, and then `follow` with each game on the table.

    It listens to the game itself, so it goes on saving a game that outlives its board.
    `problem` says why moves are not reaching the file that was named, for as long as that is so.
    `displaced` is the game that was last left unfinished, which a file beside this one preserves.
    """

    def __init__(self, path: FilePath, board: Board) -> None:
        # Absolute, since a later cell may change the working folder.
        self.path = self._named = to_path(path).absolute()
        self.history = game_files.history_folder(self._named)
        self.problem: str | None = None
        self.displaced: Game | None = None
        self._board = weakref.ref(board)
        self._game: Game | None = None
        self._latest: Saved | None = None  # the game as it was at its last change
        self._owed: list[Callable[[], None]] = []
        self._is_behind = False
        self._notices: list[str] = []
        self._stamp = ""
        self._known = ""  # the file's text when this board last read or wrote it
        self._attempt = ""  # which may have reached the file, even if the write was interrupted

    def resume(self, asked: Asked) -> Game:
        """The game to show. Raises an error if the file is there but cannot be read."""
        for earlier in self._others():
            self._owed += earlier._hand_over()
        found = self._open()
        self.displaced, later = game_files.newest_beside(self.path)
        if later:
            self._notices.append(f"{later} was played later. Resume last game, in Save, opens it.")
        game, self._stamp, resumes = choose(asked, found, stamp_of(self._known))
        if found:
            self._owe_for(saved_of(found), resumes)
            if not (resumes or later):
                self.displaced = found
        return game

    def follow(self, game: Game) -> None:
        """Save `game`, now and after each change. Call it with the game's lock held."""
        self.close()
        if self._latest and game is not self._game:
            self._owe_history(self._latest)
            self._latest = None
        self._game = game
        for other in self._others():
            if other._game is game and other._board() is None:
                other.close()
        timeline_of(game).listeners.append(self._game_changed)
        _following.add(self)
        self._save()

    def close(self) -> None:
        if self._game and self in _following:
            _following.discard(self)
            timeline_of(self._game).listeners.remove(self._game_changed)

    def set_aside(self, game: Game) -> None:
        """Make this the game that Resume last game opens after a restart."""
        text = stamped(self._stamp, game.to_text())
        self._owed.append(partial(game_files.write_last, self._named, text))

    def take_notice(self) -> str:
        """Something to tell the player once."""
        notices, self._notices = self._notices, []
        return " ".join(notices)

    def _others(self) -> list[Autosave]:
        """Those that other boards in this kernel have on the same file."""
        file = os.path.realpath(self._named)
        return [each for each in list(_following) if os.path.realpath(each._named) == file]

    def _hand_over(self) -> list[Callable[[], None]]:
        """Leave the file up to date and at rest for a new board, or else say what it lacks."""
        if board := self._board():
            board._presenter.pause()
        assert self._game
        assert self._latest
        with timeline_of(self._game).lock:
            if self._is_behind:
                self._save()
            if not self._is_behind:
                return []
            return [*self._owed, partial(game_files.add_to_history, self._named, self._latest)]

    def _open(self) -> Game | None:
        try:
            with naming(self.path):
                self._known = text_of(self.path)
                return Game.parse(self._known) if self._known else None
        except PatienceError as error:
            raise type(error)(
                f"{str(error).rstrip('.')}. The file is untouched: mend it, move it away, "
                "or give autosave another name."
            ) from None

    def _owe_for(self, found: Saved, resumes: bool) -> None:
        text, by_hand = self._known, not stamp_of(self._known)
        is_typed = unstamped(text) != write_game(found)
        # A numbered deal with no moves that an autosave began can be dealt again.
        if not resumes and (found.entries or found.seed is None or by_hand or is_typed):
            deal = "" if found.seed is None else f"deal {found.seed}, "
            what = f"{label(found.rules)}, {deal}{counted(found.cursor, 'move')}"
            self._owed.append(partial(self._copy, text, f"The game that was saved here ({what})"))
        elif is_typed:
            self._owed.append(partial(self._copy, text, f"{self.path.name}, as it was typed,"))
        elif by_hand:
            self._owe_history(found)

    def _owe_history(self, saved: Saved) -> None:
        if saved.entries:
            self._owed.append(partial(game_files.add_to_history, self._named, saved))

    def _copy(self, text: str, what: str) -> None:
        copy = game_files.write_numbered(self._named, text, reuse=True)
        self._notices.insert(0, f"{what} is kept in {copy.name}.")

    def _game_changed(self) -> None:
        known, board = self.problem, self._board()
        self._save()
        if self.problem not in (None, known) and not (board and board._presence.is_shown):
            logging.getLogger(__name__).warning(self.problem)

    def _save(self) -> None:
        """A disk that fails sets `problem`, and is tried again at the next change."""
        assert self._game
        earlier, self._latest = self._latest, saved_of(self._game)
        if earlier and _is_played_over(earlier, self._latest):
            self._owe_history(earlier._replace(cursor=len(earlier.entries)))
        text, self._is_behind = stamped(self._stamp, write_game(self._latest)), True
        try:
            while self._owed:
                self._owed[0]()
                del self._owed[0]
            if not write_text(self.path, text, only_if=lambda: self._claim(text)):
                self.path = game_files.write_numbered(self._named, text, reuse=False)
        except FileError as error:
            self.problem = f"This game is not being saved. {error}"
            return
        self._known, self.problem, self._is_behind = text, None, False
        if self.path != self._named:
            self.problem = (
                f"{self._named.name} was changed from elsewhere, so this board now saves to "
                f"{self.path.name}. Each file keeps its own game."
            )

    def _claim(self, text: str) -> bool:
        """Whether `text` may replace the file, since that holds nothing new to this board."""
        try:
            now = text_of(self.path)
        except FileError:
            raise
        except PatienceError:
            return False
        # It holds `text` already if another board shows the same Game.
        if unstamped(now) not in map(unstamped, ("", self._known, self._attempt, text)):
            return False
        self._known, self._attempt = now, text
        return True


def _is_played_over(old: Saved, new: Saved) -> bool:
    """Taking moves back is part of one game. Starting again, or giving up a win, makes another."""
    if not (old.entries and new.entries) or old.entries[0] is not new.entries[0]:
        return True
    return old.entries[-1].after.is_won() and not new.entries[-1].after.is_won()
