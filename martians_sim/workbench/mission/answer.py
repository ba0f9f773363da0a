"""Shows a study's result, with a button to apply each change that it played."""

import asyncio
import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.editing import Editor
from martians_sim.studies.results.explain import Explanation
from martians_sim.studies.results.study import Study
from martians_sim.studies.results.sweep import Sweep
from martians_sim.studies.results.tune import Tuning
from martians_sim.words import capitalised
from martians_sim.workbench.history import Checked
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, labelled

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
    result: Study

    def show(self) -> None:
        result = self.result
        headline, *rest = map(_with_code, result.answer)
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
            ui.timer(0, partial(_draw_chart, Html().classes("chart"), result), once=True)
            if isinstance(result, Sweep) and len(result.points) <= _MOST_POINTS:
                self._offer("Each value", list(_points(result)))
            else:
                listings = result.listings(full=True)
                Html().classes("prose").show(joined(map(figures.table, listings)))
        ui.label(f"{capitalised(', '.join(result.facts))}.").classes("note")

    def _offer(self, title: str, findings: list[_Finding], note: str = "") -> None:
        with box("findings"):
            if title:
                box("", "h3", title)
            for each in findings:
                with box("finding"):
                    Html().show(joined([tag("span", each.label), each.figures]))
                    labelled(
                        button("Apply", partial(self._apply, each), "chip"), f"Apply: {each.label}"
                    )
            ui.label(note).classes("note")

    async def _apply(self, finding: _Finding) -> None:
        """Apply a change in the view that was studied, if that gives the rules that were played."""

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
            await self.tab.opened.set_view(self.asked.view)
            self.tab.say("Applied. Undo takes it back.")


def _with_code(sentence: str) -> Content:
    """Backticks mark code, as in Markdown."""
    return [tag("code", part) if n % 2 else part for n, part in enumerate(sentence.split("`"))]


async def _draw_chart(place: Html, result: Study) -> None:
    from martians_sim.report.web.page import image

    [svg] = await asyncio.to_thread(lambda: result.chart().svgs())
    place.show(image(svg, f"Chart: {result.question} Its figures are below."))


def _tuned(result: Tuning) -> _Finding:
    axes = [axis for axis in result.axes if result.values[axis.key] != axis.current]
    values = {axis.key: result.values[axis.key] for axis in axes}
    return _Finding(
        result.wording.point(axes, values),
        tag("b", result.metric.level_words(result.after.mean)),
        values,
    )


def _levers(result: Explanation) -> Iterator[tuple[str, list[_Finding], str]]:
    largest = max((max(-e.difference.low, e.difference.high) for e in result.effects), default=1)
    for group in result.groups(full=False):
        findings = [
            _Finding(
                result.label(each),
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
        yield f"{group.title}: change in points, with its interval", findings, group.note


def _points(result: Sweep) -> Iterator[_Finding]:
    for point in result.points:
        if point.measured:
            standing = result.metric.standing_words(result.standing(point.measured))
            words = (
                tag("small", standing),
                tag("b", result.metric.level_words(point.measured.mean)),
            )
            yield _Finding(result.wording.point(result.axes, point.values), words, point.values)
