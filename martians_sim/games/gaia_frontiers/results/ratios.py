"""Per-ship shares and means, as ratio estimators with each game as a cluster.

The ships of one game share a map and rivals, so they are correlated. Treating them as independent
would make the intervals too narrow.
"""

import math
from typing import NamedTuple

from martians_sim.estimates import Estimate, average, likely_spread, share


class Sums(NamedTuple):
    """Sums of each game's amount, its ships and their products, over the games with ships."""

    games: int
    amount: int
    ships: int
    amount_squared: int
    cross_product: int
    ships_squared: int

    @property
    def ratio(self) -> float:
        return self.amount / self.ships

    @property
    def residual_squares(self) -> float:
        """The residual sum of squares: the sum over games of (amount - ratio × ships)²."""
        ratio = self.ratio
        return max(
            0.0,
            self.amount_squared - 2 * ratio * self.cross_product + ratio**2 * self.ships_squared,
        )


def share_of_ships(sums: Sums) -> Estimate:
    """Wilson's interval, at the effective sample size that the clustering leaves."""
    ratio = sums.ratio
    if 0 < ratio < 1 and sums.games > 1 and sums.residual_squares:
        variance = sums.residual_squares / sums.ships**2 * sums.games / (sums.games - 1)
        size = min(sums.ships, ratio * (1 - ratio) / variance)
    else:  # the correlation cannot be estimated, so assume that it is perfect within a game
        size = sums.ships**2 / sums.ships_squared
    ships = max(1, int(size))
    low, high = share(math.floor(ratio * ships), ships), share(math.ceil(ratio * ships), ships)
    return Estimate(ratio, low.low, high.high)


def mean_for_a_ship(sums: Sums, scale: int) -> Estimate:
    """The mean amount for one ship. `sums` holds the amounts multiplied by `scale`."""
    mean, games = sums.ratio / scale, sums.games
    residual_squares = sums.residual_squares / (scale * sums.ships / games) ** 2
    spread = max(abs(mean), likely_spread(residual_squares / games))
    return average(mean * games, mean**2 * games + residual_squares, games, spread)
