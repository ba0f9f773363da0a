"""Goal regression: working back from what the crew must achieve to what it should want now.

All the needs for one stake are met together, by its cheapest means. The conditions and costs of
those become needs in turn, with earlier deadlines, and in the end each need becomes a wish.
"""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import felt, foreseen, shortfall, sign_of
from martians_sim.games.first_martians.crews.means import (
    cheapest_means,
    effort,
    hoped_for,
    pawns_for_a_use,
)
from martians_sim.games.first_martians.crews.mind import NEEDS, Mind, Need, Operator, Use
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import pop, size
from martians_sim.games.first_martians.rules.state import Game

_VISITS = 2  # to one way, after which a cycle is followed no further


@rule
def draft(mind: Mind, due: int, tail: int, until: int, rate: float, is_goal: bool) -> Need:
    """The terms on which `need` adds the next ones. They are kept in the unused first slot."""
    terms = mind.needs[0]
    terms.due, terms.tail, terms.until = max(due, mind.sol - 1), tail, until
    terms.rate, terms.is_goal = rate, is_goal
    return terms


@rule
def need(mind: Mind, terms: Need, number: int, amount: float, is_cost: bool) -> None:
    """Add a need to its way's, in the order of their deadlines. A like one takes it over."""
    way, before = mind.ways[number], 0
    way.is_waiting, index = True, way.first_need
    while index and mind.needs[index].due <= terms.due:
        other = mind.needs[index]
        is_alike = other.is_cost == is_cost and other.is_goal == terms.is_goal and not other.worth
        if is_alike and other.due == terms.due and (other.tail > 0) == (terms.tail > 0):
            other.amount = other.amount + amount if is_cost else max(other.amount, amount)
            other.tail, other.rate = max(other.tail, terms.tail), max(other.rate, terms.rate)
            return
        before, index = index, other.later
    if mind.need_count < NEEDS:  # or `decide` halts the game
        mind.needs[mind.need_count] = terms
        new = mind.needs[mind.need_count]
        new.way, new.amount, new.is_cost, new.later, new.worth = number, amount, is_cost, index, 0
        if before:
            mind.needs[before].later = mind.need_count
        else:
            way.first_need = mind.need_count
        mind.need_count += 1


@rule
def pursue(mind: Mind, terms: Need, operator: Operator, uses: float) -> None:
    """Need an operator's conditions, and its costs for so many uses."""
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        if term.is_cost or not term.is_undone or shortfall(mind, term, 1.0) > 0:
            need(mind, terms, term.way, term.amount * (uses if term.is_cost else 1.0), term.is_cost)
    left = operator.running
    while left:
        facility, left = pop(left)
        mind.facility_bonus[facility] += mind.weights.named_facility * terms.rate


@rule
def work_back(game: Game, rules: Rules, mind: Mind) -> None:
    """Find means for the needs that wait, and for all those that they lead to."""
    digest, is_busy = mind.briefing, True
    while is_busy:
        is_busy = False
        for row in range(digest.ways.start, digest.ways.stop):
            way = mind.ways[digest.lists[row]]
            if way.is_waiting:
                way.is_waiting, is_busy = False, True
                _provide(game, rules, mind, digest.lists[row])


@rule
def sols_to_go(mind: Mind) -> int:
    """After this one, by the needs that have been met so far."""
    if mind.sol + mind.length - 1 <= mind.earliest:
        return max(0, mind.earliest - mind.sol)
    busy = mind.goal_work / (mind.weights.spare_share * mind.pawns)
    sols = math.ceil(max(mind.weights.overrun * mind.length, busy))
    return max(1, sols, mind.earliest - mind.sol)


@rule
def _provide(game: Game, rules: Rules, mind: Mind, number: int) -> None:
    way, first = mind.ways[number], mind.use_count
    whole = mind.uses[min(first, NEEDS - 1)].need
    gap = _set_levels(game, rules, mind, number, whole)
    gap -= mind.stakes[number >> 1].planned[number & 1]
    way.visits += 1
    patience = max(mind.weights.patience, sols_to_go(mind) + 1) - whole.tail
    sols = max(1.0, min(whole.sols, patience))
    while gap > mind.weights.least_gap and way.visits <= _VISITS and mind.use_count < NEEDS:
        row, count = cheapest_means(game, rules, mind, whole, gap, sols)
        if row == hub.NONE:
            break
        use = mind.uses[mind.use_count]
        use.need, use.means, use.count = whole, row, count
        mind.use_count += 1
        gap -= count * mind.briefing.means[row].amount
        _employ(game, rules, mind, use)
    due, tail = _set_times(game, rules, mind, number, first)
    for index in range(first, mind.use_count):
        _need_inputs(mind, mind.uses[index], due, tail)


@rule
def _set_levels(game: Game, rules: Rules, mind: Mind, number: int, whole: Need) -> float:
    """Allow for drift and for earlier costs. Sum the needs up in `whole`, and return its gap."""
    stake, sign, weights = mind.stakes[number >> 1], sign_of(number), mind.weights
    index, spent, widest, pace = mind.ways[number].first_need, 0.0, 0.0, 1e-9
    whole.way, whole.due, whole.tail, whole.rate, whole.is_goal = number, 0, 0, 0, False
    while index:
        each = mind.needs[index]
        index = each.later
        spent += each.amount * each.is_cost
        sols = max(0, min(each.until - game.sol, mind.horizon))
        if sols > 1:
            sols = min(sols, sols_to_go(mind))
        worn = max(0.0, -sign * foreseen(mind, stake, sols) - min(0.0, sign * felt(stake, sols)))
        each.level = spent + (stake.lowest if each.is_cost else each.amount)
        each.level += weights.wear * worn + weights.wear_spread * math.sqrt(worn)
        each.level -= _ripe_by(game, rules, mind, each)
        if not each.tail:  # the side effects of the steps before it
            each.level += stake.planned[1 - (number & 1)]
        elif sols <= 1 and not each.is_cost:
            each.level = min(each.level, stake.highest if sign > 0 else -stake.lowest)
        each.gap = each.level - sign * stake.level
        if each.gap > 0:
            widest, whole.due = max(widest, each.gap), each.due
            whole.tail, whole.rate = max(whole.tail, each.tail), max(whole.rate, each.rate)
            whole.is_goal |= each.is_goal
            pace = max(pace, each.gap / max(1, each.due - game.sol + 1))
    whole.sols = widest / pace  # at the pace that the most pressing of them asks
    return widest


