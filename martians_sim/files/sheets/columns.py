"""The headings that a sheet may have, derived from the shape of its entries."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from martians_sim.files.shapes import MAIN_TABLE, Shape
from martians_sim.files.sheets.grid import MAX_COLUMNS
from martians_sim.files.tree import KeyPath
from martians_sim.words import compact, nearest

NAME: KeyPath = ("name",)
TEXT: KeyPath = ("text",)

# What card tools and their users call a column. A key or a counter of that name comes first.
_USUAL_HEADINGS = {
    "name": ("card name", "card title", "title", "card"),
    "copies": ("qty", "qty.", "quantity", "count", "card count", "number of copies"),
    "text": ("description", "card text", "flavor", "flavour", "flavor text", "flavour text"),
}
_MEANINGS = {compact(usual): key for key, each in _USUAL_HEADINGS.items() for usual in each}

_NOTES = re.compile(r"#.*|(.*[\s_])?(notes?|comments?|remarks?)([\s_]*\d+)?", re.I | re.DOTALL)
_MOST_STEPS = 5  # a model may refer to itself
_MOST_ITEMS = 12  # of a list that states no limit


class Matcher(Protocol):
    """Recognises the row of headings in one kind of sheet."""

    def fit(self, row: Collection[object]) -> tuple[bool, int, bool]:
        """A row's score as headings: (has the required ones, number matched, tie-break)."""


@dataclass(frozen=True)
class Column:
    path: KeyPath
    shape: Shape
    yields: bool = False
    """Whether another key with the same heading comes first."""


def heading_of(path: KeyPath, *, short: bool = True) -> str:
    """`choices 2 wound` or, in full, `choices 2 effects wound`. `samples.samples` is `samples`."""
    steps = [step for step in path[:-1] if not (short and step == MAIN_TABLE)] + [path[-1]]
    return " ".join(step if isinstance(step, str) else str(step + 1) for step, _ in groupby(steps))


def is_for_notes(heading: str) -> bool:
    return bool(_NOTES.fullmatch(heading))


def is_for_names(heading: object) -> bool:
    """Whether a heading means the `name` column, in the sheet of any game."""
    return isinstance(heading, str) and _MEANINGS.get(compact(heading), compact(heading)) == "name"


class Columns:
    """A sheet's columns. `declared` gives the designer's own keys, such as counters, by table."""

    def __init__(self, entry: Shape, declared: Mapping[str, Sequence[str]]) -> None:
        self._declared = {table: keys[:MAX_COLUMNS] for table, keys in declared.items()}
        columns = list(self._columns(entry, (), yields=False))
        # Later items win: full headings over short ones, and any older key over a newer one.
        self._by_heading = {
            heading_of(column.path, short=short): column
            for yields in (True, False)
            for short in (True, False)
            for column in columns
            if column.yields == yields
        }
        by_rank = sorted(self._by_heading.items(), key=lambda each: not each[1].yields)
        self._by_letters = {compact(name): column for name, column in by_rank}
        tables = {column.path[:-1] for column in columns if column.path[0] != MAIN_TABLE}
        self._groups = {
            compact(heading_of(table[: length + 1]))
            for table in tables
            for length in range(len(table))
        }

    def _columns(self, shape: Shape, path: KeyPath, *, yields: bool) -> Iterator[Column]:
        yields |= shape.is_newer or shape.needs not in (None, *self._declared)
        steps: Iterable[str | int] = ()
        if shape.is_table:
            steps = [*shape.keys, *self._declared.get(shape.keys_from or "", ())]
        elif shape.item.is_table:
            steps = range(shape.most_items or _MOST_ITEMS)
        else:
            yield Column(path, shape, yields)
        for number, step in enumerate(steps if len(path) < _MOST_STEPS else ()):
            is_own = shape.is_table and number >= len(shape.keys)  # even if named like a key
            yield from self._columns(shape.at("" if is_own else step), (*path, step), yields=yields)

    def get(self, heading: object) -> Column | None:
        letters = compact(heading) if isinstance(heading, str) else ""
        return self._by_letters.get(letters) or self._by_letters.get(_MEANINGS.get(letters, ""))

    def is_group(self, word: object) -> bool:
        """Whether a word, such as `cost`, is only the start of some headings."""
        return isinstance(word, str) and compact(word) in self._groups and not self.get(word)

    def nearest(self, heading: str) -> str | None:
        return nearest(heading, self._by_heading)

    def fit(self, row: Collection[object]) -> tuple[bool, int, bool]:
        """A row's score as headings: whether it has the `name` column, and how many it matches.

        In a tie `name` itself wins, since a "Title" may stand above the headings.
        """
        paths = {column.path for column in map(self.get, row) if column}
        return (NAME in paths, len(paths), any(compact(str(cell)) == "name" for cell in row))
