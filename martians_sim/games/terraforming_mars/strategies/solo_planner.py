"""The solo planner, which uses the endgame search in the last generation."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules.cards import Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.state import Played, View
from martians_sim.games.terraforming_mars.rules.table import Move
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide, StrongPairs
from martians_sim.games.terraforming_mars.strategies.endgame import Endgame, is_endgame
from martians_sim.games.terraforming_mars.strategies.lookahead import MovePolicy
from martians_sim.games.terraforming_mars.strategies.planner import Planner
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel


class SoloPlanner(Planner):
    def __init__(
        self, price_model: PriceModel, guide: CardGuide, strong_pairs: StrongPairs
    ) -> None:
        super().__init__(price_model, guide, strong_pairs)
        self._endgame = Endgame(price_model.book)
        self._policy: MovePolicy | None = None
        """The policy with which the current move was simulated, if it was."""

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        # At set-up the preludes are still to come, which the search cannot see.
        is_searched = is_endgame(view) and view.state.generation > 1
        bought = self._endgame.buys(view, drawn, most) if is_searched else None
        return super().buys(view, drawn, most) if bought is None else bought

    def move(self, view: View) -> Move | None:
        planned = self._endgame.move(view) if is_endgame(view) else None
        move, self._policy = planned or (super().move(view), None)
        return move

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        decide = self._policy.option if self._policy else super().option
        return decide(view, options, source)

    def site(self, view: View, tile: int, legal: int) -> int:
        decide = self._policy.site if self._policy else super().site
        return decide(view, tile, legal)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        decide = self._policy.holder if self._policy else super().holder
        return decide(view, step, cards)
