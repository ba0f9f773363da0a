"""What a Python crew is shown when it has a decision to take."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from martians_sim.compiled.records import Records
from martians_sim.files.schema import one_of
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.drafter import Drafter
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.narration.faults import illegal_job
from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.narration.outcomes import outcomes
from martians_sim.games.first_martians.rules import hub, limits, state
from martians_sim.games.first_martians.rules.board import working_upgrades
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.view import counter_keys, state_of
from martians_sim.words import suggestion

# A state has these only if its mission uses them, but a crew may be written for any mission.
_IF_UNUSED = {"map": dict, "upgrades": list, "done": list, "scorpio_blocked_tokens": int}


class Hub:
    """One game, as far as a player can see it: no face-down tile, hidden place or future roll.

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
        key = counter_keys(self._lowered.mission).get(name, name)
        return _IF_UNUSED[key]() if key in _IF_UNUSED.keys() - self.state else self.state[key]

    def __getattr__(self, name: str) -> Any:
        if name in _IF_UNUSED and name not in self.state:
            return self[name]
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
    def working_upgrades(self) -> list[str]:
        """Those that are installed, in a facility that is running."""
        working = working_upgrades(self._drafter.game, self._drafter.rules)
        return hub.names_in(working, [each.name for each in self._lowered.mission.upgrades])

    @property
    def map_spaces(self) -> dict[str, dict[str, Any]]:
        """Every space, with the keys of `hub.map`, its terrain, and where a trail can go next."""
        drafter, name_of_space = self._drafter, self._lowered.terms.space
        return {
            seen.space.name: {
                "name": seen.tile and seen.tile.name,
                "explored": seen.is_explored,
                "samples": dict(seen.samples),
                "ring": seen.space.ring + 1,
                "pawns": seen.icons,
                "rough": bool(tile and tile.rough),
                "cliff": bool(tile and tile.cliff),
                "passing": tile.passing.model_dump(exclude_defaults=True, by_alias=True)
                if tile
                else {},
                "exits": [*map(name_of_space, exits)],
            }
            for seen, exits in zip(drafter.map.spaces, drafter.exits, strict=True)
            for tile in [seen.terrain]
        }

    def trails_to(self, space: str) -> list[list[str]]:
        """The trails to a space that no other beats: the least harmful first, then the cheapest."""
        names = [seen.space.name for seen in self._drafter.map.spaces]
        trails = self._drafter.trails.get(names.index(one_of(space, names, "a space (R2)")), [])
        return [[names[number] for number in trail.spaces[:-1]] for trail in trails]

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
        row = row._replace(donor=hub.NONE if lacks_donor else row.donor, trail=max(0, row.trail))
        name = name_of(self._lowered, cast(state.Job, row))
        name += f" for astronaut {job.struck}" if job.struck else ""
        outcome = "; ".join(outcomes(self._lowered, self._lowered.options[row.action]))
        return name + f" ({outcome})" * bool(outcome)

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
