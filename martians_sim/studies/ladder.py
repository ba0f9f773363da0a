"""The crews as rungs of a ladder, and where some real games put a group on it.

The weakest crew is level 0, the next 1, and so on. At level 1.25 a group wins as if crew 1 played
three of its games in four, and crew 2 the rest. A rung below the first loses every game, and one
above the last wins every game, so that a group outside the crews' range is shown as such.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import Z95, Estimate
from martians_sim.studies.surprise import Counts, Floats, Rates, surprise

_STEPS = 100
"""From one rung to the next."""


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
class Placing:
    """A group's games and wins at each table, set against every level.

    Only the sum of the wins places it. Where skill multiplies the odds alike at every table that
    sum holds all that the log says, and no one freak result can outweigh the rest.
    """

    ladder: Ladder
    games: Counts
    wins: Counts

    @cached_property
    def surprises(self) -> Floats:
        return surprise(self.games, self.wins.sum(), self.ladder.rates)

    @cached_property
    def best(self) -> int:
        """The middle one of the levels that expect these wins. Alike crews make them many."""
        gaps = np.abs(self.ladder.rates.values @ self.games - self.wins.sum())
        # Only the ladder's very end expects a clean sweep, and three wins should not claim it.
        slack = 0.05 if 0 < self.wins.sum() < self.games.sum() else 0.5
        close = np.flatnonzero(gaps <= max(slack, gaps.min()))
        return int(close[len(close) // 2])

    def plausible(self, z: float = Z95) -> NDArray[np.bool_]:
        """The levels that the games do not rule out. Crews need not be in order for this."""
        kept = np.abs(self.surprises) <= z
        kept[self.best] = True
        return kept

    @property
    def standing(self) -> Estimate:
        levels = self.ladder.levels
        kept = levels[self.plausible()]
        return Estimate(float(levels[self.best]), float(kept[0]), float(kept[-1]))

    def _ends(self, table: int) -> tuple[float, Floats, Floats]:
        """The win rate there, and how low and how high each level would let it be."""
        rates, errors = self.ladder.rates.values[:, table], self.ladder.rates.errors[:, table]
        value = rates[self.best]
        # The log's luck and the simulation's are independent, so their squares add up.
        down, up = (np.hypot(np.maximum(0, way * (rates - value)), Z95 * errors) for way in (-1, 1))
        return float(value), np.maximum(0, value - down), np.minimum(1, value + up)

    def win_rate(self, table: int) -> Estimate:
        (value, lows, highs), kept = self._ends(table), self.plausible()
        return Estimate(value, float(lows[kept].min()), float(highs[kept].max()))

    @cached_property
    def _growth(self) -> Floats:
        """For each level, how many times this log it takes to rule it out, if it goes on alike."""
        rates = self.ladder.rates
        # Were the log m times as long, a gap and the simulation's error would grow by m, but luck
        # only by its root. So a level falls once m * room > luck, and never if there is no room.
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
    def table_surprises(self) -> Floats:
        """Each table's own surprise, at the level that suits them all best. 0 where unplayed."""
        rates, each = self.ladder.rates, np.zeros_like(self.ladder.rates.values)
        for table in np.flatnonzero(self.games):
            alone = np.where(np.arange(len(self.games)) == table, self.games, 0)
            each[:, table] = surprise(alone, self.wins[table], rates)
        return np.asarray(each[np.square(each).sum(axis=1).argmin()])
