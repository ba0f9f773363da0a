"""Blocks set on pages, or on one picture as tall as they need."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

from martians_sim.files.output import writing_output
from martians_sim.report import palette
from martians_sim.report.layout import Block, Node, box, unbroken
from martians_sim.report.prose import one_line, paragraph, shortened, text
from martians_sim.report.theme import CAPTION, themed
from martians_sim.report.typesetting import page_count, sizes, typeset

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
Margins = tuple[float, float, float]
"""At the sides, above and below."""
_MARGINS = 54, 50, 62
_TYPE_SCALES = (1, 0.94, 0.88, 0.82)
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
            draft.write_bytes(self.content(title, path.suffix.lower()[1:]))

    def content(self, title: str, kind: str = "pdf") -> bytes:
        return typeset(self.page | {"title": one_line(title)}, kind, _DPI)[0]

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


def paged(
    blocks: Iterable[Block],
    name: str,
    facts: str = "",
    paper: str = "a4",
    margins: Margins = _MARGINS,
) -> Document:
    """Pages, each with the name, the facts and its number in the footer."""
    width, height = PAPERS[paper]
    room = width - 2 * margins[0]
    footer = (
        box(room, 0.5, palette.RULE),
        text(shortened(name, 60), CAPTION, room / 4),
        text("…", CAPTION, room) | {"lines": [shortened(facts, 70)] * bool(facts)},
    )
    page = {"width": width, "height": height, "margins": margins, "footer": footer}
    with themed():
        return Document(page | {"nodes": [block(room) for block in blocks]})


def on_few_pages(sections: Sequence[Block], paper: str, margins: Margins) -> Block:
    """On one page or two, if smaller type can do that. A section stays whole where it can."""
    page = paged(sections, "", "", paper, margins).page
    across, down = page["width"] - 2 * margins[0], page["height"] - sum(margins[1:])

    def layouts() -> Iterator[tuple[int, list[Node]]]:
        scaled = [_scaled(page["nodes"], scale) for scale in _TYPE_SCALES]
        yield from ((1, nodes) for nodes in scaled[:3])
        for nodes in scaled[:3]:
            if all(height < down for _, height in sizes(nodes, across)):
                yield 2, [unbroken([node]) for node in nodes]
        yield from ((2, nodes) for nodes in scaled)

    fitting = (nodes for most, nodes in layouts() if page_count(page | {"nodes": nodes}) <= most)
    is_hopeless = page_count(page) > 3
    nodes = page["nodes"] if is_hopeless else next(fitting, page["nodes"])
    return lambda _: {"kind": "stack", "children": nodes}


def _scaled(value: Any, scale: float) -> Any:
    if isinstance(value, list | tuple):
        return [_scaled(each, scale) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "text":  # the lines close up more than the type shrinks
        return value | {"size": value["size"] * scale, "leading": value["leading"] * scale**1.6}
    return {key: _scaled(each, scale) for key, each in value.items()}


def picture(blocks: Iterable[Block], facts: str) -> Document:
    """One picture to read 800 pixels wide, with the facts at its foot."""
    room = _POSTER_WIDTH - 2 * _POSTER_MARGIN
    with themed():
        nodes = [block(room) for block in (*blocks, paragraph(facts, CAPTION))]
    return Document({"width": _POSTER_WIDTH, "margins": [_POSTER_MARGIN] * 3, "nodes": nodes})
