"""Play, learn and study patience in a Jupyter notebook.

The names below are the whole public interface; the modules behind them are private.
"""

from . import old_pickles as _old_pickles  # noqa: F401
from .board.form import RulesForm
from .board.widget import Board
from .engine.cards import Card
from .engine.errors import IllegalMove, NotationError, PatienceError
from .formats.move import Move
from .lab import Comparison, PlayerError, Results, View, analyze, compare, make_env, simulate
from .lessons.classroom import lesson
from .lessons.grades import gradebook
from .lessons.lesson import LESSONS, Lesson
from .lessons.puzzles import find_puzzles
from .lessons.results import LessonResult
from .lessons.step import Step
from .play.diagrams import diagram, diagram_strip
from .play.game import Game
from .play.rules import GAMES, Rules
from .play.solving import Solution, solve
from .play.state import State
from .solver.exact.search import KERNEL
from .solver.hints import Hint

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "KERNEL",
    "LESSONS",
    "Board",
    "Card",
    "Comparison",
    "Game",
    "Hint",
    "IllegalMove",
    "Lesson",
    "LessonResult",
    "Move",
    "NotationError",
    "PatienceError",
    "PlayerError",
    "Results",
    "Rules",
    "RulesForm",
    "Solution",
    "State",
    "Step",
    "View",
    "analyze",
    "compare",
    "diagram",
    "diagram_strip",
    "find_puzzles",
    "gradebook",
    "lesson",
    "make_env",
    "simulate",
    "solve",
]
