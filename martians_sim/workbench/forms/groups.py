"""Widgets for tables, entries and lists. They reuse their elements when the version changes."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from nicegui import ui

from martians_sim.files.tree import KeyPath
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used
from martians_sim.words import capitalised, counted, match
from martians_sim.workbench.fields import Field, Kind
from martians_sim.workbench.forms.controls import Control, remarks_markup
from martians_sim.workbench.forms.numbers import MarksWidget, NumbersWidget
from martians_sim.workbench.rule_book import with_links
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, dropdown, icon_button, labelled

_MOST_CHIPS = 24


class Widget(Protocol):
    root: ui.element

    def fits(self, field: Field) -> bool: ...

    def show(self, field: Field, title: str) -> None: ...

    def focus(self) -> None: ...


def widget_for(tab: Tab, field: Field, title: str) -> Widget:
    kinds: dict[Kind, Any] = {
        Kind.TABLE: TableWidget,
        Kind.LIST: ListWidget,
        Kind.NUMBERS: NumbersWidget,
        Kind.MARKS: MarksWidget,
    }
    widget: Widget = kinds.get(field.kind, Control)(tab, field, title)
    return widget


class Rows:
    """Widgets in order. Each is kept for as long as there is a field that it fits."""

    def __init__(self, tab: Tab, classes: str, make: Callable[..., Widget] = widget_for) -> None:
        self._tab, self._make = tab, make
        self.root = box(classes)
        self._widgets: dict[KeyPath, Widget] = {}

    @property
    def widgets(self) -> list[Widget]:
        return [*self._widgets.values()]

    def show(self, fields: Sequence[Field], title: str, depth: int | None = None) -> None:
        """Update the widgets. They are matched by id from `depth` on, or else by entry."""
        ids = [self._tab.form.identify(field.path) for field in fields]
        keys = [id_[depth:] for id_ in ids]
        kept = self._by_entry(keys) if depth is None else self._widgets
        old, self._widgets = self._widgets, {}
        for key, field in zip(keys, fields, strict=True):
            name = ", ".join(filter(None, (title, field.label)))
            if (widget := kept.get(key)) and widget.fits(field):
                widget.show(field, name)
            else:
                with self.root:
                    widget = self._make(self._tab, field, name)
            self._widgets[key] = widget
        for widget in {*old.values()} - {*self._widgets.values()}:
            widget.root.delete()
        for index, (id_, widget) in enumerate(zip(ids, self._widgets.values(), strict=True)):
            if self.root.default_slot.children[index] is not widget.root:
                widget.root.move(target_index=index)
            if self._tab.to_focus == id_:
                self._tab.to_focus = None
                widget.focus()

    def _by_entry(self, ids: list[KeyPath]) -> dict[KeyPath, Widget]:
        """An entry keeps its widget, and so the cursor, when it is renamed or others come and go.

        A new id in the place of one that has gone, as after a renaming in the text, inherits it.
        """
        in_place = zip(ids, self._widgets.items(), strict=False)
        return {new: widget for new, (old, widget) in in_place if old not in ids} | self._widgets


class Keys:
    """A table's fields, and a way to add each key that it lacks."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._remarks = Html()
        self._rows = Rows(tab, "rows")
        self._offers, self._offered = box("offers"), object()

    def show(self, field: Field, title: str) -> None:
        self._remarks.show(remarks_markup(field.remarks))
        self._rows.show(field.children, title, len(field.path))
        if self._offered != (field.options, title):
            self._offered = (field.options, title)
            with self._offers.clear():
                self._offer(field.options, title)

    async def _add(self, path: KeyPath, title: str) -> None:
        """A table such as a response means something even when empty, and so is written at once."""
        self._tab.reveal(path)
        if (shape := self._tab.form.shape.at(*path)).is_table and shape.is_optional:
            label = f"{title}: {self._tab.form.hints.label(path)} added"
            await self._tab.edit(label, lambda editor: editor.set(editor.follow(path), {}))

    def _offer(self, keys: dict[KeyPath, str], title: str) -> None:
        if len(keys) <= _MOST_CHIPS:
            for path, label in keys.items():
                add = button(label, lambda path=path: self._add(path, title), "chip", icon="add")
                labelled(add, f"{title}: add {label}".removeprefix(": "))
            return
        paths, labels = list(keys), dict(enumerate(keys.values()))
        select = dropdown(labels, with_input=True).props('placeholder="Add…"')
        labelled(select, f"{title}: add").on_value_change(
            lambda event: None if event.value is None else self._add(paths[event.value], title)
        )


