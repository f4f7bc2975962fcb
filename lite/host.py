"""The first page's Python, which runs in the browser: one board, and the files that keep it."""

from __future__ import annotations

import json
import os
import re
import sys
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


class BadLink(Exception):
    pass


class Host:
    def __init__(
        self, lessons: str, post: Callable[[str], None], download: Callable[[str], Awaitable[Any]]
    ) -> None:
        self._lessons = {lesson["name"]: lesson for lesson in json.loads(lessons)}
        self._post, self._download = post, download
        self._stored: dict[str, str] = {}  # each file, as the page has it
        self._board: pw.Board | None = None
        comm.create_comm = _Comm

    async def receive(self, text: str) -> None:
        match json.loads(text):
            case {"files": files}:
                self._take_files(files)
            case {"open": {"query": query, "returning": returning}}:
                await self._open(query, returning)
            case {"data": data} if self._board:
                self._board.comm.handle_msg({"content": {"data": data}, "buffers": []})

    async def _open(self, query: str, returning: bool) -> None:
        # Other fields are left alone, since mail and chat programs add their own to a link.
        link = {name.lower(): value.strip() for name, value in parse_qsl(query.lstrip("?"))}
        try:
            if "lesson" not in link:
                board, title = _game_board(link.get("game"), link.get("deal"), returning), None
            elif link.keys() & {"game", "deal"}:
                raise BadLink("A link can name a game or a lesson, but not both.")
            else:
                board, title = await self._lesson_board(link["lesson"])
        except BadLink as error:
            self._send(badLink=str(error))
            return
        self._board = board
        board.comm.deliver = lambda data: self._send(data=data)
        self._send(data={"method": "update", "state": board.get_state()}, opened=True, title=title)

    async def _lesson_board(self, asked: str) -> tuple[pw.Board, str]:
        name = "-".join(re.findall(r"[^\W_]+", asked.lower()))
        if name not in self._lessons:
            advice = did_you_mean(name, self._lessons) or " Choose one from Lessons, above."
            raise BadLink(f"There is no lesson called {quoted(asked)}.{advice}")
        if file := self._lessons[name].get("file"):
            source = Path(Path(file).name)
            source.write_bytes((await self._download(file)).to_bytes())
        board = pw.lesson(source if file else name)
        bookmark = _folder(f"lesson-{name}") / "step"
        if bookmark.exists():
            board.step = min(int(bookmark.read_text()), len(board.lesson.steps))

        def note_step(change: Any) -> None:
            bookmark.write_text(str(change.new))
            self._send()

        board.observe(note_step, "step")
        return board, board.lesson.title

    def _take_files(self, files: dict[str, str | None]) -> None:
        """From the page's store: at the start, and when another tab saves."""
        for name, record in files.items():
            file = _SAVED / name
            if record is None:
                file.unlink(missing_ok=True)
                self._stored.pop(name, None)
            else:
                modified, text = json.loads(record)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, encoding="utf-8")
                os.utime(file, (modified, modified))
                self._stored[name] = text

    def _send(self, **message: object) -> None:
        """Each message takes with it the files that have changed."""
        now = {
            file.relative_to(_SAVED).as_posix(): file.read_text(encoding="utf-8")
            for file in _SAVED.glob("*/*")
        }
        files: dict[str, str | None] = dict.fromkeys(self._stored.keys() - now.keys())
        for name, text in now.items() - self._stored.items():
            files[name] = json.dumps([(_SAVED / name).stat().st_mtime, text])
        self._stored = now
        self._post(json.dumps({**message, "files": files or None}))


class _Comm(comm.DummyComm):
    """Silent until it is given somewhere to deliver."""

    deliver: Callable[[Any], None] | None = None

    def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
        if self.deliver and msg_type == "comm_msg":
            self.deliver(data)


def _game_board(name: str | None, deal: str | None, returning: bool) -> pw.Board:
    """Each link has an autosave of its own, so that opening one never disturbs another's game."""
    if name is None and deal is None:
        return pw.Board(autosave=_folder("mine") / "game.patience")
    if deal is not None and not re.fullmatch(r"[0-9]{1,100}", deal):
        raise BadLink(f"A deal number is a whole number such as 15, not {quoted(deal)}.")
    seed = None if deal is None else int(deal)
    try:
        asked = pw.Game(name or "canfield", seed)
    except pw.PatienceError as error:
        raise BadLink(error) from None
    folder = _folder(f"game-{asked.rules.name}-{'any' if seed is None else seed}")
    board = pw.Board(asked.rules, seed, autosave=folder / "game.patience")
    # A reload shows whatever the player has since picked, but the link itself keeps its word.
    if not returning and (board.game.rules != asked.rules or seed not in (None, board.game.seed)):
        board.game = asked
    return board


def _folder(name: str) -> Path:
    (_SAVED / name).mkdir(parents=True, exist_ok=True)
    return _SAVED / name
