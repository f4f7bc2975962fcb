"""The players that choose a move at a time. Each is made afresh for a deal."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine.description import Shift
from ..engine.errors import BadValue, IllegalMove, quoted
from ..engine.masking import masked
from ..formats.move import Move
from ..formats.notation import to_shift
from ..solver.fair.beginner import Beginner
from ..solver.fair.greedy import greedy
from ..solver.fair.referee import Chooser, Referee
from ..solver.hints import Adviser, Hint, first_step
from .deals import Deal
from .view import PlayerState, View, view_of

Strategy = Callable[[View], Move | Hint | str | None]
Player = str | Strategy

NAMES = ("random", "greedy", "beginner", "fair", "solver")
# The threads of a worker share the global generators, so they take turns with them.
_GLOBALS_LOCK = threading.RLock()


def dice_for(deal: Deal) -> random.Random:
    # Not seeded with the bare number, from which the deal itself is shuffled.
    return random.Random(f"player {deal}")


def chooser(player: Player, deal: Deal) -> Chooser:
    dice = dice_for(deal)
    if not isinstance(player, str):
        return _asking(player, PlayerState(dice))
    if player == "random":
        return lambda referee: referee.legal[int(dice.random() * len(referee.legal))]
    if player == "beginner":
        return Beginner(dice).choose
    return greedy() if player == "greedy" else _fair()


@contextmanager
def seeded_globals(deal: Deal) -> Iterator[None]:
    """Makes a player that calls `random.choice`, or NumPy's, repeat for a deal."""
    numpy = sys.modules.get("numpy")
    with _GLOBALS_LOCK:
        python_state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
        random.seed(f"globals {deal}")
        seed = random.getrandbits(32)
        if numpy:
            numpy.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            if numpy:
                numpy.random.set_state(numpy_state)


def _asking(strategy: Strategy, player_state: PlayerState) -> Chooser:
    def choose(referee: Referee) -> Shift | None:
        answer = strategy(view_of(masked(referee.position), player_state, referee.shifts))
        move = answer.move if isinstance(answer, Hint) else answer
        if move is None:
            return None
        if not isinstance(move, Move | str):
            raise BadValue(
                f"A player returns one of view.legal_moves(), or None to resign, "
                f"not {quoted(move)}."
            )
        try:
            return to_shift(referee.position, move)
        except IllegalMove as error:
            raise IllegalMove(f"It chose {quoted(str(move))}. {error}") from None

    return choose


def _fair() -> Chooser:
    adviser = Adviser()

    def choose(referee: Referee) -> Shift | None:
        step = first_step(adviser.hint(referee.position, peek=False))
        return step[1] if step else None

    return choose
