"""How often each crew wins each mission: the bundled ones, and two that none was fitted to."""

from collections.abc import Iterator
from pathlib import Path

import martians_sim
from benchmarks import Row
from martians_sim.games.first_martians.crews import CREWS

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
UNSEEN = sorted((Path(__file__).parent / "missions").glob("*.toml"))


def measure() -> Iterator[Row]:
    for source in (*MISSIONS, *UNSEEN):
        scenario = martians_sim.load_scenario(source)
        for crew in CREWS:
            run = martians_sim.simulate(scenario, seed=1, crew=crew, keep_games=False)
            yield f"{scenario.name}, `{crew}`", run.win_rate.as_percent(), ""
