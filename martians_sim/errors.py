"""Errors that are the user's to fix. The command line prints them and exits with 2."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Place:
    """Where a value was written: a line of a file, or a command-line option."""

    source: str
    line: int | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}:{self.line}"


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a scenario, or worth a warning."""

    place: Place
    key: str
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.place), self.key, self.message) if part)


class InputError(ValueError):
    """Bad input of any kind. The message names the place and the cause."""


class ScenarioError(InputError):
    """A scenario, or another `kind` of file, that cannot be used. `problems` lists its faults."""

    def __init__(self, problems: Iterable[Problem], kind: str = "scenario") -> None:
        self.problems, self.kind = tuple(problems), kind
        super().__init__(self.problems)

    @classmethod
    def at(cls, place: Place, message: str, key: str = "") -> "ScenarioError":
        return cls([Problem(place, key, message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class CrewError(InputError):
    """A crew that cannot be loaded, or that gave an illegal order."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a batch or study. `so_far` is the partial result, or None if there is none."""

    def __init__(self, so_far: Any) -> None:
        super().__init__()
        self.so_far = so_far


class CancelledError(Exception):
    """The work's `cancel` token was set. `so_far` is as for `Interrupted`."""

    def __init__(self, so_far: Any = None) -> None:
        super().__init__()
        self.so_far = so_far
