"""Blocks set on pages, or on one picture as tall as they need."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from matplotlib.figure import Figure
from matplotlib.text import Text

from martians_sim.report import fonts
from martians_sim.report.canvas import POINTS_IN_AN_INCH, Canvas
from martians_sim.report.layout import GUTTER, Block, Strip, height_of, joined, stack
from martians_sim.report.prose import paragraph
from martians_sim.report.theme import CAPTION, themed
from martians_sim.report.wrapping import shorten

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
PAGE_DPI = 100
_MARGIN, _TOP, _BOTTOM = 54, 50, 62
_MOST_STRETCH = 0.45
_POSTER_WIDTH, _POSTER_MARGIN, _POSTER_PIXELS = 512, 22, 800


def paged(blocks: Iterable[Block], name: str, facts: str = "", paper: str = "a4") -> list[Figure]:
    """Pages, each with the name, the facts and its number in the footer."""
    page_width, page_height = PAPERS[paper]
    width, room = page_width - 2 * _MARGIN, page_height - _TOP - _BOTTOM
    with themed():
        pages = _paginate(stack(*blocks)(width), room)
        figures = []
        for number, strips in enumerate(pages, 1):
            canvas = Canvas.blank(page_width, page_height, PAGE_DPI)
            content = joined(strips)
            stretch = min(_MOST_STRETCH, max(0, room - content.height) / max(1, content.give))
            content.paint(replace(canvas.at(_MARGIN, _TOP), stretch=stretch))
            foot = canvas.at(_MARGIN, page_height - _BOTTOM + 18)
            _draw_footer(foot, width, name, facts, f"Page {number} of {len(pages)}")
            figures.append(canvas.figure)
        fonts.fit_fonts(text for figure in figures for text in figure.findobj(Text))
    return figures


def picture(blocks: Iterable[Block], facts: str) -> Figure:
    """One picture to read 800 pixels wide, with the facts at its foot."""
    width = _POSTER_WIDTH - 2 * _POSTER_MARGIN
    with themed():
        content = joined(stack(*blocks, paragraph(facts, CAPTION))(width))
        dpi = _POSTER_PIXELS / _POSTER_WIDTH * POINTS_IN_AN_INCH
        canvas = Canvas.blank(_POSTER_WIDTH, round(content.height) + 2 * _POSTER_MARGIN, dpi)
        content.paint(canvas.at(_POSTER_MARGIN, _POSTER_MARGIN))
        fonts.fit_fonts(canvas.figure.findobj(Text))
    return canvas.figure


def _paginate(strips: list[Strip], room: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = []
    left = -1.0
    for run in _runs(strips, room):
        # The gaps that close a run may hang below the page.
        drawn = [number for number, strip in enumerate(run) if strip.draw]
        if run[0].needs > left:
            left = -1
        if drawn and height_of(run[: drawn[-1] + 1]) > left:
            header = run[drawn[0]].header
            run = [*filter(None, [header]), *run[drawn[0] :]]
            pages.append([])
            left = room
        if left >= 0:
            pages[-1] += run
            left -= height_of(run)
    return pages


def _runs(strips: list[Strip], room: float) -> Iterator[list[Strip]]:
    """The strips that stay together, as far as a page can hold them."""
    run: list[Strip] = []
    for strip in strips:
        if run and (not run[-1].keep or strip.needs or height_of([*run, strip]) > room):
            yield run
            run = []
        run.append(strip)
    yield run


def _draw_footer(canvas: Canvas, width: float, name: str, facts: str, page: str) -> None:
    canvas.rule(0, 0, width)
    right = f"{shorten(facts, CAPTION, 0.62 * width)} · {page}" if facts else page
    canvas.text(0, 4, shorten(name, CAPTION, width - fonts.width(right, CAPTION) - GUTTER), CAPTION)
    canvas.text(width, 4, right, CAPTION, "right")
