"""Keys to a chart's colours. Unlike matplotlib's legends, these wrap and drop no name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from matplotlib.colors import to_rgba

from martians_sim.report import fonts
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip
from martians_sim.report.theme import CAPTION, Style
from martians_sim.report.wrapping import wrap

SWATCH = 19
"""The room for a key's sample, before its label."""
_GAP = 11


@dataclass(frozen=True)
class Key:
    label: str
    colour: str
    line: Any = None
    """A matplotlib line style, for a line. Without one the sample is a filled box."""
    hatch: str = ""
    alpha: float = 1

    def draw_sample(self, canvas: Canvas, beside: Style) -> None:
        middle, width = beside.leading / 2, SWATCH - 4
        if self.line:
            canvas.rule(0, middle, width, self.colour, 1.6, linestyle=self.line)
        else:
            canvas.box(0, middle - 4.5, width, 9, to_rgba(self.colour, self.alpha), self.hatch)


def legend(keys: Sequence[Key]) -> Block:
    """Keys from left to right, on as many lines as they need."""

    def strips(width: float) -> list[Strip]:
        rows: list[list[tuple[float, Key, list[str]]]] = []
        x = float("inf")
        for key in keys:
            room = SWATCH + fonts.width(key.label, CAPTION)
            if x + room > width:
                rows.append([])
                x = 0
            rows[-1].append((x, key, wrap(key.label, CAPTION, width - SWATCH)))
            x += room + _GAP
        return [
            Strip(max(len(lines) for *_, lines in row) * CAPTION.leading + 1, partial(_draw, row))
            for row in rows
        ]

    return strips


def _draw(row: list[tuple[float, Key, list[str]]], canvas: Canvas) -> None:
    for x, key, lines in row:
        key.draw_sample(canvas.at(x, 0), CAPTION)
        canvas.lines(x + SWATCH, 0, lines, CAPTION)
