"""How well the crews play, on the bundled missions and against the best play known.

The missions in `missions/` are frozen, so that the figures stay comparable. No weight was
fitted to them.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import martians_sim
from benchmarks import Row
from martians_sim import Estimate, Scenario

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
BUNDLED = (*MISSIONS, "room-for-six", "red-fever")
UNBUNDLED = ("kestrel", "second-landing", "skeleton-crew")
"""Missions of the kinds that a new user writes."""
FOLDER = Path(__file__).parent / "missions"
SKILLED = ("novice", "standard", "veteran", "expert")
# In percent, with four astronauts, under rules version 1: what a simple learner had to reach, and
# the most that any method won.
KNOWN = {
    "dust-season": (92, 95),
    "relay-mast": (80, 85),
    "famine": (77, 85),
    "long-traverse": (54, 63),
    "breaking-point": (56, 68),
    "going-home": (83, 85),
    "lost-rover": (72, 74),
    "room-for-six": (92, 96),
    "red-fever-trap": (85, 87),
}


def source_of(name: str) -> str | Path:
    return name if name in BUNDLED else FOLDER / f"{name}.toml"


def frozen(name: str) -> Scenario:
    return martians_sim.load_scenario(FOLDER / f"{name}.toml")


def win_rate(scenario: Scenario, crew: object, games: int | None = None) -> Estimate:
    return martians_sim.simulate(scenario, games, seed=1, crew=crew, keep_games=False).win_rate


def measure() -> Iterator[Row]:
    gaps = defaultdict(list)
    for name, (learned, best) in KNOWN.items():
        rates = {crew: win_rate(frozen(name), crew) for crew in SKILLED}
        targets = {"veteran": f"{learned}%", "expert": f"{best - 2}%"}
        for crew, rate in rates.items():
            yield f"{name}, `{crew}`", rate.as_percent(), targets.get(crew, "")
        standard, expert = (100 * rates[crew].value for crew in ("standard", "expert"))
        gaps["the best known before"].append(best - standard)
        gaps["`expert`"].append(expert - standard)
    for title, each in gaps.items():
        found = f"{mean(each):.1f} points on average, {max(each):.1f} at worst"
        yield f"`standard` under {title}", found, "12 and 25"
    for name in BUNDLED:
        scenario = martians_sim.load_scenario(name)
        for crew in SKILLED:
            yield f"Bundled {name}, `{crew}`", win_rate(scenario, crew).as_percent(), ""
