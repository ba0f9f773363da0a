"""What funding an award is likely to gain."""

import math

from martians_sim.games.terraforming_mars.rules.scoring import award_measure
from martians_sim.games.terraforming_mars.rules.state import Player, View
from martians_sim.games.terraforming_mars.rules.terms import ENERGY, HEAT, STEEL, TITANIUM

_SWINGS = {"landlord": 1.0, "banker": 1.3, "scientist": 0.5, "thermalist": 3.0, "miner": 1.5}
"""How far a lead in each measure tends to move in a generation."""
_STILL_TO_COME = {"thermalist": (HEAT, ENERGY), "miner": (STEEL, TITANIUM)}


def award_edge(view: View, award: str, generations_left: int) -> float:
    """The VP that the player can expect from it, beyond what a rival can."""
    players = view.state.players
    best_rival = max(_forecast(each, award) for each in players if each is not view.me)
    lead = _forecast(view.me, award) - best_rival
    swing = _SWINGS[award] * math.sqrt(generations_left + 0.5)
    chance = (1 + math.tanh(lead / swing / 2)) / 2
    return view.state.book.awards.first_vp * (chance - (1 - chance) / (len(players) - 1))


def _forecast(player: Player, award: str) -> float:
    """Stocks are spent and refilled, so their production says more than they do."""
    if resources := _STILL_TO_COME.get(award):
        return award_measure(player, award) / 3 + 1.5 * sum(player.production[r] for r in resources)
    return award_measure(player, award)
