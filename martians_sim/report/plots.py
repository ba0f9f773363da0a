"""Marks that many charts share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike, NDArray

from martians_sim.estimates import Estimate
from martians_sim.report.legends import Key
from martians_sim.report.scales import percent_axis
from martians_sim.report.theme import INK, PAPER

BAND = 0.22
"""How opaque an interval's band is."""
_MOST_MARKED, _MOST_SPACED = 25, 60


def curve(
    axes: Axes, x: ArrayLike, value: ArrayLike, low: ArrayLike, high: ArrayLike, key: Key
) -> None:
    """A line in the band of its interval, with a dot for each point if they are few."""
    axes.fill_between(x, low, high, color=key.colour, alpha=BAND, linewidth=0)
    marker = "o" if np.size(x) <= _MOST_MARKED else ""
    look: dict[str, Any] = {"color": key.colour, "linestyle": key.line or "-", "marker": marker}
    axes.plot(x, value, markersize=2.6, clip_on=False, label=key.label, **look)


def step_line(axes: Axes, values: ArrayLike, **look: Any) -> None:
    """A level line across each round's slot, from round 1. NaN leaves a gap."""
    axes.plot(_slot_edges(values), np.repeat(values, 2), solid_joinstyle="miter", **look)


def step_band(axes: Axes, low: ArrayLike, high: ArrayLike, colour: str, alpha: float) -> None:
    lows, highs = np.repeat(low, 2), np.repeat(high, 2)
    axes.fill_between(_slot_edges(low), lows, highs, color=colour, alpha=alpha, linewidth=0)


def stacked_bars(axes: Axes, series: Sequence[tuple[Key, ArrayLike]]) -> None:
    """A bar for each round, from round 1. One collection a series is quick at any length."""
    bottoms = np.zeros(np.size(series[0][1]))
    half = 0.38 if len(bottoms) <= _MOST_SPACED else 0.5
    for key, heights in series:
        tops = bottoms + np.asarray(heights)
        bars = [
            [(x - half, bottom), (x - half, top), (x + half, top), (x + half, bottom)]
            for x, (bottom, top) in enumerate(zip(bottoms, tops, strict=True), 1)
            if top > bottom
        ]
        look: dict[str, Any] = {"facecolor": key.colour, "edgecolor": PAPER, "hatch": key.hatch}
        axes.add_collection(PolyCollection(bars, linewidth=0, label=key.label, **look))
        bottoms = tops


def histogram(
    axes: Axes, x: ArrayLike, width: float, shares: Sequence[Estimate], colours: Sequence[str]
) -> None:
    """Upright bars, each with a whisker for its interval."""
    axes.bar(x, [each.value for each in shares], width, color=colours)
    lows, highs = [each.low for each in shares], [each.high for each in shares]
    axes.vlines(x, lows, highs, INK, linewidth=0.7)
    percent_axis(axes, max(highs))


def _slot_edges(values: ArrayLike) -> NDArray[np.float64]:
    return np.repeat(np.arange(np.size(values) + 1) + 0.5, 2)[1:-1]
