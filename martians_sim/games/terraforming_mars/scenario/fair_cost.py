"""The formula that prices the bundled cards. The manual explains it under "Fair cost"."""

from martians_sim.games.terraforming_mars.rules import cards
from martians_sim.games.terraforming_mars.rules.cards import Card, Effect, Requirements
from martians_sim.games.terraforming_mars.rules.terms import MC, OCEAN, TAGS, THINGS
from martians_sim.games.terraforming_mars.strategies.worth import Appraiser, PriceList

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
_ZERO_PRICES = PriceList(0, 0, PriceList.of(0, {}).steps)


class _FairAppraiser(Appraiser):
    def __init__(self, generations: float) -> None:
        production = [generations * price for price in _STOCK]
        self.now = PriceList.of(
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
        self.lasting = _ZERO_PRICES.plus(self.now, generations)

    def count(self, thing: int, anyone: bool) -> float:
        return _typical(thing) * (2 if anyone or thing == OCEAN else 1)

    def rate(self, thing: int | None, anyone: bool = False) -> float:
        times = _CARDS_PLAYED if thing is None else _typical(thing) * (2 if anyone else 1)
        return times / GENERATIONS

    def final_count(self, tag: int) -> float:
        return 2 * _typical(tag)

    def supply(self, action: Effect) -> float:
        spent = (step for step in action.options[0] if step.verb == cards.STOCK and step.amount < 0)
        return 0.5 if any(step.what != MC for step in spent) else 1


def _typical(thing: int) -> int:
    return _TYPICAL.get(THINGS[thing], 1)


def fair_worth(card: Card) -> float:
    """A card's worth in M€, including a corporation's starting money."""
    requires = card.requires or Requirements()
    reached = ((level, *_TRACKS[parameter]) for parameter, level in requires.floors)
    lateness = max(((level - low) / (high - low) for level, low, high in reached), default=0)
    generations = GENERATIONS * (1 - min(1, max(0, lateness)) / 2)
    requirements_count = len(requires.ceilings) + len(requires.production)
    requirements_count += sum(least for _, least in requires.things)
    return card.start_mc + _FairAppraiser(generations).card(card) - requirements_count


def fair_cost(project: Card) -> int:
    """A project's worth, minus the M€ paid to keep it in hand."""
    return max(0, int(fair_worth(project) - CARD_COST + 0.5))
