"""The dialog that takes rows from a spreadsheet."""

from collections.abc import Callable, Mapping

from nicegui import ui

from martians_sim.files.sheets.grid import Cell
from martians_sim.files.tree import KeyPath
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.editing import Editor
from martians_sim.words import canonical, capitalised, counted, listed_briefly
from martians_sim.workbench.forms.pasting import Pasted, read_pasted
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, labelled
from martians_sim.workbench.widgets.text_box import TextBox

_MOST_LISTED, _MOST_ROWS = 8, 100


class PasteDialog:
    """Shows how the pasted rows were read, before anything is changed."""

    def __init__(
        self,
        tab: Tab,
        path: KeyPath,
        columns: Mapping[KeyPath, str],
        text: str,
        on_added: Callable[[list[str]], None],
    ) -> None:
        self._tab, self._path, self._columns, self._on_added = tab, path, columns, on_added
        self._pasted, self._noun = Pasted(), tab.form.hints.noun(path)
        with ui.dialog(value=True) as self._dialog, box("dialog"):
            box("", "h2", "Paste rows from a spreadsheet")
            order = listed_briefly((f"“{each}”" for each in columns.values()), 5)
            ui.label(f"Copy them with their headings, or in the grid's order: {order}.")
            props = "type=textarea autofocus rows=4 wrap=off"
            labelled(TextBox(props, text=text, on_typing=self._read), "Pasted rows")
            self._preview = Html().classes("pasted")
            self._summary = Html().props("role=status")
            with box("actions"):
                self._add = button("Add these", lambda: self._apply(replace=False), "main")
                self._replace = button("Replace all", lambda: self._apply(replace=True))
                button("Cancel", self._dialog.close)
        self._read(text)

    def _read(self, text: str) -> None:
        form = self._tab.form
        pasted = read_pasted(text, form, self._path, self._columns) if text.strip() else Pasted()
        self._pasted, names = pasted, [entry["name"] for entry in pasted.entries]
        said = [("error", pasted.problems), ("warning", pasted.notices)]
        lines = [
            tag(f"p.{kind}", f"{problem.place}: {form.hints.say(problem.message)}")
            for kind, each in said
            for problem in each[:_MOST_LISTED]
        ]
        if hidden := sum(len(each[_MOST_LISTED:]) for _, each in said):
            lines.append(tag("p.note", f"And {hidden} more."))
        if names:
            there = {canonical(str(path[-1])) for path in form.entries(self._path)}
            notes = []
            if again := [name for name in names if canonical(name) in there]:
                replaced = listed_briefly(again, _MOST_LISTED)
                notes.append(f"Already there, and so replaced: {replaced}.")
            if not pasted.has_headings:
                notes.append("No headings were found, so the grid's order is assumed.")
            found = f"{counted(len(names), self._noun)}: {listed_briefly(names, _MOST_LISTED)}."
            lines = [tag("p", tag("b", found)), *(tag("p.note", each) for each in notes), *lines]
        self._preview.show(joined(self._table(pasted)))
        self._summary.show(joined(lines))
        for each in (self._add, self._replace):
            each.set_enabled(bool(names))

    def _table(self, pasted: Pasted) -> Content:
        """The cells as they were read. A long paste shows its first rows, and its bad ones."""
        faults = {
            (each.place.line, each.place.column): self._tab.form.hints.say(each.message)
            for each in pasted.problems
            if isinstance(each.place, Cell)
        }
        bad_rows = {row for row, _ in faults}
        used = {column for row in pasted.rows.values() for column in row}
        width = max(used, default=0)

        def cell(row: int, column: int) -> Content:
            fault = faults.get((row, column)) or faults.get((row, None))
            text = str(pasted.rows[row].get(column, ""))
            return tag("td" + ".wrong" * bool(fault), text, title=fault and capitalised(fault))

        rows = (
            tag("tr", tag("th", row or ""), (cell(row, n) for n in range(1, width + 1)))
            for row in sorted(pasted.rows)
            if row <= _MOST_ROWS or row in bad_rows
        )
        return tag("table", rows, aria_label="The rows as they were read") if width else None

    async def _apply(self, *, replace: bool) -> None:
        path, entries = self._path, self._pasted.entries

        def change(editor: Editor) -> None:
            now = editor.follow(path)
            editor.set(now, entries) if replace else editor.add(now, *entries)

        how, deck = "over" if replace else "into", self._tab.form.hints.label(path)
        label = f"{counted(len(entries), self._noun)} pasted {how} {deck}"
        if await self._tab.edit(label, change):
            self._dialog.close()
            self._on_added([entry["name"] for entry in entries])
            self._tab.say(f"{label}.")
