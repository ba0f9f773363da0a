"""Rows that were copied from a spreadsheet, read as a sheet's would be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from martians_sim.errors import Problem, ScenarioError
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets.columns import Columns
from martians_sim.files.sheets.delimited import read_delimited
from martians_sim.files.sheets.entries import SheetEntries, heading_row
from martians_sim.files.sheets.grid import Grid
from martians_sim.scenario.layer import Entry
from martians_sim.words import canonical

_SOURCE = "Pasted"


@dataclass(frozen=True)
class Pasted:
    entries: list[Entry] = field(default_factory=list)
    problems: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    has_headings: bool = True


def read_pasted(
    text: str, entry: Shape, declared: Mapping[str, Sequence[str]], headings: Sequence[str]
) -> Pasted:
    """Rows that come without headings are taken to have these."""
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
    """They become row 1, as they are in the spreadsheet that the rows came from."""
    rows = {number + 1: row for number, row in grid.rows.items()}
    return Grid(grid.source, rows={1: dict(enumerate(headings, 1)), **rows})
