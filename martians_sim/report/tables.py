"""Tables whose cells wrap, and which flow over pages under a repeated header."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from martians_sim.report import fonts, palette, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip, joined, space, stack
from martians_sim.report.legends import SWATCH, Key
from martians_sim.report.prose import paragraph
from martians_sim.report.theme import Style
from martians_sim.report.wrapping import wrap
from martians_sim.words import Listing

Cell = str | Key | Sequence[tuple[str, Style]]
"""Text in its column's style, a chart's key, or paragraphs in styles of their own."""

_GAP, _WIDEST_COLUMN = 10, 260
_LINES_KEPT = 12
"""A longer row may break over pages."""


@dataclass(frozen=True)
class Column:
    heading: str = ""
    share: float = 1
    """Its width, relative to the other columns'."""
    align: str = "left"
    style: Style = theme.BODY


@dataclass(frozen=True)
class _Line:
    x: float
    text: str
    style: Style
    align: str
    key: Key | None = None


def table(
    columns: Sequence[Column],
    rows: Sequence[Sequence[Cell]],
    *,
    padding: float = 2.5,
    after: float = 14,
) -> Block:
    """With no headings, it has no header row."""

    def strips(width: float) -> list[Strip]:
        body = [strip for row in rows for strip in _row(columns, row, width, padding, palette.RULE)]
        if any(column.heading for column in columns):
            headings = [[(column.heading, theme.COLUMN_HEAD)] for column in columns]
            header = replace(
                joined(_row(columns, headings, width, padding, palette.FAINT)), keep=True
            )
            body = [header, *(replace(strip, header=header) for strip in body)]
        return [*body, Strip(after)]

    return strips


def listed_table(listing: Listing) -> Block:
    columns = []
    for index, title in enumerate(listing.headings):
        widths = [fonts.width(row[index], theme.LABEL) for row in listing.rows]
        share = min(_WIDEST_COLUMN, max(fonts.width(title, theme.COLUMN_HEAD), *widths) + 8)
        is_figure = index >= len(listing.headings) - listing.figures
        columns.append(Column(title, share, "right" if is_figure else "left", theme.LABEL))
    rows = table(columns, listing.rows, padding=1.6, after=4)
    return stack(rows, paragraph(listing.note, theme.CAPTION), space(12))


def _row(
    columns: Sequence[Column], row: Sequence[Cell], width: float, padding: float, rule: str
) -> list[Strip]:
    """A strip for each line of the row."""
    unit = (width - _GAP * (len(columns) - 1)) / sum(column.share for column in columns)
    lefts = accumulate((column.share * unit + _GAP for column in columns), initial=0.0)
    cells = [
        _lines(cell, column, left, column.share * unit)
        for cell, column, left in zip(row, columns, lefts, strict=False)
    ]
    count = max(map(len, cells))
    strips = [Strip(padding, lambda _: None, keep=True)]
    for number in range(count):
        lines = [cell[number] for cell in cells if number < len(cell)]
        keep = count <= _LINES_KEPT or number in (0, count - 2, count - 1)
        strips.append(Strip(max(line.style.leading for line in lines), partial(_draw, lines), keep))
    return [*strips, Strip(padding, lambda canvas: canvas.rule(0, padding, width, rule))]


def _lines(cell: Cell, column: Column, left: float, room: float) -> list[_Line]:
    if isinstance(cell, Key):
        first, *rest = _lines(cell.label, column, left + SWATCH, room - SWATCH)
        return [replace(first, key=cell), *rest]
    paragraphs = [(cell, column.style)] if isinstance(cell, str) else cell
    x = left + room * {"left": 0, "center": 0.5, "right": 1}[column.align]
    return [
        _Line(x, line, style, column.align)
        for text, style in paragraphs
        for line in wrap(text, style, room)
    ]


def _draw(lines: list[_Line], canvas: Canvas) -> None:
    for line in lines:
        if line.key:
            line.key.draw_sample(canvas.at(line.x - SWATCH, 0), line.style)
        canvas.text(line.x, 0, line.text, line.style, line.align)
