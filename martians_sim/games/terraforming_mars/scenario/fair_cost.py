"""The formula that prices the bundled cards. The manual explains it under "Fair cost"."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules import cards
from martians_sim.games.terraforming_mars.rules.cards import Card, Effect, Requirements
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    MC,
    OCEAN,
    SPACE,
    TAGS,
    THINGS,
)
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList

GENERATIONS = 5
"""How many times production and actions count. It is low as later income is discounted."""
CARD_COST = 3
_VP = 6
_STOCK = (1, 1.8, 2.6, 2.4, 1.4, 1.1)
_ATTACK = 0.4
_ON_A_CARD = (1, 2, 1, 1)
_TRACKS = ((-30, 8), (0, 14), (0, 9))
_CARDS_PLAYED = 12
_TYPICAL = {"building": 4, "greenery_tile": 4, "space": 2, "event": 2, "science": 2, "plant": 2}
_TYPICAL |= {"city_tile": 2, "ocean_tile": 2}
_METAL_PER_TAG = 2
"""The steel or titanium that is spent on a typical building or space card."""


def _prices(generations: float) -> PriceList:
    production = [generations * price for price in _STOCK]
    return PriceList.of(
        _VP,
        {
            cards.STOCK: _STOCK,
            cards.PRODUCE: production,
            cards.GIVE: _ON_A_CARD,
            cards.RATING: (9,),
            cards.CUT: [_ATTACK * price for price in production],
            cards.REMOVE: [_ATTACK * price for price in _STOCK],
            cards.SEIZE: [_ATTACK * price for price in _ON_A_CARD],
            cards.RAISE: (10, 10),
            cards.PLACE: (*[0] * len(TAGS), 13, 20, 17, 5),
            cards.DRAW: (3,),
        },
    )


def _card_worth(card: Card, generations: float) -> float:
    prices = _prices(generations)
    held = prices.held(card)

    def best(effect: Effect, coming: Sequence[int] = ()) -> float:
        worth = max(prices.price(steps, held) for steps in effect.options)
        if per := effect.per:
            count = _typical(per.thing, per.anyone or per.thing == OCEAN) + coming.count(per.thing)
            worth += count / per.every * prices.price(per.steps, held)
        return worth

    worth = best(card.effect, card.tags) + card.vp * _VP
    if card.vp_per_tag is not None:
        worth += (2 * _typical(card.vp_per_tag) + card.tags.count(card.vp_per_tag)) * _VP
    tag, share = card.discount_tag, generations / GENERATIONS
    worth += share * card.discount * (_CARDS_PLAYED if tag is None else _typical(tag))
    metal = card.steel_worth * _typical(BUILDING) + card.titanium_worth * _typical(SPACE)
    worth += share * _METAL_PER_TAG * metal
    if card.action:
        spent = (s.what for s in card.action.options[0] if s.verb == cards.STOCK and s.amount < 0)
        uses = generations / 2 if any(what != MC for what in spent) else generations
        worth += uses * max(0, best(card.action))
    if trigger := card.trigger:
        times = share * sum(_typical(thing, trigger.anyone) for thing in trigger.things)
        worth += (times + sum(tag in trigger.things for tag in card.tags)) * best(trigger.effect)
    return worth


def _typical(thing: int, anyone: bool = False) -> int:
    return _TYPICAL.get(THINGS[thing], 1) * (2 if anyone else 1)


def fair_worth(card: Card) -> float:
    """A card's worth in M€, including a corporation's starting money."""
    requires = card.requires or Requirements()
    reached = ((level, *_TRACKS[parameter]) for parameter, level in requires.floors)
    lateness = max(((level - low) / (high - low) for level, low, high in reached), default=0)
    generations = GENERATIONS * (1 - min(1, max(0, lateness)) / 2)
    requirements_count = len(requires.ceilings) + len(requires.production)
    requirements_count += sum(least for _, least in requires.things)
    return card.start_mc + _card_worth(card, generations) - requirements_count


def fair_cost(project: Card) -> int:
    """A project's worth, minus the M€ paid to keep it in hand."""
    return max(0, int(fair_worth(project) - CARD_COST + 0.5))
