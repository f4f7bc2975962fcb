"""The files around an autosave: numbered copies, the last game, and the folder of games left."""

import re
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from ..engine.errors import PatienceError
from ..formats.files import turn_to_write, write_text
from ..formats.numbered_copies import beside, holds, text_of, write_if_new, write_numbered
from ..formats.saved_games import Saved, write_game
from ..play.game import Game, saved_of

# An autosave's first line records what the cell asked for, which need not be the game in play.
_STAMP = re.compile(r"\A# autosave ([0-9a-f]+)\n")


def stamped(stamp: str, text: str) -> str:
    return f"# autosave {stamp}\n{text}"


def stamp_of(text: str) -> str:
    return match[1] if (match := _STAMP.match(text)) else ""


def unstamped(text: str) -> str:
    return _STAMP.sub("", text, count=1)


def file_stem(*words: object) -> str:
    """A name that suits any disk."""
    return "-".join(re.findall(r"\w+", " ".join(str(w) for w in words if w is not None))) or "game"


def history_folder(file: Path) -> Path:
    return file.with_name(f"{file.stem}-history")


def add_to_history(file: Path, saved: Saved) -> Path:
    """Each game is an ordinary saved game in a file of its own, which is never written again."""
    with turn_to_write(history_folder(file)) as folder:
        folder.mkdir(exist_ok=True)
    deal = None if saved.seed is None else f"deal {saved.seed}"
    stem = file_stem(saved.dealt.table.rules.name, deal, "move", len(saved.entries))
    name, text = folder / f"{stem}.patience", write_game(saved)
    is_kept = write_if_new(name, text) or holds(name, text)
    return name if is_kept else write_numbered(name, text, reuse=True)


def write_last(file: Path, text: str) -> None:
    """Write mine-last.patience, or a numbered copy if that is somebody else's file."""
    last = beside(file, "last")
    try:
        old = text_of(last)
        game = _autosaved(old)
        is_ours = not old or game is not None
    except PatienceError:
        is_ours = False
    if is_ours and game:
        add_to_history(file, saved_of(game))
    if not (is_ours and write_text(last, text, only_if=lambda: holds(last, old))):
        write_numbered(file, text, reuse=True)


def newest_beside(file: Path) -> tuple[Game | None, str | None]:
    """The game that was last set aside, or that another board went on with.

    With it comes the name of its file, if that is a numbered copy and newer than `file`.
    """
    copies = takewhile(Path.exists, (beside(file, number) for number in count(2)))
    game = None
    with suppress(OSError, PatienceError, ValueError):  # there may be none, or a stranger
        files = [*copies, *filter(Path.exists, [last := beside(file, "last")])]
        newest = max(files, key=lambda each: each.stat().st_mtime_ns)
        game = _autosaved(text_of(newest))
        if game and newest != last and newest.stat().st_mtime_ns > file.stat().st_mtime_ns:
            return game, newest.name
    return game, None


def _autosaved(text: str) -> Game | None:
    """The game, if nobody has edited its text since an autosave wrote it."""
    game = Game.parse(text) if stamp_of(text) else None
    return game if game and game.to_text() == unstamped(text) else None
