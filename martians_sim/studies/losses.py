"""Tests whether real losses have the same causes as simulated ones, and come as early."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from martians_sim.studies.endings import Played
from martians_sim.studies.ladder import blends
from martians_sim.studies.results.playtests import Cause, Round
from martians_sim.studies.z_scores import (
    FALSE_ALARM_RATE,
    Counts,
    Floats,
    Rates,
    critical_z,
    z_score,
)

_WORTH_SHOWING = 0.05
"""A cause with this share of the simulated losses is listed even if the log lacks it."""


@dataclass(frozen=True, eq=False)
class Losses:
    """A difference counts only if it is significant at every plausible level of the group."""

    crews: Sequence[Sequence[Played]]
    """For each rung of the ladder, its games at each table."""
    levels: Floats
    """The plausible levels, with the likeliest first."""

    def _each(self, count: Callable[[Played], float]) -> Counts:
        return np.array([[count(played) for played in crew] for crew in self.crews])

    def _compare(
        self, tables: Sequence[int], hits: int, count: Callable[[Played], int]
    ) -> tuple[float | None, Floats]:
        """The share of simulated losses that `count` picks, and each level's z-score of `hits`."""
        losses, simulated = self._each(lambda p: p.games - p.wins), self._each(count)
        # Past the ladder's ends, a group is taken to lose as the nearest crew does.
        weights = blends(self.levels.clip(0, len(losses) - 1), len(losses))[:, :, None]
        games = self._each(lambda p: p.games)
        # In a blend of two crews, more of the losses come from the crew that loses more.
        shares = weights * Rates.of(losses, games).values
        rates = Rates.of(simulated, losses, self._each(lambda p: p.loss_design_effect))
        rates = rates.mixed(shares / shares.sum(axis=1, keepdims=True))
        logged = np.bincount(tables, minlength=losses.shape[1])
        # Show the raw share, without the prior, over the tables where any game was lost.
        part, whole = ((weights[0] * each / games).sum(axis=0) for each in (simulated, losses))
        known = (logged > 0) & (whole > 0)
        shown = (
            np.average(part[known] / whole[known], weights=logged[known]) if any(known) else None
        )
        return None if shown is None else float(shown), z_score(logged, hits, rates)

    def causes(self, logged: Sequence[tuple[int, str]], outcomes: Mapping[str, str]) -> list[Cause]:
        """Test each cause. `logged` holds each loss's table and cause.

        `outcomes` maps a detailed cause to its outcome. Only an excess is flagged: a shortfall may
        just be "dead" written for "starvation", and implies an excess of another cause anyway.
        """
        if not logged:
            return []
        tables, names = [table for table, _ in logged], [name for _, name in logged]
        every = list(dict.fromkeys([*names, *self.crews[0][0].causes]))
        # Bonferroni correction: every cause that could be logged is a separate test.
        limit, causes = critical_z(FALSE_ALARM_RATE / len(every)), []
        for name in every:
            hits = sum(name in (each, outcomes.get(each)) for each in names)
            share, z_scores = self._compare(tables, hits, partial(_of_cause, name))
            is_clear = bool(hits and z_scores.min() > limit)
            is_covered = name in outcomes.values() or outcomes.get(name) in names
            if name in names or is_clear or ((share or 0) >= _WORTH_SHOWING and not is_covered):
                causes.append(Cause(name, hits, len(names), share, is_clear))
        return sorted(causes, key=lambda each: (-each.losses, -(each.simulated or 0)))

    def rounds(self, logged: Sequence[tuple[int, int]]) -> list[Round]:
        """Test how many losses were over by each round, from each loss's table and last round."""
        if not logged:
            return []
        tables, last = [table for table, _ in logged], len(self.crews[0][0].rounds)
        # Bonferroni correction: every round but the last is tested in both directions.
        limit, rounds = critical_z(FALSE_ALARM_RATE / max(1, 2 * (last - 1))), []
        for number in range(1, last + 1):
            hits = sum(each <= number for _, each in logged)
            share, z_scores = self._compare(tables, hits, partial(_over_by, number))
            early, late = z_scores.min() > limit, z_scores.max() < -limit
            differs = "earlier" if early else "later" if late else None
            rounds.append(Round(number, hits, len(logged), share, differs))
        return rounds


def _of_cause(name: str, played: Played) -> int:
    return played.causes.get(name, 0)


def _over_by(number: int, played: Played) -> int:
    return sum(played.rounds[:number])
