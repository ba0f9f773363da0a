"""A batch that can be read and compared while it grows, for a scenario that is being edited."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.batch.follow_up import FollowUpRunner
from martians_sim.batch.pipeline import Pipeline
from martians_sim.batch.result import versions
from martians_sim.batch.run import Run
from martians_sim.batch.sums import Sums
from martians_sim.batch.tasks import Entrant
from martians_sim.estimates import Estimate, unpaired_difference
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import play_alike
from martians_sim.studies.metric import NO_CHANGE, Metric


@dataclass(frozen=True)
class Change:
    """The difference that an edit made to the metric."""

    metric: Metric
    difference: Estimate
    is_provisional: bool = False


@dataclass(frozen=True, eq=False)
class PartialBatch:
    """Games of one seed and crew, with the figure that each gave."""

    seed: int
    crew: Any
    metric: Metric
    tallies: Tallies = field(default_factory=Tallies)
    numbers: NDArray[Any] = field(default_factory=lambda: np.zeros(0, np.int32))
    values: NDArray[Any] = field(default_factory=lambda: np.zeros(0))
    groups: int | None = None
    """The number of groups, if it was fixed."""
    is_provisional: bool = False
    """True if it is unfinished, or the crew practised on another version of the scenario."""

    def _groups(self) -> Any:
        return self.crew.rotation.group_of(self.numbers) if self.tallies.groups else None

    @cached_property
    def level(self) -> Estimate:
        return self.metric.level(Sums.of(self.values, self._groups()))

    def against(self, earlier: "PartialBatch") -> Change | None:
        """The change from `earlier`, or None if the two have different metrics.

        If the same groups played the same games, the difference is paired, as in `compare`.
        """
        if self.metric != earlier.metric:
            return None
        groups = self._groups()
        if all(map(np.array_equal, (self.numbers, groups), (earlier.numbers, earlier._groups()))):
            gap = self.metric.difference(Sums.of(self.values - earlier.values, groups))
        else:
            gap = unpaired_difference(self.level, earlier.level)
        return Change(self.metric, gap, self.is_provisional or earlier.is_provisional)

    def run(self, scenario: Scenario, veteran: Estimate | None = None) -> Run:
        """`scenario` may differ from the one that was played in its name, text and target."""
        named = (scenario.spec, crew_name(self.crew), self.seed, self.tallies)
        batch = Batch(*named, scenario.variant, versions(scenario), veteran, self.groups)
        return Run(scenario, batch, "games", None, lambda: iter(()), self.crew)


def change_between(earlier: Run, later: Run) -> Change | None:
    """The change between two runs that have the same seed, and have kept their games."""
    metric = _metric_of(Entrant(later.scenario, later.played_by))
    if play_alike(later.scenario, earlier.scenario) and later.win_rate == earlier.win_rate:
        return Change(metric, NO_CHANGE)

    def as_batch(run: Run) -> PartialBatch:
        numbers, values = run.games["game"].to_numpy(), metric.values_in(run.games)
        return PartialBatch(run.seed, run.played_by, metric, run.batch.tallies, numbers, values)

    return as_batch(later).against(as_batch(earlier))


def _metric_of(entrant: Entrant) -> Metric:
    return Metric.chosen(None, entrant.engine.measures, entrant.sample)


def follow(
    scenario: Scenario,
    seed: int,
    *,
    crew: Any = None,
    games: int | None = None,
    groups: int | None = None,
    learned_on: Scenario | None = None,
    show: Callable[[PartialBatch], None] = lambda _: None,
) -> PartialBatch:
    """Play a batch, and show it as provisional after each chunk. `cancelled_by` stops it."""
    pipeline = Pipeline("run", [scenario], {"seed": seed, "groups": groups})
    entrant = Entrant(scenario, crew, groups)
    wanted = range(1, (games or entrant.engine.default_games) + 1)
    size = max(1, entrant.engine.chunk_size // 2)
    # The first chunks are small, so that there is soon a figure.
    spans = ((wanted[:size], max(1, size // 4)), (wanted[size:], size))
    tasks = (
        task
        for span, each in spans
        for task in pipeline.chunks(entrant, span, size=each, learned_on=learned_on)
    )

    def work() -> PartialBatch:
        batch = PartialBatch(
            seed, entrant.crew, _metric_of(entrant), groups=groups, is_provisional=True
        )
        follow_up = FollowUpRunner(pipeline, entrant)
        for chunk in pipeline.perform(tasks):
            follow_up.observe(chunk)
            batch = replace(
                batch,
                tallies=batch.tallies + chunk.tallies,
                numbers=np.concatenate([batch.numbers, chunk.columns["game"]], dtype=np.int32),
                values=np.concatenate([batch.values, batch.metric.values(chunk)]),
            )
            show(batch)
        if learned_on:  # the rehearsed crew's games should not wait for a follow-up of these
            return batch
        return replace(batch, tallies=follow_up.completed(batch.tallies), is_provisional=False)

    return pipeline.run(work)
