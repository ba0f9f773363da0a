"""Plots of figures by sol. They cover the games still being played, which may be few."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from martians_sim.report import palette, plots, scales, theme
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, kept, space, stack
from martians_sim.report.legends import Key, legend, shade_key
from martians_sim.report.rows import row_chart

ENOUGH = 30
"""With fewer games than this in a sol, a chart draws no solid line and states no finding."""

Counts = NDArray[np.int64]

_OUTER, _INNER = 0.15, 0.25
_MOST_SLOTS = 50


class SolBins:
    """Bins of 1, 2, 5 or 10 sols, few enough that each bar or cell is wide enough to see."""

    def __init__(self, sols: int) -> None:
        self.size = next((size for size in (1, 2, 5) if sols <= size * _MOST_SLOTS), 10)
        self._sols, self._starts = sols, np.arange(0, sols, self.size)
        self.edges = np.append(self._starts, sols) + 0.5

    def add_up(self, by_sol: Counts) -> Counts:
        return np.add.reduceat(by_sol[: self._sols], self._starts)


def keys(games: Counts, *first: Key, colour: str = palette.MUTED, median: str = "Median") -> Block:
    """The legend for the plots that `spread` draws."""
    spreads = [
        Key(median, colour, "-"),
        Key("Middle half of games", colour, alpha=_OUTER + _INNER - _OUTER * _INNER),
        Key("8 games in 10", colour, alpha=_OUTER),
    ]
    few = Key(f"Under {ENOUGH} games, on hatching: too few to trust", palette.MUTED, ":")
    shown = [*first, *(spreads if games[0] >= ENOUGH else []), *([few] * (int(games[-1]) < ENOUGH))]
    return kept(legend(shown), space(9))


def spread(axes: Axes, levels: pd.DataFrame, games: Counts, colour: str) -> None:
    """The median, in bands for the middle half and for 8 games in 10."""
    trusted = _trusted(levels, games)
    plots.step_band(axes, trusted["p10"], trusted["p90"], colour, _OUTER)
    plots.step_band(axes, trusted["p25"], trusted["p75"], colour, _INNER)
    line(axes, levels["median"], games, colour)


def rate(axes: Axes, shares: pd.DataFrame, games: Counts, colour: str) -> None:
    """A share of games in its 95% band, on a scale that fits it."""
    trusted = _trusted(shares, games)
    plots.step_band(axes, trusted["low"], trusted["high"], colour, plots.BAND)
    line(axes, shares["value"], games, colour)
    scales.percent_axis(axes, np.nanmax([*trusted["high"], *shares["value"]]))


def line(
    axes: Axes, values: "pd.Series[float]", games: Counts, colour: str, dash: str = "-"
) -> None:
    """A step line, dotted and thin where the games are few."""
    shown, enough = values.to_numpy()[: len(games)], games >= ENOUGH
    solid, dotted = np.where(enough, shown, np.nan), np.where(enough, np.nan, shown)
    weight = 1.5 if len(games) <= _MOST_SLOTS else 0.8
    plots.step_line(axes, solid, color=colour, linestyle=dash, linewidth=weight, label="enough")
    plots.step_line(axes, dotted, color=colour, linestyle=":", linewidth=0.9, label="few")


def sol_axis(axes: Axes, games: Counts) -> None:
    """The sols that any game reached, hatched from where the games are few."""
    scales.rounds_axis(axes, len(games), "Sol")
    if few := int((games < ENOUGH).sum()):
        part = few / len(games)
        hatching = Rectangle((1 - part, 0), part, 1, transform=axes.transAxes, zorder=1.5)
        hatching.set(fill=False, hatch="////", edgecolor=palette.RULE, linewidth=0)
        axes.add_artist(hatching)


def heat_map(
    counts: pd.DataFrame,
    games: Counts,
    notes: Sequence[str],
    colour: str,
    unit: str,
    name: str,
    margins: tuple[float, float] = (0, 0),
) -> Block:
    """A row for each column of `counts`, shaded by its count for each game being played.

    A `unit` that starts with % reads the counts as shares.
    """
    bins = SolBins(len(games))
    cells = bins.add_up(counts.to_numpy()).T / bins.add_up(games)
    # A few late games must not set the scale for the rest.
    darkest = cells[:, games[:: bins.size] >= ENOUGH].max(initial=0) or cells.max()
    darkest = scales.round_ticks(0, darkest, 8)[-1]

    def plot(axes: Axes, rows: slice, edges: NDArray[np.float64]) -> None:
        look: dict[str, Any] = {"edgecolors": palette.PAPER, "linewidth": 0.4}
        axes.pcolormesh(
            bins.edges, edges, cells[rows], cmap=theme.shades(colour), vmin=0, vmax=darkest, **look
        )
        sol_axis(axes, games)

    top = f"{100 * darkest:g}{unit}" if unit.startswith("%") else f"{darkest:g} {unit}"
    binning = f"; {bins.size} sols to a cell" if bins.size > 1 else ""
    return stack(
        row_chart(list(counts.columns), notes, plot, name=name, margins=margins),
        shade_key(colour, "0", top + binning),
        space(AFTER_CHART),
    )


def _trusted(frame: pd.DataFrame, games: Counts) -> pd.DataFrame:
    shown = frame.iloc[: len(games)].copy()
    shown[games < ENOUGH] = np.nan
    return shown
