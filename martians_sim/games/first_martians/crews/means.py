"""Means to move a stake: what each takes from where things stand, and which is cheapest."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.forecast import shortfall, sign_of
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Means, Mind, Need, Operator
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import uses_left
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import price_of, work_left
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

_LEAST_PAWNS = 0.25  # that any use is reckoned to take, or a free action would excuse any route


@rule
def is_barred(mind: Mind, action: int) -> bool:
    return action != hub.NONE and mind.styles[mind.style].likings[action].never


@rule
def favour(mind: Mind, action: int) -> float:
    """What the playbook adds to an action's worth on this sol."""
    liking = mind.styles[mind.style].likings[action]
    return liking.early + (liking.late - liking.early) * mind.lateness


@rule
def hoped_for(mind: Mind, amount: float) -> float:
    """What to reckon with from one use. A long shot is not worth all that it would take."""
    return max(amount, amount / (mind.weights.long_shot * amount + mind.weights.longer_shot))


@rule
def pawns_for_a_use(game: Game, rules: Rules, mind: Mind, operator: Operator) -> float:
    if operator.action == hub.NONE:
        return 0.0
    price = price_of(game, rules, mind.ledger, operator.action)
    return price + mind.weights.roll_pawns * rules.actions[operator.action].rolls


@rule
def uses_possible(game: Game, rules: Rules, mind: Mind, operator: Operator) -> int:
    is_settled = operator.objective & (game.objectives_rewarded | game.objectives_missed)
    if is_settled or game.sol > operator.last_sol or is_barred(mind, operator.action):
        return 0
    uses = min(operator.most, uses_left(game, rules.entries[operator.entry]))
    if operator.action != hub.NONE:
        action = rules.actions[operator.action]
        if action.work == Work.EXPLORE:
            return min(uses, work_left(game, rules, action))
    return uses


@rule
def effort(game: Game, rules: Rules, mind: Mind, way: int) -> float:
    """The fewest pawns for one more unit, inputs aside. It is most if none can be had."""
    least, rows = mind.weights.irreplaceable, mind.ways[way].means
    for row in range(rows.start, rows.stop if mind.foresight else 0):
        means = mind.briefing.means[row]
        operator = mind.briefing.operators[means.operator]
        if uses_possible(game, rules, mind, operator):
            pawns = max(pawns_for_a_use(game, rules, mind, operator), mind.weights.trigger_pawns)
            least = min(least, pawns / means.amount, mind.weights.dearest_unit)
    return least if mind.foresight else mind.weights.dearest_unit


@rule
def relax(game: Game, rules: Rules, mind: Mind) -> None:
    """Find each way's easiest means, with nothing ever used up: the additive heuristic.

    Inputs come first, so one sweep is enough unless there is a cycle.
    """
    if mind.is_relaxed:
        return
    mind.is_relaxed, digest = True, mind.briefing
    for row in range(digest.ways.start, digest.ways.stop):
        number = digest.lists[row]
        way, stake = mind.ways[number], mind.stakes[number >> 1]
        way.pace = max(0.01, sign_of(number) * stake.drift, sign_of(number) * stake.each_sol)
        comes_alone = way.pace > mind.weights.least_drift
        way.opening, way.wait = 0.0 if comes_alone else OUT_OF_REACH, 0.0
        way.unit = mind.weights.sol_of_waiting / way.pace if comes_alone else 0.0
    for _ in range(digest.ways.stop - digest.ways.start if digest.has_cycle else 1):
        has_changed = False
        for row in range(digest.ways.stop - 1, digest.ways.start - 1, -1):
            has_changed |= _find_easiest(game, rules, mind, digest.lists[row])
        if not has_changed:
            break


