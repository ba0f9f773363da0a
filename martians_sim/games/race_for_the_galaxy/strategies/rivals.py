"""Predicts, from public information, which phase an opponent will pick and what it gains."""

from collections.abc import Sequence
from math import exp, prod
from operator import mul

from martians_sim.games.race_for_the_galaxy.rules.view import Action, Rival
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.outlook import GoodsPhases, Outlook

EXPLORE, DEVELOP, SETTLE, CONSUME, PRODUCE = PHASES = range(5)
PHASE_OF = dict(
    zip(Action, (EXPLORE, EXPLORE, DEVELOP, SETTLE, CONSUME, CONSUME, PRODUCE), strict=True)
)

_FULL_FUNDS, _FULL_ARMY = 6, 4
"""The hand, and the military, with which a rival is all but sure to have something to place."""
_CLEAR_SIGN = 8


class Reading:
    """What one rival, who has that many `others` to follow, is likely to do in this round."""

    def __init__(self, rival: Rival, economy: Economy, outlook: Outlook, others: int) -> None:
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
            others - 1,
        )
        odds = [exp(sum(map(mul, row, self.signs))) for row in weights.odds]
        total = sum(odds)
        self.chances = [each / total for each in odds]
        """That it picks each phase."""
        placing = weights.rival_placing + weights.rival_late_placing * (1 - outlook.going_on)
        refill = self.chances[CONSUME] * goods.used * goods.plain_refill
        self.gains = (
            outlook.drawing(rival.hand, 1 + powers["explore.keep"]),
            self.develops * (placing + card * powers["develop.draw_after"])
            + card * powers["develop.draw"],
            self.settles * (placing + card * powers["settle.draw_after"]),
            goods.consume,
            goods.plain_produce + refill,
        )
        """From each phase, without a bonus."""


class Forecast:
    """The chance that some rival picks each phase.

    It falls for a phase that was expected in vain, or all players could wait for each other.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._trust = [1.0] * len(PHASES)

    def next_round(self, rivals: Sequence[Reading]) -> list[float]:
        """Call it once in each round, while the rivals still show their last actions."""
        for each in rivals:
            if each.rival.action:
                self._trust[PHASE_OF[each.rival.action]] = 1
        chances = []
        for phase, trust in enumerate(self._trust):
            chance = 1 - prod([1 - each.chances[phase] for each in rivals])
            chances.append(trust * chance)
            self._trust[phase] *= 1 - chance * (1 - self._patience)
        return chances
