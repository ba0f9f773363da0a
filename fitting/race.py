"""Fit Race for the Galaxy's weights by self-play: `python -m fitting.race [STEPS [SEED]]`.

In each step, planners with mirrored changes to all the weights play each other on the bundled deck,
each deal from both sides, and the weights move towards the winners'. The odds of a rival's actions
are then fitted to what the planner picks. It goes on from `weights.toml` as it stands, and a step
takes 1,000 games. The benchmarks report on opponents and pairs that it never met.
"""

import sys
from collections.abc import Sequence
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
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume, Match, Produce
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.planner import Planner
from martians_sim.games.race_for_the_galaxy.strategies.rivals import PHASE_OF, PHASES
from martians_sim.games.race_for_the_galaxy.strategies.weights import FILE, FITTED, Weights

STEPS, CHANGES, DEALS = 40, 100, 5  # changes in a step, and deals for each change
SPREAD, STRIDE = 0.22, 9
CLEAR_WIN = 7
"""The lead in points beyond which a win counts little more."""
SHIFTED = {"tempo": 1.5, "opening": 1.8, "production": 0.2}
"""Weights that may have either sign, with the size of a change. The others are scaled."""
LEFT_OUT = ("development", "conquest", "odds")
"""The strategies' styles, and what is fitted apart."""
SHARES = ("hand_decay", "price_gap", "military_gap", "usual", "stock", "patience", "cashable")
NAMES = [name for name in asdict(FITTED) if name not in LEFT_OUT]
SPEC = load_scenario("race-for-the-galaxy").spec
PAIRS = (
    (
        Design(name="Lock", type="development", cost=2, scores=[Match(vp=16, card="Key")]),
        Design(name="Key", type="civil", cost=2),
    ),
    (
        Design(name="Lock", type="civil", cost=3, scores=[Match(vp=20, card="Key")]),
        Design(name="Key", type="military", cost=2),
    ),
    (
        Design(name="Lock", type="development", cost=2, consume=[Consume(discard=10)]),
        Design(name="Key", type="civil", cost=3, produce=Produce(draw=6)),
    ),
)
"""One seat is dealt one of these in every third step, as the bundled deck has no such pair."""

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


def with_pair(pair: Sequence[Design]) -> Race:
    decks = Decks(cards=[*SPEC.decks.cards, *pair])
    return SPEC.model_copy(update={"decks": decks, "test_cards": [each.name for each in pair]})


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


def with_odds(weights: Weights, games: int = 400) -> Weights:
    """Multinomial logistic regression of the phases that are picked, by Newton's method."""
    signs, picks, picked = [], [], []

    class Watched(Planner):
        def action(self) -> Action:
            seat, rivals = self._me.seat, self.read_rivals()
            signs.append(rivals[seat if seat < len(rivals) else 0].signs)  # the next seat's
            picks.append(PHASE_OF[action := super().action()])
            return action

    dealer = Dealer(SPEC)
    deck = Deck(dealer.cards, SPEC.rules, weights)
    dealer.seated = lambda _, empire, __: Watched(empire, weights, deck)
    for game in range(games):
        players = (2, 2, 2, 3, 4)[game % 5]
        dealer(Deal(Luck(2**30, game), ["watched"] * players, 0))
        picked += np.roll(np.reshape(picks, (-1, players)), -1, axis=1).ravel().tolist()
        picks.clear()
    each_phase = np.eye(len(PHASES))
    x = np.array(signs, float)
    y = each_phase[picked]
    odds = np.zeros((x.shape[1], len(PHASES)))
    for _ in range(12):
        chances = np.exp(x @ odds)
        chances /= chances.sum(axis=1, keepdims=True)
        variance = chances[:, :, None] * (each_phase - chances[:, None, :])
        curve = np.einsum("ni,nj,nab->iajb", x, x, variance, optimize=True).reshape(odds.size, -1)
        gradient = (x.T @ (y - chances) - odds).ravel()
        odds += np.linalg.solve(curve + np.eye(odds.size), gradient).reshape(odds.shape)
    return replace(weights, odds=odds.T.round(2).tolist())


def fit(weights: Weights, steps: int = STEPS, seed: int = 1) -> Weights:
    luck, path = np.random.default_rng(seed), [np.zeros(len(NAMES))]
    for step in range(steps):
        spec = SPEC if step % 3 else with_pair(PAIRS[step // 3 % len(PAIRS)])
        path.append(path[-1] + STRIDE * slope(spec, moved(weights, path[-1]), luck))
    return with_odds(moved(weights, np.mean(path[len(path) // 2 :], axis=0)))  # noise cancels out


def write(weights: Weights) -> None:
    lines = ["# Written by `python -m fitting.race`. `weights.py` says what each figure means."]
    lines += [f"{k} = {float(f'{v:.3g}')}" for k, v in asdict(weights).items() if k != "odds"]
    lines += ["odds = [", *(f"  {row}," for row in weights.odds), "]"]
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(fit(FITTED, *map(int, sys.argv[1:])))
