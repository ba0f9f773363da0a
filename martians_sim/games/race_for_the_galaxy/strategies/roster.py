"""The strategies by name."""

from collections.abc import Sequence
from dataclasses import replace

from martians_sim.games.contest.deal import Luck
from martians_sim.games.contest.lineup import RANDOM
from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Strategy
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules
from martians_sim.games.race_for_the_galaxy.strategies.at_random import AtRandom
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.planner import Planner
from martians_sim.games.race_for_the_galaxy.strategies.weights import FITTED

STRATEGIES = {
    RANDOM: "makes any legal choice",
    "developer": "favours developments, discounts and cards that score for the tableau",
    "conqueror": "builds up military, and takes worlds without paying",
    "merchant": "produces goods, and consumes them for chips",
}
WEIGHTS = {
    "developer": replace(FITTED, development=1.0, scores=1.2 * FITTED.scores),
    "conqueror": replace(
        FITTED, conquest=0.8, military=1.5 * FITTED.military, seen=1.2 * FITTED.seen
    ),
    "merchant": replace(FITTED, production=FITTED.production + 0.2, chips=1.1 * FITTED.chips),
}
"""Each style is the fitted planner with a leaning that costs it little."""


class Roster:
    """Creates the strategies for one deck."""

    def __init__(self, cards: Sequence[Card], rules: Rules) -> None:
        self._deck = Deck(cards, rules, FITTED)

    def seated(self, name: str, empire: Empire, luck: Luck) -> Strategy:
        if name == RANDOM:
            return AtRandom(empire, luck.stream(f"whims {empire.seat}"))
        return Planner(empire, WEIGHTS[name], self._deck)
