"""Tables as CSV or .xlsx, for a spreadsheet. A name is written as text, never as a formula."""

from __future__ import annotations

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from martians_sim import cancelling
from martians_sim.files.output import EXPORT_SUFFIXES, check_output, writing_output

if TYPE_CHECKING:
    import pandas as pd

WORKSHEET_ROWS = 1_048_576

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_table(path: Path, parts: Iterable[pd.DataFrame]) -> None:
    """Write the parts of one table as they come, so that its size does not matter."""
    check_output(path, EXPORT_SUFFIXES)
    write = _write_csv if path.suffix.lower() == ".csv" else _write_workbook
    with writing_output(path) as draft:
        write(draft, _rows(parts))


def _rows(parts: Iterable[pd.DataFrame]) -> Iterator[list[Any]]:
    """The headings, then each row, with None for what is missing and lists as text."""
    for number, part in enumerate(parts):
        cancelling.check()  # pandas and Arrow can swallow a Ctrl-C
        if not number:
            yield list(map(str, part.columns))
        for row in part.astype(object).where(part.notna(), None).to_numpy().tolist():
            yield [str(cell) if isinstance(cell, list | tuple | dict) else cell for cell in row]


def _write_csv(path: Path, rows: Iterator[list[Any]]) -> None:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to see text as text."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_START) else c for c in row]
            for row in rows
        )


def _write_workbook(path: Path, rows: Iterator[list[Any]]) -> None:
    """Write an .xlsx file. A table too long for one worksheet continues in the next."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, headings = Workbook(write_only=True), next(rows)

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(book.worksheets[-1], _NOT_IN_XML.sub("\ufffd", value))
        text.data_type = "s"
        return text

    def new_worksheet() -> None:
        sheet = book.create_sheet(f"Table {len(book.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        for column, heading in enumerate(headings, 1):
            sheet.column_dimensions[get_column_letter(column)].width = max(12, len(heading) + 2)
        sheet.append(list(map(cell, headings)))

    try:
        new_worksheet()
        for number, row in enumerate(rows):
            if number and number % (WORKSHEET_ROWS - 1) == 0:
                new_worksheet()
            book.worksheets[-1].append(list(map(cell, row)))
        book.save(packed := io.BytesIO())  # a failed ZipFile would print an error at exit
        path.write_bytes(packed.getbuffer())
    except BaseException:
        with contextlib.suppress(Exception):  # or garbage collection would print an error
            book.worksheets[-1].close()
        raise
