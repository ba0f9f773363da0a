"""Games a second, against a plain SimPy model that is written to be quick."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import martians_sim
from benchmarks import Row, baseline
from benchmarks.crews import MISSIONS
from benchmarks.timing import seconds

ROUNDS = 5


def _baseline(games: int = 5000) -> float:
    return games / seconds(partial(baseline.play, games))


def _engine(name: str, crew: str, games: int, jobs: int) -> float:
    scenario = martians_sim.load_scenario(name)
    play = partial(martians_sim.simulate, scenario, seed=1, crew=crew, jobs=jobs, keep_games=False)
    play(1)
    return games / seconds(lambda: play(games))


def measure() -> Iterator[Row]:
    cases = {
        "baseline": _baseline,
        "one": partial(_engine, "production-drill", "idle", 200_000, 1),
        "two": partial(_engine, "production-drill", "idle", 400_000, 2),
        **{name: partial(_engine, name, "standard", 10_000, 1) for name in MISSIONS},
    }
    # The cases take turns, so that a slow minute slows both sides of a ratio.
    rounds = [{name: case() for name, case in cases.items()} for _ in range(ROUNDS)]

    def against(name: str, other: str) -> str:
        rate, ratio = median(r[name] for r in rounds), median(r[name] / r[other] for r in rounds)
        return f"{rate:,.0f} games/s, {ratio:.1f} times"

    yield "Baseline: plain SimPy", f"{median(r['baseline'] for r in rounds):,.0f} games/s", ""
    yield "`idle` on the drill, one core", against("one", "baseline") + " the baseline", ""
    yield "The same on two cores", against("two", "one") + " one", "1.6 times"
    for name in MISSIONS:
        yield f"`standard` on {name}, one core", against(name, "baseline") + " the baseline", ""
