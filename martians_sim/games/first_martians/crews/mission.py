"""What the mission asks: objectives to meet, losses to hold off, and the threshold."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import drift, foresee_life, shortfall, sign_of
from martians_sim.games.first_martians.crews.goals import draft, need, pursue, sols_to_go, work_back
from martians_sim.games.first_martians.crews.means import opening, relax
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Mind, Operator
from martians_sim.games.first_martians.crews.moods import suit_the_situation
from martians_sim.games.first_martians.crews.upkeep import weigh_wounds
from martians_sim.games.first_martians.crews.wishing import Purpose, grant, press
from martians_sim.games.first_martians.crews.worth import wish, wished
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, owners, pop
from martians_sim.games.first_martians.rules.state import Game

SHORT_SIGHT = 3  # the sols that a crew without foresight thinks about


@rule
def weigh_mission(game: Game, rules: Rules, mind: Mind) -> None:
    """Wish for what the mission needs, and set the horizon by how long that will take."""
    digest, weights = mind.briefing, mind.weights
    _pursue_objectives(game, rules, mind)
    for row in range(digest.losses.start, digest.losses.stop):
        _hold_off(game, rules, mind, digest.operators[digest.lists[row]])
    if rules.threshold != hub.NONE:  # this sol's Malfunction phase is still to come
        terms = draft(mind, rules.sols, 0, rules.sols, weights.threshold_rate, False)
        margin = weights.breaks_this_sol * mind.stakes[q.BROKEN_PARTS].drift * mind.foresight
        need(mind, terms, 2 * q.BROKEN_PARTS + 1, margin - rules.threshold, False)
    work_back(game, rules, mind)

    _set_the_pace(game, rules, mind)
    foresee_life(game, rules, mind)
    suit_the_situation(game, rules, mind)
    weigh_wounds(game, rules, mind)
    mind.going_rate = 1 + weights.pawn_for_wound * mind.mean_wound * mind.load
    mind.pawn_worth = weights.mission_pawn + weights.mission_load * mind.load * mind.load
    mind.pawn_worth *= weights.drive * mind.going_rate
    grant(game, rules, mind, 1, 0, Purpose.SAFETY)
    mind.sol_cost = _cost_of_a_sol(game, rules, mind)
    grant(game, rules, mind, 1, 0, Purpose.GOAL)
    if mind.foresight:
        press(game, rules, mind)
    damaged = owners(game.broken, game.broken) if rules.threshold != hub.NONE else 0
    while damaged:  # a shut-down facility cannot be repaired (P8)
        facility, damaged = pop(damaged)
        broken = count_parts(game.broken, game.broken, 1 << facility)
        mind.facility_bonus[facility] += weights.hidden_break * broken


@rule
def _set_the_pace(game: Game, rules: Rules, mind: Mind) -> None:
    """Aim to win as soon as the work allows. More sols on the calendar are no reason to dawdle."""
    weights = mind.weights
    soonest = game.sol - 1 + max(1, math.ceil(max(mind.length, mind.goal_work / mind.pawns)))
    leeway = weights.leeway + weights.leeway_share * (soonest - game.sol)
    leeway = min(leeway, soonest - mind.earliest)
    mind.finish = max(mind.earliest, soonest + (int(leeway) if soonest > game.sol else 0))
    sols = min(mind.finish, rules.sols) - game.sol + 1
    mind.load = min(1.0, mind.work / (mind.pawns * sols)) * mind.foresight
    is_before_production = mind.horizon - (rules.sols - game.sol)
    mind.horizon = min(mind.horizon, sols_to_go(mind) + is_before_production)
    if not mind.foresight:
        mind.horizon, mind.finish = min(mind.horizon, SHORT_SIGHT), rules.sols


@rule
def _cost_of_a_sol(game: Game, rules: Rules, mind: Mind) -> float:
    """In wounds, and in all that drifts towards a loss. It is none if the crew must wait anyway."""
    if game.sol + mind.length - 1 <= mind.earliest or not mind.foresight:
        return 0.0
    wounds = mind.stress_next / rules.fight_at + drift(mind, q.WOUNDS, 1)
    wounds = wounds * rules.astronauts + max(0.0, -mind.food_next)
    cost = mind.weights.sol_wounds * mind.mean_wound * wounds
    for index in range(1, mind.need_count):
        each = mind.needs[index]
        if not (each.is_goal or each.tail):
            worn = min(0.0, sign_of(each.way) * drift(mind, each.way >> 1, 1))
            cost += mind.weights.sol_wear * worn * wished(mind, each.way >> 1, -sign_of(each.way))
    return mind.weights.haste * cost


@rule
def _nearest(game: Game, rules: Rules, mind: Mind, objective: int) -> int:
    """The operator by which an objective is easiest to meet, or NONE if nobody can."""
    rows, best, least = mind.briefing.objectives[objective], hub.NONE, math.inf
    for row in range(rows.start, rows.stop):
        number, pawns = mind.briefing.lists[row], 0.0
        if rows.stop - rows.start > 1:
            relax(game, rules, mind)
            pawns = opening(mind, mind.briefing.operators[number], 1.0)[0]
        if pawns < least:
            best, least = number, pawns
    return best


@rule
def easiest_route(game: Game, rules: Rules, mind: Mind) -> tuple[int, float]:
    """The objectives of the playbook's route, or else of the one that takes fewest pawns."""
    relax(game, rules, mind)
    best, lowest, weights = rules.routes[0], math.inf, mind.weights
    for route in range(rules.route_count):
        pawns, late, left = 0.0, 0.0, rules.routes[route] & ~game.objectives_met
        while left:
            objective, left = pop(left)
            number = _nearest(game, rules, mind, objective)
            goal = mind.briefing.operators[number]
            work, sols = opening(mind, goal, 1.0) if number != hub.NONE else (OUT_OF_REACH, 0.0)
            pawns += work
            late = max(late, game.sol - 1 + sols - min(goal.last_sol, rules.sols))
        price = (1 + pawns) * (1 + weights.late_route * late + weights.hopeless * (late > 0))
        if route == mind.styles[mind.style].route and pawns < OUT_OF_REACH:
            price -= OUT_OF_REACH**2
        if price < lowest and not rules.routes[route] & game.objectives_missed:
            best, lowest = rules.routes[route], price
    return best, lowest


