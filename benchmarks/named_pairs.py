"""The pairs of cards that a default run names."""

from benchmarks import Row
from martians_sim import Scenario, simulate

SEEDS = range(1, 21)


def named(scenario: Scenario | str, seed: int) -> list[set[str]]:
    run = simulate(scenario, seed=seed, keep_games=False)
    return [set(pair["cards"]) for pair in run.to_json()["pairs"]]


def in_bundled_deck(game: str) -> Row:
    runs = sum(bool(named(game, seed)) for seed in SEEDS)
    return "The bundled deck", f"names a pair in {runs} of {len(SEEDS)} runs", "1 in 20"
