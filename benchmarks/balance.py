"""Whether each bundled mission is inside its target at every crew size."""

from collections.abc import Iterator

import martians_sim
from benchmarks import Row
from benchmarks.crews import BUNDLED, win_rate
from martians_sim.target import target_words


def measure() -> Iterator[Row]:
    for name in BUNDLED:
        scenario = martians_sim.load_scenario(name)
        rates = (win_rate(scenario.changed({"astronauts": n}), "standard") for n in range(1, 5))
        found = "; ".join(rate.as_percent() for rate in rates)
        yield f"{name}, with 1 to 4 astronauts", found, target_words(scenario.spec.target)
