"""A comparison's charts: the differences, and the variants' curves laid over each other."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, side_by_side, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.studies.charts.marks import Changes, change_bars
from martians_sim.studies.metric import Metric

_DASHES = ("-", (0, (4, 1.5)), (0, (1, 1)), (0, (4, 1, 1, 1)), (0, (7, 1.5)))


def differences(metric: Metric, first: str, changes: Changes) -> Iterator[Block]:
    yield subheading(
        f"Difference from A in the {metric.noun}",
        f"Game by game on the same luck, with the 95% interval. A is {first}.",
    )
    yield change_bars(metric, changes, "differences")
    yield space(AFTER_CHART)


def overlaid_curves(
    labels: Sequence[str], curves: Sequence[Mapping[str, Any]], round_name: str
) -> Iterator[Block]:
    """`labels` and `curves` each have an item for each variant."""
    keys = [*map(Key, labels, cycle(palette.SERIES), cycle(_DASHES))]
    panels = [
        chart(
            title,
            "Share of all games, in its 95% band.",
            partial(_overlay, [each[title] for each in curves], keys, round_name),
            height=120,
            name=title,
        )
        for title in curves[0]
    ]
    if panels:
        yield together(side_by_side(*panels), space(-AFTER_CHART), legend(keys), space(AFTER_CHART))


def _overlay(
    curves: Sequence[Mapping[str, list[float]]], keys: Sequence[Key], round_name: str, axes: Axes
) -> None:
    for shares, key in zip(curves, keys, strict=True):
        value, low, high = (np.append(1, shares[column]) for column in ("value", "low", "high"))
        plots.curve(axes, np.arange(len(value)), value, low, high, key)
    scales.percent_axis(axes)
    scales.rounds_axis(
        axes, max(len(each["value"]) for each in curves), f"End of {round_name}", first=0
    )
