"""Messages that keep their keys and names as data, so that each reader gets its own words.

A `Phrase` is a `str` with the terminal's words, so it goes wherever a message does. `on_page`
gives the workbench's words. `+` and `phrase` keep the data, but an f-string loses it.
"""

import re
from typing import Protocol, Self


class Labels(Protocol):
    """What the workbench calls things."""

    def key(self, dotted: str) -> str: ...

    def term(self, word: str) -> str: ...


class Phrase(str):
    parts: tuple[str, ...]

    def __new__(cls, *parts: str) -> Self:
        made = super().__new__(cls, "".join(parts))
        made.parts = parts
        return made

    def __add__(self, other: str) -> str:
        return Phrase(self, other)

    def __radd__(self, other: str) -> str:
        return Phrase(other, self)

    def on_page(self, labels: Labels) -> str:
        return "".join(on_page(part, labels) for part in self.parts)


class Key(Phrase):
    """A dotted key. The page shows its field's label."""

    def on_page(self, labels: Labels) -> str:
        return labels.key(self.strip("`"))


class Term(Phrase):
    """A name that a key takes, such as `lab.cpu`. The page shows it as its lists do."""

    def on_page(self, labels: Labels) -> str:
        return labels.term(str(self))


class Either(Phrase):
    """Words that differ outright, such as what to write in a file and what to press."""

    def __new__(cls, terminal: str, page: str = "") -> Self:
        made = super().__new__(cls, terminal)
        made.parts = (page,)
        return made


def phrase(template: str, *values: object) -> str:
    """Fill each `{}` with a value. In the template, but not in a value, backticks mark a `Key`."""
    given = (value if isinstance(value, str) else str(value) for value in values)
    pieces = re.split(r"(\{\}|`[^`]+`)", template)
    return Phrase(*(next(given) if p == "{}" else Key(p) if p[:1] == "`" else p for p in pieces))


def on_page(text: str, labels: Labels) -> str:
    return text.on_page(labels) if isinstance(text, Phrase) else text


def message_of(error: Exception) -> str:
    """Like `str(error)`, but a `Phrase` stays one."""
    return error.args[0] if error.args and isinstance(error.args[0], Phrase) else str(error)
