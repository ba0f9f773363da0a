"""How far a count from a few real games lies from what simulated rates would give."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

ALARM = 0.01
"""How often each warning may be false."""

# NumPy has no normal curve, and a table of it reads both ways.
_Z = np.linspace(-6, 6, 2401)
_BELOW = np.array([NormalDist().cdf(z) for z in _Z])


@dataclass(frozen=True)
class Rates:
    """Simulated chances and their standard errors: a row for each crew, a column for each table."""

    values: Floats
    errors: Floats

    @classmethod
    def of(cls, hits: NDArray[Any], games: NDArray[Any], design_effect: Any = 1) -> "Rates":
        # Half a game each way: what was never seen in the simulation is rare, and not impossible.
        values = (hits + 0.5) / (games + 1)
        # Agresti and Coull's error, which unlike the plain one holds near never and always.
        size = games / design_effect + 4
        centre = (hits / design_effect + 2) / size
        return cls(values, np.sqrt(centre * (1 - centre) / size))

    def mixed(self, weights: Floats) -> "Rates":
        """A row for each row of weights, which may have a last axis for the tables."""
        each = weights if weights.ndim == 3 else weights[:, :, None]
        # The crews meet the same luck and so err together. Plain sums allow for the worst of that.
        return Rates((each * self.values).sum(axis=1), (each * self.errors).sum(axis=1))


def surprise(games: Counts, hits: int, rates: Rates) -> Floats:
    """For each row of rates, by how many standard errors the hits are too many, or too few.

    It goes by the exact odds of every count, since a log is too short for the bell curve.
    """
    played = games > 0
    games, values, errors = games[played], rates.values[:, played], rates.errors[:, played]
    counts = np.arange(games.sum() + 1)
    # The odds of a sum are a convolution, which the Fourier transform turns into a product.
    waves = np.exp(-2j * np.pi * counts[: len(counts) // 2 + 1] / len(counts))
    product = np.ones((len(values), len(waves)), complex)
    for chance, number in zip(values.T, games, strict=True):
        product *= (1 + np.outer(chance, waves - 1)) ** int(number)
    odds = np.fft.irfft(product, len(counts))
    # The simulation's error, added up over tables as over crews, blurs each count. The count
    # that was seen so weighs half on each side, as in a mid-p test.
    blur = np.maximum(errors @ games, 1e-9)[:, None]
    below = (odds * np.interp((hits - counts) / blur, _Z, _BELOW, 0, 1)).sum(axis=1)
    return np.asarray(np.interp(below, _BELOW, _Z))


def one_sided(chance: float) -> float:
    """The surprise that luck alone exceeds with this chance."""
    return NormalDist().inv_cdf(1 - chance)
