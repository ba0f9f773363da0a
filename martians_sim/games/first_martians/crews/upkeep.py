"""Pricing survival: wounds, stress, morale, food, oxygen, energy, tokens and parts."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import (
    DIPS,
    EXTRA_PAWNS,
    NEVER,
    SURPLUS,
    TOKENS,
    Context,
)
from martians_sim.games.first_martians.crews.forecast import drift, ripening
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.worth import (
    find_safest,
    gains_worth,
    price_next_wound,
    wish,
    wished,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import next_player, stopped, yield_of
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Action, Rules
from martians_sim.games.first_martians.rules.sets import has, pop, size
from martians_sim.games.first_martians.rules.state import Game

_SPARE_TOKENS = 4.0


@rule
def weigh_wounds(game: Game, rules: Rules, ctx: Context) -> None:
    weights = ctx.weights
    _foresee_wounds(game, rules, ctx)
    ctx.morale_worth = weights.morale_step * weights.cheer * min(1, ctx.horizon)
    ctx.mark_cost = -rules.mark_morale * ctx.morale_worth
    total, cheapest, dearest = 0.0, 99.0, 0.0
    for seat in range(rules.astronauts):
        price_next_wound(rules, ctx, seat)
        worth = min(ctx.next_wound[seat], 20.0)
        total, cheapest, dearest = total + worth, min(cheapest, worth), max(dearest, worth)
    ctx.cheapest_wound, ctx.dearest_wound = cheapest, dearest
    ctx.mean_wound = total / rules.astronauts


@rule
def weigh_life(game: Game, rules: Rules, ctx: Context) -> None:
    """Price what leads to wounds. Each step uses the prices that those before it have set."""
    wound, appetite = ctx.mean_wound, ctx.weights.appetite
    ctx.morale_worth -= wished(ctx, q.MORALE, -1.0) / 2
    _weigh_stress(game, rules, ctx, wound * rules.astronauts, wound)
    _weigh_food(game, rules, ctx, appetite * (ctx.cheapest_wound + wound) / 2, appetite * wound)
    _weigh_facilities(game, rules, ctx)


@rule
def _foresee_wounds(game: Game, rules: Rules, ctx: Context) -> None:
    seats, sols, weights = rules.astronauts, ctx.horizon, ctx.weights
    stress_next = game.stress + ctx.stress_next + weights.fight_margin
    hunger = max(0.0, -game.food - ctx.food_next) / seats
    soon = (sols > 0 and stress_next >= rules.fight_at) + hunger

    in_all = (game.stress + ctx.stress_to_come) / (rules.fight_at + weights.fight_overshoot)
    in_all += (max(0.0, -game.food - ctx.food_to_come) + weights.dice_wounds * ctx.work) / seats
    healing = weights.healing_done * ctx.policies[ctx.policy].healing
    in_all -= healing * sols * (1.0 if rules.alike[hub.MED_LAB] & ~stopped(game) else 0.5)
    for seat in range(seats):
        ctx.threat[seat] = soon + max(0.0, drift(ctx, q.WOUNDS + seat, 1))
        in_all += drift(ctx, q.WOUNDS + seat, sols) / seats
    first = next_player(game, rules)
    ctx.threat[first] += max(0, -game.morale - game.tokens[first]) * (sols > 0)
    ctx.attrition = max(0.0, in_all) if ctx.foresight else weights.unforeseen_wounds

    care = weights.caution * (1.0 if sols else weights.last_sol_wound)
    ctx.wound_reach = weights.wound_in_the_end_reach * (1 + weights.wound_spread * sols)
    ctx.wound_floor = care * weights.rest * weights.wound
    ctx.wound_in_the_end = care * weights.rest * weights.wound_in_the_end * ctx.wound_reach
    ctx.wound_soon = care * weights.wound_soon * weights.wound_soon_reach


@rule
def _weigh_stress(game: Game, rules: Rules, ctx: Context, fight: float, wound: float) -> None:
    sols, weights = ctx.horizon, ctx.weights
    rise, to_come = max(1.0, ctx.stress_next), ctx.stress_to_come
    fight = (fight + ctx.morale_worth) * weights.calm * weights.fight
    ctx.stress_worth = weights.stress * fight / (rules.fight_at + rise / 2)
    last_calm = rules.fight_at - 1.0
    margin = weights.stress_margin * math.sqrt(sols)
    next_calm = last_calm - rise - weights.fight_margin / 2
    wish(ctx, q.STRESS, last_calm - to_come - margin, -ctx.stress_worth)
    if sols:  # putting the next fight off by a sol saves only part of one, but buys time to heal
        excess = max(weights.stress_to_put_off, game.stress - next_calm)
        put_off = weights.fight_put_off * fight / (min(sols, 3) * excess)
        wish(ctx, q.STRESS, next_calm, -put_off)

    # A token that is not paid is a wound, unless one reflects.
    token = min(wound, weights.unpaid_token + weights.unpaid_token_wound * wound)
    tokens = token * weights.cheer * min(sols, 4)
    falls = (game.stress + to_come) / rules.fight_at - drift(ctx, q.MORALE, sols)
    wish(ctx, q.MORALE, 0.0, weights.low_morale * tokens)
    wish(ctx, q.MORALE, min(falls, 2.0) * ctx.foresight, weights.morale_reserve * tokens)
    ctx.variables[q.MORALE].base += weights.any_morale * weights.cheer * min(sols, 4)


@rule
def _weigh_food(game: Game, rules: Rules, ctx: Context, hunger_now: float, hunger: float) -> None:
    sols, weights, harvest = ctx.horizon, ctx.weights, SURPLUS + q.FOOD
    ctx.variables[q.FOOD].base += weights.any_food * min(1, sols)
    enough = weights.food_margin * min(sols, 2) - ctx.food_to_come
    wish(ctx, q.FOOD, enough, weights.hunger_later * hunger)
    wish(ctx, q.FOOD, -ctx.food_next, weights.hunger_next * hunger_now)

    # A portion that is grown saves one in reserve, and a spare one stores half.
    portion = ctx.portion_worth = max(wished(ctx, q.FOOD, 1.0), -wished(ctx, q.FOOD, -1.0))
    ctx.variables[harvest].base = weights.any_harvest * sols * portion
    lacking = max(portion, weights.any_harvest * hunger)
    wish(ctx, harvest, 0.0, weights.needed_harvest * sols * lacking)
    is_short = ctx.variables[harvest].level + ripening(game, rules, 0)[0] < 0
    harvests = max(0, min(rules.sols - game.sol, sols + 1) - hub.GROWTH_SLOTS + 1)
    each = weights.needed_crop * max(portion, hunger) if is_short else weights.spare_crop * portion
    ctx.crop_worth = harvests * each
    left = rules.makers[hub.FOOD]
    while left:
        farm, left = pop(left)
        variable, plants = rules.facilities[farm].level, yield_of(game, rules, farm)
        plant = -wished(ctx, variable, -1.0)
        delay = weights.waiting_plant * max(plant, wished(ctx, variable, 1.0))
        delay += weights.waiting_seedling * portion
        waiting = size(game.seedlings[farm]) * delay
        ctx.facility_worth[farm] = plants * max(portion, weights.lost_harvest * hunger) + waiting
        plant -= wished(ctx, harvest, -1.0)
        ctx.wilt_cost[farm] = 2 * waiting + plant / max(1, sols) * min(sols, 3) * (plants > 0)


@rule
def _weigh_facilities(game: Game, rules: Rules, ctx: Context) -> None:
    weights, used = ctx.weights, ctx.policies[ctx.policy].used
    ctx.tile_worth = rules.shutdown_stress * ctx.stress_worth + weights.tile
    ctx.restart_cost = weights.restart * min(1, ctx.horizon)
    for facility in range(rules.facility_count):
        row = rules.facilities[facility]
        if row.makes == hub.NONE:
            worth = _room_worth(game, ctx, row.like)
            worth += weights.own_host * has(ctx.domain.own_hosts, facility)
            if row.like != hub.NONE and rules.alike[row.like] & ~stopped(game) & ~(1 << facility):
                worth *= weights.second_tile
            ctx.facility_worth[facility] = worth * weights.facility * has(used, facility)
        elif row.makes != hub.FOOD:
            unit = ctx.tile_worth + weights.oxygen_unit
            ctx.facility_worth[facility] = yield_of(game, rules, facility) * unit


@rule
def _room_worth(game: Game, ctx: Context, like: int) -> float:
    weights = ctx.weights
    if like == hub.CREW_QUARTERS:
        unwinding = weights.crew_quarters_stress * ctx.stress_worth
        return weights.crew_quarters * (1 + (game.morale < 0)) + unwinding
    if like == hub.MED_LAB:
        return weights.med_lab + weights.med_lab_wound * min(ctx.dearest_wound, 5.0)
    if like == hub.WORKING_BAY:
        broken = min(ctx.variables[q.BROKEN_PARTS].level, 4.0)
        return weights.working_bay + weights.working_bay_break * broken
    if like == hub.CONTROL_CENTER:  # where breaks are prevented
        return weights.seldom_used - weights.control_center * wished(ctx, q.BROKEN_PARTS, 1.0)
    return weights.seldom_used * (like != hub.QUIET_PLACE)


@rule
def weigh_supplies(game: Game, rules: Rules, ctx: Context) -> None:
    """Price output, reserves, tokens and parts, by the harm that they prevent."""
    sols, weights = ctx.horizon, ctx.weights
    for resource in (hub.OXYGEN, hub.ENERGY):
        _weigh_output(game, rules, ctx, resource)
    _weigh_tokens(game, rules, ctx)
    ctx.variables[q.SPARE_PARTS].base += weights.any_spare * weights.thrift * min(sols, 4)


@rule
def weigh_cards(game: Game, rules: Rules, ctx: Context) -> None:
    weights, domain = ctx.weights, ctx.domain
    find_safest(rules, ctx)
    calm_level = hub.CARD_AT - 2 - domain.track_rise * (ctx.horizon + 1)
    for block in range(3):
        harm = max(0.0, -gains_worth(game, rules, ctx, domain.card_of[block], game.first_player))
        wish(ctx, q.TRACK + block, calm_level, -weights.malfunction * harm / (hub.CARD_AT + 0.5))
    adventure = gains_worth(game, rules, ctx, domain.card_of[hub.ADVENTURE_DECK], ctx.safest)
    ctx.adventure_worth = weights.adventure * adventure


@rule
def _weigh_output(game: Game, rules: Rules, ctx: Context, resource: int) -> None:
    sols, weights, number = ctx.horizon, ctx.weights, SURPLUS + resource
    ctx.variables[resource].base += weights.any_reserve * weights.thrift * min(1, sols)
    wish(ctx, resource, 2.0, weights.low_reserve * weights.thrift * min(1, sols))
    surplus = ctx.variables[number]
    surplus.base = weights.any_output * sols * wished(ctx, resource, 1.0)
    dark_sol = (ctx.tile_worth + weights.dark_facility) * weights.upkeep * weights.dark_sol
    restart = _worth_of_restarting(game, ctx, resource)
    wish(ctx, number, 0.0, max(weights.tile * min(1, sols), dark_sol * sols + restart))
    deeper = 0.0
    for depth in range(DIPS - 1 if ctx.foresight else 0, 0, -1):
        row = (resource * DIPS + depth - 1) * (limits.SOLS + 2) + game.sol
        dark = ctx.domain.dips[row + sols] - ctx.domain.dips[row]
        if dark > deeper and surplus.level < depth + 1:
            each = weights.dip * (dark_sol + ctx.restart_cost / 2)
            wish(ctx, number, float(depth), (dark - deeper) * each)
        deeper = dark


@rule
def _worth_of_restarting(game: Game, ctx: Context, resource: int) -> float:
    """What a tile's removal is worth on average, besides its stress, less the pawn it takes."""
    total, left = 0.0, game.tiles[resource]
    if not left:
        return ctx.restart_cost
    while left:
        facility, left = pop(left)
        total += ctx.facility_worth[facility] * ctx.horizon + ctx.facility_bonus[facility]
    each = total / size(game.tiles[resource]) + wished(ctx, q.SHUTDOWN_TILES, -1.0)
    return ctx.weights.output_for_restart * each - ctx.weights.restart


