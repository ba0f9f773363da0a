"""Shows a study's result, with a button to apply each change that it played."""

import asyncio
import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.tree import KeyPath, locate
from martians_sim.games.protocol import Swap
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.keys import steps_of
from martians_sim.studies.results.explain import Explanation
from martians_sim.studies.results.learn import Lesson
from martians_sim.studies.results.study import Study
from martians_sim.studies.results.sweep import Sweep
from martians_sim.studies.results.tune import Tuning
from martians_sim.target import target_words
from martians_sim.words import capitalised
from martians_sim.workbench.history import Checked
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, button, labelled

_FIRST_SHOWN, _MORE_SHOWN = 12, 100


@dataclass(frozen=True)
class _Finding:
    """A change that a study has played."""

    label: str
    figures: Content
    overrides: Mapping[str, Any]
    """Empty if it cannot be played."""


@dataclass(frozen=True)
class Answer:
    tab: Tab
    asked: Checked
    result: Study

    def show(self) -> None:
        result = self.result
        headline, *rest = map(result.wording.say, result.answer)
        notes = (tag("p.note", remark) for remark in result.conditions.remarks)
        Html().classes("prose").show(
            joined([tag("h3", headline), (tag("p", line) for line in rest), notes])
        )
        if isinstance(result, Tuning):
            tuned = _tuned(result)
            self._offer("", [tuned] if tuned.overrides else [])
            self._offer_target(list(result.wanted))
        if isinstance(result, Explanation):
            for title, findings in _levers(result):
                self._offer(title, findings)
        elif isinstance(result, Lesson):
            self._tables()
            self._chart()
        else:
            self._chart()
            if isinstance(result, Sweep):
                self._offer("Each value", [*_points(result)])
            else:
                self._tables()
        ui.label(f"{capitalised(', '.join(result.facts))}.").classes("note")

    def _chart(self) -> None:
        ui.timer(0, partial(_draw_chart, Html().classes("chart"), self.result), once=True)

    def _tables(self) -> None:
        Html().classes("prose").show(joined(map(figures.table, self.result.listings(full=True))))

    def _offer(self, title: str, findings: list[_Finding]) -> None:
        with box("findings"):
            if title:
                box("", "h3", title)
            rows, left = box(), [*findings]
            more = button("", lambda: show(_MORE_SHOWN), "chip more")

        def show(count: int) -> None:
            with rows:
                for each in left[:count]:
                    self._row(each)
            del left[:count]
            more.text = f"Show {min(len(left), _MORE_SHOWN)} more"
            more.set_visibility(bool(left))

        show(_FIRST_SHOWN)

    def _row(self, finding: _Finding) -> None:
        with box("finding"):
            Html().show(joined([tag("span", finding.label), finding.figures]))
            if finding.overrides:
                apply = button("Apply", partial(self._apply, finding), "chip")
                labelled(apply, f"Apply: {finding.label}")

    def _offer_target(self, target: list[float]) -> None:
        words, scenario = target_words(target), self.tab.opened.now.scenario

        async def adopt() -> None:
            label = f"Target win rate: {words}"
            if await self.tab.edit(label, lambda e: e.set(("target",), target), seen=self.asked):
                row.set_visibility(False)

        own = scenario and scenario.spec.target
        if own != target:
            with box("finding") as row:
                has = f"Its own target is {target_words(own)}." if own else ""
                Html().show(tag("span", has or "It has no target of its own."))
                button(f"Make {words} its target", adopt, "chip")

    async def _apply(self, finding: _Finding) -> None:
        """Apply a change in the view that was studied, unless that would undo a later edit."""
        is_as_played = False

        def change(editor: Editor) -> None:
            nonlocal is_as_played
            before, promised = editor.document, Editor(self.asked.draft, self.asked.view)
            was = _touched(promised, finding.overrides)
            apply_overrides(promised, finding.overrides)
            wanted, now = (
                Checked(promised.draft, promised.view),
                _touched(editor, finding.overrides),
            )
            if now != was and now == _touched(promised, finding.overrides):
                raise InputError("The scenario is like that already.")
            with contextlib.suppress(InputError):
                apply_overrides(editor, finding.overrides)
            made = Checked(editor.draft, editor.view)
            is_as_played = made.rules == wanted.rules
            if not (
                is_as_played or (now == was and made.scenario and editor.document is not before)
            ):
                raise InputError("That has changed since this was asked. Undo, or ask again.")

        if await self.tab.edit(finding.label, change, seen=self.asked):
            await self.tab.opened.set_view(self.asked.view)
            caveat = " With your other changes, its effect may differ." * (not is_as_played)
            self.tab.say(f"Applied.{caveat} Undo takes it back.")


def _touched(editor: Editor, overrides: Mapping[str, Any]) -> list[Any]:
    """What the scenario now has at each value or entry that the overrides replace."""
    document, paths = editor.document, list[KeyPath]()
    for key, value in overrides.items():
        path = tuple(steps_of(editor.game, document, key))
        is_swap = isinstance(value, Swap)
        paths += [(*path, value.entries[n]["name"]) for n in value.changes] if is_swap else [path]
    return [node and node.plain() for node in (document.get(*locate(document, p)) for p in paths)]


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


def _levers(result: Explanation) -> Iterator[tuple[str, list[_Finding]]]:
    largest = max((max(-e.difference.low, e.difference.high) for e in result.effects), default=1)
    for group in result.groups(full=True):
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
        yield f"{group.title}: change in points, with its interval", findings


def _points(result: Sweep) -> Iterator[_Finding]:
    for point in result.points:
        if point.measured:
            standing = result.metric.standing_words(result.standing(point.measured))
            words = (
                tag("small", standing),
                tag("b", result.metric.level_words(point.measured.mean)),
            )
            yield _Finding(result.wording.point(result.axes, point.values), words, point.values)
        else:
            why = tag("small.why", result.wording.say(point.problem or ""))
            yield _Finding(result.wording.point(result.axes, point.values), why, {})
