"""A three-way merge of text, line by line."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

_Change = tuple[int, int, tuple[str, ...]]


def _changes(before: str, after: str) -> set[_Change]:
    """Each changed range of old lines, as its start, its stop and the lines that replace it."""
    old, new = before.split("\n"), after.split("\n")
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return {(start, stop, tuple(new[a:b])) for kind, start, stop, a, b in steps if kind != "equal"}


def distance(one: str, other: str) -> int:
    """The number of lines that were added, removed, or given another value."""

    def keys(lines: Iterable[str]) -> Counter[str]:
        return Counter(line.partition("=")[0].strip() for line in lines)

    old = one.split("\n")
    return sum(
        (keys(old[start:stop]) | keys(new)).total() for start, stop, new in _changes(one, other)
    )


def merged(base: str, mine: str, theirs: str) -> tuple[str, bool]:
    """The text with both sets of changes, and whether they conflicted. Mine win a conflict."""
    own = _changes(base, mine)
    others = _changes(base, theirs) - own
    kept = {each for each in others if not any(_overlap(each, change) for change in own)}
    lines = base.split("\n")
    for start, stop, new in sorted(own | kept, reverse=True):
        lines[start:stop] = new
    return "\n".join(lines), kept != others


def _overlap(one: _Change, other: _Change) -> bool:
    return one[:2] == other[:2] or (one[0] < other[1] and other[0] < one[1])
