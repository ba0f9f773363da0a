"""Rows of spaces to put markers on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from martians_sim.report import palette, theme
from martians_sim.report.icons import icon
from martians_sim.report.layout import Block, Node, at, cell, cells, panel, space, stack
from martians_sim.report.prose import text
from martians_sim.report.typesetting import sizes

SPACE = 24
"""8.5 mm, for a cube of 8."""
_LONGEST = 20
"""A track that goes higher than this has a row for each digit."""
_GAP = 2


@dataclass(frozen=True)
class Row:
    spaces: Sequence[str]
    label: str = ""
    starts: Sequence[str] = ()
    """The spaces that hold a marker at set-up."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """By space."""


@dataclass(frozen=True)
class Track:
    title: str
    rows: Sequence[Row]


def numbered(
    low: int, high: int, start: int, icons: Mapping[int, str], label: str = ""
) -> list[Row]:
    """The rows for a marker that goes from `low` to `high`."""
    if high <= _LONGEST:
        marked = {str(level): name for level, name in icons.items()}
        return [Row([*map(str, range(low, high + 1))], label, [str(start)], marked)]
    units = [10**power for power in reversed(range(len(str(high))))]
    return [
        Row(
            [str(digit * unit) for digit in range(min(9, high // unit) + 1)],
            label if unit == units[0] else "+",
            [str(start // unit % 10 * unit)],
        )
        for unit in units
    ]


def tracks(shown: Sequence[Track]) -> Block:
    """As many to a line as fit, each under its title."""

    def node(width: float) -> Node:
        titles = [text(each.title, theme.LABEL, width) for each in shown]
        rows = [[_row(row, width) for row in each.rows] for each in shown]
        return {
            "kind": "inline",
            "children": [
                panel([title, space(1)(width), _lines(lines), space(5)(width)], across, None)
                for title, lines, (needed, _) in zip(
                    titles, rows, sizes(titles, width), strict=True
                )
                for across in [min(width, max(needed + 1, _width(lines, width)))]
            ],
        }

    return stack(node)


def _width(rows: Sequence[tuple[Node, float]], most: float) -> float:
    """Short rows share a line."""
    return min(most, sum(width for _, width in rows) + 11 * (len(rows) - 1) + 1)


def _lines(rows: Sequence[tuple[Node, float]]) -> Node:
    return {"kind": "inline", "children": [row for row, _ in rows]}


def _row(row: Row, most: float) -> tuple[Node, float]:
    label = [cell(text(row.label, theme.CAPTION, most), is_centred=True)] * bool(row.label)
    widths = [4.6 * len(row.label) + 4] * bool(row.label)
    # A long row's spaces touch, or it would not fit the page.
    gap = _GAP * (sum(widths) + (SPACE + _GAP) * len(row.spaces) <= most)
    spaces = [_space(row, name) for name in row.spaces]
    widths += [each["width"] for each in spaces]
    grid = cells(widths, [[*label, *map(cell, spaces)]], gap=gap)
    across = sum(widths) + gap * (len(widths) - 1)
    return panel([grid], across, SPACE + _GAP), across


def _space(row: Row, name: str) -> Node:
    is_start, mark = name in row.starts, row.icons.get(name)
    width = SPACE if len(name) <= 3 else 2 * SPACE
    style = theme.Style(8 if width == SPACE else 6.5, bold=is_start)
    words = panel([text(name, style, width, "center")], width, None)
    lines = 1 + name.count("\n")
    nodes = [at(0, 1 if mark else (SPACE - lines * style.leading) / 2, words)]
    nodes += [at(width / 2 - 4.5, 12.5, icon(mark, 9))] if mark else []
    fill, stroke = (palette.RULE, palette.INK) if is_start else (None, palette.FAINT)
    return panel(nodes, width, SPACE, fill, stroke=stroke, radius=3)
