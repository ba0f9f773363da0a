"""What the clock asks of a player, and from a strategy's name to a player of it."""

from collections.abc import Sequence
from typing import Protocol

from martians_sim.games.contest.deal import Luck
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Move
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, SHIPS, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.at_random import AtRandom
from martians_sim.games.gaia_frontiers.strategies.planner import Planner


class Strategy(Protocol):
    """It reads the game's state, which hides nothing, and never changes it."""

    def first_mine(self, homes: Sequence[Hex]) -> Hex: ...

    def booster(self) -> str | None:
        """One of the free boosters, if there are any."""

    def turn(self) -> Sequence[Move]:
        """Free actions, and then one main action."""

    def charges(self, power: int) -> bool: ...


_SHIPS = {"no-ships": (), "colony": (COLONY_SHIP,), "trade": (TRADE_SHIP,), "mixed": SHIPS}


def seat_strategy(name: str, state: State, seat: int, luck: Luck) -> Strategy:
    if name in _SHIPS:
        return Planner(state, state.players[seat], _SHIPS[name])
    return AtRandom(state, state.players[seat], luck.stream(f"seat {seat}"))
