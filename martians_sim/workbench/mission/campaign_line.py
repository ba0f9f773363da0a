"""A campaign as a line of missions: their win rates, their order and their conditions."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.paths import path_from
from martians_sim.files.tree import Node
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.campaign.findings import CampaignFindings
from martians_sim.games.first_martians.campaign.model import ENTRY_KEYS
from martians_sim.games.first_martians.campaign.results import MissionResult
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario import mission_list
from martians_sim.scenario.campaigns import entries_of
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.fields import Field, Form
from martians_sim.workbench.forms.controls import remarks_markup
from martians_sim.workbench.forms.groups import Keys, Rows
from martians_sim.workbench.forms.typed import as_cell
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.campaign_files import missions_to_add, new_mission, open_mission
from martians_sim.workbench.mission.form_screens import FormScreen, name_box
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import (
    Html,
    box,
    button,
    dropdown,
    heading,
    icon_button,
    labelled,
    set_class,
)

_NOTE = (
    "On arrival: won by the crews who reach it, with what they carry, in any of their tries. "
    "Alone: won in one try from its own set-up. Each has its 95% interval."
)


class _Stop:
    """One mission of the line."""

    def __init__(self, tab: Tab, field: Field, title: str) -> None:
        self._tab = tab
        with box("stop", "li") as self.root:
            with box("head"):
                self._name = Html().classes("what")
                self._open = button("Open", lambda: open_mission(tab, self._index), "chip", "edit")
                self._up = icon_button("arrow_upward", "", lambda: self._swap(-1))
                self._down = icon_button("arrow_downward", "", lambda: self._swap(1))
                self._remove = icon_button("delete_outline", "", self._take_out)
            self.rates = Html().classes("rates")
            self._toggle = button("", self._fold, "chip", "alt_route")
            self._remarks = Html().classes("remarks")
            with box("body") as self._body:
                box("hint", text="It is skipped unless all of these hold on what is carried.")
                self._keys = Keys(tab)
        self.show(field, title)

    def fits(self, field: Field) -> bool:
        return True

    def focus(self) -> None:
        self._tab.focus(self.root, ".body input, .offers button")

    def show(self, field: Field, title: str) -> None:
        form, self._field, self._index = self._tab.form, field, int(field.path[-1])
        name, count = field.label, len(entries_of(form.document))
        is_branch = any(each.is_written for each in field.children)
        badge = tag("span.badge", "Branch") if is_branch else None
        words = tag("span.words", " ".join(field.words))
        self._name.show(joined([tag("b", name), badge, words]))
        self.root.props["data-number"] = self._index + 1
        set_class(self.root, "branch", is_branch)
        labelled(self._open, f"Open {name}")
        is_own = mission_list.has_own_list(form.checked.draft)
        for control, label, can in (
            (self._up, f"Play {name} earlier", self._index > 0),
            (self._down, f"Play {name} later", self._index < count - 1),
            (self._remove, f"Take {name} out of the campaign", count > 1),
        ):
            labelled(control, label, tip=True).set_enabled(can).set_visibility(is_own)
        is_open = form.is_open(field.path)
        self._toggle.text = "Conditions" if is_branch else "Make it a branch"
        self._toggle.props["aria-expanded"] = str(is_open).lower()
        labelled(self._toggle, f"{self._toggle.text}: {name}")
        self._toggle.set_visibility(is_own and (is_branch or self._index > 0))
        self._body.set_visibility(is_open and is_own and (is_branch or self._index > 0))
        errors = [each for each in form.remarks(field.path) if each.is_error]
        shown = field.remarks if is_open else dict.fromkeys([*field.remarks, *errors[:1]])
        self._remarks.show(remarks_markup([*shown]))
        self._keys.show(replace(field, remarks=[]), name)

    def _fold(self) -> None:
        self._tab.expanded ^= {self._field.path}
        self._tab.redraw()

    async def _arrange(self, label: str, change: Callable[[Editor], None]) -> bool:
        """Entries go by their place, so nothing is done if the list is not the one that is seen."""
        seen = self._tab.form.checked

        def files(document: Node) -> list[object]:
            return [each.table.get("file", each).plain() for each in entries_of(document)]

        def checked(editor: Editor) -> None:
            if files(editor.document) != files(seen.draft.document(seen.view)):
                raise InputError("The list has changed meanwhile, so it is left as it is.")
            change(editor)

        self._tab.expanded.clear()
        return await self._tab.edit(label, checked)

    async def _swap(self, way: int) -> None:
        label = f"{self._field.label} moved {'earlier' if way < 0 else 'later'}"
        first = min(self._index, self._index + way)
        await self._arrange(label, partial(mission_list.swap_missions, index=first))

    async def _take_out(self) -> None:
        name, change = self._field.label, partial(mission_list.remove_mission, index=self._index)
        if await self._arrange(f"{name} taken out", change):
            self._tab.say(f"{name} is out of the campaign. Its file is kept. Undo puts it back.")


class LineScreen(FormScreen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._rated: object = None
        self._offered: dict[str, str] = {}

    def build(self) -> None:
        heading("Missions", _NOTE)
        self._problems = Html()
        self._line = Rows(self.tab, "line", _Stop)
        self._line.root.tag = "ol"
        with box("form") as self._adding:
            name_box("mission", self._add_new)
            self._others = dropdown({}, with_input=True).classes("adding")
            labelled(self._others, "Add a mission that you have")
            self._others.props('placeholder="Or add one that you have…"')
            self._others.on_value_change(lambda event: event.value and self._add(event.value))
            ui.timer(0, self._offer_others, once=True)
        with box("", "section") as self._changed:
            heading(
                "What the campaign changes in its missions",
                "In the campaign, these hold whatever the missions themselves say.",
            )
            self._overrides = box()
        self._findings = Html("section").classes("answer prose")

    def prepare(self, checked: Checked) -> Form:
        form = super().prepare(checked)
        if entries := entries_of(form.document):  # a mission's own keys have their own screens
            own = [each.without(*each.table.keys() - ENTRY_KEYS) for each in entries]
            form.document = form.document.with_node(MISSIONS, Node(own, entries[0].place))
        return form

    def draw(self, form: Form) -> None:
        fields = []
        for number in range(len(entries_of(form.document))):
            field = form.field(path := (*MISSIONS, number))
            field.children = [e for e in field.children if e.path[-1] not in ("file", "name")]
            fields.append(replace(field, words=form.hints.words(path)))
        self._line.show(fields, "")
        self._problems.show(remarks_markup(form.remarks(MISSIONS, deep=False)))
        self._adding.set_visibility(mission_list.has_own_list(form.checked.draft))
        overrides = [*mission_list.overrides_in(form.checked.draft)]
        self._changed.set_visibility(bool(overrides))
        with self._overrides.clear():
            for each in overrides:
                self._override(form, each)

    def _override(self, form: Form, override: mission_list.Override) -> None:
        title = form.hints.title(override.key)
        title = title if override.key[:2] == MISSIONS else f"Every mission: {title}"
        title += f", for {override.view.words}" * bool(override.view.words)
        values = override.value if isinstance(override.value, list) else [override.value]
        names = [each.get("name", "") if isinstance(each, dict) else each for each in values]
        words = as_cell([form.hints.name_label(e) if isinstance(e, str) else e for e in names])
        change = partial(mission_list.remove_override, override=override)
        with box("finding"):
            Html().show(joined([tag("span", title), tag("b", words or "none")]))
            icon_button(
                "close", f"Reset {title}", partial(self.tab.edit, f"{title}: reset", change)
            )

    async def _offer_others(self) -> None:
        self._offered = await asyncio.to_thread(missions_to_add, self.opened.file)
        self._others.set_options(self._offered)

    async def _add(self, file: str) -> None:
        self._others.value = None
        label = f"{self._offered.get(file, file).partition(' · ')[0]} added"
        await self.tab.edit(label, partial(mission_list.add_mission, file=file))

    async def _add_new(self, name: str) -> None:
        """It builds on what the last mission does, so that the two agree about the crew."""
        file, made = self.opened.file, list[Path]()

        def add(editor: Editor) -> None:
            if not made:  # the edit is tried again if another program saves meanwhile
                made.append(new_mission(file, editor.draft, name))
            mission_list.add_mission(editor, path_from(file.path.parent, made[0]))

        await self.tab.edit(f"{name} added", add)
        await self._offer_others()

    async def refresh(self) -> None:
        await super().refresh()
        opened = self.opened
        is_current = opened.now is self._drawn and not (opened.waiting or opened.read_error)
        scenario = opened.now.scenario if is_current else None
        batch = opened.figures().batch if scenario else None
        if self._drawn is None or self._rated == (state := (self._drawn, batch)):
            return
        results: dict[int, MissionResult] = {}
        findings: Content = None
        if scenario and batch:
            run = batch.run(scenario)
            found = run.findings
            assert isinstance(found, CampaignFindings)
            results = {e.number: e for e in await asyncio.to_thread(lambda: found.missions)}
            if not batch.is_provisional:
                verdict = await asyncio.to_thread(lambda: run.verdict)
                lines = verdict.findings[bool(scenario.spec.target) :]
                findings = (
                    tag("h3", "What the campaigns show"),
                    [tag("p", line) for line in lines],
                    [*map(figures.table, verdict.listings[1:])],
                )
            if opened.waiting or opened.now is not self._drawn:
                return
        self._rated = state
        is_settled = bool(batch and not batch.is_provisional)
        self._line.root.props["data-stage"] = "settled" if is_settled else "provisional"
        for number, stop in enumerate(self._line.widgets, 1):
            assert isinstance(stop, _Stop)
            result = results.get(number)
            is_past = batch and not result
            stop.rates.show(
                tag("p.note", "The group is past this one.")
                if is_past
                else _rates(result, "-" if is_settled or not scenario else "…")
            )
        self._findings.show(joined(findings))


def _rates(result: MissionResult | None, lacking: str) -> str:
    shares = (result.reached, result.win_rate, result.alone) if result else (None,) * 3
    return joined(
        tag(
            "div",
            tag("span", label),
            tag("b", share.value_as_percent() if share else lacking),
            tag("small", share.interval_as_percent() if share else "\xa0"),
            tag("div.track", tag("i", style=f"width:{share.value if share else 0:.1%}")),
        )
        for label, share in zip(("Reached by", "On arrival", "Alone"), shares, strict=True)
    )
