"""The interface for crews that learn a scenario by playing practice games.

Training is random, so such a crew consists of several groups that train independently. An interval
across the groups then covers the variance of training (Agarwal and others, 2021). A lesson is what
one group has learned, serialised as text.
"""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from martians_sim.files.crew_file import Named
from martians_sim.words import capitalised

N = TypeVar("N", int, Any)

_TRAIL = "trail "
SERIES = 1_000_000
"""Each block of this many game numbers gets fresh groups, unless the user fixed their number."""


@dataclass(frozen=True)
class Rotation:
    """Assigns games to groups, round robin among `size` groups."""

    size: int
    is_fixed: bool = False

    def group_of(self, game: N) -> N:
        """The group that plays a game number, or an array of them. Both count from 1."""
        earlier = 0 if self.is_fixed else (game - 1) // SERIES * self.size
        return earlier + (game - 1) % self.size + 1


class Course(NamedTuple):
    """Which kind of training to run. Each game defines its own names and details."""

    name: str
    detail: str = ""


class Training(NamedTuple):
    course: Course
    group: int


class Trainer(Protocol):
    """Trains groups on one scenario. Lessons are text, to be cached and sent to workers."""

    @property
    def key(self) -> str:
        """A cache key that covers everything on which a lesson depends."""

    def needs(self, training: Training) -> Sequence[Training]:
        """The trainings whose lessons this one starts from."""

    def learn(self, training: Training, needed: Sequence[str]) -> str: ...

    def notice(self, course: Course) -> str:
        """A message to show before slow training, or "" if it is quick."""

    def practice_games(self, course: Course) -> int:
        """The approximate number of practice games for one group."""


@dataclass(frozen=True)
class Trained(Named):
    """A crew and its groups' lessons. It can be sent to a worker, or used on another variant."""

    name: str
    rotation: Rotation | None
    """None if the crew's play does not depend on random training."""
    course: Course | None
    own: Any = field(default=None, repr=False)
    """The designer's playbook or Python crew, which builds on the lessons."""
    code: str = field(default="", repr=False)
    """A fingerprint of `own`, for cache keys. Empty if none can be made."""
    lessons: Mapping[int, str] = field(default_factory=dict, repr=False)
    """By group number. An engine trains any missing group on its own scenario."""
    distrusts_lessons: bool = False
    """Whether it was trained on a very different scenario, and should trust its lessons less."""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Ability:
    """An action, a skill, an upgrade or a response to an event, which a crew can choose to use."""

    name: str
    is_response: bool = False
    is_skill: bool = False
    is_upgrade: bool = False

    @property
    def kind(self) -> str:
        if self.is_upgrade:
            return "upgrade"
        return "response" if self.is_response else "skill" if self.is_skill else "action"

    def __str__(self) -> str:
        if self.is_skill or self.is_upgrade:
            return f'the {self.kind} "{self.name}"'
        return f'the response to "{self.name}"' if self.is_response else capitalised(self.name)


@dataclass(frozen=True)
class Trail:
    """A job's way over the map, by the names of its spaces or of the places on them."""

    job: str
    to: str
    through: tuple[str, ...]

    @property
    def key(self) -> str:
        """Its name among a routine's tallies."""
        return _TRAIL + json.dumps([self.job, self.to, *self.through])

    @staticmethod
    def of(key: str) -> Trail | None:
        if not key.startswith(_TRAIL):
            return None
        job, to, *through = json.loads(key.removeprefix(_TRAIL))
        return Trail(job, to, tuple(through))


class Ablations(ABC):
    """What the `learn` study needs to remove one ability at a time and measure the effect."""

    rounds: int
    """The greatest number of rounds in a game."""
    abilities: Sequence[Ability]
    """Every action, skill, upgrade and response."""
    given: Mapping[Ability, Mapping[str, Any]]
    """Each upgrade that the crew has from the start, with the overrides that take it away."""
    routes: Mapping[str, Mapping[str, Any]]
    """Each named way to win, with the overrides that make it the only one."""
    details: Sequence[tuple[str, Ability]]
    """Like the abilities, but with each option of an action listed under its own name."""

    @abstractmethod
    def without(self, crew: Trained, deed: Ability) -> Trained:
        """The crew with one ability forbidden, and no retraining."""

    @abstractmethod
    def adapted(self, crew: Trained, deed: Ability | None) -> Trained:
        """The crew after further training, with one ability forbidden if one is given."""

    @abstractmethod
    def playbook(self, crew: Trained, group: int) -> str:
        """One group's playbook, as the text of a file that `--crew` accepts."""
