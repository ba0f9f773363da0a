"""Converting a grid of cells to a list of entries, in which each value records its cell."""

import re
from dataclasses import dataclass
from typing import Any

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.sheets.cells import converted, without_markup
from martians_sim.files.sheets.columns import (
    NAME,
    TEXT,
    Column,
    Columns,
    Matcher,
    heading_of,
    is_for_notes,
)
from martians_sim.files.sheets.grid import Cell, Covered, Grid, Row, letters
from martians_sim.files.tree import REPORTED, KeyPath, Node, Unreadable
from martians_sim.phrases import Either, phrase
from martians_sim.words import canonical

COMMENT = re.compile(r"#(\s|$)|```")  # text pasted from a forum may have code fences
TOTAL = re.compile(r"((grand|sub) ?)?(totals?|totale|sum|summe|suma|gesamt|razem):?", re.I)
# Names like these could be real cards, so they are kept, with a notice.
SUMMARY = re.compile(
    r"((grand|sub|deck|cards?|overall) ?)?"
    r"(totals?|totale|totaal|sums?|summe|suma|summa|gesamt|razem|celkem|итого|всего|合計|合计"
    r"|averages?|avg|mean|median|moyenne|durchschnitt|mittelwert|media|promedio|średnia"
    r"|min|max|minimum|maximum|count|size)"
    r"\.?( (cards?|copies|deck|count|effects?|(of|in|per) .*)| ?\(.*\))?( ?[:=].*)?",
    re.I,
)
_MARKED = re.compile(
    r"[#*;%!~\[(<†]|//|/\*|--|==|(notes?|nb|todo|old|cut|unused|removed|rem)\s*[:-]"
    r"|.*[\[(](old|cut|unused|removed|disabled|dropped)[)\]]$",
    re.I,
)
_TO_SKIP = 'To skip a row, start its name with "# ".'


def heading_row(grid: Grid, columns: Matcher) -> int | None:
    """The first of the rows that look most like headings, if it has a `name`."""
    best = max(grid.rows, key=lambda row: columns.fit(grid.rows[row].values()), default=None)
    return best if best is not None and columns.fit(grid.rows[best].values())[0] else None


@dataclass(frozen=True)
class _Heading:
    typed: str
    column: Column
    is_misspelt: bool = False


