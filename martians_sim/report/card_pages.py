"""Cards on paper, nine to a page, with marks to cut by."""

from collections.abc import Iterator, Sequence

from martians_sim.report.cards import HEIGHT, WIDTH, Pile, back
from martians_sim.report.document import PAPERS, Document
from martians_sim.report.layout import Node, at, box
from martians_sim.report.prose import text
from martians_sim.report.theme import Style

_ACROSS = _DOWN = 3
_BLACK, _GUIDE = "#000000", "#B0B0B0"
_MARK, _MARK_GAP = 12, 2


def card_pages(piles: Sequence[Pile], paper: str, *, backs: bool = False) -> Document:
    """With `backs`, each page is followed by its mirror image, to turn on the long edge."""
    cards = [(face, deck) for deck, faces in piles for face in faces]
    (width, height), starts = PAPERS[paper], range(0, len(cards), _ACROSS * _DOWN)
    nodes: list[Node] = []
    for page, start in enumerate(starts, 1):
        faces, decks = zip(*cards[start : start + starts.step], strict=True)
        notes = [f"Sheet {page} of {len(starts)} · Print at actual size (100%)"]
        notes += ["Print on both sides, turning on the long edge"] * backs
        nodes += [*_page(faces), *_marks(rows=-(-len(faces) // _ACROSS))]
        for row, note in enumerate(notes):  # Letter paper has no room above or below
            nodes.append(at(-12, row * HEIGHT + 40, text(note, Style(6, _BLACK), HEIGHT), -90))
        if backs:
            nodes += _page([*map(back, decks)], is_mirrored=True)
    margins = (width - _ACROSS * WIDTH) / 2, (height - _DOWN * HEIGHT) / 2, 0
    return Document({"width": width, "height": height, "margins": margins, "nodes": nodes[1:]})


def _page(cards: Sequence[Node], *, is_mirrored: bool = False) -> Iterator[Node]:
    yield {"kind": "new page"}
    for place, card in enumerate(cards):
        row, column = divmod(place, _ACROSS)
        yield at((_ACROSS - 1 - column if is_mirrored else column) * WIDTH, row * HEIGHT, card)


def _marks(rows: int) -> Iterator[Node]:
    """Faint lines join the marks, which the first cut takes off and a printer's margin may hide."""
    across, down = _ACROSS * WIDTH, rows * HEIGHT
    for x in range(0, across + 1, WIDTH):
        yield at(x - 0.125, 0, box(0.25, down, _GUIDE))
        for y in (-_MARK_GAP - _MARK, down + _MARK_GAP):
            yield at(x - 0.25, y, box(0.5, _MARK, _BLACK))
    for y in range(0, down + 1, HEIGHT):
        yield at(0, y - 0.125, box(across, 0.25, _GUIDE))
        for x in (-_MARK_GAP - _MARK, across + _MARK_GAP):
            yield at(x, y - 0.25, box(_MARK, 0.5, _BLACK))
