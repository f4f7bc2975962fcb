"""What each of the page's requests does."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..engine.errors import BadValue, PatienceError, check_choice, did_you_mean, quoted
from ..engine.games import GAMES
from ..game import Game
from .parcels import opened, parcel
from .permissions import forbidden
from .requests import Inbox, MalformedRequest, Request

if TYPE_CHECKING:
    from .presenter import Presenter

OPTIONS = ("theme", "four_color", "auto_play", "peek", "show_winnable", "winnable_only", "speed")
Handler = Callable[["Presenter", Request], None]


def dispatch(presenter: Presenter, request: Request, inbox: Inbox) -> None:
    action = request.get("action", str)
    if refusal := forbidden(presenter.withheld(), action, request):
        raise PatienceError(refusal)
    if presenter.director.answer(action, request):
        return
    if action not in _HANDLERS:
        raise MalformedRequest(
            f"there is no action {quoted(action)}", did_you_mean(action, _HANDLERS)
        )
    if action in _OF_A_POSITION:
        if inbox.is_stale(request):
            raise PatienceError("The game was changed from elsewhere first, so that was not done.")
        presenter.coach.give_way(inbox.unseen_line_moves(request))
    if action in ("move", "stock") and presenter.coach.preview:
        raise PatienceError("This is only a preview. Play to here, or step back to your game.")
    _HANDLERS[action](presenter, request)
    if action in ("move", "stock") and presenter.board.auto_play:
        presenter.actions.play_safe_cards()


def _deal(presenter: Presenter, request: Request) -> None:
    board = presenter.board
    name, number = request.optional("game", str), request.optional("seed", str)
    rules = board.game.rules if name is None else presenter.games.get(name) or GAMES[name]

    def lay_out(game: Game) -> None:
        board.game = game
        presenter.open_play()

    if number is not None:
        lay_out(Game(rules, _read_deal_number(number)))
    elif board.winnable_only:
        presenter.coach.deal_winnable(rules, lay_out)
    else:
        lay_out(Game(rules))


def _read_deal_number(text: str) -> int:
    digits = re.sub(r"[\s,_#]", "", text)
    if not digits.isdecimal():
        raise BadValue(f"A deal number is a whole number such as 15, not {quoted(text)}.")
    return int(digits)


def _last_game(presenter: Presenter, request: Request) -> None:
    if presenter.last_game is None:
        raise PatienceError("There is no earlier game to go back to.")
    presenter.board.game = presenter.last_game


def _open(presenter: Presenter, request: Request) -> None:
    presenter.board.game = opened(request)
    presenter.send_once({"said": f"Opened {request.get('name', str)[:100]}."})


def _send_game(presenter: Presenter, request: Request) -> None:
    presenter.send_once(parcel(presenter.board.game, request))


def _option(presenter: Presenter, request: Request) -> None:
    name = request.get("name", str)
    check_choice("An option", name, OPTIONS)
    setattr(presenter.board, name, request.anything("value"))


# These mean something only in the position that the player saw.
_OF_A_POSITION: dict[str, Handler] = {
    "move": lambda presenter, request: presenter.actions.move(request),
    "stock": lambda presenter, _: presenter.actions.stock(),
    "finish": lambda presenter, _: presenter.actions.finish(),
    "undo": lambda presenter, _: presenter.board.game.undo(),
    "redo": lambda presenter, _: presenter.board.game.redo(),
    "restart": lambda presenter, _: presenter.actions.restart(),
    "go_to": lambda presenter, request: presenter.actions.go_to(request.get("move", int)),
}
_HANDLERS: dict[str, Handler] = {
    **_OF_A_POSITION,
    "deal": _deal,
    "last_game": _last_game,
    "option": _option,
    "play_on": lambda presenter, _: setattr(presenter, "playing_on", True),
    "list": lambda presenter, _: setattr(presenter, "whole_list", True),
    "hint": lambda presenter, _: presenter.coach.ask(),
    "play_hint": lambda presenter, _: presenter.coach.play(),
    "close_hint": lambda presenter, _: presenter.coach.close(),
    "preview": lambda presenter, request: presenter.coach.step(request.get("by", int)),
    "follow": lambda presenter, request: presenter.coach.follow(request.get("value", bool)),
    "copy": _send_game,
    "download": _send_game,
    "open": _open,
    "review": lambda presenter, _: presenter.critic.ask(),
    "back_to_winnable": lambda presenter, _: presenter.coach.go_back_to_winnable(),
}
