"""What funding an award is likely to gain."""

import math

from martians_sim.games.terraforming_mars.rules.scoring import award_measure
from martians_sim.games.terraforming_mars.rules.state import Player, View
from martians_sim.games.terraforming_mars.rules.terms import ENERGY, HEAT, STEEL, TITANIUM

_SWINGS = {"landlord": 1.0, "banker": 1.3, "scientist": 0.5, "thermalist": 3.0, "miner": 1.5}
"""The typical change in one generation of a player's lead in each award."""
_AWARD_RESOURCES = {"thermalist": (HEAT, ENERGY), "miner": (STEEL, TITANIUM)}


def award_advantage(view: View, award: str, generations_left: int) -> float:
    """The player's expected VP from an award, minus those of an average opponent."""
    players = view.state.players
    best_rival = max(_forecast(each, award) for each in players if each is not view.me)
    lead = _forecast(view.me, award) - best_rival
    # The lead is a random walk, and the chance of ending ahead is a logistic function of it.
    swing = _SWINGS[award] * math.sqrt(generations_left + 0.5)
    chance = (1 + math.tanh(lead / swing / 2)) / 2
    return view.state.book.awards.first_vp * (chance - (1 - chance) / (len(players) - 1))


def _forecast(player: Player, award: str) -> float:
    """A player's expected standing in an award. For resources, production predicts it best."""
    if resources := _AWARD_RESOURCES.get(award):
        return award_measure(player, award) / 3 + 1.5 * sum(player.production[r] for r in resources)
    return award_measure(player, award)
