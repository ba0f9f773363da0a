"""Adjusting the habits to the situation, since a crew near death should play differently."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import Context
from martians_sim.games.first_martians.crews.forecast import drift
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

_FAR = 8  # sols: no crew sees a difference beyond these
_FULL_HEALING = 0.5  # wounds for each astronaut and sol


@rule
def suit_the_situation(game: Game, rules: Rules, ctx: Context) -> None:
    """Each situation of `weights.SITUATIONS` holds from not at all, at 0, to in full, at 1."""
    weights, seats, sols = ctx.weights, rules.astronauts, ctx.horizon
    healing, fights = ctx.policies[ctx.policy].healing, ctx.stress_to_come / rules.fight_at
    wounds = drift(ctx, q.WOUNDS, sols) + fights / 2 - healing * sols / 2
    wounds += max(0.0, -game.food - ctx.food_to_come) / seats
    borne = 0.0
    for seat in range(seats):
        borne += game.wounds[seat] / seats
    situations = (
        2 * (borne + wounds * ctx.foresight) / rules.frailest - 1,
        2 * borne / rules.frailest - 0.7,
        1 - healing / _FULL_HEALING,
        3 * fights / max(1, sols) - 0.8,
        (hub.SEATS - seats) / (hub.SEATS - 1),
        (sols - 1) / (_FAR - 1),
        ctx.load,
    )
    for situation in range(len(situations)):
        how_far = max(0.0, min(situations[situation], 1.0))
        factors = weights.situations[situation].habits
        for habit in range(len(factors) if how_far else 0):
            weights.habits[habit] *= 1 + (factors[habit] - 1) * how_far
