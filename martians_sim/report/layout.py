"""Blocks, and ways to arrange them. Every length is in points.

A block is given its width, which a plot must know, and returns a node for `document.typ` to set.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

Node = dict[str, Any]
Block = Callable[[float], Node]

GUTTER = 18
NOTHING: Node = {"kind": "stack", "children": []}


def space(height: float) -> Block:
    return lambda _: {"kind": "space", "height": height}


def rule(colour: str, weight: float) -> Block:
    return lambda width: box(width, weight, colour)


def new_page(unless_room: float | None = None) -> Block:
    """A page break, unless this much of the page is left."""
    return lambda _: (
        {"kind": "room", "height": unless_room} if unless_room else {"kind": "new page"}
    )


def stack(*blocks: Block) -> Block:
    return lambda width: {"kind": "stack", "children": [block(width) for block in blocks]}


def kept(*blocks: Block) -> Block:
    """Blocks that stay on the same page as whatever follows them."""
    return lambda width: unbroken([block(width) for block in blocks], is_sticky=True)


def together(*blocks: Block) -> Block:
    """Blocks that stay on one page, which they must fit."""
    return lambda width: unbroken([block(width) for block in blocks])


def side_by_side(*blocks: Block, shares: Sequence[float] | None = None) -> Block:
    """Columns whose first parts line up, then their second, and so on: as do charts' plots."""

    def node(width: float) -> Node:
        parts = shares or [1] * len(blocks)
        widths = [(width - GUTTER * (len(parts) - 1)) * part / sum(parts) for part in parts]
        columns = [block(each)["children"] for block, each in zip(blocks, widths, strict=False)]
        columns += [[]] * (len(widths) - len(columns))
        rows = [[*map(cell, row)] for row in zip_longest(*columns, fillvalue=NOTHING)]
        return unbroken([cells(widths, rows, gap=GUTTER)])

    return node


def grid(blocks: Sequence[Block], columns: int) -> Block:
    """Blocks in rows of equal columns."""
    rows = (blocks[first : first + columns] for first in range(0, len(blocks), columns))
    return stack(*(side_by_side(*row, shares=[1] * columns) for row in rows))


def beside(*blocks: Block, shares: Sequence[float]) -> Block:
    """Columns that each run on by themselves, over pages if need be."""

    def node(width: float) -> Node:
        widths = [(width - GUTTER * (len(shares) - 1)) * part / sum(shares) for part in shares]
        row = [cell(block(each), is_long=True) for block, each in zip(blocks, widths, strict=True)]
        return cells(widths, [row], gap=GUTTER)

    return node


def centred(block: Block, most: float) -> Block:
    """A block that is at most this wide."""

    def node(width: float) -> Node:
        inner = min(width, most)
        return cells(["rest", inner, "rest"], [[cell(NOTHING), cell(block(inner)), cell(NOTHING)]])

    return node


def in_two_columns(*blocks: Block) -> Block:
    """Blocks that fill the left of each page, and then its right."""
    return lambda width: {
        "kind": "columns",
        "gap": GUTTER,
        "children": [block((width - GUTTER) / 2) for block in blocks],
    }


def unbroken(children: Sequence[Node], *, is_sticky: bool = False) -> Node:
    return {"kind": "block", "children": children, "is_sticky": is_sticky}


def box(width: float, height: float, colour: str) -> Node:
    return {"kind": "box", "width": width, "height": height, "colour": colour}


def panel(
    children: Sequence[Node],
    width: float,
    height: float | None,
    fill: str | None = None,
    *,
    stroke: str | None = None,
    radius: float = 0,
    inset: float = 0,
) -> Node:
    """A box that holds nodes. One with rounded corners clips them."""
    look = {"fill": fill, "stroke": stroke, "radius": radius, "inset": inset}
    return {"kind": "panel", "children": children, "width": width, "height": height, **look}


def drawing(svg: str, width: float, height: float) -> Node:
    return {"kind": "picture", "svg": svg, "width": width, "height": height, "bleed": 0}


def at(x: float, y: float, child: Node, turn: float = 0) -> Node:
    """A node that takes no room, at a point from the top left of its page or block."""
    return {"kind": "at", "x": x, "y": y, "child": child, "turn": turn}


def cell(body: Node, fill: str | None = None, **look: Any) -> Node:
    """`look` can set `outline` to a colour, and `is_long`, `is_centred` or `is_hatched`."""
    plain = {"outline": None, "is_long": False, "is_centred": False, "is_hatched": False}
    return {"body": body, "fill": fill, **plain, **look}


def cells(
    widths: Sequence[float | str | None], rows: Sequence[Sequence[Node]], **look: Any
) -> Node:
    """A grid. A width of None fits its cells, and "rest" takes what is left.

    `look` can set its `header`, the rows' `heights`, and the keys of `plain`.
    """
    plain = {"gap": 0, "indent": 0, "padding": 0, "rule": None, "is_boxed": False}
    node = {"kind": "grid", "widths": widths, "rows": rows, "header": [], "heights": []}
    return node | plain | look
