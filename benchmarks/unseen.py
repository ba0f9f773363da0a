"""Six missions of new kinds, written once the crews were done, and a rival crew for each."""

from collections.abc import Iterator

import martians_sim
from benchmarks import Row
from benchmarks.crews import FOLDER, SKILLED, win_rate
from benchmarks.rivals import RIVALS


def measure() -> Iterator[Row]:
    for name, rival in RIVALS.items():
        scenario = martians_sim.load_scenario(FOLDER / "new" / f"{name}.toml")
        for crew in SKILLED:
            yield f"{scenario.name}, `{crew}`", win_rate(scenario, crew).as_percent(), ""
        yield f"{scenario.name}, the rival", win_rate(scenario, rival, 400).as_percent(), ""
