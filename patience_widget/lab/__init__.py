"""Asking questions of a game in bulk: simulation, comparison, analysis and Gymnasium."""

from .analysis import analyze
from .comparison import Comparison
from .registration import make_env, register_with_gymnasium
from .results import Results
from .runner import PlayerError
from .simulation import compare, simulate
from .view import View

__all__ = [
    "Comparison",
    "PlayerError",
    "Results",
    "View",
    "analyze",
    "compare",
    "make_env",
    "simulate",
]

register_with_gymnasium()
