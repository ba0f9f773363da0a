"""Taking over a game to play it by hand: placing the pawns, and answering what the game asks."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from martians_sim.batch import web
from martians_sim.batch.run import Run
from martians_sim.games.first_martians.by_hand.person import Menu
from martians_sim.games.first_martians.by_hand.placing import placed_words
from martians_sim.games.first_martians.by_hand.takeover import Takeover, Turn
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.rules.hub import ROVERS
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.playback import Playback
from martians_sim.report.web import figures
from martians_sim.report.web.markup import joined, tag
from martians_sim.words import counted
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import (
    Html,
    box,
    button,
    dropdown,
    heading,
    icon_button,
    labelled,
)

_LEARNING = (
    "The expert is thinking. For its first hint it has to learn the mission, which can take half "
    "a minute."
)


@dataclass
class ManualGame:
    """A crew's game, the sol from which a person plays it, and their answers so far."""

    run: Run
    playback: Playback
    sol: int
    rules: str
    answers: list[Any] = field(default_factory=list)


class TakeoverView:
    def __init__(self, tab: Tab, game: ManualGame, on_leave: Callable[[], None]) -> None:
        run, playback, sol, mission = game.run, game.playback, game.sol, game.run.scenario.spec
        assert isinstance(mission, Mission)
        self._tab, self._run, self._crews_ending = tab, run, playback.ending
        self._game = Takeover(mission, run.played_by, run.seed, playback.number, sol)
        self._answers, self.rules = game.answers, game.rules
        self._is_busy = False
        with box("actions"):
            heading(f"Game {playback.number}: you play from sol {sol}")
            self._back = button("Take back", self._take_back, icon="undo")
            button("Leave the game", on_leave)
        self._caption = Html().classes("caption").props("aria-live=polite")
        self._curve = Html().classes("timeline")
        with box("table"):
            self._board = Html()
            self._decision = box("decision")
        self._log = Html().classes("recap")

    async def play_on(self, answer: Sequence[Job] | Sequence[int] | None = None) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        try:
            answers = [*self._answers, *([] if answer is None else [answer])]
            standing = await self._tab.attempt(asyncio.to_thread(self._game.after, answers))
        finally:
            self._is_busy = False
        if standing and not self._board.is_deleted:
            self._answers[:] = answers
            self._show(*standing)

    async def _take_back(self) -> None:
        del self._answers[-1:]
        await self.play_on()

    def _show(self, playback: Playback, turn: Turn | None) -> None:
        last = playback.frames[-1]
        self._back.set_enabled(bool(self._answers))
        self._curve.show(web.chances(playback)).set_visibility(len(playback.frames) > 1)
        chance = (
            f"Chance of winning as it began, for the {self._run.crew} crew: "
            f"{last.chance.as_percent()}"
        )
        words = (
            (f"Sol {turn.sol}", chance)
            if turn
            else (playback.ending, f"With the same luck, the crew: {self._crews_ending}")
        )
        self._caption.show(joined([tag("b", words[0]), tag("span", words[1])]))
        self._board.show(turn.board() if turn else last.board)
        logs = [(f"Sol {turn.sol} so far", turn.log)] if turn else []
        logs.append((last.title, last.log))
        sections = (tag("div", tag("h3", title), figures.story(log)) for title, log in logs)
        self._log.show(joined(sections))
        with self._decision.clear():
            if turn and isinstance(turn.asked, Hub):
                _Placing(self, turn, turn.asked)
            elif turn and isinstance(turn.asked, Menu):
                _Picking(self, turn.asked)
        self.keep_focus()

    def keep_focus(self) -> None:
        """Focus the question, since the button that was pressed has been removed."""
        self._tab.focus(self._decision, "h3")

    def show_plan(self, turn: Turn, plan: list[Job]) -> None:
        self._board.show(turn.board(plan))

    async def advice(self, ask: Callable[[], Any], status: ui.label) -> Any:
        status.text = _LEARNING
        found = await self._tab.attempt(asyncio.to_thread(ask))
        if status.is_deleted:  # the player went on without it
            return None
        status.text = ""
        return found


