"""Counts what a chunk of campaigns did: tallies by mission, and a row for each campaign."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians import endings
from martians_sim.games.first_martians.campaign.series import Attempt, Carried, Series
from martians_sim.games.first_martians.grouping import Grouping
from martians_sim.games.first_martians.result_counter import DETAILS, ResultCounter
from martians_sim.games.protocol import Chunk, Tallies

FATES = ("not reached", "skipped", "lost", "won on a later try", "won")
NOT_REACHED, SKIPPED, LOST, WON_LATER, WON = range(len(FATES))


class CampaignCounter:
    def __init__(self, series: Series, carried: Carried, groups: Indexes) -> None:
        self._series, self._carried, self._groups = series, carried, Grouping(groups)
        count, missions = len(carried), len(series.missions)
        self._fates = np.full((missions, count), SKIPPED, np.int8)
        self._fates[: series.campaign.first] = NOT_REACHED
        self._last, self._ending, self._tries, self._sol = np.zeros((4, count), np.int64)
        self._outcome = np.zeros(count, np.int8)
        self._levels = np.zeros((missions, count, len(series.outline.figures)), np.int64)

    def add(self, attempt: Attempt) -> None:
        mission, try_, rows, cohort, won = attempt
        is_first = try_ == self._series.tries(mission).start
        if is_first:
            self._levels[mission, rows] = self._series.levels(self._carried)[rows]
        self._fates[mission, rows] = np.where(won, WON if is_first else WON_LATER, LOST)
        counter = ResultCounter(self._series.missions[mission], np.zeros(1, int))
        self._last[rows], self._ending[rows] = mission, counter.ending_numbers(cohort)
        self._outcome[rows] = cohort.games.column("outcome") - 1
        self._sol[rows] = cohort.games.column("sol")
        self._tries[rows] += 1

    def chunk(self) -> Chunk:
        fates, names, won = self._fates, self._series.outline.names, self._outcome == 0
        fates[(np.arange(len(fates))[:, None] > self._last) & ~won] = NOT_REACHED
        details = {column: self._details(outcome) for column, outcome in DETAILS.items()}
        columns = {
            "game": self._carried.luck,
            "won": won,
            "outcome": self._outcome,
            "lost_in": np.where(won, -1, self._last).astype(np.int8),
            **{column: codes for column, (codes, _) in details.items()},
            "last_mission": self._last + 1,
            "last_sol": self._sol,
            "missions_won": (fates > LOST).sum(axis=0),
            "tries": self._tries,
            **{f"mission_{number}": fate for number, fate in enumerate(fates, 1)},
        }
        categories = {"outcome": endings.OUTCOMES, "lost_in": names}
        categories |= {column: names for column, (_, names) in details.items()}
        categories |= {f"mission_{number + 1}": FATES for number in range(len(names))}
        return Chunk(columns, categories, self._tallies(won))

    def _details(self, outcome: str) -> tuple[NDArray[np.int16], list[str]]:
        """For each campaign the number of its cause of that outcome, or -1; and all the causes."""
        ways = [*map(endings.endings_of, self._series.outline.missions)]
        names = [*dict.fromkeys(e.detail for each in ways for e in each if e.outcome == outcome)]
        codes = np.full(len(self._last), -1, np.int16)
        for mission, each in enumerate(ways):
            numbers = [names.index(e.detail) if e.outcome == outcome else -1 for e in each]
            ended = self._last == mission
            codes[ended] = np.array(numbers)[self._ending[ended]]
        return codes, names

    def _tallies(self, won: NDArray[np.bool_]) -> Tallies:
        count, series, counts = self._groups.count, self._series, dict[str, NDArray[Any]]()
        counts["fates"] = np.stack([count(each, len(FATES)) for each in self._fates], axis=1)
        counts["fates_in_wins"] = np.stack([count(e, len(FATES), won) for e in self._fates], axis=1)
        examples = {}
        for number, mission in enumerate(series.outline.missions):
            ways, is_lost = len(endings.endings_of(mission)), ~won & (self._last == number)
            counts[f"endings: {number}"] = count(self._ending * is_lost, ways, is_lost)
            for ending in np.unique(self._ending[is_lost]).tolist():
                first = np.flatnonzero(is_lost & (self._ending == ending))[0]
                examples[f"{number}/{ending}"] = int(self._carried.luck[first])
        # By name, since a saved run's missions may list their counters in another order.
        members = np.eye(len(self._groups), dtype=np.int64)[self._groups.places].T
        for index, name in enumerate(series.outline.figures):
            levels = self._levels[:, :, index].T
            counts[f"arrives with: {name}"] = np.stack([members @ levels, members @ levels**2], 2)
        return Tallies(examples=examples) + self._groups.tallies(won, counts)
