"""A campaign's own keys, and where a real group stands in it."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.games.positions import WrittenPosition
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.positions import position_text, resumable
from martians_sim.workbench.fields import Form
from martians_sim.workbench.forms.groups import Keys, Rows
from martians_sim.workbench.mission.campaign_hints import BETWEEN, CARRY
from martians_sim.workbench.mission.form_screens import FormScreen
from martians_sim.workbench.mission.overview import Difficulties
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, button, heading

_OWN = (("name",), ("text",), ("astronauts",), ("target",), ("campaign", "tries"), CARRY, BETWEEN)
_HINTS = {
    "name": "",
    "tries": "A lost mission is tried again from the same start, until these run out (K5).",
    "astronauts": "For every mission.",
    "target": "The share of whole campaigns that should be won.",
}


class CampaignScreen(FormScreen):
    def build(self) -> None:
        heading("Campaign")
        self._rows = Rows(self.tab, "rows")
        self._difficulties = Difficulties(self.tab)

    def draw(self, form: Form) -> None:
        paths = [path for path in _OWN if path != ("astronauts",) or not self.opened.view.seats]
        fields = [form.field(path) for path in paths]
        self._rows.show(
            [replace(e, hint=_HINTS.get(str(e.path[-1]), e.hint)) for e in fields], "", 0
        )
        self._difficulties.show(form)


class GroupScreen(FormScreen):
    """A group's standing gets a file of its own, so that the design's verdict stays as it is."""

    def build(self) -> None:
        heading(
            "A real group",
            "Enter what a group takes into its next mission, after the effects between missions. "
            "The verdict then gives its odds for the rest.",
        )
        with box("form") as self._none:
            ui.label("Each group gets a file of its own, which follows your edits to the campaign.")
            with box("actions"):
                self._new = button("Enter a group", self._enter, "main", "group_add")
                file = self.opened.file
                stem = Path(file.name).with_suffix("").as_posix()
                for name in sorted(file.workspace.scenarios()):
                    if name.startswith(f"{stem}-group"):
                        button(name, partial(self.tab.open_file, name, "group", comes_back=True))
        with box("form") as self._entered:
            self._keys = Keys(self.tab)

    def draw(self, form: Form) -> None:
        has_position = form.node(("position",)) is not None
        self._none.set_visibility(not has_position)
        self._entered.set_visibility(has_position)
        self._new.set_enabled(bool(form.checked.scenario))
        if has_position:
            self._keys.show(form.field(("position",)), "")

    async def _enter(self) -> None:
        def blank(scenario: Scenario) -> WrittenPosition:
            game = scenario.simulator
            return resumable(scenario, game.engine(scenario.spec, game.crews[0])).first_position()

        if scenario := self.opened.now.scenario:
            self._new.disable()
            position = await asyncio.to_thread(blank, scenario)
            await open_position(self.tab, scenario, replace(position, slug="group"), "group")
            self._new.enable()


async def open_position(
    tab: Tab, scenario: Scenario, position: WrittenPosition, screen: str
) -> None:
    """Write it as a new file beside the campaign, and go there."""
    file = tab.opened.file
    try:
        text = position_text(scenario, position, file.path.resolve().parent)
        name = file.workspace.create(f"{Path(file.name).stem}-{position.slug}", text, file.name)
    except InputError as error:
        tab.say(error.message, is_bad=True)
    else:
        await tab.open_file(name, screen, comes_back=True)
