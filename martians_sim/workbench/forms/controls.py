"""The row of one key: its label, its control, and what is wrong with it."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from martians_sim.errors import InputError
from martians_sim.files.tree import KeyPath
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.editing import Editor
from martians_sim.words import capitalised
from martians_sim.workbench.fields import Field, Kind, Remark, Slot
from martians_sim.workbench.forms.typed import as_cell, as_text, from_text, in_percent
from martians_sim.workbench.rule_book import with_links
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import (
    Html,
    box,
    dropdown,
    icon_button,
    labelled,
    set_class,
)
from martians_sim.workbench.widgets.text_box import TextBox

_PAUSES = {Kind.NUMBER: 0.12, Kind.SHARE: 0.12}
"""Seconds to wait for the next keystroke."""
_LONGER_PAUSE, _DRAG_PAUSE = 0.5, 0.05


def remarks_markup(remarks: list[Remark]) -> str:
    return joined(
        tag(
            "p.error" if is_error else "p.warning",
            with_links(message),
            role="alert" if is_error else None,
        )
        for message, is_error in remarks
    )


class Notes:
    """A field's hint and its problems."""

    def __init__(self) -> None:
        with box("under") as self.root:
            self._hint, self._remarks = Html().classes("hint"), Html()

    def show(self, hint: str, remarks: list[Remark]) -> None:
        self._hint.show(joined(with_links(hint)))
        self._remarks.show(remarks_markup(remarks))


@dataclass
class _Typing:
    """A box's state from its first keystroke until it is left, or its value changes elsewhere."""

    before: Field
    saved_value: str
    """The value last saved from the box, formatted as the box would show it."""
    saved_text: str | None = None
    """The typed text that gave that value."""
    refusal: str = ""


