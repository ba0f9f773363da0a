"""A ruled table to fill in by hand."""

from collections.abc import Mapping
from itertools import accumulate

from martians_sim.report import palette, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip

_HEAD, _ROW, _INDENT = 17, 27, 4


def form(shares: Mapping[str, float], rows: int) -> Block:
    """`shares` holds each column's heading, and its width relative to the others'."""

    def strips(width: float) -> list[Strip]:
        unit, height = width / sum(shares.values()), _HEAD + rows * _ROW
        edges = list(accumulate((share * unit for share in shares.values()), initial=0.0))

        def draw(canvas: Canvas) -> None:
            for left, title in zip(edges, shares, strict=False):
                canvas.text(left + _INDENT, 3, title, theme.COLUMN_HEAD)
            for x in edges:
                canvas.upright_rule(x, 0, height, palette.MUTED, 0.5)
            for y in (0, *range(_HEAD, height + 1, _ROW)):
                canvas.rule(0, y, width, palette.MUTED)

        return [Strip(height, draw), Strip(10)]

    return strips
