"""How a card's action or choice is rated, both in a projection and in the game."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules.cards import GIVE, HOLD, STOCK, Effect, Steps
from martians_sim.games.terraforming_mars.rules.state import Played, Player
from martians_sim.games.terraforming_mars.rules.terms import MC
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList

_HOARDED = 0.95
"""Resources on a card are better spent than hoarded, so they count for a little less."""
BARELY = 1e-6
"""The worth of what only helps another card: better than nothing, and worse than any gain."""


def option_worth(me: Player, source: Played, steps: Steps, prices: PriceList) -> float:
    worth, rows = 0.0, prices.steps
    for verb, what, amount, _ in steps:
        if verb == HOLD:
            worth += amount * (_HOARDED * prices.held(source.card) or BARELY)
        elif verb == GIVE:
            homes = (each for each in me.holders if each.card.holds == what and each is not source)
            worth += amount * max((prices.held(each.card) for each in homes), default=0)
        else:
            worth += amount * rows[verb][what]
    return worth


def best_home(cards: Sequence[Played | None], prices: PriceList, left: int) -> Played | None:
    """The card to add resources to. One that can spend no more counts only for its VP."""

    def worth(played: Played | None) -> float:
        if played is None:
            return 0
        card = played.card
        if card.action and 0 < (left + 1) * spent(card.action, HOLD, 0) <= played.resources:
            return prices.vp / card.vp_per_resources if card.vp_per_resources else 0
        return prices.held(card)

    return max(cards, key=worth)


def spent(effect: Effect, verb: int, what: int) -> int:
    """The most of something that any option takes."""
    taken = (-s.amount for steps in effect.options for s in steps if s[:2] == (verb, what))
    return max((0, *taken))


def needs_supplies(action: Effect) -> bool:
    """Whether it spends anything but M€. Such an action waits for those that may supply it."""
    for steps in action.options:
        for verb, what, amount, _ in steps:
            if amount < 0 and (verb, what) != (STOCK, MC):
                return True
    return False
