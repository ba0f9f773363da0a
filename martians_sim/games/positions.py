"""What the bench and a game say to each other about a game in progress."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from martians_sim.games.protocol import Story

KEY, BOARD = "position", "start"
"""The table that makes a file a position, and the one that then holds the board as it stands."""


@dataclass(frozen=True)
class Bookmark:
    """All that players can see of a game, at a point from which it can go on."""

    when: str
    """Such as "the start of sol 4"."""
    slug: str
    """The same, for a file's name."""
    tables: str
    """As TOML, ending inside the position's table."""


class StoppedError(Exception):
    """A person left a game before its end."""

    def __init__(self, bookmark: Bookmark) -> None:
        super().__init__()
        self.bookmark = bookmark


@runtime_checkable
class Resumable(Protocol):
    """An engine whose games can be stopped, and played on from a file."""

    awaits_plan: bool
    """Whether the scenario is a position in which the crew is about to place its pawns."""

    def first_bookmark(self) -> Bookmark: ...

    def tell_until(self, seed: int, number: int, stop: int, why: bool) -> tuple[Story, Bookmark]:
        """One game, up to the start of a round."""

    def plan_now(self, seed: int, first: int, count: int) -> tuple[list[str], list[bool]]:
        """The crew's plan in words, and which of these games it wins after that plan."""
