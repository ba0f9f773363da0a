"""Replacing a sheet's path in a scenario, as in decks.event = "events.csv", with its entries."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from martians_sim.errors import Place, Problem, ScenarioError
from martians_sim.files.paths import SHEET_SUFFIXES, check_inside, files_beside, typed_path
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets import workbook
from martians_sim.files.sheets.columns import Columns, Matcher
from martians_sim.files.sheets.delimited import read_delimited
from martians_sim.files.sheets.entries import SheetEntries, heading_row
from martians_sim.files.sheets.grid import Grid
from martians_sim.files.text import Notify, read_bytes, read_text
from martians_sim.files.tree import REPORTED, KeyPath, Node, dotted
from martians_sim.words import listed, match, suggestion

MAX_SHEETS = 100

_SUFFIXES = (*SHEET_SUFFIXES, ".txt")
_WITH_WORKSHEET = re.compile(r"(.*?\.(?:xls[xm]?|ods|[ct]sv))\s*#(.*)", re.I | re.DOTALL)


@dataclass
class SheetReader:
    """Reads the sheets that documents name, and collects their problems."""

    declared: Mapping[str, Sequence[str]]
    within: Path | None = None
    """A folder that no path may lead out of."""
    files: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    def expand(self, node: Node, shape: Shape, folder: Path, path: KeyPath = ()) -> Node:
        """The node with each sheet's path, relative to `folder`, replaced by its entries."""
        if node.is_table:
            table = {
                key: self.expand(child, shape.at(key), folder, (*path, key))
                for key, child in node.table.items()
            }
            return Node(table, node.place)
        if not (shape.holds_entries and isinstance(node.value, str)):
            return node
        try:
            sheet = self._read(node, Columns(shape.item, self.declared), folder, path)
        except ScenarioError as error:
            self.problems += error.problems
            return Node(REPORTED, node.place)
        self.problems += sheet.problems
        self.notices += sheet.notices
        if not sheet.entries:
            message = f"has no rows under its headings, so {dotted(path)} gets none."
            self.warnings.append(Problem(sheet.place, "", message))
        return Node(sheet.entries, node.place)

    def _read(self, link: Node, columns: Columns, folder: Path, path: KeyPath) -> SheetEntries:
        name, worksheet = split_worksheet(link.value)
        try:
            if len(self.files) >= MAX_SHEETS:
                raise ValueError(f"the scenario is past the limit of {MAX_SHEETS} sheets.")
            check_inside(folder / typed_path(name), self.within)
            file = _find(name, folder)
            self.files.append(file)
            grid = _grid(file, worksheet, str(path[-1]), columns, self.notices.append)
            return SheetEntries(grid, columns)
        except ScenarioError:
            raise
        except ValueError as error:  # the fault is in the path, and not in the sheet
            raise ScenarioError.at(link.place, str(error), dotted(path)) from None


def read_sheet(path: str, key: str, columns: Matcher, notify: Notify) -> Grid:
    """Read a sheet named on the command line. A worksheet called `key` is preferred."""
    name, worksheet = split_worksheet(path)
    try:
        if Path(name).suffix.lower() not in _SUFFIXES:
            raise ValueError(f"must be a {listed(SHEET_SUFFIXES, 'or')} file.")
        return _grid(_find(name, Path()), worksheet, key, columns, notify)
    except ScenarioError:
        raise
    except ValueError as error:
        raise ScenarioError.at(Place(path), str(error)) from None


def split_worksheet(path: str) -> tuple[str, str | None]:
    found = _WITH_WORKSHEET.fullmatch(path)
    return (found[1], found[2].strip()) if found else (path, None)


def _find(name: str, folder: Path) -> Path:
    file = folder / typed_path(name)
    if file.suffix.lower() not in _SUFFIXES:
        raise ValueError(
            f"must be a list of entries, or the path of a {listed(SHEET_SUFFIXES, 'or')} file, "
            f'not "{name}".'
        )
    try:
        if file.is_file():
            return file
        nearby = files_beside(name, folder, _SUFFIXES)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}.") from None
    raise ValueError(
        f'there is no file "{file}". {suggestion(name, nearby) if nearby else ""}'.strip()
    )


def _grid(file: Path, worksheet: str | None, key: str, columns: Matcher, notify: Notify) -> Grid:
    source = str(file)
    data = read_bytes(file, source, workbook.MAX_BYTES)
    if workbook.is_workbook(data):
        return _worksheet(data, file, worksheet, key, columns)
    if worksheet is not None:
        raise ValueError(f'{file.name} is text, and has no worksheets. Leave out "#{worksheet}".')
    return read_delimited(read_text(file, source, notify), source, columns)


def _worksheet(data: bytes, file: Path, name: str | None, key: str, columns: Matcher) -> Grid:
    """The worksheet called `name`, else the one called `key`, else the only one with headings."""
    book = workbook.Workbook(data, str(file))
    if name is not None:
        if found := match(name, book.names):
            return book.grid(found)
        raise ValueError(f'{file.name} has no worksheet "{name}". {suggestion(name, book.names)}')
    if found := match(key, book.visible) or match(f"{key}s", book.visible):
        return book.grid(found)
    grids = [book.grid(each) for each in book.visible]
    candidates = [grid for grid in grids if heading_row(grid, columns)] or grids[:1]
    if len(candidates) == 1:
        return candidates[0]
    names = [str(grid.worksheet) for grid in candidates] or book.names
    choices = listed((f'"{file.name}#{each}"' for each in names), "or")
    raise ValueError(f"say which worksheet is meant: {choices or 'there are none'}.")
