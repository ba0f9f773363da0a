"""Blocks, and ways to arrange them.

A block is given a width, and answers with strips of known height. Pages break between strips, so
everything is measured before anything is drawn.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from martians_sim.report.canvas import Canvas

GUTTER = 18


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Callable[[Canvas], None] | None = None
    """Is given the strip's top left corner. Without it the strip is a gap."""
    keep: bool = False
    """Whether it stays on the same page as the next strip."""
    needs: float = 0
    """The room that must be left on the page, or else it starts a new one."""
    header: "Strip | None" = None
    """What to repeat above it, if it comes first on a page."""
    give: float = 0
    """The part of its height that grows with the canvas's `stretch`."""

    def paint(self, canvas: Canvas) -> None:
        if self.draw:
            self.draw(canvas)


Block = Callable[[float], list[Strip]]


def space(height: float) -> Block:
    """A gap, which is dropped at the top of a page."""
    return lambda _: [Strip(height)]


def new_page(unless_room: float = float("inf")) -> Block:
    """A page break, unless this much of the page is left."""
    return lambda _: [Strip(0, needs=unless_room)]


def stack(*blocks: Block) -> Block:
    return lambda width: [strip for block in blocks for strip in block(width)]


def kept(*blocks: Block) -> Block:
    """Blocks that stay on the same page as whatever follows them."""
    return lambda width: [replace(strip, keep=True) for strip in stack(*blocks)(width)]


def together(*blocks: Block) -> Block:
    """Blocks as a single strip, which must fit on a page."""
    return lambda width: [joined(stack(*blocks)(width))]


def side_by_side(*blocks: Block, shares: Sequence[float] | None = None) -> Block:
    """Columns whose first strips line up, then their second, and so on: as do charts' plots."""

    def strips(width: float) -> list[Strip]:
        parts = shares or [1] * len(blocks)
        widths = [(width - GUTTER * (len(parts) - 1)) * part / sum(parts) for part in parts]
        lefts = list(accumulate((each + GUTTER for each in widths), initial=0.0))
        columns = [block(each) for block, each in zip(blocks, widths, strict=False)]
        return [_abreast(row, lefts) for row in zip_longest(*columns, fillvalue=Strip(0))]

    return strips


def grid(blocks: Sequence[Block], columns: int) -> Block:
    """Blocks in rows of equal columns."""
    rows = (blocks[first : first + columns] for first in range(0, len(blocks), columns))
    return stack(*(side_by_side(*row, shares=[1] * columns) for row in rows))


def joined(strips: Sequence[Strip]) -> Strip:
    def draw(canvas: Canvas) -> None:
        for strip in strips:
            strip.paint(canvas)
            canvas = canvas.at(0, strip.height + strip.give * canvas.stretch)

    keep, give = bool(strips) and strips[-1].keep, sum(strip.give for strip in strips)
    return Strip(height_of(strips), draw, keep, give=give)


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _abreast(strips: Sequence[Strip], lefts: Sequence[float]) -> Strip:
    def draw(canvas: Canvas) -> None:
        for strip, left in zip(strips, lefts, strict=False):
            strip.paint(canvas.at(left, 0))

    height, give = max(strip.height for strip in strips), max(strip.give for strip in strips)
    is_gap = not any(strip.draw for strip in strips)
    return Strip(height, None if is_gap else draw, any(strip.keep for strip in strips), give=give)
