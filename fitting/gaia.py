"""Fit the weights of Gaia's planner by self-play: `python -m fitting.gaia [STEPS [SEED]]`.

For each deal, every weight is scaled up or down. One player takes those changes and the other their
opposites, from both seats. After a step of 1,200 games, the weights move towards the winners'. It
goes on from `weights.toml` as it stands. The benchmarks report on other deals, opponents and rules.
"""

import sys
from dataclasses import asdict, astuple
from itertools import cycle, product

import numpy as np
from numpy.typing import NDArray

from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck, PlayedGame
from martians_sim.games.gaia_frontiers.dealer import Dealer
from martians_sim.games.gaia_frontiers.strategies.roster import seat_strategy
from martians_sim.games.gaia_frontiers.strategies.weights import FILE, FITTED, Weights

STEPS, DEALS = 36, 600
SPREAD, STRIDE = 0.35, 7
CLEAR_WIN = 15
"""The lead in points beyond which a win counts little more."""
RICH_TRADE = {
    **{f"trade.{target}.reward.vp": 6 for target in ("mine", "station", "lab", "academy")},
    "trade.own_mine.reward.vp": 4,
}
TABLES = [
    *product([{}], ("no-ships", "colony", "trade", "mixed", "no-ships")),
    *product([RICH_TRADE], ("trade", "mixed")),
]
"""Changes to the bundled scenario, and the strategy in both seats."""

Vector = NDArray[np.float64]


def lead(dealer: Dealer, strategy: str, seed: int, seats: list[Vector]) -> int:
    dealer.seated = lambda name, state, seat, luck: seat_strategy(
        name, state, seat, luck, Weights(*seats[seat].tolist())
    )
    deal = Deal(Luck(seed, 1), [strategy] * 2, 0)
    return PlayedGame(1, deal, dealer(deal)).lead


def fit(weights: Weights, steps: int = STEPS, seed: int = 1) -> Weights:
    tables = cycle(
        (Dealer(load_scenario("gaia-frontiers", overrides=keys).spec), strategy)
        for keys, strategy in TABLES
    )
    luck, path = np.random.default_rng(seed), [np.array(astuple(weights))]
    for _ in range(steps):
        changes, gains = luck.choice([-SPREAD, SPREAD], (DEALS, len(path[-1]))), []
        for change in changes:
            game = *next(tables), int(luck.integers(2**30, 2**31))
            seats = [path[-1] * np.exp(change), path[-1] * np.exp(-change)]
            more, less = (np.tanh(lead(*game, each) / CLEAR_WIN) for each in (seats, seats[::-1]))
            gains.append((more - less) / 2)
        path.append(path[-1] * np.exp(STRIDE * (gains @ changes) / DEALS))
    return Weights(*np.mean(path[-max(1, steps // 3) :], axis=0).tolist())  # noise cancels out


def write(weights: Weights) -> None:
    lines = ["# Written by `python -m fitting.gaia`. `weights.py` says what each figure means."]
    lines += [f"{name} = {float(f'{value:.3g}')}" for name, value in asdict(weights).items()]
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(fit(FITTED, *map(int, sys.argv[1:])))
