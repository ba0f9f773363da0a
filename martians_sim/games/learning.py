"""What the bench and a game say to each other about crews that learn.

A rehearsal has luck of its own. So such a crew is several groups, each of which learns by itself,
and an interval across them covers that luck (Agarwal and others, 2021).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from martians_sim.files.crew_file import Named
from martians_sim.words import capitalised

N = TypeVar("N", int, Any)

SERIES = 1_000_000
"""Each run of so many game numbers has groups of its own, unless their number was fixed."""


@dataclass(frozen=True)
class Rotation:
    """Which group plays which game: `size` groups take turns."""

    size: int
    is_fixed: bool = False

    def group_of(self, game: N) -> N:
        """For a game's number, or an array of them. Both count from 1."""
        earlier = 0 if self.is_fixed else (game - 1) // SERIES * self.size
        return earlier + (game - 1) % self.size + 1


class Course(NamedTuple):
    """What a group learns of a scenario, in its game's terms."""

    name: str
    detail: str = ""


class Training(NamedTuple):
    course: Course
    group: int


class Teacher(Protocol):
    """Teaches one scenario. A lesson is text, so it can be kept, and sent to any worker."""

    @property
    def key(self) -> str:
        """Differs whenever a lesson could."""

    def needs(self, training: Training) -> Sequence[Training]:
        """Those whose lessons it builds on."""

    def learn(self, training: Training, needed: Sequence[str]) -> str: ...

    def notice(self, course: Course) -> str:
        """What to tell the user, if it takes long."""

    def practice_games(self, course: Course) -> int:
        """Roughly, for one group."""


@dataclass(frozen=True)
class Trained(Named):
    """A crew, with what its groups have learned. It travels to any worker or variant."""

    name: str
    rotation: Rotation | None
    """None if no luck of practice can reach its play."""
    course: Course | None
    own: Any = field(default=None, repr=False)
    """The designer's playbook or Python crew, which builds on the lessons."""
    code: str = field(default="", repr=False)
    """Differs whenever `own` could play otherwise. Empty if nothing can tell."""
    lessons: Mapping[int, str] = field(default_factory=dict, repr=False)
    """By group. An engine teaches its own scenario to any group that is missing."""
    is_wary: bool = False
    """It learned a scenario that differs much, and should trust those lessons less."""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Deed:
    """Something that a crew can choose to do."""

    name: str
    is_response: bool = False
    is_skill: bool = False

    @property
    def kind(self) -> str:
        return "response" if self.is_response else "skill" if self.is_skill else "action"

    def __str__(self) -> str:
        if self.is_skill:
            return f'the skill "{self.name}"'
        return f'the response to "{self.name}"' if self.is_response else capitalised(self.name)


class Coach(ABC):
    """What `learn` asks about one scenario."""

    rounds: int
    """The most that a game lasts."""
    deeds: Sequence[Deed]
    """Every action, skill and response."""
    routes: Mapping[str, Mapping[str, Any]]
    """Each named way to win, with the overrides that make it the only one."""
    details: Sequence[tuple[str, Deed]]
    """The same, with an action's options told apart: each one's name, and its deed."""

    @abstractmethod
    def without(self, crew: Trained, deed: Deed) -> Trained:
        """The crew with a deed barred, and no time to adapt."""

    @abstractmethod
    def adapted(self, crew: Trained, deed: Deed | None) -> Trained:
        """The crew after more practice, with a deed barred or none."""

    @abstractmethod
    def playbook(self, crew: Trained, group: int) -> str:
        """The text of a file that `--crew` takes."""
