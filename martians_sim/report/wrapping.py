"""Breaking text into lines by its measured width."""

import re
import unicodedata
from collections.abc import Iterator

from martians_sim.report.fonts import width
from martians_sim.report.theme import Style

_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
_LEFT_TO_RIGHT = "\u200e"
_BULLET = "• "


def one_line(text: str) -> str:
    """With a space for line ends and control characters, which no font draws and SVG forbids."""
    return _BLANKS.sub(" ", text).strip()


def wrap(text: str, style: Style, room: float) -> list[str]:
    """Lines no wider than `room`. A line end in the text is kept, and a long word is split."""
    return [
        _LEFT_TO_RIGHT * (is_ours and any(_directions(line))) + line
        for part in text.splitlines()
        for is_ours in [not part.isascii() and _directions(part)[-1:] == [False]]
        for line in _lines(one_line(part), style, room)
    ]


def _directions(text: str) -> list[bool]:
    """For each letter, whether it runs from right to left.

    A line is laid out in the direction of its first letter, which would turn round a sentence of
    ours that starts with a name in Arabic or Hebrew. Ours are told by their last letter.
    """
    kinds = map(unicodedata.bidirectional, text)
    return [kind != "L" for kind in kinds if kind in ("L", "R", "AL")]


def shorten(text: str, style: Style, room: float) -> str:
    """One line, with an ellipsis if need be. Only for text that is given in full elsewhere."""
    text = one_line(text)
    if width(text, style) <= room:
        return text
    return text[: _fitting(text, style, room - width("…", style))].rstrip() + "…"


def _lines(text: str, style: Style, room: float) -> Iterator[str]:
    while text:
        end = _fitting(text, style, room)
        first = len(_BULLET) * text.startswith(_BULLET)
        if end < len(text) and (space := text.rfind(" ", first, end + 1)) > 0:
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
