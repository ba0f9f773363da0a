"""What the results of all studies have in common."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar

import pandas as pd

from martians_sim.batch.result import versions
from martians_sim.estimates import Estimate, flattened
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import GroupRange
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import Lab, Reading
from martians_sim.studies.metric import Metric
from martians_sim.target import judge
from martians_sim.words import Listing, counted

Source = Scenario | str | os.PathLike[str]


@dataclass(frozen=True)
class Measured:
    """One variant's figures. `mean` is that of the metric, which by default is the win rate."""

    games: int
    win_rate: Estimate
    mean: Estimate
    groups: GroupRange | None = None

    @classmethod
    def of(cls, reading: Reading, metric: Metric) -> Measured:
        tallies = reading.tallies
        return cls(
            tallies.games, tallies.win_rate, metric.level(reading.values), tallies.group_range
        )


def figures_json(measured: Measured | None) -> dict[str, Any]:
    """With nulls for a variant that could not be played."""
    if measured is None:
        return {"games": 0, "win_rate": None, "mean": None, "groups": None}
    estimates = {"win_rate": measured.win_rate.to_json(), "mean": measured.mean.to_json()}
    return {"games": measured.games, **estimates, **groups_json(measured.groups)}


def groups_json(groups: GroupRange | None) -> dict[str, Any]:
    return {"groups": groups and asdict(groups)}


@dataclass(frozen=True)
class Conditions:
    """How a study was played."""

    scenario: Scenario
    seed: int
    crew: str
    metric: Metric
    games_played: int
    remarks: Sequence[str] = ()
    saved_answer: Sequence[str] = ()
    """For a study that was read from its folder, which does not hold all that went into it."""

    @classmethod
    def of(cls, lab: Lab) -> Conditions:
        return cls(lab.scenario, lab.seed, crew_name(lab.crew), lab.metric, lab.played, lab.remarks)


@dataclass(frozen=True, eq=False)
class Study(ABC):
    """An answer in words, as a table, as JSON and as charts. `str()` of it is the words."""

    conditions: Conditions = field(repr=False)
    question: ClassVar[str]

    @property
    def scenario(self) -> Scenario:
        return self.conditions.scenario

    @property
    def seed(self) -> int:
        return self.conditions.seed

    @property
    def metric(self) -> Metric:
        return self.conditions.metric

    @property
    def target(self) -> Sequence[float] | None:
        """The scenario's target, which says nothing about another metric."""
        return self.scenario.spec.target if self.metric.is_win_rate else None

    def standing(self, measured: Measured | None) -> str | None:
        """Where a variant lies against the target, as `judge` says it."""
        return judge(measured.win_rate, self.target) if measured else None

    @property
    @abstractmethod
    def answer(self) -> list[str]:
        """Plain sentences, the main one first."""

    @abstractmethod
    def listings(self, *, full: bool) -> list[Listing]:
        """The tables under the answer. Unless `full`, long ones may be cut short."""

    @abstractmethod
    def _records(self) -> list[dict[str, Any]]:
        """The rows of `table`, as JSON."""

    @abstractmethod
    def _json(self) -> dict[str, Any]:
        """The study's own keys."""

    def drawing(self) -> dict[str, Any]:
        """What a saved study needs to be drawn again, beyond its JSON."""
        return {}

    @property
    def table(self) -> pd.DataFrame:
        """A row for each variant. An estimate is three columns: `x`, `x_low` and `x_high`."""
        return pd.DataFrame(map(flattened, self._records()))

    @property
    def facts(self) -> list[str]:
        """What it takes to repeat the study."""
        played = f"{counted(self.conditions.games_played, 'game')} in all"
        return [
            played,
            f"seed {self.seed}",
            self.scenario.simulator.crew_words(self.conditions.crew),
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "scenario": self.scenario.name,
            "variant": self.scenario.variant,
            "game": self.scenario.game.name,
            "seed": self.seed,
            "crew": self.conditions.crew,
            "metric": self.metric.name,
            "target": self.target,
            "games_played": self.conditions.games_played,
            "partial": False,
            "answer": self.answer,
            "remarks": list(self.conditions.remarks),
            **self._json(),
            "versions": versions(self.scenario),
        }

    def __str__(self) -> str:
        return "\n".join([*self.answer, *self.conditions.remarks])
