"""A heat map with named rows and columns. Cells carry their figures where there is room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from matplotlib.colors import to_hex

from martians_sim.report import palette, theme
from martians_sim.report.layout import NOTHING, Block, Node, cell, cells, space, stack, unbroken
from martians_sim.report.prose import text
from martians_sim.report.typesetting import sizes, widest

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
    rows: Sequence[str], columns: Sequence[str], grid: Sequence[Sequence[Cell]], *, brief: bool
) -> Block:
    """Where the figures do not fit, or would make a `brief` map too tall, it has colours only."""

    def node(width: float) -> Node:
        left = min(widest(rows, theme.LABEL), _NAMES_SHARE * width)
        across = min(_WIDEST_CELL, (width - left - _GAP) / len(columns))
        every, lines = [each for row in grid for each in row], 0
        if widest([each.figure for each in every], _FIGURE) + 5 <= across:
            lines = 1 + (widest([each.detail for each in every], _DETAIL) + 5 <= across)
        height = 7 + (_FIGURE.leading if lines else 8) + (_DETAIL.leading if lines == 2 else 0)
        if brief and len(rows) * height > 2 * _DENSE_HEIGHT:
            lines, height = 0, _DENSE_HEIGHT / len(rows)
        step = math.ceil(theme.LABEL.leading / height)  # of rows that are too low to name each
        names = [
            text(row * (n % step == 0), theme.LABEL, left, "right") for n, row in enumerate(rows)
        ]
        heights = [
            tall if tall > 1.5 * theme.LABEL.leading else 0 for _, tall in sizes(names, left)
        ]
        body = [
            [
                cell(name, is_centred=True),
                cell(NOTHING),
                *(_cell(each, across, lines) for each in row),
            ]
            for name, row in zip(names, grid, strict=True)
        ]
        look = {"heights": [None, *(max(height, tall) for tall in heights)], "is_boxed": True}
        widths, header = [left, _GAP, *[across] * len(columns)], _header(columns, across)
        whole = cells(widths, body, header=header, rule=palette.PAPER, **look)
        is_short = sum(max(height, tall) for tall in heights) < _DENSE_HEIGHT
        return unbroken([whole], is_sticky=True) if is_short else whole

    return stack(node, space(5))


def _header(columns: Sequence[str], across: float) -> list[Node]:
    """Wide columns wrap their names. Of narrow ones, only every so many are named."""
    span = math.ceil(min(widest(columns, theme.COLUMN_HEAD) + 5, 60) / across)
    named = range(0, len(columns) - span // 2, span)
    titles = ["", "", *(title * (number in named) for number, title in enumerate(columns))]
    texts = (text(title, theme.COLUMN_HEAD, span * across - 4, "center") for title in titles)
    return [cell(each, is_centred=True) for each in texts]


def _cell(content: Cell, width: float, lines: int) -> Node:
    if content.shade is None:
        return cell(NOTHING, palette.FAINT, is_hatched=True)
    ink = palette.PAPER if content.shade > _DARK else palette.INK
    shown = [(content.figure, _FIGURE), (content.detail, _DETAIL)][:lines]
    texts = [text(words, replace(style, colour=ink), width, "center") for words, style in shown]
    fill, outline = to_hex(_SHADES(float(content.shade))), OUTLINE if content.outlined else None
    return cell({"kind": "stack", "children": texts}, fill, outline=outline, is_centred=True)
