"""Real losses beside simulated ones: do they have the same causes, and come as early?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from martians_sim.studies.endings import Played
from martians_sim.studies.ladder import blends
from martians_sim.studies.results.playtests import Cause, Round
from martians_sim.studies.surprise import ALARM, Counts, Floats, Rates, one_sided, surprise

_WORTH_SHOWING = 0.05
"""The share of the simulated losses from which a cause is listed though the log lacks it."""


@dataclass(frozen=True, eq=False)
class Losses:
    """A difference counts only if it is clear at every level at which the group might stand."""

    crews: Sequence[Sequence[Played]]
    """For each rung of the ladder, its games at each table."""
    levels: Floats
    """Those that the log leaves open, with the likeliest first."""

    def _each(self, count: Callable[[Played], float]) -> Counts:
        return np.array([[count(played) for played in crew] for crew in self.crews])

    def _compare(
        self, tables: Sequence[int], hits: int, count: Callable[[Played], int]
    ) -> tuple[float | None, Floats]:
        """The simulated share of losses at these tables that `count`, and each level's surprise."""
        losses, simulated = self._each(lambda p: p.games - p.wins), self._each(count)
        # Past the ladder's ends, a group is taken to lose as the nearest crew does.
        weights = blends(self.levels.clip(0, len(losses) - 1), len(losses))[:, :, None]
        games = self._each(lambda p: p.games)
        # Of a blend's losses, most come from the crew that loses more.
        shares = weights * Rates.of(losses, games).values
        rates = Rates.of(simulated, losses, self._each(lambda p: p.loss_design_effect))
        rates = rates.mixed(shares / shares.sum(axis=1, keepdims=True))
        logged = np.bincount(tables, minlength=losses.shape[1])
        # What is shown is what was counted, at the tables where any game was lost.
        part, whole = ((weights[0] * each / games).sum(axis=0) for each in (simulated, losses))
        known = (logged > 0) & (whole > 0)
        shown = (
            np.average(part[known] / whole[known], weights=logged[known]) if any(known) else None
        )
        return None if shown is None else float(shown), surprise(logged, hits, rates)

    def causes(self, logged: Sequence[tuple[int, str]], outcomes: Mapping[str, str]) -> list[Cause]:
        """From each loss's table and cause. `outcomes` gives the outcome that a detail is of.

        Only too many of a cause count. Too few may just be "dead" written for "starvation", and
        are anyway too many of another.
        """
        if not logged:
            return []
        tables, names = [table for table, _ in logged], [name for _, name in logged]
        every = list(dict.fromkeys([*names, *self.crews[0][0].causes]))
        # Any cause that could be written gets its own try at an alarm, so they share the chance.
        limit, causes = one_sided(ALARM / len(every)), []
        for name in every:
            hits = sum(name in (each, outcomes.get(each)) for each in names)
            share, surprises = self._compare(tables, hits, partial(_of_cause, name))
            is_clear = bool(hits and surprises.min() > limit)
            is_covered = name in outcomes.values() or outcomes.get(name) in names
            if name in names or is_clear or ((share or 0) >= _WORTH_SHOWING and not is_covered):
                causes.append(Cause(name, hits, len(names), share, is_clear))
        return sorted(causes, key=lambda each: (-each.losses, -(each.simulated or 0)))

    def rounds(self, logged: Sequence[tuple[int, int]]) -> list[Round]:
        """From each loss's table and last round: how many were over by the end of each round."""
        if not logged:
            return []
        tables, last = [table for table, _ in logged], len(self.crews[0][0].rounds)
        # Every round but the last gets a try in each direction.
        limit, rounds = one_sided(ALARM / max(1, 2 * (last - 1))), []
        for number in range(1, last + 1):
            hits = sum(each <= number for _, each in logged)
            share, surprises = self._compare(tables, hits, partial(_over_by, number))
            early, late = surprises.min() > limit, surprises.max() < -limit
            differs = "earlier" if early else "later" if late else None
            rounds.append(Round(number, hits, len(logged), share, differs))
        return rounds


def _of_cause(name: str, played: Played) -> int:
    return played.causes.get(name, 0)


def _over_by(number: int, played: Played) -> int:
    return sum(played.rounds[:number])
