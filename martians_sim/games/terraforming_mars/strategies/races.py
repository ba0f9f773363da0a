"""The VP that a player can expect from the races for milestones and awards."""

import math

from martians_sim.games.terraforming_mars.rules.scoring import award_measure, milestone_measure
from martians_sim.games.terraforming_mars.rules.state import Player, View
from martians_sim.games.terraforming_mars.rules.terms import ENERGY, HEAT, STEEL, TITANIUM
from martians_sim.games.terraforming_mars.strategies.weights import Weights

EFFORTS = {"terraformer": 0.25, "mayor": 1.0, "gardener": 1.0, "builder": 0.5}
"""The generations that it takes to get one further towards each milestone that is raced for."""
_SWINGS = {"landlord": 1.0, "banker": 1.3, "scientist": 0.5, "thermalist": 3.0, "miner": 1.5}
"""The typical change in one generation of a player's lead in each award."""
_AWARD_RESOURCES = {"thermalist": (HEAT, ENERGY), "miner": (STEEL, TITANIUM)}


def milestone_share(view: View, milestone: str, weights: Weights) -> float:
    """The share of an open milestone that getting one further is worth."""
    me, best = view.me, 0
    own = milestone_measure(me, milestone, 0)
    missing: int = getattr(view.state.book.milestones, milestone) - own
    if missing <= 0:
        return 0
    for each in view.state.players:
        if each is not me:
            best = max(best, milestone_measure(each, milestone, 0))
    chance = _logistic(weights.race * EFFORTS[milestone] * (own + 1 - best))
    return weights.milestone * chance / (missing + 1)


def award_advantage(view: View, award: str, left: int, weights: Weights, more: int = 0) -> float:
    """The player's expected VP from an award, minus those of an average opponent."""
    players = view.state.players
    best_rival = max([_forecast(each, award, left) for each in players if each is not view.me])
    lead = _forecast(view.me, award, left) + more - best_rival
    # The lead is a random walk, and the chance of ending ahead is a logistic function of it.
    chance = _logistic(lead / (weights.swing * _SWINGS[award] * math.sqrt(left + 0.5)))
    return view.state.book.awards.first_vp * (chance - (1 - chance) / (len(players) - 1))


def _forecast(player: Player, award: str, left: int) -> float:
    """A player's expected standing. Resources may be spent, but the last production stays."""
    if resources := _AWARD_RESOURCES.get(award):
        produced = sum(player.production[each] for each in resources)
        if left:
            return award_measure(player, award) / 3 + 1.5 * produced
        return award_measure(player, award) + produced
    return award_measure(player, award)


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2
