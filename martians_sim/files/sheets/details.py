"""Merges, hidden rows, strike-through and formula errors, read from a worksheet's XML.

calamine does not report these. It gives a blank for a formula that failed or was never calculated,
which would silently change a card.
"""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from martians_sim.files.sheets.grid import MAX_COLUMNS, MAX_ROWS, Value
from martians_sim.files.tree import MAX_VALUES, Unreadable

_NOT_CALCULATED = Unreadable(
    "holds a formula with no stored value. Open the workbook in a spreadsheet, and save it."
)


@dataclass
class SheetDetails:
    """Rows and columns count from 1."""

    faults: dict[tuple[int, int], Value] = field(default_factory=dict)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Top, left, bottom and right."""
    hidden: set[int] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    last_row: int = 0
    last_column: int = 0

    def reaches(self, row: int, column: int) -> None:
        self.last_row, self.last_column = max(self.last_row, row), max(self.last_column, column)


def _attributes(element: Element) -> dict[str, str]:
    """The attributes without namespaces, so that Strict Open XML reads like the usual kind."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def xlsx_details(parts: Mapping[str, bytes], name: str) -> SheetDetails:
    sheet, styles = _worksheet(parts, name)
    details, row, struck = SheetDetails(), 0, _struck_styles(styles)
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r") or row + 1), 0
        if line.get("hidden") in ("1", "true"):
            details.hidden.add(row)
        for cell in line.iterfind("{*}c"):
            where = _position(cell.get("r", "")) if cell.get("r") else (row, column + 1)
            column, stored = where[1], cell.findtext("{*}v")
            if len(cell):
                details.reaches(*where)
                if cell.get("s", "0") in struck:
                    details.struck.add(where)
            if cell.get("t") == "e":
                details.faults[where] = stored or "#N/A"
            elif cell.find("{*}f") is not None and cell.get("t", "n") == "n" and not stored:
                details.faults[where] = _NOT_CALCULATED
    for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        first, _, last = merge.get("ref", "").partition(":")
        details.merges.append((*_position(first), *_position(last or first)))
    return details


def _struck_styles(styles: Element) -> set[str]:
    marks = (font.find("{*}strike") for font in styles.iterfind("{*}fonts/{*}font"))
    fonts = {
        str(number)
        for number, mark in enumerate(marks)
        if mark is not None and mark.get("val") not in ("0", "false")
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, each in formats if each.get("fontId") in fonts}


def _worksheet(parts: Mapping[str, bytes], name: str) -> tuple[Element, Element]:
    """The sheet, and the workbook's styles."""

    def read(path: str) -> Element:
        return ElementTree.fromstring(
            next(v for k, v in parts.items() if k.lower() == path.lower())
        )

    def targets(folder: str, file: str) -> list[tuple[Element, str]]:
        links = read(posixpath.join(folder, "_rels", f"{file}.rels"))
        paths = (posixpath.join("/", folder, link.get("Target", "")) for link in links)
        return list(zip(links, (posixpath.normpath(path)[1:] for path in paths), strict=True))

    book = next(p for link, p in targets("", "") if link.get("Type", "").endswith("officeDocument"))
    sheet = next(s for s in read(book).iterfind("{*}sheets/{*}sheet") if s.get("name") == name)
    links = targets(*posixpath.split(book))
    paths = {link.get("Id"): path for link, path in links}
    styles = (read(path) for link, path in links if link.get("Type", "").endswith("/styles"))
    return read(paths[_attributes(sheet)["id"]]), next(styles, Element("none"))


def _position(reference: str) -> tuple[int, int]:
    """`B7` is row 7, column 2."""
    column = 0
    for letter in re.sub(r"[\d$]", "", reference).upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(re.sub(r"\D", "", reference)), column


def ods_details(content: bytes) -> dict[str, SheetDetails]:
    document = ElementTree.fromstring(content)
    struck = {
        _attributes(style)["name"]
        for style in document.iterfind("{*}automatic-styles/{*}style")
        for text in style.iterfind("{*}text-properties")
        if _attributes(text).get("text-line-through-style", "none") != "none"
    }
    tables = document.iterfind("{*}body/{*}spreadsheet/{*}table")
    return {_attributes(table)["name"]: _table_details(table, struck) for table in tables}


def _table_details(table: Element, struck: set[str]) -> SheetDetails:
    """Read one .ods table, in which identical rows and cells are run-length encoded."""
    details, row = SheetDetails(), 1
    styles_by_column = (
        attrs.get("default-cell-style-name")
        for attrs in map(_attributes, table.iterfind(".//{*}table-column"))
        for _ in range(int(attrs.get("number-columns-repeated", 1)))
    )
    usual = dict(enumerate(islice(styles_by_column, MAX_COLUMNS), 1))
    for line in table.iterfind(".//{*}table-row"):
        look, column = _attributes(line), 1
        end = row + int(look.get("number-rows-repeated", 1))
        if look.get("visibility", "visible") != "visible":
            details.hidden.update(range(row, min(end, MAX_ROWS + 1)))
        for cell in line:
            attrs = _attributes(cell)
            after = column + int(attrs.get("number-columns-repeated", 1))
            if len(cell) or "value-type" in attrs or "formula" in attrs:
                details.reaches(end - 1, after - 1)
                style = attrs.get("style-name") or look.get("default-cell-style-name")
                if (style or usual.get(column)) in struck and len(details.struck) < MAX_VALUES:
                    cells = product(
                        range(row, min(end, MAX_ROWS)), range(column, min(after, MAX_COLUMNS))
                    )
                    details.struck.update(islice(cells, MAX_VALUES))
            if attrs.get("value-type") == "error":
                details.faults[row, column] = cell.findtext("{*}p") or "#N/A"
            elif "formula" in attrs and "value-type" not in attrs and not len(cell):
                details.faults[row, column] = _NOT_CALCULATED
            down, across = (int(attrs.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
            if down * across > 1:
                details.merges.append((row, column, row + down - 1, column + across - 1))
            column = after
        row = end
    return details
