"""Breaking text into lines by its measured width."""

import re
from collections.abc import Iterator

from martians_sim.report.fonts import width
from martians_sim.report.theme import Style

_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def one_line(text: str) -> str:
    """With a space for line ends and control characters, which no font draws and SVG forbids."""
    return _BLANKS.sub(" ", text).strip()


def wrap(text: str, style: Style, room: float) -> list[str]:
    """Lines no wider than `room`. A line end in the text is kept, and a long word is split."""
    return [line for part in text.splitlines() for line in _lines(one_line(part), style, room)]


def shorten(text: str, style: Style, room: float) -> str:
    """One line, with an ellipsis if need be. Only for text that is given in full elsewhere."""
    text = one_line(text)
    if width(text, style) <= room:
        return text
    return text[: _fitting(text, style, room - width("…", style))].rstrip() + "…"


def _lines(text: str, style: Style, room: float) -> Iterator[str]:
    while text:
        end = _fitting(text, style, room)
        if end < len(text) and (space := text.rfind(" ", 0, end + 1)) > 0:
            end = space
        yield text[:end]
        text = text[end:].lstrip(" ")


def _fitting(text: str, style: Style, room: float) -> int:
    """How many characters fit, and at least one."""
    for count, character in enumerate(text):
        room -= width(character, style)
        if room < -1e-6:
            return max(count, 1)
    return len(text)
