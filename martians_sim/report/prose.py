"""Blocks of text: titles, headings and paragraphs."""

import re
import unicodedata
from dataclasses import replace

from martians_sim.report import palette, theme
from martians_sim.report.emphasis import MARK, runs
from martians_sim.report.icons import icon_svg
from martians_sim.report.layout import NOTHING, Block, Node, kept, rule, space, stack
from martians_sim.report.theme import Style

_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
_LONG_TITLE = 70  # characters


def one_line(words: str) -> str:
    """With a space for line ends and control characters, which no font draws."""
    return _BLANKS.sub(" ", words).strip()


def shortened(words: str, most: int) -> str:
    """Only for text that is given in full elsewhere."""
    line = one_line(words)
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def text(words: str, style: Style, width: float, align: str = "left") -> Node:
    if not (lines := [line for each in words.splitlines() if (line := one_line(each))]):
        return NOTHING
    # By the last letter, since a sentence of ours can start with a name in Arabic or Hebrew.
    directions = map(unicodedata.bidirectional, reversed(re.sub(MARK, "", words)))
    is_rtl = next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
    look = {**vars(style), "leading": style.leading, "align": align, "is_rtl": is_rtl}
    return {"kind": "text", "lines": [*map(_runs, lines)], "width": width, **look}


def _runs(line: str) -> str | list[Node]:
    if not re.search(MARK, line):
        return line
    return [
        look._asdict() | {"words": words, "icon": icon_svg(look.icon) if look.icon else None}
        for words, look in runs(line)
    ]


def paragraph(words: str, style: Style = theme.BODY, *, after: float = 0) -> Block:
    """Wrapped text, with a gap after it. Empty text takes no room."""
    return stack(lambda width: text(words, style, width), space(after * bool(words.strip())))


def masthead(kicker: str, title: str, subtitle: str = "") -> Block:
    """The top of a first page."""
    return stack(
        paragraph(kicker.upper(), theme.KICKER, after=2),
        paragraph(title, theme.HEADING if len(title) > _LONG_TITLE else theme.TITLE, after=2),
        paragraph(subtitle, replace(theme.BODY, colour=palette.MUTED)),
        space(12),
    )


def heading(words: str, introduction: str = "") -> Block:
    """The start of a section."""
    title = paragraph(words, theme.HEADING, after=3), rule(palette.ACCENT, 0.9), space(5)
    below = paragraph(introduction, replace(theme.BODY, colour=palette.MUTED), after=6)
    return stack(space(12), kept(*title, below, space(4)))


def subheading(words: str, caption: str = "") -> Block:
    """The title of a chart or table, and a line on how to read it."""
    return kept(paragraph(words, theme.SUBHEADING), paragraph(caption, theme.CAPTION), space(4))
