"""Workbooks for tests, including what only a spreadsheet program or a fault would write."""

import io
import zipfile

import openpyxl

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=None, *, merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in (sheets or {"Cards": rows}).items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    if merge:
        book.active.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def patched(data, old, new):
    """The workbook with a piece of its first sheet's XML replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(FIRST_SHEET)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == FIRST_SHEET else part)
    return file.getvalue()
