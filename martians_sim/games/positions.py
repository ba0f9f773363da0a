"""The interface for saving a game in progress, called a position, and resuming it."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from martians_sim.games.protocol import Story

KEY, BOARD = "position", "start"
"""The TOML table that marks a file as a position, and the table that then holds its board."""


@dataclass(frozen=True)
class WrittenPosition:
    """All that players can see of a game, at a point from which it can go on."""

    when: str
    """Such as "the start of sol 4"."""
    slug: str
    """`when` in a form that suits a file name."""
    tables: str
    """TOML text that ends inside the [position] table, so that keys can be appended to it."""
    scenario: str = ""
    """The TOML text of its whole scenario, if that is another than the one that was played."""


class StoppedError(Exception):
    """A person left a game before its end."""

    def __init__(self, position: WrittenPosition) -> None:
        super().__init__()
        self.position = position


@runtime_checkable
class Resumable(Protocol):
    """An engine whose games can be stopped, and played on from a file."""

    def first_position(self) -> WrittenPosition: ...

    def tell_until(
        self, seed: int, number: int, stop: int, why: bool
    ) -> tuple[Story, WrittenPosition]:
        """The log of one game up to the start of round `stop`, and the position there."""


@runtime_checkable
class Plans(Protocol):
    """An engine that can say what its crew would do in a position."""

    awaits_plan: bool
    """Whether the scenario is a position in which the crew is about to place its pawns."""

    def plan_now(self, seed: int, first: int, count: int) -> tuple[list[str], list[bool]]:
        """The crew's plan in words, and which of these games it wins after that plan."""
