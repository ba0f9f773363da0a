"""Type, hatches and matplotlib's settings. Every length is in points."""

import contextlib
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import matplotlib.style
from matplotlib.colors import LinearSegmentedColormap

from martians_sim.cancelling import holding
from martians_sim.report.palette import ACCENT, FAINT, INK, MUTED, RULE, SERIES, WASH

# Where many series meet, each has a hatch or a dash as well as a colour.
HATCHES = ("", "/////", "....", "\\\\\\\\\\", "xxxx", "----", "||||", "++++")

FONT = "DejaVu Sans"
"""It comes with matplotlib, so a report is the same on every machine."""


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = INK
    bold: bool = False
    italic: bool = False

    @property
    def leading(self) -> float:
        """The height of a line."""
        return self.size * (1.45 if self.size < 14 else 1.25)


HERO = Style(30, bold=True)
TITLE = Style(21, bold=True)
HEADING = Style(14, bold=True)
KICKER = Style(8, ACCENT, bold=True)
LEAD = Style(9.5)
SUBHEADING = Style(9.5, bold=True)
BODY = Style(8.5)
STRONG = Style(8.5, bold=True)
FLAVOUR = Style(8.5, MUTED, italic=True)
LABEL = Style(8)
SMALL = Style(7.5)
CAPTION = Style(7.5, MUTED)
COLUMN_HEAD = Style(7.5, MUTED, bold=True)

_SETTINGS = {
    "font.family": [FONT, "sans-serif"],
    "font.sans-serif": [FONT, "Verdana", "Arial"],  # for an SVG's reader who lacks our font
    "font.size": CAPTION.size,
    "text.color": INK,
    "text.parse_math": False,
    "axes.axisbelow": True,
    "axes.edgecolor": FAINT,
    "axes.facecolor": "none",
    "figure.facecolor": "none",
    "axes.labelcolor": MUTED,
    "axes.labelpad": 2,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": f"cycler(color={list(SERIES)})",
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.6,
    "lines.linewidth": 1.6,
    "lines.solid_capstyle": "butt",
    "xtick.color": FAINT,
    "xtick.labelcolor": MUTED,
    "xtick.major.pad": 2.5,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.labelcolor": MUTED,
    "ytick.major.pad": 4,
    "ytick.major.size": 0,
    "svg.fonttype": "none",
    "svg.hashsalt": "martians-sim",
}


_drawing = threading.RLock()  # the settings are global, so one thread draws at a time


def shades(colour: str) -> LinearSegmentedColormap:
    """From pale to full colour. Lightness alone carries the value."""
    return LinearSegmentedColormap.from_list(colour, [WASH, colour])


@contextlib.contextmanager
def themed() -> Iterator[None]:
    """Our settings in place of the user's. Typst finds a font for letters that ours lacks."""
    with (
        holding(_drawing),
        matplotlib.style.context(["default", _SETTINGS]),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from|Matplotlib currently does not")
        yield
