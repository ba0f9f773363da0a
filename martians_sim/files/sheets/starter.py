"""A sheet to start from, made of the examples in a game's model."""

import csv
from pathlib import Path
from typing import Any

from martians_sim.errors import Place
from martians_sim.files.sheets.columns import heading_of
from martians_sim.files.tree import Node

Rows = list[list[Any]]

SUFFIXES = (".csv", ".tsv", ".xlsx")


def write_starter(path: Path, suffix: str, entries: list[dict[str, Any]]) -> None:
    cells = [_cells(entry) for entry in entries]
    used = [heading for row in cells for heading in row]
    headings = list(dict.fromkeys(["name", *used, "notes"]))
    rows: Rows = [headings, *([row.get(heading) for heading in headings] for row in cells)]
    if suffix == ".xlsx":
        _write_workbook(path, rows)
        return
    # Without the byte-order mark, Excel would open and save the file in the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter="\t" if suffix == ".tsv" else ",").writerows(rows)


def _cells(entry: dict[str, Any]) -> dict[str, Any]:
    nodes = Node.of(entry, Place("")).walk()
    return {heading_of(path): n.value for path, n in nodes if not (n.is_table or n.is_list)}


def _write_workbook(path: Path, rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    for row in rows:
        sheet.append(row)
    for column in sheet.columns:
        heading: Any = column[0]
        heading.font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[heading.column_letter].width = widest + 3
    sheet.freeze_panes = "B2"
    book.save(path)
