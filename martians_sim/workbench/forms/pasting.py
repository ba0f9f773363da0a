"""What was copied from a spreadsheet: whole rows, read as a sheet's would be, or some cells."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from martians_sim.errors import InputError, Problem, ScenarioError
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets.columns import Column, Columns, heading_of
from martians_sim.files.sheets.delimited import read_delimited
from martians_sim.files.sheets.entries import SheetEntries, heading_row
from martians_sim.files.sheets.grid import Grid, Row
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.files.validation import validate
from martians_sim.scenario.layer import Entry
from martians_sim.words import canonical, compact
from martians_sim.workbench.fields import Form
from martians_sim.workbench.forms.typed import from_cell

_SOURCE = "Pasted"


@dataclass(frozen=True)
class Pasted:
    entries: list[Entry] = field(default_factory=list)
    problems: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    has_headings: bool = True
    rows: Mapping[int, Row] = field(default_factory=dict)
    """Its cells. Row 0 has the headings, if those were assumed."""


class TypedCell(NamedTuple):
    entry: KeyPath
    key: KeyPath
    text: str


class _GridColumns(Columns):
    """A sheet's columns, which also go by the headings that the grid shows."""

    def __init__(self, form: Form, path: KeyPath, shown: Mapping[KeyPath, str]) -> None:
        declared: dict[str, list[str]] = {key: [] for key in form.document.table}
        declared["counters"] = [*map(str, form.hints.names("counters"))]
        super().__init__(form.shape.at(*path).item, declared)
        self._shown = {compact(label): heading_of(key, short=False) for key, label in shown.items()}

    def get(self, heading: object) -> Column | None:
        return super().get(self._shown.get(compact(str(heading)), heading))


def read_pasted(text: str, form: Form, path: KeyPath, shown: Mapping[KeyPath, str]) -> Pasted:
    """Read and check whole rows for a list. Without headings, they have the columns `shown`."""
    columns = _GridColumns(form, path, shown)
    try:
        grid = read_delimited(text, _SOURCE, columns)
        if not (has_headings := heading_row(grid, columns) is not None):
            grid = _headed(grid, [*shown.values()])
        sheet = SheetEntries(grid, columns)
    except ScenarioError as error:
        return Pasted(problems=error.problems)
    problems = [*sheet.problems, *_invalid(form, path, Node(sheet.entries, sheet.place))]
    entries = [] if problems else [row.plain() for row in sheet.entries]
    return Pasted(entries, problems, sheet.notices, has_headings, grid.rows)


def _invalid(form: Form, path: KeyPath, entries: Node) -> list[Problem]:
    """The problems that the pasted entries would have in this scenario."""
    assert form.checked.draft.family
    game, document = form.checked.draft.family.game, form.document
    document = document.with_node(locate(document, path), entries)
    context = game.vocabulary(document)
    _, problems = validate(document, game.model, context, game.review, game.placeholders)
    return [each for each in problems if each.place.source == _SOURCE]


def _headed(grid: Grid, headings: Sequence[str]) -> Grid:
    """Add the headings as row 0, so that messages number the rows as they were pasted."""
    return Grid(grid.source, rows={0: dict(enumerate(headings, 1)), **grid.rows})


def cell_rows(text: str) -> list[list[str]]:
    """Split tab-separated text. Trailing blank lines are dropped, or they would clear cells."""
    return list(csv.reader(io.StringIO(text.rstrip("\r\n")), "excel-tab"))


def land_cells(
    rows: list[list[str]],
    entry: Shape,
    entries: Sequence[KeyPath],
    columns: Mapping[KeyPath, str],
    cursor: KeyPath,
) -> list[TypedCell]:
    """Assign cells to `entries` in order: by their headings, or else from the cursor's column."""
    by_heading = {canonical(h): key for key in columns for h in (heading_of(key), columns[key])}
    keys = [*columns][[*columns].index(cursor) :]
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
                f'Nothing was pasted: "{text}" would land under {columns[key]}, which takes '
                "numbers. For whole rows, put the cursor on a name."
            )
    return cells
