"""What a player means to do with the hand: which cards go first, and what is kept for them."""

from dataclasses import replace

from martians_sim.games.terraforming_mars.rules import legality
from martians_sim.games.terraforming_mars.rules.cards import STOCK, Card, Steps
from martians_sim.games.terraforming_mars.rules.state import Player, View
from martians_sim.games.terraforming_mars.rules.terms import ENERGY, MC, RESOURCES, STEEL, TITANIUM
from martians_sim.games.terraforming_mars.strategies.actions import option_worth
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide
from martians_sim.games.terraforming_mars.strategies.valuation import Valuation

_WORTH_RESERVING = 5
"""The profit in M€ from which a card or an action has resources kept for it."""


class HandPlan:
    def __init__(self, view: View, valuation: Valuation, guide: CardGuide) -> None:
        self._cards = set(view.hand)
        self.gains: dict[Card, float] = {}
        """What playing a card adds by starting a combination."""
        self.waiting: set[Card] = set()
        """The cards that are better played after another."""
        self.reserved = [0] * len(RESOURCES)
        """The resources that are neither converted nor paid with."""
        self.lacking = 0
        """The links that good cards need before they can be played."""
        self._provided_for: list[Card] = []
        self._claims: list[tuple[int, int, float]] = []
        """A resource, the amount that a card needs, and its profit for each generation left."""
        self._order(view, valuation, guide)
        self._reserve(view, valuation, guide)

    def covers(self, hand: list[Card]) -> bool:
        return not hand or hand[-1] in self._cards  # a card that is drawn goes last

    def outlasts(self, played: Card) -> bool:
        """Whether the plan still holds after this card is played."""
        return not (played in self.gains or played in self._provided_for or played.action)

    def _order(self, view: View, valuation: Valuation, guide: CardGuide) -> None:
        for cards, gain, is_ordered in valuation.combinations([*view.hand, guide.power_plant]):
            first, *rest = cards
            if first in self.waiting or any(c in self.waiting or c in self.gains for c in rest):
                continue
            # The gain is net of any loss on the first card alone, which must not count twice.
            loss = max(0, -(valuation.profit(first) or 0))
            self.gains[first] = self.gains.get(first, loss) + gain
            if is_ordered:
                self.waiting.update(rest)

    def _reserve(self, view: View, valuation: Valuation, guide: CardGuide) -> None:
        state, me, prices = view.state, view.me, valuation.prices
        given = 0
        for source, action in me.actions.items():
            links = guide.links[source.card]
            given |= links.keeps_giving
            for resource, (_, amount) in links.keeps_using.items():
                lacking = amount - me.production[resource]
                if lacking > 0 and resource != ENERGY and prices.later:
                    worths = (option_worth(me, source, each, prices.now) for each in action.options)
                    self.reserved[resource] += lacking * (max(worths) > _WORTH_RESERVING)
        for card in view.hand:
            links = guide.links[card]
            is_lacking = links.needs & given and not legality.is_ready(state, me, card)
            if not (is_lacking or links.spends):
                continue
            profit = (valuation.profit(card) or 0) + self.gains.get(card, 0)
            if profit > _WORTH_RESERVING:
                self._provided_for.append(card)
                self.lacking |= links.needs if is_lacking else 0
                for resource, amount in links.spends:
                    self.reserved[resource] += amount
                    self._claims.append((resource, amount, profit / (prices.outlook.left + 1)))

    def cost_of(self, me: Player, steps: Steps) -> float:
        """What the hand loses if an action spends resources that are kept for it."""
        cost = 0.0
        for resource, needed, profit in self._claims:
            for verb, what, amount, _ in steps:
                if (verb, what) == (STOCK, resource) and amount < 0:
                    cost += profit * (me.stock[resource] + amount < needed)
        return cost

    def payer(self, me: Player) -> Player:
        """The player without the steel and titanium that are reserved."""
        if not (self.reserved[STEEL] or self.reserved[TITANIUM]):
            return me
        spare = [max(0, have - kept) for have, kept in zip(me.stock, self.reserved, strict=True)]
        return replace(me, stock=[me.stock[MC], *spare[1:]])
