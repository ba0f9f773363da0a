"""Keys to a chart's colours. Unlike matplotlib's legends, these wrap and drop no name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from martians_sim.report.figures import POINTS_IN_AN_INCH, svg_of
from martians_sim.report.layout import Block, Node, box, cell, cells, drawing, panel
from martians_sim.report.palette import PAPER
from martians_sim.report.prose import text
from martians_sim.report.theme import CAPTION, Style, shades

_SAMPLE, _BESIDE = (15, 9), 4
_SHADES = 8


@dataclass(frozen=True)
class Key:
    label: str
    colour: str
    line: Any = None
    """A matplotlib line style, for a line. Without one the sample is a filled box."""
    hatch: str = ""
    alpha: float = 1
    is_outline: bool = False

    def node(self, style: Style, width: float) -> Node:
        svg, (across, down) = _sample(self.colour, self.line, self.hatch, self.alpha), _SAMPLE
        sample = drawing(svg, across, down)
        if self.is_outline:
            sample = panel([], across, down, stroke=self.colour)
        label = text(self.label, style, width - across - _BESIDE)
        return cells([across, None], [[cell(sample, is_centred=True), cell(label)]], gap=_BESIDE)


@cache
def _sample(colour: str, line: Any, hatch: str, alpha: float) -> str:
    """matplotlib draws it, so that its dashes and hatching are those of the plot."""
    figure = Figure((_SAMPLE[0] / POINTS_IN_AN_INCH, _SAMPLE[1] / POINTS_IN_AN_INCH))
    look: dict[str, Any] = {"facecolor": to_rgba(colour, alpha), "edgecolor": PAPER, "hatch": hatch}
    figure.add_artist(
        Line2D([0, 1], [0.5, 0.5], color=colour, linestyle=line)
        if line
        else Rectangle((0, 0), 1, 1, linewidth=0, **look)
    )
    return svg_of(figure)


def legend(keys: Sequence[Key]) -> Block:
    """Keys from left to right, on as many lines as they need."""
    return lambda width: {"kind": "inline", "children": [k.node(CAPTION, width) for k in keys]}


def shade_key(colour: str, low: str, high: str) -> Block:
    """The key to a heat map that is drawn in `theme.shades(colour)`."""
    steps = [box(9, 8, to_hex(shades(colour)(n / (_SHADES - 1)))) for n in range(_SHADES)]

    def node(width: float) -> Node:
        scale = cells([9] * _SHADES, [[*map(cell, steps)]], padding=1.5)
        parts = text(low, CAPTION, width), scale, text(high, CAPTION, width)
        return cells([None] * 3, [[*map(cell, parts)]], gap=_BESIDE, padding=0.5)

    return node
