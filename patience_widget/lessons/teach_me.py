"""The Teach me button: a lesson borrows an ordinary board, and gives it back."""

from weakref import WeakKeyDictionary

from ..board.dispatch import add_actions
from ..board.presenter import Presenter
from ..board.requests import Request
from ..play.rules import GAMES, Rules
from .generated import generated_lesson
from .lesson import LESSONS, Lesson, blank_result
from .progress import Progress
from .tutor import Tutor

# So that a player who comes back to a lesson finds their place.
_reached = WeakKeyDictionary[Presenter, dict[Rules, Progress]]()


def _teach(presenter: Presenter, request: Request) -> None:
    rules = presenter.board.game.rules

    def begin(lesson: Lesson) -> None:
        progress = _reached.get(presenter, {}).get(rules) or Progress(blank_result(lesson))
        tutor = presenter.director = Tutor(lesson, progress)
        tutor.borrows_board = True
        tutor.take_seat(presenter)
        tutor.lay_out(tutor.attempt)

    presenter.session.coach.close()
    presenter.session.dealing.start(lambda: _lesson_for(rules), begin)


def _stop_teaching(presenter: Presenter, request: Request) -> None:
    if isinstance(tutor := presenter.director, Tutor) and tutor.borrows_board:
        game = presenter.own_session.game
        _reached.setdefault(presenter, {})[game.rules] = tutor.progress
        presenter.board.game = game


def _lesson_for(rules: Rules) -> Lesson:
    is_written = rules.name in LESSONS and rules == GAMES.get(rules.name)
    return LESSONS[rules.name] if is_written else generated_lesson(rules)


add_actions(teach=_teach, stop_teaching=_stop_teaching)
