"""Two people's changes to one text."""

from difflib import SequenceMatcher
from itertools import pairwise

_Change = tuple[int, int, tuple[str, ...]]


def _changes(before: str, after: str) -> set[_Change]:
    """Each run of lines that went, by its bounds, with those that came in its place."""
    old, new = before.split("\n"), after.split("\n")
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return {(start, stop, tuple(new[a:b])) for kind, start, stop, a, b in steps if kind != "equal"}


def distance(one: str, other: str) -> int:
    """The lines in which they differ."""
    return sum(max(stop - start, len(lines)) for start, stop, lines in _changes(one, other))


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Both sets of changes, or None if they differ about the same lines."""
    changes = sorted(_changes(base, mine) | _changes(base, theirs))
    if any(b[0] < a[1] or a[:2] == b[:2] for a, b in pairwise(changes)):
        return None
    lines = base.split("\n")
    for start, stop, new in reversed(changes):
        lines[start:stop] = new
    return "\n".join(lines)
