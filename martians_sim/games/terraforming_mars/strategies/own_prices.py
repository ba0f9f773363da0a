"""Adjusts a typical player's prices to one player's position, at this moment."""

import math

from martians_sim.games.terraforming_mars.rules.cards import (
    PLACE,
    PRODUCE,
    RAISE,
    RATING,
    STOCK,
)
from martians_sim.games.terraforming_mars.rules.scoring import MILESTONE_THINGS
from martians_sim.games.terraforming_mars.rules.state import State, View
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    CITY,
    GREENERY,
    HEAT,
    MC,
    OCEAN,
    OCEANS,
    OXYGEN,
    SCIENCE,
    SPACE,
    SPECIAL,
    STEEL,
    STEP_SIZES,
    TEMPERATURE,
    TITANIUM,
)
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel, Prices
from martians_sim.games.terraforming_mars.strategies.races import (
    EFFORTS,
    award_advantage,
    milestone_share,
)
from martians_sim.games.terraforming_mars.strategies.sites import best_site

_CLEAR_LEAD = 8
"""A lead of this many VP gives most of the wish to hurry or delay."""
_AWARD_STEPS = {
    "landlord": [(PLACE, GREENERY), (PLACE, CITY), (PLACE, SPECIAL)],
    "banker": [(PRODUCE, MC)],
    "scientist": [(PLACE, SCIENCE)],
    "thermalist": [(PRODUCE, HEAT)],
    "miner": [(PRODUCE, STEEL), (PRODUCE, TITANIUM)],
}

Rows = dict[int, list[float]]


def own_prices(view: View, model: PriceModel, prices: Prices, lead: float) -> PriceList:
    """The prices, in which the row for tiles also has a price for each tag."""
    typical = prices.now.steps
    rows = {verb: list(typical[verb]) for verb in (STOCK, PRODUCE, RATING, RAISE, PLACE)}
    _metals(rows, view, model, prices)
    _sites(rows, view, model, prices)
    _track_bonuses(rows, view, model, prices)
    if not model.book.is_solo:
        _races(rows, view, model, prices, lead)
    return PriceList(prices.now.vp, [rows.get(verb, row) for verb, row in enumerate(typical)])


def _metals(rows: Rows, view: View, model: PriceModel, prices: Prices) -> None:
    """A metal's price falls as the player's supply exceeds what cards will cost."""
    me, rules = view.me, model.book.rules
    for metal, tag, worth, usual in (
        (STEEL, BUILDING, me.steel_worth, rules.steel_worth),
        (TITANIUM, SPACE, me.titanium_worth, rules.titanium_worth),
    ):
        supply = worth * (me.production[metal] + me.stock[metal] / (prices.outlook.left + 1))
        demand = model.averages.cost * model.averages.rates[tag] + 0.1
        share = min(1, max(0.2, 1.5 - supply / demand)) * worth / usual
        rows[STOCK][metal] *= share
        rows[PRODUCE][metal] *= share


def _sites(rows: Rows, view: View, model: PriceModel, prices: Prices) -> None:
    tiles, weights = rows[PLACE], model.weights
    point = prices.now.vp * model.book.rules.city_vp
    for tile, typical in (
        (GREENERY, weights.site + weights.cities_by_greenery * point),
        (CITY, tiles[CITY]),
    ):
        if legal := view.state.board.legal(tile, view.me.beside_tiles):
            _, best = best_site(view, model, prices, tile, legal)
            tiles[tile] += weights.best_site * (best - typical)


def _track_bonuses(rows: Rows, view: View, model: PriceModel, prices: Prices) -> None:
    """A step gains the bonus that it reaches (TM-10), and loses by leaving one to a rival."""
    rules, typical = model.book.rules, prices.now.steps
    shares = {1: 1, 2: 0 if model.book.is_solo else -model.weights.set_up}
    for parameter, steps, level in steps_to_bonus(view.state):
        bonus = typical[RAISE][TEMPERATURE]
        if parameter == TEMPERATURE:
            bonus = rules.heat_bonus_at.count(level) * typical[PRODUCE][HEAT]
            bonus += (level == rules.ocean_bonus_at) * typical[PLACE][OCEAN]
        _add_to_step(rows, parameter, shares[steps] * bonus)


def steps_to_bonus(state: State) -> list[tuple[int, int, int]]:
    """Each bonus that is one or two steps off: its parameter, the steps, and its level."""
    rules, found = state.book.rules, []
    for steps in (1, 2):
        level = state.levels[TEMPERATURE] + steps * STEP_SIZES[TEMPERATURE]
        if (
            level == rules.ocean_bonus_at or level in rules.heat_bonus_at
        ) and level <= rules.max_temperature:
            found.append((TEMPERATURE, steps, level))
        level = state.levels[OXYGEN] + steps
        if level == rules.temperature_bonus_at <= rules.max_oxygen:
            found.append((OXYGEN, steps, level))
    return found


def _races(rows: Rows, view: View, model: PriceModel, prices: Prices, lead: float) -> None:
    """Add what helps towards milestones and funded awards, and towards a timely end."""
    state, weights, vp = view.state, model.weights, prices.now.vp
    figures = model.book.milestones
    step = (weights.hurry if lead > 0 else weights.delay) * math.tanh(lead / _CLEAR_LEAD)
    if len(state.milestones) < figures.limit:
        prize = max(0, figures.vp * vp * (1 + model.opponent_weight) - figures.cost)
        for name in EFFORTS:
            if name not in state.milestones:
                gain = prize * milestone_share(view, name, weights)
                if name in MILESTONE_THINGS:
                    rows[PLACE][MILESTONE_THINGS[name]] += gain
                else:
                    rows[RATING][0] += gain
                    step += gain
    for parameter in (TEMPERATURE, OXYGEN, OCEANS):
        if step and state.steps_left(parameter):
            _add_to_step(rows, parameter, step)
    for award in state.awards:
        before, after = (
            award_advantage(view, award, prices.outlook.left, weights, n) for n in (0, 1)
        )
        for verb, what in _AWARD_STEPS[award]:
            rows[verb][what] += weights.award_lead * vp * (after - before)


def _add_to_step(rows: Rows, parameter: int, amount: float) -> None:
    if parameter != OCEANS:
        rows[RAISE][parameter] += amount
    if parameter != TEMPERATURE:
        rows[PLACE][OCEAN if parameter == OCEANS else GREENERY] += amount
