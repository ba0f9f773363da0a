"""What the clock asks of a player."""

from collections.abc import Sequence
from typing import Protocol

from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Move


class Strategy(Protocol):
    """It reads the game's state, which hides nothing, and never changes it."""

    def first_mine(self, homes: Sequence[Hex]) -> Hex: ...

    def booster(self) -> str | None:
        """One of the free boosters, if there are any."""

    def turn(self) -> Sequence[Move]:
        """Free actions, and then one main action."""

    def charges(self, power: int) -> bool: ...
