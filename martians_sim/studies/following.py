"""Following a scenario while it is edited: a batch that can be read, and paired, as it grows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from martians_sim.batch import plan, tasks
from martians_sim.batch.pipeline import Pipeline, Where
from martians_sim.batch.result import versions
from martians_sim.batch.run import Run
from martians_sim.batch.simulate import simulate
from martians_sim.batch.tasks import Entrant, Task
from martians_sim.estimates import Estimate
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import play_alike
from martians_sim.studies.metric import NO_CHANGE, Metric, Sums
from martians_sim.studies.results.compare import tells_otherwise

_FIRST_SHARES = (8, 8, 4, 4, 2, 2)
"""The first chunks are so many times smaller than usual, so that there is soon a figure."""


@dataclass(frozen=True, eq=False)
class Look:
    """The first games of the batch that `run` would play with this seed and crew."""

    seed: int
    crew: Any
    """With all that it has learned."""
    metric: Metric
    wanted: int
    tallies: Tallies = field(default_factory=Tallies)
    values: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))

    @property
    def is_whole(self) -> bool:
        return self.tallies.games == self.wanted

    @property
    def level(self) -> Estimate:
        return self.metric.level(Sums.of(self.values))

    def against(self, earlier: "Look") -> Estimate | None:
        """The difference on the same luck, as `compare` gives it, if both measure one thing."""
        if self.metric != earlier.metric:
            return None
        return self.metric.paired(earlier.values, self.values)

    def run(self, scenario: Scenario, veteran: Estimate | None = None) -> Run:
        """`scenario` may differ from the one that was played in its name, text and target."""
        named = (scenario.spec, plan.crew_name(self.crew), self.seed, self.tallies)
        batch = Batch(*named, scenario.variant, versions(scenario), veteran)
        return Run(scenario, batch, "games", None, lambda: iter(()), self.crew)


@dataclass(frozen=True)
class Change:
    """What an edit did to the figure that studies measure: the difference that `compare` trusts."""

    metric: Metric
    difference: Estimate
    plain: Estimate | None = None
    """Between the two win rates as they stand, where luck in rehearsal has bent that."""

    @classmethod
    def between(
        cls, before: Look, after: Look, borrowed: Look | None = None, kept: Look | None = None
    ) -> "Change | None":
        """`borrowed` is the earlier version with the later playbook, and `kept` the reverse."""
        if (plain := after.against(before)) is None:
            return None
        if kept and is_swayed(before, after, kept):
            best_before = max(before, borrowed or before, key=_wins)
            fair = max(after, kept, key=_wins).against(best_before)
            if fair and tells_otherwise(plain, fair):
                return cls(after.metric, fair, plain)
        return cls(after.metric, plain)

    @property
    def caveat(self) -> str:
        if self.plain is None:
            return ""
        gap = self.metric.change_words(self.plain, unit=False)
        return f"The two win rates differ by {gap}, which includes luck in the crew's rehearsal."


def change_between(earlier: Run, later: Run, **where: Unpack[Where]) -> Change | None:
    """For two runs with one seed, which have kept their games. It may play them again."""
    engine = Entrant(later.scenario, later.played_by).engine
    metric = Metric.chosen(None, engine.measures, lambda: engine.play(later.seed, 1, 1))
    if play_alike(later.scenario, earlier.scenario):
        return Change(metric, NO_CHANGE)

    def look(run: Run) -> Look:
        tallies, values = run.batch.tallies, metric.values_in(run.games)
        return Look(run.seed, run.played_by, metric, tallies.games, tallies, values)

    def again(run: Run, crew: Any) -> Look:
        return look(simulate(run.scenario, len(run.games), seed=run.seed, crew=crew, **where))

    before, after = look(earlier), look(later)
    if later.crew not in later.scenario.simulator.adapters or before.crew == after.crew:
        return Change.between(before, after)
    kept = again(later, before.crew)
    borrowed = again(earlier, after.crew) if is_swayed(before, after, kept) else None
    return Change.between(before, after, borrowed, kept)


def is_swayed(before: Look, after: Look, kept: Look) -> bool:
    """Whether the playbook matters to the difference, so that `borrowed` is worth playing."""
    plain, unadapted = after.against(before), kept.against(before)
    return bool(
        after.metric.is_win_rate and plain and unadapted and tells_otherwise(plain, unadapted)
    )


def _wins(look: Look) -> int:
    return look.tallies.wins


def follow(
    scenario: Scenario, seed: int, crew: Any = None, show: Callable[[Look], None] = lambda _: None
) -> Look:
    """Play the usual batch, and show it after each chunk. `cancelled_by` stops it."""
    pipeline = Pipeline("run", [scenario], {"seed": seed})
    entrant = Entrant(scenario, crew, pipeline.training)
    engine = entrant.engine

    def work() -> Look:
        metric = Metric.chosen(None, engine.measures, lambda: engine.play(seed, 1, 1))
        look = Look(seed, entrant.crew, metric, engine.default_games)
        for chunk in pipeline.perform(_small_first(entrant, seed, look.wanted)):
            values = np.concatenate([look.values, metric.values(chunk)])
            show(look := replace(look, tallies=look.tallies + chunk.tallies, values=values))
        return look

    return pipeline.run(work)


def _small_first(entrant: Entrant, seed: int, games: int) -> Iterator[Task]:
    done, shares = 0, iter(_FIRST_SHARES)
    while done < games:
        size = min(games - done, max(1, entrant.engine.chunk_size // next(shares, 2)))
        yield Task(entrant, tasks.play, (seed, done + 1, size))
        done += size
