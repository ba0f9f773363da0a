"""What the bench and a game say to each other about a game that is watched on the board."""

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
    """Of winning from here, by copies that are played on. It is exact once the game is over."""


@dataclass(frozen=True)
class Film:
    number: int
    frames: list[Frame]
    ending: str
    """Empty while the game goes on."""


@runtime_checkable
class Filmed(Protocol):
    """An engine whose games can be watched."""

    def film(self, seed: int, number: int) -> Film: ...

    def thrillers(self, seed: int, games: int) -> dict[str, int]:
        """Wins worth watching among the first so many games: what each is, and its number."""
