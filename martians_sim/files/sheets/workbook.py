"""Reading .xlsx and .ods with calamine, and .xls with xlrd, which reports failed formulas."""

import contextlib
import datetime
import io
import zipfile
from collections.abc import Iterator
from typing import Any

from martians_sim.errors import Place, ScenarioError
from martians_sim.files.numerals import rounded_as_shown
from martians_sim.files.sheets.details import SheetDetails, ods_details, xlsx_details
from martians_sim.files.sheets.grid import MAX_COLUMNS, MAX_ROWS, Covered, Grid, Value, letters
from martians_sim.files.tree import Unreadable

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_TAGS = 1_000_000  # of XML, each of which takes up to 500 bytes of memory
MAX_AREA = MAX_ROWS * MAX_COLUMNS  # calamine allocates the blanks between filled cells too

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether the content is a workbook. The suffix is ignored, as a file may just be renamed."""
    return data.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        with self._reading():
            self._book = _Zipped(data, source) if data.startswith(_ZIP) else _Binary(data)
        self.names = list(self._book.is_visible)
        self.visible = [name for name in self.names if self._book.is_visible[name]]

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ScenarioError, KeyboardInterrupt):
            raise
        except BaseException:  # damage can raise nearly anything, and Rust's panic is no Exception
            message = "is damaged, has a password, or is no workbook. Save it again as .xlsx."
            raise ScenarioError.at(Place(self._source), message) from None

    def grid(self, name: str) -> Grid:
        with self._reading():
            rows, details = self._book.sheet(name)
            grid = Grid(self._source, name, hidden=details.hidden, struck=details.struck)
            for row, cells in enumerate(rows, 1):
                for column, value in enumerate(cells, 1):
                    if value != "":
                        grid.put(row, column, _value(value))
        for (row, column), fault in details.faults.items():
            grid.put(row, column, fault)
        # A merged value may be meant for one card or for all, so it must not read as a blank.
        for top, left, bottom, right in details.merges:
            if left in grid.rows.get(top, ()):
                covered = Covered(f"is merged with {letters(left)}{top}. Unmerge the cells.", top)
                for row in range(top, bottom + 1):
                    for column in range(left + (row == top), right + 1):
                        grid.put(row, column, covered)
        return grid


class _Zipped:
    def __init__(self, data: bytes, source: str) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._place = Place(source)
        self._parts = _unpacked(data, self._place)
        content = self._parts.get("content.xml")
        self._ods = ods_details(content) if content else {}
        for details in self._ods.values():  # calamine reads all of an .ods file's sheets at once
            self._check_area(details)
        self._book = CalamineWorkbook.from_filelike(_packed(self._parts))
        self.is_visible = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def sheet(self, name: str) -> tuple[list[list[Any]], SheetDetails]:
        details = self._ods[name] if self._ods else xlsx_details(self._parts, name)
        self._check_area(details)
        return self._book.get_sheet_by_name(name).to_python(skip_empty_area=False), details

    def _check_area(self, details: SheetDetails) -> None:
        if details.last_row * details.last_column > MAX_AREA:
            message = (
                f"a sheet spans more than the limit of {MAX_AREA:,} cells, blank ones included. "
                "Copy the cards into a new workbook."
            )
            raise ScenarioError.at(self._place, message)


class _Binary:
    def __init__(self, data: bytes) -> None:
        import xlrd

        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self.is_visible = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}

    def sheet(self, name: str) -> tuple[list[list[Any]], SheetDetails]:
        sheet = self._book.sheet_by_name(name)
        fonts, styles = self._book.font_list, self._book.xf_list
        details = SheetDetails(
            merges=[
                (top + 1, left + 1, low, right) for top, low, left, right in sheet.merged_cells
            ],
            hidden={row + 1 for row, look in sheet.rowinfo_map.items() if look.hidden},
            struck={
                (row, column)
                for row, cells in enumerate(sheet.get_rows(), 1)
                for column, cell in enumerate(cells, 1)
                if cell.value != "" and fonts[styles[cell.xf_index].font_index].struck_out
            },
        )
        return [[*map(self._content, row)] for row in sheet.get_rows()], details

    def _content(self, cell: Any) -> Any:
        import xlrd

        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, self._book.datemode)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _unpacked(data: bytes, place: Place) -> dict[str, bytes]:
    """The files in the zip, except pictures. zipfile reads no more than a declared size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [
            member
            for member in archive.infolist()
            if not {"media", "Pictures"} & set(member.filename.split("/"))
        ]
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
    file.seek(0)
    return file


def _value(value: str | float | datetime.date | datetime.time | datetime.timedelta) -> Value:
    if isinstance(value, str):
        # Excel stores a carriage return as an escape.
        return value.replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return rounded_as_shown(value)
    return Unreadable(
        f"holds a date or a time ({str(value).removesuffix(' 00:00:00')}). "
        "Format the cell as a number or as text, and type its value again."
    )
