"""An explanation's charts: the ranked changes, and when lost games were decided."""

from collections.abc import Iterator

from matplotlib.axes import Axes

from martians_sim.report import palette, theme
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, space
from martians_sim.report.legends import Key
from martians_sim.report.prose import paragraph, subheading
from martians_sim.studies.charts.marks import Changes, change_bars, share_curve
from martians_sim.studies.metric import Metric
from martians_sim.studies.turning import TurningPoint


def effects(
    metric: Metric, title: str, note: str, changes: Changes, all_shown: Changes
) -> Iterator[Block]:
    """The bars are scaled to `all_shown`, so that every group's chart has the same axis."""
    yield subheading(
        f"{title}: what moves the {metric.noun}",
        "One change at a time, on the same luck. The intervals all hold at once, 95 times in "
        "100, so they are wider than usual.",
    )
    yield change_bars(metric, changes, title, beside=all_shown)
    yield paragraph(note, theme.CAPTION)
    yield space(AFTER_CHART)


def decided(turning: TurningPoint) -> Block:
    def plot(axes: Axes) -> None:
        axes.axhline(0.5, color=palette.MUTED, linestyle=":", linewidth=1)
        shares, label = turning.decided, f"End of {turning.round_name} (0 is set-up)"
        share_curve(axes, range(len(shares)), shares, Key("", palette.VERMILION), label)

    caption = f"Share of {turning.losses:,} lost games that were already decided, in its 95% band."
    return chart("When lost games were decided", caption, plot, height=90, name="decided")
