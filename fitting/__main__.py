"""Fit every weight by an evolution strategy, write `weights.toml`, and report on unseen missions.

Each round tries mirrored changes to all the weights' logarithms, on the same luck, and steps
towards those that scored better. A pull towards the first guesses holds the weights that seldom
matter. It goes on from the weights as they stand, and takes about a quarter of an hour on two
cores. `python -m fitting map` fits those of the map and of upgrades, which the main fit leaves
alone. With `report`, it only reports.
"""

import os
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from fitting.kinds import KINDS
from fitting.missions import FIRST_MAP, domain_of, kind_of, missions
from martians_sim.games.first_martians.crews import weights
from martians_sim.games.first_martians.crews.context import POLICIES
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.learning.trial import FULL_SCORE, trial

if "map" in sys.argv:
    FITTED_ON, HELD_OUT = range(FIRST_MAP, FIRST_MAP + 72), range(FIRST_MAP + 72, FIRST_MAP + 108)
    ROUNDS, STEP, PULL, NAMES = 30, 12.0, 0.002, [*weights.OF_THE_MAP]
else:
    FITTED_ON, HELD_OUT = range(22 * len(KINDS)), range(22 * len(KINDS), 26 * len(KINDS))
    # `standard` never uses these.
    _UNUSED = ("no_slack_unforeseen", "once_bitten", "unforeseen_wounds", "scatter")
    ROUNDS, STEP, PULL = 900, 1.5, 0.004
    NAMES = [name for name in weights.NAMES if name not in (*_UNUSED, *weights.OF_THE_MAP)]
MISSIONS, GAMES = 24, 16  # in a round, and for each change
SPREAD = 0.22

Logs = NDArray[np.float64]


def policies(domain: Domain, logs: Logs) -> Policies:
    """For each row of logarithms."""
    guessed = domain.policies(BY_THE_BOOK)
    others = np.divide([*weights.fitted().values()], [*weights.first_guesses().values()])
    factors = np.tile(others, (len(logs), 1))
    factors[:, [weights.NAMES.index(name) for name in NAMES]] = np.exp(logs)
    return Policies(
        factors, guessed.advice.repeat(len(logs), axis=0), guessed.routes.repeat(len(logs))
    )


def slope(domain: Domain, logs: Logs, draw: int) -> Logs:
    changes = np.random.default_rng(draw).choice([-SPREAD, SPREAD], (POLICIES // 2, len(logs)))
    tried = policies(domain, np.concatenate([logs + changes, logs - changes]))
    more, less = np.split(trial(domain, tried, draw * GAMES, GAMES).scores.mean(axis=1), 2)
    return (more - less) @ changes / (FULL_SCORE * POLICIES * SPREAD**2)


def fit(practice: list[Domain], logs: Logs, rounds: range) -> Logs:
    path = []
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for done, number in enumerate(rounds):
            draws = range(number * MISSIONS, (number + 1) * MISSIONS)
            chosen = [practice[draw % len(practice)] for draw in draws]
            mean = np.mean(list(threads.map(slope, chosen, [logs] * MISSIONS, draws)), axis=0)
            logs = logs + STEP * (1 - 0.6 * done / len(rounds)) * (mean - PULL * logs)
            path.append(logs)
    return np.mean(path[-len(rounds) // 2 :], axis=0)  # the steps' noise cancels out


def as_they_stand() -> Logs:
    guesses, fitted = weights.first_guesses(), weights.fitted()
    return np.log([fitted[name] / guesses[name] for name in NAMES])


def write(logs: Logs) -> None:
    guesses, values = weights.first_guesses(), tomllib.loads(weights.FITTED.read_text("utf-8"))
    for name, factor in zip(NAMES, np.exp(logs), strict=True):
        values[name] = float(f"{guesses[name] * factor:.3g}")
    lines = ["# Written by `python -m fitting`. `weights.py` says what each figure means."]
    lines += [f"{name} = {values[name]}" for name in weights.NAMES if name in values]
    weights.FITTED.write_text("\n".join(lines) + "\n", encoding="utf-8")


def report(title: str, domains: dict[int, Domain], logs: Logs) -> None:
    both = np.array([0 * logs, logs])
    rates = {
        number: 100 * trial(domain, policies(domain, both), 2**30, 1000).wins.mean(axis=1)
        for number, domain in domains.items()
    }
    print(f"\n| {title} | First guesses | Fitted | Gain, 95% interval |\n|---|---|---|---|")
    kinds = {number: kind_of(number).__name__ for number in domains}
    for kind in (*dict.fromkeys(kinds.values()), "all"):
        pairs = np.array([rate for n, rate in rates.items() if kind in (kinds[n], "all")])
        gains = pairs[:, 1] - pairs[:, 0]
        gain = ""
        if kind == "all":
            gain = f"{gains.mean():+.1f} ± {1.96 * gains.std(ddof=1) / np.sqrt(len(gains)):.1f}"
        guessed, fitted = pairs.mean(axis=0)
        print(f"| {kind}, {len(pairs)} | {guessed:.0f}% | {fitted:.0f}% | {gain} |")


def main() -> None:
    fitted_on, held_out = (
        {number: domain_of(keys) for number, keys in missions(numbers).items()}
        for numbers in (FITTED_ON, HELD_OUT)
    )
    logs = as_they_stand()
    if "report" not in sys.argv:
        write(logs := fit([*fitted_on.values()], logs, range(ROUNDS)))
    report("Fitted on", fitted_on, logs)
    report("Held out", held_out, logs)


if __name__ == "__main__":
    main()
