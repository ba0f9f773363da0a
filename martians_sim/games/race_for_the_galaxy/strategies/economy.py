"""A tableau as a maker and user of goods, and what one more card would add to that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import sale_price
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Outlet, Profile
from martians_sim.games.race_for_the_galaxy.strategies.taste import Taste

_SPARE_GOOD = 0.3
"""In cards, any good, as a use for it may turn up."""


class Gain(NamedTuple):
    vp: float
    cards: float
    """Both in each round."""
    sale: float
    """Cards that come once."""


class Economy:
    """Holds for one tableau."""

    def __init__(self, me: Empire, taste: Taste, profiles: Mapping[str, Profile]) -> None:
        self._me, self._taste, self._profiles = me, taste, profiles
        self.tableau = me.tableau
        self._gains: dict[Card, Gain] = {}
        self._traits: defaultdict[str, int] = defaultdict(int)
        self._welcome: defaultdict[str, float] = defaultdict(float)
        """By trait, the cards in a round that the tableau would draw for one more such world."""
        self._outlets: list[Outlet] = []
        """The best first."""
        traits, own = self._traits, [profiles[card.name] for card in me.tableau.cards]
        for profile in own:
            self._outlets += profile.outlets
            for trait in profile.traits:
                traits[trait] += 1
        for profile in own:
            for trait, cards, most in profile.links:
                self._welcome[trait] += cards * (traits[trait] < most)
        self._outlets.sort(key=lambda outlet: -outlet.vp * taste.doubling - outlet.cards)
        self.prices = {card: sale_price(me, card) for card in me.tableau.cards if card.kind}
        self._dearest = max([0, *map(self.prices.__getitem__, me.tableau.production)])
        # The Produce bonus adds a good if there is a windfall world to take it.
        self.supply = traits["production"] + 0.7 * bool(traits["windfall"])
        self.demand = sum(
            each.goods if each.kind == ANY else min(each.goods, traits[each.kind])
            for each in self._outlets
        )

    def adding(self, card: Card) -> Gain:
        if (gain := self._gains.get(card)) is None:
            gain = self._gains[card] = self._adding(card)
        return gain

    def fetches(self, goods: Sequence[Card], card: float) -> float:
        """What the goods on these worlds would bring in VP, by the better Consume action."""
        if not goods:
            return 0
        traded, doubled = max(map(self.prices.__getitem__, goods)) * card, 0.0
        if self._outlets:
            _, _, vp, cards = self._outlets[0]
            traded += min(len(goods) - 1, self.demand) * (vp + cards * card)
            multiplier = self._me.rules.consume_multiplier
            doubled = min(len(goods), self.demand) * (vp * multiplier + cards * card)
        return max(traded, doubled) + _SPARE_GOOD * card * len(goods)

    def clearing(self, card: Card, goods: Sequence[Card]) -> float:
        """The VP that a card would make of goods for which there is no power yet."""
        unused, vp = max(0, len(goods) - self.demand), 0.0
        for outlet in self._profiles[card.name].outlets:
            fitting = sum(outlet.kind in (ANY, world.kind) for world in goods)
            vp += min(unused, fitting, outlet.goods) * outlet.vp
        return vp * self._taste.backlog

    def _adding(self, card: Card) -> Gain:
        taste, profile = self._taste, self._profiles[card.name]
        vp, cards, sale = self._source(card) if card.kind else (0, 0, 0)
        for trait, each, most in profile.links:
            cards += each * min(most, self._traits[trait] + (trait in profile.traits) + taste.hope)
        for trait in profile.traits:
            cards += self._welcome[trait]
        for outlet in profile.outlets:
            goods = self._fed(outlet) * taste.consuming
            vp, cards = vp + goods * outlet.vp * taste.doubling, cards + goods * outlet.cards
        return Gain(vp, cards, sale)

    def _source(self, world: Card) -> tuple[float, float, float]:
        """The gain from a world's goods alone."""
        taste, sale = self._taste, sale_price(self._me, world)
        better_sales = max(0, sale - self._dearest) * taste.trading
        if world.design.windfall:
            return 0, better_sales * 0.3 / (1 + self._traits["windfall"]), sale * taste.windfall
        vp, cards = taste.production, better_sales * 0.6
        for outlet in self._outlets:
            if outlet.kind in (ANY, world.kind):
                goods = taste.producing * (taste.hope if self.supply >= self.demand else 1)
                return vp + goods * outlet.vp * taste.doubling, cards + goods * outlet.cards, 0
        return vp, cards, 0

    def _fed(self, outlet: Outlet) -> float:
        """The goods that one more Consume power would find in a phase."""
        spare = self.supply - self.demand
        fed = max(0, min(outlet.goods, spare))
        hoped = self._taste.hope / (1 + max(0, -spare))
        if outlet.kind != ANY:
            fed, hoped = min(fed, self._traits[outlet.kind]), hoped / 2
        return fed + min(outlet.goods - fed, 2) * hoped
