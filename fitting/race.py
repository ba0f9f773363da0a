"""Fit the weights of Race for the Galaxy's planner by self-play: `python -m fitting.race [STEPS]`.

In each step, planners with mirrored changes to all the weights play each other on the bundled deck,
each deal from both sides, and the weights move towards the winners'. The odds of a rival's actions
are then fitted to what the planner picks. It goes on from `weights.toml` as it stands, and a step
takes four seconds. `python -m benchmarks race_strategies` reports on opponents that it never met.
"""

import sys
from copy import copy
from dataclasses import asdict, replace
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck, PlayedGame
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.rules.view import Action
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.model import Decks, Race
from martians_sim.games.race_for_the_galaxy.scenario.powers import Match
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.picking import PHASE_OF
from martians_sim.games.race_for_the_galaxy.strategies.planner import Planner
from martians_sim.games.race_for_the_galaxy.strategies.rivals import PHASES
from martians_sim.games.race_for_the_galaxy.strategies.weights import FILE, FITTED, Weights

STEPS, CHANGES, DEALS = 40, 100, 5  # changes in a step, and deals for each change
SPREAD, STRIDE = 0.22, 9
CLEAR_WIN = 7
"""The lead in points beyond which a win counts little more."""
SHIFTED = {"tempo": 1.5, "opening": 1.8, "production": 0.2}
"""Weights that may have either sign, with the size of a change. The others are scaled."""
SET_BY_HAND = ("development", "conquest", "cashing", "cards_needed", "odds")
"""The strategies' styles, and what the bundled deck has too few cases of."""
SHARES = ("hand_decay", "price_gap", "military_gap", "usual", "stock")
NAMES = [name for name in asdict(FITTED) if name not in SET_BY_HAND]
SPEC = load_scenario("race-for-the-galaxy").spec
PAIR = [
    Design(name="Lock", type="development", cost=2, scores=[Match(vp=14, card="Key")]),
    Design(name="Key", type="civil", cost=2),
]
"""One seat is dealt these in every fourth step, as the bundled deck has no pair that matters so."""
WITH_PAIR = SPEC.model_copy(
    update={"decks": Decks(cards=[*SPEC.decks.cards, *PAIR]), "test_cards": ["Lock", "Key"]}
)

Vector = NDArray[np.float64]


def moved(weights: Weights, by: Vector) -> Weights:
    changed = {}
    for name, step in zip(NAMES, by.tolist(), strict=True):
        value = getattr(weights, name)
        value = value + SHIFTED[name] * step if name in SHIFTED else value * float(np.exp(step))
        changed[name] = min(value, 0.95) if name in SHARES else value
    return replace(weights, **changed)


def reweighted(deck: Deck, weights: Weights) -> Deck:
    """The deck as a planner with slightly other weights knows it. Its pairs are not tried again."""
    deck = copy(deck)
    deck.economy = lru_cache(8)(partial(Economy, SPEC.rules, weights))
    deck.profiles = {
        name: replace(each, alone=deck.economy(each.alone.tableau))
        for name, each in deck.profiles.items()
    }
    return deck


def slope(spec: Race, weights: Weights, luck: np.random.Generator) -> Vector:
    dealer, total = Dealer(spec), np.zeros(len(NAMES))
    deck = Deck(dealer.cards, SPEC.rules, weights)
    sides: dict[str, tuple[Weights, Deck]] = {}
    dealer.seated = lambda name, empire, _: Planner(empire, *sides[name])
    for change in luck.choice([-SPREAD, SPREAD], (CHANGES, len(NAMES))):
        for name, tried in ("more", moved(weights, change)), ("less", moved(weights, -change)):
            sides[name] = tried, reweighted(deck, tried)
        for seed in luck.integers(2**30, 2**31, DEALS).tolist():
            for sign, seats in (1, ("more", "less")), (-1, ("less", "more")):
                deal = Deal(Luck(seed, 1), seats, 0)
                total += sign * change * np.tanh(PlayedGame(1, deal, dealer(deal)).lead / CLEAR_WIN)
    return total / (CHANGES * DEALS * 2)


def with_odds(weights: Weights, games: int = 600) -> Weights:
    """Multinomial logistic regression of the phases that are picked, by Newton's method."""
    signs, picks = [], []

    class Watched(Planner):
        def action(self) -> Action:
            signs.append(self.read_rivals()[0].signs)
            picks.append(PHASE_OF[action := super().action()])
            return action

    dealer = Dealer(SPEC)
    deck = Deck(dealer.cards, SPEC.rules, weights)
    dealer.seated = lambda _, empire, __: Watched(empire, weights, deck)
    for game in range(games):
        dealer(Deal(Luck(2**30, game), ["watched"] * 2, 0))
    each_phase = np.eye(len(PHASES))
    x = np.array(signs, float)
    y = each_phase[np.reshape(picks, (-1, 2))[:, ::-1].ravel()]  # each seat reads the other
    odds = np.zeros((x.shape[1], len(PHASES)))
    for _ in range(12):
        chances = np.exp(x @ odds)
        chances /= chances.sum(axis=1, keepdims=True)
        variance = chances[:, :, None] * (each_phase - chances[:, None, :])
        curve = np.einsum("ni,nj,nab->iajb", x, x, variance, optimize=True).reshape(odds.size, -1)
        gradient = (x.T @ (y - chances) - odds).ravel()
        odds += np.linalg.solve(curve + np.eye(odds.size), gradient).reshape(odds.shape)
    return replace(weights, odds=odds.T.round(2).tolist())


def fit(weights: Weights, steps: int) -> Weights:
    luck, path = np.random.default_rng(steps), [np.zeros(len(NAMES))]
    weights = with_odds(weights)
    for step in range(steps):
        spec = WITH_PAIR if step % 4 == 0 else SPEC
        path.append(path[-1] + STRIDE * slope(spec, moved(weights, path[-1]), luck))
    return with_odds(moved(weights, np.mean(path[len(path) // 2 :], axis=0)))  # noise cancels out


def write(weights: Weights) -> None:
    lines = ["# Written by `python -m fitting.race`. `weights.py` says what each figure means."]
    lines += [f"{k} = {float(f'{v:.3g}')}" for k, v in asdict(weights).items() if k != "odds"]
    lines += ["odds = [", *(f"  {row}," for row in weights.odds), "]"]
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(fit(FITTED, int(sys.argv[1]) if sys.argv[1:] else STEPS))
