"""Pricing what is optional: locked actions, optional objectives, events and cards' choices."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews import means
from martians_sim.games.first_martians.crews.context import NEVER, Context, Gain, Operator
from martians_sim.games.first_martians.crews.forecast import drift, is_open, sign_of
from martians_sim.games.first_martians.crews.goals import draft, need, pursue, work_back
from martians_sim.games.first_martians.crews.mission import guard
from martians_sim.games.first_martians.crews.urgency import Purpose, grant
from martians_sim.games.first_martians.crews.worth import gains_worth, wish
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import holds
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def weigh_prospects(game: Game, rules: Rules, ctx: Context) -> None:
    """A crew without foresight sees only the events that are already happening to it."""
    domain, first, first_use = ctx.domain, ctx.need_count, ctx.use_count
    if not ctx.horizon:
        return
    for row in range(domain.expected.start, domain.expected.stop):
        event = domain.operators[domain.lists[row]]
        if ctx.foresight or (event.entry < rules.events.stop and is_open(game, ctx, event)):
            _switch(game, rules, ctx, event)
    for row in range(domain.prospects.start, domain.prospects.stop if ctx.foresight else 0):
        operator = domain.operators[domain.lists[row]]
        is_planned = operator.action != hub.NONE and ctx.due[operator.action] != NEVER
        entry = rules.entries[operator.entry]
        has_other_way = entry.any_of.start < entry.any_of.stop and holds(
            game, rules, entry, max(0, operator.seat)
        )
        if is_planned or has_other_way or is_open(game, ctx, operator):
            continue
        if operator.action != hub.NONE and ctx.domain.unedited[operator.action] != hub.NONE:
            _weigh_edit(game, rules, ctx, operator)
        else:
            _weigh_unlocking(game, rules, ctx, operator)
    for row in range(domain.choices.start, domain.choices.stop if ctx.foresight else 0):
        _stock_up(game, rules, ctx, domain.gains[row])
    if ctx.need_count > first:
        work_back(game, rules, ctx)
        grant(game, rules, ctx, first, first_use, Purpose.PROSPECT)
    others = domain.gains_of[rules.mark]
    if others.start < others.stop:
        ctx.mark_cost -= gains_worth(game, rules, ctx, others, game.first_player)


@rule
def _stock_up(game: Game, rules: Rules, ctx: Context, card: Gain) -> None:
    """Wish for the cost of each choice that is better than the best free one."""
    domain, choices = ctx.domain, rules.entries[int(card.amount)].choices
    free, seat = -ctx.weights.death, game.first_player
    for choice in range(choices.start, choices.stop):
        if domain.costs_of[choice].start == domain.costs_of[choice].stop:
            free = max(free, gains_worth(game, rules, ctx, domain.gains_of[choice], seat))
    times = card.chance * min(ctx.horizon, ctx.weights.precaution_sols)
    for choice in range(choices.start, choices.stop):
        better = max(0.0, gains_worth(game, rules, ctx, domain.gains_of[choice], seat) - free)
        better *= ctx.weights.precaution * ctx.weights.thrift * min(times, 1.0)
        for row in range(domain.costs_of[choice].start, domain.costs_of[choice].stop):
            cost = domain.gains[row]
            variable, level = cost.variable + seat * cost.by_seat, -cost.amount * max(times, 1.0)
            if better:
                wish(ctx, variable, level, better / -cost.amount)


@rule
def _weigh_unlocking(game: Game, rules: Rules, ctx: Context, operator: Operator) -> None:
    gains, weights = ctx.domain.gains_of[operator.entry], ctx.weights
    worth = gains_worth(game, rules, ctx, gains, max(0, operator.seat), 1)
    if operator.action == hub.NONE:
        worth *= weights.optional_objective
    else:
        worth += means.favour(ctx, operator.action)
        worth += ctx.crop_worth * (rules.actions[operator.action].work == Work.PLANT)
        worth *= weights.locked_action
    if worth > 0:
        uses = min(means.uses_possible(game, rules, ctx, operator), 1 + weights.reuse * ctx.horizon)
        pawns = means.pawns_for_a_use(game, rules, ctx, operator)
        _unlock(game, rules, ctx, operator, uses * (worth - weights.locked_pawn * pawns))


@rule
def _weigh_edit(game: Game, rules: Rules, ctx: Context, edited: Operator) -> None:
    """An upgraded action is worth what it does better, for each use that is planned or likely."""
    weights, plain = ctx.weights, ctx.domain.unedited[edited.action]
    if not means.uses_possible(game, rules, ctx, edited):
        return
    planned, better = 0.0, 0.0
    for index in range(ctx.use_count):
        planned += ctx.uses[index].count * (
            ctx.domain.operators[ctx.uses[index].operator].action == plain
        )
    pawn = ctx.pawn_worth if planned else weights.locked_pawn * ctx.going_rate
    for sign, number in ((1, int(edited.action)), (-1, int(plain))):
        action, seat = rules.actions[number], ctx.safest if edited.seat < 0 else edited.seat
        worth = (
            gains_worth(game, rules, ctx, ctx.domain.all_of[action.entry], seat, 1)
            - pawn * action.pawns
        )
        better += sign * (worth if planned else max(0.0, worth))
    uses = planned - 1 if planned else weights.edit_uses * ctx.horizon
    _unlock(game, rules, ctx, edited, max(0.0, uses) * better)


@rule
def _unlock(game: Game, rules: Rules, ctx: Context, operator: Operator, worth: float) -> None:
    """Need an operator's conditions and its cost, if what it gives is worth the work."""
    weights = ctx.weights
    if worth * weights.ambition <= weights.worthwhile:
        return
    means.relax(game, rules, ctx)
    work, sols = means.opening(ctx, operator, 1.0)
    worth *= weights.ambition * max(0.0, 1 - weights.slow_prospect * sols / ctx.horizon)
    if 0 < weights.worthwhile * work < worth and game.sol + sols <= operator.last_sol + 1:
        rate = min(worth / work, weights.dearest_prospect * ctx.going_rate)
        due = min(operator.last_sol, rules.sols + hub.GROWTH_SLOTS)  # after the mission's needs
        pursue(ctx, draft(ctx, due, 1, game.sol, rate, False), operator, 1.0)
        if operator.action != hub.NONE:
            ctx.due[operator.action] = due


