"""Means to move a variable: what each takes from where things stand, and which is cheapest."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import (
    OUT_OF_REACH,
    Context,
    Means,
    Need,
    Operator,
)
from martians_sim.games.first_martians.crews.forecast import shortfall, sign_of
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import uses_left, working_upgrades
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import counted_distance, price_at, work_left
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

_LEAST_PAWNS = 0.25  # that any use is reckoned to take, or a free action would excuse any route


@rule
def is_barred(ctx: Context, action: int) -> bool:
    return action != hub.NONE and ctx.policies[ctx.policy].advice[action].never


@rule
def favour(ctx: Context, action: int) -> float:
    """What the playbook adds to an action's worth on this sol."""
    advice = ctx.policies[ctx.policy].advice[action]
    return advice.early + (advice.late - advice.early) * ctx.lateness


@rule
def hoped_for(ctx: Context, amount: float) -> float:
    """The gain to assume from one use. A tiny one is raised, or its variable would be priceless."""
    return max(amount, amount / (ctx.weights.long_shot * amount + ctx.weights.longer_shot))


@rule
def pawns_for_a_use(game: Game, rules: Rules, ctx: Context, operator: Operator) -> float:
    if operator.action == hub.NONE:
        return 0.0
    if operator.yields.start < operator.yields.stop:
        return operator.pawns
    action, icons = rules.actions[operator.action], int(ctx.distances[operator.action])
    if not action.travels:
        icons = counted_distance(game, rules, ctx.ledger, operator.action)
    return price_at(game, ctx.ledger, action, icons) + ctx.weights.roll_pawns * action.rolls


@rule
def uses_possible(game: Game, rules: Rules, ctx: Context, operator: Operator) -> int:
    is_settled = operator.objective & (game.objectives_rewarded | game.objectives_missed)
    if is_settled or game.sol > operator.last_sol or is_barred(ctx, operator.action):
        return 0
    uses = min(operator.most, uses_left(game, rules.entries[operator.entry]))
    if operator.action != hub.NONE:
        action = rules.actions[operator.action]
        if action.edited_by and working_upgrades(game, rules) & action.edited_by & ~action.upgrades:
            return 0
        if action.work == Work.EXPLORE:
            return min(uses, work_left(game, rules, action))
    return uses


@rule
def effort(game: Game, rules: Rules, ctx: Context, way: int) -> float:
    """The fewest pawns for one more unit, without inputs. It is highest if none can be had."""
    least, rows = ctx.weights.irreplaceable, ctx.ways[way].means
    for row in range(rows.start, rows.stop if ctx.foresight else 0):
        means = ctx.domain.means[row]
        operator = ctx.domain.operators[means.operator]
        if uses_possible(game, rules, ctx, operator):
            pawns = max(pawns_for_a_use(game, rules, ctx, operator), ctx.weights.trigger_pawns)
            least = min(least, pawns / means.amount, ctx.weights.dearest_unit)
    return least if ctx.foresight else ctx.weights.dearest_unit


@rule
def relax(game: Game, rules: Rules, ctx: Context) -> None:
    """Find each way's easiest means, with nothing ever used up: the additive heuristic.

    Inputs come first, so one sweep is enough unless there is a cycle.
    """
    if ctx.is_relaxed:
        return
    ctx.is_relaxed, domain = True, ctx.domain
    for row in range(domain.ways.start, domain.ways.stop):
        number = domain.lists[row]
        way, variable = ctx.ways[number], ctx.variables[number >> 1]
        way.pace = max(0.01, sign_of(number) * variable.drift, sign_of(number) * variable.each_sol)
        comes_alone = way.pace > ctx.weights.least_drift
        way.opening, way.wait = 0.0 if comes_alone else OUT_OF_REACH, 0.0
        way.unit = ctx.weights.sol_of_waiting / way.pace if comes_alone else 0.0
    for _ in range(domain.ways.stop - domain.ways.start if domain.has_cycle else 1):
        has_changed = False
        for row in range(domain.ways.stop - 1, domain.ways.start - 1, -1):
            has_changed |= _find_easiest(game, rules, ctx, domain.lists[row])
        if not has_changed:
            break


