"""The baseline strategy, which picks uniformly from the legal choices."""

from collections.abc import Sequence
from random import Random

from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.board import spaces_in
from martians_sim.games.terraforming_mars.rules.cards import Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.state import Played, Player, View
from martians_sim.games.terraforming_mars.rules.table import Move, Offer

DESCRIPTION = "Draws every decision evenly from the legal ones, passing included."


class AtRandom:
    def __init__(self, luck: Random) -> None:
        self._luck = luck

    def corporation(self, view: View, offer: Offer) -> Card:
        return self._luck.choice(offer.corporations)

    def preludes(self, view: View, dealt: Sequence[Card], count: int) -> list[Card]:
        return self._luck.sample(dealt, count)

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        return self._luck.sample(drawn, self._luck.randint(0, most))

    def move(self, view: View) -> Move | None:
        choices: list[Move | None] = [None, *moves.candidates(view)]
        if view.hand:
            choices.append(moves.Sell([self._luck.choice(view.hand)]))
        self._luck.shuffle(choices)
        return next(move for move in choices if move is None or not move.fault(view))

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        return self._luck.choice(options)

    def site(self, view: View, tile: int, legal: int) -> int:
        return self._luck.choice(list(spaces_in(legal)))

    def victim(self, view: View, step: Step, players: Sequence[Player | None]) -> Player | None:
        return self._luck.choice(players)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        return self._luck.choice(cards)

    def plants_at_end(self, view: View) -> bool:
        return self._luck.random() < 0.5
