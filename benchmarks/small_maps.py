"""The crews against the best possible play, on maps that are small enough to search in full."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import tomlkit

import martians_sim
from benchmarks import Row
from benchmarks.best_play import BestPlay

MISSIONS = range(12)
GAMES = {"standard": 16_000, "expert": 4000}
_TERRAINS: list[dict[str, Any]] = [
    {"name": "Vents", "passing": {"wound": 1}},
    {"name": "Drifts", "pawns": 1},
    {"name": "Scarp", "cliff": True},
    {"name": "Scree", "rough": True},
]
_UNUSED = ("reflect", "unwind", "manage", "research", "plant", "build", "restart")


def small_map(number: int) -> dict[str, Any]:
    """One astronaut, two rings of four spaces, and no chance but the map's and the dice's.

    In turn: a hidden place to find, a wreck to salvage, samples to gather, and a deadly short cut.
    """
    dice, kind = random.Random(number), number % 4
    near, far = dice.choice(_TERRAINS), dice.choice(_TERRAINS[:2])
    stacks = {"ring_1": [near | {"copies": dice.randint(1, 3)}], "ring_2": [far | {"copies": 2}]}
    wreck = {"name": "Wreck", "ring": 2, "hidden": kind < 2}
    salvage = {"name": "Salvage", "type": "gather", "at": "Wreck", "pawns": dice.randint(1, 2)}
    goals = [
        {"found": "Wreck"},
        {"done": "Salvage"},
        {"at_least": {"samples": 2}},
        {"done": "Salvage"},
    ]
    places = [] if kind == 2 else [wreck]
    if kind == 2:
        stacks["ring_2"].append({"name": "Outcrop", "copies": 1, "samples": 2})
    if kind == 3:
        chasm = {"name": "Chasm", "space": "R1-N", "explored": True, "passing": {"wound": 2}}
        places = [{"name": "Wreck", "space": "R2-N"}, chasm]
    for stack in stacks.values():
        stack.append({"name": "Flats", "copies": 4 - sum(tile["copies"] for tile in stack)})
    return {
        "sols": 3 if kind == 0 else 4,
        "astronauts": 1,
        "start": {"wounds": [dice.randint(7, 9)]},
        "rules": {"machines": [0] * 4, "wound_marks": [], "fight_at": 200},
        "edit": {"actions": {name: {"drop": True} for name in _UNUSED}},
        "map": {"rings": [4, 4], "distance": [0, dice.randint(1, 2)], "places": places},
        "decks": stacks,
        "actions": [salvage] * (kind % 2),
        "objectives": [{"name": "Goal", **goals[kind]}],
    }


def measure() -> Iterator[Row]:
    gaps: dict[str, list[float]] = {crew: [] for crew in GAMES}
    for number in MISSIONS:
        mission = small_map(number)
        best, words = 100 * BestPlay(mission).win_rate(), []
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "small.toml")).write_text(tomlkit.dumps(mission))
            for crew, games in GAMES.items():
                rate = 100 * martians_sim.simulate(path, games, seed=1, crew=crew).win_rate.value
                gaps[crew].append(best - rate)
                words.append(f"{crew} {rate:.1f}%")
        yield f"Small map {number}", f"best {best:.1f}%, {', '.join(words)}", ""
    for crew, target in (("standard", 10), ("expert", 2)):
        result = f"{fmean(gaps[crew]):.1f} points, at most {max(gaps[crew]):.1f}"
        yield f"`{crew}` below the best play", result, f"{target} points"
