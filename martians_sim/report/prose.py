"""Blocks of text: titles, headings and paragraphs."""

from dataclasses import replace
from functools import partial

from martians_sim.report import palette, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.layout import Block, Strip, kept, space, stack
from martians_sim.report.theme import Style
from martians_sim.report.wrapping import wrap

_TITLE_LINES = 2


def paragraph(text: str, style: Style = theme.BODY, *, after: float = 0) -> Block:
    """Wrapped text, with a gap after it. Empty text takes no room."""

    def strips(width: float) -> list[Strip]:
        lines = wrap(text, style, width)
        # A page break never leaves the first or the last line alone.
        made = [
            Strip(style.leading, partial(_line, line, style), keep=number in (0, len(lines) - 2))
            for number, line in enumerate(lines)
        ]
        return [*made[:-1], replace(made[-1], keep=False), Strip(after)] if made else []

    return strips


def masthead(kicker: str, title: str, subtitle: str = "") -> Block:
    """The top of a first page. A long title is set smaller."""

    def fitted_title(width: float) -> list[Strip]:
        is_short = len(wrap(title, theme.TITLE, width)) <= _TITLE_LINES
        return paragraph(title, theme.TITLE if is_short else theme.HEADING, after=2)(width)

    return stack(
        paragraph(kicker.upper(), theme.KICKER, after=2),
        fitted_title,
        paragraph(subtitle, replace(theme.BODY, colour=palette.MUTED)),
        space(12),
    )


def heading(text: str, introduction: str = "") -> Block:
    """The start of a section."""

    def underline(width: float) -> list[Strip]:
        return [Strip(9, lambda canvas: canvas.rule(0, 3, width, palette.ACCENT, 0.9))]

    return stack(
        space(12),
        kept(
            paragraph(text, theme.HEADING),
            underline,
            paragraph(introduction, replace(theme.BODY, colour=palette.MUTED), after=6),
            space(4),
        ),
    )


def subheading(text: str, caption: str = "") -> Block:
    """The title of a chart or table, and a line on how to read it."""
    return kept(paragraph(text, theme.SUBHEADING), paragraph(caption, theme.CAPTION), space(4))


def _line(line: str, style: Style, canvas: Canvas) -> None:
    canvas.text(0, 0, line, style)
