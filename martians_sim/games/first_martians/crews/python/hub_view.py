"""What a Python crew is shown when it has a decision to take."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.drafter import Drafter
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.narration.faults import illegal_job
from martians_sim.games.first_martians.narration.names import job_name
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.view import counter_keys, state_of
from martians_sim.words import suggestion


class Hub:
    """One game, as far as a player can see it: no face-down tile, deck order or future roll.

    Every key of a sol in `replay --json` is an attribute, such as `hub.food`, `hub.wounds` and
    `hub.broken`. So is each counter, which `hub["mast"]` reads too.
    """

    def __init__(self, game: Records[Game], lowered: Lowered, ask: Callable[[str], Any]) -> None:
        self._game = game
        self._lowered = lowered
        self._ask = ask

    @cached_property
    def _drafter(self) -> Drafter:
        return Drafter(self._game, self._lowered)

    @cached_property
    def state(self) -> dict[str, Any]:
        return state_of(self._game[0], self._lowered)

    def __getitem__(self, name: str) -> Any:
        return self.state[counter_keys(self._lowered.mission).get(name, name)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self.state:
            hint = "" if name.startswith("_") else suggestion(name, self.state)
            raise AttributeError(f'The HUB has no "{name}". {hint}')
        return self.state[name]

    @property
    def scenario(self) -> dict[str, Any]:
        """Every key of the scenario, with the defaults filled in."""
        return self._lowered.mission.model_dump(exclude_none=True)

    @cached_property
    def random(self) -> random.Random:
        """Chance for the crew's own use, which the seed repeats and the dice do not share."""
        return random.Random(f"{self._game[0].crew_luck} {self.state}")

    @property
    def pawns(self) -> int:
        """The pawns to place this sol, machines included."""
        extra = self._game[0].extra_pawns[: self._lowered.mission.astronauts]
        own = np.clip(np.add(extra, hub.PAWNS_EACH), 0, limits.PAWNS_EACH).sum()
        return int(own + self._lowered.rules[0].machines)

    @property
    def responses(self) -> list[tuple[str, int]]:
        """Each card that is open to a response, with the last sol in which to give it."""
        game, options = self._game[0], self._lowered.options
        return [
            (options[action].name, int(game.follow_ups[slot].due) - 1)
            for slot, action in jobs.open_responses(game, self._lowered)
        ]

    @property
    def face_up(self) -> dict[str, dict[str, int]]:
        """Each Shutdown tile that has been turned over, with the cost of discarding it."""
        game, cards = self._game[0], self._lowered.rules[0].cards
        return {
            self._lowered.terms.tile(place): {}
            if game.fronts[place] == hub.NONE
            else getattr(self._lowered.labels[cards[game.fronts[place]].entry].entry, "cost", {})
            for place in range(2 * TILE_STRIDE)
            if game.face_up >> place & 1
        }

    @property
    def wilting_farm(self) -> str:
        """The farm that `pay_for_wilting` asks about."""
        return self._lowered.base.keys[self._game[0].farm]

    def advice(self, crew: str = "standard") -> Any:
        """What a built-in crew would answer to the question now being asked."""
        return self._ask(crew)

    def describe(self, job: Job) -> str:
        """A job in words, with what it costs and gives."""
        lacks_donor = job.option == "strip" and job.donor is None
        [row] = self._drafter.rows([replace(job, donor=job.target) if lacks_donor else job])
        name = job_name(self._lowered, row[0], row[1], hub.NONE if lacks_donor else row[2])
        name += f" for astronaut {job.struck}" if job.struck else ""
        task = self._lowered.options[row[0]].task
        return (
            f"{name} ({outcome})"
            if (outcome := self._lowered.terms.cost_and_effects(task))
            else name
        )

    def objection(self, plan: Iterable[Job]) -> str | None:
        """Why a plan is illegal, or None if it is legal."""
        try:
            self.completed(plan)
        except ValueError as error:
            return str(error)
        return None

    def allows(self, plan: Iterable[Job]) -> bool:
        return self.objection(plan) is None

    def completed(self, plan: Iterable[Job]) -> list[Job]:
        """A plan with its leaders and pawns filled in. Raises ValueError if it is illegal."""
        drafts, legal = self._drafter.attempt([self._drafter.rows(plan)])
        if not len(legal):
            raise ValueError(illegal_job(drafts[0], self._lowered))
        return jobs.read_plan(drafts, 0, self._lowered)

    def open_jobs(self, plan: Iterable[Job] = ()) -> list[Job]:
        """Every job that could join a plan at its price, with no rover or skill."""
        drafter = self._drafter
        if len(placed := drafter.rows(plan)) == limits.JOBS:
            return []
        return list(dict.fromkeys(map(drafter.job, drafter.joining(placed, drafter.candidates()))))


def drafter_of(view: Hub) -> Drafter:
    """For showing a game to a person. It is no method, since a crew must not see what it holds."""
    return view._drafter
