"""What the bench and a game say to each other about crews that learn."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from martians_sim.words import capitalised


@dataclass(frozen=True)
class Training:
    """How learning may use the machine. None of it changes what is learned."""

    jobs: int = 1
    progress: Callable[[int, int], None] | None = None
    """Called with the practice games played and expected. It may raise, to stop the learning."""


@dataclass(frozen=True)
class Trained:
    """A crew with all that it has learned, which travels with it to any worker or variant."""

    name: str
    code: str
    """Differs whenever its play could."""
    lessons: Any = field(compare=False, repr=False)
    wary: Trained | None = field(default=None, compare=False, repr=False)
    """The crew for a scenario that differs much, if not all of its lessons would hold there."""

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
    """What `learn` asks about one scenario and one crew's playbook."""

    rounds: int
    """The most that a game lasts."""
    deeds: Sequence[Deed]
    """Every action, skill and response."""
    routes: Mapping[str, Mapping[str, Any]]
    """Each named way to win, with the overrides that make it the only one."""
    details: Sequence[tuple[str, Deed]]
    """The same, with an action's options told apart: each one's name, and its deed."""

    @abstractmethod
    def without(self, deed: Deed | None, training: Training | None) -> Trained:
        """The crew with a deed barred, or none. Given `training`, it makes the best of that."""

    @abstractmethod
    def playbook(self) -> str:
        """The text of a file that `--crew` takes."""
