"""A win rate in large type, and on a scale beside the designer's target."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from martians_sim.estimates import Estimate, exact_percent
from martians_sim.report import palette, scales, theme
from martians_sim.report.figures import blank_axes
from martians_sim.report.layout import GUTTER, Block, Node, at, box, space, stack, unbroken
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import text
from martians_sim.report.typesetting import widest

TARGET = Key("Target", palette.GREEN, alpha=0.3)
_HEIGHT, _PADDING = 72, 12


def gauge(
    rate: Estimate,
    target: Sequence[float] | None,
    veteran: Estimate | None = None,
    title: str = "Games won",
) -> Block:
    figure, interval = rate.value_as_percent(), f"95% interval {rate.interval_as_percent()}"
    keys = [Key("Win rate" if veteran else "Win rate and its interval", palette.INK, "-")]
    if veteran:
        keys.append(Key("Veteran crew", palette.ORANGE, "-"))
    if target:
        ends = " to ".join(dict.fromkeys(map(exact_percent, target)))
        keys.append(Key(f"Target {ends}", TARGET.colour, alpha=TARGET.alpha))

    def node(width: float) -> Node:
        left = _PADDING + max(widest([figure], theme.HERO), widest([interval], theme.LABEL))
        room = width - left - 1.5 * GUTTER - 2 * _PADDING
        scale, axes = blank_axes(room, 18, (0, 0, room, 18), "win rate")
        _plot(axes, rate, target, veteran)
        lines = (
            (title, theme.COLUMN_HEAD, 7),
            (figure, theme.HERO, 16),
            (interval, theme.LABEL, 53),
        )
        return unbroken(
            [
                box(width, _HEIGHT, palette.WASH),
                *(at(_PADDING, top, text(words, style, width)) for words, style, top in lines),
                at(left + 1.5 * GUTTER, 9, legend(keys)(room)),
                at(left + 1.5 * GUTTER, 33, scale),
            ]
        )

    return stack(node, space(9))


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
