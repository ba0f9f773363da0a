"""Default runs of Race for the Galaxy: the pairs that they name."""

from collections.abc import Iterator

from benchmarks import Row
from benchmarks.race_pairs import GAME, NAMES, PAIRS, planted
from martians_sim import simulate

SEEDS = range(1, 21)


def measure() -> Iterator[Row]:
    for seed, (kind, pair) in enumerate(PAIRS.items(), 1):
        named = simulate(planted(pair), seed=seed, keep_games=False).to_json()["pairs"]
        right = sum(sorted(each["cards"]) == NAMES for each in named)
        yield kind, f"{'named' if right else 'missed'}; {len(named) - right} more named", "5 of 6"
    runs = sum(bool(simulate(GAME, seed=s, keep_games=False).to_json()["pairs"]) for s in SEEDS)
    yield "The bundled deck", f"names a pair in {runs} of {len(SEEDS)} runs", "1 in 20"
