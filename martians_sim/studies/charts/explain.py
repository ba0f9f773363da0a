"""An explanation's charts: the ranked changes, and when lost games were decided."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from martians_sim.report import palette, plots, scales, theme
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, space
from martians_sim.report.legends import Key
from martians_sim.report.prose import paragraph, subheading
from martians_sim.studies.charts.marks import change_bars
from martians_sim.studies.results.explain import PlainExplanation
from martians_sim.studies.turning import TurningPoint


def charts(result: PlainExplanation) -> Iterator[Block]:
    groups = list(result.groups(full=False))
    shown = [(each.lever.label, each.difference) for group in groups for each in group.effects]
    for group in groups:
        yield subheading(
            f"{group.title}: what moves the {result.metric.noun}",
            "One change at a time, on the same luck. The intervals all hold at once, 95 times in "
            "100, so they are wider than usual.",
        )
        changes = [(each.lever.label, each.difference) for each in group.effects]
        yield change_bars(result.metric, changes, group.title, beside=shown)
        yield paragraph(group.note, theme.CAPTION)
        yield space(AFTER_CHART)
    if result.turning_point:
        yield _decided(result.turning_point)


def _decided(turning: TurningPoint) -> Block:
    value, low, high = np.array([(each.value, each.low, each.high) for each in turning.decided]).T

    def plot(axes: Axes) -> None:
        axes.axhline(0.5, color=palette.MUTED, linestyle=":", linewidth=1)
        plots.curve(axes, np.arange(len(value)), value, low, high, Key("", palette.VERMILION))
        scales.percent_axis(axes)
        label = f"End of {turning.round_name} (0 is set-up)"
        scales.rounds_axis(axes, len(value) - 1, label, first=0)

    caption = f"Share of {turning.losses:,} lost games that were already decided, in its 95% band."
    return chart("When lost games were decided", caption, plot, height=90, name="decided")
