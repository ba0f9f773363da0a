"""Running sums of one value from each game."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import Z95, Estimate, average, design_effect, paired_difference, share
from martians_sim.games.protocol import merged


@dataclass(frozen=True)
class Sums:
    """The sufficient statistics of any number of values."""

    games: int = 0
    total: float = 0
    squares: float = 0
    lowest: float = math.inf
    highest: float = -math.inf
    groups: Mapping[int, tuple[float, int]] = field(default_factory=dict)
    """The total and the number of games of each group."""

    @classmethod
    def of(cls, values: NDArray[Any], groups: NDArray[Any] | None = None) -> "Sums":
        """`groups` holds the group of each value, for a crew that learns."""
        if not len(values):
            return cls()
        figures = (values.sum(), np.square(values).sum(), values.min(), values.max())
        total, squares, lowest, highest = map(float, figures)
        by_group = {}
        if groups is not None:
            numbers, places, games = np.unique(groups, return_inverse=True, return_counts=True)
            sums = zip(np.bincount(places, values).tolist(), games.tolist(), strict=True)
            by_group = dict(zip(numbers.tolist(), sums, strict=True))
        return cls(len(values), total, squares, lowest, highest, by_group)

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.games + other.games,
            self.total + other.total,
            self.squares + other.squares,
            min(self.lowest, other.lowest),
            max(self.highest, other.highest),
            merged(self.groups, other.groups, lambda a, b: (a[0] + b[0], a[1] + b[1])),
        )

    @property
    def design_effect(self) -> float:
        variance = self.squares / self.games - (self.total / self.games) ** 2
        return design_effect(self.groups.values(), variance)

    def average(self, z: float = Z95) -> Estimate:
        spread = self.highest - self.lowest
        return average(self.total, self.squares, self.games, spread, z, self.groups.values())

    def share(self) -> Estimate:
        """For values of 0 and 1."""
        return share(round(self.total), self.games, groups=self.groups.values())

    def change_in_share(self, z: float = Z95) -> Estimate:
        """For values of -1, 0 and 1."""
        gained = round((self.squares + self.total) / 2)
        lost = round(self.squares) - gained
        return paired_difference(gained, lost, self.games, z, self.groups.values())
