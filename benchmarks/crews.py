"""How well the crews play, against the best play known, and how long learning takes.

The nine missions in `missions/` are frozen, so that the figures stay comparable. No weight was
fitted to them.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

import martians_sim
from benchmarks import Row
from benchmarks.timing import command, seconds
from martians_sim import Estimate, Scenario

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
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
    yield from _speed()


def _speed() -> Iterator[Row]:
    """Each is a ratio to `standard` in the same run."""
    for name in MISSIONS:
        scenario, games = frozen(name), {"standard": 20_000, "veteran": 20_000, "expert": 400}
        rounds = [
            {crew: n / seconds(partial(win_rate, scenario, crew, n)) for crew, n in games.items()}
            for _ in range(3)
        ]
        veteran, expert = (median(r[c] / r["standard"] for r in rounds) for c in SKILLED[2:])
        yield f"`veteran`'s games a second, {name}", f"{veteran:.2f} of `standard`'s", "0.8"
        rate = median(each["expert"] for each in rounds)
        yield (
            f"`expert`'s games a second, {name}",
            f"{rate:.0f}, 1/{1 / expert:.0f} of `standard`'s",
            "",
        )
    yield from _learning()


def _learning() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        run = partial(command, "run", MARTIANS_SIM_CACHE=cache)
        run("production-drill", "--games", 1)  # compiles
        for name in MISSIONS:
            run(name, "--quick")
            first, again = (run(name, "--crew", "veteran").seconds for _ in range(2))
            warm = run("dust-season", "--quick").seconds
            took = f"{first - again:.1f} s, {(first - again) / warm:.1f} times"
            yield f"Learning {name}, against a warm `run dust-season --quick`", took, "4 times"
