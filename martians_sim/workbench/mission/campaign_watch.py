"""One whole campaign in words, mission by mission."""

import asyncio
import re
from functools import partial

from nicegui import background_tasks, ui

from martians_sim.batch.plan import MAX_GAMES
from martians_sim.batch.run import Run
from martians_sim.batch.tasks import Entrant
from martians_sim.games.first_martians.campaign.engine import CampaignEngine
from martians_sim.games.protocol import Story
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.scenario.commands import replay_command
from martians_sim.workbench.mission.campaign_forms import open_position
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import Command, Html, box, button, heading, labelled
from martians_sim.workbench.widgets.text_box import TextBox

_KINDS = ("A typical loss", "A win")
# A try is told as its underlined title, its sols, and its result.
_TRY = re.compile(r"^(.*)\n=+\n((?:.*\n)*?)\n((?:Won|Lost) on sol .*)\n", re.MULTILINE)


class CampaignWatchScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._run: Run | None = None
        self._rules, self._games = "", dict[str, int]()
        self._wanted: str | int = self.opened.watched or _KINDS[0]
        with box("actions"):
            heading("Watch")
            with box("segments").props("role=group aria-label=Campaigns"):
                self._kinds = {kind: button(kind, partial(self._pick, kind)) for kind in _KINDS}
            self._number = TextBox("label=Game type=number min=1").classes("short")
            self._number.on("change", self._pick_number)
        self._waits = ui.label().classes("note").props("role=status")
        self._story = box("form told")

    async def refresh(self) -> None:
        opened = self.opened
        if opened.waiting or opened.now.rules != self._rules or self._run is None:
            self._story.clear()
            self._waits.text = "The campaigns to watch come with the verdict."
            self._run, self._rules, self._games = opened.run(), opened.now.rules, {}
            if self._run and (batch := opened.figures().settled):
                if loss := self._run.verdict.example:
                    self._games[_KINDS[0]] = loss[1]
                if batch.values.any():
                    self._games[_KINDS[1]] = int(batch.numbers[batch.values.argmax()])
                background_tasks.create(self._pick(self._wanted), name="campaign to watch")
        self._number.set_enabled(bool(self._run))
        for kind, choice in self._kinds.items():
            choice.set_enabled(kind in self._games)
            choice.props["aria-pressed"] = str(kind == self._wanted and bool(self._run)).lower()

    async def _pick_number(self) -> None:
        if (typed := self._number.text).isdecimal() and 0 < int(typed) <= MAX_GAMES:
            await self._pick(int(typed))
        else:
            self.tab.say(f"A game's number is from 1 to {MAX_GAMES:,}.", is_bad=True)

    async def _pick(self, wanted: str | int) -> None:
        if not (run := self._run):
            return
        if isinstance(wanted, str) and wanted not in self._games:
            wanted = next(iter(self._games))
        self._wanted = self.opened.watched = wanted
        number = wanted if isinstance(wanted, int) else self._games[wanted]
        self._number.text, self._waits.text = str(number), "Playing it again…"
        self.opened.notify()
        story = await self.tab.attempt(
            asyncio.to_thread(lambda: _engine(run).tell(run.seed, number))
        )
        if story and (run, wanted) == (self._run, self._wanted) and not self._story.is_deleted:
            self._waits.text = story.log[-1]
            with self._story.clear():
                self._show(run, number, story)

    def _show(self, run: Run, number: int, story: Story) -> None:
        parts = _TRY.split("\n".join(story.log[:-1]) + "\n")
        for index, facts in enumerate(story.facts["missions"]):
            before, title, log, result = parts[4 * index : 4 * index + 4]
            Html().show(joined(tag("p.note", line) for line in before.splitlines() if line))
            with box("entry", "details"):
                outcome = "span.badge." + ("won" if facts["outcome"] == "won" else "error")
                Html("summary").show(joined([tag("b", title), tag(outcome, result)]))
                with box("body"):
                    arrive = partial(self._arrive, run, number, facts["mission"])
                    start = button("Open it as this crew arrived", arrive, "chip", "back_hand")
                    labelled(start, f"Open {title} as this crew arrived")
                    Html().show(joined(map(_sol, re.split(r"\n+(?=\S)", log))))
        Html().show(joined(tag("p.note", line) for line in parts[-1].splitlines() if line))
        Command().show(replay_command(run.scenario, run.crew, run.seed, number, run.batch.groups))

    async def _arrive(self, run: Run, number: int, mission: int) -> None:
        """As a position, the mission can be watched on the board, and taken over."""
        told = asyncio.to_thread(lambda: _engine(run).tell_until(run.seed, number, mission, False))
        if found := await self.tab.attempt(told):
            await open_position(self.tab, run.scenario, found[1], "watch")


def _sol(text: str) -> Content:
    """The set-up's lines are indented as far as a sol's phases, but are no headings."""
    title, *lines = text.splitlines()
    indent = "" if any(line.startswith("    ") for line in lines) else "  "
    return tag("h3", title), figures.story(indent + line for line in lines)


def _engine(run: Run) -> CampaignEngine:
    engine = Entrant(run.scenario, run.played_by, run.batch.groups).engine
    assert isinstance(engine, CampaignEngine)
    return engine
