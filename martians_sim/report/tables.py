"""Tables whose cells wrap, and which flow over pages under a repeated header."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from martians_sim.report import palette, theme
from martians_sim.report.layout import NOTHING, Block, Node, cell, cells, space, stack, unbroken
from martians_sim.report.legends import Key
from martians_sim.report.prose import paragraph, text
from martians_sim.report.theme import Style
from martians_sim.report.typesetting import widest
from martians_sim.words import Listing

Cell = str | Key | Sequence[tuple[str, Style]]
"""Text in its column's style, a chart's key, or paragraphs in styles of their own."""

_GAP, _WIDEST_COLUMN = 10, 260
_LINES_KEPT, _ROW_LINES_KEPT = 12, 22
"""A table, or a row, that may be longer than this can break over pages."""


@dataclass(frozen=True)
class Column:
    heading: str = ""
    share: float = 1
    """Its width, relative to the other columns'."""
    align: str = "left"
    style: Style = theme.BODY


def table(
    columns: Sequence[Column],
    rows: Sequence[Sequence[Cell]],
    *,
    padding: float = 2.5,
    after: float = 14,
) -> Block:
    """With no headings, it has no header row."""

    def node(width: float) -> Node:
        unit = (width - _GAP * (len(columns) - 1)) / sum(column.share for column in columns)
        widths = [column.share * unit for column in columns]
        headings = [[(column.heading, theme.COLUMN_HEAD)] for column in columns]
        header, *body = (_row(row, columns, widths) for row in (headings, *rows))
        header *= any(column.heading for column in columns)
        whole = cells(widths, body, header=header, gap=_GAP, padding=padding, rule=palette.RULE)
        is_short = sum(_lines(row, columns, widths) for row in rows) <= _LINES_KEPT
        return unbroken([whole]) if is_short else whole

    return stack(node, space(after))


def _row(row: Sequence[Cell], columns: Sequence[Column], widths: Sequence[float]) -> list[Node]:
    bodies = []
    for content, column, width in zip(row, columns, widths, strict=True):
        texts = [text(*part, width, column.align) for part in _parts(content, column)]
        stacked = {"kind": "stack", "children": texts}
        bodies.append(content.node(column.style, width) if isinstance(content, Key) else stacked)
    return [cell(body, is_long=_lines(row, columns, widths) > _ROW_LINES_KEPT) for body in bodies]


def _parts(content: Cell, column: Column) -> Sequence[tuple[str, Style]]:
    if isinstance(content, Key):
        return [(content.label, column.style)]
    return [(content, column.style)] if isinstance(content, str) else content


def _lines(row: Sequence[Cell], columns: Sequence[Column], widths: Sequence[float]) -> float:
    """About how many lines the row's longest cell takes."""
    return max(
        sum(
            1 + len(line) * style.size / 2 // width
            for words, style in _parts(content, column)
            for line in words.splitlines()
        )
        for content, column, width in zip(row, columns, widths, strict=True)
    )


def listed_table(listing: Listing) -> Block:
    columns = []
    for index, title in enumerate(listing.headings):
        longest = sorted((row[index] for row in listing.rows), key=len)[-20:]
        share = max(widest([title], theme.COLUMN_HEAD), widest(["", *longest], theme.LABEL)) + 8
        align = "right" if index >= len(listing.headings) - listing.figures else "left"
        columns.append(Column(title, min(share, _WIDEST_COLUMN), align, theme.LABEL))
    rows = table(columns, listing.rows, padding=1.6, after=4)
    return stack(rows, paragraph(listing.note, theme.CAPTION), space(12))


def form(shares: Mapping[str, float], rows: int) -> Block:
    """A ruled table to fill in by hand. `shares` holds each heading, and its relative width."""

    def node(width: float) -> Node:
        widths = [width * share / sum(shares.values()) for share in shares.values()]
        header = [cell(text(title, theme.COLUMN_HEAD, width)) for title in shares]
        look = {"heights": [17, 27], "indent": 4, "padding": 3, "rule": palette.MUTED}
        blank = [[cell(NOTHING)] * len(shares)] * rows
        return cells(widths, blank, header=header, is_boxed=True, **look)

    return stack(node, space(10))
