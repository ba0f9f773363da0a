"""Counts the causes and the rounds of a study's lost games, by the games table's own names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import design_effect
from martians_sim.games.protocol import Chunk, Engine
from martians_sim.studies.lab import Reading
from martians_sim.studies.metric import Metric

_OUTCOME, _WON = "outcome", "won"
_NO_CAUSES = ("route", "lost_in")  # columns


@dataclass(frozen=True)
class Played:
    """One crew's simulated games at one table."""

    games: int
    wins: int
    causes: Mapping[str, int] = field(default_factory=dict)
    """The losses to which each name applies. A game has an outcome, and may have a detail too."""
    rounds: Sequence[int] = ()
    """The losses that ended in each round, from the first."""
    design_effect: float = 1
    """The design effect of the wins: see `estimates.design_effect`."""
    loss_design_effect: float = 1
    """The largest design effect of any cause or round."""


@dataclass(frozen=True)
class _Losses(Metric):
    """Whether a game was lost, and passes a test."""

    test: Callable[[Chunk], Any] = lambda _: True

    def values(self, chunk: Chunk) -> NDArray[np.float64]:
        return np.asarray(~chunk.columns[_WON] & self.test(chunk), np.float64)


def _is_named(name: str, chunk: Chunk) -> Any:
    """Whether any column holds the name. An objective can be missed early, or unmet at the end."""
    holding = [(column, list(names)) for column, names in chunk.categories.items() if name in names]
    return np.any([chunk.columns[c] == names.index(name) for c, names in holding], axis=0)


def _ends_in(column: str, number: int, chunk: Chunk) -> Any:
    return chunk.columns[column] == number


def _details(column: str, outcome: str, chunk: Chunk) -> Any:
    return (chunk.columns[column] >= 0) & (Metric(_OUTCOME, outcome).values(chunk) > 0)


class Endings:
    """The `metrics` for a lab to measure on the side, and how to read them."""

    def __init__(self, engines: Iterable[Engine], round_name: str, rounds: int) -> None:
        self._columns = {
            name: column
            for engine in engines
            for name, (column, _) in engine.endings.items()
            if name != _WON and column not in _NO_CAUSES
        }
        self.causes = list(self._columns)
        self._rounds = rounds
        outcomes = [name for name, column in self._columns.items() if column == _OUTCOME]
        details = sorted(set(self._columns.values()) - {_OUTCOME})
        self._pairs = [(column, outcome) for column in details for outcome in outcomes]
        tests = [
            *(partial(_is_named, name) for name in self.causes),
            *(partial(_ends_in, f"last_{round_name}", n) for n in range(1, rounds + 1)),
            *(partial(_details, *pair) for pair in self._pairs),
        ]
        self.metrics: list[Metric] = [_Losses(test=test) for test in tests]

    def played(self, reading: Reading) -> Played:
        counts = [round(each.values.total) for each in reading.side_metrics]
        causes = dict(zip(self.causes, counts, strict=False))
        rounds = counts[len(causes) : len(causes) + self._rounds]
        tallies, of_losses = reading.tallies, (e.values.design_effect for e in reading.side_metrics)
        rate = tallies.wins / tallies.games
        of_wins = design_effect(tallies.by_group(lambda each: each.wins), rate * (1 - rate))
        return Played(tallies.games, tallies.wins, causes, rounds, of_wins, max(of_losses))

    def outcomes(self, readings: Iterable[Reading]) -> dict[str, str]:
        """Map each detail, such as a cause of death, to the outcome that it occurred with."""
        first = len(self.causes) + self._rounds
        seen = dict(
            pair
            for reading in readings
            for pair, each in zip(self._pairs, reading.side_metrics[first:], strict=True)
            if each.values.total
        )
        return {name: seen[column] for name, column in self._columns.items() if column in seen}
