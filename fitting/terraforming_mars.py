"""Fit the Terraforming Mars strategies' weights by self-play, and write their `weights.toml`.

It is an evolution strategy. For each deal, every weight is moved up or down by its spread. Half
of the seats take those changes and the rest their opposites, and then they swap. Solo, each plays
the deal alone. After a round, the weights step towards the changes that scored better. A pull
towards the first guesses holds those that seldom matter. It takes about 15 minutes on one core.
`python -m benchmarks mars_strategies` measures the result on other deals, against other players.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import martians_sim
from martians_sim.games.contest.deal import Luck
from martians_sim.games.terraforming_mars import clock
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.state import State
from martians_sim.games.terraforming_mars.rules.table import Table
from martians_sim.games.terraforming_mars.rules.terms import PARAMETERS
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from martians_sim.games.terraforming_mars.strategies.averages import averages
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide
from martians_sim.games.terraforming_mars.strategies.planner import Planner
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.solo_planner import SoloPlanner
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from martians_sim.games.terraforming_mars.strategies.weights import FITTED, Weights

SEED = 3
DEALS = 300  # in a round
STEP, PULL = 6.0, 0.04
CLOSE_GAME, CLOSE_SOLO = 15, 3  # the VP and the steps within which a result is still in doubt

Guesses = dict[str, tuple[float, float]]
"""For each weight, its first guess and its spread."""
Offsets = NDArray[np.float64]
"""For each weight, its distance from the first guess, in spreads."""

SHARED: Guesses = {
    "interest": (0.075, 0.015),
    "production": (1, 0.08),
    "metal": (0.85, 0.1),
    "plants": (0.85, 0.1),
    "heat": (0.85, 0.1),
    "energy": (0.3, 0.2),
    "card": (4, 1),
    "site": (2.5, 1),
    "best_site": (0.7, 0.2),
    "min_profit": (-1, 1),
    "backlog": (0.8, 0.2),
    "min_return": (0.9, 0.06),
    "idle_cash": (40, 8),
    "saving": (0.6, 0.15),
}
MULTIPLAYER: Guesses = SHARED | {
    "vp": (8.8, 1),
    **dict.fromkeys(("temperature", "oxygen", "ocean"), (1, 1)),
    "rival": (0.7, 0.2),
    "cities_by_greenery": (0.6, 0.2),
    "greeneries_by_city": (3, 0.5),
    "growth": (0.09, 0.02),
    "set_up": (0.3, 0.2),
    "milestone": (1, 0.3),
    "race": (1, 0.25),
    "award": (1, 0.25),
    "award_lead": (0.7, 0.25),
    "swing": (1, 0.2),
    "mc_per_step": (38, 6),
    "hurry": (3, 1.5),
    "delay": (2, 1.5),
    "last_return": (0.45, 0.12),
    "patience": (0.2, 0.1),
}
SOLO: Guesses = SHARED | {
    "vp": (1, 0.25),
    **dict.fromkeys(("temperature", "oxygen", "ocean"), (0, 1)),
}
FITS = {
    "two": ("terraforming-mars", 2, MULTIPLAYER, 13),
    "more": ("terraforming-mars", 4, MULTIPLAYER, 13),
    "solo": ("terraforming-mars-solo", 1, SOLO, 6),
}
"""For each table of the file: the scenario, the players, the guesses, and the number of rounds."""


def figures(guesses: Guesses, offsets: Offsets) -> dict[str, float]:
    pairs = zip(guesses.items(), offsets.tolist(), strict=True)
    return {name: guess + offset * spread for (name, (guess, spread)), offset in pairs}


def weights_at(guesses: Guesses, offsets: Offsets) -> Weights:
    unused = {name: guess for name, (guess, _) in MULTIPLAYER.items()}
    return Weights(**unused | figures(guesses, offsets))


def played(book: Rulebook, guide: CardGuide, models: Sequence[PriceModel], deal: int) -> State:
    planner = SoloPlanner if book.is_solo else Planner
    table = Table(book, [planner(model, guide, {}) for model in models], Luck(SEED, deal))
    clock.play(table, 0)
    return table.state


def result(state: State) -> float:
    """How well seats 1 and 3 did. Close games count most, as they decide the win rate."""
    if state.book.is_solo:
        short = sum(map(state.steps_left, range(len(PARAMETERS))))
        return -2 * math.tanh(short / CLOSE_SOLO)
    totals = [score.total for score in scores(state)]
    return math.tanh((max(totals[::2]) - max(totals[1::2])) / CLOSE_GAME)


def stepped(book: Rulebook, guesses: Guesses, offsets: Offsets, number: int) -> Offsets:
    """The offsets after one round."""
    means, styles = averages(book), list(STYLES.values())
    guide = CardGuide(PriceModel(book, means, weights_at(guesses, offsets)))
    changes = np.random.default_rng(number).choice([-1.0, 1.0], (DEALS, len(offsets)))
    gains = []
    for deal, change in enumerate(changes, number * DEALS):
        models = [
            styles[deal % len(styles)].price_model(book, means, weights_at(guesses, tried))
            for tried in (offsets + change, offsets - change)
        ]
        seatings = ((2 * order)[: book.players] for order in (models, models[::-1]))
        more, less = (result(played(book, guide, seats, deal)) for seats in seatings)
        gains.append((more - less) / 2)
    return offsets + STEP * (gains @ changes) / DEALS - PULL * offsets


def fit(scenario: str, players: int, guesses: Guesses, rounds: int) -> dict[str, float]:
    spec = martians_sim.load_scenario(scenario, overrides={"players": players}).spec
    book, path = rulebook(spec), [np.zeros(len(guesses))]
    for number in range(rounds):
        path.append(stepped(book, guesses, path[-1], number))
    return figures(guesses, np.mean(path[-(rounds // 3) :], axis=0))  # the steps' noise cancels out


def write(tables: dict[str, dict[str, float]]) -> None:
    lines = ["# Written by `python -m fitting.terraforming_mars`. See `weights.py`."]
    for title, table in tables.items():
        lines += ["", f"[{title}]", *(f"{name} = {value:.3g}" for name, value in table.items())]
    FITTED.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write({title: fit(*settings) for title, settings in FITS.items()})
