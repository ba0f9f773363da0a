"""A planner's choice of action."""

from functools import partial

from martians_sim.games.race_for_the_galaxy.rules.consuming import multiplier, proceeds
from martians_sim.games.race_for_the_galaxy.rules.producing import harvest, produce_draws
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
    dearest,
)
from martians_sim.games.race_for_the_galaxy.strategies.rivals import read_rivals

Gains = tuple[float, Action, float]
"""In VP, a phase without a bonus. Then the best action that calls it, and the phase with that."""

_GOOD_PROSPECT = 2


def best_action(view: Appraisal) -> Action:
    """A pick earns its bonus and, unless a rival picks it too, the phase itself."""
    taste, hand = view.taste, view.ranked(view.me.hand)
    phases = (
        _explore(view, hand),
        _develop(view, hand),
        _settle(view, hand),
        _consume(view),
        _produce(view),
    )
    chances, losses = read_rivals(view.me, view.card)
    values = {}
    for (plain, action, gain), chance, loss in zip(phases, chances, losses, strict=True):
        chance = min(1, chance * taste.reliance)
        values[action] = gain - chance * plain - (1 - chance) * taste.spite * loss
    return max(values, key=values.__getitem__)


def _better(plain: float, first: tuple[Action, float], second: tuple[Action, float]) -> Gains:
    return plain, *(first if first[1] >= second[1] else second)


def _explore(view: Appraisal, hand: Ranking) -> Gains:
    # Choice matters less to a hand that already holds good cards.
    good = len([card for prospect, _, card in hand if prospect > _GOOD_PROSPECT])
    army = min(max(view.tableau.powers["settle.military"], 0), ENOUGH_MILITARY)
    choice = view.taste.choice * (1 + view.taste.hunting * army) * view.card * 4 / (2 + good)

    def gain(action: Action | None) -> float:
        see, keep = exploration(view.me, action)
        spare: float = (see - keep) ** 0.8
        return view.drawing(keep) + choice * spare if keep else 0

    broad, deep = Action.BROAD, Action.DEEP
    return _better(gain(None), (broad, gain(broad)), (deep, gain(deep)))


def _develop(view: Appraisal, hand: Ranking) -> Gains:
    drawn = view.drawing(view.tableau.powers["develop.draw"])
    gain, placement = best_placement(view, hand, False, view.me.rules.develop_discount)
    plain = best_placement(view, hand, False, 0)[0] if placement else 0
    return drawn + plain, Action.DEVELOP, drawn + gain


def _settle(view: Appraisal, hand: Ranking) -> Gains:
    gain, placement = best_placement(view, hand, True, 0)
    bonus = view.card * view.me.rules.settle_draw if placement else 0
    return gain, Action.SETTLE, gain + bonus


def _consume(view: Appraisal) -> Gains:
    plain, trade, double = _consuming(view, None), Action.TRADE, Action.DOUBLE
    if not view.me.goods:
        return plain, trade, plain
    doubled = _consuming(view, double) if view.tableau.consumers else plain
    return _better(plain, (trade, _consuming(view, trade)), (double, doubled))


def _consuming(view: Appraisal, action: Action | None) -> float:
    me, powers = view.me, view.tableau.powers
    goods, unused, times = me.goods, view.tableau.consumers, multiplier(me, action)
    vp, cards = 0.0, powers["consume.draw"]
    if most := powers["consume.discard"]:
        vp += min(most, len(me.hand)) * max(0, 1 - view.card)
    if action is Action.TRADE:
        sold = dearest(view, goods)
        goods = [world for world in goods if world is not sold]
        cards += view.economy.prices[sold]
    while goods and unused and (use := best_use(view, unused, goods, times)):
        more_vp, more_cards = proceeds(me, use)
        vp, cards = vp + more_vp * times, cards + more_cards
        goods = [world for world in goods if world not in use.goods]
        unused = [power for power in unused if power is not use.power]
    used_up = (len(me.goods) - len(goods)) * view.taste.thrift * view.card
    return vp + view.drawing(cards) - used_up


def _produce(view: Appraisal) -> Gains:
    me, fetches = view.me, view.economy.fetches
    share, stocked = view.taste.stock * min(1, view.rounds), fetches(me.goods, view.card)
    rivals = [rival.tableau.production for rival in me.rivals]

    def gain(action: Action | None) -> float:
        worlds = harvest(me, action, partial(dearest, view))
        goods = fetches(me.goods + worlds, view.card) - stocked if worlds else 0
        return goods * share + view.drawing(produce_draws(me.tableau, worlds, rivals))

    plain = gain(None)
    return plain, Action.PRODUCE, gain(Action.PRODUCE) if me.tableau.windfalls else plain
