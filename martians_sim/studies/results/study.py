"""What the results of all studies have in common."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd
from pydantic import TypeAdapter

from martians_sim.batch.result import Result, versions
from martians_sim.batch.tasks import Entrant
from martians_sim.estimates import Estimate, flattened
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import GroupRange
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import Lab, Reading
from martians_sim.studies.metric import Metric
from martians_sim.studies.results.wording import Wording
from martians_sim.target import compare_to_target
from martians_sim.words import Listing, capitalised, counted

if TYPE_CHECKING:
    from martians_sim.report.document import Document
    from martians_sim.report.layout import Block
    from martians_sim.studies.charts.pages import Report

Source = Scenario | str | os.PathLike[str]
Json = dict[str, Any]


def parsed(kind: Any, data: Any) -> Any:
    """JSON data, validated and converted to the type `kind`."""
    return TypeAdapter(kind).validate_python(data)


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

    @classmethod
    def from_json(cls, record: Json) -> Measured | None:
        """The inverse of `figures_json`."""
        return parsed(cls, record) if record["games"] else None


def figures_json(measured: Measured | None) -> Json:
    """A variant's figures as JSON, with nulls if it could not be played."""
    if measured is None:
        return {"games": 0, "win_rate": None, "mean": None, "groups": None}
    estimates = {"win_rate": measured.win_rate.to_json(), "mean": measured.mean.to_json()}
    return {"games": measured.games, **estimates, **groups_json(measured.groups)}


def groups_json(groups: GroupRange | None) -> Json:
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
    """The saved sentences of a loaded study, whose file lacks the data to rebuild them."""

    @classmethod
    def of(cls, lab: Lab) -> Conditions:
        return cls(lab.scenario, lab.seed, crew_name(lab.crew), lab.metric, lab.played, lab.remarks)

    def saved_metric(self, name: str, saved: Json | None) -> Metric:
        """A saved study's metric. If only its name was saved, the game supplies the rest."""
        if saved:
            metric: Metric = parsed(Metric, saved)
            return metric
        game = self.scenario.simulator
        entrant = Entrant(self.scenario, game.crews[0] if game.learners else self.crew)
        return Metric.chosen(name, entrant.engine.measures, entrant.sample)


@dataclass(frozen=True, eq=False)
class Study(Result):
    """An answer in words, as a table, as JSON and as charts. `str()` of it is the words."""

    conditions: Conditions = field(repr=False)
    wording: Wording = field(default_factory=Wording, repr=False, kw_only=True)
    question: ClassVar[str]
    tag: ClassVar[str]
    """Names the study in a saved file."""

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
        """The scenario's target, or None if the metric is not the win rate."""
        return self.scenario.spec.target if self.metric.is_win_rate else None

    def standing(self, measured: Measured | None) -> str | None:
        """Where a variant lies against the target, as `compare_to_target` says it."""
        return compare_to_target(measured.win_rate, self.target) if measured else None

    @property
    @abstractmethod
    def answer(self) -> list[str]:
        """Plain sentences, the main one first."""

    @abstractmethod
    def listings(self, *, full: bool) -> list[Listing]:
        """The tables under the answer. Unless `full`, long ones may be cut short."""

    @abstractmethod
    def _records(self) -> list[Json]:
        """The rows of `table`, as JSON."""

    @abstractmethod
    def _json(self) -> Json:
        """The study's own keys."""

    @abstractmethod
    def _charts(self, *, full: bool) -> Iterator[Block]:
        """Import chart modules only in here: matplotlib and Typst are slow to load."""

    def drawing(self) -> Json:
        """What a saved study needs to be drawn again, beyond its JSON."""
        return {}

    @property
    def table(self) -> pd.DataFrame:
        """A row for each variant. An estimate is three columns: `x`, `x_low` and `x_high`."""
        return pd.DataFrame(map(flattened, self._records()))

    @property
    def facts(self) -> list[str]:
        """The number of games, the seed and the crew, in words."""
        played = f"{counted(self.conditions.games_played, 'game')} in all"
        return [
            played,
            f"seed {self.seed}",
            self.scenario.simulator.crew_words(self.conditions.crew),
        ]

    def to_json(self) -> Json:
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

    def chart(self) -> Document:
        """The summary picture without its text."""
        from martians_sim.report.document import picture

        return picture(self._charts(full=False), "")

    def _report(self) -> Report:
        from martians_sim.studies.charts.pages import Report

        sentences = [*(self.conditions.saved_answer or self.answer), *self.conditions.remarks]
        return Report(self.scenario, self.question, sentences, capitalised(" · ".join(self.facts)))

    def _poster(self) -> Document:
        return self._report().poster(self._charts(full=False))

    def _pages(self) -> Document:
        return self._report().pages(self._charts(full=True), self.listings(full=True))

    def _rows(self) -> Iterator[pd.DataFrame]:
        yield self.table

    def __str__(self) -> str:
        return "\n".join([*self.answer, *self.conditions.remarks])
