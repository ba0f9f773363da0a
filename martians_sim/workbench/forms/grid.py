"""A list of entries as a sheet: a row for each, and a column for each key that is in use."""

from collections.abc import Callable
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from martians_sim.errors import InputError
from martians_sim.files.sheets.columns import NAME, TEXT, heading_of
from martians_sim.files.tree import KeyPath
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.editing import Editor
from martians_sim.words import counted, listed
from martians_sim.workbench.forms.fields import Form
from martians_sim.workbench.forms.pasting import Pasted, read_pasted
from martians_sim.workbench.forms.typed import as_cell, from_cell
from martians_sim.workbench.screens.tab import Tab
from martians_sim.workbench.screens.widgets import Html, box, button, labelled

_MOST_LISTED = 8
# Pasting is a paid part of AG Grid. A cell that is being typed in keeps its own paste.
_ON_PASTE = """(event) => {
    if (event.target.closest("input, textarea")) return;
    event.preventDefault();
    emit(event.clipboardData.getData("text/plain"));
}"""
_COLUMN = {
    "editable": True,
    "sortable": False,
    "suppressMovable": True,
    "cellDataType": False,
    "wrapHeaderText": True,
    "autoHeaderHeight": True,
    ":tooltipValueGetter": "(cell) => cell.data.remarks[cell.colDef.field] ?? cell.data.words",
    "cellClassRules": {":wrong": "(cell) => cell.colDef.field in cell.data.remarks"},
    # Tab leaves the grid, and the arrows move within it.
    ":suppressKeyboardEvent": "(key) => key.event.key === 'Tab' && !key.editing",
    ":suppressHeaderKeyboardEvent": "(key) => key.event.key === 'Tab'",
}


class EntryGrid:
    """`on_choice` is called with the entry whose row has the cursor."""

    def __init__(self, tab: Tab, path: KeyPath, on_choice: Callable[[KeyPath], None]) -> None:
        self._tab, self.path, self._on_choice = tab, path, on_choice
        self._entries: list[KeyPath] = []
        self._columns: list[KeyPath] = [NAME, *((key,) for key in self._main_keys(tab.form))]
        options = {
            "defaultColDef": _COLUMN,
            ":getRowId": "(row) => row.data.id",
            "rowHeight": 30,
            "stopEditingWhenCellsLoseFocus": True,
            "tooltipShowDelay": 200,
            "localeText": {
                "noRowsToShow": "Nothing yet. Add one, or paste rows from a spreadsheet."
            },
        }
        with box("grid").on("paste", lambda event: self.paste(event.args), js_handler=_ON_PASTE):
            self._grid = ui.aggrid(options, auto_size_columns=False)
        self._grid.on("cellValueChanged", self._changed, ["rowId", "colId", "newValue"])
        self._grid.on("cellFocused", self._focused, ["rowIndex"])
        self._is_drawn = False

    def _main_keys(self, form: Form) -> list[str]:
        shape, keys = form.shape.at(*self.path).item, form.lexicon.main_keys((*self.path, 0)) or ()
        return [key for key in keys if not shape.at(key).is_table]

    def show(self, form: Form) -> None:
        self._entries = list(form.entries(self.path))
        deck = form.node(self.path)
        cells = (
            [dict(_cells(entry.plain(), ())) for entry in deck.value]
            if self._entries and deck
            else []
        )
        used = dict.fromkeys([*self._columns, *(key for row in cells for key in row)])
        self._columns = sorted(used, key=lambda key: key == TEXT)
        ids = {key: _column_id(key) for key in self._columns}
        rows = [
            {"id": str(index), "remarks": self._remarks(form, index, row, ids)}
            | {"words": " ".join(form.lexicon.words(self._entries[index]))}
            | {ids[key]: as_cell(value) for key, value in row.items()}
            for index, row in enumerate(cells)
        ]
        shown = {"columnDefs": [_column(key, ids[key]) for key in ids], "rowData": rows}
        news = {key: value for key, value in shown.items() if self._grid.options.get(key) != value}
        with self._grid.props.suspend_updates():  # an update would make the grid anew
            self._grid.options.update(shown)
        if self._is_drawn and news:
            self._grid.run_grid_method("updateGridOptions", news)
        self._is_drawn = True

    def _remarks(
        self, form: Form, index: int, row: dict[KeyPath, Any], ids: dict[KeyPath, str]
    ) -> dict[str, str]:
        """The name's cell has all of the row's."""
        if not (whole := form.remarks((*self.path, index))):
            return {}
        found = {key: form.remarks((*self.path, index, *key)) for key in row} | {NAME: whole}
        return {ids[key]: " ".join(r.message for r in each) for key, each in found.items() if each}

    def _focused(self, event: GenericEventArguments) -> None:
        if (row := event.args.get("rowIndex")) in range(len(self._entries)):
            self._on_choice(self._entries[row])

    async def _changed(self, event: GenericEventArguments) -> None:
        entry, text = self._entries[int(event.args["rowId"])], event.args.get("newValue") or ""
        key = next(key for key in self._columns if _column_id(key) == event.args["colId"])
        shape = self._tab.form.shape.at(*entry, *key)

        def change(editor: Editor) -> None:
            if text.strip() or key == NAME:
                editor.set((*entry, *key), from_cell(text, shape))
            else:
                editor.unset((*entry, *key))

        await self._tab.edit(f"{entry[-1]}, {heading_of(key)}: {text or 'removed'}", change)
        if key == NAME:
            self._on_choice((*entry[:-1], text.strip()))
        self._grid.run_grid_method("setGridOption", "rowData", self._grid.options["rowData"])

    def paste(self, text: str = "") -> None:
        headings = [heading_of(key) for key in self._columns]
        with self._tab.overlay.clear():
            _PasteDialog(self._tab, self.path, headings, text)


