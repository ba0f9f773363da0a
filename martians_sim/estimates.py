"""Estimates and their 95% intervals."""

import math
from dataclasses import asdict, dataclass
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A measured value, and the range that holds the true one 95 times in 100."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    def to_json(self) -> dict[str, float]:
        return asdict(self)

    def as_percent(self) -> str:
        """`41.2% (40.2% to 42.2%)`."""
        return f"{percent(self.value)} ({self.interval_as_percent()})"

    def interval_as_percent(self) -> str:
        return f"{percent(self.low)} to {percent(self.high)}"


def share(hits: int, games: int) -> Estimate:
    """A proportion with its Wilson interval, which keeps its width at 0% and 100%."""
    hits, games = int(hits), int(games)
    centre = (hits + Z95**2 / 2) / (games + Z95**2)
    reach = Z95 * math.sqrt(hits * (games - hits) / games + Z95**2 / 4) / (games + Z95**2)
    return Estimate(
        value=hits / games,
        low=0.0 if hits == 0 else centre - reach,
        high=1.0 if hits == games else centre + reach,
    )


def percent(value: float) -> str:
    """One decimal, or as many as it takes not to round a rare thing to never or always."""
    if value in (0, 1):
        return f"{value:.0%}"
    decimals = 1
    while decimals < 8 and round(100 * value, decimals) in (0, 100):
        decimals += 1
    return f"{value:.{decimals}%}"
