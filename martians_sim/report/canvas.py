"""A figure that keeps its look, and drawing on it in points from the top left."""

import io
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from martians_sim.report.palette import PAPER, RULE
from martians_sim.report.theme import Style, themed

POINTS_IN_AN_INCH = 72


class ThemedFigure(Figure):
    """Looks the same wherever it is shown or saved, whatever settings are in force there."""

    def draw(self, renderer: RendererBase) -> None:
        with themed():
            super().draw(renderer)

    def get_tightbbox(self, *args: Any, **kwargs: Any) -> Any:
        with themed():
            return super().get_tightbbox(*args, **kwargs)

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with themed():
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        """A notebook shows only pyplot's figures without this."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


@dataclass(frozen=True)
class Canvas:
    """A figure, seen from a point on it. `x` runs right and `y` down."""

    figure: Figure
    left: float = 0
    top: float = 0
    stretch: float = 0
    """By what share plots grow taller, to use a page's spare room."""

    @classmethod
    def blank(cls, width: float, height: float, dpi: float) -> "Canvas":
        figure = ThemedFigure((width / POINTS_IN_AN_INCH, height / POINTS_IN_AN_INCH), dpi)
        FigureCanvasAgg(figure)
        return cls(figure)

    def at(self, x: float, y: float) -> "Canvas":
        return replace(self, left=self.left + x, top=self.top + y)

    def text(self, x: float, y: float, line: str, style: Style, align: str = "left") -> None:
        """One line, whose top is at `y`."""
        self.figure.text(
            *self._place(x, y + style.leading / 2 + 0.33 * style.size),
            line,
            size=style.size,
            color=style.colour,
            weight="bold" if style.bold else "normal",
            style="italic" if style.italic else "normal",
            horizontalalignment=align,
            zorder=self._next_layer,
        )

    def text_upwards(self, x: float, y: float, line: str, style: Style) -> None:
        """One line that reads from bottom to top, with its middle at this point."""
        self.text(x, y, line, style, "center")
        self.figure.texts[-1].set(position=self._place(x, y), rotation=90, va="center")

    def lines(
        self, x: float, y: float, lines: list[str], style: Style, align: str = "left"
    ) -> None:
        for number, line in enumerate(lines):
            self.text(x, y + number * style.leading, line, style, align)

    def rule(
        self, x: float, y: float, width: float, colour: str = RULE, weight: float = 0.5, **look: Any
    ) -> None:
        xs, ys = zip(self._place(x, y), self._place(x + width, y), strict=True)
        self.figure.add_artist(Line2D(xs, ys, color=colour, linewidth=weight, **look))

    def upright_rule(self, x: float, y: float, height: float, colour: str, weight: float) -> None:
        xs, ys = zip(self._place(x, y), self._place(x, y + height), strict=True)
        self.figure.add_artist(Line2D(xs, ys, color=colour, linewidth=weight))

    def box(
        self, x: float, y: float, width: float, height: float, colour: Any, hatch: str = ""
    ) -> None:
        left, bottom, across, up = self._bounds(x, y, width, height)
        look: dict[str, Any] = {"facecolor": colour, "edgecolor": PAPER, "linewidth": 0}
        self.figure.add_artist(
            Rectangle((left, bottom), across, up, hatch=hatch, zorder=-1, **look)
        )

    def axes(self, x: float, y: float, width: float, height: float, label: str = "") -> Axes:
        """The plot area. Its ticks lie outside these bounds, and `label` is for finding it."""
        bounds = self._bounds(x, y, width, height)
        return self.figure.add_axes(bounds, label=label, zorder=self._next_layer)

    @property
    def _next_layer(self) -> int:
        """Things are drawn in the order made, so that a PDF's text is selected as it reads."""
        return len(self.figure.texts)

    def _bounds(
        self, x: float, y: float, width: float, height: float
    ) -> tuple[float, float, float, float]:
        (left, bottom), (right, top) = self._place(x, y + height), self._place(x + width, y)
        return left, bottom, right - left, top - bottom

    def _place(self, x: float, y: float) -> tuple[float, float]:
        width, height = self.figure.get_size_inches() * POINTS_IN_AN_INCH
        return (self.left + x) / width, 1 - (self.top + y) / height
