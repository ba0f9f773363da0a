"""A list of entries as a sheet: a row for each, and a column for each key that is in use."""

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from martians_sim.errors import InputError
from martians_sim.files.shapes import MAIN_TABLE, Shape
from martians_sim.files.sheets.columns import NAME, TEXT, is_for_names
from martians_sim.files.tree import KeyPath, locate
from martians_sim.phrases import phrase
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import rename
from martians_sim.words import counted, spelt
from martians_sim.workbench.fields import Form
from martians_sim.workbench.forms.paste_dialog import PasteDialog
from martians_sim.workbench.forms.pasting import TypedCell, cell_rows, land_cells
from martians_sim.workbench.forms.typed import as_cell, from_cell, in_percent
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box

_COLUMN = {
    "editable": True,
    "sortable": False,
    "suppressMovable": True,
    "cellDataType": False,
    "wrapHeaderText": True,
    "autoHeaderHeight": True,
    ":tooltipValueGetter": "(cell) => cell.data.remarks[cell.colDef.field] ",
    "cellClassRules": {":wrong": "(cell) => cell.colDef.field in cell.data.remarks"},
    # Tab leaves the grid, and the arrows move within it.
    ":suppressKeyboardEvent": "(key) => key.event.key === 'Tab' && !key.editing",
    ":suppressHeaderKeyboardEvent": "(key) => key.event.key === 'Tab'",
}
_DOES = {
    "field": "words",
    "headerName": "What it does",
    "editable": False,
    "width": 330,
    "wrapText": True,
    "autoHeight": True,
    "cellClass": "does",
}


class EntryGrid:
    """An editable AG Grid. `on_choice` is called with the entry whose row has the cursor."""

    def __init__(self, tab: Tab, path: KeyPath, on_choice: Callable[[KeyPath], None]) -> None:
        self._tab, self.path, self._on_choice = tab, path, on_choice
        self._entries: list[KeyPath] = []
        self._ids: dict[str, KeyPath] = {}
        """The entry id of every row ever shown, since the browser may be a version behind."""
        self._columns: list[KeyPath] = [NAME, *self._main_keys(tab.form)]
        self._headings: dict[KeyPath, str] = {}
        self._fresh: list[str] = []
        """The names of the entries that were last pasted."""
        self._must_scroll = False
        options = {
            "rowClassRules": {":fresh": "(row) => row.data.isFresh"},
            "defaultColDef": _COLUMN,
            ":getRowId": "(row) => row.data.id",
            "rowHeight": 30,
            "stopEditingWhenCellsLoseFocus": True,
            "tooltipShowDelay": 200,
            "localeText": {
                "noRowsToShow": "Nothing yet. Add one, or paste rows from a spreadsheet."
            },
        }
        with box("grid").on("pasted", lambda event: self._pasted(event.args["detail"]), ["detail"]):
            self._grid = ui.aggrid(options, auto_size_columns=False)
        self._grid.on("cellValueChanged", self._changed, ["rowId", "colId", "newValue"])
        self._grid.on("cellFocused", self._focused, ["rowIndex", "colId"])
        self._is_drawn, self._cursor = False, (0, NAME)

    def _main_keys(self, form: Form) -> list[KeyPath]:
        shape, keys = form.shape.at(*self.path).item, form.hints.main_keys((*self.path, 0)) or ()
        columns = (self._column_of(form, (key,)) for key in keys)
        return [key for key in columns if not shape.at(*key).is_table]

    def _column_of(self, form: Form, key: KeyPath) -> KeyPath:
        """A number that stands for a table goes under its key in that table."""
        short = form.hints.short_key((*self.path, 0, *key))
        return (*key, short) if short else key

    def show(self, form: Form) -> None:
        self._entries = list(form.entries(self.path))
        deck = form.node(self.path)
        nodes = deck.value if deck and deck.is_list else ()
        cells = [
            {self._column_of(form, key): value for key, value in _cells(node.plain(), ())}
            for node in nodes
        ]
        used = dict.fromkeys([*self._columns, *(key for row in cells for key in row)])
        self._columns = sorted(used, key=lambda key: key == TEXT)
        self._headings = {key: self._heading(form, key) for key in self._columns}
        ids = {key: _grid_id(key) for key in self._columns}
        shape = form.shape.at(*self.path).item
        labels = {key: _labels(form, shape.at(*key)) for key in ids}
        row_ids = [_grid_id(form.identify(entry)) for entry in self._entries]
        self._ids.update(zip(row_ids, map(form.identify, self._entries), strict=True))
        rows = [
            {"id": row_ids[index], "remarks": self._remarks(form, index, row, ids)}
            | {"words": " ".join(form.hints.words(self._entries[index]))}
            | {"isFresh": row.get(NAME) in self._fresh}
            | {ids[key]: _text(value, shape.at(*key), labels[key]) for key, value in row.items()}
            for index, row in enumerate(cells)
        ]
        first, *others = (_column(key, ids[key], self._headings[key]) for key in ids)
        shown = {"columnDefs": [first, _DOES, *others], "rowData": rows}
        news = {key: value for key, value in shown.items() if self._grid.options.get(key) != value}
        with self._grid.props.suspend_updates():  # an update would make the grid anew
            self._grid.options.update(shown)
        if self._is_drawn and news:
            self._grid.run_grid_method("updateGridOptions", news)
        self._is_drawn = True
        if self._must_scroll and (fresh := [n for n, row in enumerate(rows) if row["isFresh"]]):
            self._must_scroll = False
            self._grid.run_grid_method("ensureIndexVisible", fresh[0], "top")

    def _heading(self, form: Form, key: KeyPath) -> str:
        steps = [
            form.hints.label((*self.path, 0, *key[:depth]))
            for depth, step in enumerate(key, 1)
            if depth == len(key) or not (step == MAIN_TABLE or isinstance(key[depth], int))
        ]
        return ", ".join(steps)

    def _added(self, names: list[str]) -> None:
        self._fresh, self._must_scroll = names, True
        self._tab.redraw()

    def _remarks(
        self, form: Form, index: int, row: dict[KeyPath, Any], ids: dict[KeyPath, str]
    ) -> dict[str, str]:
        """A row's problems, by column. The name's cell lists all of them."""
        if not (whole := form.remarks((*self.path, index))):
            return {}
        found = {key: form.remarks((*self.path, index, *key)) for key in row} | {NAME: whole}
        return {ids[key]: " ".join(r.message for r in each) for key, each in found.items() if each}

    def scroll_to(self, row: int) -> None:
        self._grid.run_grid_method("ensureIndexVisible", row)

    def _focused(self, event: GenericEventArguments) -> None:
        if (row := event.args.get("rowIndex")) in range(len(self._entries)):
            self._cursor = (row, self._key_of(event))
            self._on_choice(self._entries[row])

    def _key_of(self, event: GenericEventArguments) -> KeyPath:
        return next((k for k in self._columns if _grid_id(k) == event.args.get("colId")), NAME)

    async def _changed(self, event: GenericEventArguments) -> None:
        entry = self._tab.form.checked.draft.path_of(self._ids[event.args["rowId"]])
        if entry is None:
            self._tab.say("That row has been removed meanwhile.", is_bad=True)
            return
        key = self._key_of(event)
        text = event.args.get("newValue") or ""
        label = f"{entry[-1]}, {self._headings[key]}: {text or 'removed'}"
        await self._fill(label, [TypedCell(entry, key, text)])

    async def _fill(
        self, label: str, cells: Sequence[TypedCell], *, is_paste: bool = False
    ) -> None:
        form = self._tab.form
        shape = form.shape.at(*self.path).item

        def change(editor: Editor) -> None:
            known = {(each.key, each.message) for each in editor.problems}
            for seen, key, text in cells:
                entry = editor.follow(seen)
                if key == NAME:
                    rename(editor, entry, text)
                elif text.strip():
                    value = from_cell(text, shape.at(*key))
                    value = _named(value, _labels(form, shape.at(*key)))
                    editor.set(_as_written(editor, form, (*entry, *key)), value)
                else:
                    editor.unset(_as_written(editor, form, (*entry, *key)))
            new = [each for each in editor.problems if (each.key, each.message) not in known]
            if is_paste and new:
                raise InputError(phrase("Nothing was pasted. {}", new[0].words))

        if not await self._tab.edit(label, change):  # the cell must not keep what was refused
            self._grid.run_grid_method("setGridOption", "rowData", self._grid.options["rowData"])

    async def _pasted(self, text: str) -> None:
        """Paste cells at the cursor. Whole rows, which have names, open the paste dialog."""
        (top, key), rows = self._cursor, cell_rows(text)
        if key == NAME or any(is_for_names(cell) for row in rows[:3] for cell in row):
            self.paste(text)
            return
        shape = self._tab.form.shape.at(*self.path).item
        try:
            cells = land_cells(rows, shape, self._entries[top:], self._headings, key)
        except InputError as error:
            self._tab.say(str(error), is_bad=True)
            return
        label = f"{counted(len(cells), 'cell')} pasted into {self._tab.form.hints.label(self.path)}"
        await self._fill(label, cells, is_paste=True)

    def paste(self, text: str = "") -> None:
        with self._tab.overlay.clear():
            PasteDialog(self._tab, self.path, self._headings, text, self._added)


