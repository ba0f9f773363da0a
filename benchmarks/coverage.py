"""Whether intervals cover the luck of rehearsal, on versions of a mission that play alike.

New names give every card, event and action other luck, and so give other rehearsals. They change
no rule, so all versions have one true win rate, and no difference between two of them is real.
"""

import random
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import Any

import tomlkit

import martians_sim
from benchmarks import Row
from benchmarks.crews import BUNDLED, UNBUNDLED, source_of
from martians_sim import Estimate, Run, Scenario
from martians_sim.batch.sums import Sums
from martians_sim.games.protocol import Tallies
from martians_sim.studies.following import change_between

_VERSIONS, _FOR_THE_VETERAN = 21, 8
_REFERENCES = {"done", "not_done", "found", "at"}


def version(scenario: Scenario, number: int, folder: Path) -> Scenario:
    """Events keep their order, since the rules resolve them in it."""
    keys, luck = tomllib.loads(scenario.to_toml()), random.Random(number)
    shuffled = [keys.get("actions", []), *keys.get("decks", {}).values()]
    named = (*shuffled, keys.get("events", []), keys.get("objectives", []))
    names = {entry["name"]: f"{entry['name']} {number}" for each in named for entry in each}
    for entry in (entry for each in named for entry in each):
        entry["name"] = names[entry["name"]]
    _rename_references(keys, names)
    for entries in shuffled:
        luck.shuffle(entries)
    (path := folder / "version.toml").write_text(tomlkit.dumps(keys), encoding="utf-8")
    return martians_sim.load_scenario(path)


def _rename_references(table: Any, names: dict[str, str]) -> None:
    if isinstance(table, dict):
        for key in _REFERENCES & table.keys():
            old = table[key]
            table[key] = (
                [names.get(e, e) for e in old] if isinstance(old, list) else names.get(old, old)
            )
        if actions := table.get("edit", {}).get("actions"):
            table["edit"]["actions"] = {names.get(name, name): to for name, to in actions.items()}
    if isinstance(table, dict | list):
        for each in table.values() if isinstance(table, dict) else table:
            _rename_references(each, names)


def measure() -> Iterator[Row]:
    holds: dict[str, list[bool]] = defaultdict(list)
    clear: dict[str, list[bool]] = defaultdict(list)
    margins = []
    for name in (*BUNDLED, *UNBUNDLED):
        scenario = martians_sim.load_scenario(source_of(name))
        with tempfile.TemporaryDirectory() as folder:
            versions = [version(scenario, n, Path(folder)) for n in range(1, _VERSIONS + 1)]
        runs = [martians_sim.simulate(each, seed=1) for each in versions]
        veterans = [
            martians_sim.simulate(each, seed=1, crew="veteran")
            for each in versions[:_FOR_THE_VETERAN]
        ]
        figures = {what: _hold(found) for what, found in _figures(runs, veterans).items()}
        for what, found in figures.items():
            holds[what] += found
        for crew, played in (("standard", runs), ("veteran", veterans)):
            pairs = combinations(played, 2)
            clear[crew] += [change_between(*pair).difference.excludes_zero for pair in pairs]
        margin = 100 * median(run.win_rate.margin for run in runs)
        margins += [margin] * (name in BUNDLED)
        rate, held = mean(run.win_rate.value for run in runs), sum(figures["the win rate"])
        yield name, f"{rate:.1%} ±{margin:.1f}, held by {held} of {len(runs)}", ""
    for what, found in holds.items():
        yield f"Intervals of {what} that hold", f"{mean(found):.1%} of {len(found)}", "93%"
    for crew, found in clear.items():
        yield (
            f"Pairs that `{crew}` calls clearly different",
            f"{mean(found):.1%} of {len(found)}",
            "7%",
        )
    yield "The interval on the median bundled mission", f"±{median(margins):.1f} points", "±2"


def _figures(runs: list[Run], veterans: list[Run]) -> dict[str, list[Estimate]]:
    def of_first(run: Run, count: int) -> Estimate:
        groups = dict([*run.batch.tallies.groups.items()][:count])
        return (sum(groups.values(), Tallies()) + Tallies(groups=groups)).win_rate

    def average(run: Run) -> Estimate:
        groups = run.played_by.rotation.group_of(run.games["game"].to_numpy())
        return Sums.of(run.games["most_wounds"].to_numpy(float), groups).average()

    cause = runs[0].findings.losses[0].ending.outcome
    return {
        "the win rate": [run.win_rate for run in runs],
        "the commonest kind of loss": [r.findings.share(lambda f: f.count(cause)) for r in runs],
        "the average of `most_wounds`": [*map(average, runs)],
        **{f"the win rate of {n} groups": [of_first(run, n) for run in runs] for n in (1, 2, 4)},
        "`veteran`'s win rate": [run.win_rate for run in veterans],
    }


def _hold(estimates: list[Estimate]) -> list[bool]:
    """Each against the mean of the others, which it has not pulled towards itself."""
    total, others = sum(each.value for each in estimates), len(estimates) - 1
    return [each.low <= (total - each.value) / others <= each.high for each in estimates]
