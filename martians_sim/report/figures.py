"""matplotlib figures as pictures in a document. Every length is in points."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from martians_sim.report.layout import Node
from martians_sim.report.theme import themed

POINTS_IN_AN_INCH = 72
_BLEED = 24
"""How far ticks and marks may reach beyond a picture's own place."""


def blank_axes(
    width: float, height: float, area: tuple[float, float, float, float], name: str
) -> tuple[Node, Axes]:
    """A picture, and axes to draw on. `area` is their left, top, width and height in it."""
    across, down = width + 2 * _BLEED, height + 2 * _BLEED
    figure = Figure((across / POINTS_IN_AN_INCH, down / POINTS_IN_AN_INCH), POINTS_IN_AN_INCH)
    left, top, wide, tall = area
    bottom = down - _BLEED - top - tall
    bounds = (_BLEED + left) / across, bottom / down, wide / across, tall / down
    node = {"kind": "picture", "svg": figure, "width": width, "height": height, "bleed": _BLEED}
    return node, figure.add_axes(bounds, label=name)


def svg_of(figure: Figure) -> str:
    written, unsigned = io.StringIO(), dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with themed():
        figure.savefig(written, format="svg", metadata=unsigned)
    return written.getvalue()[written.getvalue().index("<svg") :]
