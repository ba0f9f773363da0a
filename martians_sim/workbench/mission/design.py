"""The screens on which a mission is designed."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.report.web.markup import tag
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.loading import Scenario
from martians_sim.words import counted, listed
from martians_sim.workbench.forms.fields import Field, Form, Kind
from martians_sim.workbench.forms.groups import Keys, Rows
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.lexicon import MissionLexicon
from martians_sim.workbench.screens.tab import Screen, Tab
from martians_sim.workbench.screens.widgets import Html, box, button, heading, labelled

_NEW_COUNTER = 5


class FormScreen(Screen):
    """Subclasses lay out their parts in `build`, and bring them up to date in `draw`."""

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._shown: object = None
        self._drawn: Checked | None = None
        self.valid: Scenario | None = None
        self._layer = ui.label().classes("notice")
        with box("notice bad") as self._unreadable:
            ui.label("The forms need a file that can be read. Its text has a slip in it.")
            button("Show the text", lambda: tab.go("text"))
        self._body = box("form")
        self._layer.set_visibility(False)

    def build(self) -> None:
        raise NotImplementedError

    def draw(self, form: Form) -> None:
        raise NotImplementedError

    def prepare(self, checked: Checked) -> Form:
        """In a thread."""
        current = self.desk.history.current
        checks = (each.checks.get(checked.view) for each in current.ancestors())
        scenarios = (each and each.scenario for each in (checked, *checks))
        self.valid = next((s for s in scenarios if s and isinstance(s.spec, Mission)), None)
        mission = self.valid.spec if self.valid else None
        assert mission is None or isinstance(mission, Mission)
        document = checked.draft.document(checked.view)
        lexicon = MissionLexicon(document, mission, is_current=bool(checked.scenario))
        return Form(checked, self.valid, lexicon, self.tab.opened)

    async def refresh(self) -> None:
        checked = self.desk.now
        if self.desk.waiting or self._shown == (state := (checked, self.tab.redraws)):
            return
        self._unreadable.set_visibility(not checked.draft.family)
        self._body.set_visibility(bool(checked.draft.family))
        if checked.draft.family:
            if checked is not self._drawn:
                self.tab.form = await asyncio.to_thread(self.prepare, checked)
            if self._drawn is None:
                with self._body:
                    self.build()
            self._drawn = checked
            self.draw(self.tab.form)
        self._shown = state
        view = checked.view
        only = [
            view.difficulty and f'"{view.difficulty}"',
            counted(view.seats, "astronaut") if view.seats else None,
        ]
        self._layer.text = (
            f"What you change now applies only to {' with '.join(filter(None, only))}."
        )
        self._layer.set_visibility(any(only))


class Lists(FormScreen):
    """Each list with its title and a line about it."""

    def __init__(self, lists: Sequence[tuple[KeyPath, str, str]], tab: Tab) -> None:
        super().__init__(tab)
        self._lists = lists

    def build(self) -> None:
        self._rows = {}
        for path, title, note in self._lists:
            with box("", "section"):
                heading(title, note)
                self._rows[path] = Rows(self.tab, "rows")

    def draw(self, form: Form) -> None:
        for path, rows in self._rows.items():
            shape = form.shape.at(*path)
            if shape.is_list:
                rows.show([form.field(path)], "")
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
    """For something new that needs its name first."""

    def submit() -> object:
        text, name.value = (name.value or "").strip(), ""
        return on_name(text) if text else name.run_method("focus")

    with box("actions"):
        name = ui.input(placeholder=f"Name of a new {label}").props("dense outlined maxlength=200")
        labelled(name, f"Name of a new {label}").on("keydown.enter", submit)
        button(f"Add {label}", submit, icon="add")


class MissionScreen(FormScreen):
    """It also has every key that no other screen holds, such as a new or a misspelt one."""

    FIRST = ("name", "text", "sols", "astronauts", "target", "threshold")

    def __init__(self, elsewhere: set[str | int], tab: Tab) -> None:
        super().__init__(tab)
        self._elsewhere = {*elsewhere, "counters", "format", "game", "extends", "add", "edit"}
        self._elsewhere |= {"difficulty", "crew_size"}

    def build(self) -> None:
        heading("Mission")
        self._rows = Rows(self.tab, "rows")
        self._goal = Html()
        with box("", "section"):
            heading(
                "Counters",
                "Quantities of your own, such as a drill's depth. Effects and objectives can use "
                "them.",
            )
            self._counters = Rows(self.tab, "rows side-by-side")
            name_box("counter", self._add_counter)
        with box("", "section"):
            heading(
                "Difficulties",
                "Choose one in the bar above, and what you then change applies to it alone.",
            )
            self._difficulties = ui.label()
            name_box("difficulty", self._add_difficulty)
        with box("", "section"):
            heading("Decks to build on")
            self._parent = ui.label()
            self._standard = button("Use the standard decks", self._use_standard)

    def draw(self, form: Form) -> None:
        family = self.desk.now.draft.family
        assert family
        keys = [*self.FIRST, *form.shape.keys, *form.document.table]
        keys = [key for key in keys if key != "position" or form.document.get(key)]
        fields = [form.field((key,)) for key in dict.fromkeys(keys) if key not in self._elsewhere]
        self._rows.show(fields, "", 0)
        self._goal.show(tag("p.preview", form.lexicon.words(())))
        counters = form.node(("counters",))
        fields = [form.field(("counters", name)) for name in (counters.table if counters else ())]
        self._counters.show([replace(each, is_main=False) for each in fields], "Counter", 1)
        self._difficulties.text = f"It has {listed(family.difficulties) or 'none yet'}."
        parents = [file.path.name for file in family.lineage[:-1]]
        self._parent.text = (
            f"It builds on {listed(parents)}." if parents else "It has only its own decks."
        )
        self._standard.set_visibility(not parents)

    async def _add_counter(self, name: str) -> None:
        def add(editor: Editor) -> None:
            if (counters := editor.document.get("counters")) and counters.find(name):
                raise InputError(f'There is already a counter "{name}".')
            editor.set(("counters", name), _NEW_COUNTER)

        self.tab.wanted = ("counters", name)
        await self.tab.edit(f"Counter {name} added", add)

    async def _add_difficulty(self, name: str) -> None:
        if await self.tab.edit(f"Difficulty {name} added", lambda e: e.start_difficulty(name)):
            await self.desk.look_at(self.desk.view._replace(difficulty=name))

    async def _use_standard(self) -> None:
        await self.tab.edit("Builds on the standard decks", lambda e: e.set_parent("standard"))
