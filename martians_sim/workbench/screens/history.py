"""Each edit, with what it did to the win rate."""

import time
from dataclasses import replace

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.campaigns import CampaignFamily
from martians_sim.scenario.commands import scenario_command
from martians_sim.words import counted
from martians_sim.workbench.batch_runner import Figures, batch_options
from martians_sim.workbench.history import MOST_VERSIONS, Checked, Version
from martians_sim.workbench.screens.changes import change_markup
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import (
    Command,
    Html,
    box,
    button,
    heading,
    labelled,
    set_class,
)

_LONGEST_LABEL = 140


class _Row:
    def __init__(self, tab: Tab, version: Version) -> None:
        self._opened, self._version = tab.opened, version
        self._state: object = None
        with box("version", "li") as self.root:
            self._words = Html().classes("what")
            self._back = button(
                "Go here", lambda: tab.attempt(tab.opened.go_to(lambda _: version)), "chip"
            )
            self._pin = button("Pin", lambda: tab.opened.pin(version), "chip", "push_pin")
        labelled(self._back, f"Go to: {version.label}")
        labelled(self._pin, f"Pin: {version.label}")

    def show(self, *, is_undone: bool) -> None:
        opened, version = self._opened, self._version
        compared = version.compared(opened.view)
        (_, view), (own, *earlier) = compared[0], (opened.figures(*each) for each in compared)
        is_current, is_pinned = version is opened.history.current, version is opened.history.pinned
        checked, played = version.checks.get(view), [each.state for each in (own, *earlier)]
        state = (played, checked, version.parent, is_current, is_pinned, is_undone)
        if state == self._state:
            return
        self._state = state
        change = own.change_from(earlier[0]) if earlier else None
        clock = time.strftime("%H:%M:%S", time.localtime(version.made))
        badges = {
            "Current": is_current,
            "Pinned": is_pinned,
            "Undone": is_undone,
            f"For {version.view.words}": bool(version.view.words),
        }
        marks = (tag("span.badge", words) for words, holds in badges.items() if holds)
        edit = tag("div", tag("b", _brief(version.label)), tag("small", clock, marks))
        where = view.words and f"Played for {view.words}. "
        against = f"Against “{_brief(version.parent.label)}”" if version.parent else ""
        effect = tag(
            "div",
            _estimate(own, checked),
            change_markup(change) if change else None,
            tag("p.note", where, against),
        )
        set_class(self.root, "undone", is_undone)
        self._words.show(joined([edit, effect]))
        set_class(self.root, "current", is_current)
        self._back.set_enabled(not is_current)
        self._pin.set_enabled(not is_pinned)


def _brief(label: str) -> str:
    return label[:_LONGEST_LABEL] + "…" * (len(label) > _LONGEST_LABEL)


def _estimate(figures: Figures, checked: Checked | None) -> Content:
    if batch := figures.batch:
        value, interval = batch.metric.level_parts(batch.level)
        mark = ", provisional" * batch.is_provisional
        return tag("p", tag("b", value), " ", tag("small", interval + mark))
    if checked and (figures.failure or not checked.scenario):
        return tag("p.error", "Cannot be played")
    is_refereed = checked and checked.scenario and checked.scenario.has_record
    return None if is_refereed else tag("p.note", "Not played yet")


class HistoryScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading(
            "History",
            "Each edit against the version that it changed, on the same luck. Going back loses "
            "nothing. The history lasts until the workbench is closed.",
        )
        self._list, self._rows = box("versions", "ol"), dict[Version, _Row]()
        self._forgotten = ui.label().classes("note")
        with box("actions"):
            button("Save the pinned version as a file", self._save_pinned, icon="save")
        self._command = Command("The difference from it, in a terminal")

    async def refresh(self) -> None:
        history = self.opened.history
        self.opened.measure_history()
        for version in self._rows.keys() - history.versions:
            self._rows.pop(version).root.delete()
        in_effect = {history.current, *history.current.ancestors()}
        for version in history.versions:
            if version not in self._rows:
                with self._list:
                    self._rows[version] = _Row(self.tab, version)
                self._rows[version].root.move(target_index=0)
            self._rows[version].show(is_undone=version not in in_effect)
        gone = f"{counted(history.forgotten, 'older edit')} left out: it keeps {MOST_VERSIONS}."
        self._forgotten.text = gone * bool(history.forgotten)

    def _save_pinned(self) -> None:
        file, scenario = self.opened.file, self.opened.now.scenario
        draft, view = self.opened.history.pinned.draft, self.opened.view
        is_campaign = isinstance(draft.family, CampaignFamily)
        try:
            # A campaign's text alone would go on following the edits to its missions.
            text = draft.scenario(view).to_toml() if is_campaign else draft.text
            copy = file.workspace.create(f"{file.path.stem} pinned", text, beside=file.name)
        except InputError as error:
            self.tab.say(str(error), is_bad=True)
            return
        self.tab.say(f"Saved as {copy}.")
        if scenario and not (scenario.has_record or (is_campaign and view.difficulty)):
            pinned, crew = replace(scenario, source=copy), scenario.simulator.default_crew
            options = batch_options(self.opened.figures().settled)
            self._command.show(scenario_command("compare", pinned, crew, scenario.source, *options))
