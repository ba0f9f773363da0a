"""What the studies' charts share: a metric's axis, the target's band and a heat map's cells."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate, exact_percent
from martians_sim.report import heat, palette, plots, scales
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.gauge import TARGET
from martians_sim.report.layout import Block, space, stack, together
from martians_sim.report.legends import Key, legend, shade_key
from martians_sim.report.rows import Bar, signed_bars
from martians_sim.studies.metric import Metric
from martians_sim.target import target_words

Changes = Sequence[tuple[str, Estimate]]


def metric_axis(axes: Axes, metric: Metric, shown: Sequence[float]) -> None:
    """A y axis from zero that holds these values."""
    ticks = scales.round_ticks(min(0, *shown), max(0, *shown) or 1)
    scales.set_ticks(axes.yaxis, ticks, exact_percent if metric.is_share else scales.as_number)
    axes.set_ylim(ticks[0], ticks[-1] + 0.02 * (ticks[-1] - ticks[0]))


def share_curve(
    axes: Axes, rounds: Sequence[int], shares: Sequence[Estimate], key: Key, label: str
) -> None:
    """Draw shares by round, in their band, with both axes."""
    value, low, high = np.array([(each.value, each.low, each.high) for each in shares]).T
    plots.curve(axes, rounds, value, low, high, key)
    scales.percent_axis(axes)
    scales.rounds_axis(axes, rounds[-1], label, first=0)


def draw_band(axes: Axes, band: Sequence[float]) -> None:
    """Shade the target. The edge line keeps a target of zero width visible."""
    axes.axhspan(band[0], band[1], color=TARGET.colour, alpha=TARGET.alpha, linewidth=0.8)


def band_key(label: str) -> Key:
    return Key(label, TARGET.colour, alpha=TARGET.alpha)


def change_bars(metric: Metric, changes: Changes, name: str, beside: Changes = ()) -> Block:
    bars, others = (
        [Bar(label, by, note=metric.change_words(by, unit=False)) for label, by in each]
        for each in (changes, beside)
    )
    scale = 100 if metric.is_share else 1
    return signed_bars(bars, metric.ways, metric.change_heading, scale, name=name, beside=others)


def heat_chart(
    metric: Metric,
    target: Sequence[float] | None,
    rows: Sequence[str],
    columns: Sequence[str],
    grid: Sequence[Sequence[Estimate | None]],
    *,
    full: bool,
) -> Block:
    """A heat map of the metric, with the cells on target outlined, and its keys."""
    values = [each.value for row in grid for each in row if each]
    low, high = (0, 1) if metric.is_win_rate else (min(values), max(values))

    def cell(mean: Estimate | None) -> heat.Cell:
        if mean is None:
            return heat.Cell(None)
        on_target = target is not None and target[0] <= mean.value <= target[1]
        shade = (mean.value - low) / (high - low or 1)
        return heat.Cell(shade, *metric.level_parts(mean), on_target)

    keys = []
    if target:
        keys.append(
            Key(
                f"Outlined: measured at {target_words(target)}, the target",
                heat.OUTLINE,
                is_outline=True,
            )
        )
    if len(values) < len(rows) * len(columns):
        keys.append(Key("Cannot be played", palette.RULE, hatch="/////"))
    return stack(
        heat.heat_map(rows, columns, [[*map(cell, row)] for row in grid], brief=not full),
        together(shade_key(palette.BLUE, metric.figure(low), metric.figure(high)), legend(keys)),
        space(AFTER_CHART),
    )
