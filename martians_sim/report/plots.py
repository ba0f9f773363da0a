"""Marks that many charts share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike, NDArray

from martians_sim.estimates import Estimate
from martians_sim.report.legends import Key
from martians_sim.report.palette import INK, PAPER
from martians_sim.report.scales import percent_axis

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


def stacked_bars(
    axes: Axes, series: Sequence[tuple[Key, ArrayLike]], edges: ArrayLike | None = None
) -> None:
    """A bar for each round from round 1, or else between each pair of `edges`."""
    bottoms = np.zeros(np.size(series[0][1]))
    slots = np.arange(len(bottoms) + 1) + 0.5 if edges is None else np.asarray(edges)
    gaps = np.diff(slots) * (0.12 if len(bottoms) <= _MOST_SPACED else 0)
    lefts, rights = slots[:-1] + gaps, slots[1:] - gaps
    for key, heights in series:
        tops = bottoms + np.asarray(heights)
        bars = [
            [(left, bottom), (left, top), (right, top), (right, bottom)]
            for left, right, bottom, top in zip(lefts, rights, bottoms, tops, strict=True)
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
    whiskers(axes, x, shares)


def whiskers(axes: Axes, x: ArrayLike, shares: Sequence[Estimate]) -> None:
    """The intervals of upright bars, on a y axis that holds them. An empty slot gets none."""
    values, lows, highs = np.array([(each.value, each.low, each.high) for each in shares]).T
    shown = values > 0
    axes.vlines(np.asarray(x)[shown], lows[shown], highs[shown], INK, linewidth=0.7)
    percent_axis(axes, highs[shown].max(initial=0))


def _slot_edges(values: ArrayLike) -> NDArray[np.float64]:
    return np.repeat(np.arange(np.size(values) + 1) + 0.5, 2)[1:-1]
