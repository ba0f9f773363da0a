"""The strategies by name."""

from collections.abc import Sequence

from martians_sim.games.contest.deal import Luck
from martians_sim.games.contest.lineup import RANDOM
from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Strategy
from martians_sim.games.race_for_the_galaxy.strategies.at_random import AtRandom
from martians_sim.games.race_for_the_galaxy.strategies.planner import Planner
from martians_sim.games.race_for_the_galaxy.strategies.profiles import profiles
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

STRATEGIES = {
    RANDOM: "makes any legal choice",
    "developer": "favours developments, discounts and cards that score for the tableau",
    "conqueror": "builds up military, and takes worlds without paying",
    "merchant": "produces goods, and consumes them for chips",
}
WEIGHTS = {
    "developer": Weights(
        development=0.5, developing=0.65, scorer_growth=1.6, military=0.06, produced_good=0.55
    ),
    "conqueror": Weights(
        military=0.24, conquest=0.4, military_gap=0.52, seen_per_military=0.4, produced_good=0.65
    ),
    "merchant": Weights(
        military=0.06,
        production=0.3,
        consuming=0.34,
        unmet_synergy=0.38,
        produced_good=0.7,
        consume_vp=1.7,
    ),
}


class Roster:
    """Creates the strategies for one deck."""

    def __init__(self, deck: Sequence[Card]) -> None:
        self._profiles = {name: profiles(deck, weights) for name, weights in WEIGHTS.items()}

    def seated(self, name: str, empire: Empire, luck: Luck) -> Strategy:
        if name == RANDOM:
            return AtRandom(empire, luck.stream(f"whims {empire.seat}"))
        return Planner(empire, WEIGHTS[name], self._profiles[name])
