"""Bold, italics and icons within a sentence.

A mark is a lone surrogate. No file can hold one, so a designer's words are never taken for a mark,
and a marked phrase is still a `str` that sentences can be built from.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from martians_sim.report.icons import ICONS


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    icon: str = ""


_LOOKS = [Look(), Look(italic=True), *(Look(bold=True, icon=name) for name in ("", *ICONS))]
_MARKS = {look: chr(0xD800 + number) for number, look in enumerate(_LOOKS)}
_LOOK_OF = {mark: look for look, mark in _MARKS.items()}
MARK = f"[{''.join(_LOOK_OF)}]"
"""A regular expression for any mark."""


def strong(words: str, icon: str = "") -> str:
    """In bold, after an icon if one is named."""
    return _marked(words, Look(bold=True, icon=icon))


def italic(words: str) -> str:
    return _marked(words, Look(italic=True))


def _marked(words: str, look: Look) -> str:
    return "\n".join(line and _MARKS[look] + line + _MARKS[Look()] for line in words.splitlines())


def runs(line: str) -> Iterator[tuple[str, Look]]:
    """The stretches of a line that each have one look."""
    _, *pieces = re.split(f"({MARK})", _MARKS[Look()] + line)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return ((words, _LOOK_OF[mark]) for mark, words in pairs if words)
