"""Charts with a named row for each thing. Names wrap, and a long chart flows over pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from martians_sim.estimates import Estimate, exact_percent
from martians_sim.report import palette, scales, theme
from martians_sim.report.charts import BELOW_PLOT
from martians_sim.report.figures import blank_axes
from martians_sim.report.layout import (
    NOTHING,
    Block,
    Node,
    at,
    cell,
    cells,
    space,
    stack,
    together,
    unbroken,
)
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import text
from martians_sim.report.typesetting import sizes, widest

RowPlot = Callable[[Axes, slice, NDArray[np.float64]], None]
"""Draws a slice of the rows. The y axis is in points, and the array holds the rows' edges."""

_GAP, _TALLEST_PIECE, _NAMES_SHARE = 10, 330, 0.4
_BAR, _FIGURE_SIZE, _ROOM_FOR_A_FIGURE = 9, 7, 0.08


@dataclass(frozen=True)
class Bar:
    label: str
    estimate: Estimate
    colour: str = palette.BLUE
    note: str = ""
    """The figure to print beside it, if not the estimate as a percentage."""


def row_chart(
    labels: Sequence[str],
    notes: Sequence[str],
    plot: RowPlot,
    *,
    name: str = "",
    padding: float = 2,
    margins: tuple[float, float] = (0, 0),
    has_key: bool = True,
) -> Block:
    """Names on the left, a plot in the middle, and a line of figures on the right.

    `margins` is the least room for the names and for the figures, so that charts can line up.
    With `has_key`, it stays on the page of the block that follows it.
    """

    def node(width: float) -> Node:
        left = min(max(margins[0], widest(labels, theme.LABEL)), _NAMES_SHARE * width)
        right = max(margins[1], widest(notes, theme.LABEL))
        room = width - left - right - 2 * _GAP
        names = [text(label, theme.LABEL, left) for label in labels]
        heights = [max(tall, theme.LABEL.leading) + padding for _, tall in sizes(names, left)]

        def piece(rows: slice) -> Node:
            edges = np.cumsum([0, *heights[rows]], dtype=float)
            picture, axes = blank_axes(room, edges[-1], (0, 0, room, edges[-1]), name)
            axes.set_yticks([])
            plot(axes, rows, edges)
            axes.set_ylim(edges[-1], 0)
            figures = (
                cell(text(n, theme.LABEL, right, "right"), is_centred=True) for n in notes[rows]
            )
            lines = [[cell(a), cell(NOTHING), b] for a, b in zip(names[rows], figures, strict=True)]
            table = cells(
                [left, room, right], lines, heights=heights[rows], gap=_GAP, padding=padding / 2
            )
            parts = [table, at(left + _GAP, 0, picture), space(BELOW_PLOT)(width)]
            return unbroken(parts, is_sticky=has_key and rows.stop == len(labels))

        return {"kind": "stack", "children": [*map(piece, _pieces(heights))]}

    return node


def estimate_bars(
    bars: Sequence[Bar],
    axis_label: str,
    tick_label: Callable[[float], str] = exact_percent,
    *,
    name: str = "",
    beside: Sequence[Bar] = (),
    mark: float | None = None,
    has_key: bool = False,
) -> Block:
    """A bar from zero for each estimate, with a whisker for its interval.

    Its scale and margins also fit the bars of another chart that is `beside` it. A dotted line
    stands at `mark`.
    """
    every = [*bars, *beside]
    low = min(0, *(bar.estimate.low for bar in every))
    high = max(0, *(bar.estimate.high for bar in every))
    ticks = scales.round_ticks(low, high if high > low else 1)

    def plot(axes: Axes, rows: slice, edges: NDArray[np.float64]) -> None:
        middles, estimates = (edges[:-1] + edges[1:]) / 2, [bar.estimate for bar in bars[rows]]
        colours = [bar.colour for bar in bars[rows]]
        axes.barh(middles, [each.value for each in estimates], _BAR, color=colours)
        lows, highs = [each.low for each in estimates], [each.high for each in estimates]
        axes.hlines(middles, lows, highs, palette.INK, linewidth=0.9)
        if mark is not None:
            axes.axvline(mark, color=palette.INK, linestyle=":", linewidth=0.9)
        _value_axis(axes, ticks, tick_label, axis_label)

    labels = [bar.label for bar in every]
    notes = [bar.note or bar.estimate.as_percent() for bar in every]
    own, margins = slice(len(bars)), (widest(labels, theme.LABEL), widest(notes, theme.LABEL))
    return row_chart(
        labels[own], notes[own], plot, name=name, padding=4, margins=margins, has_key=has_key
    )


