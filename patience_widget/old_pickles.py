"""Pickles name the module of each class, so these earlier names must go on working."""

import sys
from types import ModuleType
from typing import Any

from .engine.compiler import table_for
from .engine.description import Shift
from .engine.position import Position
from .engine.rules import RuleSet
from .formats.move import Move
from .play.diagrams import Diagram
from .play.diff import Diff, Moved
from .play.game import Game
from .play.record import PlayedGame, Record
from .play.rules import Games, Rules
from .play.solving import Solution
from .play.state import MoveStep, State, state_of
from .words.refusals import Citation


def _restore(rules: RuleSet, piles: Any, unseen: Any, *fields: Any) -> State:
    """Every game had a stock, a waste and a reserve, though it might not use them."""
    table = table_for(rules)
    kept = [at for at in range(len(piles)) if at >= 3 or "SWR"[at] in table.places]
    piles, unseen = (tuple(each[at] for at in kept) for each in (piles, unseen))
    return state_of(Position(table, piles, unseen, *fields))


def _restore_move(move: Move, fields: list[Any]) -> None:
    """A move once had no `pair`."""
    Move.__init__(move, *fields)


Move.__setstate__ = _restore_move  # type: ignore[attr-defined]

_MOVED: dict[str, dict[str, object]] = {
    "engine.rules": {"Rules": Rules},
    "engine.state": {"_restore": _restore, "Step": MoveStep},
    "engine.games": {"Games": Games},
    "engine.legality": {"Citation": Citation},
    "engine.table": {"Shift": Shift},
    "engine.move": {"Move": Move},
    "engine.diff": {"Diff": Diff, "Moved": Moved},
    "game": {"Game": Game},
    "solving": {"Solution": Solution},
    "diagrams": {"Diagram": Diagram},
    "board.record": {"Record": Record, "PlayedGame": PlayedGame},
}

for _module, _names in _MOVED.items():
    _module = f"{__package__}.{_module}"
    vars(sys.modules.setdefault(_module, ModuleType(_module))).update(_names)
