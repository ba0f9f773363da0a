"""A card's fair cost: its VP and the prices of its powers, less an allowance."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Consume

WINDFALL = {"novelty": 1.0, "rare": 1.5, "genes": 2.0, "alien": 2.5}
PRODUCTION = {"novelty": 1.5, "rare": 2.0, "genes": 2.5, "alien": 3.0}
ALLOWANCE, MILITARY_ALLOWANCE = 1.5, 2.5
COMPANY = 8
"""A list of `scores` is priced on its own card and this many average ones."""
CHIPS_OR_MILITARY = 3.0

_USUAL = 1.0
# For each point. A longer key, such as that for one kind, has the price of its beginning.
_PRICES = {
    "explore.see": 0.25,
    "explore.keep": 1.5,
    "develop.discount": 0.75,
    "develop.draw": 1.5,
    "settle.military": 0.75,
    "settle.discount_for": 0.25,
    "settle.military_for": 0.25,
    "settle.against": 0.25,
    "settle.discard_for_military": 0.25,
    "settle.discard_for_free": 1.5,
    "settle.pay_for_military": 1.5,
    "trade.any": 0.5,
    "trade": 0.25,
    "consume.draw": 1.5,
    "consume.discard": 0.5,
    "produce.fill.any": 1.0,
    "produce.fill": 0.5,
    "produce.per_good": 1.5,
    "produce.per_world": 1.5,
    "produce.per_kind": 1.5,
    "produce.most": 0.5,
}


def fair_cost(card: Card, deck: Sequence[Card]) -> float:
    """For a military world, its fair defence."""
    design = card.design
    worth = design.vp + WINDFALL.get(design.windfall or "", 0)
    worth += PRODUCTION.get(design.production or "", 0)
    worth += sum(_price(key) * amount for key, amount in card.powers.items())
    worth += (design.settle.pay_for_military or 0) / 2
    worth += sum(map(_consumer_price, card.consumers))
    worth += card.points[card.name] + COMPANY * mean_points(card, deck)
    worth += CHIPS_OR_MILITARY * (design.scores_chips + design.scores_military)
    return worth - (MILITARY_ALLOWANCE if card.is_military and not design.start else ALLOWANCE)


def mean_points(scorer: Card, deck: Sequence[Card]) -> float:
    """What its `scores` give for an average card of the deck."""
    if not (scorer.design.scores and deck):
        return 0
    return sum(scorer.points[card.name] for card in deck) / len(deck)


def _price(key: str) -> float:
    while key and key not in _PRICES:
        key = key.rpartition(".")[0]
    return _PRICES.get(key, _USUAL)


def _consumer_price(power: Consume) -> float:
    if power.all:
        return 2
    if power.sell:
        return 2 if power.trade_powers else 1.5
    most = (power.vp + power.cards) * (power.up_to or 1)
    return most / (2 if power.kind == ANY else 4)
