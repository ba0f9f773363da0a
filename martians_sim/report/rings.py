"""A picture of spaces that lie in rings around a centre, each with a few lines of text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.report import palette
from martians_sim.report.icons import svg
from martians_sim.report.layout import Block, Node, at, cell, cells, drawing, panel
from martians_sim.report.prose import text
from martians_sim.report.theme import Style

Lines = Sequence[tuple[str, Style]]

_EDGE, _WALL = 3, 4.5
_TEXT_WIDTH, _TOP = 0.94, 0.26
"""Shares of a ring's depth: a text's width, and how far above a space's middle it starts."""


@dataclass(frozen=True)
class Sector:
    radii: tuple[int, int]
    """Of its inner and outer edges, where the centre's is 1."""
    bearings: tuple[float, float]
    """Of its sides, in degrees clockwise from the top."""
    lines: Lines
    fill: str = palette.PAPER
    is_walled: bool = False
    """Whether its outer edge is drawn heavily."""


def rings(
    sectors: Sequence[Sector], centre: Lines, rule: str, *, has_room_to_write: bool = False
) -> Block:
    """A square. With room to write, each space's text stands at its top."""

    def node(width: float) -> Node:
        middle = width / 2
        unit = (middle - _EDGE) / max(each.radii[1] for each in sectors)

        def point(radius: float, bearing: float) -> tuple[float, float]:
            angle, length = math.radians(bearing), radius * unit
            return middle + length * math.sin(angle), middle - length * math.cos(angle)

        def arc(radius: int, start: float, stop: float) -> str:
            """From its first point, which follows a move or a line."""
            (x, y), (to_x, to_y), size = point(radius, start), point(radius, stop), radius * unit
            return (
                f"{x:.2f} {y:.2f}A{size:.2f} {size:.2f} 0 0 {stop > start:d} {to_x:.2f} {to_y:.2f}"
            )

        shapes, walls = [], []
        labels = [_label(centre, (middle, middle), 2 * unit, is_centred=True)]
        for each in sectors:
            (inner, outer), (left, right) = each.radii, each.bearings
            rim = f"M{arc(outer, left, right)}"
            shapes.append(f'<path d="{rim}L{arc(inner, right, left)}z" fill="{each.fill}"/>')
            walls += [f'<path d="{rim}"/>'] * each.is_walled
            spot = point((inner + outer) / 2, (left + right) / 2)
            labels.append(_label(each.lines, spot, unit, is_centred=not has_room_to_write))
        body = (
            f'<g stroke="{rule}" stroke-width="0.9">{"".join(shapes)}</g>'
            f'<g fill="none" stroke="{palette.INK}" stroke-width="{_WALL}">{"".join(walls)}</g>'
        )
        return panel(
            [at(0, 0, drawing(svg(width, width, body), width, width)), *labels], width, width
        )

    return node


def _label(lines: Lines, spot: tuple[float, float], room: float, *, is_centred: bool) -> Node:
    width, (x, y) = _TEXT_WIDTH * room, spot
    body: Node = {"kind": "stack", "children": [text(*line, width, "center") for line in lines]}
    if is_centred:  # in a box so tall that nothing overflows it
        body = cells([width], [[cell(body, is_centred=True)]], heights=[2 * room])
    return at(x - width / 2, y - room * (1 if is_centred else _TOP), panel([body], width, None))
