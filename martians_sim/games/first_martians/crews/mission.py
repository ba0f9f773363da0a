"""What the mission asks: objectives to meet, losses to hold off, and the threshold."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import OUT_OF_REACH, Context, Operator
from martians_sim.games.first_martians.crews.forecast import drift, foresee_life, shortfall, sign_of
from martians_sim.games.first_martians.crews.goals import draft, need, pursue, sols_to_go, work_back
from martians_sim.games.first_martians.crews.means import opening, relax
from martians_sim.games.first_martians.crews.situations import suit_the_situation
from martians_sim.games.first_martians.crews.upkeep import weigh_wounds
from martians_sim.games.first_martians.crews.urgency import Purpose, grant, press
from martians_sim.games.first_martians.crews.worth import wish, wished
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, owners, pop
from martians_sim.games.first_martians.rules.state import Game

SHORT_SIGHT = 3  # the sols that a crew without foresight thinks about


@rule
def weigh_mission(game: Game, rules: Rules, ctx: Context) -> None:
    """Wish for what the mission needs, and set the horizon by how long that will take."""
    domain, weights = ctx.domain, ctx.weights
    _pursue_objectives(game, rules, ctx)
    for row in range(domain.losses.start, domain.losses.stop):
        _hold_off(game, rules, ctx, domain.operators[domain.lists[row]])
    if rules.threshold != hub.NONE:  # this sol's Malfunction phase is still to come
        terms = draft(ctx, rules.sols, 0, rules.sols, weights.threshold_rate, False)
        margin = weights.breaks_this_sol * ctx.variables[q.BROKEN_PARTS].drift * ctx.foresight
        need(ctx, terms, 2 * q.BROKEN_PARTS + 1, margin - rules.threshold, False)
    work_back(game, rules, ctx)

    first, first_use = _look_ahead(game, rules, ctx)
    _set_the_pace(game, rules, ctx)
    foresee_life(game, rules, ctx)
    suit_the_situation(game, rules, ctx)
    weigh_wounds(game, rules, ctx)
    ctx.going_rate = 1 + weights.pawn_for_wound * ctx.mean_wound * ctx.load
    ctx.pawn_worth = weights.mission_pawn + weights.mission_load * ctx.load * ctx.load
    ctx.pawn_worth *= weights.drive * ctx.going_rate
    grant(game, rules, ctx, 1, 0, Purpose.SAFETY)
    ctx.sol_cost = _cost_of_a_sol(game, rules, ctx)
    grant(game, rules, ctx, first, first_use, Purpose.GOAL)
    if ctx.foresight and not first_use:
        press(game, rules, ctx)
    damaged = owners(game.broken, game.broken) if rules.threshold != hub.NONE else 0
    while damaged:  # a shut-down facility cannot be repaired (P8)
        facility, damaged = pop(damaged)
        broken = count_parts(game.broken, game.broken, 1 << facility)
        ctx.facility_bonus[facility] += weights.hidden_break * broken


@rule
def _look_ahead(game: Game, rules: Rules, ctx: Context) -> tuple[int, int]:
    """Wish for what later missions of a campaign want.

    Return the first need and the first use to work on. To put off a win that could come in this
    sol, they are those after the mission's own.
    """
    policy, first, first_use = ctx.policies[ctx.policy], ctx.need_count, ctx.use_count
    last, aims, unmet = min(policy.earliest_win, ctx.first_due), 0, 0
    could_win = ctx.length <= 1 and ctx.goal_work <= ctx.pawns and ctx.earliest <= game.sol
    for row in range(policy.carried_count):
        each = policy.carried[row]
        wish(ctx, each.variable, math.copysign(limits.AMOUNT, each.worth), each.worth)
        aims += each.is_aim
        if each.is_aim and game.sol < last and not ctx.variables[each.variable].level:
            need(ctx, draft(ctx, last, 0, game.sol, 1.0, True), 2 * each.variable, 1.0, False)
            unmet += 1
    if unmet:
        work_back(game, rules, ctx)
    if not aims:
        ctx.earliest = max(ctx.earliest, last)
    is_waiting = could_win and game.sol < last and (ctx.use_count > first_use or not aims)
    return (first, first_use) if is_waiting else (1, 0)


@rule
def _set_the_pace(game: Game, rules: Rules, ctx: Context) -> None:
    """Aim to win as soon as the work allows, however many sols the mission has."""
    weights = ctx.weights
    soonest = game.sol - 1 + max(1, math.ceil(max(ctx.length, ctx.goal_work / ctx.pawns)))
    leeway = weights.leeway + weights.leeway_share * (soonest - game.sol)
    leeway = min(leeway, soonest - ctx.earliest)
    ctx.finish = max(ctx.earliest, soonest + (int(leeway) if soonest > game.sol else 0))
    sols = min(ctx.finish, rules.sols) - game.sol + 1
    ctx.load = min(1.0, ctx.work / (ctx.pawns * sols)) * ctx.foresight
    is_before_production = ctx.horizon - (rules.sols - game.sol)
    ctx.horizon = min(ctx.horizon, sols_to_go(ctx) + is_before_production)
    if not ctx.foresight:
        ctx.horizon, ctx.finish = min(ctx.horizon, SHORT_SIGHT), rules.sols


@rule
def _cost_of_a_sol(game: Game, rules: Rules, ctx: Context) -> float:
    """The harm of one more sol, in wounds and drift towards a loss. 0 if the crew must wait."""
    if game.sol + ctx.length - 1 <= ctx.earliest or not ctx.foresight:
        return 0.0
    wounds = ctx.stress_next / rules.fight_at + drift(ctx, q.WOUNDS, 1)
    wounds = wounds * rules.astronauts + max(0.0, -ctx.food_next)
    cost = ctx.weights.sol_wounds * ctx.mean_wound * wounds
    for index in range(1, ctx.need_count):
        each = ctx.needs[index]
        if not (each.is_goal or each.tail):
            worn = min(0.0, sign_of(each.way) * drift(ctx, each.way >> 1, 1))
            cost += ctx.weights.sol_wear * worn * wished(ctx, each.way >> 1, -sign_of(each.way))
    return ctx.weights.haste * cost


@rule
def _nearest(game: Game, rules: Rules, ctx: Context, objective: int) -> int:
    """The operator by which an objective is easiest to meet, or NONE if nobody can."""
    rows, best, least = ctx.domain.objectives[objective], hub.NONE, math.inf
    for row in range(rows.start, rows.stop):
        number, pawns = ctx.domain.lists[row], 0.0
        if rows.stop - rows.start > 1:
            relax(game, rules, ctx)
            goal = ctx.domain.operators[number]
            pawns, sols = opening(ctx, goal, 1.0)
            is_late = game.sol + max(0.0, sols - 1) > min(goal.last_sol, rules.sols)
            pawns += ctx.weights.sol_of_waiting * sols + OUT_OF_REACH / 2 * is_late
        if pawns < least:
            best, least = number, pawns
    return best


@rule
def easiest_route(game: Game, rules: Rules, ctx: Context) -> tuple[int, float]:
    """The objectives of the playbook's route, or else of the one that takes fewest pawns."""
    relax(game, rules, ctx)
    best, lowest, weights = rules.routes[0], math.inf, ctx.weights
    for route in range(rules.route_count):
        pawns, late, left = 0.0, 0.0, rules.routes[route] & ~game.objectives_met
        while left:
            objective, left = pop(left)
            number = _nearest(game, rules, ctx, objective)
            goal = ctx.domain.operators[number]
            work, sols = opening(ctx, goal, 1.0) if number != hub.NONE else (OUT_OF_REACH, 0.0)
            pawns += work
            late = max(late, game.sol - 1 + sols - min(goal.last_sol, rules.sols))
        price = (1 + pawns) * (1 + weights.late_route * late + weights.hopeless * (late > 0))
        if route == ctx.policies[ctx.policy].route and pawns < OUT_OF_REACH:
            price -= OUT_OF_REACH**2
        if price < lowest and not rules.routes[route] & game.objectives_missed:
            best, lowest = rules.routes[route], price
    return best, lowest


