"""The games of points: their speed, and how their strategies fare."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import martians_sim
from benchmarks import Row
from benchmarks.timing import seconds

TARGETS = {"terraforming-mars": 2000, "race-for-the-galaxy": 10_000, "gaia-frontiers": 3000}
ROUNDS = 3


def measure() -> Iterator[Row]:
    for name, target in TARGETS.items():
        scenario = martians_sim.load_scenario(name, overrides={"players": 2})
        options = {"seed": 1, "jobs": 2, "keep_games": False, "follow_up": False}
        play = partial(martians_sim.simulate, scenario, **options)
        games = target // 4
        play(games)  # starts the worker processes
        rate = median(60 * games / seconds(partial(play, games)) for _ in range(ROUNDS))
        yield f"{scenario.game.title}, two cores", f"{rate:,.0f} games a minute", f"{target:,}"
