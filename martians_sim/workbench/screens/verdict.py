"""The verdict, which is always in view, and always of the current version."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from nicegui import ui

from martians_sim.batch import web
from martians_sim.errors import InputError, Problem
from martians_sim.games.protocol import Cooperative
from martians_sim.referee.scoring import score
from martians_sim.report.web import figures as drawings
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.commands import command_line, scenario_command
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.following import Look
from martians_sim.target import against_target, judge
from martians_sim.words import capitalised, counted
from martians_sim.workbench.history import Checked
from martians_sim.workbench.monitor import Figures, batch_options
from martians_sim.workbench.screens.changes import change_markup
from martians_sim.workbench.screens.tab import Tab
from martians_sim.workbench.screens.widgets import Command, Html, box, button

_MOST_PROBLEMS = 30
_COMPILING = "Compiling the rules. This takes about half a minute, once. You can edit meanwhile."


@dataclass(frozen=True)
class _Said:
    """`stage` is "waiting", "broken", "first look" or "settled"."""

    stage: str
    status: str
    top: Content = None
    rest: Content = None
    command: str = ""


class VerdictPanel:
    def __init__(self, tab: Tab, find: Callable[[Problem], None]) -> None:
        self._tab, self._desk, self._find = tab, tab.desk, find
        self._state: object = None
        self._listed: object = None
        with box("reading") as self._reading:
            self._top = Html()
            self._status = ui.label().classes("status note")
            with box("pin") as self._pin:
                self._change = Html()
                button(
                    "Pin this",
                    lambda: self._desk.pin(self._desk.history.current),
                    "chip",
                    "push_pin",
                )
            self._problems = box("problems")
            self._rest = Html().classes("rest")
        self._command = Command()
        self._spoken = ui.label().classes("unseen").props("role=status")

    def _now(self) -> tuple[Checked, bool, object]:
        desk = self._desk
        own, pinned = desk.figures(), desk.figures(desk.history.pinned)
        news = (
            own.news,
            pinned.news,
            desk.history.pinned,
            desk.history.current,
            desk.monitor.is_compiling,
        )
        return desk.now, bool(desk.waiting or desk.trouble), news

    async def refresh(self) -> None:
        if (state := self._now()) == self._state:
            return
        desk, (checked, is_outdated, _) = self._desk, state
        own, pinned = desk.figures(), desk.figures(desk.history.pinned)
        if is_outdated:
            said = _Said("waiting", desk.trouble or "Taking in your edit…")
        else:
            said = await asyncio.to_thread(_said, checked, own, pinned, desk.monitor.is_compiling)
            if self._now()[:2] != state[:2]:  # an edit came meanwhile, and will bring us here again
                return
        self._state = state
        self._show(said)
        self._show_change(own, pinned, said)
        if not is_outdated and (said.stage != "waiting" or desk.monitor.is_compiling):
            await self._list_problems(checked)

    def _show(self, said: _Said) -> None:
        """While it waits, the old charts stay as a ghost, so that nothing jumps. No figure does."""
        self._reading.props["data-stage"] = said.stage
        self._status.text = said.status
        self._command.show(said.command)
        is_ghost = said.stage == "waiting"
        for part, content in ((self._top, said.top), (self._rest, said.rest)):
            part.props["aria-hidden"] = str(is_ghost).lower()
            if not is_ghost:
                part.show(joined(content))
        if said.stage == "settled" and (run := self._desk.figures().settled):
            self._spoken.text = (
                f"{capitalised(run.metric.noun)}: {run.metric.level_words(run.level)}"
            )
        else:
            self._spoken.text = said.status * (said.stage == "broken")

    def _show_change(self, own: Figures, pinned: Figures, said: _Said) -> None:
        history = self._desk.history
        change = own.change_from(pinned) if said.stage in ("first look", "settled") else None
        is_pinned = history.pinned is history.current
        words = "This version is pinned. Edits are measured against it." if is_pinned else "…"
        before = history.pinned.checks.get(self._desk.view)
        if pinned.failure or (before and not before.scenario):
            words = "The pinned version cannot be played so."
        against = tag("p.note", "Against the pin, on the same luck")
        shown = [against, change_markup(change) if change else words]
        self._change.show(tag("p.note", words) if is_pinned else joined(shown))
        self._pin.classes("pinned" * is_pinned, remove="pinned")
        scenario = self._desk.now.scenario
        self._pin.set_visibility(bool(scenario and not (scenario.has_record or own.failure)))

    async def _list_problems(self, checked: Checked) -> None:
        if checked is self._listed:
            return
        self._listed = checked
        warnings = await asyncio.to_thread(lambda: checked.warnings)
        problems = [*(("error", p) for p in checked.errors), *(("warning", p) for p in warnings)]
        with self._problems.clear():
            holder = box("", "details").props("open" * bool(checked.errors)) if problems else box()
            with holder:
                if problems:
                    box("", "summary", counted(len(problems), problems[0][0]))
                for kind, problem in problems[:_MOST_PROBLEMS]:
                    with box(f"problem {kind}", "button").on(
                        "click", lambda p=problem: self._find(p)
                    ):
                        where = tag(
                            "small", ": ".join(filter(None, (str(problem.place), problem.key)))
                        )
                        Html("span").show(joined([where, capitalised(problem.message)]))
                if hidden := len(problems[_MOST_PROBLEMS:]):
                    ui.label(f"And {hidden} more, which show once these are mended.").classes(
                        "note"
                    )


def _said(checked: Checked, own: Figures, pinned: Figures, is_compiling: bool) -> _Said:
    scenario = checked.scenario
    if scenario is None or own.failure:
        cause = own.failure or "Mend what is wrong, or undo the last edit."
        return _Said("broken", cause, tag("h2", "This cannot be played yet"))
    if scenario.has_record:
        return _scored(scenario)
    if (look := own.look) is None:
        rehearses = bool(scenario.simulator.learners)
        doing = "The crew is rehearsing this version…" if rehearses else "Playing the first games…"
        return _Said("waiting", _COMPILING if is_compiling else doing)
    games, crew = counted(look.tallies.games, "game"), scenario.simulator.crew_words(str(look.crew))
    said, groups = _drawn(scenario, look, own, pinned), len(look.tallies.groups)
    if not look.is_provisional:
        command = scenario_command("run", scenario, str(look.crew), *batch_options(look))
        status = f"{games}, {crew}" + f", {counted(groups, 'group')}" * bool(groups) + "."
        return replace(said, stage="settled", status=status, command=command)
    if groups:
        return replace(said, status=f"First look, {games}. The crew is rehearsing…")
    return replace(said, status=f"{games} so far, {crew}…")


def _drawn(scenario: Scenario, look: Look, own: Figures, pinned: Figures) -> _Said:
    run, metric, game = look.run(scenario, own.veteran), look.metric, scenario.simulator
    mark = ", provisional" * look.is_provisional
    top: list[Content] = [
        web.hero(capitalised(metric.noun) + mark, *metric.level_parts(look.level))
    ]
    if metric.is_win_rate:
        target, before = scenario.spec.target, pinned.look if pinned is not own else None
        standing = judge(look.level, target)
        words = {"inside": "On target", "unclear": "Near the edge"}.get(standing or "")
        sentence = against_target(look.level, target, metric.extremes)
        words = words or capitalised(metric.standing_words(standing))
        kind = "unclear" if look.is_provisional else standing
        top.append(standing and tag(f"p.standing.{kind}", words + mark, title=sentence))
        before = before if before and before.metric == metric else None
        pin = "Pinned, provisional" if before and before.is_provisional else "Pinned"
        marks = {
            "rate": ("Now" + mark, look.level),
            "pinned": (pin, before.level if before else None),
            "veteran": ("Veteran", own.veteran),
        }
        top.append(web.gauge(scenario, marks))
    if not isinstance(game, Cooperative):
        verdict = run.verdict
        lines = (tag("p", line) for line in (verdict.headline, *verdict.findings))
        notes = (tag("p.note", remark) for remark in verdict.remarks)
        return _Said(
            "first look", "", top, [*lines, *map(drawings.table, verdict.listings), *notes]
        )
    veteran = web.share_words(own.veteran) if own.veteran else tag("small", "is learning…")
    rest = (
        [tag("p.note", line) for line in run.verdict.spread if not look.is_provisional],
        tag("p.curve-key.veteran-rate", "Veteran crew", tag("span", veteran)),
        web.survival(run.findings, game.round_name),
        web.causes(run.findings),
        [tag("p.note", line) for line in (*run.verdict.veteran[1:], *run.verdict.remarks)],
    )
    return _Said("first look", "", top, rest)


def _scored(scenario: Scenario) -> _Said:
    try:
        scoring = score(scenario)
    except InputError as error:
        return _Said("broken", str(error), tag("h2", "This cannot be scored yet"))
    findings = [tag("p", finding) for finding in scoring.sheet.findings]
    rest = [*findings, *map(drawings.table, scoring.listings())]
    command = command_line("score", scenario.source)
    return _Said("settled", "Refereed, not simulated.", tag("h2", str(scoring)), rest, command)
