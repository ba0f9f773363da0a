"""Estimates and their 95% intervals."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from statistics import NormalDist
from typing import Any

Z95 = NormalDist().inv_cdf(0.975)

# With one to three hits in many games, Wilson's lower bound is too high. These are the Poisson
# bounds, in expected hits, that Brown, Cai and DasGupta (2001) put in its place.
_RARE = {1: 0.05129329, 2: 0.35536151, 3: 0.81769145}
_MANY_GAMES = 50
_MOST_DECIMALS = 8
UNSEEN_GROUP = 0.45
"""A floor on the margin, for a rare kind of group that the sample missed.

It is in standard deviations of one game, and is divided by the number of groups. `python -m
benchmarks coverage` checks it on missions.
"""

Groups = Collection[tuple[float, int]]
"""For each group of a crew, the sum of some figure over its games, and the number of games."""


@dataclass(frozen=True)
class Estimate:
    """A measured value and its 95% confidence interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def within(self, least: float, most: float = math.inf) -> "Estimate":
        """The same, without the part of its interval that is impossible."""
        return Estimate(self.value, max(self.low, float(least)), min(self.high, float(most)))

    def to_json(self) -> dict[str, float]:
        return asdict(self)

    def as_percent(self) -> str:
        """`41.2% (40.2% to 42.2%)`."""
        return f"{self.value_as_percent()} ({self.interval_as_percent()})"

    def value_as_percent(self) -> str:
        return self._percents()[0]

    def interval_as_percent(self) -> str:
        return " to ".join(self._percents()[1:])

    def _percents(self) -> list[str]:
        """Value, low and high, all with enough decimals to tell low from high."""
        figures = (self.value, self.low, self.high)
        for decimals in range(max(map(_decimals, figures)), _MOST_DECIMALS + 1):
            if percent(self.low, decimals) != percent(self.high, decimals):
                break
        return [percent(figure, decimals) for figure in figures]

    def in_whole_percent(self) -> str:
        """`41% (40-43)`, for a crowded table. The interval is rounded outwards."""
        return f"{self.value:.0%} ({math.floor(100 * self.low)}-{math.ceil(100 * self.high)})"


def flattened(record: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON record as a table's row. An estimate is three columns: `x`, `x_low` and `x_high`."""
    row: dict[str, Any] = {}
    for key, value in record.items():
        if key == "values":
            row |= value
        elif key == "groups":
            continue
        elif isinstance(value, dict):
            row |= {key: value["value"], f"{key}_low": value["low"], f"{key}_high": value["high"]}
        else:
            row[key] = value
    return row


def bonferroni_z(comparisons: int) -> float:
    """The Bonferroni-corrected z, with which all these intervals hold together at 95%."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


@cache
def t_quantile(z: float, freedom: int) -> float:
    """The quantile of Student's t with the same tail probability as the normal quantile `z`."""

    def is_within(angle: float) -> bool:
        # With t = sqrt(freedom) * tan(angle), the density is cos(angle) ** (freedom - 1). Its
        # integral has a recurrence in steps of two (Abramowitz and Stegun, 26.7.3 and 26.7.4).
        sin, cos = math.sin(angle), math.cos(angle)
        inside, term = (
            (angle / (math.pi / 2), sin * cos / (math.pi / 2)) if freedom % 2 else (0, sin)
        )
        for power in range(freedom % 2, freedom - 1, 2):
            inside, term = inside + term, term * cos**2 * (power + 1) / (power + 2)
        return inside <= 2 * NormalDist().cdf(z) - 1

    return math.sqrt(freedom) * math.tan(_bisect(is_within, 0, math.pi / 2))


def design_effect(groups: Groups, variance: float, z: float = Z95) -> float:
    """The factor by which clustering games in groups inflates the variance of their mean.

    `variance` is that of one game. Dividing the games by this factor gives Student's interval
    across the groups (Korn and Graubard, 1998). `UNSEEN_GROUP` sets its floor, and it is capped so
    that each group counts as at least one game.
    """
    games = sum(size for _, size in groups)
    if not games:
        return 1
    count = games**2 / sum(size**2 for _, size in groups)  # Kish's effective number
    most = games / count
    if round(count) < 2:
        return most
    mean = sum(total for total, _ in groups) / games
    between = sum((total - mean * size) ** 2 for total, size in groups) * count / (count - 1)
    seen = (
        (t_quantile(z, round(count) - 1) / z) ** 2 * between / games / variance if variance else 0
    )
    seen *= 1 + 2 / count  # on skewed groups, Student's coverage falls short as 1 / count
    unseen = 1 + games * (UNSEEN_GROUP / Z95 / count) ** 2
    return min(most, max(seen, unseen))


def share(hits: int, games: int, z: float = Z95, groups: Groups = ()) -> Estimate:
    """A proportion with its Wilson interval, which keeps its width at 0% and 100%."""
    value = int(hits) / int(games)
    size = int(games) / design_effect(groups, value * (1 - value), z)
    centre = (size * value + z**2 / 2) / (size + z**2)
    margin = z * math.sqrt(size * value * (1 - value) + z**2 / 4) / (size + z**2)
    low, high = centre - margin, centre + margin
    if size > _MANY_GAMES:
        low = min(low, _RARE.get(round(size * value), size) / size)
        high = max(high, 1 - _RARE.get(round(size * (1 - value)), size) / size)
    return Estimate(value, 0.0 if hits == 0 else low, 1.0 if hits == games else high)


def unpaired_difference(first: Estimate, second: Estimate) -> Estimate:
    """The difference of two independent estimates, with Newcombe's hybrid interval."""
    value = first.value - second.value
    below = math.hypot(first.value - first.low, second.high - second.value)
    above = math.hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)


