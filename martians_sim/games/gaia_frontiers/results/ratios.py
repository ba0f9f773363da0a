"""Shares and means for each ship, with intervals that rest on games.

The ships of one game share a map and rivals, so they tell less than as many ships from separate
games would.
"""

import math
from typing import NamedTuple

from martians_sim.estimates import Estimate, average, likely_spread, share


class Sums(NamedTuple):
    """Over the games that had such a ship: of an amount, the ships, and their products."""

    games: int
    amount: int
    ships: int
    amount_squared: int
    crossed: int
    ships_squared: int

    @property
    def ratio(self) -> float:
        return self.amount / self.ships

    @property
    def scatter(self) -> float:
        """The sum of the squares of each game's miss from what its ships led one to expect."""
        ratio = self.ratio
        return max(
            0.0, self.amount_squared - 2 * ratio * self.crossed + ratio**2 * self.ships_squared
        )


def share_of_ships(sums: Sums) -> Estimate:
    """Wilson's interval, for the number of independent ships that would be as precise."""
    ratio = sums.ratio
    if 0 < ratio < 1 and sums.games > 1 and sums.scatter:
        variance = sums.scatter / sums.ships**2 * sums.games / (sums.games - 1)
        size = min(sums.ships, ratio * (1 - ratio) / variance)
    else:  # nothing shows how alike a game's ships are, so take them to be wholly alike
        size = sums.ships**2 / sums.ships_squared
    ships = max(1, int(size))
    low, high = share(math.floor(ratio * ships), ships), share(math.ceil(ratio * ships), ships)
    return Estimate(ratio, low.low, high.high)


def mean_for_a_ship(sums: Sums, scale: int) -> Estimate:
    """The amounts were counted in parts of `scale`."""
    mean, games = sums.ratio / scale, sums.games
    scatter = sums.scatter / (scale * sums.ships / games) ** 2
    spread = max(abs(mean), likely_spread(scatter / games))
    return average(mean * games, mean**2 * games + scatter, games, spread)
