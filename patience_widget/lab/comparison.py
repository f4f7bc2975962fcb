"""`Comparison`: several players or rule sets on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ..engine.errors import BadValue, UnknownName, did_you_mean, listed, quoted
from ..play.optional_imports import need
from ..solver.fair.referee import OUTCOMES
from ..words.tables import Report
from . import plots
from .figures_text import deals_text, span
from .intervals import Difference, paired_difference
from .results import UNDECIDED_NOTE, Results, only, rate_text, stopped_notes
from .rules_names import rules_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Comparison(Mapping[str, Results]):
    """`Results` by label, all on the same deals. The first is the baseline.

    `compare` makes one. `Comparison({"old": results, "new": others})` pairs runs that are
    already done, on the deals that they share.
    """

    def __init__(self, results: Mapping[str, Results]) -> None:
        if not (
            isinstance(results, Mapping)
            and len(results) > 1
            and all(isinstance(each, Results) for each in results.values())
        ):
            raise BadValue(
                f"Comparison takes a dict of two or more Results by label, not {quoted(results)}."
            )
        first, *others = results.values()
        shared = set.intersection(*(set(each.deals()) for each in others))
        if not (deals := [deal for deal in first.deals() if deal in shared]):
            raise BadValue("These results have no deal in common, so they cannot be paired.")
        self._results = {str(label): only(each, deals) for label, each in results.items()}

    def difference(self, label: str | None = None, baseline: str | None = None) -> Difference:
        """One win rate less another, paired by deal: by default, the last less the first."""
        first, *_, last = self
        ours = self[last if label is None else label]
        theirs = self[first if baseline is None else baseline]
        if ours is theirs:
            return Difference(0.0, (0.0, 0.0), 1.0, 0, 0)
        return paired_difference((a.outcome, b.outcome) for a, b in zip(ours, theirs, strict=True))

    def to_frame(self) -> DataFrame:
        """A row for each label: its counts, its win rate, and its difference from the baseline."""
        pandas, rows = need("pandas"), []
        for label, results in self.items():
            estimate, interval, *tests = self.difference(label)
            rates = results.win_rate, *results.interval
            rows.append(
                (len(results), *results.counts.values(), *rates, estimate, *interval, *tests)
            )
        columns = ["deals", *OUTCOMES, "win_rate", "low", "high"]
        columns += ["difference", "difference_low", "difference_high", *Difference._fields[2:]]
        frame: DataFrame = pandas.DataFrame(rows, pandas.Index(list(self), name="label"), columns)
        return frame

    def plot(self) -> Figure:
        """Each win rate, and each paired difference from the baseline, with 95% intervals."""
        rates = {
            label + _undecided(each): (each.win_rate, each.interval) for label, each in self.items()
        }
        differences = [self.difference(label)[:2] for label in list(self)[1:]]
        return plots.comparison_figure(self._title(), rates, differences)

    def __getitem__(self, label: str) -> Results:
        if str(label) in self._results:  # labels given as numbers became text
            return self._results[str(label)]
        advice = did_you_mean(label, self) or f" The labels are {listed(map(repr, self), 'and')}."
        raise UnknownName(f"Nothing here is labelled {quoted(label)}.{advice}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

    def _title(self) -> str:
        games = {rules_name(each.rules) for each in self.values()}
        players = {each.player for each in self.values()}
        if len(games) == 1:
            players.clear()  # then they differ, even if all are called "lambda"
        shared = [names.pop() for names in (games, players) if len(names) == 1]
        return ", ".join([*shared, f"the same {deals_text(len(next(iter(self.values()))))}"])

    def _report(self) -> Report:
        baseline = next(iter(self))
        apart = [o for o in ("looped", "undecided") if any(r.counts[o] for r in self.values())]
        tests = ["Gained", "Dropped", "Difference", "95% interval", "p"]
        table = [["", "Won", "95% interval", *map(str.title, apart), *tests]]
        for label, results in self.items():
            estimate, (low, high), p_value, gained, dropped = self.difference(label)
            paired = [
                f"{gained:,}",
                f"{dropped:,}",
                f"{100 * estimate:+.1f}",
                f"{100 * low:+.1f} to {100 * high:+.1f}",
                "<0.001" if p_value < 0.001 else f"{p_value:.3f}",
            ]
            table.append(
                [label, rate_text(results), span(*results.interval)]
                + [f"{count:,}" for outcome, count in results.counts.items() if outcome in apart]
                + ([""] * len(tests) if label == baseline else paired)
            )
        notes = [f"Differences from {baseline} are in percentage points, and paired by deal."]
        notes += [UNDECIDED_NOTE] if "undecided" in apart else []
        stopped = (note for results in self.values() for note in stopped_notes(results))
        return Report(self._title(), table, [*notes, *dict.fromkeys(stopped)])


def _undecided(results: Results) -> str:
    count = results.counts["undecided"]
    return f" ({count:,} undecided)" if count else ""
