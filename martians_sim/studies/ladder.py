"""A scale of skill with the crews as its rungs, and a real group's estimated level on it.

The weakest crew is level 0, the next 1, and so on. At level 1.25 a group wins as if crew 1 played
three of its games in four, and crew 2 the rest. An extra rung below the first loses every game, and
one above the last wins every game, so a group outside the crews' range is shown as such.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import Z95, Estimate
from martians_sim.studies.z_scores import Counts, Floats, Rates, z_score

_STEPS = 100
"""The number of levels from one rung to the next."""


def blends(levels: Floats, rungs: int) -> Floats:
    """For each level, the share of its games that each rung plays."""
    return np.asarray(np.maximum(0, 1 - np.abs(levels[:, None] - np.arange(rungs))))


class Ladder:
    def __init__(self, crews: Rates) -> None:
        self.rungs = len(crews.values)
        self.levels = np.arange(-_STEPS, self.rungs * _STEPS + 1) / _STEPS
        ends = ((1, 1), (0, 0))
        values = np.pad(crews.values, ends, constant_values=((0, 1), (0, 0)))
        extended = Rates(values, np.pad(crews.errors, ends))
        self.rates = extended.mixed(blends(self.levels + 1, self.rungs + 2))


@dataclass(frozen=True, eq=False)
class LevelFit:
    """A group's games and wins at each table, tested against every level.

    Only the total of the wins is used. That is a sufficient statistic if skill multiplies the odds
    equally at every table, and no single outlier can outweigh the other games.
    """

    ladder: Ladder
    games: Counts
    wins: Counts

    @cached_property
    def z_scores(self) -> Floats:
        return z_score(self.games, self.wins.sum(), self.ladder.rates)

    @cached_property
    def best(self) -> int:
        """The index of the level that expects these wins: the middle one, if several do."""
        gaps = np.abs(self.ladder.rates.values @ self.games - self.wins.sum())
        # Only the very end of the ladder expects all wins or all losses. The slack keeps three wins
        # out of three from level_fit a group there.
        slack = 0.05 if 0 < self.wins.sum() < self.games.sum() else 0.5
        close = np.flatnonzero(gaps <= max(slack, gaps.min()))
        return int(close[len(close) // 2])

    def plausible(self, z: float = Z95) -> NDArray[np.bool_]:
        """A mask of the levels that the games do not rule out. Crews need not be in order."""
        kept = np.abs(self.z_scores) <= z
        kept[self.best] = True
        return kept

    @property
    def standing(self) -> Estimate:
        levels = self.ladder.levels
        kept = levels[self.plausible()]
        return Estimate(float(levels[self.best]), float(kept[0]), float(kept[-1]))

    def _ends(self, table: int) -> tuple[float, Floats, Floats]:
        """The win rate at a table, and the lower and upper bound that each level gives it."""
        rates, errors = self.ladder.rates.values[:, table], self.ladder.rates.errors[:, table]
        value = rates[self.best]
        # The errors of the log and of the simulation are independent, so they add in quadrature.
        down, up = (np.hypot(np.maximum(0, way * (rates - value)), Z95 * errors) for way in (-1, 1))
        return float(value), np.maximum(0, value - down), np.minimum(1, value + up)

    def win_rate(self, table: int) -> Estimate:
        (value, lows, highs), kept = self._ends(table), self.plausible()
        return Estimate(value, float(lows[kept].min()), float(highs[kept].max()))

    @cached_property
    def _growth(self) -> Floats:
        """For each level, the factor by which a log like this must grow to rule the level out."""
        rates = self.ladder.rates
        # In a log m times as long, the gap and the simulation's error grow by m, but the sampling
        # error only by its root. So a level is ruled out once m * room > luck, and never if room <=
        # 0.
        luck = (rates.values * (1 - rates.values)) @ self.games
        gaps = np.abs((rates.values - rates.values[self.best]) @ self.games)
        room = (gaps / Z95) ** 2 - (rates.errors @ self.games) ** 2
        return np.where(room > 0, luck / np.maximum(room, 1e-300), np.inf)

    def games_to_halve(self, table: int) -> int | None:
        """The further games that halve the interval of `win_rate`. None if no number would."""
        _, lows, highs = self._ends(table)
        last_out = np.argsort(-self._growth)
        widths = np.maximum.accumulate(highs[last_out]) - np.minimum.accumulate(lows[last_out])
        growth = self._growth[last_out][widths > self.win_rate(table).margin].max(initial=1)
        if math.isinf(growth):
            return None
        more = max(1, math.ceil((growth - 1) * self.games.sum()))
        return int(round(more, 2 - len(str(more))))  # a third digit would be false precision

    @cached_property
    def table_z_scores(self) -> Floats:
        """Each table's z-score at the level that fits all tables best. 0 for an unplayed table."""
        rates, each = self.ladder.rates, np.zeros_like(self.ladder.rates.values)
        for table in np.flatnonzero(self.games):
            alone = np.where(np.arange(len(self.games)) == table, self.games, 0)
            each[:, table] = z_score(alone, self.wins[table], rates)
        return np.asarray(each[np.square(each).sum(axis=1).argmin()])
