"""A win rate in large type, and on a scale beside the designer's target."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from martians_sim.estimates import Estimate, exact_percent
from martians_sim.report import fonts, palette, scales, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import GUTTER, Block, Strip, joined
from martians_sim.report.legends import Key, legend

TARGET = Key("Target", palette.GREEN, alpha=0.3)
_HEIGHT, _PADDING = 72, 12


def gauge(rate: Estimate, target: Sequence[float] | None, veteran: Estimate | None = None) -> Block:
    figure, interval = rate.value_as_percent(), f"95% interval {rate.interval_as_percent()}"
    keys = [Key("Win rate" if veteran else "Win rate and its interval", palette.INK, "-")]
    if veteran:
        keys.append(Key("Veteran crew", palette.ORANGE, "-"))
    if target:
        ends = " to ".join(dict.fromkeys(map(exact_percent, target)))
        keys.append(Key(f"Target {ends}", TARGET.colour, alpha=TARGET.alpha))

    def strips(width: float) -> list[Strip]:
        words = max(fonts.width(figure, theme.HERO), fonts.width(interval, theme.LABEL))
        left = _PADDING + words + 1.5 * GUTTER
        room = width - left - 2 * _PADDING

        def draw(canvas: Canvas) -> None:
            canvas.box(0, 0, width, _HEIGHT, palette.WASH)
            canvas.text(_PADDING, 7, "Games won", theme.COLUMN_HEAD)
            canvas.text(_PADDING, 16, figure, theme.HERO)
            canvas.text(_PADDING, 53, interval, theme.LABEL)
            _plot(canvas.axes(left, 33, room, 18, "win rate"), rate, target, veteran)
            joined(legend(keys)(room)).paint(canvas.at(left, 9))

        return [Strip(_HEIGHT, draw), Strip(9)]

    return strips


def _plot(
    axes: Axes, rate: Estimate, target: Sequence[float] | None, veteran: Estimate | None
) -> None:
    axes.set_facecolor(palette.PAPER)
    if target:
        # The edge keeps a target of a single figure in sight.
        axes.axvspan(target[0], target[1], color=TARGET.colour, alpha=TARGET.alpha, linewidth=1)
    for shown, colour, marker in ((veteran, palette.ORANGE, "D"), (rate, palette.INK, "o")):
        if shown:
            look: dict[str, Any] = {"color": colour, "clip_on": False}
            axes.plot([shown.low, shown.high], [0, 0], "|-", markersize=9, **look)
            axes.plot([shown.value], [0], marker, markersize=4.5, **look)
    axes.grid(axis="x")
    scales.set_ticks(axes.xaxis, scales.round_ticks(0, 1), exact_percent)
    axes.set(xlim=(0, 1), ylim=(-1, 1), yticks=[])
