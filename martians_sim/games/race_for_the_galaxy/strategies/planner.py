"""The strategy behind `developer`, `conqueror` and `merchant`."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.consumption import best_use
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.ending import Horizon
from martians_sim.games.race_for_the_galaxy.strategies.hand import Hand
from martians_sim.games.race_for_the_galaxy.strategies.outlook import Outlook
from martians_sim.games.race_for_the_galaxy.strategies.picking import Picking
from martians_sim.games.race_for_the_galaxy.strategies.placing import Placing
from martians_sim.games.race_for_the_galaxy.strategies.rivals import Forecast, Reading
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_FAR_OFF = 12
"""A round limit that is further off than this changes no valuation."""


class Planner:
    def __init__(self, empire: Empire, weights: Weights, deck: Deck) -> None:
        self._me, self._weights, self._deck = empire, weights, deck
        self._forecast = Forecast(weights.patience)
        self._position: object = None
        self._last: tuple[Appraisal, Horizon] | None = None
        self._hand: tuple[list[Card], Hand] | None = None

    def action(self) -> Action:
        appraisal, horizon = self._assess()
        rivals = self.read_rivals()
        chances = self._forecast.next_round(rivals)
        return Picking(appraisal, self._own_hand(appraisal), rivals, chances).best(horizon)

    def read_rivals(self) -> list[Reading]:
        outlook, economy = self._assess()[0].outlook, self._deck.economy
        rivals = self._me.rivals
        return [Reading(each, economy(each.tableau), outlook, len(rivals)) for each in rivals]

    def worst(self, cards: Sequence[Card], count: int) -> Sequence[Card]:
        if not count:
            return ()
        others = [card for card in self._me.hand if card not in cards]
        ranked = Hand(self._assess()[0], [*others, *cards]).cards
        return [card for card in ranked if card not in others][:count]

    def placement(self, worlds: bool) -> Placement | None:
        if worlds not in [card.is_world for card in self._me.hand]:
            return None
        appraisal, horizon = self._assess()
        rivals = self.read_rivals() if horizon.is_near else ()
        return Placing(appraisal, self._own_hand(appraisal), worlds).best(horizon, rivals)

    def sale(self) -> Card:
        goods, economy = self._me.goods, self._deck.economy(self._me.tableau)

        def proceeds(sold: Card) -> float:
            vp, cards, *_ = economy.takings([world for world in goods if world is not sold])
            return vp + (cards + economy.prices[sold]) * self._weights.usual_card

        return max(goods, key=proceeds) if len(goods) > 1 else goods[0]

    def use(self, usable: Sequence[Consume]) -> Use:
        prices = self._deck.economy(self._me.tableau).prices
        return Use(*best_use(usable, sorted(self._me.goods, key=prices.__getitem__)))

    def cashed(self, most: int) -> Sequence[Card]:
        appraisal, _ = self._assess()
        hand, cards = self._own_hand(appraisal), list[Card]()
        for card in hand.cards[:most]:
            as_payment = appraisal.outlook.drawing(len(hand.cards) - len(cards) - 1, 1)
            if hand.held[card] + as_payment < appraisal.economy.chip:
                cards.append(card)
        return cards

    def windfall(self, empty: Sequence[Card]) -> Card:
        """The world whose good adds most, with those that are there or on their way."""
        me, economy = self._me, self._deck.economy(self._me.tableau)
        goods = [*dict.fromkeys([*me.goods, *me.tableau.production])]

        def takings(world: Card) -> tuple[float, int]:
            vp, cards, *_ = economy.takings([*goods, world])
            return vp + cards * self._weights.usual_card, economy.prices[world]

        return max(empty, key=takings) if len(empty) > 1 else empty[0]

    def _assess(self) -> tuple[Appraisal, Horizon]:
        """Both last until something that they depend on changes, even into the next round."""
        me = self._me
        limit = min(me.rules.max_rounds - me.round, _FAR_OFF)
        position = me.tableau, me.pool, limit, [*me.goods], [each.tableau for each in me.rivals]
        if self._last is None or position != self._position:
            horizon = Horizon(me, self._deck, self._weights)
            outlook = Outlook(me.rules, self._weights, horizon.rounds)
            appraisal = Appraisal(me, self._deck, outlook, self._last[0] if self._last else None)
            self._position, self._last, self._hand = position, (appraisal, horizon), None
        return self._last

    def _own_hand(self, appraisal: Appraisal) -> Hand:
        if self._hand is None or self._hand[0] != self._me.hand:
            self._hand = [*self._me.hand], Hand(appraisal, self._me.hand)
        return self._hand[1]
