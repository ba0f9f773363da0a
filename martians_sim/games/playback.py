"""The interface for playing a game back on a picture of the board, round by round."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from markupsafe import Markup

from martians_sim.estimates import Estimate


@dataclass(frozen=True)
class Frame:
    """The board at set-up or at the end of a round, and what happened in that round."""

    round: int
    title: str
    board: Markup
    log: list[str]
    chance: Estimate
    """The chance of winning from here, estimated by rollouts. Exact once the game is over."""


@dataclass(frozen=True)
class Playback:
    number: int
    frames: list[Frame]
    ending: str
    """How the game ended, in words. Empty while it goes on."""


@runtime_checkable
class SupportsPlayback(Protocol):
    """An engine whose games can be played back on the board."""

    def playback(self, seed: int, number: int) -> Playback: ...

    def close_wins(self, seed: int, games: int) -> dict[str, int]:
        """A narrow win and a comeback, if the first `games` have them: game numbers by label."""
