"""Estimates a tableau's supply of and demand for goods, and what one more card would add."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import sale_price
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Consumer, Profile
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_SPARE_GOOD = 0.3
"""The worth in cards of any good, even one that the tableau has no use for yet."""


class Gain(NamedTuple):
    """What a card adds: `vp` and `cards` in each round, and `sale` cards once."""

    vp: float
    cards: float
    sale: float


class Economy:
    """The estimates for one tableau."""

    def __init__(self, me: Empire, weights: Weights, profiles: Mapping[str, Profile]) -> None:
        self._me, self._weights, self._profiles = me, weights, profiles
        self.tableau = me.tableau
        self._gains: dict[Card, Gain] = {}
        self._traits: defaultdict[str, int] = defaultdict(int)
        self._draws_by_trait: defaultdict[str, float] = defaultdict(float)
        """For each trait, the cards a round that the tableau would draw for one more such world."""
        self._consumers: list[Consumer] = []
        """The tableau's Consume powers, best first."""
        traits, own = self._traits, [profiles[card.name] for card in me.tableau.cards]
        for profile in own:
            self._consumers += profile.consumers
            for trait in profile.traits:
                traits[trait] += 1
        for profile in own:
            for trait, cards, most in profile.synergies:
                self._draws_by_trait[trait] += cards * (traits[trait] < most)
        self._consumers.sort(key=lambda each: -each.vp * weights.consume_vp - each.cards)
        self.prices = {card: sale_price(me, card) for card in me.tableau.cards if card.kind}
        self._best_price = max([0, *map(self.prices.__getitem__, me.tableau.production)])
        # The Produce bonus adds a good if there is a windfall world to take it.
        self.supply = traits["production"] + 0.7 * bool(traits["windfall"])
        self.demand = sum(
            each.goods if each.kind == ANY else min(each.goods, traits[each.kind])
            for each in self._consumers
        )

    def adding(self, card: Card) -> Gain:
        if (gain := self._gains.get(card)) is None:
            gain = self._gains[card] = self._adding(card)
        return gain

    def goods_worth(self, goods: Sequence[Card], card: float) -> float:
        """What the goods on these worlds would bring in VP, by the better Consume action."""
        if not goods:
            return 0
        traded, doubled = max(map(self.prices.__getitem__, goods)) * card, 0.0
        if self._consumers:
            _, _, vp, cards = self._consumers[0]
            traded += min(len(goods) - 1, self.demand) * (vp + cards * card)
            multiplier = self._me.rules.consume_multiplier
            doubled = min(len(goods), self.demand) * (vp * multiplier + cards * card)
        return max(traded, doubled) + _SPARE_GOOD * card * len(goods)

    def vp_from_spare_goods(self, card: Card, goods: Sequence[Card]) -> float:
        """The VP that a card would earn from goods that no other power can consume."""
        unused, vp = max(0, len(goods) - self.demand), 0.0
        for consumer in self._profiles[card.name].consumers:
            fitting = sum(consumer.kind in (ANY, world.kind) for world in goods)
            vp += min(unused, fitting, consumer.goods) * consumer.vp
        return vp * self._weights.unused_goods

    def _adding(self, card: Card) -> Gain:
        weights, profile = self._weights, self._profiles[card.name]
        vp, cards, sale = self._source(card) if card.kind else (0, 0, 0)
        for trait, each, most in profile.synergies:
            worlds = self._traits[trait] + (trait in profile.traits) + weights.unmet_synergy
            cards += each * min(most, worlds)
        for trait in profile.traits:
            cards += self._draws_by_trait[trait]
        for consumer in profile.consumers:
            goods = self._expected_goods(consumer) * weights.consuming
            vp += goods * consumer.vp * weights.consume_vp
            cards += goods * consumer.cards
        return Gain(vp, cards, sale)

    def _source(self, world: Card) -> tuple[float, float, float]:
        """The gain from a world's goods alone."""
        weights, sale = self._weights, sale_price(self._me, world)
        better_sales = max(0, sale - self._best_price) * weights.trading
        if world.design.windfall:
            return 0, better_sales * 0.3 / (1 + self._traits["windfall"]), sale * weights.windfall
        vp, cards = weights.production, better_sales * 0.6
        for consumer in self._consumers:
            if consumer.kind in (ANY, world.kind):
                share = weights.unmet_synergy if self.supply >= self.demand else 1
                goods = weights.producing * share
                vp += goods * consumer.vp * weights.consume_vp
                cards += goods * consumer.cards
                break
        return vp, cards, 0

    def _expected_goods(self, consumer: Consumer) -> float:
        """The expected goods that one more Consume power would get in a phase."""
        spare = self.supply - self.demand
        fed = max(0, min(consumer.goods, spare))
        hoped = self._weights.unmet_synergy / (1 + max(0, -spare))
        if consumer.kind != ANY:
            fed, hoped = min(fed, self._traits[consumer.kind]), hoped / 2
        return fed + min(consumer.goods - fed, 2) * hoped
