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
    """Each tuple has a number for every rollout. `to_goal` counts the cards short of a win."""

    to_goal: tuple[int, ...]
    cards_out: tuple[int, ...]
    moves: tuple[int, ...]
    cut_short: int = 0

    @property
    def win_rate(self) -> float:
        return self.to_goal.count(0) / len(self.to_goal)

    def __repr__(self) -> str:
        cut = f", and {self.cut_short:,} cut short by max_moves" * bool(self.cut_short)
        return f"<Rollouts: won {percent(self.win_rate)} of {len(self.moves):,}{cut}>"


def roll_out(
    known: Position, first: Shift | None, count: int, greedy: bool, longest: int, seed: int
) -> Rollouts:
    player, batch, ends = new_player(known, seed), _SLICE // longest + 1, []
    for done in range(0, count, batch):
        ends += player.play_out(move_code(first), greedy, longest, min(batch, count - done))
    to_goal, cards_out, moves = (tuple(ends[at::3]) for at in range(3))
    cut_short = sum(left > 0 and made >= longest for left, made in zip(to_goal, moves, strict=True))
    return Rollouts(to_goal, cards_out, moves, cut_short)
