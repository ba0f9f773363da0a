"""A sweep's chart: a curve for one key that takes numbers, and else a heat map."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import chart
from martians_sim.report.layout import Block
from martians_sim.report.legends import Key
from martians_sim.report.prose import subheading
from martians_sim.studies.charts.marks import band_key, draw_band, heat_chart, metric_axis
from martians_sim.studies.metric import Metric
from martians_sim.studies.ranges import Axis
from martians_sim.target import target_words
from martians_sim.words import capitalised, counted, listed


def charts(
    metric: Metric,
    target: Sequence[float] | None,
    axes: Sequence[Axis],
    means: Sequence[Estimate | None],
    games: int,
    full: bool,
) -> Iterator[Block]:
    """`means` has an item for each point of the grid, with the last axis changing fastest."""
    title = f"{capitalised(metric.noun)} by {listed(axis.key for axis in axes)}"
    caption = f"{counted(games, 'game')} at each point, on the same luck."
    *down, across = axes
    if not down and across.is_numeric and len(across.values) > 1:
        yield _curve(metric, target, across, means, title, caption)
        return
    rows = [", ".join(each) for each in product(*([*map(a.label, a.values)] for a in down))]
    width = len(across.values)
    grid = [means[start : start + width] for start in range(0, len(means), width)]
    layout = f"Down: {listed(axis.key for axis in down)}. " if down else ""
    yield subheading(title, f"{layout}Across: {across.key}. {caption}")
    yield heat_chart(metric, target, rows, [*map(across.label, across.values)], grid, full=full)


def _curve(
    metric: Metric,
    target: Sequence[float] | None,
    axis: Axis,
    means: Sequence[Estimate | None],
    title: str,
    caption: str,
) -> Block:
    line = Key(f"{capitalised(metric.noun)}, in its 95% band", palette.BLUE, "-")
    keys = [line, *([band_key(f"Target {target_words(target)}")] if target else [])]
    if axis.spans_current:
        keys.append(Key("As it stands", palette.MUTED, ":"))
    value, low, high = np.array([(m.value, m.low, m.high) if m else [np.nan] * 3 for m in means]).T

    def plot(axes: Axes) -> None:
        if target:
            draw_band(axes, target)
        if axis.spans_current:
            axes.axvline(axis.current, color=palette.MUTED, linestyle=":", linewidth=1)
        plots.curve(axes, axis.values, value, low, high, line)
        metric_axis(axes, metric, [np.nanmin(low), np.nanmax(high), *(target or ())])
        _value_axis(axes, axis)

    return chart(title, caption, plot, height=170, keys=keys, left=36, name="sweep")


def _value_axis(axes: Axes, axis: Axis) -> None:
    low, high = axis.values[0], axis.values[-1]
    whole = all(isinstance(value, int) for value in axis.values)
    ticks = [tick for tick in scales.round_ticks(low, high, 10, whole=whole) if low <= tick <= high]
    scales.set_ticks(axes.xaxis, ticks, axis.label)
    room = 0.025 * (high - low)
    axes.set_xlim(low - room, high + room)
