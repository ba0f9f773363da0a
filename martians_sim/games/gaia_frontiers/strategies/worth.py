"""What things are worth to a player, in points, now and in each round to come.

In the last round a resource is worth what the final scoring gives for it. Earlier it is worth more,
as it can be invested, and less the more of it the player is going to have anyway.
"""

import math
from itertools import accumulate
from operator import add, mul

from martians_sim.games.gaia_frontiers.rules import rounds
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State

Rates = tuple[float, ...]
"""Points for one of each of `Goods`."""

# Found by self-play: how much more a resource is worth while it can still be invested, and how much
# more again for each round that is left.
CREDIT_PREMIUM = 0.45
ORE_PREMIUM = 1.15
ORE_GROWTH = 0.35
KNOWLEDGE_GROWTH = 0.1
# What a player can put to use in a round. Beyond that and the cap, it is a glut.
CREDITS_USED = 1.5
ORE_USED = 3.0
GLUT = 3.5
"""How steeply a glut lowers the worth."""
INCOME_USED = 0.85
"""What income counts for, beside goods in hand."""
KNOWLEDGE_USED = 0.65
"""The share of knowledge that ends up in a level that scores."""
TOKEN = 0.05
"""A power token, in credits for each round that is left."""


class Worth:
    def __init__(self, state: State, player: Player) -> None:
        book, per = state.book, state.book.rates
        self.round, self.last = state.round, book.rounds
        self.income = rounds.income(state, player)
        self.leftover = 1 / book.resources_per_vp
        left = self.last - self.round
        credits = _need(player.c + left * self.income.c, book.caps.c + left * CREDITS_USED)
        ore = _need(player.o + left * self.income.o, book.caps.o + left * ORE_USED)
        knowledge = max(
            self.leftover, KNOWLEDGE_USED * book.level_vp / max(1, book.research_cost.k)
        )

        is_early = left > 0  # even the last round's income can be built with

        def rates(number: int) -> Rates:
            to_come = self.last - number
            c = self.leftover * (1 + CREDIT_PREMIUM * is_early) * credits
            o = self.leftover * (1 + ORE_PREMIUM * is_early + ORE_GROWTH * to_come) * ore
            k = knowledge * (1 + KNOWLEDGE_GROWTH * to_come)
            spent = max(c / per["pw", "c"], o / per["pw", "o"], k / per["pw", "k"])
            return c, o, k, o / per["q", "o"], 1, c * TOKEN * to_come, spent / 2

        self._rates = [rates(number) for number in range(self.last + 1)]
        self.now = self._rates[self.round]
        sums = accumulate(reversed(self._rates[1:]), _added, initial=(0.0,) * len(self.now))
        self._streams = list(sums)[::-1]

    def of(self, goods: Goods, number: int | None = None) -> float:
        """Gaining them now, or in that round."""
        worth: float = sum(map(mul, goods, self.now if number is None else self._rates[number]))
        return worth

    def cost(self, goods: Goods, number: int | None = None) -> float:
        """Paying them. Power that is spent took two charges."""
        rates = self.now if number is None else self._rates[number]
        worth: float = sum(map(mul, goods, rates)) + goods.pw * rates[-1]
        return worth

    def stream(self, income: Goods, number: int | None = None) -> float:
        """Gaining them in every round after this one, or after that one."""
        rates = self._streams[self.round if number is None else number]
        worth: float = INCOME_USED * sum(map(mul, income, rates))
        return worth


def _need(expected: float, useful: float) -> float:
    return math.pow(min(1.0, useful / max(1.0, expected)), GLUT)


def _added(one: Rates, other: Rates) -> Rates:
    return tuple(map(add, one, other))
