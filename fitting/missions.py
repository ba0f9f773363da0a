"""Generated missions, each made hard enough that better play shows."""

import random
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import tomlkit

from fitting.draft import Draft
from fitting.kinds import KINDS, chain, siege
from fitting.map_kinds import MAP_KINDS
from martians_sim import Scenario, load_scenario
from martians_sim.games.first_martians.crews import weights
from martians_sim.games.first_martians.crews.domain import Domain
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.learning.trial import trial
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission

FIRST_MAP = 1_000_000
"""Missions from this number on have a map or upgrades."""
_HALVINGS = 5
_GAMES = 100
_HARDSHIPS = (
    *[{"heal": {"per_sol": 1}}] * 3,
    {"heal": {"cost": {"food": 1}}},
    {"heal": {"cost": {"oxygen": 1}}},
    {"heal": {"pawns": 2}},
    {"unwind": {"per_sol": 1}},
    {"unwind": {"per_sol": 3}},
)


def kind_of(number: int) -> Callable[[Draft], None]:
    kinds = KINDS if number < FIRST_MAP else MAP_KINDS
    return kinds[number % len(kinds)]


def keys_of(number: int, pressure: float) -> dict[str, Any]:
    draft = Draft(random.Random(number), pressure)
    wounds = draft.dice.uniform(1, 5.5)
    draft.start["wounds"] = [max(0, draft.scale(wounds - 1, wounds + 0.5)) for _ in range(4)]
    draft.start |= {"stress": draft.dice.randint(0, 6), "spare_parts": draft.dice.randint(1, 3)}
    if draft.maybe(0.45):
        draft.keys["edit"] = {"actions": draft.dice.choice(_HARDSHIPS)}
    if draft.maybe(0.2):
        draft.keys["rules"]["fight_at"] = draft.dice.randint(11, 14)
    if draft.maybe(0.3):
        draft.with_roles()
    if draft.maybe(0.2):
        draft.keys["threshold"] = draft.dice.randint(1, 5)
    for _ in range(draft.dice.randint(0, 2)):
        draft.add("events", sol=draft.dice.randint(2, draft.sols), effects=draft.harm())
    kind_of(number)(draft)
    if draft.maybe(0.3):
        errand = draft.dice.choice(
            [{"explored": 2}, {"explored": 3}, {"analysed": 1}, {"planted": 1}]
        )
        reward = draft.dice.choice([{"spare_parts": 2}, {"morale": 1, "stress": -3}, {"food": 3}])
        draft.add("objectives", at_least=errand, effects=reward, optional=True)
    if draft.maybe(0.25):  # a lighter second task
        draft.pressure /= 3
        draft.dice.choice([chain, siege])(draft)
    goals = [goal.get("at_least", {}) for goal in draft.added.get("objectives", [])]
    if goals and not any("sol" in goal for goal in goals) and draft.maybe(0.3):
        draft.keys["sols"] += draft.dice.randint(
            2, 6
        )  # a race in which only the crew's health presses
    return {"name": f"{kind_of(number).__name__} {number}", **draft.keys}


def scenario_of(keys: dict[str, Any]) -> Scenario:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "generated.toml")
        path.write_text(tomlkit.dumps(keys), encoding="utf-8")
        return load_scenario(path)


def domain_of(keys: dict[str, Any]) -> Domain:
    return Domain(Lowered(scenario_of(keys).spec), weights.first_guesses())


def missions(numbers: range) -> dict[int, dict[str, Any]]:
    """Those of these missions that some pressure makes neither hopeless nor a walkover."""
    with ProcessPoolExecutor() as pool:
        found = dict(zip(numbers, pool.map(_calibrated, numbers, chunksize=8), strict=True))
    return {number: keys for number, (keys, wins) in found.items() if 0.03 < wins < 0.85}


def _calibrated(number: int) -> tuple[dict[str, Any], float]:
    """The mission at the pressure where the first guesses win nearest to a share of 15 to 65%."""
    wanted, low, high = random.Random(-number).uniform(0.15, 0.65), 0.0, 2.0
    tried = []
    for _ in range(_HALVINGS):
        pressure = (low + high) / 2
        domain = domain_of(keys := keys_of(number, pressure))
        wins = float(trial(domain, domain.policies(BY_THE_BOOK), 0, _GAMES).wins.mean())
        tried.append((keys, wins))
        low, high = (pressure, high) if wins > wanted else (low, pressure)
    return min(tried, key=lambda each: abs(each[1] - wanted) + (each[1] < 0.03))


def gifts(keys: dict[str, Any], spec: Mission) -> Iterator[tuple[str, dict[str, Any]]]:
    """Versions of a mission that are kinder in one way, each with its name."""
    for name in ("food", "spare_parts", "map_samples", "seeds"):
        yield name, keys | {"start": keys["start"] | {name: spec.opening()[name] + 1}}
    actions = [*keys["add"].get("actions", []), {"name": "Stretch", "effects": {"stress": -1}}]
    yield "action", keys | {"add": keys["add"] | {"actions": actions}}
    if spec.mandatory and not any("sol" in goal.at_least for goal in spec.mandatory):
        yield "sols", keys | {"sols": spec.sols + 3}
