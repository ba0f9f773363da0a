"""A planner's best move within a phase."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import goods_taken, proceeds
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, FREE, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.view import Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Consume
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal, Ranking

_SPENT = 0.7
"""The share of a card's worth that is lost when it is discarded from the tableau."""


def best_placement(
    appraisal: Appraisal, hand: Ranking, worlds: bool, bonus: int
) -> tuple[float, Placement | None]:
    """The gain in VP of the best placement, and that placement. The worst cards pay for it."""
    powers, size = appraisal.tableau.powers, len(hand)
    refund = powers["settle.draw_after" if worlds else "develop.draw_after"]
    has_spares = worlds and (powers[BOOST] or powers[FREE])
    most, best = 0.0, None
    for _, _, card in reversed(hand):
        if card.is_world != worlds:
            continue
        due, worth, _ = appraisal.value(card)
        if has_spares:
            ways = list(ways_to_place(appraisal.tableau, card))
        elif due is None or due - bonus >= size:
            continue
        else:
            ways = [(due - bonus if due > bonus else 0, ())]
        worth += appraisal.unlocked(card)
        for price, spent in ways:
            if price >= size:
                continue
            if (gain := worth + appraisal.drawing(refund - 1 - price, size)) > most:
                payment, loss = _payment(appraisal, hand, card, price, spent)
                if gain - loss > most:
                    most, best = gain - loss, Placement(card, payment, spent)
    return most, best


def development_before_world(appraisal: Appraisal, hand: Ranking, bonus: int) -> Placement | None:
    """The best development, given that Settle will follow and draw on the same hand."""
    alone, development = best_placement(appraisal, hand, False, bonus)
    if not development:
        return None
    gain, world = best_placement(appraisal, hand, True, 0)
    if not world:
        return development
    reserved = (world.card, *world.payment)
    rest = [entry for entry in hand if entry[2] not in reserved]
    more, modest = best_placement(appraisal, rest, False, bonus)
    return modest if gain + more >= alone else development


def _payment(
    appraisal: Appraisal, hand: Ranking, card: Card, price: int, spent: Sequence[Card]
) -> tuple[list[Card], float]:
    """The cards to pay with, and the worth that is lost with them beyond their use as payment."""
    payment: list[Card] = []
    loss = 0.0
    for prospect, _, other in hand:
        if len(payment) == price:
            break
        if other is not card:
            payment.append(other)
            if prospect > 0:
                loss += prospect * appraisal.paid_card
    for other in spent:
        loss += appraisal.value(other)[1] * _SPENT
    return payment, loss


def most_valuable(appraisal: Appraisal, worlds: Sequence[Card]) -> Card:
    return max(worlds, key=appraisal.economy.prices.__getitem__)


def best_use(
    appraisal: Appraisal, powers: Sequence[Consume], goods: Sequence[Card], multiplier: int
) -> Use | None:
    """The power that earns most for each good. It takes goods that no other power needs first."""
    if len(goods) > 1:
        wanted, prices = [power.kind for power in powers], appraisal.economy.prices
        goods = sorted(goods, key=lambda world: (world.kind in wanted, prices[world]))
    most, best = -1.0, None
    for power in powers:
        if taken := [most_valuable(appraisal, goods)] if power.sell else goods_taken(power, goods):
            vp, cards = proceeds(appraisal.me, use := Use(power, taken))
            rate = (vp * multiplier + cards * appraisal.card) / len(taken)
            rate += 0.01 * (power.kind != ANY)  # ties go to the power for one kind
            if rate > most:
                most, best = rate, use
    return best
