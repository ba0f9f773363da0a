"""The one place where a study's games are played."""

import logging
import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from martians_sim.batch import plan
from martians_sim.batch.pipeline import Pipeline, Where
from martians_sim.batch.tasks import Entrant, Task
from martians_sim.errors import InputError
from martians_sim.games.protocol import Chunk, Engine, Hindsight, Measure, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.metric import Metric, Sums
from martians_sim.words import counted

_STRETCH = 2**16
"""The most games of the first arm that are held to be paired with the others."""
_LARGE = 250
"""The chunks from which a study says how large it is."""


@dataclass(frozen=True)
class Arm:
    """A scenario, the crew that plays it, and how often."""

    scenario: Scenario
    crew: Any
    games: int
    label: str = ""
    changes: Mapping[str, Any] | None = None
    """Overrides that are applied only while it plays, as many large variants fill the memory."""


@dataclass(frozen=True)
class Reading:
    """What an arm's games gave, alone and against the same games of the first arm."""

    tallies: Tallies = field(default_factory=Tallies)
    values: Sums = field(default_factory=Sums)
    changes: Sums = field(default_factory=Sums)
    first_gained: int | None = None
    """The first game that this arm won and the first arm lost."""
    first_lost: int | None = None
    side_metrics: tuple["Reading", ...] = ()

    def __add__(self, later: "Reading") -> "Reading":
        return Reading(
            self.tallies + later.tallies,
            self.values + later.values,
            self.changes + later.changes,
            self.first_gained or later.first_gained,
            self.first_lost or later.first_lost,
            tuple(
                a + b
                for a, b in zip_longest(self.side_metrics, later.side_metrics, fillvalue=Reading())
            ),
        )


