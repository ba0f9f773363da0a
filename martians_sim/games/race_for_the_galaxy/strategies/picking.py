"""A planner's choice of action."""

from functools import partial

from martians_sim.games.race_for_the_galaxy.rules.consuming import multiplier, proceeds
from martians_sim.games.race_for_the_galaxy.rules.producing import produce_draws, worlds_to_fill
from martians_sim.games.race_for_the_galaxy.rules.rounds import exploration
from martians_sim.games.race_for_the_galaxy.rules.view import Action
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import (
    ENOUGH_MILITARY,
    Appraisal,
    Ranking,
)
from martians_sim.games.race_for_the_galaxy.strategies.moves import (
    best_placement,
    best_use,
    most_valuable,
)
from martians_sim.games.race_for_the_galaxy.strategies.rivals import read_rivals

Gains = tuple[float, Action, float]
"""A phase's gain in VP without a bonus, the best action for it, and the gain with its bonus."""

_GOOD_PROSPECT = 2


def best_action(appraisal: Appraisal) -> Action:
    """The action that gains most: its bonus and, if no opponent picks the phase, the phase too."""
    weights, hand = appraisal.weights, appraisal.ranked(appraisal.me.hand)
    phases = (
        _explore(appraisal, hand),
        _develop(appraisal, hand),
        _settle(appraisal, hand),
        _consume(appraisal),
        _produce(appraisal),
    )
    chances, losses = read_rivals(appraisal.me, appraisal.card)
    values = {}
    for (plain, action, gain), chance, loss in zip(phases, chances, losses, strict=True):
        chance = min(1, chance * weights.opponent_pick)
        values[action] = gain - chance * plain - (1 - chance) * weights.opponent_gain * loss
    return max(values, key=values.__getitem__)


def _better(plain: float, first: tuple[Action, float], second: tuple[Action, float]) -> Gains:
    return plain, *(first if first[1] >= second[1] else second)


def _explore(appraisal: Appraisal, hand: Ranking) -> Gains:
    # Choice matters less to a hand that already holds good cards.
    good = len([card for prospect, _, card in hand if prospect > _GOOD_PROSPECT])
    army = min(max(appraisal.tableau.powers["settle.military"], 0), ENOUGH_MILITARY)
    cards = appraisal.weights.extra_seen * (1 + appraisal.weights.seen_per_military * army)
    choice = cards * appraisal.card * 4 / (2 + good)

    def gain(action: Action | None) -> float:
        see, keep = exploration(appraisal.me, action)
        spare: float = (see - keep) ** 0.8
        return appraisal.drawing(keep) + choice * spare if keep else 0

    broad, deep = Action.BROAD, Action.DEEP
    return _better(gain(None), (broad, gain(broad)), (deep, gain(deep)))


def _develop(appraisal: Appraisal, hand: Ranking) -> Gains:
    drawn = appraisal.drawing(appraisal.tableau.powers["develop.draw"])
    gain, placement = best_placement(appraisal, hand, False, appraisal.me.rules.develop_discount)
    plain = best_placement(appraisal, hand, False, 0)[0] if placement else 0
    return drawn + plain, Action.DEVELOP, drawn + gain


def _settle(appraisal: Appraisal, hand: Ranking) -> Gains:
    gain, placement = best_placement(appraisal, hand, True, 0)
    bonus = appraisal.card * appraisal.me.rules.settle_draw if placement else 0
    return gain, Action.SETTLE, gain + bonus


def _consume(appraisal: Appraisal) -> Gains:
    plain, trade, double = _consuming(appraisal, None), Action.TRADE, Action.DOUBLE
    if not appraisal.me.goods:
        return plain, trade, plain
    doubled = _consuming(appraisal, double) if appraisal.tableau.consumers else plain
    return _better(plain, (trade, _consuming(appraisal, trade)), (double, doubled))


def _consuming(appraisal: Appraisal, action: Action | None) -> float:
    me, powers = appraisal.me, appraisal.tableau.powers
    goods, unused, times = me.goods, appraisal.tableau.consumers, multiplier(me, action)
    vp, cards = 0.0, powers["consume.draw"]
    if most := powers["consume.discard"]:
        vp += min(most, len(me.hand)) * max(0, 1 - appraisal.card)
    if action is Action.TRADE:
        sold = most_valuable(appraisal, goods)
        goods = [world for world in goods if world is not sold]
        cards += appraisal.economy.prices[sold]
    while goods and unused and (use := best_use(appraisal, unused, goods, times)):
        more_vp, more_cards = proceeds(me, use)
        vp, cards = vp + more_vp * times, cards + more_cards
        goods = [world for world in goods if world not in use.goods]
        unused = [power for power in unused if power is not use.power]
    used_up = (len(me.goods) - len(goods)) * appraisal.weights.consumed_good * appraisal.card
    return vp + appraisal.drawing(cards) - used_up


def _produce(appraisal: Appraisal) -> Gains:
    me, goods_worth = appraisal.me, appraisal.economy.goods_worth
    share = appraisal.weights.produced_good * min(1, appraisal.rounds)
    stocked = goods_worth(me.goods, appraisal.card)
    rivals = [rival.tableau.production for rival in me.rivals]

    def gain(action: Action | None) -> float:
        worlds = worlds_to_fill(me, action, partial(most_valuable, appraisal))
        goods = goods_worth(me.goods + worlds, appraisal.card) - stocked if worlds else 0
        return goods * share + appraisal.drawing(produce_draws(me.tableau, worlds, rivals))

    plain = gain(None)
    return plain, Action.PRODUCE, gain(Action.PRODUCE) if me.tableau.windfalls else plain