class Control:
    """One key's input. It is reused for each new version, so no focus or keystroke is lost."""

    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab, self.field, self.title = tab, field, title
        self._is_quiet = False
        self._typing: _Typing | None = None
        self._slider: ValueElement[Any] | None = None
        with box(f"field {field.kind.name.lower()}") as self.root:
            self._label = ui.label(field.label).classes("name")
            with box("control"):
                self._input = self._make_input()
                if field.slider or field.kind in (Kind.SHARE, Kind.RANGE):
                    self._slider = self._make_slider()
            self._clear = icon_button("close", "", self._erase)
            self._notes = Notes()
        self._input.props["aria-describedby"] = self._notes.root.html_id
        self.show(field, title)

    def _make_input(self) -> ui.switch | ui.select | TextBox:
        field = self.field
        if field.kind is Kind.SWITCH:
            return ui.switch(on_change=lambda event: self._send(event.value)).props("dense")
        if field.kind in (Kind.CHOICE, Kind.CHOICES):
            is_many = field.kind is Kind.CHOICES
            select = dropdown({}, multiple=is_many, on_change=lambda event: self._send(event.value))
            return select.props("hide-bottom-space" + " use-chips" * is_many)
        made = TextBox("hide-bottom-space", on_typing=self._typed)
        if field.kind in _PAUSES:
            # A browser's own number box drops the comma of 12,5, and is changed by the wheel.
            made.props("stepped" + ' suffix="%"' * (field.kind is Kind.SHARE))
        if isinstance(field, Slot):
            least, most = field.shape.bounds
            made.props("buttons").props.update({"least": least, "most": most})
        if field.path[-1] == "text":
            made.props("type=textarea autogrow")
        else:
            made.on("keydown.enter", lambda: self._finished(made))
        return made.on("blur", lambda: self._finished(made))

    def _make_slider(self) -> ValueElement[Any]:
        kind = ui.range if self.field.kind is Kind.RANGE else ui.slider
        slider = kind(min=0, max=100, on_change=lambda event: self._dragged(event.value))
        return slider.props("dense")

    def focus(self) -> None:
        self._tab.focus(self.root, "input, textarea, [tabindex='0']")

    def fits(self, field: Field) -> bool:
        return (field.kind, bool(field.slider)) == (self.field.kind, bool(self.field.slider))

    def show(self, field: Field, title: str) -> None:
        """Update from `field`. `title` is its full name, for screen readers and the history."""
        self.field, self.title = field, title
        if self._typing and self._typing.saved_value != as_text(field).strip():
            self._typing = None
        self._label.text = field.label
        labelled(self._input, title)
        labelled(self._clear, f"{'Reset' if field.is_main else 'Remove'} {title}", tip=True)
        can_reset = field.is_own and field.path[-1] not in ("name", "sols")
        can_remove = (
            field.is_written
            or field.implied is not None
            or self._tab.form.is_open(field.path)
            or isinstance(field, Slot)
        )
        self._clear.set_visibility(can_reset if field.is_main else can_remove)
        refusal = self._typing.refusal if self._typing else ""
        remarks = [Remark(refusal, is_error=True)] if refusal else field.remarks
        self._notes.show(field.hint, remarks)
        is_wrong = any(remark.is_error for remark in remarks)
        self._input.props["aria-invalid"] = str(is_wrong).lower()
        set_class(self.root, "wrong", is_wrong)
        set_class(self.root, "usual", not field.is_written)
        if not self._typing:
            self._fill()

    @contextlib.contextmanager
    def _quietly(self) -> Iterator[None]:
        """Ignore change events, which NiceGUI also fires when the program sets a value."""
        self._is_quiet = True
        try:
            yield
        finally:
            self._is_quiet = False

    def _fill(self) -> None:
        field, value = self.field, self.field.value
        with self._quietly():
            if isinstance(self._input, ui.select):
                is_one = field.kind is Kind.CHOICES and not isinstance(value, list)
                chosen = [value] * (value is not None) if is_one else value
                if (self._input.options, self._input.value) != (field.options, chosen):
                    self._input.set_options(field.options, value=chosen)
            elif isinstance(self._input, ui.switch):
                self._input.value = bool(value)
            else:
                self._input.text = as_text(field)
        self._slide_to(value)

    def _slide_to(self, value: Any) -> None:
        if (slider := self._slider) is None:
            return
        low, high = self.field.slider or (0, 100)
        if self.field.kind is Kind.RANGE:
            is_pair = isinstance(value, list) and len(value) == 2
            start, end = map(in_percent, value) if is_pair else (None, None)
            position: Any = {"min": start, "max": end}
        else:
            position = in_percent(value) if self.field.kind is Kind.SHARE else value
            position = min(high, max(low, position)) if isinstance(position, int | float) else low
        with self._quietly():
            slider.props.update({"min": low, "max": high})
            labelled(slider, f"{self.title}, slider").value = position

    async def _dragged_to(self, value: Any) -> None:
        assert isinstance(self._input, TextBox)
        self._typing, self._input.text = None, as_text(replace(self.field, value=value))
        await self._write(value, _DRAG_PAUSE)

    def _dragged(self, position: Any) -> Any:
        if self._is_quiet:
            return None
        if self.field.kind is Kind.RANGE:
            return self._dragged_to([position["min"] / 100, position["max"] / 100])
        return self._dragged_to(position / 100 if self.field.kind is Kind.SHARE else int(position))

    def _send(self, value: Any) -> Any:
        return None if self._is_quiet else self._write(value, 0)

    def _typed(self, text: str) -> Any:
        self._typing = self._typing or _Typing(self.field, as_text(self.field).strip())
        self._typing.refusal = ""
        if text.strip():
            with contextlib.suppress(InputError):  # it may yet become a value
                self._slide_to(value := from_text(self.field, text))
                return self._write(value, _PAUSES.get(self.field.kind, _LONGER_PAUSE), text)
        return None

    async def _finished(self, typed_in: TextBox) -> None:
        if not (typing := self._typing):
            return
        text = typed_in.text
        try:
            if text.strip():
                await self._write(value := from_text(self.field, text), 0, text)
                # Typing may have begun again meanwhile, and a refusal must not undo this value.
                typing.before = replace(typing.before, value=value, is_own=True)
            elif self.field.is_required:
                await self._refuse(typing, "This cannot be left empty.")
            elif self.field.is_written or typing.saved_text:
                await self._erase()
        except InputError as error:
            await self._refuse(typing, self._tab.in_words(error.message))
        if text == typed_in.text and not typing.refusal:
            self._typing = None
        self._tab.redraw()

    async def _refuse(self, typing: _Typing, refusal: str) -> None:
        """Show the refusal, and undo what was saved part-way through, such as the 0 of 0.35."""
        field, before, typing.refusal = self.field, typing.before, refusal
        # Evaluated once, when the edit runs, because `restore` may be retried.
        has_saved = cache(lambda: typing.saved_text is not None)

        def restore(editor: Editor) -> None:
            if has_saved():
                is_kept = before.is_own or field.is_a_name or before.implied is not None
                is_kept |= isinstance(field, Slot)
                field.write(editor, before.value) if is_kept else field.erase(editor)
                typing.saved_text, typing.saved_value = None, as_text(before).strip()

        await self._tab.edit(f"{self.title}: as it was", restore, self._origin)

    @property
    def _origin(self) -> tuple["Control", KeyPath]:
        return self, self._tab.form.identify(self.field.path)

    async def _write(self, value: Any, delay: float, text: str | None = None) -> None:
        """Save the value, unless this text was already saved: that would reverse an undo."""
        field, typing = self.field, self._typing
        # Evaluated once, when the edit runs. `change` is retried if another program saves then.
        is_saved = cache(lambda: typing and typing.saved_text == text)

        def change(editor: Editor) -> None:
            if is_saved():
                return
            before = editor.draft
            try:
                field.write(editor, value)
            except InputError:
                if not (delay and field.is_a_name):  # a half-typed name may clash with another
                    raise
                editor.draft = before
                return
            if typing:
                typing.saved_text, typing.saved_value = (
                    text,
                    as_text(replace(field, value=value)).strip(),
                )

        self._tab.expanded.add(self._origin[1])  # so that typing a 0 does not hide the field
        is_finished = text is not None and not delay
        await self._tab.edit(
            self._label_for(value), change, None if is_finished else self._origin, delay
        )

    def _label_for(self, value: Any) -> str:
        field = self.field
        words = as_text(replace(field, value=value))
        if field.kind is Kind.SHARE:
            words = f"{words.removesuffix('%')}%"
        elif field.kind in (Kind.CHOICE, Kind.CHOICES):
            words = as_cell(value, field.options)
        if field.is_a_name:  # its title has the old name, or half of the new one
            return f"{capitalised(self._tab.form.hints.noun(field.path[:-2]))} renamed to {words}"
        return f"{self.title}: {words or 'none'}"

    async def _erase(self) -> None:
        field, self._typing = self.field, None
        self._tab.expanded.discard(self._origin[1])
        label = f"{self.title}: {'reset' if field.is_main else 'removed'}"
        await self._tab.edit(label, field.erase)
