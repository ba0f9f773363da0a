"""Blocks set on pages, or on one picture as tall as they need."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

from martians_sim.files.output import writing_output
from martians_sim.report import palette
from martians_sim.report.layout import Block, Node, box
from martians_sim.report.prose import one_line, paragraph, shortened, text
from martians_sim.report.theme import CAPTION, themed
from martians_sim.report.typesetting import typeset

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_MARGINS = 54, 50, 62  # at the sides, above and below
_POSTER_WIDTH, _POSTER_MARGIN = 512, 22
_DPI = 225
"""A poster is then 1,600 pixels wide, which stays sharp on a fine display."""


class _Shown(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows only pyplot's figures without this."""
        self.savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()


@dataclass(frozen=True)
class Document:
    page: Node
    """Its size, margins and nodes, as `document.typ` reads them."""

    def save(self, path: Path, title: str) -> None:
        """As a .pdf, or its first page as a .png or .svg. The same blocks give the same bytes."""
        with writing_output(path) as draft:
            page = self.page | {"title": one_line(title)}
            draft.write_bytes(typeset(page, path.suffix.lower()[1:], _DPI)[0])

    def svgs(self) -> list[bytes]:
        return typeset(self.page, "svg")

    def figures(self) -> Iterator[Figure]:
        """Each page, as a figure that holds its picture."""
        for png in typeset(self.page, "png", _DPI):
            pixels = (255 * imread(io.BytesIO(png))).round().astype("uint8")
            figure = _Shown((pixels.shape[1] / _DPI, pixels.shape[0] / _DPI), _DPI)
            FigureCanvasAgg(figure)
            figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[]).imshow(pixels)
            yield figure


def paged(blocks: Iterable[Block], name: str, facts: str = "", paper: str = "a4") -> Document:
    """Pages, each with the name, the facts and its number in the footer."""
    width, height = PAPERS[paper]
    room = width - 2 * _MARGINS[0]
    footer = (
        box(room, 0.5, palette.RULE),
        text(shortened(name, 60), CAPTION, room / 4),
        text("…", CAPTION, room) | {"lines": [shortened(facts, 70)] * bool(facts)},
    )
    page = {"width": width, "height": height, "margins": _MARGINS, "footer": footer}
    with themed():
        return Document(page | {"nodes": [block(room) for block in blocks]})


def picture(blocks: Iterable[Block], facts: str) -> Document:
    """One picture to read 800 pixels wide, with the facts at its foot."""
    room = _POSTER_WIDTH - 2 * _POSTER_MARGIN
    with themed():
        nodes = [block(room) for block in (*blocks, paragraph(facts, CAPTION))]
    return Document({"width": _POSTER_WIDTH, "margins": [_POSTER_MARGIN] * 3, "nodes": nodes})
