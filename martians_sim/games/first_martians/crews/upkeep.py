"""What staying alive asks: wishes for health, calm, food, air, power and sound parts."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import by_horizon
from martians_sim.games.first_martians.crews.mind import DIPS, FOOD_OUTPUT, OUTPUT, Mind
from martians_sim.games.first_martians.crews.worth import gains_worth, wish, wished, wound_worth
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    has,
    is_broken,
    is_running,
    productivity,
    size,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

MORALE_WORTH = 0.7  # of a step, before the mission's wishes


@rule
def weigh_upkeep(game: Game, rules: Rules, mind: Mind) -> None:
    """Each step builds on the worth that those before it have set."""
    _foresee_wounds(game, rules, mind)
    mind.morale_worth = MORALE_WORTH * min(1, mind.horizon) - wished(mind, q.MORALE, -1.0) / 2
    fight, cheapest, dearest, safest = 0.0, 99.0, 0.0, 0
    for seat in range(rules.astronauts):
        worth = min(-wound_worth(rules, mind, seat, 1.0), 20.0)
        fight, dearest = fight + worth, max(dearest, worth)
        if worth < cheapest:
            cheapest, safest = worth, seat
    mean = fight / rules.astronauts
    _weigh_stress(game, rules, mind, fight, mean)
    _weigh_food(game, rules, mind, (cheapest + mean) / 2, mean)
    _weigh_facilities(game, rules, mind, dearest)
    _weigh_output(game, rules, mind)
    _weigh_stores(game, rules, mind, safest)


@rule
def _foresee_wounds(game: Game, rules: Rules, mind: Mind) -> None:
    seats, sols = rules.astronauts, mind.horizon
    fight_next = sols > 0 and game.stress + mind.next_sol[q.STRESS] + 1 >= rules.fight_at
    soon = fight_next + max(0.0, -game.food - mind.next_sol[q.FOOD]) / seats
    soon += max(0.0, mind.next_sol[q.WOUND_ALL])

    fights = (game.stress + by_horizon(game, rules, mind, q.STRESS)) / (rules.fight_at + 2)
    in_all = fights + max(0.0, -game.food - by_horizon(game, rules, mind, q.FOOD)) / seats
    in_all += by_horizon(game, rules, mind, q.WOUND_ALL)
    in_all += by_horizon(game, rules, mind, q.WOUND) / seats
    in_all += 0.08 * mind.work / seats  # from the dice
    in_all -= 0.9 * mind.briefing.healing * sols * (1.0 if is_running(game, hub.MED_LAB) else 0.5)
    mind.attrition = max(0.0, in_all) if mind.habits.foresight else 1.0
    for seat in range(seats):
        as_first_player = 0.0
        if seat == game.sol % seats and sols:
            as_first_player = max(0, -game.morale - game.tokens[seat]) + mind.next_sol[q.WOUND]
        mind.threat[seat] += soon + as_first_player


@rule
def _weigh_stress(game: Game, rules: Rules, mind: Mind, fight: float, wound: float) -> None:
    sols, calm = mind.horizon, mind.habits.calm
    rise = max(1.0, mind.next_sol[q.STRESS])
    to_come = by_horizon(game, rules, mind, q.STRESS)
    fight = (fight + mind.morale_worth) * calm * 0.7
    mind.stress_worth = fight / (rules.fight_at + rise / 2)
    last_calm = rules.fight_at - 1
    wish(mind, q.STRESS, last_calm - to_come - math.sqrt(sols), -mind.stress_worth)
    wish(mind, q.STRESS, last_calm, -fight)
    # Putting the next fight off by a sol saves only part of one, but buys time to heal.
    excess = game.stress + rise + 0.5 - last_calm
    if sols:
        wish(
            mind,
            q.STRESS,
            last_calm - rise - 0.5,
            -fight / (min(sols, 3) * max(3.0, excess)),
        )

    token = min(wound, 0.4 + 0.3 * wound) * calm  # a token not paid is a wound, unless one reflects
    falls = (game.stress + to_come) / rules.fight_at - by_horizon(game, rules, mind, q.MORALE)
    wish(mind, q.MORALE, 0.0, 0.45 * token * min(sols, 4))
    wish(
        mind,
        q.MORALE,
        min(falls, 2.0) * mind.habits.foresight,
        0.2 * token * min(sols, 4),
    )
    mind.base[q.MORALE] += 0.03 * min(sols, 4)


@rule
def _weigh_food(game: Game, rules: Rules, mind: Mind, hunger_now: float, hunger: float) -> None:
    sols = mind.horizon
    needed = -by_horizon(game, rules, mind, q.FOOD)
    mind.base[q.FOOD] += 0.08 * min(1, sols)
    wish(mind, q.FOOD, needed + 0.5 * min(sols, 2), 0.6 * hunger)
    wish(mind, q.FOOD, -mind.next_sol[q.FOOD], 0.35 * hunger_now)

    # A portion that is grown saves one in reserve, and a spare one stores half.
    portion = max(wished(mind, q.FOOD, 1.0), -wished(mind, q.FOOD, -1.0))
    eaten = rules.astronauts * rules.portions
    mind.base[FOOD_OUTPUT] = 0.4 * sols * portion * (needed > game.food or game.food < 5)
    wish(mind, FOOD_OUTPUT, eaten, 0.35 * sols * max(portion, 0.4 * hunger), sols)
    grown = mind.level[FOOD_OUTPUT] + size(game.seedlings)
    harvests = max(0, min(rules.sols - game.sol, sols + 1) - hub.GROWTH_SLOTS + 1)
    mind.crop_worth = harvests * (max(portion, hunger) if grown < eaten else 0.3 * portion)
    mind.seedling_worth += mind.crop_worth

    crop = game.plants * max(portion, 0.6 * hunger)
    waiting = size(game.seedlings) * (0.7 * portion + 0.3 * wished(mind, q.PLANTS, 1.0))
    mind.facility_worth[hub.FARM] = crop + waiting
    plant = -wished(mind, q.PLANTS, -1.0) - wished(mind, FOOD_OUTPUT, -1.0)
    mind.wilt_cost = 2 * waiting + (plant / max(1, sols) * min(sols, 3) if game.plants else 0.0)


@rule
def _weigh_facilities(game: Game, rules: Rules, mind: Mind, dearest_wound: float) -> None:
    mind.tile_worth = rules.shutdown_stress * mind.stress_worth + 0.1
    worth = mind.facility_worth
    worth[hub.CREW_QUARTERS] = 0.5 + 2 * mind.stress_worth + 0.4 * (game.morale < 0)
    worth[hub.MED_LAB] = 0.4 + 0.6 * min(dearest_wound, 5.0)
    worth[hub.CONTROL_CENTER] = 0.12
    worth[hub.GARAGE_HALL], worth[hub.PROBE_BAY] = 0.11, 0.1
    worth[hub.LAB] = 0.1 + 0.3 * mind.seedling_worth * (game.seeds > 0)
    worth[hub.WORKING_BAY] = 0.6 + 0.15 * min(size(game.broken), 4)
    for facility in range(hub.CREW_QUARTERS, hub.FACILITY_COUNT):
        worth[facility] *= 0.55 * mind.briefing.is_used[facility]
    for facility in (hub.OXYGENATOR_1, hub.OXYGENATOR_2):
        made = productivity(game, rules, facility) if is_running(game, facility) else 4
        worth[facility] = made * (mind.tile_worth + 0.8)


@rule
def _weigh_output(game: Game, rules: Rules, mind: Mind) -> None:
    sols, upkeep = mind.horizon, mind.habits.upkeep
    mind.restart_cost = 0.6 * min(1, sols)
    for resource in (hub.OXYGEN, hub.ENERGY):
        kind = hub.OXYGEN_FILTER if resource == hub.OXYGEN else hub.ENERGY_CONNECTOR
        mind.base[resource] += 0.08 * min(1, sols)
        wish(mind, resource, 2.0, 0.2 * min(1, sols))
        if is_broken(game, hub.FARM, kind):
            wish(mind, resource, float(min(sols, 2)), 0.5 * mind.wilt_cost)

        stake, users = OUTPUT + resource, size(hub.USERS[resource])
        dark_sol = (mind.tile_worth + 0.15) * upkeep * 0.55
        mind.base[stake] = 0.4 * sols * wished(mind, resource, 1.0)
        restart = (
            _worth_of_restarting(game, mind, resource)
            if game.tiles[resource]
            else mind.restart_cost
        )
        wish(mind, stake, users, max(0.1 * min(1, sols), dark_sol * sols + restart), sols)
        if mind.level[stake] < users - 3:  # the facilities that matter come next
            wish(mind, stake, users - 3, 0.7 * sols, sols)
        for depth in range(1, DIPS, 1 if mind.habits.foresight else DIPS):
            row = (resource * DIPS + depth - 1) * (limits.SOLS + 2) + game.sol
            dark = mind.briefing.dips[row + sols] - mind.briefing.dips[row]
            deeper = mind.briefing.dips[row + sols + limits.SOLS + 2]
            deeper -= mind.briefing.dips[row + limits.SOLS + 2]
            dark = (dark - deeper if depth < DIPS - 1 else dark) * mind.habits.foresight
            wish(mind, stake, users + depth, dark * (dark_sol + mind.restart_cost / 2), sols)


@rule
def _worth_of_restarting(game: Game, mind: Mind, resource: int) -> float:
    """What a tile's removal is worth on average, besides its stress, less the pawn it takes."""
    total = 0.0
    for facility in range(hub.FACILITY_COUNT):
        if has(game.tiles[resource], facility):
            total += mind.facility_worth[facility] * mind.horizon + mind.facility_bonus[facility]
    return 0.7 * (total / size(game.tiles[resource]) + wished(mind, q.SHUTDOWN_TILES, -1.0)) - 0.5


@rule
def _weigh_stores(game: Game, rules: Rules, mind: Mind, safest: int) -> None:
    sols = mind.horizon
    mind.base[q.EXTRA_PAWNS] += 0.8 * sols
    mind.base[q.SPARE_PARTS] += 0.05 * min(sols, 4)
    breaks = by_horizon(game, rules, mind, q.BREAK)
    wish(mind, q.SPARE_PARTS, min(breaks / 2, 2.0), 0.45 * mind.habits.upkeep)
    for block in range(3):
        harm = -gains_worth(game, rules, mind, mind.briefing.card_of[block], game.first_player)
        to_come = mind.briefing.track_rise * (sols + 1) + 1
        wish(
            mind,
            q.TRACK + block,
            hub.CARD_AT - 1 - to_come,
            -max(0.0, harm) / (hub.CARD_AT + 0.5),
        )
    adventure = mind.briefing.card_of[hub.ADVENTURE_DECK]
    mind.adventure_worth = gains_worth(game, rules, mind, adventure, safest)
