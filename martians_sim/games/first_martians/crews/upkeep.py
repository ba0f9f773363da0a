"""What staying alive asks: wishes for health, calm, food, air, power and sound parts."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import drift, ripening
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.mind import (
    DIPS,
    EXTRA_PAWNS,
    NEVER,
    SURPLUS,
    TOKENS,
    Mind,
)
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
def weigh_wounds(game: Game, rules: Rules, mind: Mind) -> None:
    weights = mind.weights
    _foresee_wounds(game, rules, mind)
    mind.morale_worth = weights.morale_step * weights.cheer * min(1, mind.horizon)
    mind.mark_cost = -rules.mark_morale * mind.morale_worth
    total, cheapest, dearest = 0.0, 99.0, 0.0
    for seat in range(rules.astronauts):
        price_next_wound(rules, mind, seat)
        worth = min(mind.next_wound[seat], 20.0)
        total, cheapest, dearest = total + worth, min(cheapest, worth), max(dearest, worth)
    mind.cheapest_wound, mind.dearest_wound = cheapest, dearest
    mind.mean_wound = total / rules.astronauts


@rule
def weigh_life(game: Game, rules: Rules, mind: Mind) -> None:
    """What leads to wounds. Each step builds on the worth that those before it have set."""
    wound, appetite = mind.mean_wound, mind.weights.appetite
    mind.morale_worth -= wished(mind, q.MORALE, -1.0) / 2
    _weigh_stress(game, rules, mind, wound * rules.astronauts, wound)
    _weigh_food(game, rules, mind, appetite * (mind.cheapest_wound + wound) / 2, appetite * wound)
    _weigh_facilities(game, rules, mind)


@rule
def _foresee_wounds(game: Game, rules: Rules, mind: Mind) -> None:
    seats, sols, weights = rules.astronauts, mind.horizon, mind.weights
    stress_next = game.stress + mind.stress_next + weights.fight_margin
    hunger = max(0.0, -game.food - mind.food_next) / seats
    soon = (sols > 0 and stress_next >= rules.fight_at) + hunger

    in_all = (game.stress + mind.stress_to_come) / (rules.fight_at + weights.fight_overshoot)
    in_all += (max(0.0, -game.food - mind.food_to_come) + weights.dice_wounds * mind.work) / seats
    healing = weights.healing_done * mind.styles[mind.style].healing
    in_all -= healing * sols * (1.0 if rules.alike[hub.MED_LAB] & ~stopped(game) else 0.5)
    for seat in range(seats):
        mind.threat[seat] = soon + max(0.0, drift(mind, q.WOUNDS + seat, 1))
        in_all += drift(mind, q.WOUNDS + seat, sols) / seats
    first = next_player(game, rules)
    mind.threat[first] += max(0, -game.morale - game.tokens[first]) * (sols > 0)
    mind.attrition = max(0.0, in_all) if mind.foresight else weights.unforeseen_wounds

    care = weights.caution * (1.0 if sols else weights.last_sol_wound)
    mind.wound_reach = weights.wound_in_the_end_reach * (1 + weights.wound_spread * sols)
    mind.wound_floor = care * weights.rest * weights.wound
    mind.wound_in_the_end = care * weights.rest * weights.wound_in_the_end * mind.wound_reach
    mind.wound_soon = care * weights.wound_soon * weights.wound_soon_reach


@rule
def _weigh_stress(game: Game, rules: Rules, mind: Mind, fight: float, wound: float) -> None:
    sols, weights = mind.horizon, mind.weights
    rise, to_come = max(1.0, mind.stress_next), mind.stress_to_come
    fight = (fight + mind.morale_worth) * weights.calm * weights.fight
    mind.stress_worth = weights.stress * fight / (rules.fight_at + rise / 2)
    last_calm = rules.fight_at - 1.0
    margin = weights.stress_margin * math.sqrt(sols)
    next_calm = last_calm - rise - weights.fight_margin / 2
    wish(mind, q.STRESS, last_calm - to_come - margin, -mind.stress_worth)
    if sols:  # putting the next fight off by a sol saves only part of one, but buys time to heal
        excess = max(weights.stress_to_put_off, game.stress - next_calm)
        put_off = weights.fight_put_off * fight / (min(sols, 3) * excess)
        wish(mind, q.STRESS, next_calm, -put_off)

    # A token that is not paid is a wound, unless one reflects.
    token = min(wound, weights.unpaid_token + weights.unpaid_token_wound * wound)
    tokens = token * weights.cheer * min(sols, 4)
    falls = (game.stress + to_come) / rules.fight_at - drift(mind, q.MORALE, sols)
    wish(mind, q.MORALE, 0.0, weights.low_morale * tokens)
    wish(mind, q.MORALE, min(falls, 2.0) * mind.foresight, weights.morale_reserve * tokens)
    mind.stakes[q.MORALE].base += weights.any_morale * weights.cheer * min(sols, 4)


@rule
def _weigh_food(game: Game, rules: Rules, mind: Mind, hunger_now: float, hunger: float) -> None:
    sols, weights, harvest = mind.horizon, mind.weights, SURPLUS + q.FOOD
    mind.stakes[q.FOOD].base += weights.any_food * min(1, sols)
    enough = weights.food_margin * min(sols, 2) - mind.food_to_come
    wish(mind, q.FOOD, enough, weights.hunger_later * hunger)
    wish(mind, q.FOOD, -mind.food_next, weights.hunger_next * hunger_now)

    # A portion that is grown saves one in reserve, and a spare one stores half.
    portion = mind.portion_worth = max(wished(mind, q.FOOD, 1.0), -wished(mind, q.FOOD, -1.0))
    mind.stakes[harvest].base = weights.any_harvest * sols * portion
    lacking = max(portion, weights.any_harvest * hunger)
    wish(mind, harvest, 0.0, weights.needed_harvest * sols * lacking)
    is_short = mind.stakes[harvest].level + ripening(game, rules, 0)[0] < 0
    harvests = max(0, min(rules.sols - game.sol, sols + 1) - hub.GROWTH_SLOTS + 1)
    each = weights.needed_crop * max(portion, hunger) if is_short else weights.spare_crop * portion
    mind.crop_worth = harvests * each
    left = rules.makers[hub.FOOD]
    while left:
        farm, left = pop(left)
        stake, plants = rules.facilities[farm].level, yield_of(game, rules, farm)
        plant = -wished(mind, stake, -1.0)
        delay = weights.waiting_plant * max(plant, wished(mind, stake, 1.0))
        delay += weights.waiting_seedling * portion
        waiting = size(game.seedlings[farm]) * delay
        mind.facility_worth[farm] = plants * max(portion, weights.lost_harvest * hunger) + waiting
        plant -= wished(mind, harvest, -1.0)
        mind.wilt_cost[farm] = 2 * waiting + plant / max(1, sols) * min(sols, 3) * (plants > 0)


@rule
def _weigh_facilities(game: Game, rules: Rules, mind: Mind) -> None:
    weights, used = mind.weights, mind.styles[mind.style].used
    mind.tile_worth = rules.shutdown_stress * mind.stress_worth + weights.tile
    mind.restart_cost = weights.restart * min(1, mind.horizon)
    for facility in range(rules.facility_count):
        row = rules.facilities[facility]
        if row.makes == hub.NONE:
            worth = _room_worth(game, mind, row.like)
            worth += weights.own_host * has(mind.briefing.own_hosts, facility)
            if row.like != hub.NONE and rules.alike[row.like] & ~stopped(game) & ~(1 << facility):
                worth *= weights.second_tile
            mind.facility_worth[facility] = worth * weights.facility * has(used, facility)
        elif row.makes != hub.FOOD:
            unit = mind.tile_worth + weights.oxygen_unit
            mind.facility_worth[facility] = yield_of(game, rules, facility) * unit


@rule
def _room_worth(game: Game, mind: Mind, like: int) -> float:
    weights = mind.weights
    if like == hub.CREW_QUARTERS:
        unwinding = weights.crew_quarters_stress * mind.stress_worth
        return weights.crew_quarters * (1 + (game.morale < 0)) + unwinding
    if like == hub.MED_LAB:
        return weights.med_lab + weights.med_lab_wound * min(mind.dearest_wound, 5.0)
    if like == hub.WORKING_BAY:
        broken = min(mind.stakes[q.BROKEN_PARTS].level, 4.0)
        return weights.working_bay + weights.working_bay_break * broken
    if like == hub.CONTROL_CENTER:  # where breaks are prevented
        return weights.seldom_used - weights.control_center * wished(mind, q.BROKEN_PARTS, 1.0)
    return weights.seldom_used * (like != hub.QUIET_PLACE)


@rule
def weigh_supplies(game: Game, rules: Rules, mind: Mind) -> None:
    """Output, reserves, tokens and parts. They are worth what they spare the crew's life."""
    sols, weights = mind.horizon, mind.weights
    for resource in (hub.OXYGEN, hub.ENERGY):
        _weigh_output(game, rules, mind, resource)
    _weigh_tokens(game, rules, mind)
    mind.stakes[q.SPARE_PARTS].base += weights.any_spare * weights.thrift * min(sols, 4)


