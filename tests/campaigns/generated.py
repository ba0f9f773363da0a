"""Campaigns of generated missions, each from a seed."""

import json
import random

from tests.full_mission import ROLES, full_mission

_RINGS = [4, 4, 8]
_CARRIED = ["wounds", "broken", "oxygen_tiles", "energy_tiles", "standing", "counters", "map"]
_CARRIED += ["stress", "morale", "tokens", "extra_pawns", "living_track", "plants", "seedlings"]
_CARRIED += ["greenhouses", "food", "solar_panel_1", "upgrades", "done"]


def generated_campaign(seed):
    """Three missions, of which only the first and last share facilities; and the other keys."""
    chance = random.Random(seed)
    first, other = full_mission(2 * seed), json.dumps(full_mission(2 * seed + 1))
    second = json.loads(other.replace("Annex", "Wing").replace("annex", "wing"))
    missions = [_short(each, chance, has_map=seed % 2) for each in (first, second, first)]
    keys = {"top": {"astronauts": first["astronauts"], "start": {"roles": ROLES}}}
    keys |= {"between": {"wound_all": -1, "repair": "random"}}
    return missions, keys | ({"carry": chance.sample(_CARRIED, 12)} if seed % 4 > 1 else {})


def _short(mission, chance, has_map):
    """With nothing to achieve, so that later missions are reached."""
    optional = [
        {key: each[key] for key in each.keys() - {"route", "by_sol"}} | {"optional": True}
        for each in mission["objectives"]
    ]
    mission = {key: mission[key] for key in mission.keys() - {"threshold", "losses"}}
    mission |= {"sols": chance.randint(2, 3), "objectives": optional}
    mission["upgrades"] = [
        {"name": name, "pawns": 1, "each_sol": {"extra_food": 1, "mast": 1}}
        for name in chance.sample(["Heater", "Lamps", "Pump"], 2)
    ]
    if has_map:
        stacks = {f"ring_{ring}": _tiles(chance, "Dunes", "Scarp", "Vent") for ring in (1, 2, 3)}
        places = [each | _where(chance, n) for n, each in enumerate(_tiles(chance, *"ABC"))]
        mission |= {"map": {"rings": _RINGS, "places": places}, "decks": mission["decks"] | stacks}
        mission["start"] = mission["start"] | {"explored": 2}
    return mission


def _tiles(chance, *names):
    terrain = [{"pawns": 1}, {"rough": True}, {"cliff": True}, {"passing": {"stress": 1}}]
    terrain += [{"samples": 2}, {"samples": {"mast": 1}}, {"effects": {"seeds": 1}}]
    return [
        {"name": name} | chance.choice(terrain) | chance.choice(terrain)
        for name in chance.sample(names, 2)
    ]


def _where(chance, number):
    ring = chance.randint(1, 2)
    space = {"space": f"R{ring}-{chance.choice(['NE', 'SW'][number])}"}
    return chance.choice(
        [space, space | {"explored": True}, {"ring": ring, "hidden": True}, {"ring": ring}]
    )