class Lab:
    """Plays variants of a scenario on one seed, so that game K meets the same luck in each."""

    def __init__(
        self,
        study: str,
        scenarios: Sequence[Scenario],
        *,
        games: int | None,
        seed: int | None,
        crew: Any,
        metric: str | None,
        **where: Unpack[Where],
    ) -> None:
        """`crew` may be a list. On a resume, what is left out is as it was the first time."""
        crews = crew if isinstance(crew, list) else [crew]
        metric = None if metric is None else plan.checked_text("metric", metric)
        crews = [*map(scenarios[0].simulator.crew_named, crews)]
        names = [None if each is None else plan.crew_name(each) for each in crews]
        asked = None if games is None else plan.checked_games(games)
        request: dict[str, Any] = {
            "games": asked,
            "seed": seed,
            "crew": names if any(names) else None,
        }
        self.pipeline = Pipeline(study, scenarios, request | {"metric": metric}, **where)
        request = self.pipeline.request
        self.scenario, self.seed = scenarios[0], self.pipeline.seed
        self.asked_games: int | None = request["games"]
        self.asked_crews: list[Any] = crews if any(names) else request["crew"] or []
        self.crew = next(iter(self.asked_crews), None) or self.scenario.simulator.default_crew
        self.played = self._expected = 0
        self.so_far: dict[tuple[str, str], Reading] = defaultdict(Reading)
        """By variant and crew, all that has been played."""
        self._engines: dict[str, Engine] = {}
        engine = self._engine(self.crew)
        self.has_hindsight = isinstance(engine, Hindsight)
        self.metric = self.metric_for(request["metric"], engine.measures)
        self.side_metrics: list[Metric] = []
        """What else to measure in the same games."""
        self.remarks: list[str] = []
        """What a reader should know of how the games were played."""

    def trained(self, scenario: Scenario, crew: Any) -> Any:
        """The crew with what it learns, or reads, about that scenario. It can then play others."""
        return Entrant(scenario, crew, self.pipeline.training).crew

    def learns(self, crew: Any) -> bool:
        return plan.crew_name(crew) in self.scenario.simulator.learners

    def adapts(self, crew: Any) -> bool:
        return plan.crew_name(crew) in self.scenario.simulator.adapters

    def learn_once(self) -> None:
        """Keep the crew to one playbook, where there are too many variants to practise each."""
        self.crew = self.trained(self.scenario, self.crew)
        if self.adapts(self.crew):
            self.remarks.append(
                f"The {self.crew} crew {'learned' if self.learns(self.crew) else 'rehearsed'} the "
                "scenario as it is, and kept that playbook for every variant. `run` lets it "
                "adapt, and may differ."
            )

    def metric_for(self, name: str | None, measures: Sequence[Measure]) -> Metric:
        return Metric.chosen(name, measures, lambda: self._engine(self.crew).play(self.seed, 1, 1))

    def games(self, asked: int | None, usual: int, crew: Any = None) -> int:
        """The games asked for. Else the usual number, or fewer for a slow crew."""
        if asked is not None:
            return plan.checked_games(asked)
        engine = self._engine(self.crew if crew is None else crew)
        return min(usual, max(engine.chunk_size, math.ceil(round(usual * engine.study_share, 6))))

    def _engine(self, crew: Any) -> Engine:
        if (name := plan.crew_name(crew)) not in self._engines:
            self._engines[name] = Entrant(self.scenario, crew, self.pipeline.training).engine
        return self._engines[name]

    def expect(self, arms: Sequence[Arm], what: str) -> None:
        """Before a large study starts, say how large it is. `what` counts its variants."""
        self._expected = games = sum(arm.games for arm in arms)
        size = f"This study plays up to about {counted(games, 'game')}, for {what}."
        if games > plan.MAX_GAMES:
            raise InputError(f"{size} The limit is {plan.MAX_GAMES:,}: ask for fewer.")
        if sum(arm.games / self._engine(arm.crew).chunk_size for arm in arms) >= _LARGE:
            logging.getLogger(__name__).warning("%s Fewer --games make it quicker.", size)

    def measure(
        self, arms: Sequence[Arm], first: int = 1, *, tallied: bool = False
    ) -> list[Reading]:
        """Play each arm's games, from number `first` on. Only `tallied` keeps the game's counts."""
        readings = [Reading()] * len(arms)
        metrics = [Metric(), self.metric, *self.side_metrics]
        longest = max((arm.games for arm in arms), default=0)
        for done in range(0, longest, _STRETCH):
            # The first arm's chunks come first, so they are here before any other arm needs them.
            control = np.zeros((len(metrics), min(_STRETCH, max(0, arms[0].games - done))))
            order: deque[int] = deque()
            for chunk in self.pipeline.perform(self._tasks(arms, first, done, order)):
                index, offset = order.popleft(), int(chunk.columns["game"][0]) - first - done
                own = np.array([metric.values(chunk) for metric in metrics])
                theirs = control[:, offset : offset + own.shape[1]]
                if index == 0:
                    theirs[:] = own
                reading = _read(chunk, own, theirs, tallied)
                readings[index] += reading
                self._count(arms[index], reading)
        return readings

    def _tasks(
        self, arms: Sequence[Arm], first: int, done: int, order: deque[int]
    ) -> Iterator[Task]:
        """One stretch of every arm, noting each task's arm in `order`. Engines are made late."""
        for index, arm in enumerate(arms):
            if (games := min(_STRETCH, arm.games - done)) > 0:
                scenario = arm.scenario.changed(arm.changes) if arm.changes else arm.scenario
                entrant = Entrant(scenario, arm.crew, self.pipeline.training)
                for task in entrant.chunks(self.seed, games, first + done):
                    order.append(index)
                    yield task

    def ask(
        self,
        crew: Any,
        question: Callable[..., Any],
        games: int,
        *more: int,
        at_once: int | None = None,
    ) -> list[Any]:
        """Put a question about the scenario's first `games` to its engine, a chunk at a time."""
        entrant = Entrant(self.scenario, crew, self.pipeline.training)
        size = min(at_once or games, entrant.engine.chunk_size)
        tasks = (
            Task(entrant, question, (self.seed, done + 1, min(size, games - done), *more))
            for done in range(0, games, size)
        )
        return list(self.pipeline.perform(tasks))

    def _count(self, arm: Arm, reading: Reading) -> None:
        tallies = reading.tallies
        variant = arm.label or ", ".join(filter(None, (arm.scenario.source, arm.scenario.variant)))
        brief = Reading(Tallies(tallies.games, tallies.wins), reading.values)
        self.so_far[variant, plan.crew_name(arm.crew)] += brief
        self.played += tallies.games
        self.pipeline.report(self.played, max(self.played, self._expected))


def _read(
    chunk: Chunk, own: NDArray[np.float64], theirs: NDArray[np.float64], tallied: bool
) -> Reading:
    """`own` and `theirs` each have a row of wins, one of the metric, and one for each other."""
    turns, *changes = own[:, : theirs.shape[1]] - theirs
    numbers = chunk.columns["game"][: len(turns)]
    gained, lost = (next(map(int, numbers[turns == way]), None) for way in (1, -1))
    tallies = chunk.tallies if tallied else Tallies(chunk.tallies.games, chunk.tallies.wins)
    main, *side_metrics = zip(map(Sums.of, own[1:]), map(Sums.of, changes), strict=True)
    return Reading(
        tallies, *main, gained, lost, tuple(Reading(Tallies(), *a) for a in side_metrics)
    )


def play_alike(one: Scenario, other: Scenario) -> bool:
    """Whether two scenarios differ in nothing that a game could show."""
    return one is other or rules_of(one) == rules_of(other)


def rules_of(scenario: Scenario) -> dict[str, Any]:
    return scenario.game.in_full(scenario.spec) | dict.fromkeys(("name", "text", "target"))
