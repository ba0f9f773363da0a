"""The value of goods to a player, in points, in this round and each later one.

In the last round a resource is worth what final scoring gives for it. Earlier it is worth more,
because it can be invested. It is worth less if the player expects a surplus of it.
"""

import math
from itertools import accumulate
from operator import add, mul

from martians_sim.games.gaia_frontiers.rules import rounds
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.weights import Weights

Rates = tuple[float, ...]
"""The points for one unit of each field of `Goods`."""


class Worth:
    def __init__(self, state: State, player: Player, weights: Weights) -> None:
        self.weights = weights
        book, per = state.book, state.book.rates
        self.round, self.last = state.round, book.rounds
        self.income = rounds.income(state, player)
        self.leftover = 1 / book.resources_per_vp
        left = self.last - self.round
        credits = self._discount(
            player.c + left * self.income.c, book.caps.c + left * weights.credits_used
        )
        ore = self._discount(player.o + left * self.income.o, book.caps.o + left * weights.ore_used)
        knowledge = max(
            self.leftover, weights.knowledge_used * book.level_vp / max(1, book.research_cost.k)
        )

        is_early = left > 0  # even the last round's income can be built with

        def rates(round_: int) -> Rates:
            to_come = self.last - round_
            c = 1 + weights.credit_premium * is_early + weights.credit_growth * to_come
            o = 1 + weights.ore_premium * is_early + weights.ore_growth * to_come
            c, o = self.leftover * c * credits, self.leftover * o * ore
            k = knowledge * (1 + weights.knowledge_growth * to_come)
            spent = max(c / per["pw", "c"], o / per["pw", "o"], k / per["pw", "k"])
            q = o / per["q", "o"] * (1 + weights.qic_premium * is_early)
            return c, o, k, q, 1, c * weights.token * to_come, weights.power * spent / 2

        self._rates = [rates(round_) for round_ in range(self.last + 1)]
        self.now = self._rates[self.round]
        sums = accumulate(reversed(self._rates[1:]), _added, initial=(0.0,) * len(self.now))
        self._income_rates = list(sums)[::-1]

    def of(self, goods: Goods, round_: int | None = None) -> float:
        """The value of gaining the goods now, or in `round_`."""
        return float(sum(map(mul, goods, self.now if round_ is None else self._rates[round_])))

    def cost(self, goods: Goods, round_: int | None = None) -> float:
        """The value of paying the goods. Power counts double, as it took two charges."""
        rates = self.now if round_ is None else self._rates[round_]
        return float(sum(map(mul, goods, rates)) + goods.pw * rates[-1])

    def of_income(self, income: Goods, round_: int | None = None) -> float:
        """The value of gaining `income` in every round after this one, or after `round_`."""
        rates = self._income_rates[self.round if round_ is None else round_]
        return float(self.weights.income_used * sum(map(mul, income, rates)))

    def _discount(self, expected: float, useful: float) -> float:
        """A factor for a resource's value: 1, or less if more is expected than can be used."""
        return math.pow(min(1.0, useful / max(1.0, expected)), self.weights.surplus_exponent)


def _added(one: Rates, other: Rates) -> Rates:
    return tuple(map(add, one, other))
