"""The one place where a study's games are played."""

import json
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
from martians_sim.batch.sums import Sums
from martians_sim.batch.tasks import Entrant, Task
from martians_sim.errors import InputError
from martians_sim.files.crew_file import crew_name
from martians_sim.games.learning import Rotation
from martians_sim.games.protocol import Chunk, Engine, Measure, SupportsTurningPoints, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.metric import Metric
from martians_sim.words import counted

_BLOCK = 2**16
"""Games are played in blocks of this size, which bounds the memory that pairing takes."""
_LARGE_STUDY = 250
"""A study of at least this many chunks announces its size before it starts."""


@dataclass(frozen=True)
class Arm:
    """One arm of an experiment: a scenario, the crew that plays it, and a number of games."""

    scenario: Scenario
    crew: Any
    games: int
    label: str = ""
    changes: Mapping[str, Any] | None = None
    """Overrides to apply only when it plays, since many large variants would fill the memory."""
    learned_on: Scenario | None = None
    """The scenario on which the crew practises, if it is not this arm's own."""


@dataclass(frozen=True)
class Reading:
    """The sums over an arm's games. `changes` sums their paired differences from the first arm."""

    tallies: Tallies = field(default_factory=Tallies)
    values: Sums = field(default_factory=Sums)
    changes: Sums = field(default_factory=Sums)
    alike: Sums = field(default_factory=Sums)
    """Counts 1 for each game that this arm and the first both won or both lost."""
    first_gained: int | None = None
    """The first game that this arm won and the first arm lost."""
    first_lost: int | None = None
    side_metrics: tuple["Reading", ...] = ()

    def __add__(self, later: "Reading") -> "Reading":
        return Reading(
            self.tallies + later.tallies,
            self.values + later.values,
            self.changes + later.changes,
            self.alike + later.alike,
            self.first_gained or later.first_gained,
            self.first_lost or later.first_lost,
            tuple(
                a + b
                for a, b in zip_longest(self.side_metrics, later.side_metrics, fillvalue=Reading())
            ),
        )