@rule
def _switch(game: Game, rules: Rules, ctx: Context, event: Operator) -> None:
    """Price meeting the conditions of a helpful event or card, or avoiding a harmful one's."""
    weights, wait = ctx.weights, max(0, event.first_sol - game.sol)
    sols = min(ctx.horizon, event.last_sol - game.sol + 1) - wait
    sols = min(sols, means.uses_possible(game, rules, ctx, event))
    if sols <= 0:
        return
    seat = game.first_player if event.seat == hub.NONE else event.seat
    once = event.chance * gains_worth(game, rules, ctx, event.gains, seat)
    if once >= 0:
        if not is_open(game, ctx, event):
            _unlock(game, rules, ctx, event, weights.kind_event * once * sols)
        return
    way, safe = guard(ctx, event)
    if way == hub.NONE or _is_sought(ctx, way ^ 1):
        return  # the mission leads that way, whatever comes of it
    variable, sign = way >> 1, sign_of(way)
    once = weights.wariness * min(-once, weights.worst_event)
    gap = max(0.0, safe - sign * ctx.variables[variable].level)
    if gap:
        work = gap * means.effort(game, rules, ctx, way)
        rate = weights.stop_event * once * sols / work
        rate = min(rate, weights.dearest_prospect * ctx.going_rate)
        due = min(event.last_sol, rules.sols + hub.GROWTH_SLOTS)
        need(ctx, draft(ctx, due, 1, game.sol, rate, False), way, safe, False)
    # It is judged in the next Event phase, after whatever else that phase brings.
    worn = max(0.0, -sign * drift(ctx, variable, 1)) if ctx.foresight else weights.once_bitten
    each = once / max(1.0, worn + 0.5)
    wish(ctx, variable, sign * (safe + worn), sign * weights.clear_of_event * each, gap + worn + 1)
    ahead = -sign * drift(ctx, variable, ctx.horizon)
    if ahead > worn:
        each = weights.event_ahead * once * sols / ahead
        wish(ctx, variable, sign * (safe + ahead), sign * each, ahead)


@rule
def _is_sought(ctx: Context, way: int) -> bool:
    index = ctx.ways[way].first_need
    return index > 0 and ctx.needs[index].is_goal and ctx.needs[index].gap > 0
