"""What a study found, with a click to apply each change that it played."""

import asyncio
import base64
import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.editing import Editor
from martians_sim.studies.conduct import Drawn
from martians_sim.studies.explain import Explanation
from martians_sim.studies.ranges import point_words
from martians_sim.studies.sweep import Sweep
from martians_sim.studies.tune import Tuning
from martians_sim.words import capitalised
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.plain_words import PlainWords
from martians_sim.workbench.screens.tab import Tab
from martians_sim.workbench.screens.widgets import Html, box, button, labelled

_MOST_POINTS = 60


@dataclass(frozen=True)
class _Finding:
    """A change that a study has played."""

    label: str
    figures: Content
    overrides: Mapping[str, Any]


@dataclass(frozen=True)
class Answer:
    tab: Tab
    asked: Checked
    result: Drawn
    words: PlainWords

    def show(self) -> None:
        result = self.result
        headline, *rest = (self.words.sentence(line).replace("`", "") for line in result.answer)
        notes = (tag("p.note", remark) for remark in result.conditions.remarks)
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
            drawn = self.words.for_its_chart(result) if isinstance(result, Sweep) else result
            ui.timer(0, partial(_draw_chart, Html().classes("chart"), drawn), once=True)
            if isinstance(result, Sweep) and len(result.points) <= _MOST_POINTS:
                self._offer("Each value", list(_points(result)))
            else:
                listings = map(self.words.listing, result.listings(full=True))
                Html().classes("prose").show(joined(map(figures.table, listings)))
        ui.label(f"{capitalised(', '.join(result.facts))}.").classes("note")

    def _offer(self, title: str, findings: list[_Finding], note: str = "") -> None:
        with box("findings"):
            if title:
                box("", "h3", title)
            for each in (replace(one, label=self.words.sentence(one.label)) for one in findings):
                with box("finding"):
                    Html().show(joined([tag("span", each.label), each.figures]))
                    labelled(
                        button("Apply", partial(self._apply, each), "chip"), f"Apply: {each.label}"
                    )
            ui.label(note).classes("note")

    async def _apply(self, finding: _Finding) -> None:
        """At the difficulty and crew size that were asked about, and only if its figure holds."""

        def change(editor: Editor) -> None:
            before, promised = editor.draft, Editor(self.asked.draft, self.asked.view)
            apply_overrides(promised, finding.overrides)
            wanted = Checked(promised.draft, promised.view).rules
            if Checked(before, editor.view).rules == wanted:
                raise InputError("The scenario is like that already.")
            with contextlib.suppress(InputError):
                apply_overrides(editor, finding.overrides)
            if Checked(editor.draft, editor.view).rules != wanted:
                raise InputError(
                    "The scenario has changed since this was asked. Undo, or ask again."
                )

        if await self.tab.edit(finding.label, change, seen=self.asked):
            await self.tab.desk.look_at(self.asked.view)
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
