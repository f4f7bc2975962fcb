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

from ..engine.errors import FileError, PatienceError, counted
from ..engine.games import label
from ..formats.file_kinds import GAME, expecting
from ..formats.files import FilePath, naming, to_path, write_text
from ..formats.numbered_copies import text_of, write_numbered
from ..formats.saved_games import Saved, write_game
from ..play.game import Game, saved_of, timeline_of
from . import game_files
from .game_files import stamp_of, stamped, unstamped
from .model import BoardModel
from .resuming import BoardArguments, choose

# Playing over no more moves than this is a change of mind, and makes no copy.
_MOST_TAKEN_BACK = 4

_log = logging.getLogger(__name__)
_following: weakref.WeakSet[Autosave] = weakref.WeakSet()


class Autosave:
    """One board's file. Call `resume` once, and then `follow` with each game on the table.

    It listens to the game itself, so it goes on saving a game that outlives its board.
    `problem` says why moves are not reaching the file that was named, for as long as that is so.
    `displaced` is the game that was last left unfinished, which a file beside this one preserves.
    """

    def __init__(self, path: FilePath, board: BoardModel) -> None:
        # Absolute, since a later cell may change the working folder.
        self.path = self._named = to_path(path).absolute()
        self.history = game_files.history_folder(self._named)
        self.problem: str | None = None
        self.displaced: Game | None = None
        self._board = weakref.ref(board)
        self._game: Game | None = None
        self._latest: Saved | None = None  # the game as it was at its last change
        self._owed: list[Callable[[], object]] = []
        self._unsaved = ""  # the text that the disk has refused, if it has
        self._notices: list[str] = []
        self._stamp = ""
        self._known = ""  # the file's text when this board last read or wrote it
        self._attempt = ""  # which may have reached the file, even if the write was interrupted

    def resume(self, asked: BoardArguments) -> Game:
        """The game to show. Raises an error if the file is there but cannot be read."""
        others = self._others()
        for other in others:
            other._come_to_rest()
        found, text = self._open(), self._known
        # A game that a failing disk has kept out of the file is newer than the one in it.
        behind = next((o for o in others if o._unsaved and o._known == text), None)
        if behind:
            found = Game.parse(text := behind._unsaved)
        self.displaced, later = game_files.newest_beside(self.path)
        if later:
            self._notices.append(f"{later} was played later. Resume last game, in Open, opens it.")
        game, self._stamp, resumes = choose(asked, found, stamp_of(text))
        if behind:
            self._owed, behind._owed, behind._unsaved = behind._owed, [], ""
        for other in others:
            if other._latest and (other._unsaved or not stamp_of(text)):  # or saved over by hand
                self._owed += other._owed
                self._owe_history(other._latest)
        if found:
            self._owe_for(saved_of(found), text, resumes)
            if not (resumes or later):
                self.displaced = found
        return game

    def follow(self, game: Game) -> None:
        """Save `game`, now and after each change. Call it with the game's lock held."""
        self._stop_listening()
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
        if self._unsaved and self in _following:
            self._save()
            if self._unsaved:
                _log.warning(self.problem)
        self._stop_listening()

    def _stop_listening(self) -> None:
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

    def _come_to_rest(self) -> None:
        """Leave the file to a new board: up to date, and with no line playing into it."""
        if board := self._board():
            board._presence.pause()
        if self._game and self._unsaved:
            with timeline_of(self._game).lock:
                self._save()

    def _open(self) -> Game | None:
        try:
            with expecting(GAME, self.path), naming(self.path):
                self._known = text_of(self.path, self._notices.append)
                return Game.parse(self._known) if self._known else None
        except PatienceError as error:
            raise type(error)(
                f"{str(error).rstrip('.')}. The file is untouched: mend it, move it away, "
                "or give autosave another name."
            ) from None

    def _owe_for(self, found: Saved, text: str, resumes: bool) -> None:
        by_hand = not stamp_of(text)
        is_typed = unstamped(text) != write_game(found)
        # A numbered deal with no moves that an autosave began can be dealt again.
        if not resumes and (found.entries or found.seed is None or by_hand or is_typed):
            deal = "" if found.seed is None else f"deal {found.seed}, "
            what = f"{label(found.dealt.table.rules)}, {deal}{counted(found.cursor, 'move')}"
            self._owed.append(partial(self._copy, text, f"The game that was saved here ({what})"))
        elif is_typed:
            self._owed.append(partial(self._copy, text, f"{self.path.name}, as it was typed,"))
        elif by_hand:
            self._owe_history(found)

    def _owe_history(self, saved: Saved) -> None:
        if saved.entries:
            self._owed.append(partial(game_files.add_to_history, self._named, saved))

    def _copy(self, text: str, what: str) -> None:
        copy = write_numbered(self._named, text, reuse=True)
        self._notices.insert(0, f"{what} is kept in {copy.name}.")

    def _game_changed(self) -> None:
        known, board = self.problem, self._board()
        self._save()
        if self.problem not in (None, known) and not (board and board._presence.is_shown):
            _log.warning(self.problem)

    def _save(self) -> None:
        """A disk that fails sets `problem`, and is tried again at the next change."""
        assert self._game
        earlier, self._latest = self._latest, saved_of(self._game)
        if earlier and _is_played_over(earlier, self._latest):
            self._owe_history(earlier._replace(cursor=len(earlier.entries)))
        text = self._unsaved = stamped(self._stamp, write_game(self._latest))
        try:
            while self._owed:
                self._owed[0]()
                del self._owed[0]
            if not write_text(self.path, text, only_if=lambda: self._claim(text)):
                self.path = write_numbered(self._named, text, reuse=False)
        except FileError as error:
            self.problem = f"This game is not being saved. {error} Each move tries again."
            return
        self._known, self.problem, self._unsaved = text, None, ""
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
    """Whether a game has lost all of its moves, more than a few, or a win."""
    if not old.entries:
        return False
    at = max(len(old.entries) - _MOST_TAKEN_BACK - 1, 0)
    # Telling a real card makes every entry afresh.
    was_told = (new.dealt, new.shuffles) != (old.dealt, old.shuffles)
    if len(new.entries) <= at or not (was_told or new.entries[at] is old.entries[at]):
        return True
    return old.entries[-1].after.is_won() and not new.entries[-1].after.is_won()
