"""A greedy strategy, which takes whatever adds most to its expected final score."""

from collections.abc import Mapping, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import multiplier
from martians_sim.games.race_for_the_galaxy.rules.placing import develop_bonus
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.moves import (
    best_placement,
    best_use,
    development_before_world,
    most_valuable,
)
from martians_sim.games.race_for_the_galaxy.strategies.picking import best_action
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Profile
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights


class Planner:
    def __init__(self, empire: Empire, weights: Weights, profiles: Mapping[str, Profile]) -> None:
        self._me, self._weights, self._profiles = empire, weights, profiles
        self._last: Appraisal | None = None

    def action(self) -> Action:
        return best_action(self._appraisal())

    def worst(self, cards: Sequence[Card], count: int) -> Sequence[Card]:
        return [card for _, _, card in self._appraisal().ranked(cards)[:count]] if count else ()

    def placement(self, worlds: bool) -> Placement | None:
        me, appraisal = self._me, self._appraisal()
        hand = appraisal.ranked(me.hand)
        if worlds:
            return best_placement(appraisal, hand, True, 0)[1]
        bonus = develop_bonus(me, me.action)
        if Action.SETTLE in (me.action, *[rival.action for rival in me.rivals]):
            return development_before_world(appraisal, hand, bonus)
        return best_placement(appraisal, hand, False, bonus)[1]

    def sale(self) -> Card:
        return most_valuable(self._appraisal(), self._me.goods)

    def use(self, usable: Sequence[Consume]) -> Use:
        me = self._me
        use = best_use(self._appraisal(), usable, me.goods, multiplier(me, me.action))
        assert use, "the rules offer only powers that can be used"
        return use

    def cashed(self, most: int) -> Sequence[Card]:
        appraisal, hand = self._appraisal(), self._me.hand
        cards: list[Card] = []
        for prospect, _, card in appraisal.ranked(hand)[:most]:
            as_payment = -appraisal.drawing(-1, len(hand) - len(cards))
            if appraisal.paid_card * max(0, prospect) + as_payment < 1:
                cards.append(card)
        return cards

    def windfall(self, empty: Sequence[Card]) -> Card:
        return most_valuable(self._appraisal(), empty)

    def _appraisal(self) -> Appraisal:
        me, last = self._me, self._last
        if last is None or last.tableau is not me.tableau:
            economy = Economy(me, self._weights, self._profiles)
        elif last.round != me.round:
            economy = last.economy
        else:
            return last
        self._last = Appraisal(me, self._weights, self._profiles, economy)
        return self._last
