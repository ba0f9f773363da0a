"""Missions of unusual kinds, each with a short Python crew that was written for it alone."""

from collections.abc import Iterator

import martians_sim
from benchmarks import Row
from benchmarks.crews import FOLDER, every_crew, win_rate
from benchmarks.rivals import RIVALS


def measure() -> Iterator[Row]:
    for name, rival in RIVALS.items():
        scenario = martians_sim.load_scenario(FOLDER / "new" / f"{name}.toml")
        yield every_crew(scenario.name, scenario)
        yield f"{scenario.name}, the rival", win_rate(scenario, rival, 400).as_percent(), ""
