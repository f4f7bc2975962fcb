"""`analyze`: what each legal move of a position is worth."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..engine.clauses import moving
from ..engine.effects import played
from ..engine.errors import BadValue, check_keywords, counted, quoted
from ..engine.extras import need
from ..engine.legality import destination, legal_shifts, run_words
from ..engine.move import Move
from ..engine.notation import to_move
from ..engine.state import State, position_of
from ..engine.table import REDEAL, TURN, Position, Shift
from ..game import Game
from ..solver.chances import chances
from ..solver.exact import Budget, Verdict, search_position
from ..solver.unseen import masked
from .arguments import read_count, read_positions
from .simulation import DEFAULT_POSITIONS
from .tables import Sheet
from .view import View

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_SAMPLES = 100_000
_NOTES = (
    "The verdict is the solver's, which sees the hidden cards.",
    "The chance uses only the cards seen. Short of 0% and 100%, it is a hopeful estimate.",
)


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
        return self._sheet().text()

    def _repr_html_(self) -> str:
        return self._sheet().html()

    def _sheet(self) -> Sheet:
        rows = [
            [str(move), description, verdict, "?" if chance is None else f"{chance:.0%}"]
            for move, description, verdict, chance in self
        ]
        heading = ["Move", "", "Verdict", "Chance"]
        return Sheet(counted(len(self), "legal move"), [heading, *rows], _NOTES, words=3)


def analyze(
    state: State | Game,
    *,
    max_positions: int = DEFAULT_POSITIONS,
    samples: int = 100,
    **unknown: object,
) -> Analysis:
    """Each legal move, with the verdict on the position after it and its fair chance.

    A verdict comes from a search of `max_positions` positions, with every card known. A chance
    is the share won of `samples` random deals of the unseen cards, which are the same for
    every move; it is None if most of them were not decided.
    """
    check_keywords("analyze", unknown, ("max_positions", "samples"))
    if not isinstance(state, State | Game):
        example = "view.sample()" if isinstance(state, View) else "board.game"
        raise BadValue(f"analyze takes a State or a Game, such as {example}, not {quoted(state)}.")
    budget, samples = read_positions(max_positions), read_count("samples", samples, _MOST_SAMPLES)
    position = position_of(state.state if isinstance(state, Game) else state)
    shifts = legal_shifts(position)
    verdicts = [search_position(played(position, s), Budget(budget)).verdict for s in shifts]
    estimates: Iterable[float | None]
    if any(position.unseen):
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
    if shift in (TURN, REDEAL):
        return "turn the stock" if shift == TURN else "start another pass"
    return f"{run_words(moving(position, shift))} {destination(position, shift.target)}"
