"""From a strategy's name to a player of it."""

from martians_sim.games.contest.deal import Luck
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, SHIPS, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.at_random import AtRandom
from martians_sim.games.gaia_frontiers.strategies.planner import Planner
from martians_sim.games.gaia_frontiers.strategies.strategy import Strategy

_SHIPS = {"no-ships": (), "colony": (COLONY_SHIP,), "trade": (TRADE_SHIP,), "mixed": SHIPS}


def seat_strategy(name: str, state: State, seat: int, luck: Luck) -> Strategy:
    if name in _SHIPS:
        return Planner(state, state.players[seat], _SHIPS[name])
    return AtRandom(state, state.players[seat], luck.stream(f"seat {seat}"))
