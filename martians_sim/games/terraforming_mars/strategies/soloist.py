"""A planner for the solo game, which hands its last generation to the endgame search."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules.cards import Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.state import Played, View
from martians_sim.games.terraforming_mars.rules.table import Move
from martians_sim.games.terraforming_mars.strategies.endgame import Endgame, is_endgame
from martians_sim.games.terraforming_mars.strategies.market import Market
from martians_sim.games.terraforming_mars.strategies.planner import Planner
from martians_sim.games.terraforming_mars.strategies.rehearsal import Manner


class Soloist(Planner):
    def __init__(self, market: Market) -> None:
        super().__init__(market)
        self._endgame = Endgame(market.book)
        self._manner: Manner | None = None
        """That in which the move under way was rehearsed."""

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        # At set-up the preludes are still to come, which a rehearsal cannot see.
        is_rehearsed = is_endgame(view) and view.state.generation > 1
        bought = self._endgame.buys(view, drawn, most) if is_rehearsed else None
        return super().buys(view, drawn, most) if bought is None else bought

    def move(self, view: View) -> Move | None:
        planned = self._endgame.move(view) if is_endgame(view) else None
        move, self._manner = planned or (super().move(view), None)
        return move

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        decide = self._manner.option if self._manner else super().option
        return decide(view, options, source)

    def site(self, view: View, tile: int, legal: int) -> int:
        decide = self._manner.site if self._manner else super().site
        return decide(view, tile, legal)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        decide = self._manner.holder if self._manner else super().holder
        return decide(view, step, cards)
