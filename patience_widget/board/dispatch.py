"""What each of the page's requests does."""

from collections.abc import Callable
from typing import TypeVar

from ..engine.errors import PatienceError, check_choice, did_you_mean, quoted, whole_number
from ..formats.values import is_daily
from ..play.game import Game, random_deals
from ..play.rules import GAMES
from ..solver.deal_picking import DealKind, deal_picker
from .gallery import gallery
from .model import OPTIONS
from .permissions import forbidden
from .presenter import Cause, Presenter
from .requests import Inbox, MalformedRequest, Request
from .session import Session
from .statistics import statistics
from .teller import ANSWERS
from .transfers import opened, outgoing

Target = TypeVar("Target")
Handler = Callable[[Target, Request], None]

_DEAL_NAMES = {
    "winnable": "A winnable deal",
    "easy": "An easy deal",
    "medium": "A medium deal",
    "hard": "A hard deal",
    "daily": "Today's deal",
}


def serve(presenter: Presenter, queue: object) -> None:
    with presenter.locked(), presenter.outbox.answering():
        for request in presenter.inbox.fresh(queue):
            with presenter.answering(Cause(getattr(request, "view", None))):
                if isinstance(request, MalformedRequest):
                    raise request
                if (seen := request.optional("revision", int)) is not None:
                    presenter.outbox.resend_after(seen)
                _dispatch(presenter, request, presenter.inbox)


def add_actions(**handlers: Handler[Presenter]) -> None:
    """For the lessons, which lie above the board and so cannot be imported here."""
    _OF_THE_BOARD.update(handlers)


def _dispatch(presenter: Presenter, request: Request, inbox: Inbox) -> None:
    action, lacking = request.get("action", str), presenter.withheld()
    if refusal := forbidden(lacking, action, request):
        raise PatienceError(refusal)
    if presenter.director.answer(action, request):
        return
    if action in _OF_THE_BOARD:
        _OF_THE_BOARD[action](presenter, request)
        return
    if action not in _OF_A_GAME:
        advice = did_you_mean(action, [*_OF_A_GAME, *_OF_THE_BOARD])
        raise MalformedRequest(f"there is no action {quoted(action)}", advice)
    if action in _OF_A_POSITION:
        if inbox.is_stale(request):
            raise PatienceError("The game was changed from elsewhere first, so that was not done.")
        presenter.session.coach.give_way(inbox.unseen_line_moves(request))
    if action in ("move", "stock") and presenter.session.coach.preview:
        raise PatienceError("This is only a preview. Play to here, or step back to your game.")
    _OF_A_GAME[action](presenter.session, request)
    if action in ("move", "stock") and presenter.board.auto_play and "auto" not in lacking:
        presenter.session.actions.play_safe_cards()


def _deal(presenter: Presenter, request: Request) -> None:
    board = presenter.board
    name, number = request.optional("game", str), request.optional("seed", str)
    rules = board.game.rules if name is None else presenter.games.get(name) or GAMES[name]

    kind: DealKind | None = None
    if is_daily(number):
        kind = "daily"
    elif number is None:
        kind = board.difficulty or ("winnable" if board.winnable_only else None)

    def lay_out(game: Game) -> None:
        if kind == "daily":
            begun = filter(None, (board.game, presenter.last_game))
            game = next((g for g in begun if (g.rules, g.seed) == (rules, game.seed)), game)
        board.game = game
        if not presenter.session.timeline.entries:
            presenter.session.open_play()
        presenter.session.deal_name = _DEAL_NAMES[kind] if kind else ""

    is_under_way = presenter.session.is_unfinished() and presenter.session.was_played()
    if name and number is None and rules == board.game.rules and is_under_way:
        presenter.once["said"] = "You are playing that game. New deal starts another."
    elif presenter.deals_real and request.optional("real", bool) is not False:
        board.game = Game(rules, number, real=True)
        board.peek = False  # or the pad would ask for the whole pack
    elif kind:
        pick = deal_picker(rules, kind, random_deals())
        presenter.session.coach.close()
        presenter.session.dealing.start(lambda: Game(rules, pick()), lay_out)
    else:
        lay_out(Game(rules, number))


def _last_game(presenter: Presenter, request: Request) -> None:
    if presenter.last_game is None:
        raise PatienceError("There is no earlier game to go back to.")
    presenter.board.game = presenter.last_game


def _gallery(presenter: Presenter, request: Request) -> None:
    presenter.once["gallery"] = gallery(presenter.games, presenter.recent_games)


def _statistics(presenter: Presenter, request: Request) -> None:
    listed = whole_number("listed", request.get("listed", int), 0, 10**6)
    entries, playing = presenter.recorder.entries, presenter.board.game.rules
    presenter.once["statistics"] = statistics(entries, playing, listed)


def _reopen(presenter: Presenter, request: Request) -> None:
    left = presenter.board.game
    presenter.board.game = presenter.recorder.reopened(request.get("id", str))
    if presenter.last_game is left:
        presenter.once["said"] = "Your other game counts as given up until you resume it."


def _open(presenter: Presenter, request: Request) -> None:
    board = presenter.board
    board.game = opened(request, board.game, lambda text: presenter.once.update(notice=text))
    presenter.once["said"] = f"Opened {request.get('name', str)}."


def _send_game(presenter: Presenter, request: Request) -> None:
    presenter.once |= outgoing(presenter.board.game, request)


def _option(presenter: Presenter, request: Request) -> None:
    name = request.get("name", str)
    check_choice("An option", name, OPTIONS)
    setattr(presenter.board, name, request.anything("value"))


# These mean something only in the position that the player saw.
_OF_A_POSITION: dict[str, Handler[Session]] = {
    "move": lambda session, request: session.actions.move(request),
    "stock": lambda session, _: session.actions.stock(),
    "finish": lambda session, _: session.actions.finish(),
    "undo": lambda session, _: session.game.undo(),
    "redo": lambda session, _: session.game.redo(),
    "restart": lambda session, _: session.actions.restart(),
    "go_to": lambda session, request: session.actions.go_to(request.get("move", int)),
    **dict.fromkeys(ANSWERS, Session.answer_pad),
}
_OF_A_GAME: dict[str, Handler[Session]] = {
    **_OF_A_POSITION,
    "play_on": lambda session, _: setattr(session, "playing_on", True),
    "list": lambda session, _: setattr(session, "wants_whole_list", True),
    "hint": lambda session, _: session.coach.ask(),
    "show_win": lambda session, _: session.coach.show_win(),
    "play_hint": lambda session, _: session.coach.play(),
    "close_hint": lambda session, _: session.coach.close(),
    "preview": lambda session, request: session.coach.step(request.get("by", int)),
    "follow": lambda session, request: session.coach.follow(request.get("value", bool)),
    "review": lambda session, _: session.reviewer.ask(),
    "back_to_winnable": lambda session, _: session.go_back_to_winnable(),
}
_OF_THE_BOARD: dict[str, Handler[Presenter]] = {
    "deal": _deal,
    "last_game": _last_game,
    "gallery": _gallery,
    "statistics": _statistics,
    "reopen": _reopen,
    "option": _option,
    "copy": _send_game,
    "download": _send_game,
    "open": _open,
}
