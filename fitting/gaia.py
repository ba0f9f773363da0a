"""Fit the weights of Gaia's planner by self-play: `python -m fitting.gaia [STEPS [SEED]]`.

For each deal, every weight is scaled up or down. One player takes those changes and the other their
opposites, from both seats. After a step of 1,200 games, the weights move towards the winners'. It
goes on from `weights.toml` as it stands, and keeps a set unless the new one wins on fresh deals.
`with_colonies` was chosen by trial, and no fit has beaten it. The benchmarks report on other deals,
opponents and rules.
"""

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, astuple
from itertools import cycle, permutations

import numpy as np
from numpy.typing import NDArray

from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck, PlayedGame
from martians_sim.games.gaia_frontiers.dealer import Dealer
from martians_sim.games.gaia_frontiers.strategies.roster import seat_strategy
from martians_sim.games.gaia_frontiers.strategies.weights import FILE, FITTED, Weights

STEPS, DEALS = 36, 600
SPREAD, STRIDE = 0.3, 14
CLEAR_WIN = 15
"""The lead in points beyond which a win counts little more."""
RICH_TRADE = {
    **{f"trade.{target}.reward.vp": 6 for target in ("mine", "station", "lab", "academy")},
    "trade.own_mine.reward.vp": 4,
}
TABLES = {
    "with_colonies": [({}, "colony"), ({}, "mixed"), ({}, "mixed"), (RICH_TRADE, "mixed")],
    "without": [({}, "no-ships"), ({}, "no-ships"), ({}, "trade"), (RICH_TRADE, "trade")],
}
"""For each set of weights: changes to the bundled scenario, and the strategy in both seats."""

Vector = NDArray[np.float64]


def lead(dealer: Dealer, strategy: str, seed: int, seats: Sequence[Vector]) -> int:
    dealer.seated = lambda name, state, seat, luck: seat_strategy(
        name, state, seat, luck, Weights(*seats[seat].tolist())
    )
    deal = Deal(Luck(seed, 1), [strategy] * 2, 0)
    return PlayedGame(1, deal, dealer(deal)).lead


def fit(name: str, steps: int = STEPS, seed: int = 1) -> Weights:
    tables = cycle(
        (Dealer(load_scenario("gaia-frontiers", overrides=keys).spec), strategy)
        for keys, strategy in TABLES[name]
    )
    luck, path = np.random.default_rng(seed), [np.array(astuple(FITTED[name]))]

    def gain(own: Vector, rival: Vector) -> float:
        game = *next(tables), int(luck.integers(2**30, 2**31))
        more, less = (np.tanh(lead(*game, each) / CLEAR_WIN) for each in permutations([own, rival]))
        return float(more - less) / 2

    for _ in range(steps):
        changes = luck.choice([-SPREAD, SPREAD], (DEALS, len(now := path[-1])))
        gains = [gain(now * np.exp(change), now * np.exp(-change)) for change in changes]
        path.append(now * np.exp(STRIDE * (gains @ changes) / DEALS))
    found = np.mean(path[-max(1, steps // 3) :], axis=0)  # noise cancels out
    is_better = sum(gain(found, path[0]) for _ in range(DEALS)) > 0
    return Weights(*found.tolist()) if is_better else FITTED[name]


def write(fitted: dict[str, Weights]) -> None:
    lines = ["# Written by `python -m fitting.gaia`. `weights.py` says what each figure means."]
    for name, weights in fitted.items():
        lines += ["", f"[{name}]"]
        lines += [f"{key} = {float(f'{value:.3g}')}" for key, value in asdict(weights).items()]
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        fits = {name: pool.submit(fit, name, *map(int, sys.argv[1:])) for name in TABLES}
        write({name: each.result() for name, each in fits.items()})
