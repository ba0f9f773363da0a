"""What staying alive asks: wishes for health, calm, food, air, power and sound parts."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import by_horizon
from martians_sim.games.first_martians.crews.means import is_to_be_raised, way
from martians_sim.games.first_martians.crews.mind import DIPS, FOOD_OUTPUT, OUTPUT, Mind
from martians_sim.games.first_martians.crews.worth import gains_worth, wish, wished, wound_worth
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    broken_count,
    crops,
    is_running,
    next_player,
    productivity,
    stopped,
    yield_of,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, pop, size
from martians_sim.games.first_martians.rules.state import Game


@rule
def weigh_upkeep(game: Game, rules: Rules, mind: Mind) -> None:
    """Each step builds on the worth that those before it have set."""
    _foresee_wounds(game, rules, mind)
    step = mind.weights.morale_step * mind.weights.cheer * min(1, mind.horizon)
    mind.morale_worth = step - wished(mind, q.MORALE, -1.0) / 2
    mind.mark_cost = -rules.mark_morale * mind.morale_worth
    fight, cheapest, dearest, safest = 0.0, 99.0, 0.0, 0
    for seat in range(rules.astronauts):
        worth = min(-wound_worth(rules, mind, seat, 1.0), 20.0)
        fight, dearest = fight + worth, max(dearest, worth)
        if worth < cheapest:
            cheapest, safest = worth, seat
    mean, mind.dearest_wound = fight / rules.astronauts, dearest
    _weigh_stress(game, rules, mind, fight, mean)
    _weigh_food(game, rules, mind, (cheapest + mean) / 2, mean)
    _weigh_facilities(game, rules, mind)
    _weigh_output(game, rules, mind)
    _weigh_raising(game, rules, mind)
    _weigh_stores(game, rules, mind, safest)


@rule
def _foresee_wounds(game: Game, rules: Rules, mind: Mind) -> None:
    seats, sols, weights = rules.astronauts, mind.horizon, mind.weights
    stress_next = game.stress + mind.next_sol[q.STRESS] + weights.fight_margin
    fight_next = sols > 0 and stress_next >= rules.fight_at
    soon = fight_next + max(0.0, -game.food - mind.next_sol[q.FOOD]) / seats
    soon += max(0.0, mind.next_sol[q.WOUND_ALL])

    stress = game.stress + by_horizon(game, rules, mind, q.STRESS)
    fights = stress / (rules.fight_at + weights.fight_overshoot)
    in_all = fights + max(0.0, -game.food - by_horizon(game, rules, mind, q.FOOD)) / seats
    in_all += by_horizon(game, rules, mind, q.WOUND_ALL)
    in_all += by_horizon(game, rules, mind, q.WOUND) / seats
    in_all += weights.dice_wounds * mind.work / seats
    healing = weights.healing_done * mind.styles[mind.style].reach.healing
    in_all -= healing * sols * (1.0 if rules.alike[hub.MED_LAB] & ~stopped(game) else 0.5)
    mind.attrition = max(0.0, in_all) if mind.foresight else weights.unforeseen_wounds
    for seat in range(seats):
        as_first_player = 0.0
        if seat == next_player(game, rules) and sols:
            as_first_player = max(0, -game.morale - game.tokens[seat]) + mind.next_sol[q.WOUND]
        mind.threat[seat] += soon + as_first_player


@rule
def _weigh_stress(game: Game, rules: Rules, mind: Mind, fight: float, wound: float) -> None:
    sols, weights = mind.horizon, mind.weights
    rise = max(1.0, mind.next_sol[q.STRESS])
    to_come = by_horizon(game, rules, mind, q.STRESS)
    fight = (fight + mind.morale_worth) * weights.calm * weights.fight
    mind.stress_worth = weights.stress * fight / (rules.fight_at + rise / 2)
    last_calm = rules.fight_at - 1
    margin = weights.stress_margin * math.sqrt(sols)
    # A fight clears all stress, so relief is wasted if the next sol's comes anyway.
    next_calm = last_calm - rise - weights.fight_margin / 2
    beyond = game.stress - next_calm - mind.styles[mind.style].reach.pace[way(q.STRESS, -1)]
    certainty = max(0.0, min(beyond / weights.fight_certain, 1.0)) * mind.foresight
    hope = 1 - (1 - min(weights.fight_anyway, 1.0)) * certainty
    wish(mind, q.STRESS, last_calm - to_come - margin, -mind.stress_worth * hope)
    wish(mind, q.STRESS, last_calm, -fight * weights.fight_now, 0, False, 1.0)
    if sols:  # putting the next fight off by a sol saves only part of one, but buys time to heal
        excess = max(weights.stress_to_put_off, game.stress - next_calm)
        put_off = hope * weights.fight_put_off * fight / (min(sols, 3) * excess)
        wish(mind, q.STRESS, next_calm, -put_off)

    # A token that is not paid is a wound, unless one reflects.
    token = min(wound, weights.unpaid_token + weights.unpaid_token_wound * wound)
    tokens = token * weights.cheer * min(sols, 4)
    if game.morale == hub.MORALE_MIN and game.stress > next_calm:
        tokens *= weights.morale_at_the_floor
    falls = (game.stress + to_come) / rules.fight_at - by_horizon(game, rules, mind, q.MORALE)
    wish(mind, q.MORALE, 0.0, weights.low_morale * tokens)
    wish(mind, q.MORALE, min(falls, 2.0) * mind.foresight, weights.morale_reserve * tokens)
    mind.base[q.MORALE] += weights.any_morale * weights.cheer * min(sols, 4)


@rule
def _weigh_food(game: Game, rules: Rules, mind: Mind, hunger_now: float, hunger: float) -> None:
    sols, weights = mind.horizon, mind.weights
    hunger_now, hunger = hunger_now * weights.appetite, hunger * weights.appetite
    needed = -by_horizon(game, rules, mind, q.FOOD)
    mind.base[q.FOOD] += weights.any_food * min(1, sols)
    wish(mind, q.FOOD, needed + weights.food_margin * min(sols, 2), weights.hunger_later * hunger)
    wish(mind, q.FOOD, -mind.next_sol[q.FOOD], weights.hunger_next * hunger_now)

    # A portion that is grown saves one in reserve, and a spare one stores half.
    portion = max(wished(mind, q.FOOD, 1.0), -wished(mind, q.FOOD, -1.0))
    mind.portion_worth, eaten = portion, rules.astronauts * rules.portions
    has_room = needed > game.food or game.food < rules.highest[q.FOOD]
    mind.base[FOOD_OUTPUT] = weights.any_harvest * sols * portion * has_room
    missed = max(portion, weights.any_harvest * hunger)
    wish(mind, FOOD_OUTPUT, eaten, weights.needed_harvest * sols * missed, sols)
    is_short = mind.level[FOOD_OUTPUT] + crops(game, rules)[1] < eaten
    harvests = max(0, min(rules.sols - game.sol, sols + 1) - hub.GROWTH_SLOTS + 1)
    each = weights.needed_crop * max(portion, hunger) if is_short else weights.spare_crop * portion
    mind.crop_worth = harvests * each
    left = rules.makers[hub.FOOD]
    while left:
        farm, left = pop(left)
        stake, plants = rules.facilities[farm].level, yield_of(game, rules, farm)
        mind.seedling_worth[farm] += mind.crop_worth
        crop = plants * max(portion, weights.lost_harvest * hunger)
        delay = weights.waiting_seedling * portion + weights.waiting_plant * wished(
            mind, stake, 1.0
        )
        waiting = size(game.seedlings[farm]) * delay
        mind.facility_worth[farm] = crop + waiting
        plant = -wished(mind, stake, -1.0) - wished(mind, FOOD_OUTPUT, -1.0)
        mind.wilt_cost[farm] = 2 * waiting + (
            plant / max(1, sols) * min(sols, 3) if plants else 0.0
        )


@rule
def _weigh_facilities(game: Game, rules: Rules, mind: Mind) -> None:
    weights = mind.weights
    mind.tile_worth = rules.shutdown_stress * mind.stress_worth + weights.tile
    for facility in range(rules.facility_count):
        row = rules.facilities[facility]
        if row.makes == hub.NONE:
            worth = _room_worth(game, mind, row.like)
            worth *= weights.facility * mind.styles[mind.style].reach.is_used[facility]
            has_twin = (
                row.like != hub.NONE
                and rules.alike[row.like] & ~stopped(game) & ~(1 << facility) > 0
            )
            mind.facility_worth[facility] = worth * (weights.second_tile if has_twin else 1.0)
        elif row.makes != hub.FOOD and has(rules.users[0] | rules.users[1], facility):
            is_on = is_running(game, facility)
            made = productivity(game, rules, facility) if is_on else rules.highest[row.level]
            mind.facility_worth[facility] = made * (mind.tile_worth + weights.oxygen_unit)


@rule
def _room_worth(game: Game, mind: Mind, like: int) -> float:
    weights = mind.weights
    if like == hub.CREW_QUARTERS:
        unwinding = weights.crew_quarters_stress * mind.stress_worth
        return weights.crew_quarters * (1 + (game.morale < 0)) + unwinding
    if like == hub.MED_LAB:
        return weights.med_lab + weights.med_lab_wound * min(mind.dearest_wound, 5.0)
    if like == hub.WORKING_BAY:
        return weights.working_bay + weights.working_bay_break * min(broken_count(game), 4)
    sowing = weights.lab_seedling * mind.seedling_worth[hub.FARM] * (game.seeds > 0)
    return (weights.seldom_used + sowing * (like == hub.LAB)) * (like != hub.QUIET_PLACE)


@rule
def _weigh_output(game: Game, rules: Rules, mind: Mind) -> None:
    sols, weights = mind.horizon, mind.weights
    mind.restart_cost = weights.restart * min(1, sols)
    dark_sol = (mind.tile_worth + weights.dark_facility) * weights.upkeep * weights.dark_sol
    for resource in (hub.OXYGEN, hub.ENERGY):
        kind = hub.OXYGEN_FILTER if resource == hub.OXYGEN else hub.ENERGY_CONNECTOR
        mind.base[resource] += weights.any_reserve * weights.thrift * min(1, sols)
        wish(mind, resource, 2.0, weights.low_reserve * weights.thrift * min(1, sols))
        left = rules.makers[hub.FOOD] & game.broken.of_kind[kind]
        while left:
            farm, left = pop(left)
            wish(mind, resource, float(min(sols, 2)), weights.farm_reserve * mind.wilt_cost[farm])

        stake, users = OUTPUT + resource, _users_to_come(game, rules, mind, resource)
        mind.base[stake] = weights.any_output * sols * wished(mind, resource, 1.0)
        restart = mind.restart_cost
        if game.tiles[resource]:
            restart = _worth_of_restarting(game, rules, mind, resource)
        wish(mind, stake, users, max(weights.tile * min(1, sols), dark_sol * sols + restart), sols)
        if mind.level[stake] < users - 3:  # the facilities that matter come next
            wish(mind, stake, users - 3, weights.vital_output * sols, sols)
        for depth in range(1, DIPS if mind.foresight else 0):
            row = (resource * DIPS + depth - 1) * (limits.SOLS + 2) + game.sol
            dark = mind.briefing.dips[row + sols] - mind.briefing.dips[row]
            deeper = mind.briefing.dips[row + sols + limits.SOLS + 2]
            deeper -= mind.briefing.dips[row + limits.SOLS + 2]
            dark = weights.dip * (dark - deeper if depth < DIPS - 1 else dark)
            wish(mind, stake, users + depth, dark * (dark_sol + mind.restart_cost / 2), sols)


@rule
def _adds(game: Game, rules: Rules, facility: int, resource: int) -> int:
    """To what is spare of a resource, once it is raised."""
    is_maker, is_user = has(rules.makers[resource], facility), has(rules.users[resource], facility)
    return (yield_of(game, rules, facility) if is_maker else 0) - is_user


@rule
def _users_to_come(game: Game, rules: Rules, mind: Mind, resource: int) -> int:
    """Those that stand, and any that the mission must raise beyond what it raises to feed them."""
    spare, left = 0, game.unraised
    while left:
        facility, left = pop(left)
        if is_to_be_raised(rules, mind, facility):
            spare += _adds(game, rules, facility, resource)
    return size(rules.users[resource] & ~game.unraised) + max(0, -spare)


@rule
def _weigh_raising(game: Game, rules: Rules, mind: Mind) -> None:
    """What a facility would give and need, and its broken parts."""
    left = game.unraised
    while left:
        facility, left = pop(left)
        row, start = rules.facilities[facility], rules.broken_at_start
        worth = 0.0
        if not is_to_be_raised(rules, mind, facility):  # or they come anyway, and sooner is better
            worth = wished(mind, q.BROKEN_PARTS, count_parts(start, start, 1 << facility))
        for resource in (hub.OXYGEN, hub.ENERGY):
            worth += wished(mind, OUTPUT + resource, _adds(game, rules, facility, resource))
        if row.makes == hub.FOOD:
            worth += wished(mind, FOOD_OUTPUT, yield_of(game, rules, facility))
        mind.base[row.standing] = worth


@rule
def _worth_of_restarting(game: Game, rules: Rules, mind: Mind, resource: int) -> float:
    """What a tile's removal is worth on average, besides its stress, less the pawn it takes."""
    total = 0.0
    for facility in range(rules.facility_count):
        if has(game.tiles[resource], facility):
            total += mind.facility_worth[facility] * mind.horizon + mind.facility_bonus[facility]
    each = total / size(game.tiles[resource]) + wished(mind, q.SHUTDOWN_TILES, -1.0)
    return mind.weights.output_for_restart * each - mind.weights.restart


@rule
def _weigh_stores(game: Game, rules: Rules, mind: Mind, safest: int) -> None:
    sols, weights = mind.horizon, mind.weights
    mind.base[q.EXTRA_PAWNS] += (
        weights.extra_pawn * (1 + weights.extra_pawn_load * mind.load) * sols
    )
    mind.base[q.SPARE_PARTS] += weights.any_spare * weights.thrift * min(sols, 4)
    breaks = by_horizon(game, rules, mind, q.BREAK)
    wish(mind, q.SPARE_PARTS, min(breaks / 2, 2.0), weights.needed_spare * weights.thrift)
    calm_level = hub.CARD_AT - 2 - mind.briefing.track_rise * (sols + 1)
    for block in range(3):
        harm = -gains_worth(game, rules, mind, mind.briefing.card_of[block], game.first_player)
        each = weights.malfunction * max(0.0, harm) / (hub.CARD_AT + 0.5)
        wish(mind, q.TRACK + block, calm_level, -each)
    adventure = mind.briefing.card_of[hub.ADVENTURE_DECK]
    mind.adventure_worth = weights.adventure * gains_worth(game, rules, mind, adventure, safest)