class Lab:
    """Plays variants of a scenario on one seed, so game K has the same luck in each of them.

    This is the method of common random numbers: it makes differences between variants more precise.
    """

    def __init__(
        self,
        study: str,
        scenarios: Sequence[Scenario],
        games: int | None,
        seed: int | None,
        crew: Any,
        groups: int | None,
        metric: str | None,
        **where: Unpack[Where],
    ) -> None:
        """`crew` may be a list. On a resume, an argument that is None takes its saved value."""
        crews = crew if isinstance(crew, list) else [crew]
        metric = None if metric is None else plan.checked_text("metric", metric)
        crews = [*map(scenarios[0].simulator.crew_named, crews)]
        names = [None if each is None else crew_name(each) for each in crews]
        asked = None if games is None else plan.checked_games(games)
        request: dict[str, Any] = {
            "games": asked,
            "seed": seed,
            "groups": groups,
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
        """The sums of all games played so far, by variant and crew."""
        self._entrants: dict[str, Entrant] = {}
        engine = self._engine(self.crew)
        self.finds_turning_points = isinstance(engine, SupportsTurningPoints)
        self.metric = self.metric_for(request["metric"], engine.measures)
        self.side_metrics: list[Metric] = []
        """What else to measure in the same games."""
        self.remarks: list[str] = []
        """Notes for the reader on how the games were played."""

    def recruited(self, crew: Any) -> Any:
        """The crew, split into its groups, with any playbook read for the first scenario."""
        return self._entrant(crew).crew

    def learns(self, crew: Any) -> bool:
        """Whether the crew practises a scenario at length, as the veteran does."""
        return self.course_of(crew) in self.scenario.simulator.learners

    def course_of(self, crew: Any) -> str | None:
        """The name of the built-in crew whose practice this crew relies on, if any."""
        course = getattr(self.recruited(crew), "course", None)
        return course and course.name

    def metric_for(self, name: str | None, measures: Sequence[Measure]) -> Metric:
        return Metric.chosen(name, measures, self._entrant(self.crew).sample)

    def games(self, asked: int | None, usual: int, crew: Any = None) -> int:
        """The number of games to play: `asked`, or else `usual`, scaled down for a slow crew."""
        if asked is not None:
            return plan.checked_games(asked)
        engine = self._engine(self.crew if crew is None else crew)
        return min(usual, max(engine.chunk_size, math.ceil(round(usual * engine.study_share, 6))))

    def _entrant(self, crew: Any) -> Entrant:
        if (name := crew_name(crew)) not in self._entrants:
            self._entrants[name] = Entrant(self.scenario, crew, self.pipeline.groups)
        return self._entrants[name]

    def _engine(self, crew: Any) -> Engine:
        return self._entrant(crew).engine

    def groups_of(self, crew: Any, games: int) -> NDArray[Any] | None:
        """The group that plays each of a crew's first games."""
        return self._entrant(crew).groups_of(np.arange(1, games + 1))

    def expect(self, arms: Sequence[Arm], what: str) -> None:
        """Refuse a study that is too large, and announce a large one. `what` is like "3 points"."""
        self._expected = games = sum(arm.games for arm in arms)
        size = f"This study plays up to about {counted(games, 'game')}, for {what}."
        if games > plan.MAX_GAMES:
            raise InputError(f"{size} The limit is {plan.MAX_GAMES:,}: ask for fewer.")
        if sum(arm.games / self._engine(arm.crew).chunk_size for arm in arms) >= _LARGE_STUDY:
            logging.getLogger(__name__).warning("%s Fewer --games make it quicker.", size)

    def measure(
        self, arms: Sequence[Arm], first: int = 1, *, tallied: bool = False
    ) -> list[Reading]:
        """Play each arm's games from number `first`. Detailed tallies are kept if `tallied`."""
        readings = [Reading()] * len(arms)
        metrics = [Metric(), self.metric, *self.side_metrics]
        longest = max((arm.games for arm in arms), default=0)
        for done in range(0, longest, _BLOCK):
            # The first arm's chunks come first, so they are here before any other arm needs them.
            control = np.zeros((len(metrics), min(_BLOCK, max(0, arms[0].games - done))))
            order: deque[tuple[int, Rotation | None]] = deque()
            rotations: list[Rotation | None] = [None] * len(arms)
            for chunk in self.pipeline.perform(self._tasks(arms, first, done, order)):
                index, rotation = order.popleft()
                rotations[index] = rotation if chunk.tallies.groups else None
                offset = int(chunk.columns["game"][0]) - first - done
                own = np.array([metric.values(chunk) for metric in metrics])
                theirs = control[:, offset : offset + own.shape[1]]
                if index == 0:
                    theirs[:] = own
                reading = _read(chunk, own, theirs, tallied, rotations[index], rotations[0])
                readings[index] += reading
                self._count(arms[index], reading)
        return readings

    def _tasks(
        self, arms: Sequence[Arm], first: int, done: int, order: deque[tuple[int, Rotation | None]]
    ) -> Iterator[Task]:
        """The tasks of one block of each arm, made lazily. Each one's arm is added to `order`."""
        for index, arm in enumerate(arms):
            if games := range(first + done, first + min(done + _BLOCK, arm.games)):
                scenario = arm.scenario.changed(arm.changes) if arm.changes else arm.scenario
                entrant = Entrant(scenario, arm.crew, self.pipeline.groups)
                size = self._engine(arm.crew).chunk_size
                for task in self.pipeline.chunks(
                    entrant, games, size=size, learned_on=arm.learned_on
                ):
                    order.append((index, entrant.rotation))
                    yield task

    def ask(
        self,
        crew: Any,
        function: Callable[..., Any],
        games: int,
        *more: int,
        at_once: int | None = None,
    ) -> list[Any]:
        """Call a function of `batch.tasks` on the first `games` games, one chunk at a time."""
        entrant = self._entrant(crew)
        size = min(at_once or games, entrant.engine.chunk_size)
        tasks = self.pipeline.chunks(
            entrant, range(1, games + 1), *more, function=function, size=size
        )
        return list(self.pipeline.perform(tasks))

    def _count(self, arm: Arm, reading: Reading) -> None:
        tallies = reading.tallies
        variant = arm.label or ", ".join(filter(None, (arm.scenario.source, arm.scenario.variant)))
        brief = Reading(tallies.brief, reading.values)
        self.so_far[variant, crew_name(arm.crew)] += brief
        self.played += tallies.games
        self.pipeline.report(self.played, max(self.played, self._expected))


def _read(
    chunk: Chunk,
    own: NDArray[np.float64],
    theirs: NDArray[np.float64],
    tallied: bool,
    rotation: Rotation | None,
    their_rotation: Rotation | None,
) -> Reading:
    """`own` is this arm's and `theirs` the first arm's. Their rows: wins, metric, side metrics."""
    flips, *changes = own[:, : theirs.shape[1]] - theirs
    numbers = chunk.columns["game"][: len(flips)]
    gained, lost = (next(map(int, numbers[flips == way]), None) for way in (1, -1))
    tallies = chunk.tallies if tallied else chunk.tallies.brief
    # Between two crews, the smaller groups of one lie within the larger groups of the other.
    coarser = min(filter(None, (rotation, their_rotation)), key=lambda r: r.size, default=None)
    groups = rotation.group_of(chunk.columns["game"]) if rotation else None
    pairs = coarser.group_of(numbers) if coarser else None
    main, *side_metrics = (
        (Sums.of(values, groups), Sums.of(change, pairs))
        for values, change in zip(own[1:], changes, strict=True)
    )
    others = tuple(Reading(Tallies(), *each) for each in side_metrics)
    return Reading(tallies, *main, Sums.of(flips == 0, pairs), gained, lost, others)


def play_alike(one: Scenario, other: Scenario) -> bool:
    """Whether two scenarios differ in nothing that a game could show."""
    return one is other or rules_of(one) == rules_of(other)


def rules_of(scenario: Scenario) -> str:
    """The scenario's keys that affect play. They are text, as the order of keys can break a tie."""
    keys = scenario.game.in_full(scenario.spec)
    return json.dumps({k: v for k, v in keys.items() if k not in ("name", "text", "target")})
