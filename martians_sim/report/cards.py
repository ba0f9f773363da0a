"""Cards at poker size, nine to a page, in black on white, with marks to cut by.

Text that is too long is set smaller, and then goes on over further cards. None is ever dropped.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.text import Text

from martians_sim.report import fonts
from martians_sim.report.canvas import Canvas
from martians_sim.report.document import PAGE_DPI, PAPERS
from martians_sim.report.layout import Block, Strip, height_of, joined, space, stack
from martians_sim.report.prose import paragraph
from martians_sim.report.theme import Style, themed
from martians_sim.report.wrapping import one_line, shorten
from martians_sim.words import Passage, counted, listed_briefly

WIDTH, HEIGHT = 180, 252
"""2.5 by 3.5 inches."""
_ACROSS = _DOWN = 3
_PADDING, _FOOT = 13, 14
_ROOM_ACROSS, _ROOM_DOWN = WIDTH - 2 * _PADDING, HEIGHT - 2 * _PADDING - _FOOT
_BLACK, _GUIDE = "#000000", "#B0B0B0"
_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
"""Of the rules. The last is the smallest that reads well on paper."""
_SMALL = Style(6, _BLACK)
_NOTE = Style(6, _BLACK, bold=True)
_MARK, _MARK_GAP = 12, 2
_NAMED_IN_NOTICE = 3


@dataclass(frozen=True)
class Front:
    deck: str
    name: str
    rules: Sequence[Passage]
    flavour: str = ""
    copies: int = 1


class _Face(NamedTuple):
    body: Strip
    corner: str


def card_pages(fronts: Sequence[Front], source: str, paper: str) -> list[Figure]:
    """`source` goes at the foot of each card, so that a stray one finds its way back."""
    with themed():
        faces, overflow, long = [], [], []
        for number, front in enumerate(fronts, 1):
            first, *rest = _bodies(front, number)
            for copy in range(1, front.copies + 1):
                of = f" · {copy} of {front.copies}" * (front.copies > 1)
                faces.append(_Face(first, f"No. {number}{of}"))
            overflow += [
                _Face(body, f"No. {number} · part {part}") for part, body in enumerate(rest, 2)
            ]
            long += [front.name] * bool(rest)
        faces += overflow  # last, so that they are not shuffled into a deck
        starts = range(0, len(faces), _ACROSS * _DOWN)
        figures = [
            _page(faces[start : start + starts.step], source, paper, f"{page} of {len(starts)}")
            for page, start in enumerate(starts, 1)
        ]
        fonts.fit_fonts(text for figure in figures for text in figure.findobj(Text))
    if long:
        _say_overflow(long, len(overflow))
    return figures


def _say_overflow(names: list[str], extra: int) -> None:
    named = [f'"{one_line(name)}"' for name in names]
    logging.getLogger(__name__).warning(
        "One card cannot hold all of %s. The text goes on over %s at the end, to keep beside the "
        "decks.",
        listed_briefly(named, _NAMED_IN_NOTICE),
        counted(extra, "extra card"),
    )


def _bodies(front: Front, number: int) -> list[Strip]:
    """The card in the largest type that fits, and after it any that its text runs on to."""
    for size in _SIZES:
        strips = _text(front, size)(_ROOM_ACROSS)
        if height_of(strips) <= _ROOM_DOWN:
            return [joined(strips)]
    parts: list[list[Strip]] = [[]]
    head = stack(
        paragraph(f"No. {number}, continued. Keep it out of the deck.", _NOTE),
        paragraph(shorten(front.name, _SMALL, _ROOM_ACROSS), _SMALL),
        _rule(0.4, 6),
    )(_ROOM_ACROSS)
    for strip in strips:
        if height_of([*parts[-1], strip]) > _ROOM_DOWN - _NOTE.leading:
            if not strip.draw:
                continue
            parts[-1] += paragraph(f"Continued on part {len(parts) + 1}.", _NOTE)(_ROOM_ACROSS)
            parts.append([*head])
        parts[-1].append(strip)
    return [joined(part) for part in parts]


def _text(front: Front, size: float) -> Block:
    """The flavour comes last, so that it is the first to leave the card."""
    body = Style(size, _BLACK)
    label = replace(body, size=max(_SIZES[-1], 0.85 * size), bold=True)
    blocks = [
        paragraph(front.deck, replace(label, size=max(_SIZES[-1], 0.8 * size))),
        _rule(1.4, size),
        paragraph(front.name, _title_style(front.name, size), after=size / 5),
    ]
    for passage in front.rules:
        blocks += [space(size * (0.7 if passage.label else 0.3)), paragraph(passage.label, label)]
        blocks.append(paragraph(passage.words, body))
    if front.flavour.strip():
        flavour = replace(label, bold=False, italic=True)
        blocks += [space(size / 2), _rule(0.4, size), paragraph(front.flavour, flavour)]
    return stack(*blocks)


def _title_style(name: str, size: float) -> Style:
    """Smaller than usual, down to the size of the rules, if that keeps its longest word whole."""
    widest = max(fonts.width(word, Style(1, bold=True)) for word in one_line(name).split(" "))
    usual = size + 0.8 * (size - 5)
    return Style(max(size, min(usual, _ROOM_ACROSS / max(widest, 1))), _BLACK, bold=True)


def _rule(weight: float, height: float) -> Block:
    def draw(width: float, canvas: Canvas) -> None:
        canvas.rule(0, height / 3, width, _BLACK, weight)

    return lambda width: [Strip(height, partial(draw, width))]


def _page(faces: Sequence[_Face], source: str, paper: str, page: str) -> Figure:
    width, height = PAPERS[paper]
    blank = Canvas.blank(width, height, PAGE_DPI)
    canvas = blank.at((width - _ACROSS * WIDTH) / 2, (height - _DOWN * HEIGHT) / 2)
    _draw_marks(canvas, rows=-(-len(faces) // _ACROSS))
    for place, face in enumerate(faces):
        row, column = divmod(place, _ACROSS)
        card = canvas.at(column * WIDTH + _PADDING, row * HEIGHT + _PADDING)
        face.body.paint(card)
        foot, room = _ROOM_DOWN + _FOOT - _SMALL.leading, _ROOM_ACROSS - 8
        card.text(0, foot, shorten(source, _SMALL, room - fonts.width(face.corner, _SMALL)), _SMALL)
        card.text(_ROOM_ACROSS, foot, face.corner, _SMALL, "right")
    # Letter paper has no room above or below.
    canvas.text_upwards(-8, HEIGHT / 2, f"Page {page} · Print at actual size (100%)", _SMALL)
    return canvas.figure


def _draw_marks(canvas: Canvas, rows: int) -> None:
    """Faint lines join the marks, which the first cut takes off and a printer's margin may hide."""
    across, down = _ACROSS * WIDTH, rows * HEIGHT
    for x in range(0, across + 1, WIDTH):
        canvas.upright_rule(x, 0, down, _GUIDE, 0.25)
        for y in (-_MARK_GAP - _MARK, down + _MARK_GAP):
            canvas.upright_rule(x, y, _MARK, _BLACK, 0.5)
    for y in range(0, down + 1, HEIGHT):
        canvas.rule(0, y, across, _GUIDE, 0.25)
        for x in (-_MARK_GAP - _MARK, across + _MARK_GAP):
            canvas.rule(x, y, _MARK, _BLACK, 0.5)
