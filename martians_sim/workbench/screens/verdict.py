"""The verdict, which is always in view, and always of the current version."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from nicegui import ui

from martians_sim.batch import web
from martians_sim.errors import InputError, Problem
from martians_sim.games.protocol import Cooperative
from martians_sim.referee.scoring import score
from martians_sim.report.web import figures as drawings
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.commands import command_line, scenario_command
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.following import PartialBatch
from martians_sim.target import against_target, compare_to_target
from martians_sim.words import capitalised, counted
from martians_sim.workbench.batch_runner import Figures, batch_options
from martians_sim.workbench.fields import FormHints
from martians_sim.workbench.history import Checked
from martians_sim.workbench.problems import path_of
from martians_sim.workbench.screens.changes import change_markup
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Command, Html, box, button, set_class

Say = Callable[[str], str]

_MOST_PROBLEMS = 30
_COMPILING = "Compiling the rules. This takes about half a minute, once. You can edit meanwhile."


@dataclass(frozen=True)
class _Display:
    """What the panel shows. `stage` is "waiting", "broken", "provisional" or "settled"."""

    stage: str
    status: str
    top: Content = None
    rest: Content = None
    command: str = ""


class VerdictPanel:
    def __init__(self, tab: Tab, find: Callable[[Problem], object]) -> None:
        self._tab, self._find = tab, find
        self._opened = opened = tab.opened
        self._state: object = None
        self._listed: object = None
        with box("reading") as self._reading:
            self._top = Html()
            self._status = ui.label().classes("status note")
            with box("pin") as self._pin:
                self._change = Html()
                button("Pin this", lambda: opened.pin(opened.history.current), "chip", "push_pin")
            self._problems = box("problems")
            self._rest = Html().classes("rest")
        self._command = Command()
        self._announcement = ui.label().classes("unseen").props("role=status")

    def _now(self) -> tuple[Checked, bool, object]:
        """The version, whether it is out of date, and all else that the panel depends on."""
        opened, history = self._opened, self._opened.history
        own, pinned = opened.figures().state, opened.figures(history.pinned).state
        results = (own, pinned, history.pinned, history.current, opened.runner.is_compiling)
        return opened.now, bool(opened.waiting or opened.read_error), results

    async def refresh(self) -> None:
        if (state := self._now()) == self._state:
            return
        opened, (checked, is_outdated, _) = self._opened, state
        own, pinned = opened.figures(), opened.figures(opened.history.pinned)
        is_compiling = opened.runner.is_compiling
        if is_outdated:
            display = _Display("waiting", opened.read_error or "Taking in your edit…")
        else:
            say = self._tab.in_words
            display = await asyncio.to_thread(_display_for, checked, own, pinned, is_compiling, say)
            if self._now()[:2] != state[:2]:  # an edit came meanwhile, and will bring us here again
                return
        self._state = state
        self._show(display)
        self._show_change(own, pinned, display)
        if not is_outdated and (display.stage != "waiting" or opened.runner.is_compiling):
            await self._list_problems(checked)

    def _show(self, display: _Display) -> None:
        """While waiting, keep the old charts faded, without figures, so that nothing jumps."""
        self._reading.props["data-stage"] = display.stage
        self._status.text = self._tab.in_words(display.status)
        self._command.show(display.command)
        is_faded = display.stage == "waiting"
        for part, content in ((self._top, display.top), (self._rest, display.rest)):
            part.props["aria-hidden"] = str(is_faded).lower()
            if not is_faded:
                part.show(joined(content))
        if display.stage == "settled" and (run := self._opened.figures().settled):
            metric = run.metric
            self._announcement.text = f"{capitalised(metric.noun)}: {metric.level_words(run.level)}"
        else:
            self._announcement.text = display.status * (display.stage == "broken")

    def _show_change(self, own: Figures, pinned: Figures, display: _Display) -> None:
        history = self._opened.history
        change = own.change_from(pinned) if display.stage in ("provisional", "settled") else None
        is_pinned = history.pinned is history.current
        words = "This version is pinned. Edits are measured against it." if is_pinned else "…"
        before = history.pinned.checks.get(self._opened.view)
        if pinned.failure or (before and not before.scenario):
            words = "The pinned version cannot be played with these settings."
        against = tag("p.note", "Against the pin, on the same luck")
        shown = [against, change_markup(change) if change else words]
        self._change.show(tag("p.note", words) if is_pinned else joined(shown))
        set_class(self._pin, "pinned", is_pinned)
        scenario = self._opened.now.scenario
        self._pin.set_visibility(bool(scenario and not (scenario.has_record or own.failure)))

    async def _list_problems(self, checked: Checked) -> None:
        if checked is self._listed:
            return
        self._listed = checked
        warnings = await asyncio.to_thread(lambda: checked.warnings)
        problems = [*(("error", p) for p in checked.errors), *(("warning", p) for p in warnings)]
        self._problems.clear()
        if not problems:
            return
        hints = self._tab.hints_for(checked)
        with self._problems, box("", "details").props("open" * bool(checked.errors)):
            box("", "summary", counted(len(problems), problems[0][0]))
            for kind, problem in problems[:_MOST_PROBLEMS]:
                where, message = _described(problem, checked, hints)
                with box(f"problem {kind}", "button").on("click", partial(self._find, problem)):
                    Html("span").show(joined([tag("small", where), capitalised(message)]))
            if hidden := len(problems[_MOST_PROBLEMS:]):
                box("note", text=f"And {hidden} more, which show once these are mended.")


def _described(problem: Problem, checked: Checked, hints: FormHints | None) -> tuple[str, str]:
    """Where a problem is, and what. One that has no field in this view also gives its line."""
    if hints is None:
        return ": ".join(filter(None, (str(problem.place), problem.key))), problem.message
    path = path_of(problem, checked.draft, checked.view)
    where = [hints.title(hints.path_of(problem.key))] if problem.key else []
    where += [hints.say(problem.place.words)] * (not path)
    return " · ".join(where), hints.say(problem.message, path)


def _display_for(
    checked: Checked, own: Figures, pinned: Figures, is_compiling: bool, say: Say
) -> _Display:
    scenario = checked.scenario
    if scenario is None or own.failure:
        cause = own.failure or "Mend what is wrong, or undo the last edit."
        return _Display("broken", cause, tag("h2", "This cannot be played yet"))
    if scenario.has_record:
        return _scored(scenario)
    if (batch := own.batch) is None:
        rehearses = bool(scenario.simulator.learners)
        doing = "The crew is rehearsing this version…" if rehearses else "Playing the first games…"
        return _Display("waiting", _COMPILING if is_compiling else doing)
    games, crew = (
        counted(batch.tallies.games, "game"),
        scenario.simulator.crew_words(str(batch.crew)),
    )
    display, groups = _drawn(scenario, batch, own, pinned, say), len(batch.tallies.groups)
    if not batch.is_provisional:
        command = scenario_command("run", scenario, str(batch.crew), *batch_options(batch))
        status = f"{games}, {crew}" + f", {counted(groups, 'group')}" * bool(groups) + "."
        return replace(display, stage="settled", status=status, command=command)
    if groups:
        return replace(display, status=f"First look, {games}. The crew is rehearsing…")
    return replace(display, status=f"{games} so far, {crew}…")


def _drawn(
    scenario: Scenario, batch: PartialBatch, own: Figures, pinned: Figures, say: Say
) -> _Display:
    run, metric, game = batch.run(scenario, own.veteran), batch.metric, scenario.simulator
    mark = ", provisional" * batch.is_provisional
    top: list[Content] = [
        web.hero(capitalised(metric.noun) + mark, *metric.level_parts(batch.level))
    ]
    if metric.is_win_rate:
        target, before = scenario.spec.target, pinned.batch if pinned is not own else None
        standing = compare_to_target(batch.level, target)
        words = {"inside": "On target", "unclear": "Near the edge"}.get(standing or "")
        sentence = against_target(batch.level, target, metric.extremes)
        words = words or capitalised(metric.standing_words(standing))
        kind = "unclear" if batch.is_provisional else standing
        top.append(standing and tag(f"p.standing.{kind}", words + mark, title=sentence))
        before = before if before and before.metric == metric else None
        pin = "Pinned, provisional" if before and before.is_provisional else "Pinned"
        marks = {
            "rate": ("Now" + mark, batch.level),
            "pinned": (pin, before.level if before else None),
            "veteran": ("Veteran", own.veteran),
        }
        top.append(web.gauge(scenario, marks))
    if not isinstance(game, Cooperative):
        verdict = run.verdict
        lines = (tag("p", line) for line in (verdict.headline, *verdict.findings))
        notes = (tag("p.note", remark) for remark in verdict.remarks)
        tables = map(drawings.table, verdict.listings)
        return _Display("provisional", "", top, [*lines, *tables, *notes])
    veteran = web.share_words(own.veteran) if own.veteran else tag("small", "is learning…")
    rest = (
        [tag("p.note", line) for line in run.verdict.spread if not batch.is_provisional],
        tag("p.curve-key.veteran-rate", "Veteran crew", tag("span", veteran)),
        web.survival(run.findings, game.round_name),
        web.causes(run.findings),
        [tag("p.note", say(line)) for line in (*run.verdict.veteran[1:], *run.verdict.remarks)],
    )
    return _Display("provisional", "", top, rest)


def _scored(scenario: Scenario) -> _Display:
    try:
        scoring = score(scenario)
    except InputError as error:
        return _Display("broken", str(error), tag("h2", "This cannot be scored yet"))
    findings = [tag("p", finding) for finding in scoring.sheet.findings]
    rest = [*findings, *map(drawings.table, scoring.listings())]
    command = command_line("score", scenario.source)
    return _Display("settled", "Refereed, not simulated.", tag("h2", str(scoring)), rest, command)
