"""`analyze`: what each legal move of a position is worth."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..engine.description import Shift
from ..engine.effects import played
from ..engine.errors import counted, known_keywords
from ..engine.legality import legal_shifts
from ..engine.masking import has_secrets, masked
from ..engine.position import Position
from ..formats.move import Move
from ..formats.notation import to_move
from ..play.game import Game, state_from
from ..play.optional_imports import need
from ..play.solving import read_count, read_positions
from ..play.state import State, position_of
from ..solver.exact.search import Budget, Verdict, search_position
from ..solver.fair.chances import chances
from ..solver.untold import fully_known
from ..words.narration import destination, run_words
from ..words.tables import Report
from .simulation import POSITIONS_PER_DEAL

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_SAMPLES = 100_000
_NOTES = (
    "The verdict is the solver's, which sees the hidden cards.",
    "The chance uses only the cards seen. Short of 0% and 100%, it is a hopeful estimate.",
)


_UNDECIDED = "A ? means that the search decided too few of its samples."


class Option(NamedTuple):
    move: Move
    description: str
    verdict: Verdict
    chance: float | None


class Analysis(tuple[Option, ...]):
    """An option for each legal move, with the best chance first."""

    __slots__ = ()

    def to_frame(self) -> DataFrame:
        """A row for each move: move (as text), description, verdict and chance."""
        rows = [(str(move), *rest) for move, *rest in self]
        frame: DataFrame = need("pandas").DataFrame(rows, columns=Option._fields)
        return frame.astype({"chance": float})

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _report(self) -> Report:
        rows = [
            [str(move), description, verdict, "?" if chance is None else f"{chance:.0%}"]
            for move, description, verdict, chance in self
        ]
        heading = ["Move", "", "Verdict", "Chance"]
        notes = [*_NOTES, *[_UNDECIDED] * any(option.chance is None for option in self)]
        return Report(counted(len(self), "legal move"), [heading, *rows], notes, words=3)


@known_keywords("analyze")
def analyze(
    state: State | Game,
    *,
    max_positions: int = POSITIONS_PER_DEAL,
    samples: int = 100,
) -> Analysis:
    """Each legal move, with the verdict on the position after it and its fair chance.

    A verdict comes from a search of `max_positions` positions, with every card known. A chance
    is the share won of `samples` random deals of the unseen cards, which are the same for
    every move; it is None if most of them were not decided.
    """
    position = fully_known(position_of(state_from(state, "analyze")), "analyze")
    budget, samples = read_positions(max_positions), read_count("samples", samples, _MOST_SAMPLES)
    shifts = legal_shifts(position)
    verdicts = [search_position(played(position, s), Budget(budget)).verdict for s in shifts]
    estimates: Iterable[float | None]
    if has_secrets(position):
        estimates = chances(masked(position), shifts, samples)
    else:
        estimates = map({"winnable": 1.0, "unwinnable": 0.0}.get, verdicts)
    options = [
        Option(to_move(position.table, shift), _description(position, shift), verdict, chance)
        for shift, verdict, chance in zip(shifts, verdicts, estimates, strict=True)
    ]
    # An unknown chance is better than none at all.
    return Analysis(sorted(options, key=lambda o: -0.001 if o.chance is None else -o.chance))


def _description(position: Position, shift: Shift) -> str:
    if shift == position.table.turn:
        return "turn the stock"
    if shift == position.table.redeal:
        return "redeal" if position.table.gathers else "start another pass"
    return f"{run_words(position.moving(shift))} {destination(position, shift.target)}"
