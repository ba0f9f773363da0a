"""Whether a player would win if the game ended in this generation, and what would end it."""

from martians_sim.games.terraforming_mars.rules.cards import PLACE, RAISE, Steps
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.state import Player, State, View
from martians_sim.games.terraforming_mars.rules.terms import (
    GREENERY,
    MC,
    OCEAN,
    OCEANS,
    OXYGEN,
    PARAMETERS,
    PLANTS,
)

_TILE_PARAMETERS = {OCEAN: OCEANS, GREENERY: OXYGEN}


def lead(view: View) -> float:
    """The player's VP over the best rival's, once all have spent their money and plants.

    It uses only what everyone can see, so the leader always knows it, and ends the game.
    """
    state = view.state
    totals = [
        score.total + _to_come(state, player)
        for player, score in zip(state.players, scores(state), strict=True)
    ]
    own = totals.pop(view.me.seat)
    return own - max(totals)


def _to_come(state: State, player: Player) -> float:
    rules = state.book.rules
    plants = player.stock[PLANTS] + player.production[PLANTS]
    greeneries: float = plants // rules.plants_per_greenery
    if not player.has_passed:
        greeneries += player.stock[MC] / state.book.purchases["greenery"].price
    return greeneries * (rules.greenery_vp + rules.city_vp)


def steps_to_go(state: State) -> int:
    return sum(map(state.steps_left, range(len(PARAMETERS))))


def would_end(state: State, steps: Steps) -> bool:
    """Whether the steps max every parameter."""
    to_go = list(map(state.steps_left, range(len(PARAMETERS))))
    for verb, what, amount, _ in steps:
        if verb == RAISE:
            to_go[what] -= amount
        elif verb == PLACE and what in _TILE_PARAMETERS:
            to_go[_TILE_PARAMETERS[what]] -= amount
    return max(to_go) <= 0
