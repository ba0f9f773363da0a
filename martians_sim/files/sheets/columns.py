"""The headings that a sheet may have, derived from the shape of its entries."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from martians_sim.files.shapes import MAIN_TABLE, Shape
from martians_sim.files.sheets.grid import MAX_COLUMNS
from martians_sim.files.tree import KeyPath
from martians_sim.words import nearest, squashed

NAME: KeyPath = ("name",)

_NOTES = re.compile(r"#.*|(.*[\s_])?(notes?|comments?|remarks?)([\s_]*\d+)?", re.I | re.DOTALL)
_MOST_STEPS = 5  # a model may refer to itself
_MOST_ITEMS = 12  # of a list that states no limit


@dataclass(frozen=True)
class Column:
    path: KeyPath
    shape: Shape


def heading_of(path: KeyPath, *, short: bool = True) -> str:
    """`choices 2 wound` or, in full, `choices 2 effects wound`."""
    steps = [step for step in path[:-1] if not (short and step == MAIN_TABLE)] + [path[-1]]
    return " ".join(step if isinstance(step, str) else str(step + 1) for step in steps)


def is_for_notes(heading: str) -> bool:
    return bool(_NOTES.fullmatch(heading))


class Columns:
    """`declared` gives the designer's own keys, such as counters, by the table that has them."""

    def __init__(self, entry: Shape, declared: Mapping[str, Sequence[str]]) -> None:
        self._declared = {table: keys[:MAX_COLUMNS] for table, keys in declared.items()}
        columns = list(self._columns(entry, ()))
        # A full heading wins over another column's short one.
        self._by_heading = {
            heading_of(column.path, short=short): column
            for short in (True, False)
            for column in columns
        }
        self._by_letters = {squashed(name): column for name, column in self._by_heading.items()}
        self._groups = {
            squashed(heading_of(column.path[:length]))
            for column in columns
            for length in range(1, len(column.path))
            if column.path[0] != MAIN_TABLE
        }

    def _columns(self, shape: Shape, path: KeyPath) -> Iterator[Column]:
        steps: Iterable[str | int] = ()
        if shape.is_table:
            steps = [*shape.keys, *self._declared.get(shape.keys_from or "", ())]
        elif shape.item.is_table:
            steps = range(shape.most_items or _MOST_ITEMS)
        else:
            yield Column(path, shape)
        for step in steps if len(path) < _MOST_STEPS else ():
            yield from self._columns(shape.at(step), (*path, step))

    def get(self, heading: object) -> Column | None:
        return self._by_letters.get(squashed(heading)) if isinstance(heading, str) else None

    def is_group(self, word: object) -> bool:
        """Whether a word, such as `cost`, is only the start of some headings."""
        return isinstance(word, str) and squashed(word) in self._groups and not self.get(word)

    def nearest(self, heading: str) -> str | None:
        return nearest(heading, self._by_heading)

    def fit(self, row: Iterable[object]) -> tuple[bool, int]:
        """How like the headings a row is: whether it has `name`, and how many it has in all."""
        paths = {column.path for column in map(self.get, row) if column}
        return NAME in paths, len(paths)
