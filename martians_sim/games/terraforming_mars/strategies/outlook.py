"""Forecasts how many generations are left, and when each parameter will be maxed."""

from operator import sub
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
_MC_GROWTH, _HEAT_GROWTH, _PLANT_GROWTH = 3.5, 0.7, 0.4
"""What each player adds to M€, heat and plant income in a generation."""


class Outlook(NamedTuple):
    left: int
    """The number of generations after this one."""
    open_for: tuple[int, ...]
    """For each parameter, the generations in which raising it still helps, this one included."""

    def next(self) -> "Outlook":
        return Outlook(self.left - 1, tuple(max(0, each - 1) for each in self.open_for))

    def rounded(self) -> "Outlook":
        """The nearest outlook in which each parameter is either maxed now or open to the end."""
        whole = self.left + 1
        return Outlook(self.left, tuple(whole * (2 * each > whole) for each in self.open_for))


def outlook(state: State, mc_per_step: float) -> Outlook:
    most = min(HORIZON, state.book.generations - state.generation)
    if state.book.is_solo:
        return _solo_outlook(state, most)
    return _multiplayer_outlook(state, most, mc_per_step)


def outlook_key(state: State) -> object:
    """A cache key that changes whenever the outlook should be computed again."""
    if state.book.is_solo:
        return state.generation, outlook(state, 0)
    to_go = list(map(sub, state.book.goals, state.levels))
    if min(to_go) >= _NEARLY_MAXED:
        return state.generation
    if sum(to_go) > _NEARLY_MAXED:
        return state.generation, [min(_NEARLY_MAXED, each) for each in to_go]
    return state.generation, to_go, [each.has_passed for each in state.players]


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


def _multiplayer_outlook(state: State, most: int, mc_per_step: float) -> Outlook:
    players, rules = len(state.players), state.book.rules
    mc = heat = plants = mc_income = heat_income = plant_income = 0.0
    for each in state.players:
        stock, production = each.stock, each.production
        if not each.has_passed:
            mc, heat, plants = mc + stock[MC], heat + stock[HEAT], plants + stock[PLANTS]
        mc_income += each.tr + production[MC]
        heat_income += production[HEAT] + production[ENERGY]
        plant_income += production[PLANTS]
    temperature, oxygen, oceans = map(float, map(state.steps_left, range(len(PARAMETERS))))
    warming = greening = flooding = 0
    for left in range(most + 1):
        warming += temperature > 0
        greening += oxygen > 0
        flooding += oceans > 0
        temperature = max(0, temperature - heat / rules.heat_per_step)
        oxygen = max(0, oxygen - plants / rules.plants_per_greenery)
        total, bought = temperature + oxygen + oceans, max(0, mc) / mc_per_step
        if total <= bought + 0.5:
            break
        share = 1 - bought / total
        temperature, oxygen, oceans = share * temperature, share * oxygen, share * oceans
        mc = mc_income + (left + 1) * players * _MC_GROWTH
        heat = heat_income + (left + 1) * players * _HEAT_GROWTH
        plants = plant_income + (left + 1) * players * _PLANT_GROWTH
    return Outlook(left, (warming, greening, flooding))
