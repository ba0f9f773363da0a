"""Pricing the needs: a unit is worth the pawns that it takes, and more when time is short."""

import math
from enum import IntEnum

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import Context, Need, Operator, Use
from martians_sim.games.first_martians.crews.forecast import drift, shortfall, sign_of
from martians_sim.games.first_martians.crews.worth import wish, wished
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import rover_pawns
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.state import Game


class Purpose(IntEnum):
    SAFETY = 0  # from a loss or the threshold
    GOAL = 1
    PROSPECT = 2  # which is in no hurry


@rule
def last_sol_for(ctx: Context, wanted: Need) -> int:
    """The need's deadline, or an earlier sol if meeting it later would delay the win."""
    return min(wanted.due, ctx.finish - wanted.tail)


@rule
def _urgency(ctx: Context, wanted: Need) -> float:
    """How much dearer work is when there are few sols to spare for it."""
    weights, setbacks = ctx.weights, ctx.weights.delay * (wanted.sols + wanted.tail - 1)
    slack = max(0.0, last_sol_for(ctx, wanted) - ctx.sol + 1 - wanted.sols - setbacks)
    if not ctx.foresight:
        return weights.no_slack_unforeseen if slack < 0.5 else 1.0
    relief = 1 + weights.slack_relief * slack
    return 1 + weights.haste * weights.no_slack / (relief * relief)


@rule
def grant(game: Game, rules: Rules, ctx: Context, first: int, first_use: int, purpose: int) -> None:
    """Turn the needs of one `Purpose`, from `first` on, into wishes."""
    weights, is_goal = ctx.weights, purpose == Purpose.GOAL
    for index in range(first, ctx.need_count):
        each = ctx.needs[index]
        if each.is_goal != is_goal or _must_wait(ctx, each):
            continue
        rate, sign = each.rate, sign_of(each.way)
        if purpose != Purpose.PROSPECT:
            rate *= ctx.pawn_worth * _urgency(ctx, each)
            # Cap the rate smoothly, so that urgency alone never outweighs a death.
            rate /= 1 + rate / (weights.dearest_pawn * weights.drive * ctx.going_rate)
            rate /= 1 + weights.tail * each.tail
        each.worth = rate * ctx.ways[each.way].dearest
        if is_goal and each.gap > 0:
            each.worth += ctx.sol_cost * min(1.0, each.sols / each.gap)
        if each.is_cost:
            each.worth *= weights.supply
        elif each.tail:
            each.worth *= weights.unlocking if each.gap > 0 else weights.unlocked
        # A reserve against the plan's own side effects must not hold up the plan.
        is_for_the_plan = ctx.variables[each.way >> 1].planned[1 - (each.way & 1)] > 0
        due = each.due if is_goal or each.is_cost or is_for_the_plan else hub.NONE
        wish(ctx, each.way >> 1, sign * each.level, sign * each.worth, 1e6, due, each.is_cost)
    pawn = 1.0 if purpose == Purpose.PROSPECT else ctx.pawn_worth
    for index in range(first_use, ctx.use_count):
        if ctx.uses[index].need.is_goal == is_goal:
            _count_on(game, rules, ctx, ctx.uses[index], pawn)


@rule
def _must_wait(ctx: Context, wanted: Need) -> bool:
    """Whether an earlier step needs the same variable moved in the opposite direction."""
    index = ctx.ways[wanted.way ^ 1].first_need
    while index and ctx.needs[index].due < wanted.due:
        if ctx.needs[index].level + wanted.level > 0:
            return True
        index = ctx.needs[index].later
    return False


@rule
def _count_on(game: Game, rules: Rules, ctx: Context, use: Use, worth: float) -> None:
    """Value all that makes a planned action possible or cheaper."""
    operator, weights, whole = ctx.domain.operators[use.operator], ctx.weights, use.need
    if operator.action == hub.NONE:
        return
    action, rate = rules.actions[operator.action], whole.rate * worth
    pawns = use.count * max(1, action.pawns)
    if action.facility != hub.NONE:
        ctx.facility_bonus[action.facility] += weights.needed_facility * rate * min(pawns, 8.0)
    if action.work == Work.PLANT:
        ctx.facility_bonus[rules.traits[action.improves].owner] += rate * use.count
    if action.rolls and ctx.foresight:
        ctx.variables[q.EXTRA_PRICE + action.dice].base -= weights.cheaper_dice * rate * use.count
        ctx.mission_types |= 1 << action.type
    for rover in (hub.FROGGY, hub.SCORPIO):
        ctx.rover_worth[rover] += weights.froggy * rate * use.count * rover_pawns(action, rover)
        if has(action.rovers, rover) and not action.rovers & ~ctx.ledger.rovers & ~(1 << rover):
            ctx.rover_worth[rover] += weights.needed_rover * rate * pawns
    if whole.tail or not ctx.foresight:
        return
    # What is lost of it must be made again, with new inputs. Those may be the dearer part.
    inputs, variable = 0.0, whole.way >> 1
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        inputs += wished(ctx, term.way >> 1, term.amount) if term.is_cost else 0.0
    if inputs > 0:
        inputs *= weights.lost_progress / ctx.domain.means[use.means].amount
        wish(ctx, variable, ctx.variables[variable].level, sign_of(whole.way) * inputs)


@rule
def press(game: Game, rules: Rules, ctx: Context) -> None:
    """Mark the jobs for an objective that no later sol has room for.

    If the pawns left cannot make all of them sure, that is as many as this sol can roll for.
    """
    sols, last = 0.0, 0
    for index in range(ctx.use_count):
        use = ctx.uses[index]
        number = ctx.domain.operators[use.operator].action
        if use.need.is_goal and not use.need.tail and number != hub.NONE:
            action, last = rules.actions[number], max(last, use.need.due)
            pawns = int(ctx.pawns) + action.outdoors + rover_pawns(action, hub.FROGGY)
            sols += use.count / max(1, pawns // (action.pawns + 1)) * action.rolls
    is_gamble = sols > last - game.sol + 1
    for index in range(ctx.use_count):
        use = ctx.uses[index]
        operator = ctx.domain.operators[use.operator]
        if use.need.is_goal and not use.need.tail and operator.action != hub.NONE:
            last = min(last_sol_for(ctx, use.need) - operator.delay, operator.last_sol)
            later = 0 if is_gamble or _is_closing(ctx, operator) else max(0, last - game.sol)
            jobs = min(math.ceil(use.count - later * operator.per_sol - 0.01), operator.per_sol)
            ctx.must[operator.action] = min(ctx.must[operator.action] + max(0, jobs), 99)


@rule
def _is_closing(ctx: Context, operator: Operator) -> bool:
    """Whether a condition holds now, will not in the next sol, and is not the crew's to restore."""
    for row in range(operator.conditions.start, operator.conditions.stop):
        term = ctx.domain.terms[row]
        means, gap = ctx.ways[term.way].means, shortfall(ctx, term, 1.0)
        next_gap = gap - sign_of(term.way) * drift(ctx, term.way >> 1, 1)
        if means.start == means.stop and gap <= 0 < next_gap:
            return True
    return False
