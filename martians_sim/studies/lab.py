"""The one place where a study's games are played."""

import contextlib
import logging
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from martians_sim.batch import plan
from martians_sim.batch.blocks import in_order
from martians_sim.batch.simulate import Progress
from martians_sim.errors import InputError
from martians_sim.games.protocol import Block, Player, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.metric import Metric, Sums
from martians_sim.words import counted

T = TypeVar("T")

_STRETCH = 2**16
"""The most games of the first arm that are held to be paired with the others."""
_QUICK_BLOCK = 800
"""A crew with smaller blocks is slow, and is given fewer games in proportion."""
_LARGE = 250
"""The blocks from which a study says how large it is."""


@dataclass(frozen=True)
class Arm:
    """A scenario, the crew that plays it, and how often."""

    scenario: Scenario
    crew: Any
    games: int


@dataclass(frozen=True)
class Reading:
    """What an arm's games gave, alone and against the same games of the first arm."""

    tallies: Tallies = field(default_factory=Tallies)
    values: Sums = field(default_factory=Sums)
    changes: Sums = field(default_factory=Sums)
    first_gained: int | None = None
    """The first game that this arm won and the first arm lost."""
    first_lost: int | None = None

    def __add__(self, later: "Reading") -> "Reading":
        return Reading(
            self.tallies + later.tallies,
            self.values + later.values,
            self.changes + later.changes,
            self.first_gained or later.first_gained,
            self.first_lost or later.first_lost,
        )


class Lab:
    """Plays variants of a scenario on one seed, so that game K meets the same luck in each."""

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int | None,
        crew: Any,
        metric: str | None,
        jobs: int | None,
        progress: Progress | None,
    ) -> None:
        self.scenario = scenario
        self.seed, self._jobs = plan.checked_seed(seed), plan.checked_jobs(jobs)
        self.crew = scenario.game.default_crew if crew is None else crew
        self.played = self._expected = 0
        self._progress = progress
        self._block_sizes: dict[str, int] = {}
        self.metric = Metric()
        if metric is not None:
            sample = scenario.game.player(scenario.spec, self.crew).play(self.seed, 1, 1)
            self.metric = Metric.named(metric, sample)

    def games(self, asked: int | None, usual: int, crew: Any = None) -> int:
        """The games asked for. Else the usual number, or fewer for a slow crew."""
        if asked is not None:
            return plan.checked_games(asked)
        size = self._block_size(self.crew if crew is None else crew)
        return min(usual, max(size, math.ceil(usual * size / _QUICK_BLOCK)))

    def _block_size(self, crew: Any) -> int:
        if (name := plan.crew_name(crew)) not in self._block_sizes:
            self._block_sizes[name] = self.scenario.game.player(self.scenario.spec, crew).block_size
        return self._block_sizes[name]

    def expect(self, arms: Sequence[Arm], what: str) -> None:
        """Before a large study starts, say how large it is. `what` counts its variants."""
        self._expected = games = sum(arm.games for arm in arms)
        size = f"This study plays up to about {counted(games, 'game')}, for {what}."
        if games > plan.MAX_GAMES:
            raise InputError(f"{size} The limit is {plan.MAX_GAMES:,}: ask for fewer.")
        if sum(arm.games / self._block_size(arm.crew) for arm in arms) >= _LARGE:
            logging.getLogger(__name__).warning("%s Fewer --games make it quicker.", size)

    def measure(
        self, arms: Sequence[Arm], first: int = 1, *, tallied: bool = False
    ) -> list[Reading]:
        """Play each arm's games, from number `first` on. Only `tallied` keeps the game's counts."""
        readings = [Reading()] * len(arms)
        longest = max((arm.games for arm in arms), default=0)
        for done in range(0, longest, _STRETCH):
            # The first arm's blocks come first, so they are here before any other arm needs them.
            control = np.zeros((2, min(_STRETCH, max(0, arms[0].games - done))))
            for index, offset, block in self._run(self._blocks(arms, first, done)):
                own = np.array([self.metric.values(block), block.columns["won"]])
                theirs = control[:, offset : offset + own.shape[1]]
                if index == 0:
                    theirs[:] = own
                readings[index] += _read(block, own, theirs, tallied)
                self._count(block.tallies.games)
        return readings

    def _blocks(
        self, arms: Sequence[Arm], first: int, done: int
    ) -> Iterator[Callable[[], tuple[int, int, Block]]]:
        """One stretch of every arm. A player is made only when its turn comes."""

        def play(player: Player, index: int, offset: int, count: int) -> tuple[int, int, Block]:
            return index, offset, player.play(self.seed, first + done + offset, count)

        for index, arm in enumerate(arms):
            if (games := min(_STRETCH, arm.games - done)) > 0:
                player = arm.scenario.game.player(arm.scenario.spec, arm.crew)
                for offset in range(0, games, player.block_size):
                    count = min(player.block_size, games - offset)
                    yield partial(play, player, index, offset, count)

    def turning_points(self, games: int, at_once: int, copies: int, hopeless: int) -> list[int]:
        """The round by which each lost game was decided, among the scenario's first `games`."""
        player = self.scenario.game.player(self.scenario.spec, self.crew)
        size = min(at_once, player.block_size)
        ask = partial(player.turning_points, self.seed, copies=copies, hopeless=hopeless)
        tasks = (partial(ask, done + 1, min(size, games - done)) for done in range(0, games, size))
        return [each for rounds in self._run(tasks) for each in rounds]

    def _run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        with contextlib.closing(in_order(tasks, self._jobs)) as results:
            yield from results

    def _count(self, games: int) -> None:
        self.played += games
        if self._progress:
            self._progress(self.played, max(self.played, self._expected))


def _read(
    block: Block, own: NDArray[np.float64], theirs: NDArray[np.float64], tallied: bool
) -> Reading:
    """`own` and `theirs` each have a row of the metric's values, and a row of wins."""
    changes, turns = own[:, : theirs.shape[1]] - theirs
    numbers = block.columns["game"][: len(turns)]
    gained, lost = (next(map(int, numbers[turns == way]), None) for way in (1, -1))
    tallies = block.tallies if tallied else Tallies(block.tallies.games, block.tallies.wins)
    return Reading(tallies, Sums.of(own[0]), Sums.of(changes), gained, lost)


def play_alike(one: Scenario, other: Scenario) -> bool:
    """Whether two scenarios differ in nothing that a game could show."""

    def rules(scenario: Scenario) -> dict[str, Any]:
        return scenario.game.in_full(scenario.spec) | dict.fromkeys(("name", "text", "target"))

    return one is other or rules(one) == rules(other)
