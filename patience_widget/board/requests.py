"""The page's queue of requests. Nothing in it is trusted."""

from collections.abc import Iterator
from typing import TypeVar

from ..engine.errors import PatienceError, quoted

T = TypeVar("T")

_LONGEST_QUEUE = 2000
_MOST_VIEWS = 16
_LONGEST_TEXT = 100


class MalformedRequest(PatienceError):
    def __init__(self, fault: str, advice: str = "") -> None:
        super().__init__(f"The page sent a request that can't be used: {fault}.{advice}")


class Request:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise MalformedRequest(f"{quoted(fields)} is not an object")
        self._fields = fields
        self.view = self.get("view", str)
        self.number = self.get("number", int)

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise MalformedRequest(f"{name} must be {kind.__name__}, not {quoted(value)}")
        if isinstance(value, str) and len(value) > _LONGEST_TEXT:
            raise MalformedRequest(f"{name} is longer than {_LONGEST_TEXT} characters")
        return value

    def anything(self, name: str) -> object:
        return self._fields.get(name)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self._fields.get(name) is None else self.get(name, kind)


class Inbox:
    """Lets each request through once. A view repeats its requests until they are acknowledged."""

    def __init__(self) -> None:
        self.acknowledged: dict[str, int] = {}
        self.version = 0  # counts changes to the game
        self._author: str | None = None
        self._version_before_author = self._version_after_author = 0

    def fresh(self, queue: object) -> Iterator[Request | MalformedRequest]:
        if not isinstance(queue, list) or len(queue) > _LONGEST_QUEUE:
            yield MalformedRequest(f"the queue must be a list of at most {_LONGEST_QUEUE} requests")
            return
        for fields in queue:
            try:
                request = Request(fields)
            except MalformedRequest as error:
                yield error
                continue
            if request.number > self.acknowledged.get(request.view, 0):
                self.acknowledged.pop(request.view, None)
                self.acknowledged[request.view] = request.number
                if len(self.acknowledged) > _MOST_VIEWS:
                    del self.acknowledged[next(iter(self.acknowledged))]
                yield request

    def record_change(self, author: str | None) -> None:
        """Note that a view, or a cell if None, has changed the game."""
        if author != self._author:
            self._author, self._version_before_author = author, self._version_after_author
        self.version += 1
        self._version_after_author = self.version

    def record_line_move(self) -> None:
        """Note that a line of hints has played a move. Such a move gives way to the player."""
        self.version += 1

    def is_stale(self, request: Request) -> bool:
        """Whether anyone else has changed the game since the scene that the player acted on."""
        is_author = request.view == self._author
        needed = self._version_before_author if is_author else self._version_after_author
        return request.get("version", int) < needed

    def unseen_line_moves(self, request: Request) -> int:
        return max(self.version - max(request.get("version", int), self._version_after_author), 0)
