"""What anybody at the table can see of one game, by name."""

from typing import Any

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission

# The keys of a state that a counter is free to be named after.
_OWN_KEYS = (
    "first_player",
    "tokens_by_seat",
    "map_samples_by_ring",
    "blocked_tokens",
    "objectives_met",
)


def slots(seedlings: int) -> list[int]:
    return [slot + 1 for slot in range(hub.GROWTH_SLOTS) if seedlings >> slot & 1]


def counter_keys(mission: Mission) -> dict[str, str]:
    """Each counter's key in a state: its name, with `counter_` before it if that is taken."""
    keys: dict[str, str] = {}
    for name in mission.counters:
        key = name
        while key in _OWN_KEYS or (key != name and key in mission.counters):
            key = f"counter_{key}"
        keys[name] = key
    return keys


def state_of(game: Game, lowered: Lowered) -> dict[str, Any]:
    """A game's open state, with the keys of `replay --json`."""
    mission, first = lowered.mission, int(game.first_player)
    seats, stored = mission.astronauts, [int(level) for level in game.quantities]
    tokens = [int(count) for count in game.tokens[:seats]]
    tiles = [hub.names_in(int(mask), hub.FACILITIES) for mask in game.tiles]
    broken = hub.names_in(int(game.broken), hub.PARTS)
    objectives = [objective.name for objective in mission.objectives]
    return {
        "sol": int(game.sol),
        "first_player": first + 1,
        "tokens_by_seat": tokens,
        "map_samples_by_ring": [int(count) for count in game.map_samples],
        "blocked_tokens": int(game.blocked_tokens),
        "objectives_met": hub.names_in(int(game.objectives_met), objectives),
        **{name: stored[lowered.numbers[name]] for name in quantities.STORED},
        **{key: stored[lowered.numbers[name]] for name, key in counter_keys(mission).items()},
        "tokens": tokens[first],
        "extra_pawns": int(game.extra_pawns[first]),
        "map_samples": int(sum(game.map_samples)),
        "broken_parts": len(broken),
        "shutdown_tiles": sum(map(len, tiles)),
        "wounds": [int(count) for count in game.wounds[:seats]],
        "seedlings": slots(int(game.seedlings)),
        "broken": broken,
        "oxygen_tiles": tiles[hub.OXYGEN],
        "energy_tiles": tiles[hub.ENERGY],
    }
