"""What was copied from a spreadsheet: whole rows, read as a sheet's would be, or some cells."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from martians_sim.errors import InputError, Problem, ScenarioError
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets.columns import Columns, heading_of
from martians_sim.files.sheets.delimited import read_delimited
from martians_sim.files.sheets.entries import SheetEntries, heading_row
from martians_sim.files.sheets.grid import Grid
from martians_sim.files.tree import KeyPath
from martians_sim.scenario.layer import Entry
from martians_sim.words import canonical
from martians_sim.workbench.forms.typed import from_cell

_SOURCE = "Pasted"


@dataclass(frozen=True)
class Pasted:
    entries: list[Entry] = field(default_factory=list)
    problems: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    has_headings: bool = True


class TypedCell(NamedTuple):
    entry: KeyPath
    key: KeyPath
    text: str


def read_pasted(
    text: str, entry: Shape, declared: Mapping[str, Sequence[str]], headings: Sequence[str]
) -> Pasted:
    """Read whole rows as entries. `headings` are assumed if the rows come without any."""
    columns = Columns(entry, declared)
    try:
        grid = read_delimited(text, _SOURCE, columns)
        if not (has_headings := heading_row(grid, columns) is not None):
            grid = _headed(grid, headings)
        sheet = SheetEntries(grid, columns)
    except ScenarioError as error:
        return Pasted(problems=error.problems)
    problems, seen = list(sheet.problems), set()
    for row in sheet.entries:
        cells = (node for _, node in row.walk() if node.is_unreadable and node.value.cause)
        problems += (Problem(cell.place, "", cell.value.cause) for cell in cells)
        if (name := canonical(row.name or "")) in seen:
            problems.append(Problem(row.place, "", f'"{row.name}" is there twice.'))
        seen.add(name)
    entries = [] if problems else [row.plain() for row in sheet.entries]
    return Pasted(entries, problems, sheet.notices, has_headings)


def _headed(grid: Grid, headings: Sequence[str]) -> Grid:
    """Add the headings as row 0, so that messages number the rows as they were pasted."""
    return Grid(grid.source, rows={0: dict(enumerate(headings, 1)), **grid.rows})


def column_heading(key: KeyPath) -> str:
    """A key's heading, in a spelling that a sheet also accepts."""
    return heading_of(key).replace("_", " ")


def cell_rows(text: str) -> list[list[str]]:
    """Split tab-separated text. Trailing blank lines are dropped, or they would clear cells."""
    return list(csv.reader(io.StringIO(text.rstrip("\r\n")), "excel-tab"))


def land_cells(
    rows: list[list[str]],
    entry: Shape,
    entries: Sequence[KeyPath],
    columns: Sequence[KeyPath],
    cursor: KeyPath,
) -> list[TypedCell]:
    """Assign cells to `entries` in order: by their headings, or else from the cursor's column."""
    by_heading = {canonical(column_heading(key)): key for key in columns}
    keys = columns[columns.index(cursor) :]
    if len(rows) > 1 and rows[0] and all(canonical(cell) in by_heading for cell in rows[0]):
        keys, rows = [by_heading[canonical(cell)] for cell in rows[0]], rows[1:]
    if len(rows) > len(entries) or any(len(row) > len(keys) for row in rows):
        raise InputError("Those cells do not fit here. For new rows, copy their names too.")
    cells = [
        TypedCell(path, key, text)
        for path, row in zip(entries, rows, strict=False)
        for key, text in zip(keys, row or [""], strict=False)
    ]
    for _, key, text in cells:
        shape, has_letters = entry.at(*key), any(map(str.isalpha, text))
        takes_numbers = shape.types & {"integer", "number"}
        if takes_numbers and has_letters and isinstance(from_cell(text, shape), str):
            raise InputError(
                f'Nothing was pasted: "{text}" would land under {column_heading(key)}, which takes '
                "numbers. For whole rows, put the cursor on a name."
            )
    return cells
