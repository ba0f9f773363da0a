"""Estimates of income and payback, from a batch's summed counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.estimates import Estimate, average, likely_spread
from martians_sim.games.gaia_frontiers.results.counting import FLEET_STATS, INCOME_MEASURES, SCALE
from martians_sim.games.gaia_frontiers.results.ratios import Sums, mean_for_a_ship, share_of_ships
from martians_sim.games.gaia_frontiers.rules.names import SHIPS
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.strategies import STRATEGIES
from martians_sim.games.protocol import Batch


@dataclass(frozen=True)
class Cohort:
    """The ships of one kind: all of them, or those built in one round."""

    kind: str
    built: int | None
    ships: int
    paid_by: Sequence[Estimate]
    """For each round, the share of ships that have paid back by its end."""
    net: Estimate
    """A ship's mean returns less its costs, in credits."""

    @property
    def never(self) -> Estimate:
        paid = self.paid_by[-1]
        return Estimate(1 - paid.value, 1 - paid.high, 1 - paid.low)

    @property
    def median(self) -> dict[str, int | None]:
        """The round by which half have paid back, and its interval. None stands for never."""
        return {
            "value": _first_round_at_half([paid.value for paid in self.paid_by]),
            "low": _first_round_at_half([paid.high for paid in self.paid_by]),
            "high": _first_round_at_half([paid.low for paid in self.paid_by]),
        }


def _first_round_at_half(shares: Sequence[float]) -> int | None:
    return next((number for number, share in enumerate(shares, 1) if share >= 0.5), None)


class Economy:
    def __init__(self, batch: Batch[Frontiers]) -> None:
        self.spec, self.counts = batch.spec, batch.tallies.counts
        self.strategies = [name for name in STRATEGIES if f"income/{name}" in self.counts]
        self.rounds = range(1, batch.spec.rounds + 1)

    def income(self, strategy: str, measure: str) -> list[Estimate]:
        """The mean income in each round."""
        sums = self.counts[f"income/{strategy}"][:, INCOME_MEASURES.index(measure)]
        return [_mean(*row) for row in sums.tolist()]

    def fleet_means(self, strategy: str) -> dict[str, Estimate]:
        rows = self.counts[f"doings/{strategy}"].tolist()
        return {name: _mean(*row) for name, row in zip(FLEET_STATS, rows, strict=True)}

    def cohort(self, kind: str, built: int | None = None) -> Cohort | None:
        key = f"{kind}/{built or 0}"
        if f"net/{key}" not in self.counts:
            return None
        net = Sums(*self.counts[f"net/{key}"].tolist())
        paid = [share_of_ships(Sums(*row)) for row in self.counts[f"paid/{key}"].tolist()]
        return Cohort(kind, built, net.ships, paid, mean_for_a_ship(net, SCALE))

    def fleets(self) -> list[Cohort]:
        """One cohort for each kind of ship that was built."""
        return [*filter(None, map(self.cohort, SHIPS))]

    def cohorts(self) -> list[Cohort]:
        """For each kind, the cohort of all its ships and then one for each building round."""
        every = (self.cohort(kind, built) for kind in SHIPS for built in (None, *self.rounds))
        return [*filter(None, every)]


def _mean(games: int, total: int, squares: int) -> Estimate:
    """The mean of a non-negative quantity, with its interval clipped at 0."""
    spread = likely_spread(squares / games - (total / games) ** 2) / SCALE
    mean = average(total / SCALE, squares / SCALE**2, games, spread)
    return Estimate(mean.value, max(0.0, mean.low), mean.high)
