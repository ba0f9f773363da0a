"""Default runs of Terraforming Mars: their time, and the pairs that they name."""

import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from benchmarks import Row
from benchmarks.mars_pairs import GAME, PAIRS, planted
from benchmarks.release import ROOT, unpack
from benchmarks.timing import command
from martians_sim import Scenario, simulate

SEEDS = range(1, 21)


def named(scenario: Scenario | str, seed: int) -> list[set[str]]:
    run = simulate(scenario, seed=seed, keep_games=False)
    return [set(pair["cards"]) for pair in run.to_json()["pairs"]]


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        unpack(Path(folder))
        then, now = (
            command("run", GAME, "--seed", 1, "--jobs", 1, PYTHONPATH=str(source)).cpu_seconds
            for source in (folder, ROOT)
        )
    yield "CPU, against the release's", f"{now:.0f} s against {then:.0f} s: {now / then:.2f}", "2"

    decks = {kind: [pair] for kind, pair in PAIRS.items()} | {"All in one deck": [*PAIRS.values()]}
    for seed, (kind, pairs) in enumerate(decks.items(), 1):
        found = named(planted([*chain(*pairs)]), seed)
        right = sum({card["name"] for card in pair} in found for pair in pairs)
        yield kind, f"names {right} of {len(pairs)}, and {len(found) - right} more", ""

    runs = sum(bool(named(GAME, seed)) for seed in SEEDS)
    yield "The bundled deck", f"names a pair in {runs} of {len(SEEDS)} runs", "1 in 20"
