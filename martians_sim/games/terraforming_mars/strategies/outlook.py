"""How long the game, and each parameter, will stay open."""

from typing import NamedTuple

from martians_sim.games.terraforming_mars.rules.state import State
from martians_sim.games.terraforming_mars.rules.terms import (
    ENERGY,
    HEAT,
    MC,
    OXYGEN,
    PARAMETERS,
    PLANTS,
    TEMPERATURE,
)

FARTHEST = 15
"""Generations beyond this many make no difference to a decision."""
_NEARLY_MAXED = 4
"""So close to a parameter's goal, each step counts."""
_MC_PER_STEP = 19
"""The table buys about one step for this much in the average purse, whatever its size."""
_GROWTH = (3.5, 0.7, 0.4)
"""What each player adds to M€, heat and plant income in a generation."""


class Outlook(NamedTuple):
    left: int
    """Generations after this one."""
    open_for: tuple[int, ...]
    """For each parameter, the generations in which raising it still helps, this one included."""

    def next(self) -> "Outlook":
        return Outlook(self.left - 1, tuple(max(0, each - 1) for each in self.open_for))


def outlook(state: State) -> Outlook:
    most = min(FARTHEST, state.book.generations - state.generation)
    return _alone(state, most) if state.book.is_solo else _at_the_pace_of_the_table(state, most)


def stage_of(state: State) -> object:
    """Changes whenever the outlook is worth working out again."""
    if state.book.is_solo:
        return outlook(state)
    goals = zip(state.book.goals, state.levels, strict=True)
    return state.generation, [min(_NEARLY_MAXED, goal - level) for goal, level in goals]


def _alone(state: State, left: int) -> Outlook:
    """A parameter needs no more help once the heat, plants or bonus to finish it are in sight."""
    me, rules = state.players[0], state.book.rules
    heat = me.stock[HEAT] + left * me.production[HEAT]
    if left:
        heat += me.stock[ENERGY] + (left - 1) * me.production[ENERGY]
    plants = me.stock[PLANTS] + left * me.production[PLANTS]
    coming = (
        heat // rules.heat_per_step + state.is_bonus_ahead(OXYGEN),
        plants // rules.plants_per_greenery,
        state.is_bonus_ahead(TEMPERATURE),
    )
    is_open = (state.steps_left(parameter) > steps for parameter, steps in enumerate(coming))
    return Outlook(left, tuple((left + 1) * each for each in is_open))


def _at_the_pace_of_the_table(state: State, most: int) -> Outlook:
    players, rules = state.players, state.book.rules
    to_go = [float(state.steps_left(parameter)) for parameter in range(len(PARAMETERS))]
    means: list[float] = [sum(each.stock[r] for each in players) for r in (MC, HEAT, PLANTS)]
    income: list[float] = [
        sum(each.tr + each.production[MC] for each in players),
        sum(each.production[HEAT] + each.production[ENERGY] for each in players),
        sum(each.production[PLANTS] for each in players),
    ]
    open_for = [0] * len(to_go)
    for left in range(most + 1):
        open_for = [left + 1 if steps > 0 else n for steps, n in zip(to_go, open_for, strict=True)]
        mc, heat, plants = means
        grown = heat / rules.heat_per_step, plants / rules.plants_per_greenery, 0
        to_go = [max(0, steps - free) for steps, free in zip(to_go, grown, strict=True)]
        total, bought = sum(to_go), max(0, mc) / len(players) / _MC_PER_STEP
        if total <= bought + 0.5:
            break
        to_go = [steps * (1 - bought / total) for steps in to_go]
        means = income = [n + more * len(players) for n, more in zip(income, _GROWTH, strict=True)]
    return Outlook(left, tuple(open_for))
