"""Counting a cohort's games by the group of the crew that played each."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.games.protocol import Tallies


class Grouping:
    def __init__(self, groups: Indexes) -> None:
        """`groups` holds each game's group. `self.places` renumbers them from 0, with no gaps."""
        self._groups, self.places = np.unique(groups, return_inverse=True)

    def __len__(self) -> int:
        return len(self._groups)

    def count(self, values: NDArray[Any], length: int, among: Any = slice(None)) -> NDArray[Any]:
        """For each group, a histogram of `values` (0 to `length - 1`) over the games `among`."""
        cells = (self.places * length + values)[among]
        return np.bincount(cells, minlength=len(self) * length).reshape(len(self), length)

    def count_each(self, flags: NDArray[Any]) -> NDArray[Any]:
        """For each group and column, the games whose row has that column set."""
        games, columns = np.nonzero(flags)
        shape = len(self), flags.shape[1]
        cells = self.places[games] * shape[1] + columns
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def tallies(self, won: NDArray[np.bool_], counts: Mapping[str, NDArray[Any]]) -> Tallies:
        """The totals and each group's tallies, from counts whose first axis is the group."""
        counts = {name: count.astype(np.int64) for name, count in counts.items()}
        results = zip(self._groups.tolist(), self.count(won, 2).tolist(), strict=True)
        groups = {
            group: Tallies(losses + wins, wins, {name: c[place] for name, c in counts.items()})
            for place, (group, (losses, wins)) in enumerate(results)
        }
        totals = {name: count.sum(axis=0) for name, count in counts.items()}
        return Tallies(len(won), int(won.sum()), totals, groups=groups)
