"""Errors that are the user's to fix. The command line prints them and exits with 2."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from martians_sim.phrases import Either, Key, message_of, phrase


@dataclass(frozen=True)
class Place:
    """Where a value was written: a line of a file, or a command-line option."""

    source: str
    line: int | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}:{self.line}"

    @property
    def words(self) -> str:
        """For use in a `Phrase`."""
        name = PurePath(self.source).name
        return Either(str(self), f"line {self.line} of {name}" if self.line else name)


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a scenario, or worth a warning."""

    place: Place
    key: str
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.place), self.key, self.message) if part)

    @property
    def words(self) -> str:
        """For use in a `Phrase`. The page names the field, and so needs no place."""
        where = Key(self.key) if self.key else self.place.words
        return Either(str(self), phrase("{}: {}", where, self.message))


class InputError(ValueError):
    """Bad input of any kind. The message names the place and the cause."""

    @property
    def message(self) -> str:
        """Like `str()`, but a `Phrase` stays one."""
        return message_of(self)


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

    @property
    def message(self) -> str:
        return Either(str(self), self.problems[0].words if self.problems else "")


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