@rule
def _pursue_objectives(game: Game, rules: Rules, mind: Mind) -> None:
    mind.earliest = 0 if rules.mandatory else rules.sols
    left = easiest_route(game, rules, mind)[0] if rules.route_count > 1 else rules.routes[0]
    while left:
        objective, left = pop(left)
        entry = rules.entries[rules.objectives.start + objective]
        number = _nearest(game, rules, mind, objective)
        if number != hub.NONE and (entry.keep or not has(game.objectives_met, objective)):
            goal = mind.briefing.operators[number]
            mind.earliest = max(mind.earliest, min(goal.first_sol, rules.sols))
            due = min(goal.last_sol, entry.sol if entry.sol >= game.sol else rules.sols)
            # A level that is judged later must allow for what wears it down until then.
            until = due if entry.keep else goal.first_sol
            pursue(mind, draft(mind, due, 0, until, 1.0, True), goal, 1.0)


@rule
def guard(mind: Mind, operator: Operator) -> tuple[int, float]:
    """Of the condition that is furthest from holding: the way from it, and where it fails."""
    way, safe, widest = hub.NONE, 0.0, -math.inf
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        margin = shortfall(mind, term, 1.0)
        if margin > widest:
            way, safe, widest = term.way ^ 1, 1 - term.amount, margin
    return way, safe


@rule
def _hold_off(game: Game, rules: Rules, mind: Mind, loss: Operator) -> None:
    way, safe = guard(mind, loss)
    opens, closes = loss.first_sol, min(loss.last_sol, rules.sols)
    if way == hub.NONE or game.sol > closes or opens > rules.sols:
        return
    stake, sign, weights = way >> 1, sign_of(way), mind.weights
    drain = max(0.0, -sign * drift(mind, stake, 1))
    if game.sol >= opens:
        wish(mind, stake, sign * safe, sign * 3 * weights.death)
    if opens - 1 <= game.sol < closes:
        margin = weights.loss_margin * weights.wariness
        wish(mind, stake, sign * (safe + 1 + drain), sign * margin)
    terms = draft(mind, max(opens, closes), 0, closes, weights.loss_rate * weights.wariness, False)
    need(mind, terms, way, safe + weights.loss_reserve * (game.sol < closes), False)
