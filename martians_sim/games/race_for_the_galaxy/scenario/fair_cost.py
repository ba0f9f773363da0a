"""A card's fair cost: its VP and the prices of its powers, less an allowance.

The prices were fitted to the card worth of simulated games, then rounded.
"""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Consume

WINDFALL = {"novelty": 1.25, "rare": 2.0, "genes": 2.5, "alien": 3.0}
PRODUCTION = {"novelty": 2.5, "rare": 2.5, "genes": 2.75, "alien": 3.25}
ALLOWANCE, MILITARY_ALLOWANCE = 2.0, 2.75
_OTHER_CARDS_SCORED = 8
"""A `scores` list is priced by what it gives for its own card and this many average ones."""
_VARIABLE_VP_PRICE = 3.0
"""The extra price of any variable VP, as such a card is played only where it scores well."""
CHIPS, MILITARY = 3.0, 4.0

_USUAL = 1.0
# The price of one point of each power. A key that is not here takes the price of its prefix.
_PRICES = {
    "explore.see": 0.125,
    "explore.keep": 1.25,
    "develop.discount": 1.25,
    "develop.draw": 1.5,
    "develop.draw_after": 1.25,
    "settle.draw_after": 1.25,
    "settle.military": 0.625,
    "settle.discount_for": 0.25,
    "settle.military_for": 0.125,
    "settle.against": 0.25,
    "settle.discard_for_military": 0.125,
    "settle.pay_for_military": 0.75,
    "trade.any": 0.25,
    "trade": 0.125,
    "consume.draw": 1.25,
    "consume.discard": 0.5,
    "produce.fill.any": 0.75,
    "produce.fill": 0.5,
    "produce.per_good": 1.5,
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
    worth += card.points[card.name] + _OTHER_CARDS_SCORED * mean_points(card, deck)
    worth += _VARIABLE_VP_PRICE * card.is_scorer
    worth += CHIPS * design.scores_chips + MILITARY * design.scores_military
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
    if power.all or power.sell:
        return 0.5
    goods = power.up_to or power.exactly or power.different
    vp, cards = (power.vp * goods, power.cards * goods) if power.up_to else (power.vp, power.cards)
    # Many cards give 1 VP for a good, so what a power pays beyond that counts for more.
    price = 0.75 * min(vp, goods) + 2 * max(vp - goods, 0) + 0.25 * cards
    return price / 2 if power.kind != ANY or power.different else price
