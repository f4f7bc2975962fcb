"""The first page's Python, which runs in the browser: one board, and the files that keep it."""

from __future__ import annotations

import difflib
import json
import os
import re
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import parse_qsl

import comm


def _stand_in_for_ipython() -> None:
    """Widgets import IPython, which would double the wait, and outside a notebook never use it."""
    modules = ("IPython", "IPython.core", "IPython.core.interactiveshell", "IPython.display")
    names = ("InteractiveShell", "clear_output", "display", "get_ipython", "publish_display_data")
    for module in modules:
        sys.modules[module] = ModuleType(module)
        vars(sys.modules[module]).update(dict.fromkeys(names, lambda *_, **__: None))


_stand_in_for_ipython()

import patience_widget as pw  # noqa: E402
from patience_widget.engine.errors import did_you_mean, quoted  # noqa: E402

_SAVED = Path("saved").absolute()
_FIELDS = ("game", "deal", "seed", "lesson")


class BadLink(Exception):
    pass


def _read_link(query: str) -> dict[str, str]:
    """Other fields are left alone, since mail and chat programs add their own to a link."""
    link = {name.lower(): value.strip() for name, value in parse_qsl(query.lstrip("?"))}
    for name in link.keys() - _FIELDS:
        for meant in difflib.get_close_matches(name, _FIELDS, n=1, cutoff=0.75):
            if meant[0] == name[0]:
                raise BadLink(f"A link has no field {quoted(name)}. Did you mean {meant!r}?")
    return {"deal": link["seed"], **link} if "seed" in link else link


class Files:
    """The link's own folder, kept in step with the page's store."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._stored: dict[Path, str] = {}  # each file's text, as the page has it

    def use(self, name: str) -> Path:
        self._folder = _SAVED / name
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder

    def take(self, records: dict[str, str | None]) -> None:
        """From the page: all of them at the start, and then any that another tab saves."""
        for name, record in records.items():
            file = _SAVED / name
            if record is None:
                file.unlink(missing_ok=True)
                self._stored.pop(file, None)
            else:
                modified, self._stored[file] = json.loads(record)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(self._stored[file], encoding="utf-8")
                os.utime(file, (modified, modified))

    def changes(self) -> dict[str, str | None]:
        """For the page: since this was last called."""
        records: dict[Path, str | None] = {}
        # Not the autosave's folder of history, which nobody could open, and would fill the store.
        for file in filter(Path.is_file, self._folder.iterdir() if self._folder else ()):
            if (text := file.read_text(encoding="utf-8")) != self._stored.get(file):
                self._stored[file], records[file] = text, json.dumps([file.stat().st_mtime, text])
        for file in list(self._stored):
            if file.parent == self._folder and not file.exists():
                del self._stored[file]
                records[file] = None
        return {str(file.relative_to(_SAVED)): record for file, record in records.items()}


class Host:
    def __init__(
        self, lessons: str, post: Callable[[str], None], download: Callable[[str], Awaitable[Any]]
    ) -> None:
        self._lessons = {lesson["name"]: lesson for lesson in json.loads(lessons)}
        self._post, self._download = post, download
        self._files = Files()
        self._comm: Any = None
        comm.create_comm = _Comm

    async def receive(self, text: str) -> None:
        match json.loads(text):
            case {"files": records}:
                self._files.take(records)
            case {"open": {"query": query, "returning": returning}}:
                await self._open(query, returning)
            case {"data": data}:
                self._comm.handle_msg({"content": {"data": data}, "buffers": []})

    def _send(self, **message: object) -> None:
        """Each message takes with it the files that have changed."""
        self._post(json.dumps({**message, "files": self._files.changes()}))

    async def _open(self, query: str, returning: bool) -> None:
        try:
            link = _read_link(query)
            if "lesson" not in link:
                board = self._game_board(link.get("game"), link.get("deal"), returning)
            elif link.keys() & {"game", "deal"}:
                raise BadLink("A link can name a game or a lesson, but not both.")
            else:
                board = await self._lesson_board(link["lesson"])
        except BadLink as error:
            self._send(badLink=str(error))
            return
        self._comm = board.comm
        self._comm.deliver = lambda data: self._send(data=data)
        self._send(data={"method": "update", "state": board.get_state()}, opened=True)

    def _game_board(self, name: str | None, deal: str | None, returning: bool) -> pw.Board:
        """Each link has its own autosave, so that opening one never disturbs another's game."""
        if name is None and deal is None:
            return self._resume("mine")
        try:
            asked = pw.Game(pw.GAMES[name or "canfield"], deal)
        except pw.PatienceError as error:
            raise BadLink(error) from None
        seed = None if deal is None else asked.seed
        board = self._resume(f"game-{asked.rules.name}-{seed}", asked.rules, seed)
        # A reload shows whatever the player has since picked, but the link itself keeps its word.
        strayed = board.game.rules != asked.rules or seed not in (None, board.game.seed)
        if strayed and not returning:
            board.game = asked
        return board

    def _resume(self, folder: str, *deal: Any) -> pw.Board:
        file = self._files.use(folder) / "game.patience"
        try:
            return pw.Board(*deal, autosave=file)
        except pw.PatienceError:
            # A player cannot mend the file here, and must not be locked out by it.
            file.rename(file.with_name(f"unreadable-{time.time_ns()}.txt"))
            self._send(unreadable=True)
            return pw.Board(*deal, autosave=file)

    async def _lesson_board(self, asked: str) -> pw.Board:
        name = "-".join(re.findall(r"[^\W_]+", asked.lower()))
        if name not in self._lessons and name not in pw.GAMES:
            advice = did_you_mean(name, self._lessons) or " Choose one from Lessons, above."
            raise BadLink(f"There is no lesson called {quoted(asked)}.{advice}")
        if file := self._lessons.get(name, {}).get("file"):
            source = Path(Path(file).name)
            source.write_bytes((await self._download(file)).to_bytes())
        saved = self._files.use(f"lesson-{name}") / "progress.json"
        board = pw.lesson(source if file else name, autosave=saved)
        # Release 0.1 kept only the number of the step.
        if (bookmark := saved.with_name("step")).exists():
            board.step = min(int(bookmark.read_text()), len(board.lesson.steps))
            bookmark.unlink()
        self._send(title=board.lesson.title)
        return board


class _Comm(comm.DummyComm):
    """Silent until it is given somewhere to deliver."""

    deliver: Callable[[Any], None] | None = None

    def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
        if self.deliver and msg_type == "comm_msg":
            self.deliver(data)
