"""The chance of winning the rest of a campaign, by what the crew takes out of a mission.

It is a logistic regression, fitted on practice games whose starts were changed at random. So its
slopes are causes, and not just signs of a game that went well.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.domain import Domain
from martians_sim.games.first_martians.crews.planning import solver_of
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered

Figures = NDArray[np.float64]

_STEPS, _RIDGE = 8, 2.0  # of Newton's method; and in games, which keeps a sure thing finite
_THRESHOLD = 1.0  # standard errors that a slope loses
_TOP = 0.9  # the quantile of practice games from which a win counts in full


def levels_of(lowered: Lowered, games: Records[Game], names: Iterable[str]) -> NDArray[np.int64]:
    """By game and name. What each astronaut has is added up, and seedlings count as plants."""
    column, levels = games.column, []
    for name in names:
        first, farm = lowered.numbers[name], name.removesuffix("plants").rstrip(".") or "farm"
        parts = column("quantities")[:, first : first + 1]
        if name in lowered.personal:
            parts = column("quantities")[:, first : first + lowered.mission.astronauts]
        elif name in ("broken_parts", "shutdown_tiles"):
            masks = column("broken")["of_kind"] if name == "broken_parts" else column("tiles")
            parts = np.bitwise_count(masks)
        elif name.endswith("plants") and farm in lowered.base.farms:
            growing = np.bitwise_count(column("seedlings")[:, lowered.base.keys.index(farm)])
            parts = parts + growing[:, None]
        levels.append(parts.sum(axis=1, dtype=np.int64))
    return np.array(levels, np.int64).reshape(len(levels), len(games)).T


class LaterOdds(NamedTuple):
    intercept: float
    slopes: Mapping[str, float]
    """In log odds, for a unit above its mean."""
    means: Mapping[str, float]
    top: float = 1.0

    @classmethod
    def fitted(cls, names: list[str], levels: NDArray[np.int64], wins: Figures) -> "LaterOdds":
        """`wins` may be chances. The figures are rounded, to be the same on every machine."""
        means, spreads = levels.mean(axis=0), np.maximum(levels.std(axis=0), 0.1)
        inputs = np.column_stack([np.ones(len(wins)), (levels - means) / spreads])
        weights, ridge = np.zeros(inputs.shape[1]), _RIDGE * np.eye(inputs.shape[1])
        for _ in range(_STEPS):
            chances = _logistic(inputs @ weights)
            curvature = inputs.T * chances * (1 - chances) @ inputs + ridge
            weights += np.linalg.solve(curvature, (wins - chances) @ inputs - ridge @ weights)
        # The sandwich estimate, since chances scatter less than wins and losses would.
        inverse, misses = np.linalg.inv(curvature), inputs * (wins - chances)[:, None]
        errors = np.sqrt(np.diag(inverse @ misses.T @ misses @ inverse))
        kept = np.sign(weights) * np.maximum(0, np.abs(weights) - _THRESHOLD * errors)
        slopes = {n: s for n, s in zip(names, np.round(kept[1:] / spreads, 2), strict=True) if s}
        top = np.quantile(_logistic(weights[0] + inputs[:, 1:] @ kept[1:]), _TOP)
        centres = dict(zip(names, np.round(means, 1), strict=True))
        return cls(round(weights[0], 2), slopes, {n: centres[n] for n in slopes}, round(top, 3))

    def chances(self, lowered: Lowered, games: Records[Game]) -> Figures:
        """What this mission lacks, and so cannot change, is taken to be at its mean."""
        names = [name for name in self.slopes if name in lowered.numbers]
        odds = np.full(len(games), self.intercept)
        for name, levels in zip(names, levels_of(lowered, games, names).T, strict=True):
            odds += self.slopes[name] * (levels - self.means[name])
        return np.round(_logistic(odds), 3)

    def share(self, lowered: Lowered, games: Records[Game]) -> Figures:
        return np.minimum(self.chances(lowered, games) / max(self.top, 0.001), 1)

    def worths(self, win: float) -> dict[str, float]:
        """Each unit as a share of the chance, times the worth of a win. The largest come first."""
        ranked = sorted(self.slopes, key=lambda name: -abs(self.slopes[name]))
        lost = 1 - float(_logistic(np.array(self.intercept)))
        return {name: round(win * lost * self.slopes[name], 1) for name in ranked}


def _logistic(odds: Figures) -> Figures:
    chances: Figures = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances


def in_campaign(
    domain: Domain, later: LaterOdds | None, starts: Records[Game] | None = None
) -> Domain:
    """A mission whose wins count by the odds that they leave, played from these set-ups."""
    solver_of(domain)  # so that every copy shares it
    changed = copy(domain)
    changed.later_share = partial(later.share, domain.lowered) if later and later.slopes else None
    if starts is not None:
        changed.lowered = copy(domain.lowered)
        changed.lowered.start = starts
    return changed