@rule
def weigh_cards(game: Game, rules: Rules, mind: Mind) -> None:
    weights, digest = mind.weights, mind.briefing
    find_safest(rules, mind)
    calm_level = hub.CARD_AT - 2 - digest.track_rise * (mind.horizon + 1)
    for block in range(3):
        harm = max(0.0, -gains_worth(game, rules, mind, digest.card_of[block], game.first_player))
        wish(mind, q.TRACK + block, calm_level, -weights.malfunction * harm / (hub.CARD_AT + 0.5))
    adventure = gains_worth(game, rules, mind, digest.card_of[hub.ADVENTURE_DECK], mind.safest)
    mind.adventure_worth = weights.adventure * adventure


@rule
def _weigh_output(game: Game, rules: Rules, mind: Mind, resource: int) -> None:
    sols, weights, number = mind.horizon, mind.weights, SURPLUS + resource
    mind.stakes[resource].base += weights.any_reserve * weights.thrift * min(1, sols)
    wish(mind, resource, 2.0, weights.low_reserve * weights.thrift * min(1, sols))
    surplus = mind.stakes[number]
    surplus.base = weights.any_output * sols * wished(mind, resource, 1.0)
    dark_sol = (mind.tile_worth + weights.dark_facility) * weights.upkeep * weights.dark_sol
    restart = _worth_of_restarting(game, mind, resource)
    wish(mind, number, 0.0, max(weights.tile * min(1, sols), dark_sol * sols + restart))
    deeper = 0.0
    for depth in range(DIPS - 1 if mind.foresight else 0, 0, -1):
        row = (resource * DIPS + depth - 1) * (limits.SOLS + 2) + game.sol
        dark = mind.briefing.dips[row + sols] - mind.briefing.dips[row]
        if dark > deeper and surplus.level < depth + 1:
            each = weights.dip * (dark_sol + mind.restart_cost / 2)
            wish(mind, number, float(depth), (dark - deeper) * each)
        deeper = dark


