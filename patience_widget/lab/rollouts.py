"""`Rollouts`: how a position ended, each time that the kernel played it out."""

from dataclasses import dataclass

from ..engine.description import Shift
from ..engine.position import Position
from ..solver.exact.search import KERNEL
from ..solver.rollout_tables import move_code, new_player
from .figures_text import percent

# The most moves between chances to be interrupted.
_SLICE = 200_000 if KERNEL == "compiled" else 2000


@dataclass(frozen=True, repr=False)
class Rollouts:
    """Each field has a number for every rollout. `to_goal` counts the cards short of a win."""

    to_goal: tuple[int, ...]
    cards_out: tuple[int, ...]
    moves: tuple[int, ...]

    @property
    def win_rate(self) -> float:
        return self.to_goal.count(0) / len(self.to_goal)

    def __repr__(self) -> str:
        return f"<Rollouts: won {percent(self.win_rate)} of {len(self.moves):,}>"


def roll_out(
    known: Position, first: Shift | None, count: int, greedy: bool, longest: int, seed: int
) -> Rollouts:
    player, batch, ends = new_player(known, seed), _SLICE // longest + 1, []
    for done in range(0, count, batch):
        ends += player.play_out(move_code(first), greedy, longest, min(batch, count - done))
    return Rollouts(tuple(ends[::3]), tuple(ends[1::3]), tuple(ends[2::3]))