@rule
def _find_easiest(game: Game, rules: Rules, mind: Mind, number: int) -> bool:
    way, has_changed = mind.ways[number], False
    for row in range(way.means.start, way.means.stop):
        means = mind.briefing.means[row]
        operator = mind.briefing.operators[means.operator]
        if uses_possible(game, rules, mind, operator):
            pawns, sols = opening(mind, operator, 0.0)
            each = max(pawns_for_a_use(game, rules, mind, operator), _LEAST_PAWNS)
            for index in range(operator.conditions.start, operator.conditions.stop):
                term = mind.briefing.terms[index]
                unit = min(mind.ways[term.way].unit, mind.weights.irreplaceable)
                each += term.is_cost * term.amount * unit
            if pawns + each / means.amount < 0.9 * (way.opening + way.unit):
                way.opening, way.wait, has_changed = pawns, sols + operator.delay, True
                way.unit, way.pace = each / means.amount, means.amount * operator.per_sol
    return has_changed


@rule
def opening(mind: Mind, operator: Operator, uses: float) -> tuple[float, float]:
    """The pawns to meet an operator's conditions and pay for its uses, and the sols to the first.

    With no uses, it is for one whatever else is planned.
    """
    pawns, sols = 0.0, float(max(0, operator.first_sol - mind.sol))
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        way = mind.ways[term.way]
        gap = first = shortfall(mind, term, 1.0)
        if term.is_cost and uses:
            gap += (uses - 1) * term.amount + mind.stakes[term.way >> 1].saved
        if gap > 0:
            pawns += way.opening + gap * way.unit
            sols = max(sols, way.wait + math.ceil(first / way.pace) if first > 0 else 0.0)
    return pawns, sols


@rule
def cheapest_means(
    game: Game, rules: Rules, mind: Mind, wanted: Need, gap: float, sols: float
) -> tuple[int, float]:
    """The means that closes some of a gap for the fewest pawns a unit, and how often to use it.

    Among several, each is counted on only as far as these sols and its inputs in stock go. The
    rest of the gap is then open to all again.
    """
    rows, weights = mind.ways[wanted.way].means, mind.weights
    level = sign_of(wanted.way) * mind.stakes[wanted.way >> 1].level
    best, best_uses, lowest = hub.NONE, 0.0, 0.0
    for row in range(rows.start, rows.stop):
        means = mind.briefing.means[row]
        operator, so_far = mind.briefing.operators[means.operator], mind.employed[means.operator]
        uses = min(
            float(uses_possible(game, rules, mind, operator)),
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
        relax(game, rules, mind)
        wait = opening(mind, operator, 1.0)[1] + operator.delay
        in_time = math.ceil(weights.capacity * (sols - wait) * operator.per_sol) - so_far
        for limit in (float(in_time), _uses_in_stock(mind, operator)):
            uses = min(uses, limit) if limit >= 1 else uses
        price = _price(game, rules, mind, means, uses)
        taken = wait + (so_far + uses) / operator.per_sol
        is_hopeless = max(taken, price * weights.best_case / mind.pawns) > wanted.due - game.sol + 1
        price *= 1 + weights.late_route * max(0.0, taken - sols) + weights.hopeless * is_hopeless
        price /= min(gap, uses * means.amount)
        # Even one that looks shut is better than none: a card or a response may yet open it.
        if best == hub.NONE or price < lowest:
            best, best_uses, lowest = row, uses, price
    return best, best_uses


@rule
def _uses_in_stock(mind: Mind, operator: Operator) -> float:
    uses = OUT_OF_REACH
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        stake = mind.stakes[term.way >> 1]
        if term.is_cost:
            uses = min(uses, math.floor((stake.level - stake.lowest - stake.saved) / term.amount))
    return uses


@rule
def _price(game: Game, rules: Rules, mind: Mind, means: Means, uses: float) -> float:
    operator, weights = mind.briefing.operators[means.operator], mind.weights
    each = pawns_for_a_use(game, rules, mind, operator) + weights.side_effect * operator.harm
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = mind.briefing.terms[row]
        each += term.is_cost * term.amount * weights.stock_pawns
    if operator.action != hub.NONE:
        each -= favour(mind, operator.action)
    is_paid_for = mind.employed[means.operator] > 0 and operator.action == hub.NONE
    inputs = 0.0 if is_paid_for else opening(mind, operator, uses)[0]
    return uses * max(each, _LEAST_PAWNS) + inputs
