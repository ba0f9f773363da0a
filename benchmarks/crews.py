"""How well the crews play, on the bundled missions and on the frozen ones in `missions/`.

No weight was fitted to either.
"""

from collections.abc import Iterator
from pathlib import Path

import martians_sim
from benchmarks import Row
from martians_sim import Estimate, Scenario

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
BUNDLED = (*MISSIONS, "room-for-six", "red-fever", "fallen-probe", "second-wave")
UNBUNDLED = ("kestrel", "second-landing", "skeleton-crew")
"""Missions of the kinds that a new user writes."""
FOLDER = Path(__file__).parent / "missions"
SKILLED = ("novice", "standard", "veteran", "expert")
FROZEN = (*MISSIONS, "going-home", "lost-rover", "room-for-six", "red-fever-trap")


def source_of(name: str) -> str | Path:
    return name if name in BUNDLED else FOLDER / f"{name}.toml"


def frozen(name: str) -> Scenario:
    return martians_sim.load_scenario(FOLDER / f"{name}.toml")


def win_rate(scenario: Scenario, crew: object, games: int | None = None) -> Estimate:
    return martians_sim.simulate(scenario, games, seed=1, crew=crew, keep_games=False).win_rate


def every_crew(title: str, scenario: Scenario) -> Row:
    return title, "; ".join(f"{c} {win_rate(scenario, c).as_percent()}" for c in SKILLED), ""


def measure() -> Iterator[Row]:
    for name in BUNDLED:
        yield every_crew(f"Bundled {name}", martians_sim.load_scenario(name))
    for name in (*FROZEN, *UNBUNDLED):
        yield every_crew(f"Frozen {name}", frozen(name))
