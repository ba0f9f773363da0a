"""The interface of a strategy, and the lookup of one by name."""

from collections.abc import Sequence
from typing import Protocol

from martians_sim.games.contest.deal import Luck
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Move
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, SHIPS, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.at_random import AtRandom
from martians_sim.games.gaia_frontiers.strategies.planner import Planner
from martians_sim.games.gaia_frontiers.strategies.weights import FITTED, Weights


class Strategy(Protocol):
    """Makes one player's decisions. It may read the whole game state, but never changes it."""

    def first_mine(self, homes: Sequence[Hex]) -> Hex: ...

    def booster(self) -> str | None:
        """The name of the free booster to take, or None."""

    def turn(self) -> Sequence[Move]:
        """The turn's moves: any free actions, and then one main action."""

    def charges(self, power: int) -> bool: ...


_SHIPS = {"no-ships": (), "colony": (COLONY_SHIP,), "trade": (TRADE_SHIP,), "mixed": SHIPS}


def seat_strategy(
    name: str, state: State, seat: int, luck: Luck, weights: Weights | None = None
) -> Strategy:
    if name in _SHIPS:
        weights = weights or FITTED["with_colonies" if COLONY_SHIP in _SHIPS[name] else "without"]
        return Planner(state, state.players[seat], _SHIPS[name], weights)
    return AtRandom(state, state.players[seat], luck.stream(f"seat {seat}"))
