"""A tuning's charts: the result beside the target, and all that the search tried."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate, exact_percent
from martians_sim.report import palette, scales
from martians_sim.report.charts import chart
from martians_sim.report.gauge import gauge
from martians_sim.report.layout import Block, stack, together
from martians_sim.report.legends import Key
from martians_sim.report.prose import subheading
from martians_sim.studies.charts.marks import band_key, draw_band, metric_axis
from martians_sim.studies.metric import Metric


def result_gauge(win_rate: Estimate, band: Sequence[float], title: str = "") -> Block:
    block = gauge(win_rate, [min(1, max(0, end)) for end in band])
    return stack(together(subheading(title)), block) if title else block


def search(
    metric: Metric,
    tried: Sequence[tuple[float, Estimate]],
    answer: tuple[float, Estimate],
    *,
    wanted: Sequence[float],
    band: Sequence[float],
    band_words: str,
    reached: bool,
    title: str,
) -> Block:
    """`answer` and each of `tried` hold the size of a change and the metric with it."""
    sizes, values, lows, highs = np.array([(s, m.value, m.low, m.high) for s, m in tried]).T
    chosen, after = answer

    def plot(axes: Axes) -> None:
        draw_band(axes, band)
        axes.vlines(sizes, lows, highs, palette.FAINT, linewidth=0.6)
        axes.plot(sizes, values, "o", color=palette.MUTED, markersize=2.2, clip_on=False)
        axes.vlines(chosen, after.low, after.high, palette.VERMILION, zorder=3)
        axes.plot(chosen, after.value, "D", color=palette.VERMILION, markersize=5, clip_on=False)
        metric_axis(axes, metric, [lows.min(), highs.max(), after.high, *wanted])
        ticks = scales.round_ticks(0, sizes.max() or 1, 6)
        scales.set_ticks(axes.xaxis, ticks, exact_percent)
        axes.set_xlim(-0.025 * ticks[-1], 1.025 * ticks[-1])
        axes.set_xlabel("Size of the change: each value's move as a share of its range, added up")

    keys = [
        Key("Tried", palette.MUTED),
        Key(f"{'Chosen' if reached else 'Nearest'}, on unseen games", palette.VERMILION),
        band_key(f"A hit: {band_words}"),
    ]
    return chart(
        title,
        "With its 95% interval. A change that was plainly off target got few games.",
        plot,
        height=150,
        keys=keys,
        left=36,
        name="search",
    )
