"""The frame of a chart: its title and caption, its plot, and its keys."""

from collections.abc import Callable, Sequence

from matplotlib.axes import Axes

from martians_sim.report import palette, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip, space, stack, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.report.wrapping import wrap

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

    def panel(width: float) -> list[Strip]:
        def draw(canvas: Canvas) -> None:
            grown = height * (1 + canvas.stretch)
            if isinstance(plot, str):
                _draw_notice(canvas, plot, width, grown + BELOW_PLOT - 4)
            else:
                axes = canvas.axes(left, _ABOVE_PLOT, width - left - _RIGHT_OF_PLOT, grown, name)
                axes.grid(axis="y")
                plot(axes)

        return [Strip(_ABOVE_PLOT + height + BELOW_PLOT, draw, keep=True, give=height)]

    key_lines = together(legend([] if isinstance(plot, str) else keys))
    return stack(together(subheading(title, caption)), panel, key_lines, space(AFTER_CHART))


def nothing_to_show(title: str, words: str) -> Block:
    """A shallow panel, for a chart that has a row to itself."""
    return chart(title, "", words, height=8)


def _draw_notice(canvas: Canvas, words: str, width: float, height: float) -> None:
    lines = wrap(words, theme.FLAVOUR, width - 20)
    canvas.box(0, 2, width, height, palette.WASH)
    top = 2 + (height - len(lines) * theme.FLAVOUR.leading) / 2
    canvas.lines(width / 2, top, lines, theme.FLAVOUR, "center")
