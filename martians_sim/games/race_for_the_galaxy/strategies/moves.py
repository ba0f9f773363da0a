"""A planner's best move within a phase."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import meal, proceeds
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, FREE, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.view import Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Consume
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal, Ranking

_SPENT = 0.7
"""The share of its worth that is lost with a card whose power is to be discarded."""


def best_placement(
    view: Appraisal, hand: Ranking, worlds: bool, bonus: int
) -> tuple[float, Placement | None]:
    """With its gain in VP. The worst cards pay for it."""
    powers, size = view.tableau.powers, len(hand)
    refund = powers["settle.draw_after" if worlds else "develop.draw_after"]
    has_spares = worlds and (powers[BOOST] or powers[FREE])
    most, best = 0.0, None
    for _, _, card in reversed(hand):
        if card.is_world != worlds:
            continue
        due, worth, _ = view.quote(card)
        if has_spares:
            ways = list(ways_to_place(view.tableau, card))
        elif due is None or due - bonus >= size:
            continue
        else:
            ways = [(due - bonus if due > bonus else 0, ())]
        worth += view.unlocked(card)
        for price, spent in ways:
            if price < size and (gain := worth + view.drawing(refund - 1 - price, size)) > most:
                payment, loss = _payment(view, hand, card, price, spent)
                if gain - loss > most:
                    most, best = gain - loss, Placement(card, payment, spent)
    return most, best


def development_before_world(view: Appraisal, hand: Ranking, bonus: int) -> Placement | None:
    """The best development, given that Settle will follow and draw on the same hand."""
    alone, development = best_placement(view, hand, False, bonus)
    if not development:
        return None
    gain, world = best_placement(view, hand, True, 0)
    if not world:
        return development
    reserved = (world.card, *world.payment)
    rest = [entry for entry in hand if entry[2] not in reserved]
    more, modest = best_placement(view, rest, False, bonus)
    return modest if gain + more >= alone else development


def _payment(
    view: Appraisal, hand: Ranking, card: Card, price: int, spent: Sequence[Card]
) -> tuple[list[Card], float]:
    """The cards to pay, and what is lost with them beyond their worth as money."""
    payment: list[Card] = []
    loss = 0.0
    for prospect, _, other in hand:
        if len(payment) == price:
            break
        if other is not card:
            payment.append(other)
            if prospect > 0:
                loss += prospect * view.regret
    for other in spent:
        loss += view.quote(other)[1] * _SPENT
    return payment, loss


def dearest(view: Appraisal, worlds: Sequence[Card]) -> Card:
    return max(worlds, key=view.economy.prices.__getitem__)


def best_use(
    view: Appraisal, powers: Sequence[Consume], goods: Sequence[Card], multiplier: int
) -> Use | None:
    """The power that pays most for each good. It takes what no other power is waiting for."""
    if len(goods) > 1:
        wanted, prices = [power.kind for power in powers], view.economy.prices
        goods = sorted(goods, key=lambda world: (world.kind in wanted, prices[world]))
    most, best = -1.0, None
    for power in powers:
        if taken := [dearest(view, goods)] if power.sell else meal(power, goods):
            vp, cards = proceeds(view.me, use := Use(power, taken))
            rate = (vp * multiplier + cards * view.card) / len(taken) + 0.01 * (power.kind != ANY)
            if rate > most:
                most, best = rate, use
    return best
