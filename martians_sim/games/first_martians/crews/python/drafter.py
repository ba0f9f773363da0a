"""Trying plans out on copies of one game."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from martians_sim.compiled.interpreted import widened
from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.drafts import complete_plan
from martians_sim.games.first_martians.crews.python.jobs import Job, Row
from martians_sim.games.first_martians.crews.python.sensible_trails import Trail, sensible_trails
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import exits
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.visible_map import VisibleMap


class Drafter:
    """`game` and `rules` can be passed to a rule from Python. They include what is hidden."""

    def __init__(self, games: Records[Game], lowered: Lowered) -> None:
        self._games, self.lowered = games, lowered
        self.game, self.rules = widened(games), widened(lowered.rules)
        self.record = games[0]

    @cached_property
    def map(self) -> VisibleMap:
        return VisibleMap(self.record, self.lowered.mission)

    @cached_property
    def exits(self) -> list[list[int]]:
        """For each space, those to which a trail can go on from it."""
        spaces = range(len(self.map.spaces))
        masks = (exits(self.game, self.rules, space) for space in spaces)
        return [[space for space in spaces if has(mask, space)] for mask in masks]

    @cached_property
    def trails(self) -> dict[int, list[Trail]]:
        return sensible_trails(self.map.spaces, self.exits)

    def rows(self, plan: Iterable[Job]) -> list[Row]:
        return jobs.encode(list(plan), self.record, self.lowered)

    def job(self, row: Row) -> Job:
        return jobs.decode(row, self.record, self.lowered)

    def candidates(self) -> list[Row]:
        return [*jobs.candidates(self.record, self.lowered)]

    def attempt(self, plans: Sequence[list[Row]]) -> tuple[Records[Game], Indexes]:
        """A copy of the game with each plan filled in, and the indexes of the legal ones."""
        return self._attempt(plans, Records.zeros(Ledger))

    def joining(self, placed: list[Row], rows: Sequence[Row]) -> list[Row]:
        """Those of the rows that could each join a plan, filled in."""
        drafts, legal = self.attempt([[*placed, row] for row in rows])
        return [Row(*row) for row in drafts.column("jobs")[legal, len(placed)].tolist()]

    def entered(self, placed: list[Row]) -> tuple[list[Row], Ledger]:
        """A legal plan with each job's price and facility, and all that it claims."""
        drafts, _ = self._attempt([placed], ledger := Records.zeros(Ledger))
        rows = drafts.column("jobs")[0, : len(placed)].tolist()
        return [Row(*row) for row in rows], widened(ledger)

    def _attempt(
        self, plans: Sequence[list[Row]], ledger: Records[Ledger]
    ) -> tuple[Records[Game], Indexes]:
        drafts = self._games.copies(np.zeros(len(plans), int))
        for index, rows in enumerate(plans):
            jobs.write_plan(drafts, index, rows)
        return drafts, complete_plan(drafts, np.arange(len(plans)), self.lowered.rules, ledger)
