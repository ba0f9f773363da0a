"""The base class of the screens of forms, and the plain screens for lists and for a table."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from nicegui import ui

from martians_sim.files.tree import KeyPath
from martians_sim.scenario.loading import Scenario
from martians_sim.workbench.fields import Field, Form, Kind
from martians_sim.workbench.forms.groups import Keys, Rows
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.campaign_hints import hints_of
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import box, button, heading, labelled
from martians_sim.workbench.widgets.text_box import TextBox


class FormScreen(Screen, ABC):
    """Subclasses lay out their parts in `build`, and bring them up to date in `draw`."""

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._shown: object = None
        self._drawn: Checked | None = None
        self.valid: Scenario | None = None
        """The latest version that had no error."""
        self._scope_notice = ui.label().classes("notice")
        with box("notice bad") as self._unreadable:
            ui.label("The forms need files that can be read. The verdict says what is wrong.")
            button("Show the text", lambda: tab.go("text"))
        self._body = box("form")
        self._scope_notice.set_visibility(False)

    @abstractmethod
    def build(self) -> None: ...

    @abstractmethod
    def draw(self, form: Form) -> None: ...

    def prepare(self, checked: Checked) -> Form:
        """Build the form. It is slow, and so runs in a thread."""
        current = self.opened.history.current
        checks = (each.checks.get(checked.view) for each in current.ancestors())
        scenarios = (each and each.scenario for each in (checked, *checks))
        assert checked.draft.family
        game = checked.draft.family.game
        self.valid = next((each for each in scenarios if each and each.game is game), None)
        hints = hints_of(game, checked.draft.document(checked.view), self.valid)
        hints.words(())  # fill its cache here, off the event loop
        return Form(checked, hints, self.tab.expanded)

    async def refresh(self) -> None:
        checked = self.opened.now
        if self.opened.waiting or self._shown == (state := (checked, self.tab.redraws)):
            return
        self._unreadable.set_visibility(not checked.draft.family)
        self._body.set_visibility(bool(checked.draft.family))
        if checked.draft.family:
            if checked is not self._drawn:
                form = await asyncio.to_thread(self.prepare, checked)
                if self.opened.waiting or self.opened.now is not checked:  # it is already stale
                    return
                self.tab.form = form
            if self._drawn is None:
                with self._body:
                    self.build()
            self._drawn = checked
            self.draw(self.tab.form)
        self._shown = state
        only = checked.view.words
        self._scope_notice.text = (
            f"What you change now applies only to {only}. A new name applies to all."
        )
        self._scope_notice.set_visibility(bool(only))


class ListsScreen(FormScreen):
    """Lists of entries, each given as its path, a title and a note."""

    def __init__(self, lists: Sequence[tuple[KeyPath, str, str]], tab: Tab) -> None:
        super().__init__(tab)
        self._lists = lists

    def build(self) -> None:
        self._rows, self._sections = {}, {}
        for path, title, note in self._lists:
            with box("", "section") as self._sections[path]:
                heading(title, note)
                self._rows[path] = Rows(self.tab, "rows")

    def draw(self, form: Form) -> None:
        for path, rows in self._rows.items():
            shape = form.shape.at(*path)
            if shape.is_list:
                rows.show([replace(form.field(path), label="")], "")
            else:  # a table of entries that the game supplies
                entries = [
                    replace(form.entry((*path, key)), label=key.title()) for key in shape.keys
                ]
                rows.show([Field(path, Kind.LIST, "", shape, children=entries)], "")


class TableScreen(FormScreen):
    def __init__(self, key: str, title: str, note: str, tab: Tab) -> None:
        super().__init__(tab)
        self._key, self._heading = key, (title, note)

    def build(self) -> None:
        heading(*self._heading)
        self.before_keys()
        self._keys = Keys(self.tab)

    def before_keys(self) -> None:
        pass

    def draw(self, form: Form) -> None:
        table = form.field((self._key,))
        table.children = [each for each in table.children if each.path != ("rules", "actions")]
        self._keys.show(table, "")


def name_box(label: str, on_name: Callable[[str], object]) -> None:
    """A text box and a button, to add something that needs a name first."""

    def submit() -> object:
        text, name.text = name.text.strip(), ""
        return on_name(text) if text else name.run_method("focus")

    with box("actions"):
        name = TextBox(f'placeholder="Name of a new {label}" maxlength=200')
        labelled(name, f"Name of a new {label}").on("keydown.enter", submit)
        button(f"Add {label}", submit, icon="add")
