"""A game that a person has taken over. All the tabs of its scenario share it."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from martians_sim.batch.run import Run
from martians_sim.games.first_martians.by_hand.offers import Planning
from martians_sim.games.first_martians.by_hand.person import Menu
from martians_sim.games.first_martians.by_hand.takeover import Answer, Progress, Takeover, Turn
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.playback import Playback
from martians_sim.scenario.positions import position_text
from martians_sim.workbench.scenario_file import ScenarioFile


class ManualGame:
    """The `crews` game of a run, from `sol` on. `rules` is the checksum of its scenario."""

    def __init__(
        self, run: Run, crews: Playback, sol: int, rules: str, on_change: Callable[[], None]
    ) -> None:
        self.run, self.crews, self.sol, self.rules = run, crews, sol, rules
        self._on_change = on_change
        mission = run.scenario.spec
        assert isinstance(mission, Mission)
        self.mission = mission
        self._game = Takeover(mission, run.played_by, run.seed, crews.number, sol)
        self.answers: list[Answer] = []
        self.progress: Progress | None = None
        self.planning: Planning | None = None
        """The plan so far. It is empty while a menu is asked, and None once the game is over."""
        self.picked: list[int] = []
        """The options of a menu that have been picked so far."""
        self.hint: list[Any] | None = None
        self.is_busy = self.is_thinking = False
        self.revision = 0
        """It rises with every move. A click names the one that it saw, and counts only for that."""

    @property
    def turn(self) -> Turn | None:
        return self.progress.turn if self.progress else None

    @property
    def menu(self) -> Menu | None:
        return self.turn.asked if self.turn and isinstance(self.turn.asked, Menu) else None

    def _moved(self) -> None:
        self.revision += 1
        self._on_change()

    async def play(self, answers: list[Answer], undone: Answer = ()) -> None:
        """Go to where these answers lead. If a plan was `undone`, its pawns stay in place."""
        self.is_busy = True
        self._moved()
        try:
            self.progress = await asyncio.to_thread(self._game.after, answers)
            self.answers, self.picked, self.hint, self.is_thinking = answers, [], None, False
            plan = [each for each in undone if isinstance(each, Job)]
            self.planning = Planning(self.turn.hub, plan) if self.turn else None
        finally:
            self.is_busy = False
            self._moved()

    async def answer(self, answer: Answer) -> None:
        await self.play([*self.answers, answer])

    async def take_back(self) -> None:
        await self.play(self.answers[:-1], self.answers[-1])

    def replan(self, planning: Planning) -> None:
        self.planning = planning
        self._moved()

    async def pick(self, number: int) -> None:
        """Pick an option once more, or clear it if it is at its limit. The last pick answers."""
        menu = self.menu
        assert menu
        picked = [*self.picked, number]
        if picked.count(number) > menu.most_each:
            picked = [each for each in picked if each != number]
        if len(picked) == menu.count:
            await self.answer(picked)
        else:
            self.picked = picked
            self._moved()

    async def think(self) -> None:
        """Ask the expert. Its hint is dropped if the player has gone on without it."""
        turn = self.turn
        assert turn
        ask = self.menu.hint if self.menu else lambda: turn.hub.advice("expert")
        self.is_thinking = True
        self._on_change()
        hint = None
        try:
            hint = await asyncio.to_thread(ask)
        finally:
            if turn is self.turn:
                self.hint, self.is_thinking = hint, False
                self._on_change()

    def hide_hint(self) -> None:
        self.hint = None
        self._on_change()

    def save(self, file: ScenarioFile, *, is_outdated: bool) -> str:
        """Write a new file beside the scenario, and return its name.

        If the scenario has changed since the game began, the position holds the earlier version.
        """
        turn = self.turn
        assert turn
        folder = None if is_outdated else file.path.resolve().parent
        text = position_text(self.run.scenario, turn.position, folder)
        return file.workspace.create(
            f"{Path(file.name).stem}-{turn.position.slug}", text, file.name
        )
