"""The leanings that make three strategies out of the one planner."""

from dataclasses import dataclass, replace

from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.strategies.averages import Averages
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.weights import Weights


@dataclass(frozen=True)
class Style:
    description: str
    step_bonus: float = 0
    """M€ more for each step of terraforming."""
    production: float = 1
    """Multiplies what it expects from production."""
    card_bonus: float = 0
    """M€ more that it will pay to keep a card."""
    cities: float = 1
    """Multiplies the points that it expects from cities."""

    def price_model(self, book: Rulebook, averages: Averages, weights: Weights) -> PriceModel:
        leaning = replace(
            weights,
            temperature=weights.temperature + self.step_bonus,
            oxygen=weights.oxygen + self.step_bonus,
            ocean=weights.ocean + self.step_bonus,
            production=weights.production * self.production,
            min_profit=weights.min_profit - self.card_bonus,
            cities_by_greenery=weights.cities_by_greenery * self.cities,
            greeneries_by_city=weights.greeneries_by_city * self.cities,
            growth=weights.growth * self.cities,
        )
        return PriceModel(book, averages, leaning)


STYLES = {
    "terraformer": Style("Raises the parameters early, for TR and a short game.", step_bonus=2),
    "industrialist": Style(
        "Buys many cards, builds up production, and turns to points late.",
        production=1.15,
        card_bonus=0.5,
    ),
    "settler": Style("Founds cities and rings them with greenery.", cities=1.35),
}
