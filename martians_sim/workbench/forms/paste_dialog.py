"""The dialog that takes rows from a spreadsheet."""

from nicegui import ui

from martians_sim.files.tree import KeyPath
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.editing import Editor
from martians_sim.words import canonical, counted, listed_briefly
from martians_sim.workbench.forms.pasting import Pasted, read_pasted
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, labelled
from martians_sim.workbench.widgets.text_box import TextBox

_MOST_LISTED = 8


class PasteDialog:
    """Shows how the pasted rows were read, before anything is changed."""

    def __init__(self, tab: Tab, path: KeyPath, headings: list[str], text: str) -> None:
        self._tab, self._path, self._headings = tab, path, headings
        self._pasted, self._noun = Pasted(), tab.form.hints.noun(path)
        with ui.dialog(value=True) as self._dialog, box("dialog"):
            box("", "h2", "Paste rows from a spreadsheet")
            ui.label(f"Copy them with their headings, or in this order: {', '.join(headings)}.")
            props = "type=textarea autofocus rows=7 wrap=off"
            labelled(TextBox(props, text=text, on_typing=self._read), "Pasted rows")
            self._summary = Html().props("role=status")
            with box("actions"):
                self._add = button("Add these", lambda: self._apply(replace=False), "main")
                self._replace = button("Replace all", lambda: self._apply(replace=True))
                button("Cancel", self._dialog.close)
        self._read(text)

    def _read(self, text: str) -> None:
        form, pasted = self._tab.form, Pasted()
        if text.strip():
            declared = {"counters": [*map(str, form.hints.names("counters"))]}
            pasted = read_pasted(text, form.shape.at(*self._path).item, declared, self._headings)
        self._pasted, names = pasted, [entry["name"] for entry in pasted.entries]
        said = [("error", pasted.problems), ("warning", pasted.notices)]
        lines = [tag(f"p.{kind}", str(p)) for kind, each in said for p in each[:_MOST_LISTED]]
        if hidden := sum(len(each[_MOST_LISTED:]) for _, each in said):
            lines.append(tag("p.note", f"And {hidden} more."))
        if names:
            there = {canonical(str(path[-1])) for path in form.entries(self._path)}
            notes = []
            if again := [name for name in names if canonical(name) in there]:
                replaced = listed_briefly(again, _MOST_LISTED)
                notes.append(f"Already there, and so replaced: {replaced}.")
            if not pasted.has_headings:
                notes.append("No headings were found, so the order above is assumed.")
            found = f"{counted(len(names), self._noun)}: {listed_briefly(names, _MOST_LISTED)}."
            lines = [tag("p", tag("b", found)), *(tag("p.note", each) for each in notes), *lines]
        self._summary.show(joined(lines))
        for each in (self._add, self._replace):
            each.set_enabled(bool(names))

    async def _apply(self, *, replace: bool) -> None:
        path, entries = self._path, self._pasted.entries

        def change(editor: Editor) -> None:
            editor.set(path, entries) if replace else editor.add(path, *entries)

        how = "over" if replace else "into"
        label = f"{counted(len(entries), self._noun)} pasted {how} {path[-1]}"
        if await self._tab.edit(label, change):
            self._dialog.close()
