"""A planner's choice of action."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.rounds import exploration
from martians_sim.games.race_for_the_galaxy.rules.view import Action
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.ending import Ending, Horizon
from martians_sim.games.race_for_the_galaxy.strategies.hand import Hand
from martians_sim.games.race_for_the_galaxy.strategies.outlook import GoodsPhases
from martians_sim.games.race_for_the_galaxy.strategies.rivals import (
    CONSUME,
    DEVELOP,
    EXPLORE,
    PHASE_OF,
    PHASES,
    PRODUCE,
    SETTLE,
    Reading,
)

_DEEP, _BROAD, _DEVELOP, _SETTLE, _TRADE, _DOUBLE, _PRODUCE = Action
_ENOUGH_MILITARY = 7
_CHOICE_EXPONENT = 0.7
"""Each further card to choose from adds less."""


class Picking:
    """Plays each action ahead, with the phases that rivals may add to it."""

    def __init__(
        self, appraisal: Appraisal, hand: Hand, rivals: Sequence[Reading], chances: Sequence[float]
    ) -> None:
        self._appraisal, self._hand, self._rivals = appraisal, hand, rivals
        self._me, self._weights, self._outlook = appraisal.me, appraisal.weights, appraisal.outlook
        self._chances = chances
        """That some rival picks each phase."""
        self._gains: dict[Action, float] = {}
        self._plain = [0.0] * len(PHASES)
        """The gain from each phase if only a rival picks it."""
        self._explore()
        self._place()
        self._use_goods()

    def best(self, horizon: Horizon) -> Action:
        """An action brings its bonus and, if no rival picks the phase, the phase for everyone."""
        weights, chances = self._weights, self._chances
        share = weights.rival_gain + weights.late_rival_gain * (1 - self._outlook.going_on)
        costs = [chances[phase] * self._plain[phase] for phase in PHASES]
        for rival in self._rivals:
            for phase, gain in enumerate(rival.gains):
                costs[phase] += (1 - chances[phase]) * gain * share / len(self._rivals)
        values = {action: gain - costs[PHASE_OF[action]] for action, gain in self._gains.items()}
        if horizon.is_near:
            for action, worth in self._steering(horizon).items():
                values[action] += worth
        return max(values, key=values.__getitem__)

    def _explore(self) -> None:
        me, weights, outlook = self._me, self._weights, self._outlook
        hand = self._hand
        army = min(max(me.tableau.powers["settle.military"], 0), _ENOUGH_MILITARY)
        choice = weights.seen * outlook.card * (1 + weights.seen_per_military * army)
        choice /= 1 + weights.sated * max(
            0, sum(map(hand.held.__getitem__, hand.cards[: hand.spendable]))
        )

        def gain(action: Action | None) -> float:
            see, keep = exploration(me, action)
            spare: float = (see - keep) ** _CHOICE_EXPONENT
            return outlook.drawing(self._hand.spendable, keep) + choice * spare if keep else 0

        self._plain[EXPLORE] = gain(None)
        self._gains[_BROAD], self._gains[_DEEP] = (
            weights.explore * gain(_BROAD),
            weights.explore * gain(_DEEP),
        )

    def _place(self) -> None:
        me, weights, outlook = self._me, self._weights, self._outlook
        size, drawn, discount = (
            len(me.hand),
            me.tableau.powers["develop.draw"],
            me.rules.develop_discount,
        )
        develop, self._development = self._hand.best(False, discount, drawn)
        settle, self._world = self._hand.best(True)
        plain, bonus, overlap = develop, 0.0, 0.0
        if self._development and self._appraisal.values[self._development[1]][0]:
            plain = max(0, develop - outlook.card * discount)
        if self._world:
            bonus = outlook.drawing(size - 1 - self._world[2], me.rules.settle_draw)
        if self._development and self._world:  # both draw on the same hand
            spare = size + drawn - 2 - self._world[2] - self._development[2]
            overlap = weights.overlap / (2 + max(-1, spare))
        draws = outlook.drawing(size, drawn) if drawn else 0
        self._plain[DEVELOP], self._plain[SETTLE] = draws + plain, settle
        lost = self._chances[SETTLE] * overlap * min(develop, settle)
        self._gains[_DEVELOP] = draws + weights.develop * develop - lost
        lost = self._chances[DEVELOP] * overlap * min(plain, settle)
        self._gains[_SETTLE] = bonus + settle - lost

    def _use_goods(self) -> None:
        me, weights, outlook, chances = self._me, self._weights, self._outlook, self._chances
        economy, size = self._appraisal.economy, self._hand.spendable
        own = GoodsPhases(outlook, economy, me.goods, size)
        self._takings = vp, cards, _, traded_vp, traded_cards, left = own.takings
        trade = double = own.consume
        if me.goods:
            refill, traded = chances[PRODUCE] * own.plain_refill, 1 - left / len(me.goods)
            trade = outlook.consuming(economy, size, traded_vp, traded_cards)
            trade += traded * refill - traded**0.5 * own.stock  # it sells the best good
            double = outlook.consuming(economy, size, vp * outlook.multiplier, cards)
            double += own.used * (refill - own.stock)
        if self._world and (world := self._world[1]).design.windfall:
            takings = economy.takings([*me.goods, world], world)
            later = outlook.consuming(economy, max(0, size - 1 - self._world[2]), *takings[3:5])
            later -= outlook.stock(takings, len(me.goods) + 1)
            trade += chances[SETTLE] * weights.blind_trade * (later - trade)
        self._plain[CONSUME], self._plain[PRODUCE] = own.consume, own.plain_produce
        self._gains[_TRADE], self._gains[_DOUBLE] = weights.trade * trade, weights.double * double
        self._gains[_PRODUCE] = weights.produce * (
            own.produce + chances[CONSUME] * own.used * own.refill
        )

    def _steering(self, horizon: Horizon) -> dict[Action, float]:
        """For the actions that bring the end nearer, the worth of that."""
        ending, worths = Ending(self._appraisal, self._hand, self._rivals), {}
        leader, idle = ending.leader, horizon.if_idle
        expected = -leader.chances[CONSUME] * leader.chips * self._outlook.multiplier
        for action, option, placed in (
            (_DEVELOP, self._development, leader.develops),
            (_SETTLE, self._world, leader.settles),
        ):
            points = expected - placed * self._weights.rival_card
            points += self._appraisal.values[option[1]][2] if option else 0
            worth = ending.steering(points, horizon.after(bool(option), placed, 0), idle)
            worths[action] = (1 - self._chances[PHASE_OF[action]]) * worth
        theirs = sum([each.chips for each in self._rivals])
        doubled = self._takings[0] * self._outlook.multiplier
        for action, chips in (_TRADE, self._takings[3]), (_DOUBLE, doubled):
            rounds = horizon.after(0, 0, chips + theirs)
            worths[action] = ending.steering(chips + min(expected, -leader.chips), rounds, idle)
        return worths