class TableWidget:
    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab = tab
        with box("group", "fieldset") as self.root:
            with box("legend"):
                self._heading = ui.label().classes("name")
                self._hint = Html().classes("hint")
                self._clear = icon_button("close", "", self._erase)
            self._keys = Keys(tab)
        self.show(field, title)

    def fits(self, field: Field) -> bool:
        return field.kind is Kind.TABLE

    def show(self, field: Field, title: str) -> None:
        self._field, self._title = field, title
        self._heading.text = field.label
        self._hint.show(joined(with_links(field.hint)))
        labelled(self.root, title)
        labelled(self._clear, f"Remove {title}", tip=True).set_visibility(not field.is_main)
        self._keys.show(field, title)

    def focus(self) -> None:
        self._tab.focus(self.root, "input, .offers button")

    async def _erase(self) -> None:
        self._tab.expanded.discard(self._tab.form.identify(self._field.path))
        await self._tab.edit(f"{self._title}: removed", self._field.erase)


class EntryWidget:
    """An entry's name and description, which expand to show its keys."""

    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab = tab
        self._keys: Keys | None = None
        with box("entry") as self.root:
            with box("head"):
                with box("opener", "button").on("click", self._toggle) as self._opener:
                    self._summary = Html("span")
                self._remove = icon_button("delete_outline", "", self._take_out)
            self._body = box("body")
        self.show(field, title)

    def fits(self, field: Field) -> bool:
        return True

    def show(self, field: Field, title: str) -> None:
        self._field, self._title = field, title
        is_open = bool(field.children or field.options)
        errors = sum(remark.is_error for remark in field.remarks)
        counts = {"error": errors, "warning": len(field.remarks) - errors}
        badges = (tag(f"span.badge.{kind}", counted(n, kind)) for kind, n in counts.items() if n)
        words = tag("span.words", " ".join(field.words))
        self._summary.show(joined([tag("b", field.label), badges, words]))
        self._opener.props["aria-expanded"] = str(is_open).lower()
        is_in_a_list = self._tab.form.shape.at(*field.path[:-1]).is_list
        labelled(self._remove, f"Remove {title}", tip=True).set_visibility(is_in_a_list)
        if not is_open:
            self._body.clear()
            self._keys = None
            return
        with self._body:
            self._keys = self._keys or Keys(self._tab)
        self._keys.show(field, title)

    def focus(self) -> None:
        self._tab.focus(self._body, "input, .offers button")

    def _toggle(self) -> None:
        self._tab.expanded ^= {self._tab.form.identify(self._field.path)}
        self._tab.redraw()

    async def _take_out(self) -> None:
        path = self._field.path
        self._tab.to_focus = self._tab.form.identify(path[:-1])  # the focused button may go

        def remove(editor: Editor) -> None:
            refuse_if_used(editor, now := editor.follow(path))
            editor.remove(now)

        await self._tab.edit(f"Removed {self._title}", remove)


class ListWidget:
    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab, noun = tab, tab.form.hints.noun(field.path)
        self._is_nested = bool(len(field.path) > 1 and field.label)
        with box("entries") as self.root:
            if self._is_nested:
                with box("legend"):
                    ui.label(field.label).classes("name")
                    Html().classes("hint").show(joined(with_links(field.hint)))
            self._remarks = Html()
            self._rows = Rows(tab, "cards", EntryWidget)
            if field.shape.is_list:
                button(f"Add {noun}", lambda: add_entry(tab, self._field.path), icon="add")
        self.show(field, title)

    def fits(self, field: Field) -> bool:
        return field.kind is Kind.LIST

    def show(self, field: Field, title: str) -> None:
        self._field = field
        self._remarks.show(remarks_markup(field.remarks))
        self._rows.show(field.children, title.removesuffix(f", {field.label}") * self._is_nested)

    def focus(self) -> None:
        self._tab.focus(self.root, ":scope > button")


async def add_entry(tab: Tab, path: KeyPath, keys: dict[str, Any] | None = None) -> None:
    """Add a valid entry, or one with these keys, with a placeholder name to type over."""
    form, added = tab.form, list[KeyPath]()
    noun = form.hints.noun(path)

    def add(editor: Editor) -> None:
        now = editor.follow(path)
        entry = keys or form.hints.starter(now, editor.document)
        taken = editor.draft.names(now, editor.view)
        if form.shape.at(*path).holds_entries:
            names = (f"New {noun}" + f" {number}" * (number > 1) for number in itertools.count(1))
            entry = {"name": next(name for name in names if not match(name, taken)), **entry}
        editor.add(now, entry)
        added.append((*now, entry.get("name", len(taken))))

    if await tab.edit(f"{capitalised(noun)} added", add):
        tab.reveal(added[-1])