def signed_bars(
    bars: Sequence[Bar],
    ways: Sequence[str],
    axis_label: str,
    scale: float,
    *,
    name: str = "",
    beside: Sequence[Bar] = (),
) -> Block:
    """Differences, each in the colour of its direction if it is clear, and else in grey.

    `ways` names the downward direction and the upward one. Ticks are multiplied by `scale`.
    """
    keys = [
        Key(ways[1].capitalize(), palette.BLUE),
        Key(ways[0].capitalize(), palette.VERMILION),
        Key("Could be luck", palette.FAINT),
    ]

    def coloured(bar: Bar) -> Bar:
        change = bar.estimate
        return replace(bar, colour=keys[change.value < 0 if change.excludes_zero else 2].colour)

    def tick(value: float) -> str:
        return scales.as_number(round(value * scale, 9))

    shown = [*map(coloured, bars)]
    chart = estimate_bars(shown, axis_label, tick, name=name, beside=beside, has_key=True)
    return stack(chart, together(legend(keys)))


def grouped_bars(
    labels: Sequence[str],
    series: Sequence[tuple[Key, Sequence[Estimate]]],
    axis_label: str,
    figure: Callable[[float], str],
    *,
    name: str = "",
) -> Block:
    """For each label a bar of every series, with its figure at its end, and the keys below."""
    every = [each for _, estimates in series for each in estimates]
    low, high = min(0, *(each.low for each in every)), max(1, *(each.high for each in every))
    room = _ROOM_FOR_A_FIGURE * (high - low)
    ticks = scales.round_ticks(low if low < -room / 10 else 0, high + room, 6, whole=True)

    def plot(axes: Axes, rows: slice, edges: NDArray[np.float64]) -> None:
        for number, (key, estimates) in enumerate(series):
            shown = estimates[rows]
            heights = (edges[:-1] + edges[1:]) / 2 + (number - (len(series) - 1) / 2) * _BAR
            axes.barh(heights, [each.value for each in shown], _BAR - 1, color=key.colour)
            lows, highs = [each.low for each in shown], [each.high for each in shown]
            axes.hlines(heights, lows, highs, palette.INK, linewidth=0.9)
            for height, each in zip(heights, shown, strict=True):
                end = max(0, each.high) + room / 10
                axes.text(end, height, figure(each.value), va="center", size=_FIGURE_SIZE)
        _value_axis(axes, ticks, scales.as_number, axis_label)

    padding = max(4, len(series) * _BAR + 6 - theme.LABEL.leading)
    bars = row_chart(labels, [""] * len(labels), plot, name=name, padding=padding)
    return stack(bars, legend([key for key, _ in series]))


def _value_axis(axes: Axes, ticks: list[float], tick: Callable[[float], str], label: str) -> None:
    axes.axvline(0, color=palette.FAINT, linewidth=0.6, clip_on=False)
    axes.grid(axis="x")
    scales.set_ticks(axes.xaxis, ticks, tick)
    axes.set(xlim=(ticks[0], ticks[-1]), xlabel=label)


def _pieces(heights: Sequence[float]) -> Iterator[slice]:
    """Runs of rows that are short enough for two to share a page."""
    first = 0
    for row in range(1, len(heights)):
        if sum(heights[first : row + 1]) > _TALLEST_PIECE:
            yield slice(first, row)
            first = row
    yield slice(first, len(heights))
