"""The frame of a chart: its title and caption, its plot, and its keys."""

from collections.abc import Callable, Sequence

from matplotlib.axes import Axes

from martians_sim.report import palette, theme
from martians_sim.report.figures import blank_axes
from martians_sim.report.layout import Block, Node, cell, cells, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading, text

Plot = Callable[[Axes], None]

AFTER_CHART = 12
BELOW_PLOT = 26
"""The room for the ticks and label of the x axis."""
_ABOVE_PLOT, _RIGHT_OF_PLOT = 5, 7


def chart(
    title: str,
    caption: str,
    plot: Plot | str,
    *,
    height: float = 110,
    keys: Sequence[Key] = (),
    left: float = 29,
    name: str = "",
) -> Block:
    """A titled plot or, given words in its place, a panel that says why there is none.

    `left` is the room for the y axis's ticks, and `name` becomes the label of the axes.
    """

    def panel(width: float) -> Node:
        whole = _ABOVE_PLOT + height + BELOW_PLOT
        if isinstance(plot, str):
            notice = cell(
                text(plot, theme.FLAVOUR, width - 20, "center"), palette.WASH, is_centred=True
            )
            return cells([width], [[notice]], heights=[whole - 6])
        area = left, _ABOVE_PLOT, width - left - _RIGHT_OF_PLOT, height
        picture, axes = blank_axes(width, whole, area, name)
        axes.grid(axis="y")
        plot(axes)
        return picture

    below = space(6) if isinstance(plot, str) else legend(keys)
    return together(subheading(title, caption), panel, below, space(AFTER_CHART))


def nothing_to_show(title: str, words: str) -> Block:
    """A shallow panel, for a chart that has a row to itself."""
    return chart(title, "", words, height=8)
