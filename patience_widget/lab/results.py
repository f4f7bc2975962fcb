"""`Results`: how one player did at one game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..engine.clauses.runs import replaying_file
from ..engine.errors import BadValue, check_choice, check_flag
from ..play.game import Game
from ..play.optional_imports import need
from ..play.rules import Rules
from ..play.state import State
from ..solver.fair.referee import OUTCOMES, Outcome
from ..words.tables import Report
from . import plots
from .deals import Deal, GivenDeal, deal_name, game_of, read_deal
from .figures_text import deals_text, percent, span
from .intervals import win_interval
from .rules_names import rules_name
from .trials import Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

UNDECIDED_NOTE = "Undecided deals may go either way, and widen the interval. Raise max_positions."


class DealResult(NamedTuple):
    """How one deal went. `score` is None in a game that keeps none."""

    deal: Deal
    outcome: Outcome
    moves: int
    cards_out: int
    score: int | None
    seconds: float


class Results:
    """What `simulate` returns. Iterating gives a record for each deal, in the order asked for."""

    _rules: Rules
    _player: str
    _rows: list[Row]
    _asked: int

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise BadValue("Results come from simulate(...).")

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def player(self) -> str:
        """The player's name."""
        return self._player

    @property
    def complete(self) -> bool:
        """False if the run was stopped before its last deal."""
        return len(self._rows) == self._asked

    @property
    def counts(self) -> dict[Outcome, int]:
        """How many deals were won, lost, resigned, looped and undecided."""
        return {outcome: self._counts[outcome] for outcome in OUTCOMES}

    @property
    def win_rate(self) -> float:
        """The share of the deals known to be won. With undecided deals, it is a lower bound."""
        return self._counts["won"] / len(self) if self._rows else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, widened so that the undecided deals may go either way."""
        return win_interval(self._counts["won"], self._counts["undecided"], len(self))

    def deals(self, outcome: Outcome | None = None) -> list[Deal]:
        """The deal numbers, States or decks, or those that had one outcome."""
        check_choice("outcome", outcome, (*OUTCOMES, None))
        return [row.deal for row in self._rows if outcome in (None, row.outcome)]

    def game(self, deal: GivenDeal | DealResult, *, rewind: bool = False) -> Game:
        """A deal as it was played. With `rewind` it stands at the start, for `redo` to replay."""
        check_flag("rewind", rewind)
        given = getattr(deal, "deal", deal)
        # In a comparison, a position may be one of another side's rules.
        wanted = given if isinstance(given, State) else read_deal(given, [self._rules])
        if (row := self._by_deal.get(wanted)) is None:
            name = deal_name(wanted)
            raise BadValue(
                f"{name[0].upper()}{name[1:]} is not among these results. "
                "deals() lists those that are."
            )
        game = game_of(self._rules, wanted)
        with replaying_file():  # the row may come from a checkpoint
            game.play(row.line)
        if rewind:
            game.restart()
        return game

    def to_frame(self) -> DataFrame:
        """A row for each: deal, outcome, won, moves, cards_out, score, seconds and searched."""
        pandas = need("pandas")
        columns = list(zip(*self, strict=True)) or [()] * len(DealResult._fields)
        deal, outcome, moves, cards_out, score, seconds = columns
        won = [None if each == "undecided" else each == "won" for each in outcome]
        # The largest deal numbers fit no integer column, and floats would round them.
        fits = all(isinstance(each, int) and each < 2**63 for each in deal)
        frame: DataFrame = pandas.DataFrame(
            {
                "deal": pandas.Series(deal, dtype="int64" if fits else object),
                "outcome": pandas.Categorical(outcome, OUTCOMES),
                "won": pandas.Series(won, dtype="boolean"),
                "moves": pandas.Series(moves, dtype="int64"),
                "cards_out": pandas.Series(cards_out, dtype="int64"),
                "score": pandas.Series(score, dtype="Int64"),
                "seconds": pandas.Series(seconds, dtype="float64"),
                "searched": pandas.Series([row.searched for row in self._rows], dtype="Int64"),
            }
        )
        return frame

    def plot(self) -> Figure:
        """The win rate as the deals add up, and how far the games got."""
        return plots.results_figure(self._title(), self._rows, by_moves=self._player == "solver")

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[DealResult]:
        return (DealResult(*row[: len(DealResult._fields)]) for row in self._rows)

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("_rules", "_player", "_rows", "_asked")}

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    @cached_property
    def _counts(self) -> Counter[Outcome]:
        return Counter(row.outcome for row in self._rows)

    @cached_property
    def _by_deal(self) -> dict[Deal, Row]:
        return {row.deal: row for row in self._rows}

    def _title(self) -> str:
        return f"{rules_name(self._rules)}, {self._player}"

    def _report(self) -> Report:
        table = [["Outcome", "Deals", "Share", "Mean moves", "Mean cards out"]]
        for outcome in OUTCOMES:
            if rows := [row for row in self._rows if row.outcome == outcome]:
                # The solver plays only the deals that it wins.
                played = outcome == "won" or self._player != "solver"
                sums = sum(row.moves for row in rows), sum(row.cards_out for row in rows)
                means = [f"{total / len(rows):.1f}" if played else "" for total in sums]
                table.append([outcome, f"{len(rows):,}", percent(len(rows) / len(self)), *means])
        rate = f"won {rate_text(self)} of {deals_text(len(self))}" if self._rows else "no deals"
        title = f"{self._title()}: {rate} (95% interval {span(*self.interval)})"
        notes = [UNDECIDED_NOTE] if self._counts["undecided"] else []
        if self._rows and all(row.outcome == "resigned" and not row.moves for row in self._rows):
            notes.append("The player gave None, which resigns, at once. Is a return missing?")
        return Report(title, table, notes + stopped_notes(self))


def results_of(rules: Rules, player: str, rows: list[Row], asked: int) -> Results:
    results = object.__new__(Results)
    results._rules, results._player, results._rows, results._asked = rules, player, rows, asked
    return results


def only(results: Results, deals: list[Deal]) -> Results:
    """The same results, cut down to `deals` and in their order."""
    if results.deals() == deals:
        return results
    asked = len(deals) if results.complete else results._asked
    return results_of(results.rules, results.player, [results._by_deal[n] for n in deals], asked)


def rate_text(results: Results) -> str:
    return "at least " * bool(results.counts["undecided"]) + percent(results.win_rate)


def stopped_notes(results: Results) -> list[str]:
    stopped = f"Stopped after {len(results):,} of {deals_text(results._asked)}."
    return [] if results.complete else [stopped]
