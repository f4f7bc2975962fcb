"""The figures, in matplotlib's current style."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from ..play.optional_imports import need
from ..solver.fair.referee import OUTCOMES
from .figures_text import deals_text
from .intervals import win_interval
from .trials import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Estimate = tuple[float, tuple[float, float]]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLORS = dict(zip(OUTCOMES, ("#0072b2", "#d55e00", "#e69f00", "#cc79a7", "#999999"), strict=True))
_MOST_POINTS, _MOST_BARS = 400, 53


def results_figure(title: str, rows: Sequence[Row], by_moves: bool) -> Figure:
    figure, (left, right) = _figure(f"{title}, {deals_text(len(rows))}", height=3.6)
    _running_rate(left, rows)
    if by_moves:
        _histogram(right, {"won": [row.moves for row in rows if row.outcome == "won"]})
        right.set_xlabel("Moves in the win that was found")
    else:
        _histogram(right, {o: [r.cards_out for r in rows if r.outcome == o] for o in OUTCOMES})
        right.set_xlabel("Cards on the foundations at the end")
    return figure


def comparison_figure(
    title: str, rates: Mapping[str, Estimate], differences: Sequence[Estimate]
) -> Figure:
    figure, (left, right) = _figure(title, height=1.5 + 0.42 * len(rates), sharey=True)
    _dots(left, dict(enumerate(rates.values())), "{:.1f}")
    _dots(right, dict(enumerate(differences, start=1)), "{:+.1f}")
    labels = [_plain(label, 30) for label in rates]
    left.set_yticks(range(len(rates)), labels)
    left.set_ylim(len(rates) - 0.5, -0.7)
    left.set_xlabel("Deals won (%), with 95% interval")
    right.axvline(0, color=_COLORS["undecided"], linewidth=1)
    right.plot(0, 0, "o", color=_COLORS["undecided"])
    right.set_xlabel("Paired difference from the first (points)")
    return figure


def _figure(title: str, height: float, sharey: bool = False) -> tuple[Figure, Sequence[Axes]]:
    pyplot = need("matplotlib.pyplot")
    figure, axes = pyplot.subplots(1, 2, figsize=(9, height), layout="constrained", sharey=sharey)
    figure.suptitle(_plain(title, 90))
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    if "inline" in pyplot.get_backend():
        # A notebook would show it twice: as the cell's value, and as a figure left open.
        pyplot.close(figure)
    return figure, axes


def _plain(text: str, width: int) -> str:
    return textwrap.fill(text, width, max_lines=3).replace("$", r"\$")


def _running_rate(axes: Axes, rows: Sequence[Row]) -> None:
    totals = zip(
        accumulate(int(row.outcome == "won") for row in rows),
        accumulate(int(row.outcome == "undecided") for row in rows),
        range(1, len(rows) + 1),
        strict=True,
    )
    step = len(rows) // _MOST_POINTS + 1
    points = [point for point in totals if (len(rows) - point[2]) % step == 0]
    deals = [point[2] for point in points]
    lows, highs = ([100 * win_interval(*point)[side] for point in points] for side in (0, 1))
    color = _COLORS["won"]
    axes.plot(deals, [100 * won / n for won, _, n in points], color=color, label="won")
    if points and points[-1][1]:
        most = [100 * (won + undecided) / n for won, undecided, n in points]
        axes.plot(deals, most, "--", color=_COLORS["undecided"], label="won or undecided")
    axes.fill_between(deals, lows, highs, color=color, alpha=0.2, lw=0, label="95% interval")
    if points:
        # The first few deals swing too widely to set the scale.
        early = len(points) // 10
        axes.set_ylim(min(lows[early:]) - 0.5, max(highs[early:]) + 0.5)
    axes.set(xlabel="Deals played", ylabel="Deals won (%)")
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.legend(frameon=False)


def _histogram(axes: Axes, values: Mapping[Any, list[int]]) -> None:
    axes.set_ylabel("Deals")
    axes.locator_params(integer=True)
    if shown := {outcome: each for outcome, each in values.items() if each}:
        low, high = min(map(min, shown.values())), max(map(max, shown.values()))
        width = (high - low) // _MOST_BARS + 1
        edges = [edge - 0.5 for edge in range(low, high + width + 1, width)]
        colors = [_COLORS[outcome] for outcome in shown]
        axes.hist(list(shown.values()), edges, stacked=True, color=colors, label=list(shown))
        axes.legend(frameon=False)


def _dots(axes: Axes, estimates: Mapping[int, Estimate], form: str) -> None:
    for row, (value, (low, high)) in estimates.items():
        axes.plot([100 * low, 100 * high], [row, row], color=_COLORS["won"], linewidth=2)
        axes.plot(100 * value, row, "o", color=_COLORS["won"])
        text, place = form.format(100 * value), (100 * value, row)
        label = axes.annotate(text, place, (0, 6), textcoords="offset points", ha="center")
        label.set(size="small", bbox={"color": axes.get_facecolor(), "pad": 0})  # over the grid
    axes.grid(axis="x", alpha=0.3)
    axes.margins(x=0.08)
