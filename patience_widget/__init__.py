"""Play, learn and study patience in a Jupyter notebook.

The names below are the whole public interface; the modules behind them are private.
"""

from .board.form import RulesForm
from .board.widget import Board
from .engine.cards import Card
from .engine.errors import IllegalMove, NotationError, PatienceError
from .engine.games import GAMES
from .engine.move import Move
from .engine.rules import Rules
from .engine.state import State
from .game import Game
from .solver.exact import KERNEL
from .solver.hints import Hint
from .solving import Solution, solve

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "KERNEL",
    "Board",
    "Card",
    "Game",
    "Hint",
    "IllegalMove",
    "Move",
    "NotationError",
    "PatienceError",
    "Rules",
    "RulesForm",
    "Solution",
    "State",
    "solve",
]
