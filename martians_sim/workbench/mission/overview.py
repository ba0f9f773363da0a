"""The mission as a whole: its length and target, its counters, and its difficulties."""

from dataclasses import replace

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.report.web.markup import tag
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_a_clash
from martians_sim.words import listed
from martians_sim.workbench.fields import PLAIN_TEXT, Field, Form, Kind
from martians_sim.workbench.forms.groups import Rows
from martians_sim.workbench.mission.form_screens import FormScreen, name_box
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, heading

_NEW_COUNTER = 5


class _DifficultyName(Field):
    def erase(self, editor: Editor) -> None:
        editor.drop_difficulty(str(editor.follow(self.path)[1]))

    @property
    def is_a_name(self) -> bool:
        return True


class Difficulties:
    def __init__(self, tab: Tab) -> None:
        with box("", "section"):
            heading(
                "Difficulties",
                "Choose one in the bar above, and what you then change applies to it alone.",
            )
            self._rows = Rows(tab, "rows")
            name_box("difficulty", tab.add_difficulty)

    def show(self, form: Form) -> None:
        """A campaign's are listed without those that only its missions have."""
        family = form.checked.draft.family
        assert family
        difficulties = [
            _DifficultyName(
                ("difficulty", name, "name"),
                Kind.TEXT,
                f"Difficulty {number}",
                PLAIN_TEXT,
                name,
                is_written=True,
                is_main=False,
            )
            for number, name in enumerate(family.tables("difficulty"), 1)
        ]
        self._rows.show(difficulties, "")


class MissionScreen(FormScreen):
    """The top-level keys, with any that no other screen holds, such as a misspelt one."""

    FIRST = ("name", "text", "sols", "astronauts", "target", "threshold")

    def __init__(self, elsewhere: set[str | int], tab: Tab) -> None:
        super().__init__(tab)
        self._elsewhere = {*elsewhere, "counters"}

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
        self._difficulties = Difficulties(self.tab)
        with box("", "section"):
            heading("Decks to build on")
            self._parent = ui.label()
            with box("actions"):
                self._standard = button("Use the standard decks", self._use_standard)

    def draw(self, form: Form) -> None:
        family = self.opened.now.draft.family
        assert family
        keys = [*self.FIRST, *form.shape.keys, *form.document.table]
        keys = [key for key in keys if key != "position" or form.document.get(key)]
        keys = [key for key in keys if key != "astronauts" or not self.opened.view.seats]
        fields = [form.field((key,)) for key in dict.fromkeys(keys) if key not in self._elsewhere]
        self._rows.show(fields, "", 0)
        self._goal.show(tag("p.preview", form.hints.words(())))
        counters = form.node(("counters",))
        names = counters.table if counters else ()
        self._counters.show([self._counter(form, name) for name in names], "Counter")
        self._difficulties.show(form)
        parents = [file.path.name for file in family.lineage[:-1]]
        self._parent.text = (
            f"It builds on {listed(parents)}." if parents else "It has only its own decks."
        )
        self._standard.set_visibility(not parents)

    def _counter(self, form: Form, name: str) -> Field:
        counter = replace(form.field(path := ("counters", name)), is_main=False)
        counter.children.append(
            Field((*path, "name"), Kind.TEXT, "Name", PLAIN_TEXT, name, is_written=True)
        )
        return counter

    async def _add_counter(self, name: str) -> None:
        def add(editor: Editor) -> None:
            if (counters := editor.document.get("counters")) and counters.find(name):
                raise InputError(f'There is already a counter "{name}".')
            editor.set(("counters", name), _NEW_COUNTER)
            refuse_a_clash(editor, ("counters", name))

        if await self.tab.edit(f"Counter {name} added", add):
            self.tab.reveal(("counters", name))

    async def _use_standard(self) -> None:
        await self.tab.edit("Builds on the standard decks", lambda e: e.set_parent("standard"))
