"""Goal regression: working back from what the crew must achieve to what it should want now.

All the needs for one variable are met together, by its cheapest means. The conditions and costs of
those become needs in turn, with earlier deadlines, and in the end each need becomes a wish.
"""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import NEEDS, Context, Need, Operator, Use
from martians_sim.games.first_martians.crews.forecast import (
    change_from_board,
    change_from_cards,
    shortfall,
    sign_of,
)
from martians_sim.games.first_martians.crews.means import (
    cheapest_means,
    effort,
    hoped_for,
    pawns_for_a_use,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import pop, size
from martians_sim.games.first_martians.rules.state import Game

_VISITS = 2  # to one way, after which a cycle is followed no further


@rule
def draft(ctx: Context, due: int, tail: int, until: int, rate: float, is_goal: bool) -> Need:
    """A template for `need`. Compiled code cannot make a record, so it uses the spare slot 0."""
    terms = ctx.needs[0]
    terms.due, terms.tail, terms.until = max(due, ctx.sol - 1), tail, until
    terms.rate, terms.is_goal = rate, is_goal
    return terms


@rule
def need(ctx: Context, terms: Need, number: int, amount: float, is_cost: bool) -> None:
    """Add a need to its way's, in order of deadline, or merge it into an equivalent one."""
    way, before = ctx.ways[number], 0
    way.is_waiting, index = True, way.first_need
    while index and ctx.needs[index].due <= terms.due:
        other = ctx.needs[index]
        is_alike = other.is_cost == is_cost and other.is_goal == terms.is_goal and not other.worth
        if is_alike and other.due == terms.due and (other.tail > 0) == (terms.tail > 0):
            other.amount = other.amount + amount if is_cost else max(other.amount, amount)
            other.tail, other.rate = max(other.tail, terms.tail), max(other.rate, terms.rate)
            return
        before, index = index, other.later
    if ctx.need_count < NEEDS:  # or `decide` halts the game
        ctx.needs[ctx.need_count] = terms
        new = ctx.needs[ctx.need_count]
        new.way, new.amount, new.is_cost, new.later, new.worth = number, amount, is_cost, index, 0
        if before:
            ctx.needs[before].later = ctx.need_count
        else:
            way.first_need = ctx.need_count
        ctx.need_count += 1


@rule
def pursue(ctx: Context, terms: Need, operator: Operator, uses: float) -> None:
    """Need an operator's conditions, and its costs for so many uses."""
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        if term.is_cost or not term.is_undone or shortfall(ctx, term, 1.0) > 0:
            need(ctx, terms, term.way, term.amount * (uses if term.is_cost else 1.0), term.is_cost)
    left = operator.running
    while left:
        facility, left = pop(left)
        ctx.facility_bonus[facility] += ctx.weights.named_facility * terms.rate


@rule
def work_back(game: Game, rules: Rules, ctx: Context) -> None:
    """Find means for the needs that wait, and for all those that they lead to."""
    domain, is_busy = ctx.domain, True
    while is_busy:
        is_busy = False
        for row in range(domain.ways.start, domain.ways.stop):
            way = ctx.ways[domain.lists[row]]
            if way.is_waiting:
                way.is_waiting, is_busy = False, True
                _provide(game, rules, ctx, domain.lists[row])


@rule
def sols_to_go(ctx: Context) -> int:
    """The sols that the win should take after this one, by the means chosen so far."""
    if ctx.sol + ctx.length - 1 <= ctx.earliest:
        return max(0, ctx.earliest - ctx.sol)
    busy = ctx.goal_work / (ctx.weights.spare_share * ctx.pawns)
    sols = math.ceil(max(ctx.weights.overrun * ctx.length, busy))
    return max(1, sols, ctx.earliest - ctx.sol)


@rule
def _provide(game: Game, rules: Rules, ctx: Context, number: int) -> None:
    way, first = ctx.ways[number], ctx.use_count
    whole = ctx.uses[min(first, NEEDS - 1)].need
    gap = _set_levels(game, rules, ctx, number, whole)
    gap -= ctx.variables[number >> 1].planned[number & 1]
    way.visits += 1
    patience = max(ctx.weights.patience, sols_to_go(ctx) + 1) - whole.tail
    sols = max(1.0, min(whole.sols, patience))
    while gap > ctx.weights.least_gap and way.visits <= _VISITS and ctx.use_count < NEEDS:
        row, count = cheapest_means(game, rules, ctx, whole, gap, sols)
        if row == hub.NONE:
            break
        use = ctx.uses[ctx.use_count]
        use.need, use.means, use.count = whole, row, count
        ctx.use_count += 1
        gap -= count * ctx.domain.means[row].amount
        _employ(game, rules, ctx, use)
    due, tail = _set_times(game, rules, ctx, number, first)
    for index in range(first, ctx.use_count):
        _need_inputs(ctx, ctx.uses[index], due, tail)


@rule
def _set_levels(game: Game, rules: Rules, ctx: Context, number: int, whole: Need) -> float:
    """Set each need's level, with drift and earlier costs. Sum them in `whole`; return its gap."""
    variable, sign, weights = ctx.variables[number >> 1], sign_of(number), ctx.weights
    index, spent, widest, pace = ctx.ways[number].first_need, 0.0, 0.0, 1e-9
    whole.way, whole.due, whole.tail, whole.rate, whole.is_goal = number, 0, 0, 0, False
    while index:
        each = ctx.needs[index]
        index = each.later
        spent += each.amount * each.is_cost
        sols = max(0, min(each.until - game.sol, ctx.horizon))
        if sols > 1:
            sols = min(sols, sols_to_go(ctx))
        worn = max(0.0, -sign * change_from_board(variable, sols))
        worn = max(0.0, worn - sign * change_from_cards(ctx, variable, sols))
        each.level = spent + (variable.lowest if each.is_cost else each.amount)
        each.level += weights.wear * worn + weights.wear_spread * math.sqrt(worn)
        each.level -= _ripe_by(game, rules, ctx, each)
        if not each.tail:  # the side effects of the steps before it
            each.level += variable.planned[1 - (number & 1)]
        elif sols <= 1 and not each.is_cost:
            each.level = min(each.level, variable.highest if sign > 0 else -variable.lowest)
        each.gap = each.level - sign * variable.level
        if each.gap > 0:
            widest, whole.due = max(widest, each.gap), each.due
            whole.tail, whole.rate = max(whole.tail, each.tail), max(whole.rate, each.rate)
            whole.is_goal |= each.is_goal
            pace = max(pace, each.gap / max(1, each.due - game.sol + 1))
    whole.sols = widest / pace  # at the pace that the most pressing of them asks
    return widest


@rule
def _ripe_by(game: Game, rules: Rules, ctx: Context, wanted: Need) -> int:
    """For a need of plants, the seedlings that will be in time. The mission waits for them."""
    variable = wanted.way >> 1
    if wanted.way & 1 or variable >= q.STORED_COUNT or rules.traits[variable].trait != Trait.PLANTS:
        return 0
    seedlings, sols = game.seedlings[rules.traits[variable].owner], 0
    in_time = max(0, min(wanted.due - game.sol, hub.GROWTH_SLOTS))
    lacking = wanted.amount - game.quantities[variable]
    while sols < in_time and size(seedlings >> hub.GROWTH_SLOTS - sols) < lacking:
        sols += 1
    ctx.length = max(ctx.length, (wanted.tail + sols + 1) * wanted.is_goal)
    return size(seedlings >> hub.GROWTH_SLOTS - in_time)


@rule
def _employ(game: Game, rules: Rules, ctx: Context, use: Use) -> None:
    """Add a means to the plan: its pawns, its inputs and its effects."""
    means, way = ctx.domain.means[use.means], ctx.ways[use.need.way]
    use.operator, operator = means.operator, ctx.domain.operators[means.operator]
    amount, pawns = hoped_for(ctx, means.amount), pawns_for_a_use(game, rules, ctx, operator)
    way.speed += 0 if ctx.employed[use.operator] else means.amount * operator.per_sol
    way.dearest = max(way.dearest, pawns / amount)
    ctx.employed[use.operator] += use.count
    for row in range(operator.effects.start, operator.effects.stop):
        effect = ctx.domain.terms[row]
        ctx.variables[effect.way >> 1].planned[effect.way & 1] += use.count * effect.amount
    use.count = max(1.0, use.count * means.amount / amount)
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        ctx.variables[term.way >> 1].saved += term.is_cost * term.amount * use.count
    ctx.work += use.count * pawns
    ctx.goal_work += use.count * pawns * use.need.is_goal


@rule
def _set_times(game: Game, rules: Rules, ctx: Context, number: int, first: int) -> tuple[int, int]:
    """Set each need's sols. Return when the means must be ready, and the sols from then on."""
    way, wait, due, tail = ctx.ways[number], 0, int(rules.sols), 0
    for index in range(first, ctx.use_count):
        wait = max(wait, ctx.domain.operators[ctx.uses[index].operator].delay)
    if not way.dearest:
        way.dearest = effort(game, rules, ctx, number)
    speed = min(way.speed, ctx.pawns / way.dearest) if way.speed else 0.0
    index = way.first_need
    while index:
        each = ctx.needs[index]
        index, each.sols = each.later, 1.0
        if each.gap > 0:
            each.sols = wait + max(1.0, each.gap / speed if speed else 1.0)
            sols = math.ceil(each.sols - 0.01)
            due, tail = min(due, each.due - sols), max(tail, each.tail + sols)
            ctx.length = max(ctx.length, (each.tail + sols) * each.is_goal)
    return due, tail


@rule
def _need_inputs(ctx: Context, use: Use, due: int, tail: int) -> None:
    """Add needs for a means' inputs. Only those for its first two sols are due before it starts."""
    operator, whole = ctx.domain.operators[use.operator], use.need
    variable = ctx.variables[whole.way >> 1]
    is_reward = operator.delay < 0  # which comes in the Clean-up in which it is earned
    due = min(due + is_reward, operator.last_sol - (operator.action != hub.NONE))
    first = min(use.count, float(operator.per_sol))
    if operator.action != hub.NONE:
        ctx.due[operator.action] = min(ctx.due[operator.action], max(due, ctx.sol - 1))
    is_full = not whole.way & 1 and variable.level >= variable.highest  # and must be spent first
    is_last = not whole.tail and whole.due - operator.delay <= ctx.sol
    if is_full or (is_last and operator.action != hub.NONE):
        return  # nor would what it lacks now come in time (A1)
    rate = whole.rate * (1.0 if whole.is_goal or whole.tail else ctx.weights.reserve_inputs)
    terms = draft(ctx, due, max(1, tail - is_reward), ctx.sol + 1, rate, whole.is_goal)
    pursue(ctx, terms, operator, first)
    second = min(use.count - first, first)
    last, rest = max(due, whole.due - 1 - operator.delay), use.count - first - second
    for row in range(operator.conditions.start, operator.conditions.stop if second > 0 else 0):
        term = ctx.domain.terms[row]
        if term.is_cost:
            terms = draft(ctx, min(due + 1, last), max(1, tail - 1), ctx.sol, rate, whole.is_goal)
            need(ctx, terms, term.way, term.amount * second, True)
        if term.is_cost and rest > 0:
            after = whole.tail + 1 + operator.delay
            terms = draft(ctx, last, after, ctx.sol, rate, whole.is_goal)
            need(ctx, terms, term.way, term.amount * rest, True)