@rule
def _weigh_tokens(game: Game, rules: Rules, ctx: Context) -> None:
    """Price morale tokens and extra pawns."""
    sols, weights = ctx.horizon, ctx.weights
    pawn = weights.extra_pawn * ctx.going_rate * (1 + weights.extra_pawn_load * ctx.load)
    for seat in range(rules.astronauts):
        ctx.variables[EXTRA_PAWNS + seat].base += pawn * sols
        wish(ctx, TOKENS + seat, _SPARE_TOKENS, weights.spare_token * min(1, sols))
    owed, first = -game.morale - drift(ctx, q.MORALE, 1), next_player(game, rules)
    if owed > 0 and sols:
        # The mission may spend them, since Reflect can make up for that in the same sol.
        each = weights.owed_token * ctx.next_wound[first]
        wish(ctx, TOKENS + first, owed, each, 1e6, NEVER - 1)
    for number in range(rules.skills.start, rules.skills.stop if sols else 0):
        if not is_barred(ctx, number):
            _weigh_skill(game, rules, ctx, rules.actions[number], pawn)


@rule
def _weigh_skill(game: Game, rules: Rules, ctx: Context, skill: Action, pawn: float) -> None:
    """A token is worth a share of the skill that it buys, and morale brings tokens."""
    sols, weights, domain = ctx.horizon, ctx.weights, ctx.domain
    seat, costs = rules.entries[skill.entry].seat, domain.costs_of[skill.entry]
    if skill.work == Work.SKILL:
        worth = gains_worth(game, rules, ctx, domain.gains_of[skill.entry], seat)
        worth = weights.skill_effect * max(0.0, worth)
    else:
        worth = weights.skill_pawn if skill.work == Work.EXTRA_PAWN else weights.skill_reroll
        worth *= pawn * has(ctx.mission_types, skill.type)
    for row in range(costs.start, costs.stop):
        if domain.gains[row].variable == TOKENS:
            tokens = -domain.gains[row].amount
            each = (worth + weights.any_skill) / tokens
            wish(ctx, TOKENS + seat, tokens * min(sols, weights.skill_stock), each)
            step = weights.morale_token * weights.cheer * min(sols, 6) / rules.astronauts
            ctx.variables[q.MORALE].base += step * each
