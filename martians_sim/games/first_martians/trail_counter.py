"""Counts the games in which a crew takes each trail of the map."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort
from martians_sim.games.first_martians.grouping import Grouping
from martians_sim.games.first_martians.narration.names import action_name
from martians_sim.games.first_martians.rules.trails import unpacked
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.learning import Trail


class TrailCounter:
    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self._trips: set[tuple[int, ...]] = set()
        """Each has a game, an action, a space and a trail."""

    def note(self, cohort: Cohort, games: Indexes, slots: Indexes) -> None:
        """Note the job in each of these slots, if it crosses a tile."""
        jobs = cohort.games.column("jobs")[games, slots]
        crosses = cohort.rules.array[0]["actions"]["travels"][jobs["action"]] & (jobs["trail"] > 0)
        trips = np.column_stack([games, jobs["action"], jobs["space"], jobs["trail"]])
        self._trips.update(map(tuple, trips[crosses > 0].tolist()))

    def counts(self, cohort: Cohort, groups: Grouping) -> dict[str, NDArray[np.int64]]:
        """By `Trail.key` and group. A space goes by the name of any place that lies on it."""
        lowered, games = self._lowered, defaultdict[str, set[int]](set)
        if not (area := lowered.mission.map):
            return {}
        names, spaces = [each.name for each in area.laid], cohort.games.column("place_spaces")
        jobs = [action_name(lowered, option) for option in lowered.options]
        for game, action, end, trail in self._trips:
            places = dict(zip(spaces[game].tolist(), names, strict=False))
            to, *through = (places.get(n, area.names[n]) for n in (end, *unpacked(trail)))
            games[Trail(jobs[action], to, tuple(through)).key].add(game)
        return {
            key: np.bincount(groups.places[[*each]], minlength=len(groups))
            for key, each in sorted(games.items())
        }