class _Picking:
    def __init__(self, view: TakeoverView, menu: Menu) -> None:
        self._view, self._menu, self._picked = view, menu, list[int]()
        box("", "h3", menu.question).props("tabindex=-1")
        self._options = {
            n: button(words, partial(self._pick, n), "option") for n, words in menu.options.items()
        }
        self._status = ui.label().classes("note").props("role=status")
        button("Hint", self._hint, "chip", "lightbulb")

    async def _pick(self, number: int) -> None:
        """Pick an option once more, or clear it if it is already at its limit."""
        picked, menu = self._picked, self._menu
        if picked.count(number) == menu.most_each:
            picked[:] = [each for each in picked if each != number]
        else:
            picked.append(number)
        self._options[number].props["aria-pressed"] = str(number in picked).lower()
        self._status.text = f"{len(picked)} of {menu.count} chosen."
        if len(picked) == menu.count:
            await self._view.play_on(list(picked))

    async def _hint(self) -> None:
        if words := await self._view.advice(self._menu.hint, self._status):
            self._status.text = f"The expert says: {words}."


class _Placing:
    def __init__(self, view: TakeoverView, turn: Turn, hub: Hub) -> None:
        self._view, self._turn, self._hub = view, turn, hub
        self._plan: list[Job] = []
        terms, mission = turn.lowered.terms, turn.lowered.mission
        self._left = TextElement(tag="h3", text="").props("tabindex=-1 aria-live=polite")
        with box("actions"):
            button("Play the sol", lambda: view.play_on(self._plan), "main")
            button("Hint", self._hint, "chip", "lightbulb")
        self._status = ui.label().classes("note").props("role=status")
        self._hinted, self._placed = box("hinted"), box("plan")
        leaders = {0: "Anybody"} | {
            n + 1: terms.astronaut(n).capitalize() for n in range(mission.astronauts)
        }
        helpers = {"": "None"} | {rover: rover for rover in ROVERS[1:]}
        # The leading space tells a skill from a rover of the same name.
        skills = {f" {skill.name}": skill.name for skill in mission.skills if skill.pawn}
        with box("crewing"):
            self._leader = dropdown(leaders, value=0, label="Led by")
            self._help = dropdown(helpers | skills, value="", label="With help")
        self._jobs = box("jobs")
        Html().show(joined(tag("p.note", line) for line in turn.matters))
        self._set([])

    def _set(self, plan: list[Job]) -> None:
        hub, self._plan = self._hub, plan
        left = hub.pawns - sum(job.pawns or 0 for job in plan)
        self._left.text = f"{counted(left, 'pawn')} to place"
        self._view.show_plan(self._turn, plan)
        with self._placed.clear():
            for index, job in enumerate(plan):
                with box("job"):
                    ui.label(placed_words(self._hub, job))
                    label = f"Take off: {hub.describe(job)}"
                    icon_button("close", label, partial(self._take_off, index))
        with self._jobs.clear():
            for job in sorted(hub.open_jobs(plan), key=_place_in_list):
                name, price = hub.describe(job), job.pawns or 0
                with box("job"):
                    ui.label(name)
                    place = button(str(price), partial(self._place, job, 0), "chip", "person")
                    labelled(place, f"Place {counted(price, 'pawn')}: {name}", tip=True)
                    if self._turn.is_rolled(job) and price < left:
                        sure = button(f"{price + 1}, no roll", partial(self._place, job, 1), "chip")
                        labelled(sure, f"Place {price + 1} pawns, with no roll: {name}", tip=True)

    def _try(self, plan: Callable[[], list[Job]]) -> None:
        try:
            self._set(self._hub.completed(plan()))
            self._status.text = ""
        except ValueError as error:
            self._status.text = str(error)
        self._view.keep_focus()

    def _place(self, job: Job, more: int) -> None:
        helper = self._help.value
        wanted = replace(job, leader=self._leader.value or None, pawns=None)
        if helper.startswith(" "):
            wanted = replace(wanted, skill=helper[1:])
        else:
            wanted = replace(wanted, rover=helper or None)

        def plan() -> list[Job]:
            priced = self._hub.completed([*self._plan, wanted])[-1]
            return [*self._plan, replace(priced, pawns=(priced.pawns or 0) + more)]

        self._try(plan)
        self._help.value = ""

    def _take_off(self, index: int) -> None:
        self._try(lambda: self._plan[:index] + self._plan[index + 1 :])

    async def _hint(self) -> None:
        plan = await self._view.advice(lambda: self._hub.advice("expert"), self._status)
        if plan is None:
            return
        with self._hinted.clear():
            box("", "b", "The expert would place:" if plan else "The expert would place nothing.")
            for job in plan:
                ui.label(placed_words(self._hub, job))
            button("Use this plan", partial(self._use, plan), "chip")

    def _use(self, plan: list[Job]) -> None:
        self._try(lambda: plan)
        self._hinted.clear()


def _place_in_list(job: Job) -> tuple[bool, bool]:
    """The mission's own work comes first, and the many ways to strip a part last."""
    return job.action in BUILT_IN_ACTIONS, job.option == "strip"
