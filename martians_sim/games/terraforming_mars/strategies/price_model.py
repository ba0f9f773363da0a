"""The price in M€ of each step for a typical player, given how much of the game is left."""

from dataclasses import dataclass, replace

from martians_sim.games.terraforming_mars.rules import cards
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.terms import (
    CARD_RESOURCES,
    HEAT,
    PLANTS,
    RESOURCES,
    TAGS,
)
from martians_sim.games.terraforming_mars.strategies.averages import Averages
from martians_sim.games.terraforming_mars.strategies.outlook import Outlook
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList
from martians_sim.games.terraforming_mars.strategies.weights import Weights

_CHANCE_MAXED_BY_CARDS = (0.0, 0.05, 0.05)
"""For each parameter, the chance per generation that cards max it without standard projects."""


@dataclass(frozen=True, slots=True)
class Prices:
    outlook: Outlook
    rounded: Outlook
    now: PriceList
    later: "Prices | None"
    """The prices in the next generation, or None if this is the last."""
    sites: tuple[float, ...]
    """The worth of each space's placement bonus."""

    def after(self, generations: int) -> "Prices":
        prices = self
        for _ in range(generations):
            prices = prices.later or prices
        return prices


class PriceModel:
    """Computes prices by backward induction from the last generation, cached by outlook."""

    def __init__(self, book: Rulebook, averages: Averages, weights: Weights) -> None:
        self.book, self.averages, self.weights = book, averages, weights
        self.solo_book = replace(book, players=1)
        """For projections, in which a neutral player takes every attack (TM-26)."""
        self.discount = 1 / (1 + weights.interest)
        self.opponent_weight = 0.0 if book.is_solo else weights.rival / (book.players - 1)
        self._bonuses = set(book.map.bonuses)
        self._known: dict[Outlook, Prices] = {}

    def at(self, outlook: Outlook) -> Prices:
        if (prices := self._known.get(outlook)) is None:
            later = self.at(outlook.next()) if outlook.left else None
            now = self._price_list(outlook, later.now if later else None)
            bonuses = {steps: now.price(steps) for steps in self._bonuses}
            sites = tuple(map(bonuses.__getitem__, self.book.map.bonuses))
            prices = self._known[outlook] = Prices(outlook, outlook.rounded(), now, later, sites)
        return prices

    def _price_list(self, outlook: Outlook, later: PriceList | None) -> PriceList:
        weights, rules = self.weights, self.book.rules
        vp = weights.vp * self.discount**outlook.left
        rating = self.discount * (later.steps[cards.RATING][0] + 1) if later else vp
        temperature, oxygen, ocean = self._steps(outlook, rating)
        forest = vp * (rules.greenery_vp + weights.cities_by_greenery * rules.city_vp)
        greenery = oxygen + forest + weights.site
        # A city gains greeneries with time, and with more players to plant them.
        beside = weights.greeneries_by_city * min(1, 0.5 + 0.1 * outlook.left)
        beside *= 0.5 + self.book.players / 4
        city = vp * rules.city_vp * beside + weights.site
        metal = weights.metal if later else weights.metal / 2
        stock = [
            1.0,
            metal * rules.steel_worth,
            metal * rules.titanium_worth,
            weights.plants * greenery / rules.plants_per_greenery,
            self.discount * later.steps[cards.STOCK][HEAT] + weights.energy if later else 0,
            weights.heat * temperature / rules.heat_per_step,
        ]
        production = self._production(later, forest)
        tiles = ocean and ocean + weights.site, greenery, city, weights.site
        return PriceList.of(
            vp,
            {
                cards.STOCK: stock,
                cards.PRODUCE: production,
                cards.RATING: (rating,),
                cards.CUT: [self.opponent_weight * price for price in production],
                cards.REMOVE: [self.opponent_weight * price / 2 for price in stock],
                cards.SEIZE: [self.opponent_weight * vp / 4] * len(CARD_RESOURCES),
                cards.RAISE: (temperature, oxygen),
                cards.PLACE: (*[0] * len(TAGS), *tiles),
                cards.DRAW: (weights.card if later else weights.card / 3,),
            },
        )

    def _steps(self, outlook: Outlook, rating: float) -> list[float]:
        """The price of a step of each parameter. Solo, it includes the standard project saved."""
        extras = [self.weights.temperature, self.weights.oxygen, self.weights.ocean]
        if self.book.is_solo:
            for parameter, name in enumerate(("temperature", "greenery", "ocean")):
                wait = (self.discount * (1 - _CHANCE_MAXED_BY_CARDS[parameter])) ** outlook.left
                extras[parameter] += wait * self.book.purchases[name].price
        pairs = zip(extras, outlook.open_for, strict=True)
        return [max(1, rating + extra) if generations else 0 for extra, generations in pairs]

    def _production(self, later: PriceList | None, forest: float) -> list[float]:
        if later:
            yields = zip(later.steps[cards.STOCK], later.steps[cards.PRODUCE], strict=True)
            return [self.discount * (self.weights.production * now + on) for now, on in yields]
        # Of the last production, only plants still give points (TM-23).
        production = [0.0] * len(RESOURCES)
        production[PLANTS] = self.weights.plants * forest / self.book.rules.plants_per_greenery
        return production
