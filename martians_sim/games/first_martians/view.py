"""The visible state of one game, as a dict with names for keys."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import sample_slot
from martians_sim.games.first_martians.scenario.base import quantities_of
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import STATE_KEYS, Mission

ON_THE_BOARD = (*quantities.STORED[: quantities.SEEDS], *quantities.TRACKS, "tokens")
"""The quantities that have a place of their own. The others are listed only when above 0."""


def slots(seedlings: int) -> list[int]:
    return [slot + 1 for slot in range(hub.GROWTH_SLOTS) if seedlings >> slot & 1]


def counter_keys(mission: Mission) -> dict[str, str]:
    """Each counter's key in a state: its name, with `counter_` before it if that is taken."""
    keys: dict[str, str] = {}
    taken = [*STATE_KEYS, *mission.further_state_keys]
    for name in mission.counters:
        key = name
        while key in taken or (key != name and key in mission.counters):
            key = f"counter_{key}"
        keys[name] = key
    return keys


def state_of(game: Game, lowered: Lowered) -> dict[str, Any]:
    """A game's visible state, with the keys of `replay --json`."""
    mission, first = lowered.mission, int(game.first_player)
    seats, stored = mission.astronauts, [int(level) for level in game.quantities]
    tokens = [int(count) for count in game.tokens[:seats]]
    base = mission.base
    tiles = [hub.names_in(int(mask), base.keys) for mask in game.tiles]
    broken = base.parts_in(game.broken.of_kind)
    objectives = [objective.name for objective in mission.objectives]
    return {
        "sol": int(game.sol),
        "first_player": first + 1,
        "tokens_by_seat": tokens,
        "map_samples_by_ring": _samples_by_ring(game, mission),
        "blocked_tokens": int(game.blocked_tokens[hub.FROGGY]),
        "objectives_met": hub.names_in(int(game.objectives_met), objectives),
        **{name: stored[lowered.numbers[name]] for name in quantities.STORED},
        **{
            key: stored[number : number + seats] if name in lowered.personal else stored[number]
            for name, key in counter_keys(mission).items()
            for number in [lowered.numbers[name]]
        },
        "tokens": tokens[first],
        "extra_pawns": int(game.extra_pawns[first]),
        "map_samples": int(game.all_map_samples),
        "broken_parts": len(broken),
        "shutdown_tiles": sum(map(len, tiles)),
        "wounds": [int(count) for count in game.wounds[:seats]],
        "seedlings": slots(int(game.seedlings[hub.FARM])),
        "broken": broken,
        "oxygen_tiles": tiles[hub.OXYGEN],
        "energy_tiles": tiles[hub.ENERGY],
        **_added(game, lowered),
    }


def _added(game: Game, lowered: Lowered) -> dict[str, Any]:
    """The keys for added facilities, roles, the map and so on, if the mission has those."""
    mission, base, state = lowered.mission, lowered.base, dict[str, Any]()
    for number, row in enumerate(base.added, hub.FACILITY_COUNT):
        levels = [int(game.quantities[lowered.numbers[name]]) for name in quantities_of(row)]
        if row.like == "farm":
            seedlings = slots(int(game.seedlings[number]))
            state[row.key] = {"greenhouses": levels[0], "plants": levels[1], "seedlings": seedlings}
        elif levels:
            state[row.key] = levels[0]
    if base.added:
        unraised = hub.names_in(int(game.unraised), base.keys)
        state["standing"] = [row.key for row in base.added if row.key not in unraised]
    if mission.roles:
        state["roles"] = [role and role.name for role in mission.crew]
    if skills := [*lowered.skills]:
        state["skills_used"] = hub.names_in(int(game.skills_used), skills)

    def raised(key: str, names: Iterable[str]) -> list[str]:
        return [name for name in names if game.quantities[lowered.numbers[flag(key, name)]]]

    if mission.upgrades:
        state["upgrades"] = raised("installed", (each.name for each in mission.upgrades))
    if mission.tested_deeds:
        state["done"] = raised("done", mission.tested_deeds)
    if mission.may_block_scorpio:
        state["scorpio_blocked_tokens"] = int(game.blocked_tokens[hub.SCORPIO])
    if mission.map:
        state["map"] = map_of(game, mission)
    return state


def _samples_by_ring(game: Game, mission: Mission) -> list[int]:
    rings = [space.ring for space in mission.map.spaces] if mission.map else range(hub.RINGS)
    by_space = np.reshape(game.map_samples, (-1, limits.SPACES)).sum(axis=0)[: len(rings)]
    return [*map(int, np.bincount(rings, by_space, hub.RINGS))]


def map_of(game: Game, mission: Mission) -> dict[str, dict[str, Any]]:
    """Each space that holds anything. A place that is still hidden is on none."""
    area = mission.map
    assert area
    places = {int(space): place for space, place in zip(game.place_spaces, area.laid, strict=False)}
    spaces = {}
    for space, name in enumerate(area.names):
        number, is_explored = game.terrains[space], bool(game.explored_spaces >> space & 1)
        tile = mission.tiles[number - 1] if number else places.get(space)
        counts = (
            int(game.map_samples[sample_slot(kind, space)]) for kind in range(limits.SAMPLE_KINDS)
        )
        samples = {kind: n for kind, n in zip(mission.sample_kinds, counts, strict=False) if n}
        if is_explored or tile or samples:
            spaces[name] = {"name": tile and tile.name, "explored": is_explored, "samples": samples}
    return spaces
