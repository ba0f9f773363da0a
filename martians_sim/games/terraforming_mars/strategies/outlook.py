"""Forecasts how many generations are left, and when each parameter will be maxed."""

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

HORIZON = 15
"""Generations beyond this many make no difference to a decision."""
_NEARLY_MAXED = 4
"""Within this distance of a parameter's goal, every step updates the forecast."""
_MC_PER_STEP = 19
"""The players together buy about one step for each this many M€ that the average one has."""
_GROWTH = (3.5, 0.7, 0.4)
"""What each player adds to M€, heat and plant income in a generation."""


class Outlook(NamedTuple):
    left: int
    """The number of generations after this one."""
    open_for: tuple[int, ...]
    """For each parameter, the generations in which raising it still helps, this one included."""

    def next(self) -> "Outlook":
        return Outlook(self.left - 1, tuple(max(0, each - 1) for each in self.open_for))


def outlook(state: State) -> Outlook:
    most = min(HORIZON, state.book.generations - state.generation)
    return _solo_outlook(state, most) if state.book.is_solo else _multiplayer_outlook(state, most)


def outlook_key(state: State) -> object:
    """A cache key that changes whenever the outlook should be computed again."""
    if state.book.is_solo:
        return outlook(state)
    goals = zip(state.book.goals, state.levels, strict=True)
    return state.generation, [min(_NEARLY_MAXED, goal - level) for goal, level in goals]


def _solo_outlook(state: State, left: int) -> Outlook:
    """The solo outlook. A parameter is closed once expected heat, plants and bonuses max it."""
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


def _multiplayer_outlook(state: State, most: int) -> Outlook:
    players, rules = state.players, state.book.rules
    to_go = [float(state.steps_left(parameter)) for parameter in range(len(PARAMETERS))]
    stocks: list[float] = [sum(each.stock[r] for each in players) for r in (MC, HEAT, PLANTS)]
    income: list[float] = [
        sum(each.tr + each.production[MC] for each in players),
        sum(each.production[HEAT] + each.production[ENERGY] for each in players),
        sum(each.production[PLANTS] for each in players),
    ]
    open_for = [0] * len(to_go)
    for left in range(most + 1):
        open_for = [left + 1 if steps > 0 else n for steps, n in zip(to_go, open_for, strict=True)]
        mc, heat, plants = stocks
        grown = heat / rules.heat_per_step, plants / rules.plants_per_greenery, 0
        to_go = [max(0, steps - free) for steps, free in zip(to_go, grown, strict=True)]
        total, bought = sum(to_go), max(0, mc) / len(players) / _MC_PER_STEP
        if total <= bought + 0.5:
            break
        to_go = [steps * (1 - bought / total) for steps in to_go]
        stocks = income = [n + more * len(players) for n, more in zip(income, _GROWTH, strict=True)]
    return Outlook(left, tuple(open_for))