@rule
def _pursue_objectives(game: Game, rules: Rules, ctx: Context) -> None:
    ctx.earliest, ctx.first_due = 0 if rules.mandatory else rules.sols, rules.sols
    left = easiest_route(game, rules, ctx)[0] if rules.route_count > 1 else rules.routes[0]
    while left:
        objective, left = pop(left)
        entry = rules.entries[rules.objectives.start + objective]
        number = _nearest(game, rules, ctx, objective)
        if number != hub.NONE and (entry.keep or not has(game.objectives_met, objective)):
            goal = ctx.domain.operators[number]
            ctx.earliest = max(ctx.earliest, min(goal.first_sol, rules.sols))
            due = min(goal.last_sol, entry.sol if entry.sol >= game.sol else rules.sols)
            ctx.first_due = min(ctx.first_due, due)
            # A level that is judged later must allow for what wears it down until then.
            until = due if entry.keep else goal.first_sol
            pursue(ctx, draft(ctx, due, 0, until, 1.0, True), goal, 1.0)


@rule
def guard(ctx: Context, operator: Operator) -> tuple[int, float]:
    """The way and the level that keep an operator shut, by its condition furthest from holding."""
    way, safe, widest = hub.NONE, 0.0, -math.inf
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        margin = shortfall(ctx, term, 1.0)
        if margin > widest:
            way, safe, widest = term.way ^ 1, 1 - term.amount, margin
    return way, safe


@rule
def _hold_off(game: Game, rules: Rules, ctx: Context, loss: Operator) -> None:
    way, safe = guard(ctx, loss)
    opens, closes = loss.first_sol, min(loss.last_sol, rules.sols)
    if way == hub.NONE or game.sol > closes or opens > rules.sols:
        return
    variable, sign, weights = way >> 1, sign_of(way), ctx.weights
    drain = max(0.0, -sign * drift(ctx, variable, 1))
    if game.sol >= opens:
        wish(ctx, variable, sign * safe, sign * 3 * weights.death)
    if opens - 1 <= game.sol < closes:
        margin = weights.loss_margin * weights.wariness
        wish(ctx, variable, sign * (safe + 1 + drain), sign * margin)
    terms = draft(ctx, max(opens, closes), 0, closes, weights.loss_rate * weights.wariness, False)
    need(ctx, terms, way, safe + weights.loss_reserve * (game.sol < closes), False)
