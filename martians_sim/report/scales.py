"""Axes with round ticks. Ticks are fixed, so they are the same wherever a figure is drawn."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from martians_sim.estimates import exact_percent

_ROOM_FOR_A_TICK = 17


def as_number(value: float) -> str:
    return f"{value + 0.0:,.10g}".replace("-", "−")


def round_ticks(low: float, high: float, most: int = 4, *, whole: bool = False) -> list[float]:
    """Round values that span the range, in about `most` steps."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10] if whole else [1, 2, 2.5, 5, 10], integer=whole)
    ticks = [round(float(tick), 12) for tick in locator.tick_values(low, high)]
    first = max((tick for tick in ticks if tick <= low), default=ticks[0])
    last = min((tick for tick in ticks if tick >= high), default=ticks[-1])
    return [tick for tick in ticks if first <= tick <= last]


def set_ticks(axis: Axis, ticks: list[float], label: Callable[[float], str] = as_number) -> None:
    axis.set_ticks(ticks, [label(tick) for tick in ticks])


def percent_axis(axes: Axes, top: float = 1) -> None:
    """A y axis from 0 to the round percentage at or above `top`."""
    ticks = round_ticks(0, top or 1)
    set_ticks(axes.yaxis, ticks, exact_percent)
    axes.set_ylim(0, ticks[-1] * 1.02)


def whole_axis(axes: Axes, low: int, high: int) -> None:
    """A y axis of whole numbers, with a little room so that a line at either end shows."""
    high = max(high, low + 1)
    set_ticks(axes.yaxis, [t for t in round_ticks(low, high, 5, whole=True) if low <= t <= high])
    margin = 0.04 * (high - low)
    axes.set_ylim(low - margin, high + margin)


def rounds_axis(axes: Axes, last: int, label: str, first: int = 1) -> None:
    """An x axis of a game's rounds. From 1 each has a slot; from 0, a curve starts at the edge."""
    room = axes.bbox.width  # in points, at the 72 dpi of `blank_axes`
    most = max(2, int(room / (_ROOM_FOR_A_TICK + 7 * (last >= 100))))
    ticks = [t for t in round_ticks(0, last, most, whole=True) if first <= t <= last]
    if ticks[0] >= 5:
        ticks.insert(0, first)
    set_ticks(axes.xaxis, ticks)
    axes.set_xlim((first - 0.5, last + 0.5) if first else (0, last))
    axes.set_xlabel(label)
