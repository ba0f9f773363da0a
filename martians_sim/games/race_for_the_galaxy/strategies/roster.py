"""The strategies by name."""

from collections.abc import Sequence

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
WEIGHTS = {"developer": FITTED, "conqueror": FITTED, "merchant": FITTED}


class Roster:
    """Creates the strategies for one deck."""

    def __init__(self, cards: Sequence[Card], rules: Rules) -> None:
        self._deck = Deck(cards, rules, FITTED)

    def seated(self, name: str, empire: Empire, luck: Luck) -> Strategy:
        if name == RANDOM:
            return AtRandom(empire, luck.stream(f"whims {empire.seat}"))
        return Planner(empire, WEIGHTS[name], self._deck)