def paired_difference(
    gained: int, lost: int, games: int, z: float = Z95, groups: Groups = ()
) -> Estimate:
    """The change in a proportion over pairs of games, with Tango's score interval.

    It keeps its width when few pairs differ, or none.
    """
    value = (gained - lost) / games
    size = games / design_effect(groups, (gained + lost) / games - value**2, z)
    up, down = gained / games, lost / games

    def is_plausible(change: float) -> bool:
        # Given this change, the maximum-likelihood chance of a lost pair solves a quadratic.
        linear = (2 - value) * change - up - down
        root = math.sqrt(max(0, linear**2 + 8 * down * change * (1 - change)))
        variance = (root - linear) / 2 + change * (1 - change)
        return size * (value - change) ** 2 <= z**2 * variance

    return Estimate(value, _bisect(is_plausible, value, -1), _bisect(is_plausible, value, 1))


def _bisect(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(60):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def average(
    total: float, squares: float, games: int, spread: float, z: float = Z95, groups: Groups = ()
) -> Estimate:
    """A mean and its interval, from the values' sum, sum of squares, and range (`spread`).

    The normal interval is widened to allow for a few extreme games that the sample missed, so that
    it has a width even when every game gave the same value.
    """
    value = total / games
    variance = max(0, squares - total * value) / max(1, games - 1)
    size = games / design_effect(groups, variance, z)
    margin = math.hypot(z * math.sqrt(variance / size), z**2 * max(1, spread) / size)
    return Estimate(value, value - margin, value + margin)


def likely_spread(variance: float) -> float:
    """A guess at the range of values for `average`, where it is unknown: 4 standard deviations."""
    return 4 * math.sqrt(max(0, variance))


def exceeds_chi_squared(squares: float, freedom: int, chance: float) -> bool:
    """A chi-squared test: whether `squares` is significant at the level `chance`."""
    if freedom < 1:
        return False
    # The cube root of a chi-squared variable is nearly normal (Wilson and Hilferty).
    spread, z = 2 / (9 * freedom), NormalDist().inv_cdf(1 - chance)
    return squares > freedom * (1 - spread + z * math.sqrt(spread)) ** 3


def percent(value: float, decimals: int = 1) -> str:
    """A percentage, with more decimals if it would otherwise round to 0% or 100%."""
    return f"{value:.0%}" if value in (0, 1) else f"{value:.{_decimals(value, decimals)}%}"


def _decimals(value: float, least: int = 1) -> int:
    while 0 < value < 1 and least < _MOST_DECIMALS and round(100 * value, least) in (0, 100):
        least += 1
    return least


def exact_percent(value: float) -> str:
    """A percentage without trailing zeros, as for an axis tick: `50%`, `2.5%`."""
    return f"{100 * value:.6f}".rstrip("0").rstrip(".") + "%"
