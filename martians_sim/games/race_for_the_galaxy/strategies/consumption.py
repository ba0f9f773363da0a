"""The order in which to use Consume powers, and what they then pay."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import Good, goods_taken, reward
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, KINDS, Consume

Takings = tuple[int, int, int, int, int, int]
"""A Consume phase's VP before doubling, its cards, and the goods left; then those after a trade."""

_CARD = 0.7
"""A card's worth in VP, when choosing between powers."""
_USUAL_SALE = 0, 4
_BASE = 128
"""More than the goods that a tableau can hold."""


def best_use(powers: Sequence[Consume], goods: Sequence[Good]) -> tuple[Consume, Sequence[Good]]:
    """Of powers that can be used, the one that pays most for each good, and the goods to give it.

    `goods` has the cheapest first. Those of a kind that some power asks for are given last.
    """
    wanted = [power.kind for power in powers]
    spare_first = sorted(goods, key=lambda good: good.kind in wanted)

    def rate(use: tuple[Consume, Sequence[Good]]) -> tuple[float, bool]:
        power, taken = use
        vp, cards = _USUAL_SALE if power.sell else reward(power, len(taken))
        return (vp + cards * _CARD) / len(taken), power.kind != ANY

    uses = [(each, goods[-1:] if each.sell else goods_taken(each, spare_first)) for each in powers]
    return max(uses, key=rate) if len(uses) > 1 else uses[0]


class _Good(NamedTuple):
    kind: str


class Consumption:
    """Some Consume powers. Each stock of goods is played through them once, and remembered.

    A stock is a number with a digit for each kind. Kinds that no power tells apart share a digit.
    """

    def __init__(self, powers: Sequence[Consume] = ()) -> None:
        self.powers = powers
        told = [kind for kind in KINDS if any(p.different or p.kind == kind for p in powers)]
        self._digits = {kind: _BASE**place for place, kind in enumerate((ANY, *told))}
        self._units = {kind: self._digits.get(kind, 1) for kind in KINDS}
        self._played = cache(self._play)

    def takings(self, goods: Sequence[Card], prices: Mapping[Card, int]) -> Takings:
        if not goods:
            return 0, 0, 0, 0, 0, 0
        units, stock, best, second, sold = self._units, 0, -1, 0, 0
        for world in goods:
            stock += (unit := units[world.kind])
            if (price := prices[world]) > best:
                best, second, sold = price, best, unit
            elif price > second:
                second = price
        vp, cards, sales, left = self._played(stock)
        rest_vp, rest_cards, rest_sales, rest = self._played(stock - sold)
        rest_cards += best + rest_sales * second
        return vp, cards + sales * best, left, rest_vp, rest_cards, rest

    def _play(self, stock: int) -> tuple[int, int, int, int]:
        """The VP, the cards, the goods that are sold, and the goods that are left."""
        digits = self._digits.items()
        goods = [_Good(kind) for kind, unit in digits for _ in range(stock // unit % _BASE)]
        unused, vp, cards, sales = list(self.powers), 0, 0, 0
        while unused := [power for power in unused if goods_taken(power, goods)]:
            power, taken = best_use(unused, goods)
            more_vp, more_cards = reward(power, len(taken))
            vp, cards, sales = vp + more_vp, cards + more_cards, sales + power.sell
            del unused[[each is power for each in unused].index(True)]
            for good in taken:
                goods.remove(good)
        return vp, cards, sales, len(goods)


NO_CONSUMPTION = Consumption()
_shared = lru_cache(2**12)(Consumption)


@lru_cache(2**14)
def with_powers_of(card: Card, consumption: Consumption) -> Consumption:
    """Equal powers in any order give the same object, and so share what it remembers."""
    powers = sorted((*consumption.powers, *card.consumers), key=lambda p: [*vars(p).values()])
    return _shared(tuple(powers))
