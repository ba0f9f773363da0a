"""Excel workbooks. openpyxl is slow to import, so this module is imported only for one."""

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from martians_sim.errors import Place, ScenarioError
from martians_sim.files.numerals import tidied
from martians_sim.files.sheets.grid import Grid, Value, letters
from martians_sim.files.tree import Unreadable

MAX_UNPACKED_BYTES = 20_000_000
MAX_TAGS = 1_000_000  # of XML, which openpyxl holds in memory at up to 500 bytes each
MAX_AREA = 2_000_000  # the rows and cells that a sheet spans, blank ones included

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_NOT_CALCULATED = Unreadable(
    "holds a formula with no stored value. Open the workbook in a spreadsheet, and save it."
)


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        with self._reading():
            self._parts = _unpacked(data, Place(source))
            # Only the second view tells a formula that was never calculated from a blank.
            self._values, self._formulas = (
                openpyxl.load_workbook(
                    _packed(self._parts), read_only=True, data_only=stored, keep_links=False
                )
                for stored in (True, False)
            )
            sheets = self._values.worksheets
            self.names = [sheet.title for sheet in sheets]
            self.visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            # openpyxl warns of features that it would lose on saving, and we never save.
            with warnings.catch_warnings(action="ignore"):
                yield
        except ScenarioError:
            raise
        except Exception:  # a damaged file can make zipfile or openpyxl raise nearly anything
            message = "is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
            raise ScenarioError.at(Place(self._source), message) from None

    def grid(self, name: str) -> Grid:
        grid = Grid(self._source, name)
        with self._reading():
            for cell, formula in self._cells(grid, name):
                if cell.value is not None:
                    grid.put(cell.row, cell.column, _value(cell))
                elif formula.data_type == "f" and cell.data_type == "n":
                    grid.put(cell.row, cell.column, _NOT_CALCULATED)
            self._mark_merged_cells(grid, self._values[name])
        return grid

    def _cells(self, grid: Grid, name: str) -> Iterator[tuple[Any, Any]]:
        sheets: list[Any] = [self._values[name], self._formulas[name]]
        for sheet in sheets:
            sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        area = 0
        for values, formulas in zip(*(sheet.iter_rows() for sheet in sheets), strict=True):
            area += 1 + len(values)
            if area > MAX_AREA:
                message = (
                    f"the sheet spans more than the limit of {MAX_AREA:,} cells, blank ones "
                    "included. Copy the cards into a new workbook."
                )
                raise ScenarioError.at(grid.place(), message)
            yield from zip(values, formulas, strict=True)

    def _mark_merged_cells(self, grid: Grid, sheet: Any) -> None:
        """A merged value may be meant for one card or for all, so it must not read as a blank."""
        # A read-only sheet does not offer its merges, and a full one makes an object of each cell.
        for span in _MERGE.findall(self._parts[sheet._worksheet_path]):
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(span.decode()))
            if left not in grid.rows.get(top, ()):
                continue
            covered = Unreadable(f"is merged with {letters(left)}{top}. Unmerge the cells.")
            for row in range(top, bottom + 1):
                for column in range(left + (row == top), right + 1):
                    grid.put(row, column, covered)


def _unpacked(data: bytes, place: Place) -> dict[str, bytes]:
    """The workbook's parts, less its pictures. zipfile holds each to the size that it declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if "/media/" not in each.filename]
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
            raise ScenarioError.at(place, f"unpacks to more than the limit of {limit}.")
        parts = {}
        for member in members:
            with archive.open(member) as part:
                parts[member.filename] = part.read(member.file_size)
    if sum(part.count(b"<") for part in parts.values()) > MAX_TAGS:
        message = (
            f"holds more than the limit of {MAX_TAGS:,} XML tags. "
            "Copy the cards into a new workbook."
        )
        raise ScenarioError.at(place, message)
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file


def _value(cell: Any) -> Value:
    value = cell.value
    if isinstance(value, str):
        # Excel stores the carriage return of a pasted line break as an escape.
        return value.replace("_x000D_", "").replace("\r\n", "\n")
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return tidied(value)
    return Unreadable(
        f"holds a date or a time ({str(value).removesuffix(' 00:00:00')}). "
        "Format the cell as a number or as text, and type its value again."
    )
