"""Keeps a board's record up to date with its games."""

import hashlib
import secrets
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from weakref import WeakKeyDictionary

from ..engine.errors import FileError, MissingFile, PatienceError
from ..engine.lines import Line
from ..engine.masking import masked
from ..engine.position import Position
from ..engine.untold import as_real
from ..formats.positions import write_piles
from ..formats.rule_lines import write_rules
from ..play.game import Game, is_real, saved_of, timeline_of
from ..play.record import Outcome, PlayedGame, Record
from ..solver.assist import finishing_shifts
from .game_files import add_to_history, history_folder
from .record_file import Entry, RecordFile

LONGEST_PAUSE = 300  # seconds between two moves that count as play
_SAVE_EVERY = 10  # seconds, while nothing else changes: each write waits for the disk


class Recorder:
    """A game counts once, however often it is restarted or resumed, and a win stays a win."""

    def __init__(self, autosave: Path | None) -> None:
        self._autosave, self.file = autosave, RecordFile(autosave) if autosave else None
        self._entries = list(self.file.entries) if self.file else []
        self._by_game: WeakKeyDictionary[Game, Entry] = WeakKeyDictionary()
        self._resumable = {entry.deal: entry for entry in self._entries}
        self._texts: dict[str, str] = {}  # of the games left that no file has, by id
        self._in_play: Entry | None = None  # which does not count yet
        self._last_move: float | None = None
        self._saved_at = 0.0
        self.record = self._counted()

    @property
    def entries(self) -> list[Entry]:
        """Those that count, oldest first."""
        return [entry for entry in self._entries if entry is not self._in_play]

    @property
    def problem(self) -> str | None:
        return self.file.problem if self.file else None

    def clock(self, game: Game) -> tuple[float, float]:
        """The seconds that a game has taken, and how many more may pass without a move."""
        if (entry := self._by_game.get(game)) is None:
            return 0, 0
        if entry is not self._in_play or self._last_move is None:
            return entry.result.seconds, 0
        pause = min(time.monotonic() - self._last_move, LONGEST_PAUSE)
        return entry.result.seconds + pause, LONGEST_PAUSE - pause

    def arrived(self, game: Game) -> None:
        """A game that an earlier kernel began carries on its entry."""
        if self._resumable and timeline_of(game).entries and game not in self._by_game:
            if entry := self._resumable.pop(_digest(game), None):
                self._by_game[game] = entry
        self.review(game)

    def moved(self, game: Game) -> None:
        if not timeline_of(game).entries:  # real cards are being told
            return
        if (entry := self._by_game.get(game)) is None:
            result = PlayedGame(game.rules, game.seed, "abandoned", 0, 0, None)
            entry = Entry(secrets.token_hex(6), date.today().isoformat(), _digest(game), result)
            self._entries.append(entry)
            self._by_game[game], self._in_play, self._saved_at = entry, entry, 0
        now, last = time.monotonic(), self._last_move
        if last is not None and entry.result.outcome != "won":
            seconds = round(entry.result.seconds + min(now - last, LONGEST_PAUSE), 3)
            entry.result = replace(entry.result, seconds=seconds)
        self._last_move = now

    def review(self, game: Game, leaving: bool = False) -> None:
        if leaving:
            self._last_move = None
        if (entry := self._by_game.get(game)) is None:
            return
        before = None if entry is self._in_play else entry.result
        is_over = _update(entry, game, leaving)
        self._in_play = None if is_over else entry
        if leaving:
            self._put_away(entry, game)
        has_changed = before != (entry.result if is_over else None)
        if has_changed:
            self.record = self._counted()
        is_due = (self._last_move or 0) > self._saved_at + _SAVE_EVERY
        if is_real(game) and entry.deal != (corrected := _digest(game)):
            entry.deal, is_due = corrected, True
        if self.file and (has_changed or leaving or is_due or self.problem):
            self._saved_at = time.monotonic()
            self.file.keep_entry(entry)

    def reopened(self, id: str) -> Game:
        """The game as it was left or, if its moves are gone, from its deal."""
        if (entry := next((each for each in self._entries if each.id == id), None)) is None:
            raise PatienceError("That game is not in the record.")
        game = next((game for game, its in self._by_game.items() if its is entry), None)
        game = game or self._as_left(entry)
        if game is None and entry.result.seed is None:
            raise PatienceError("That game's file is gone, and it has no deal number.")
        game = game or Game(entry.result.rules, entry.result.seed)
        self._by_game[game] = entry
        return game

    def _as_left(self, entry: Entry) -> Game | None:
        if entry.id in self._texts:
            return Game.parse(self._texts[entry.id])
        with suppress(MissingFile):
            if self._autosave and entry.file:
                return Game.load(history_folder(self._autosave) / Path(entry.file).name)
        return None

    def _put_away(self, entry: Entry, game: Game) -> None:
        self._texts[entry.id] = game.to_text()
        with suppress(FileError):  # which the autosave meets too, and reports
            if self._autosave and timeline_of(game).entries:
                entry.file = add_to_history(self._autosave, saved_of(game)).name
                del self._texts[entry.id]

    def _counted(self) -> Record:
        return Record(tuple(entry.result for entry in self.entries))


def _update(entry: Entry, game: Game, leaving: bool) -> bool:
    """Bring an entry up to date, and say whether its game counts yet."""
    timeline, old, status = timeline_of(game), entry.result, game.status
    position, moves = timeline.position, timeline.cursor
    if leaving and (rest := finishing_shifts(position)):
        position, moves, status = Line(position).then(rest).end, moves + len(rest), "won"
    elif status == "won" and old.outcome != "won":  # several moves may have come at once
        moves = next(at for at, each in enumerate(timeline.positions()) if each.is_won())
    score, vegas = position.score(), _vegas(position)
    if old.outcome == "won":  # cards played after the win still score
        entry.result = replace(old, score=_larger(old.score, score))
        entry.vegas = _larger(entry.vegas, vegas)
        return True
    outcome: Outcome = "abandoned" if status == "playing" else status
    entry.result, entry.vegas = replace(old, outcome=outcome, moves=moves, score=score), vegas
    return leaving or status != "playing"


def _vegas(position: Position) -> int | None:
    """A game's own score, if it has one. Otherwise a card costs 1, and pays 5 if it is out."""
    table = position.table
    if table.scoring or not table.by_suit:
        return position.score()
    return 5 * position.cards_out() - table.to_put_out


def _larger(old: int | None, new: int | None) -> int | None:
    return old if old is None or new is None else max(old, new)


def _digest(game: Game) -> str:
    dealt = timeline_of(game).dealt
    # Real cards are known by those that showed at the deal, since the rest are told later.
    lines = [
        *write_rules(game.rules),
        *write_piles(as_real(masked(dealt)) if is_real(game) else dealt),
    ]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
