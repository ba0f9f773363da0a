"""A tuning's charts: the result beside the target, and all that the search tried."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import exact_percent
from martians_sim.report import palette, scales
from martians_sim.report.charts import chart
from martians_sim.report.gauge import gauge
from martians_sim.report.layout import Block, stack, together
from martians_sim.report.legends import Key
from martians_sim.report.prose import subheading
from martians_sim.studies.charts.marks import band_key, draw_band, metric_axis
from martians_sim.studies.results.tune import PlainTuning, PlainTunings
from martians_sim.words import capitalised


def charts(result: PlainTuning) -> Iterator[Block]:
    if result.metric.is_win_rate:
        yield gauge(result.win_rate, [min(1, max(0, end)) for end in result.band])
    yield _search(result)


def charts_by_size(result: PlainTunings, full: bool) -> Iterator[Block]:
    for each in result.sizes:
        if result.metric.is_win_rate:
            yield stack(together(subheading(result.label(each))), next(charts(each)))
    for each in result.sizes if full or not result.metric.is_win_rate else ():
        yield _search(each, f", with {result.label(each)}")


def _search(result: PlainTuning, table: str = "") -> Block:
    tried = [(each.size, each.measured.mean) for each in result.attempts]
    sizes, values, lows, highs = np.array([(s, m.value, m.low, m.high) for s, m in tried]).T
    chosen = next(each.size for each in result.attempts if each.values == result.values)
    after = result.after.mean

    def plot(axes: Axes) -> None:
        draw_band(axes, result.band)
        axes.vlines(sizes, lows, highs, palette.FAINT, linewidth=0.6)
        axes.plot(sizes, values, "o", color=palette.MUTED, markersize=2.2, clip_on=False)
        axes.vlines(chosen, after.low, after.high, palette.VERMILION, zorder=3)
        axes.plot(chosen, after.value, "D", color=palette.VERMILION, markersize=5, clip_on=False)
        metric_axis(axes, result.metric, [lows.min(), highs.max(), after.high, *result.wanted])
        ticks = scales.round_ticks(0, sizes.max() or 1, 6)
        scales.set_ticks(axes.xaxis, ticks, exact_percent)
        axes.set_xlim(-0.025 * ticks[-1], 1.025 * ticks[-1])
        axes.set_xlabel("Size of the change: each key's move as a share of its range, added up")

    keys = [
        Key("Tried", palette.MUTED),
        Key(f"{'Chosen' if result.reached else 'Nearest'}, on unseen games", palette.VERMILION),
        band_key(f"A hit: {result.band_words(result.band)}"),
    ]
    return chart(
        f"{capitalised(result.metric.noun)} of each change tried{table}",
        "With its 95% interval. A change that was plainly off target got few games.",
        plot,
        height=150,
        keys=keys,
        left=36,
        name="search",
    )
