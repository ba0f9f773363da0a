"""The baseline: every choice is drawn from the legal ones."""

from collections.abc import Sequence
from random import Random

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import goods_taken
from martians_sim.games.race_for_the_galaxy.rules.placing import develop_bonus, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume


class AtRandom:
    def __init__(self, empire: Empire, luck: Random) -> None:
        self._me, self._luck = empire, luck

    def action(self) -> Action:
        return self._luck.choice(list(Action))

    def worst(self, cards: Sequence[Card], count: int) -> Sequence[Card]:
        return self._luck.sample(cards, count)

    def placement(self, worlds: bool) -> Placement | None:
        me = self._me
        ways = [
            (card, price, spent)
            for card in me.hand
            if card.is_world == worlds
            for price, spent in ways_to_place(me.tableau, card, develop_bonus(me, me.action))
            if price < len(me.hand)
        ]
        if not (way := self._luck.choice([*ways, None])):
            return None
        card, price, spent = way
        others = [other for other in me.hand if other is not card]
        return Placement(card, self.worst(others, price), spent)

    def sale(self) -> Card:
        return self._luck.choice(self._me.goods)

    def use(self, usable: Sequence[Consume]) -> Use:
        power, goods = self._luck.choice(usable), self._me.goods
        return Use(power, goods_taken(power, self._luck.sample(goods, len(goods))))

    def cashed(self, most: int) -> Sequence[Card]:
        hand = self._me.hand
        return self.worst(hand, self._luck.randint(0, min(most, len(hand))))

    def windfall(self, empty: Sequence[Card]) -> Card:
        return self._luck.choice(empty)
