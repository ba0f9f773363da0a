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

Rates = tuple[float, ...]
"""The points for one unit of each field of `Goods`."""

# Tuned by self-play. A premium is a resource's extra value while it can still be invested, and a
# growth is its further value for each remaining round.
CREDIT_PREMIUM = 0.45
ORE_PREMIUM = 1.15
ORE_GROWTH = 0.35
KNOWLEDGE_GROWTH = 0.1
# The amounts that a player can use in a round. Anything beyond these and the cap is a surplus.
CREDITS_USED = 1.5
ORE_USED = 3.0
SURPLUS_EXPONENT = 3.5
"""How steeply a surplus lowers a resource's value."""
INCOME_USED = 0.85
"""The weight of future income, relative to goods in hand."""
KNOWLEDGE_USED = 0.65
"""The share of knowledge that ends up buying a research level that scores."""
TOKEN = 0.05
"""The value of a power token, in credits for each remaining round."""


class Worth:
    def __init__(self, state: State, player: Player) -> None:
        book, per = state.book, state.book.rates
        self.round, self.last = state.round, book.rounds
        self.income = rounds.income(state, player)
        self.leftover = 1 / book.resources_per_vp
        left = self.last - self.round
        credits = _discount(player.c + left * self.income.c, book.caps.c + left * CREDITS_USED)
        ore = _discount(player.o + left * self.income.o, book.caps.o + left * ORE_USED)
        knowledge = max(
            self.leftover, KNOWLEDGE_USED * book.level_vp / max(1, book.research_cost.k)
        )

        is_early = left > 0  # even the last round's income can be built with

        def rates(round_: int) -> Rates:
            to_come = self.last - round_
            c = self.leftover * (1 + CREDIT_PREMIUM * is_early) * credits
            o = self.leftover * (1 + ORE_PREMIUM * is_early + ORE_GROWTH * to_come) * ore
            k = knowledge * (1 + KNOWLEDGE_GROWTH * to_come)
            spent = max(c / per["pw", "c"], o / per["pw", "o"], k / per["pw", "k"])
            return c, o, k, o / per["q", "o"], 1, c * TOKEN * to_come, spent / 2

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
        return float(INCOME_USED * sum(map(mul, income, rates)))


def _discount(expected: float, useful: float) -> float:
    """A factor for a resource's value: 1, or less if more is expected than can be used."""
    return math.pow(min(1.0, useful / max(1.0, expected)), SURPLUS_EXPONENT)


def _added(one: Rates, other: Rates) -> Rates:
    return tuple(map(add, one, other))