@rule
def _ripe_by(game: Game, rules: Rules, mind: Mind, wanted: Need) -> int:
    """For a need of plants, the seedlings that will be in time. The mission waits for them."""
    stake = wanted.way >> 1
    if wanted.way & 1 or stake >= q.STORED_COUNT or rules.traits[stake].trait != Trait.PLANTS:
        return 0
    seedlings, sols = game.seedlings[rules.traits[stake].owner], 0
    in_time = max(0, min(wanted.due - game.sol, hub.GROWTH_SLOTS))
    lacking = wanted.amount - game.quantities[stake]
    while sols < in_time and size(seedlings >> hub.GROWTH_SLOTS - sols) < lacking:
        sols += 1
    mind.length = max(mind.length, (wanted.tail + sols + 1) * wanted.is_goal)
    return size(seedlings >> hub.GROWTH_SLOTS - in_time)


@rule
def _employ(game: Game, rules: Rules, mind: Mind, use: Use) -> None:
    """Count on a means: on its pawns, its inputs and all that it does."""
    means, way = mind.briefing.means[use.means], mind.ways[use.need.way]
    use.operator, operator = means.operator, mind.briefing.operators[means.operator]
    amount, pawns = hoped_for(mind, means.amount), pawns_for_a_use(game, rules, mind, operator)
    way.speed += 0 if mind.employed[use.operator] else means.amount * operator.per_sol
    way.dearest = max(way.dearest, pawns / amount)
    mind.employed[use.operator] += use.count
    for row in range(operator.effects.start, operator.effects.stop):
        effect = mind.briefing.terms[row]
        mind.stakes[effect.way >> 1].planned[effect.way & 1] += use.count * effect.amount
    use.count = max(1.0, use.count * means.amount / amount)
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        mind.stakes[term.way >> 1].saved += term.is_cost * term.amount * use.count
    mind.work += use.count * pawns
    mind.goal_work += use.count * pawns * use.need.is_goal


@rule
def _set_times(game: Game, rules: Rules, mind: Mind, number: int, first: int) -> tuple[int, int]:
    """The sols for each need. Return when the means must be ready, and the sols from then on."""
    way, wait, due, tail = mind.ways[number], 0, int(rules.sols), 0
    for index in range(first, mind.use_count):
        wait = max(wait, mind.briefing.operators[mind.uses[index].operator].delay)
    if not way.dearest:
        way.dearest = effort(game, rules, mind, number)
    speed = min(way.speed, mind.pawns / way.dearest) if way.speed else 0.0
    index = way.first_need
    while index:
        each = mind.needs[index]
        index, each.sols = each.later, 1.0
        if each.gap > 0:
            each.sols = wait + max(1.0, each.gap / speed if speed else 1.0)
            sols = math.ceil(each.sols - 0.01)
            due, tail = min(due, each.due - sols), max(tail, each.tail + sols)
            mind.length = max(mind.length, (each.tail + sols) * each.is_goal)
    return due, tail


@rule
def _need_inputs(mind: Mind, use: Use, due: int, tail: int) -> None:
    """Those for the first two sols come first. The rest can be got while the work is under way."""
    operator, whole = mind.briefing.operators[use.operator], use.need
    stake = mind.stakes[whole.way >> 1]
    is_reward = operator.delay < 0  # which comes in the Clean-up in which it is earned
    due = min(due + is_reward, operator.last_sol - (operator.action != hub.NONE))
    first = min(use.count, float(operator.per_sol))
    if operator.action != hub.NONE:
        mind.due[operator.action] = min(mind.due[operator.action], max(due, mind.sol - 1))
    is_full = not whole.way & 1 and stake.level >= stake.highest  # and must be spent first
    is_last = not whole.tail and whole.due - operator.delay <= mind.sol
    if is_full or (is_last and operator.action != hub.NONE):
        return  # nor would what it lacks now come in time (A1)
    rate = whole.rate * (1.0 if whole.is_goal or whole.tail else mind.weights.reserve_inputs)
    terms = draft(mind, due, max(1, tail - is_reward), mind.sol + 1, rate, whole.is_goal)
    pursue(mind, terms, operator, first)
    second = min(use.count - first, first)
    last, rest = max(due, whole.due - 1 - operator.delay), use.count - first - second
    for row in range(operator.conditions.start, operator.conditions.stop if second > 0 else 0):
        term = mind.briefing.terms[row]
        if term.is_cost:
            terms = draft(mind, min(due + 1, last), max(1, tail - 1), mind.sol, rate, whole.is_goal)
            need(mind, terms, term.way, term.amount * second, True)
        if term.is_cost and rest > 0:
            after = whole.tail + 1 + operator.delay
            terms = draft(mind, last, after, mind.sol, rate, whole.is_goal)
            need(mind, terms, term.way, term.amount * rest, True)
