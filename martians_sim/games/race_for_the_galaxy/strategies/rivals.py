"""Predicts, from public information, which phase an opponent will pick and what it gains."""

from math import exp
from operator import mul

from martians_sim.games.race_for_the_galaxy.rules.view import Rival
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.outlook import GoodsPhases, Outlook

EXPLORE, DEVELOP, SETTLE, CONSUME, PRODUCE = PHASES = range(5)

_FULL_FUNDS, _FULL_ARMY = 6, 4
"""The hand, and the military, with which a rival is all but sure to have something to place."""
_CLEAR_SIGN = 8


class Reading:
    """What one rival is likely to do in this round."""

    def __init__(self, rival: Rival, economy: Economy, outlook: Outlook) -> None:
        self.rival, self.economy = rival, economy
        weights, card, powers = outlook.weights, outlook.card, rival.tableau.powers
        self.goods = goods = GoodsPhases(outlook, economy, rival.goods, rival.hand)
        self.chips, _, _, _, sale, _ = goods.takings
        funds = min(1, rival.hand / _FULL_FUNDS)
        army = max(0, min(powers["settle.military"], rival.hand, _FULL_ARMY)) / _FULL_ARMY
        self.develops = min(
            1, funds + (powers["develop.discount"] + powers["develop.draw"]) / _FULL_FUNDS
        )
        self.settles = min(1, max(army, funds + powers["settle.discount"] / _FULL_FUNDS))
        """The chances that it places a card, if that phase runs."""
        self.signs = (
            1,
            self.develops,
            self.settles,
            funds,
            bool(rival.goods),
            min(sale, _CLEAR_SIGN) * (1 - funds),
            min(self.chips, _CLEAR_SIGN),
            min(goods.produce, _CLEAR_SIGN),
            min(outlook.rounds, _CLEAR_SIGN),
        )
        odds = [exp(sum(map(mul, row, self.signs))) for row in weights.odds]
        total = sum(odds)
        self.chances = [each / total for each in odds]
        """That it picks each phase."""
        placing = weights.rival_placing + weights.rival_late_placing * (1 - outlook.going_on)
        refill = self.chances[CONSUME] * goods.used * goods.plain_refill
        self.gains = (
            weights.rival_explore * outlook.drawing(rival.hand, 1 + powers["explore.keep"]),
            self.develops * (placing + card * powers["develop.draw_after"])
            + card * powers["develop.draw"],
            self.settles * (placing + card * powers["settle.draw_after"]),
            weights.rival_consume * goods.consume,
            weights.rival_produce * (goods.plain_produce + refill),
        )
        """From each phase, without a bonus."""
