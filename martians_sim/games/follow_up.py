"""Further games that a run plays after its batch, to test what the batch suggests."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from martians_sim.games.protocol import Chunk, Tallies


class Trial(NamedTuple):
    """Some games of an altered scenario. Only the engine reads `setting`, which is JSON."""

    setting: Any
    games: range


PlayTrials = Callable[[Sequence[Trial]], list[list[Any]]]
"""For each trial, what `SupportsFollowUp.trial` gave for each of its games."""


class FollowUp(Protocol):
    """One run's follow-up. It must choose its trials only from the games that it has seen."""

    def observe(self, chunk: Chunk) -> None:
        """Take in the next chunk of the batch."""

    def budget(self, games: int) -> int:
        """About how many games it will play after a batch of this size."""

    def conclude(self, batch: Tallies, play: PlayTrials) -> Tallies:
        """Its findings, as counts to add to the batch's. They hold no games or wins."""


@runtime_checkable
class SupportsFollowUp(Protocol):
    def follow_up(self) -> FollowUp | None: ...

    def trial(self, seed: int, first: int, count: int, setting: Any) -> list[Any]:
        """A little JSON for each game."""
