"""A game on its way to or from the player's own computer."""

import base64
from collections.abc import Callable

from ..formats.files import decode, naming
from ..play.as_python import game_code
from ..play.game import Game
from ..play.pasting import pasted_game
from .game_files import file_stem
from .requests import MalformedRequest, Request
from .wire import Json


def outgoing(game: Game, request: Request) -> Json:
    """The game for one view: as a line of Python to copy, or as a file to download."""
    if request.get("action", str) == "copy":
        return {"outgoing": {"view": request.view, "text": game_code(game)}}
    name = f"{file_stem(game.rules.name, game.seed)}.patience"
    return {"outgoing": {"view": request.view, "text": game.to_text(), "name": name}}


def opened(request: Request, playing: Game, tell: Callable[[str], None]) -> Game:
    """A text that names no game is taken for one of the game on the table."""
    # Bytes, since the browser would read any file as UTF-8.
    try:
        data = base64.b64decode(request.anything("base64"), validate=True)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise MalformedRequest("the file must be in base64") from None
    with naming(name := request.get("name", str)):
        return pasted_game(decode(data, name, tell), playing.rules, playing)