def _as_written(editor: Editor, form: Form, cell: KeyPath) -> KeyPath:
    """Where a cell's value goes. A number that stands for a table becomes one, if it must."""
    table, short = cell[:-1], form.hints.short_key(cell[:-1])
    node = editor.document.get(*locate(editor.document, table))
    if not short or (node and node.is_table):
        return cell
    if node and cell[-1] != short:
        editor.set(table, {short: node.value})
    return table if cell[-1] == short else cell


def _labels(form: Form, shape: Shape) -> dict[Any, str]:
    return form.options(shape.item if shape.is_list else shape, None)


def _text(value: Any, shape: Shape, labels: dict[Any, str]) -> str:
    percent = in_percent(value) if "number" in shape.types else None
    return as_cell(value, labels) if percent is None else f"{percent:g}%"


def _named(value: Any, labels: dict[Any, str]) -> Any:
    """The name that a cell's label stands for."""
    if isinstance(value, list):
        return [_named(each, labels) for each in value]
    names = {label: name for name, label in labels.items()}
    return names[label] if (label := spelt(str(value), names)) else value


def _cells(value: Any, path: KeyPath) -> list[tuple[KeyPath, Any]]:
    if isinstance(value, dict):
        return [cell for key, each in value.items() for cell in _cells(each, (*path, key))]
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return [cell for key, each in enumerate(value) for cell in _cells(each, (*path, key))]
    return [(path, value)]


def _grid_id(key: KeyPath) -> str:
    """The key in hexadecimal, so that AG Grid and NiceGUI cannot read any of it as code."""
    return "c" + repr(key).encode().hex()


def _column(key: KeyPath, name: str, title: str) -> dict[str, Any]:
    width = {NAME: 160, TEXT: 280}.get(key, 30 + 7 * max(6, *map(len, title.split())))
    is_listed = key[-1] in ("break", "repair", "working", "name") and key != NAME
    pinned = {"pinned": "left"} if key == NAME else {}
    return {"field": name, "headerName": title, "width": 170 if is_listed else width, **pinned}
