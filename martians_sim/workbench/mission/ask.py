"""The studies: a question, its progress, its answer, and a click to apply what it found."""

import asyncio
import base64
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.commands import scenario_command
from martians_sim.studies.conduct import Drawn
from martians_sim.studies.explain import Explanation, explain
from martians_sim.studies.learn import learn
from martians_sim.studies.ranges import point_words
from martians_sim.studies.rate import rate
from martians_sim.studies.sweep import Sweep, sweep
from martians_sim.studies.tune import Tuning, tune
from martians_sim.target import target_words
from martians_sim.words import capitalised
from martians_sim.workbench.forms.typed import as_target
from martians_sim.workbench.inquiries import Inquiry
from martians_sim.workbench.mission.ranges import Ranges, in_plain_words
from martians_sim.workbench.monitor import SEED
from martians_sim.workbench.screens.tab import Screen, Tab
from martians_sim.workbench.screens.widgets import Command, Html, box, button, heading, labelled

_MOST_POINTS = 60


@dataclass(frozen=True)
class _Question:
    title: str
    note: str
    study: Callable[..., Drawn]
    most_keys: int = 0


_QUESTIONS = {
    "explain": _Question(
        "What matters?", "Tries every small change, and ranks them. About 15 seconds.", explain
    ),
    "learn": _Question(
        "How is it won?", "The veteran crew works it out, and tells. About a minute.", learn
    ),
    "rate": _Question(
        "Is it fair?", "Every crew size, skill and difficulty. A few minutes, the first time.", rate
    ),
    "sweep": _Question(
        "What if?", "The win rate for each value of one thing, or of two.", sweep, 2
    ),
    "tune": _Question(
        "Hit my target",
        "Finds the smallest change that does, in the ranges that you allow.",
        tune,
        4,
    ),
}


@dataclass(frozen=True)
class _Finding:
    """A change that a study has played."""

    label: str
    figures: Content
    overrides: Mapping[str, Any]


class AskScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading("Ask")
        self._name = next(reversed(self.desk.inquiries), "explain")
        with box("segments").props("role=group aria-label=Questions"):
            self._choices = {
                name: button(each.title, partial(self._choose, name))
                for name, each in _QUESTIONS.items()
            }
        self._note = ui.label()
        self._ranges = Ranges(tab)
        self._target = (
            ui.input("Target", placeholder="40%, or 35% to 45%")
            .props("dense outlined stack-label")
            .classes("paper")
        )
        if (scenario := self.desk.now.scenario) and scenario.spec.target:
            self._target.value = target_words(scenario.spec.target)
        with box("actions"):
            self._ask = button("Ask", self._start, "main", "play_arrow")
            self._cancel = button("Cancel", lambda: self.desk.inquiries[self._name].cancel.set())
            self._bar = labelled(ui.linear_progress(0, show_value=False, size="8px"), "Progress")
            self._progress = ui.label().classes("note")
        self._outdated = box(
            "notice", text="This answer is about another version. Ask again for this one."
        )
        self._answer = box("answer").props("aria-live=polite")
        self._shown: object = None
        self._plainly: Callable[[str], str] = str
        self._choose(self._name)

    def _choose(self, name: str) -> None:
        self._name = name
        for each, choice in self._choices.items():
            choice.props["aria-pressed"] = str(each == name).lower()
        self._note.text = _QUESTIONS[name].note
        self._ranges.allow(_QUESTIONS[name].most_keys)
        self._target.set_visibility(name == "tune")
        self.desk.notify()

    def _settings(self) -> tuple[list[Any], list[str]]:
        """As the study's arguments, and as the command's options."""
        if not _QUESTIONS[self._name].most_keys:
            return [], []
        vary = self._ranges.chosen()
        options = [word for key, span in vary.items() for word in ("--vary", f"{key}={span}")]
        if self._name != "tune":
            return [vary], options
        target = target_words(as_target(self._target.value or "")).replace(" to ", "..")
        return [vary, target], [*options, "--target", target]

    def _start(self) -> None:
        name, checked = self._name, self.desk.now
        if (scenario := checked.scenario) is None:
            return
        try:
            arguments, options = self._settings()
        except InputError as error:
            self.tab.say(str(error), is_bad=True)
            return
        command = scenario_command(
            name, scenario, scenario.simulator.default_crew, *options, "--seed", SEED
        )
        study = partial(_QUESTIONS[name].study, scenario, *arguments, seed=SEED)
        self.desk.inquiries.pop(name, None)
        self.desk.inquiries[name] = Inquiry(study, checked, command, self.desk.notify_soon)
        self.desk.notify()

    async def refresh(self) -> None:
        desk, inquiry = self.desk, self.desk.inquiries.get(self._name)
        is_running = bool(inquiry and inquiry.is_running)
        self._ask.set_enabled(bool(desk.now.scenario) and not (is_running or desk.waiting))
        for part in (self._cancel, self._bar, self._progress):
            part.set_visibility(is_running)
        await self._ranges.refresh()
        if inquiry and is_running:
            played, expected = inquiry.progress
            self._bar.value = played / max(1, expected)
            self._progress.text = f"{played:,} games played" if played else "Getting ready…"
        is_outdated = bool(inquiry and (desk.waiting or not inquiry.is_about(desk.now)))
        self._outdated.set_visibility(
            is_outdated and bool(inquiry and (inquiry.result or is_running))
        )
        self._answer.classes("outdated" * is_outdated, remove="outdated")
        if self._shown != (inquiry, is_running):
            self._shown = (inquiry, is_running)
            with self._answer.clear():
                if inquiry and not is_running:
                    self._show(inquiry)

    def _show(self, inquiry: Inquiry) -> None:
        if (result := inquiry.result) is None:
            Html().show(tag("p.error", inquiry.failure or "A fault in martians-sim stopped it."))
            return
        self._plainly = in_plain_words(result.scenario)
        headline, *rest = (self._plainly(line).replace("`", "") for line in result.answer)
        notes = (
            tag("p.note", remark.replace("`run`", "The verdict"))
            for remark in result.conditions.remarks
        )
        Html().classes("prose").show(
            joined([tag("h3", headline), (tag("p", line) for line in rest), notes])
        )
        if isinstance(result, Tuning):
            tuned = _tuned(result)
            self._offer("", [tuned] if tuned.overrides else [])
        if isinstance(result, Explanation):
            for title, findings, note in _levers(result):
                self._offer(title, findings, note)
        else:
            ui.timer(0, partial(_draw_chart, Html().classes("chart"), result), once=True)
            if isinstance(result, Sweep) and len(result.points) <= _MOST_POINTS:
                self._offer("Each value", list(_points(result)))
            else:
                Html().classes("prose").show(joined(map(figures.table, result.listings(full=True))))
        ui.label(f"{capitalised(', '.join(result.facts))}.").classes("note")
        Command().show(inquiry.command)

    def _offer(self, title: str, findings: list[_Finding], note: str = "") -> None:
        with box("findings"):
            if title:
                box("", "h3", title)
            for each in (replace(one, label=self._plainly(one.label)) for one in findings):
                with box("finding"):
                    Html().show(joined([tag("span", each.label), each.figures]))
                    labelled(
                        button("Apply", partial(self._apply, each), "chip"), f"Apply: {each.label}"
                    )
            ui.label(note).classes("note")

    async def _apply(self, finding: _Finding) -> None:
        if await self.tab.edit(
            finding.label, lambda editor: apply_overrides(editor, finding.overrides)
        ):
            self.tab.say("Applied. Undo takes it back.")


async def _draw_chart(place: Html, result: Drawn) -> None:
    from martians_sim.report.web.page import svg

    picture = await asyncio.to_thread(lambda: svg(result.chart()))
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
    place.show(tag("img", src=source, alt=f"Chart: {result.question} Its figures are below."))


def _tuned(result: Tuning) -> _Finding:
    axes = [axis for axis in result.axes if result.values[axis.key] != axis.current]
    values = {axis.key: result.values[axis.key] for axis in axes}
    return _Finding(
        point_words(axes, values), tag("b", result.metric.level_words(result.after.mean)), values
    )


def _levers(result: Explanation) -> Iterator[tuple[str, list[_Finding], str]]:
    largest = max((max(-e.difference.low, e.difference.high) for e in result.effects), default=1)
    for group in result.groups(full=False):
        findings = [
            _Finding(
                each.lever.label,
                (
                    figures.swing(each.difference, largest),
                    tag(
                        "b" if each.is_clear else "small",
                        result.metric.change_words(each.difference, unit=False),
                    ),
                ),
                each.lever.overrides,
            )
            for each in group.effects
        ]
        note = group.note.replace(
            "The PDF report lists all.", "The command below lists all, with --report."
        )
        yield f"{group.title}: change in points, with its interval", findings, note


def _points(result: Sweep) -> Iterator[_Finding]:
    for point in result.points:
        if point.measured:
            standing = result.metric.standing_words(result.standing(point.measured))
            words = (
                tag("small", standing),
                tag("b", result.metric.level_words(point.measured.mean)),
            )
            yield _Finding(point_words(result.axes, point.values), words, point.values)
