"""Workbooks for tests, including what only a spreadsheet program or a fault would write."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows=None, *, merge=None, strike=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in (sheets or {"Cards": rows}).items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    for cell in book.active[strike] if strike else ():
        cell.font = openpyxl.styles.Font(strike=True)
    if merge:
        book.active.merge_cells(merge)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def patched(data, old, new, part_name=FIRST_SHEET):
    """The workbook with a piece of one part's XML replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part_name)
        for name in source.namelist():
            part = source.read(name)
            target.writestr(name, part.replace(old, new) if name == part_name else part)
    return file.getvalue()


def _zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def strict(rows):
    """Strict Open XML, which has namespaces of its own."""
    usual, own = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    with zipfile.ZipFile(io.BytesIO(workbook(rows))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    for kind in (b"spreadsheetml", b"officeDocument"):
        parts = {k: v.replace(usual + kind + b"/2006", own + kind) for k, v in parts.items()}
    return _zipped(parts)


def xls(rows, *, merge=None, hide=None, strike=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if value == "#DIV/0!":
                sheet.row(number).set_cell_error(column, value)
            elif isinstance(value, datetime.date):
                sheet.write(number, column, value, xlwt.easyxf(num_format_str="YYYY-MM-DD"))
            elif number + 1 == strike:
                sheet.write(number, column, value, xlwt.easyxf("font: struck_out on"))
            elif value is not None:
                sheet.write(number, column, value)
    if merge:
        sheet.merge(*merge)
    if hide:
        sheet.row(hide - 1).hidden = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def _ods_cell(value):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, bytes):  # the cell's attributes, as they are to be written
        return f"<table:table-cell {value.decode()}/>"
    kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"


def ods(rows, *, strike=None):
    """With the million blank rows that LibreOffice puts at the end of a formatted sheet."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text", "calcext")
    )
    lines = ["".join(map(_ods_cell, row or [None])) for row in rows]
    if strike:
        lines[strike - 1] = lines[strike - 1].replace("-cell ", '-cell table:style-name="cut" ')
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    table += '<table:table-row table:number-rows-repeated="1048000">'
    table += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="cut" style:family="table-cell">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="Cards">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return _zipped({"mimetype": _ODS, "META-INF/manifest.xml": "<m/>", "content.xml": content})


WRITERS = {"xlsx": workbook, "xls": xls, "ods": ods}
