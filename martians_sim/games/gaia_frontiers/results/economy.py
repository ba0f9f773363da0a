"""A batch's counts, read as incomes and paybacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from martians_sim.estimates import Estimate, average, likely_spread
from martians_sim.games.gaia_frontiers.results.counting import DOINGS, INCOME_MEASURES, SCALE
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
    """The share that has paid for itself by the end of each round."""
    net: Estimate
    """What a ship brought in beyond its costs, in credits."""

    @property
    def never(self) -> Estimate:
        paid = self.paid_by[-1]
        return Estimate(1 - paid.value, 1 - paid.high, 1 - paid.low)

    @property
    def median(self) -> dict[str, int | None]:
        """The round by which half have paid back, and its interval. None stands for never."""
        return {
            "value": self._half_by(lambda paid: paid.value),
            "low": self._half_by(lambda paid: paid.high),
            "high": self._half_by(lambda paid: paid.low),
        }

    def _half_by(self, reading: Callable[[Estimate], float]) -> int | None:
        return next((n for n, paid in enumerate(self.paid_by, 1) if reading(paid) >= 0.5), None)


class Economy:
    def __init__(self, batch: Batch[Frontiers]) -> None:
        self.spec, self.counts = batch.spec, batch.tallies.counts
        self.strategies = [name for name in STRATEGIES if f"income/{name}" in self.counts]
        self.rounds = range(1, batch.spec.rounds + 1)

    def income(self, strategy: str, measure: str) -> list[Estimate]:
        """By round."""
        sums = self.counts[f"income/{strategy}"][:, INCOME_MEASURES.index(measure)]
        return [_mean(*row) for row in sums.tolist()]

    def doings(self, strategy: str) -> dict[str, Estimate]:
        rows = self.counts[f"doings/{strategy}"].tolist()
        return {name: _mean(*row) for name, row in zip(DOINGS, rows, strict=True)}

    def cohort(self, kind: str, built: int | None = None) -> Cohort | None:
        key = f"{kind}/{built or 0}"
        if f"net/{key}" not in self.counts:
            return None
        net = Sums(*self.counts[f"net/{key}"].tolist())
        paid = [share_of_ships(Sums(*row)) for row in self.counts[f"paid/{key}"].tolist()]
        return Cohort(kind, built, net.ships, paid, mean_for_a_ship(net, SCALE))

    def fleets(self) -> list[Cohort]:
        """All ships of each kind that was built."""
        return [*filter(None, map(self.cohort, SHIPS))]

    def cohorts(self) -> list[Cohort]:
        """Each fleet, and then its parts."""
        every = (self.cohort(kind, built) for kind in SHIPS for built in (None, *self.rounds))
        return [*filter(None, every)]


def _mean(games: int, total: int, squares: int) -> Estimate:
    """Of a figure that is never negative."""
    spread = likely_spread(squares / games - (total / games) ** 2) / SCALE
    mean = average(total / SCALE, squares / SCALE**2, games, spread)
    return Estimate(mean.value, max(0.0, mean.low), mean.high)