@rule
def _worth_of_restarting(game: Game, mind: Mind, resource: int) -> float:
    """What a tile's removal is worth on average, besides its stress, less the pawn it takes."""
    total, left = 0.0, game.tiles[resource]
    if not left:
        return mind.restart_cost
    while left:
        facility, left = pop(left)
        total += mind.facility_worth[facility] * mind.horizon + mind.facility_bonus[facility]
    each = total / size(game.tiles[resource]) + wished(mind, q.SHUTDOWN_TILES, -1.0)
    return mind.weights.output_for_restart * each - mind.weights.restart


@rule
def _weigh_tokens(game: Game, rules: Rules, mind: Mind) -> None:
    """And extra pawns."""
    sols, weights = mind.horizon, mind.weights
    pawn = weights.extra_pawn * mind.going_rate * (1 + weights.extra_pawn_load * mind.load)
    for seat in range(rules.astronauts):
        mind.stakes[EXTRA_PAWNS + seat].base += pawn * sols
        wish(mind, TOKENS + seat, _SPARE_TOKENS, weights.spare_token * min(1, sols))
    owed, first = -game.morale - drift(mind, q.MORALE, 1), next_player(game, rules)
    if owed > 0 and sols:
        # The mission may spend them, since Reflect can make up for that in the same sol.
        each = weights.owed_token * mind.next_wound[first]
        wish(mind, TOKENS + first, owed, each, 1e6, NEVER - 1)
    for number in range(rules.skills.start, rules.skills.stop if sols else 0):
        if not is_barred(mind, number):
            _weigh_skill(game, rules, mind, rules.actions[number], pawn)


@rule
def _weigh_skill(game: Game, rules: Rules, mind: Mind, skill: Action, pawn: float) -> None:
    """A token is worth a share of the skill that it buys, and morale brings tokens."""
    sols, weights, digest = mind.horizon, mind.weights, mind.briefing
    seat, costs = rules.entries[skill.entry].seat, digest.costs_of[skill.entry]
    if skill.work == Work.SKILL:
        worth = gains_worth(game, rules, mind, digest.gains_of[skill.entry], seat)
        worth = weights.skill_effect * max(0.0, worth)
    else:
        worth = weights.skill_pawn if skill.work == Work.EXTRA_PAWN else weights.skill_reroll
        worth *= pawn * has(mind.mission_types, skill.type)
    for row in range(costs.start, costs.stop):
        if digest.gains[row].stake == TOKENS:
            tokens = -digest.gains[row].amount
            each = (worth + weights.any_skill) / tokens
            wish(mind, TOKENS + seat, tokens * min(sols, weights.skill_stock), each)
            step = weights.morale_token * weights.cheer * min(sols, 6) / rules.astronauts
            mind.stakes[q.MORALE].base += step * each
