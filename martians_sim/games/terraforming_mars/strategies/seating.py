"""Makes the planner for a seat, from what all of a scenario's games share."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.strategies.averages import Averages, averages
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide
from martians_sim.games.terraforming_mars.strategies.planner import Planner
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.solo_planner import SoloPlanner
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from martians_sim.games.terraforming_mars.strategies.weights import Weights, fitted


@dataclass(frozen=True)
class _Basis:
    """All that prices and projections depend on. The decks count only through their averages."""

    book: Rulebook = field(compare=False)
    book_text: str
    averages: Averages
    weights: Weights


@lru_cache(4)
def _shared(basis: _Basis) -> tuple[CardGuide, dict[str, PriceModel]]:
    """Scenarios that differ in a few cards, as in a study, reuse each other's work."""
    models = {
        name: style.price_model(basis.book, basis.averages, basis.weights)
        for name, style in STYLES.items()
    }
    return CardGuide(PriceModel(basis.book, basis.averages, basis.weights)), models


class Seating:
    def __init__(self, book: Rulebook) -> None:
        bare = replace(book, projects=(), preludes=(), corporations=(), tested_cards=())
        basis = _Basis(bare, repr(bare), averages(book), fitted(book.players))
        self._guide, self._models = _shared(basis)
        self._strong_pairs = self._guide.strong_pairs(book.projects)

    def planner(self, style: str) -> Planner:
        model = self._models[style]
        planner = SoloPlanner if model.book.is_solo else Planner
        return planner(model, self._guide, self._strong_pairs)