class SheetEntries:
    """Reads `entries` from a grid, with the `problems` and `notices` that only a sheet can have."""

    def __init__(self, grid: Grid, columns: Columns) -> None:
        self.problems: list[Problem] = []
        self.notices: list[Problem] = []
        self._grid, self._columns = grid, columns
        top = heading_row(grid, columns)
        if top is None:
            message = 'has no row of headings with a "name" column.' if grid.rows else "is empty."
            raise ScenarioError.at(grid.place(), message)
        self._top, self.place = top, grid.place()
        self._headings: dict[int, _Heading] = {}
        self._checked: set[int] = set()
        self._read_headings()
        self._name_column = next(
            number
            for number, heading in self._headings.items()
            if heading.column.path == NAME and not heading.is_misspelt
        )
        self.entries: list[Node] = []
        for number, row in sorted(grid.rows.items()):
            if number < top:
                self._check_title(number, row)
            elif number > top and self._is_entry(number, row):
                self.entries.append(self._entry(number, row))
        if columns.get("copies"):
            self.entries = _with_copies(self.entries)

    def _place(self, row: int, column: int) -> Cell:
        heading = self._headings.get(column)
        return self._grid.place(row, column, heading.typed if heading else "")

    def _refuse(self, place: Cell, message: str) -> None:
        self.problems.append(Problem(place, "", message))

    def _read_headings(self) -> None:
        taken: dict[KeyPath, int] = {}
        for number, value in self._grid.rows[self._top].items():
            if isinstance(value, Unreadable):
                continue
            self._checked.add(number)
            typed = " ".join(str(value).split())
            place = self._grid.place(self._top, number, typed)
            if column := self._columns.get(typed):
                first = taken.setdefault(column.path, number)
                if first == number:
                    self._headings[number] = _Heading(typed, column)
                else:
                    self._refuse(place, f"repeats column {letters(first)}. Keep one of the two.")
            elif not is_for_notes(typed):
                self._refuse_heading(place, number)

    def _refuse_heading(self, place: Cell, number: int) -> None:
        hint = ""
        if (near := self._columns.nearest(place.heading)) and (column := self._columns.get(near)):
            self._headings[number] = _Heading(place.heading, column, is_misspelt=True)
            hint = phrase(' Did you mean "{}"?', Either(near, near.replace("_", " ")))
        message = (
            "there is no such column." + hint + ' To skip a column, start its heading with "#".'
        )
        self._refuse(place, message)

    def _check_title(self, number: int, row: Row) -> None:
        """Report a row above the headings if it looks like data or like more headings."""
        for column, value in row.items():
            if self._columns.is_group(value) and column != self._name_column:
                message = f'headings take one row. Move "{value}" into each heading below it.'
                self._refuse(self._grid.place(number, column), message)
        if self._name_column in row and self._has_numbers(row):
            message = f"is skipped, as it stands above the headings in row {self._top}."
            self.notices.append(Problem(self._grid.place(number), "", message))

    def _has_numbers(self, row: Row) -> bool:
        return any(
            isinstance(converted(row[column], heading.column.shape), int | float)
            for column, heading in self._headings.items()
            if column in row
        )

    def _is_entry(self, number: int, row: Row) -> bool:
        name, place = str(row.get(self._name_column, "")), self._place(number, self._name_column)
        if COMMENT.match(name) or COMMENT.match(str(row.get(1)) if 1 not in self._checked else ""):
            return False
        if (number, self._name_column) in self._grid.struck:
            self.notices.append(Problem(place, "", f'"{name}" is struck out, and is left out.'))
            return False
        own = [v for v in row.values() if not (isinstance(v, Covered) and v.top == number)]
        if len(own) == 1 < len(row) and not self._is_one_long_name(row):
            message = f'"{own[0]}" is merged across the row, and is skipped as a title.'
            self.notices.append(Problem(self._grid.place(number), "", message))
            return False
        for column in sorted(row.keys() - self._checked):
            self._checked.add(column)
            message = f'has a value, but no heading in row {self._top}. For notes, head it "notes".'
            self._refuse(self._place(number, column), message)
        filled = row.keys() & self._headings.keys()
        has_name, alike, _ = self._columns.fit([row[column] for column in filled])
        if has_name and alike == len(filled) > 1:
            self._refuse(place, f"repeats the headings of row {self._top}. Delete this row.")
            return False
        if TOTAL.fullmatch(name) and self._has_numbers(row):
            self._refuse(place, f'"{name}" looks like a row of totals. {_TO_SKIP}')
            return False
        if name and (doubt := self._doubt(number, name, filled)):
            self.notices.append(Problem(place, "", f'"{name}" {doubt} {_TO_SKIP}'))
        return bool(filled)

    def _is_one_long_name(self, row: Row) -> bool:
        """Whether a name is merged only with columns for notes, and so may be a card's."""
        return row.keys() & self._headings.keys() == {self._name_column}

    def _doubt(self, number: int, name: str, filled: set[int]) -> str | None:
        """The reason to suspect that a row was not meant as an entry, if there is one."""
        if number in self._grid.hidden:
            return "is in a hidden row, and is played all the same."
        if _MARKED.match(name):
            return "looks like a note or a row that was taken out, but is played."
        if SUMMARY.fullmatch(name):
            return "looks like a row that sums up the others, but is played."
        blank = {each.column.path for n, each in self._headings.items() if n not in filled}
        has_only_words = {self._headings[n].column.path for n in filled} <= {NAME, TEXT}
        # In a sheet of names alone, only a blank row above or a final colon marks a title.
        stands_out = number - 1 not in self._grid.rows or name.endswith(":")
        if has_only_words and (blank or stands_out):
            return (
                "may be a note or a title, but is played as an entry that does nothing. "
                "If that is meant, fill in another of its cells."
            )
        return None

    def _entry(self, number: int, row: Row) -> Node:
        no_name = Unreadable("is empty. Every row needs a name.")
        tree: dict[Any, Any] = {"name": Node(no_name, self._place(number, self._name_column))}
        # Misspelt columns go first, so that they never displace the real one.
        for column in sorted(row.keys() & self._headings.keys(), key=self._misspelt_first):
            heading = self._headings[column]
            value = converted(row[column], heading.column.shape)
            if heading.column.path[-1:] == TEXT and isinstance(value, str):
                value = without_markup(value)
            if (number, column) in self._grid.struck:
                message = (
                    "is struck out, but counts, since the name is not. Empty it if it should not."
                )
                self.notices.append(Problem(self._place(number, column), "", message))
            branch = tree
            for step in heading.column.path[:-1]:
                branch = branch.setdefault(step, {})
            branch[heading.column.path[-1]] = Node.of(
                REPORTED if heading.is_misspelt else value, self._place(number, column)
            )
        return _as_node(tree, self._grid.place(number), ())

    def _misspelt_first(self, column: int) -> tuple[bool, int]:
        return not self._headings[column].is_misspelt, column


def _with_copies(entries: list[Node]) -> list[Node]:
    """Merge rows that differ only in `copies` into one card, and add their copies up."""
    cards: dict[object, Node] = {}
    for entry in entries:
        values = entry.plain() | {"name": canonical(entry.name or "")}
        key: object = repr({k: v for k, v in values.items() if k != "copies"})
        more = entry.table.get("copies") or Node(1, entry.place)
        if not entry.name or type(more.value) is not int or more.value < 0:
            key = entry.place  # left for validation to refuse
        elif first := cards.get(key):
            copies = first.table.get("copies") or Node(1, first.place)
            total = Node(copies.value + more.value, copies.place)
            entry = Node(first.table | {"copies": total}, first.place)
        cards[key] = entry
    return list(cards.values())


def _as_node(tree: Node | dict[Any, Any], row: Cell, path: KeyPath) -> Node:
    """Nested dicts as nodes. One whose keys are numbers is a list."""
    if isinstance(tree, Node):
        return tree
    children = {step: _as_node(branch, row, (*path, step)) for step, branch in tree.items()}
    if path and [*children] == [path[-1]]:  # as `samples = 2` stands for `samples.samples = 2`
        return children[path[-1]]
    place = next(iter(children.values())).place if path else row
    if all(isinstance(step, str) for step in children):
        return Node(children, place)
    items = [children.get(index) or _gap((*path, index), row) for index in range(max(children) + 1)]
    return Node(items, place)


def _gap(path: KeyPath, row: Cell) -> Node:
    cause = f'the "{heading_of(path)}" columns are blank, but later ones are not. Put 0 in one.'
    return Node(Unreadable(cause), row)