def _cells(value: Any, path: KeyPath) -> list[tuple[KeyPath, Any]]:
    if isinstance(value, dict):
        return [cell for key, each in value.items() for cell in _cells(each, (*path, key))]
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return [cell for key, each in enumerate(value) for cell in _cells(each, (*path, key))]
    return [(path, value)]


def _column_id(key: KeyPath) -> str:
    """With nothing of a designer's key that AG Grid or NiceGUI could read as code."""
    return "c" + repr(key).encode().hex()


def _column(key: KeyPath, name: str) -> dict[str, Any]:
    heading = heading_of(key)
    width = {NAME: 180, TEXT: 280}.get(key, 30 + 7 * max(6, *map(len, heading.split())))
    is_listed = key[-1] in ("break", "repair", "working", "name") and key != NAME
    pinned = {"pinned": "left"} if key == NAME else {}
    return {"field": name, "headerName": heading, "width": 170 if is_listed else width, **pinned}


class _PasteDialog:
    """Says what was understood before anything is changed."""

    def __init__(self, tab: Tab, path: KeyPath, headings: list[str], text: str) -> None:
        self._tab, self._path, self._headings = tab, path, headings
        self._pasted, self._noun = Pasted(), tab.form.lexicon.noun(path)
        with ui.dialog(value=True) as self._dialog, box("dialog"):
            box("", "h2", "Paste rows from a spreadsheet")
            ui.label(f"Copy them with their headings, or in this order: {', '.join(headings)}.")
            rows = ui.textarea(value=text, on_change=lambda event: self._read(event.value))
            labelled(rows, "Pasted rows").props("outlined autofocus rows=7 wrap=off")
            self._summary = Html().props("role=status")
            with box("actions"):
                self._add = button("Add these", lambda: self._apply(replace=False), "main")
                self._replace = button("Replace all", lambda: self._apply(replace=True))
                button("Cancel", self._dialog.close)
        self._read(text)

    def _read(self, text: str) -> None:
        form, pasted = self._tab.form, Pasted()
        if text.strip():
            declared = {"counters": [*map(str, form.lexicon.names("counters"))]}
            pasted = read_pasted(text, form.shape.at(*self._path).item, declared, self._headings)
        self._pasted, names = pasted, [entry["name"] for entry in pasted.entries]
        said = [("error", pasted.problems), ("warning", pasted.notices)]
        lines = [tag(f"p.{kind}", str(p)) for kind, each in said for p in each[:_MOST_LISTED]]
        if hidden := sum(len(each[_MOST_LISTED:]) for _, each in said):
            lines.append(tag("p.note", f"And {hidden} more."))
        if names:
            more = [f"{len(names) - _MOST_LISTED} more"] * (len(names) > _MOST_LISTED)
            found = f"{counted(len(names), self._noun)}: {listed([*names[:_MOST_LISTED], *more])}."
            note = "One with a name that is already there takes its place."
            note += " No headings were found, so the order above is assumed." * (
                not pasted.has_headings
            )
            lines = [tag("p", tag("b", found)), tag("p.note", note), *lines]
        self._summary.show(joined(lines))
        for each in (self._add, self._replace):
            each.set_enabled(bool(names))

    async def _apply(self, *, replace: bool) -> None:
        path, entries = self._path, self._pasted.entries

        def change(editor: Editor) -> None:
            if not entries:
                raise InputError("There are no rows to paste.")
            editor.set(path, entries) if replace else editor.add(path, *entries)

        label = (
            f"{counted(len(entries), self._noun)} pasted {'over' if replace else 'into'} {path[-1]}"
        )
        if await self._tab.edit(label, change):
            self._dialog.close()
