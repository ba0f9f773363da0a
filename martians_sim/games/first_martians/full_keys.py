"""A mission's keys with the value that each has in play, whether or not a file gives it."""

from typing import Any

from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.first_martians.scenario.options import edits_in_full


def in_full(mission: Mission) -> dict[str, Any]:
    keys = mission.model_dump(exclude_none=True)
    for upgrade, written in zip(mission.upgrades, keys["upgrades"], strict=True):
        written["edit"]["actions"] = edits_in_full(mission, upgrade)
    stacks = (keys["decks"].get(name, []) for name in mission.stacks)
    for tile in sum(stacks, keys["map"]["places"] if mission.map else []):
        if tile["samples"].keys() <= {PLAIN_SAMPLES}:
            tile["samples"] = tile["samples"].get(PLAIN_SAMPLES, 0)
    return keys | {"start": keys["start"] | full_start(mission)}


def full_start(mission: Mission) -> dict[str, Any]:
    """The value of each quantity at set-up and, for those that go by seat, of every seat."""
    opening = mission.opening()
    by_seat = {name: mission.start.by_seat(name) for name in (*BY_SEAT, *mission.personal)}
    return {name: opening[name] for name in mission.quantity_names} | by_seat