@rule
def _find_easiest(game: Game, rules: Rules, ctx: Context, number: int) -> bool:
    way, has_changed = ctx.ways[number], False
    for row in range(way.means.start, way.means.stop):
        means = ctx.domain.means[row]
        operator = ctx.domain.operators[means.operator]
        if uses_possible(game, rules, ctx, operator):
            pawns, sols = opening(ctx, operator, 0.0)
            each = max(pawns_for_a_use(game, rules, ctx, operator), _LEAST_PAWNS)
            for index in range(operator.conditions.start, operator.conditions.stop):
                term = ctx.domain.terms[index]
                unit = min(ctx.ways[term.way].unit, ctx.weights.irreplaceable)
                each += term.is_cost * term.amount * unit
            if pawns + each / means.amount < 0.9 * (way.opening + way.unit):
                way.opening, way.wait, has_changed = pawns, sols + operator.delay, True
                way.unit, way.pace = each / means.amount, means.amount * operator.per_sol
    return has_changed


@rule
def opening(ctx: Context, operator: Operator, uses: float) -> tuple[float, float]:
    """The pawns to meet an operator's conditions and pay for its uses, and the sols to the first.

    With `uses` of 0, it is for one use, and ignores what the plan has already set aside.
    """
    pawns, sols = 0.0, float(max(0, operator.first_sol - ctx.sol))
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        way = ctx.ways[term.way]
        gap = first = shortfall(ctx, term, 1.0)
        if term.is_cost and uses:
            gap += (uses - 1) * term.amount + ctx.variables[term.way >> 1].saved
        if gap > 0:
            pawns += way.opening + gap * way.unit
            sols = max(sols, way.wait + math.ceil(first / way.pace) if first > 0 else 0.0)
    return pawns, sols


@rule
def cheapest_means(
    game: Game, rules: Rules, ctx: Context, wanted: Need, gap: float, sols: float
) -> tuple[int, float]:
    """The means that closes some of a gap for the fewest pawns a unit, and how often to use it.

    Among several, each is counted on only as far as these sols and its inputs in stock go. The
    rest of the gap is then open to all again.
    """
    rows, weights = ctx.ways[wanted.way].means, ctx.weights
    level = sign_of(wanted.way) * ctx.variables[wanted.way >> 1].level
    best, best_uses, lowest = hub.NONE, 0.0, 0.0
    for row in range(rows.start, rows.stop):
        means = ctx.domain.means[row]
        operator, so_far = ctx.domain.operators[means.operator], ctx.employed[means.operator]
        uses = min(
            float(uses_possible(game, rules, ctx, operator)),
            math.floor((means.highest - max(level, means.lowest)) / means.amount) + 1,
            operator.per_sol * (min(wanted.due - operator.delay, operator.last_sol) - game.sol + 1)
            if operator.delay > 0 or operator.last_sol < wanted.due
            else OUT_OF_REACH,
        )
        uses = min(uses - so_far, math.ceil(gap / means.amount - 0.01))
        if uses <= 0 or operator.first_sol > wanted.due:
            continue
        if rows.stop - rows.start == 1:
            return row, uses
        relax(game, rules, ctx)
        wait = opening(ctx, operator, 1.0)[1] + operator.delay
        in_time = math.ceil(weights.capacity * (sols - wait) * operator.per_sol) - so_far
        for limit in (float(in_time), _uses_in_stock(ctx, operator)):
            uses = min(uses, limit) if limit >= 1 else uses
        price = _price(game, rules, ctx, means, uses)
        taken = wait + (so_far + uses) / operator.per_sol
        is_hopeless = max(taken, price * weights.best_case / ctx.pawns) > wanted.due - game.sol + 1
        price *= 1 + weights.late_route * max(0.0, taken - sols) + weights.hopeless * is_hopeless
        price /= min(gap, uses * means.amount)
        # Even one that looks shut is better than none: a card or a response may yet open it.
        if best == hub.NONE or price < lowest:
            best, best_uses, lowest = row, uses, price
    return best, best_uses


@rule
def _uses_in_stock(ctx: Context, operator: Operator) -> float:
    uses = OUT_OF_REACH
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        variable = ctx.variables[term.way >> 1]
        if term.is_cost:
            spare = variable.level - variable.lowest - variable.saved
            uses = min(uses, math.floor(spare / term.amount))
    return uses


@rule
def _price(game: Game, rules: Rules, ctx: Context, means: Means, uses: float) -> float:
    operator, weights = ctx.domain.operators[means.operator], ctx.weights
    each = pawns_for_a_use(game, rules, ctx, operator) + weights.side_effect * operator.harm
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        each += term.is_cost * term.amount * weights.stock_pawns
    if operator.action != hub.NONE:
        each -= favour(ctx, operator.action)
    is_paid_for = ctx.employed[means.operator] > 0 and operator.action == hub.NONE
    inputs = 0.0 if is_paid_for else opening(ctx, operator, uses)[0]
    return uses * max(each, _LEAST_PAWNS) + inputs
