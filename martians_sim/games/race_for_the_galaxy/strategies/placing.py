"""A planner's choice of what to place, once the round's phases are known."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import multiplier
from martians_sim.games.race_for_the_galaxy.rules.placing import develop_bonus
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Placement
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.ending import Ending, Horizon
from martians_sim.games.race_for_the_galaxy.strategies.hand import Hand, Option
from martians_sim.games.race_for_the_galaxy.strategies.rivals import Reading

_TRIED = 3
"""How many of the best placements are played on through the round."""


class Placing:
    """Plays each good placement, and passing, on through the phases that follow."""

    def __init__(self, appraisal: Appraisal, hand: Hand, worlds: bool) -> None:
        self._appraisal, self._hand, self._worlds = appraisal, hand, worlds
        self._me = me = appraisal.me
        picked = [me.action, *[rival.action for rival in me.rivals]]
        self._settles = not worlds and Action.SETTLE in picked
        self._consumes = Action.TRADE in picked or Action.DOUBLE in picked

    def best(self, horizon: Horizon, rivals: Sequence[Reading]) -> Placement | None:
        """`rivals` is needed only to steer the end."""
        me, hand = self._me, self._hand
        options = hand.options(self._worlds, develop_bonus(me, me.action) * (not self._worlds))
        if not options:
            return None
        most, chips = self._consuming(None, len(me.hand))
        most += hand.best(True)[0] if self._settles else 0
        chosen = None
        for option in options[:_TRIED]:
            gain = self._gain(option)
            if rivals:
                gain += self._steering(option, chips, horizon, rivals)
            if gain > most:
                most, chosen = gain, option
        return hand.placement(chosen) if chosen else None

    def _gain(self, option: Option) -> float:
        me, (gain, card, price, _) = self._me, option
        size = len(me.hand) - 1 - price
        gain += self._appraisal.weights.opening + self._consuming(card, size)[0]
        if self._worlds and me.action is Action.SETTLE:
            gain += self._appraisal.outlook.drawing(size, me.rules.settle_draw)
        return gain + self._hand.after(option).best(True)[0] if self._settles else gain

    def _consuming(self, card: Card | None, size: int) -> tuple[float, int]:
        """The gain and the chips from this round's Consume phase, with that card placed."""
        if not self._consumes:
            return 0, 0
        me, economy, outlook = self._me, self._appraisal.economy, self._appraisal.outlook
        goods = [*me.goods, card] if card and card.design.windfall else me.goods
        takings = economy.takings(goods, card)
        vp, cards, left = takings[3:] if me.action is Action.TRADE else takings[:3]
        vp *= multiplier(me, me.action)
        gain = outlook.consuming(economy, size, vp, cards)
        if goods:
            gain -= outlook.stock(takings, len(goods)) * (1 - left / len(goods))
        return gain * outlook.weights.consuming_next, vp

    def _steering(
        self, option: Option, chips: int, horizon: Horizon, rivals: Sequence[Reading]
    ) -> float:
        _, card, _, spent = option
        appraisal, ending = self._appraisal, Ending(self._appraisal, self._hand, rivals)
        placed = ending.leader.settles if self._worlds else ending.leader.develops
        points = appraisal.values[card][2] - placed * appraisal.weights.rival_card
        if self._consumes:
            theirs = [each.chips * multiplier(self._me, each.rival.action) for each in rivals]
            points, chips = points + chips - max(theirs), chips + sum(theirs)
        rounds = horizon.after(1 - len(spent), placed, chips)
        return ending.steering(points, rounds, horizon.after(0, placed, chips))
