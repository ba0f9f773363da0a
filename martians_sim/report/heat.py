"""A heat map with named rows and columns. Cells carry their figures where there is room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from martians_sim.report import fonts, palette, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip
from martians_sim.report.wrapping import wrap

OUTLINE = palette.ORANGE
_GAP, _NAMES_SHARE, _WIDEST_CELL = 8, 0.3, 110
_DARK = 0.68
"""The shade from which figures are white."""
_DENSE_HEIGHT = 330
_FIGURE, _DETAIL = theme.STRONG, theme.Style(6.5)
_SHADES = theme.shades(palette.BLUE)


@dataclass(frozen=True)
class Cell:
    shade: float | None
    """From 0 to 1. With None the cell is hatched, as one that has no value."""
    figure: str = ""
    detail: str = ""
    outlined: bool = False


def heat_map(
    rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[Cell]], *, brief: bool
) -> Block:
    """Where the figures do not fit, or would make a `brief` map too tall, it has colours only."""

    def strips(width: float) -> list[Strip]:
        left = min(max(fonts.width(row, theme.LABEL) for row in rows), _NAMES_SHARE * width) + _GAP
        across = min(_WIDEST_CELL, (width - left) / len(columns))
        every = [cell for row in cells for cell in row]
        lines = 0
        if max(fonts.width(cell.figure, _FIGURE) for cell in every) + 5 <= across:
            lines = 1 + (max(fonts.width(cell.detail, _DETAIL) for cell in every) + 5 <= across)
        height = 7 + (_FIGURE.leading if lines else 8) + (_DETAIL.leading if lines == 2 else 0)
        if brief and len(rows) * height > 2 * _DENSE_HEIGHT:
            lines, height = 0, _DENSE_HEIGHT / len(rows)
        named = math.ceil(theme.LABEL.leading / height)
        header = _header(columns, left, across)
        body = []
        for number, (row, row_cells) in enumerate(zip(rows, cells, strict=True)):
            name = wrap(row, theme.LABEL, left - _GAP) if number % named == 0 else []
            tall = max(height, len(name) * theme.LABEL.leading if len(name) > 1 else 0)
            draw = partial(_draw_row, name, row_cells, (left, across, tall), lines)
            body.append(Strip(tall, draw, header=header))
        return [header, *body[:-1], replace(body[-1], keep=True), Strip(5, keep=True)]

    return strips


def _header(columns: Sequence[str], left: float, across: float) -> Strip:
    """Wide columns wrap their names. Of narrow ones, only every so many are named."""
    widest = max(fonts.width(column, theme.COLUMN_HEAD) for column in columns) + 5
    span = math.ceil(min(widest, 60) / across)
    names = {
        number: wrap(columns[number], theme.COLUMN_HEAD, span * across - 4)
        for number in range(0, len(columns) - span // 2, span)
    }

    def draw(canvas: Canvas) -> None:
        for number, lines in names.items():
            canvas.lines(left + (number + 0.5) * across, 0, lines, theme.COLUMN_HEAD, "center")

    return Strip(max(map(len, names.values())) * theme.COLUMN_HEAD.leading + 2, draw, keep=True)


def _draw_row(
    name: list[str],
    cells: Sequence[Cell],
    sizes: tuple[float, float, float],
    lines: int,
    canvas: Canvas,
) -> None:
    left, across, height = sizes
    top = (height - len(name) * theme.LABEL.leading) / 2
    canvas.lines(left - _GAP, top, name, theme.LABEL, "right")
    for number, cell in enumerate(cells):
        _draw_cell(canvas.at(left + number * across, 0), cell, across, height, lines)


def _draw_cell(canvas: Canvas, cell: Cell, width: float, height: float, lines: int) -> None:
    gap, border = (min(most, min(width, height) / 7) for most in (0.6, 2.2))
    colour = palette.RULE if cell.shade is None else _SHADES(float(cell.shade))
    if cell.outlined:
        canvas.box(gap, gap, width - 2 * gap, height - 2 * gap, OUTLINE)
        gap += border
    hatch = "/////" if cell.shade is None else ""
    canvas.box(gap, gap, width - 2 * gap, height - 2 * gap, colour, hatch)
    ink = palette.PAPER if (cell.shade or 0) > _DARK else palette.INK
    texts = [(cell.figure, _FIGURE), (cell.detail, _DETAIL)][:lines]
    top = (height - sum(style.leading - 1 for _, style in texts)) / 2 - 0.5
    for text, style in texts:
        canvas.text(width / 2, top, text, replace(style, colour=ink), "center")
        top += style.leading - 1
