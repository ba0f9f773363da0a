"""Whether a player would win if the game ended in this generation, and the moves that end it."""

from martians_sim.games.terraforming_mars.rules import legality, moves
from martians_sim.games.terraforming_mars.rules.cards import PLACE, RAISE, Steps
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.state import Player, State, View
from martians_sim.games.terraforming_mars.rules.table import Move
from martians_sim.games.terraforming_mars.rules.terms import (
    GREENERY,
    MC,
    OCEAN,
    OCEANS,
    OXYGEN,
    PARAMETERS,
    PLANTS,
)
from martians_sim.games.terraforming_mars.strategies.lookahead import next_purchase

_TILE_PARAMETERS = {OCEAN: OCEANS, GREENERY: OXYGEN}
_PROJECTS = ("temperature", "greenery", "ocean")
"""The standard project that raises each parameter."""
_NEAR = 6
"""The score is checked before a move only within this many steps of the end."""
_SAFE_LEAD = 3
"""The VP that a rival's hidden cards may add to what `lead` expects."""


def lead(view: View) -> float:
    """The player's VP over the best rival's, once all have spent their money and plants.

    It uses only what everyone can see, so the players never all think that they are behind.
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
    planted = plants // rules.plants_per_greenery * (rules.greenery_vp + rules.city_vp)
    return planted + (0 if player.has_passed else _bought_vp(state, player.stock[MC]))


def _bought_vp(state: State, mc: int) -> float:
    """The VP that this much money buys, as greeneries beside a city."""
    rules = state.book.rules
    return mc / state.book.purchases["greenery"].price * (rules.greenery_vp + rules.city_vp)


def winning_step(view: View) -> Move | None:
    """The next standard project, if the player can buy all the steps left and would then win."""
    state = view.state
    if not (to_go := _steps_to_end(state)):
        return None
    purchases = state.book.purchases
    cost = sum(state.steps_left(each) * purchases[n].price for each, n in enumerate(_PROJECTS))
    if cost > view.me.stock[MC] or not (purchase := next_purchase(view)):
        return None
    move = moves.Buy(purchase)
    is_won = lead(view) + to_go - _bought_vp(state, cost) >= _SAFE_LEAD
    return move if is_won and not move.fault(view) else None


def is_defeat(view: View, move: Move) -> bool:
    """Whether the move may end the game while the player is behind."""
    state, me = view.state, view.me
    if not (to_go := _steps_to_end(state)):
        return False
    match move:
        case moves.Play(card):
            options = legality.expanded_options(state, me, card.effect, card.tags)
        case moves.Use(source):
            options = legality.expanded_options(state, me, me.unused[source])
        case moves.Buy(purchase):
            options = [purchase.steps]
        case _:
            return False
    gain = to_go + (move.card.vp if isinstance(move, moves.Play) else 0)
    return any(_would_end(state, steps) for steps in options) and lead(view) + gain < 0


def _steps_to_end(state: State) -> int:
    """The steps that would end the game, or 0 if that is far off or not for players to decide."""
    to_go = sum(map(state.steps_left, range(len(PARAMETERS))))
    return 0 if to_go > _NEAR or state.book.is_solo or state.is_last_generation else to_go


def _would_end(state: State, steps: Steps) -> bool:
    """Whether the steps max every parameter."""
    to_go = list(map(state.steps_left, range(len(PARAMETERS))))
    for verb, what, amount, _ in steps:
        if verb == RAISE:
            to_go[what] -= amount
        elif verb == PLACE and what in _TILE_PARAMETERS:
            to_go[_TILE_PARAMETERS[what]] -= amount
    return max(to_go) <= 0
