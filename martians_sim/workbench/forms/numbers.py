"""Widgets for lists of numbers: a labelled box for each, as for dice, or marks on a track."""

from functools import partial

from nicegui import ui

from martians_sim.scenario.editing import Editor
from martians_sim.words import listed
from martians_sim.workbench.fields import Field, Kind
from martians_sim.workbench.forms.controls import Control, Notes
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, button, icon_button, labelled, set_class


class _Numbers:
    """The row that holds the list. Subclasses fill `_holder`."""

    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab = tab
        with box(f"field {field.kind.name.lower()}").props("role=group") as self.root:
            self._label = ui.label().classes("name")
            self._holder = box("control")
            self._clear = icon_button("close", "", self._erase)
            self._notes = Notes()
        self.show(field, title)

    def show(self, field: Field, title: str) -> None:
        self._field, self._title = field, title
        self._label.text = field.label
        labelled(self.root, title)
        labelled(self._clear, f"{'Reset' if field.is_main else 'Remove'} {title}", tip=True)
        self._clear.set_visibility(field.is_own or not field.is_main)
        self._notes.show(field.hint, field.remarks)
        set_class(self.root, "usual", not field.is_written)

    def focus(self) -> None:
        self._tab.focus(self._holder, "input, button")

    async def _erase(self) -> None:
        self._tab.expanded.discard(self._tab.form.identify(self._field.path))
        label = f"{self._title}: {'reset' if self._field.is_main else 'removed'}"
        await self._tab.edit(label, self._field.erase)


class NumbersWidget(_Numbers):
    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._controls: list[Control] = []
        self._more: ui.button | None = None
        super().__init__(tab, field, title)

    def fits(self, field: Field) -> bool:
        return field.kind is Kind.NUMBERS

    def show(self, field: Field, title: str) -> None:
        super().show(field, title)
        with self._holder:
            self._more = self._more or button("Add", self._add, "chip", "add")
            for index, child in enumerate(field.children):
                name = f"{title}, {child.label}"
                if index < len(self._controls):
                    self._controls[index].show(child, name)
                else:
                    self._controls.append(Control(self._tab, child, name))
                    self._controls[index].root.move(target_index=index)
                if self._tab.to_focus == self._tab.form.identify(child.path):
                    self._tab.to_focus = None
                    self._controls[index].focus()
        while len(self._controls) > len(field.children):
            self._controls.pop().root.delete()
        self._more.set_visibility(bool(field.options))
        for label in field.options.values():
            labelled(self._more, f"{title}: add {label}")

    async def _add(self) -> None:
        field = self._field

        def add(editor: Editor) -> None:
            numbers = field.numbers(editor)
            field.write(editor, [*numbers, *(numbers[-1:] or [field.shape.item.bounds[0] or 0])])

        await self._tab.edit(f"{self._title}: one more", add)


class MarksWidget(_Numbers):
    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._spaces: dict[int, ui.button] = {}
        super().__init__(tab, field, title)

    def fits(self, field: Field) -> bool:
        return field.kind is Kind.MARKS

    def show(self, field: Field, title: str) -> None:
        super().show(field, title)
        if [*self._spaces] != [*field.options]:
            with self._holder.clear():
                self._spaces = {
                    n: button(str(n), partial(self._switch, n), "space") for n in field.options
                }
        for number, space in self._spaces.items():
            space.props["aria-pressed"] = str(number in (field.value or ())).lower()
            labelled(space, f"{title}, {number}")

    async def _switch(self, number: int) -> None:
        field = self._field
        marks = listed(sorted({*(field.value or ())} ^ {number})) or "none"
        await self._tab.edit(
            f"{self._title}: {marks}",
            lambda editor: field.write(editor, sorted({*field.numbers(editor)} ^ {number})),
        )
