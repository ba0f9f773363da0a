"""Z-scores of counts from a few real games, against the rates from simulated games."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

FALSE_ALARM_RATE = 0.01
"""The significance level of each warning."""

# NumPy has no normal CDF. Interpolating in a table gives both it and its inverse.
_Z = np.linspace(-6, 6, 2401)
_CDF = np.array([NormalDist().cdf(z) for z in _Z])


@dataclass(frozen=True)
class Rates:
    """Simulated chances and their standard errors: a row for each crew, a column for each table."""

    values: Floats
    errors: Floats

    @classmethod
    def of(cls, hits: NDArray[Any], games: NDArray[Any], design_effect: Any = 1) -> "Rates":
        # Jeffreys' prior: what the simulation never showed is rare, but not impossible.
        values = (hits + 0.5) / (games + 1)
        # The Agresti-Coull standard error, which unlike Wald's holds near 0 and 1.
        size = games / design_effect + 4
        centre = (hits / design_effect + 2) / size
        return cls(values, np.sqrt(centre * (1 - centre) / size))

    def mixed(self, weights: Floats) -> "Rates":
        """Weighted sums of the crews, one for each row of `weights`. A third axis is by table."""
        each = weights if weights.ndim == 3 else weights[:, :, None]
        # The crews share their luck, so their errors are correlated. Adding them is the worst case.
        return Rates((each * self.values).sum(axis=1), (each * self.errors).sum(axis=1))


def z_score(games: Counts, hits: int, rates: Rates) -> Floats:
    """For each row of rates, the z-score of `hits`: positive if there are too many.

    It uses the exact Poisson binomial distribution, since a log is too short for the normal
    approximation.
    """
    played = games > 0
    games, values, errors = games[played], rates.values[:, played], rates.errors[:, played]
    counts = np.arange(games.sum() + 1)
    # The distribution of a sum is a convolution, which the Fourier transform makes a product.
    waves = np.exp(-2j * np.pi * counts[: len(counts) // 2 + 1] / len(counts))
    product = np.ones((len(values), len(waves)), complex)
    for chance, number in zip(values.T, games, strict=True):
        product *= (1 + np.outer(chance, waves - 1)) ** int(number)
    odds = np.fft.irfft(product, len(counts))
    # Blur each count by the simulation's error, summed over the tables. The observed count then
    # weighs half on each side, as in a mid-p test.
    blur = np.maximum(errors @ games, 1e-9)[:, None]
    below = (odds * np.interp((hits - counts) / blur, _Z, _CDF, 0, 1)).sum(axis=1)
    return np.asarray(np.interp(below, _CDF, _Z))


def critical_z(chance: float) -> float:
    """The z-score that luck alone exceeds with this chance."""
    return NormalDist().inv_cdf(1 - chance)
