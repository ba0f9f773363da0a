"""What would pay if it were open: locked actions, optional objectives, and events to switch."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews import means
from martians_sim.games.first_martians.crews.forecast import drift, is_open, sign_of
from martians_sim.games.first_martians.crews.goals import draft, need, pursue, work_back
from martians_sim.games.first_martians.crews.mind import NEVER, Gain, Mind, Operator
from martians_sim.games.first_martians.crews.mission import guard
from martians_sim.games.first_martians.crews.wishing import Purpose, grant
from martians_sim.games.first_martians.crews.worth import gains_worth, wish
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def weigh_prospects(game: Game, rules: Rules, mind: Mind) -> None:
    """A crew without foresight sees only the events that are already happening to it."""
    digest, first, first_use = mind.briefing, mind.need_count, mind.use_count
    if not mind.horizon:
        return
    for row in range(digest.omens.start, digest.omens.stop):
        omen = digest.operators[digest.lists[row]]
        if mind.foresight or (omen.entry < rules.events.stop and is_open(game, mind, omen)):
            _switch(game, rules, mind, omen)
    for row in range(digest.prospects.start, digest.prospects.stop if mind.foresight else 0):
        operator = digest.operators[digest.lists[row]]
        is_planned = operator.action != hub.NONE and mind.due[operator.action] != NEVER
        if not (is_planned or is_open(game, mind, operator)):
            _weigh_unlocking(game, rules, mind, operator)
    for row in range(digest.choices.start, digest.choices.stop if mind.foresight else 0):
        _stock_up(game, rules, mind, digest.gains[row])
    if mind.need_count > first:
        work_back(game, rules, mind)
        grant(game, rules, mind, first, first_use, Purpose.PROSPECT)
    others = digest.gains_of[rules.mark]
    if others.start < others.stop:
        mind.mark_cost -= gains_worth(game, rules, mind, others, game.first_player)


@rule
def _stock_up(game: Game, rules: Rules, mind: Mind, card: Gain) -> None:
    """Wish for the cost of each choice that is better than the best free one."""
    digest, choices = mind.briefing, rules.entries[int(card.amount)].choices
    free, seat = -mind.weights.death, game.first_player
    for choice in range(choices.start, choices.stop):
        if digest.costs_of[choice].start == digest.costs_of[choice].stop:
            free = max(free, gains_worth(game, rules, mind, digest.gains_of[choice], seat))
    times = card.chance * min(mind.horizon, mind.weights.precaution_sols)
    for choice in range(choices.start, choices.stop):
        better = max(0.0, gains_worth(game, rules, mind, digest.gains_of[choice], seat) - free)
        better *= mind.weights.precaution * mind.weights.thrift * min(times, 1.0)
        for row in range(digest.costs_of[choice].start, digest.costs_of[choice].stop):
            cost = digest.gains[row]
            stake, level = cost.stake + seat * cost.by_seat, -cost.amount * max(times, 1.0)
            if better:
                wish(mind, stake, level, better / -cost.amount)


@rule
def _weigh_unlocking(game: Game, rules: Rules, mind: Mind, operator: Operator) -> None:
    gains, weights = mind.briefing.gains_of[operator.entry], mind.weights
    worth = gains_worth(game, rules, mind, gains, max(0, operator.seat), 1)
    if operator.action == hub.NONE:
        worth *= weights.optional_objective
    else:
        worth += means.favour(mind, operator.action)
        worth += mind.crop_worth * (rules.actions[operator.action].work == Work.PLANT)
        worth *= weights.locked_action
    if worth > 0:
        uses = min(
            means.uses_possible(game, rules, mind, operator), 1 + weights.reuse * mind.horizon
        )
        pawns = means.pawns_for_a_use(game, rules, mind, operator)
        _unlock(game, rules, mind, operator, uses * (worth - weights.locked_pawn * pawns))


@rule
def _unlock(game: Game, rules: Rules, mind: Mind, operator: Operator, worth: float) -> None:
    """Need an operator's conditions and its cost, if what it gives is worth the work."""
    weights = mind.weights
    if worth * weights.ambition <= weights.worthwhile:
        return
    means.relax(game, rules, mind)
    work, sols = means.opening(mind, operator, 1.0)
    worth *= weights.ambition * max(0.0, 1 - weights.slow_prospect * sols / mind.horizon)
    if 0 < weights.worthwhile * work < worth and game.sol + sols <= operator.last_sol + 1:
        rate = min(worth / work, weights.dearest_prospect * mind.going_rate)
        due = min(operator.last_sol, rules.sols + hub.GROWTH_SLOTS)  # after the mission's needs
        pursue(mind, draft(mind, due, 1, game.sol, rate, False), operator, 1.0)
        if operator.action != hub.NONE:
            mind.due[operator.action] = due


@rule
def _switch(game: Game, rules: Rules, mind: Mind, omen: Operator) -> None:
    """Bring on a kind event or card, stop a harsh one, or keep clear of it."""
    weights, wait = mind.weights, max(0, omen.first_sol - game.sol)
    sols = min(mind.horizon, omen.last_sol - game.sol + 1) - wait
    sols = min(sols, means.uses_possible(game, rules, mind, omen))
    if sols <= 0:
        return
    seat = game.first_player if omen.seat == hub.NONE else omen.seat
    once = omen.chance * gains_worth(game, rules, mind, omen.gains, seat)
    if once >= 0:
        if not is_open(game, mind, omen):
            _unlock(game, rules, mind, omen, weights.kind_event * once * sols)
        return
    way, safe = guard(mind, omen)
    if way == hub.NONE or _is_sought(mind, way ^ 1):
        return  # the mission leads that way, whatever comes of it
    stake, sign = way >> 1, sign_of(way)
    once = weights.wariness * min(-once, weights.worst_event)
    gap = max(0.0, safe - sign * mind.stakes[stake].level)
    if gap:
        work = gap * means.effort(game, rules, mind, way)
        rate = weights.stop_event * once * sols / work
        rate = min(rate, weights.dearest_prospect * mind.going_rate)
        due = min(omen.last_sol, rules.sols + hub.GROWTH_SLOTS)
        need(mind, draft(mind, due, 1, game.sol, rate, False), way, safe, False)
    # It is judged in the next Event phase, after whatever else that phase brings.
    worn = max(0.0, -sign * drift(mind, stake, 1)) if mind.foresight else weights.once_bitten
    each = once / max(1.0, worn + 0.5)
    wish(mind, stake, sign * (safe + worn), sign * weights.clear_of_event * each, gap + worn + 1)
    ahead = -sign * drift(mind, stake, mind.horizon)
    if ahead > worn:
        each = weights.event_ahead * once * sols / ahead
        wish(mind, stake, sign * (safe + ahead), sign * each, ahead)


@rule
def _is_sought(mind: Mind, way: int) -> bool:
    index = mind.ways[way].first_need
    return index > 0 and mind.needs[index].is_goal and mind.needs[index].gap > 0
