"""Means to move a quantity: what each takes, how far it goes, and which is cheapest."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Means, Mind, Need
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import own, uses_left
from martians_sim.games.first_martians.rules.codes import Trait, Work
from martians_sim.games.first_martians.rules.placing import price_of, work_left
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, pop
from martians_sim.games.first_martians.rules.state import Game

LEAST_PAWNS = 0.25  # that any use is reckoned to take, or a free action would excuse any route


@rule
def way(quantity: int, sign: int) -> int:
    return 2 * quantity + (sign < 0)


@rule
def effort(mind: Mind, quantity: int, sign: int) -> float:
    return mind.styles[mind.style].reach.effort[way(quantity, sign)]


@rule
def is_barred(mind: Mind, action: int) -> bool:
    return action != hub.NONE and mind.styles[mind.style].likings[action].never


@rule
def favour(mind: Mind, action: int) -> float:
    """What the playbook adds to an action's worth on this sol."""
    liking = mind.styles[mind.style].likings[action]
    return liking.early + (liking.late - liking.early) * mind.lateness


@rule
def tries_for_a_unit(mind: Mind, means: Means) -> float:
    """The uses to reckon with for one unit. A long shot is not worth all that it would take."""
    tries = 1 / means.amount
    return min(tries, mind.weights.long_shot + mind.weights.longer_shot * tries)


@rule
def pawns_for_a_use(game: Game, rules: Rules, mind: Mind, means: Means) -> float:
    if means.action == hub.NONE:
        return mind.weights.trigger_pawns
    price = price_of(game, rules, mind.ledger, means.action)
    return max(0.5, price + mind.weights.roll_pawns * rules.actions[means.action].rolls)


@rule
def uses_in_a_sol(rules: Rules, means: Means) -> int:
    return 1 if means.action == hub.NONE else rules.actions[means.action].per_sol


@rule
def is_plants(rules: Rules, quantity: int) -> bool:
    return rules.traits[quantity].trait == Trait.PLANTS


@rule
def is_objective(rules: Rules, means: Means) -> bool:
    return rules.objectives.start <= means.entry < rules.objectives.stop


@rule
def subjects(rules: Rules, mind: Mind, entry: Entry, sought: int) -> int:
    """The seats whose personal conditions matter, where the entry is to move the quantity `sought`.

    If any one astronaut will do, it is the one who is nearest.
    """
    if not entry.is_personal or entry.seat >= 0:
        return 1 << max(0, entry.seat)
    if sought != hub.NONE and rules.traits[sought].trait == Trait.PERSONAL:
        return 1 << rules.traits[sought].owner
    if entry.seat == hub.EACH:
        return (1 << rules.astronauts) - 1
    nearest, least = 0, OUT_OF_REACH
    for seat in range(rules.astronauts):
        gap = 0.0
        for row in range(entry.bounds.start, entry.bounds.stop):
            bound = rules.bounds[row]
            level = mind.level[own(rules, bound.quantity, seat)]
            gap += max(0.0, bound.low - level, level - bound.high)
        for row in range(entry.cost.start, entry.cost.stop):
            gap += max(
                0.0,
                rules.amounts[row].amount
                - mind.level[own(rules, rules.amounts[row].quantity, seat)],
            )
        if gap < least:
            nearest, least = seat, gap
    return 1 << nearest


@rule
def is_to_be_raised(rules: Rules, mind: Mind, facility: int) -> bool:
    """Whether the mission needs a facility that does not stand yet."""
    return mind.provided[way(rules.facilities[facility].standing, 1)] > 0


@rule
def parts_to_mend(game: Game, rules: Rules, entry: Entry) -> int:
    """Those that its conditions name, with any that a facility will have when it is raised."""
    if not entry.needs_facilities:
        return 0
    later = count_parts(entry.needs_parts, rules.broken_at_start, game.unraised)
    return count_parts(entry.needs_parts, game.broken) + later


@rule
def opening(
    game: Game, rules: Rules, mind: Mind, entry: int, uses: float, but: int
) -> tuple[float, float]:
    """The pawns and sols that it takes to meet an entry's conditions and pay for its uses.

    It follows what is lacking all the way back, by the easiest means. Conditions on the quantity
    `but` are stages of the work itself, and do not count.
    """
    first = mind.errands[0]
    first.entry, first.quantity, first.uses, first.sols = entry, but, uses, 0.0
    mind.errand_count, done, pawns, sols = 1, 0, 0.0, 0.0
    while done < mind.errand_count:
        sols = max(sols, mind.errands[done].sols)
        pawns += _run_errand(game, rules, mind, done)
        done += 1
    return pawns, sols


@rule
def _run_errand(game: Game, rules: Rules, mind: Mind, number: int) -> float:
    errand = mind.errands[number]
    entry = rules.entries[errand.entry]
    total = mind.weights.repair_pawns * parts_to_mend(game, rules, entry)
    seats = subjects(rules, mind, entry, errand.quantity)
    first, _ = pop(seats)
    while seats:
        seat, seats = pop(seats)
        for row in range(entry.bounds.start, entry.bounds.stop):
            bound = rules.bounds[row]
            quantity = own(rules, bound.quantity, seat)
            if seat != first and quantity == bound.quantity:
                continue
            level = mind.level[quantity]
            gap = max(bound.low - level, level - bound.high)
            if gap > 0 and quantity == q.SOL:
                total += OUT_OF_REACH if level > bound.high else mind.weights.sol_of_waiting * gap
            elif gap > 0 and quantity != errand.quantity:
                sign = 1 if level < bound.low else -1
                total += _fetch(game, rules, mind, quantity, sign, gap, errand.sols, True)
    for row in range(entry.cost.start, entry.cost.stop):
        quantity = own(rules, rules.amounts[row].quantity, first)
        lacking = errand.uses * rules.amounts[row].amount - in_stock(rules, mind, quantity)
        if lacking > 0:
            total += _fetch(game, rules, mind, quantity, 1, lacking, errand.sols, False)
    return total


@rule
def in_stock(rules: Rules, mind: Mind, quantity: int) -> float:
    """What is there to spend, and not already saved for something else."""
    return max(0.0, mind.level[quantity] - rules.lowest[quantity] - mind.saved_for[quantity])


@rule
def _fetch(
    game: Game,
    rules: Rules,
    mind: Mind,
    quantity: int,
    sign: int,
    gap: float,
    after: float,
    comes_first: bool,
) -> float:
    """The pawns that close a gap by the easiest means, whose own wants become an errand."""
    comes_alone = sign * mind.all_sols[quantity] >= 1 or (sign > 0 and quantity <= q.FOOD)
    waiting = gap * mind.weights.wait_for_a_unit if comes_alone else OUT_OF_REACH
    row = mind.styles[mind.style].reach.easiest[way(quantity, sign)]
    if row == hub.NONE:
        return waiting
    means = mind.briefing.means[row]
    uses = max(1.0, gap / means.amount)
    pawns = uses * pawns_for_a_use(game, rules, mind, means)
    if waiting < pawns:
        return waiting
    for earlier in range(mind.errand_count):  # so each way has one errand, and circles end
        if mind.errands[earlier].entry == means.entry:
            return pawns
    errand = mind.errands[mind.errand_count]
    errand.entry, errand.quantity, errand.uses = means.entry, quantity, uses
    sols = gap / mind.styles[mind.style].reach.pace[way(quantity, sign)]
    errand.sols = after + (sols if comes_first else min(sols, 1.0))
    mind.errand_count += 1
    return pawns


@rule
def _uses_possible(game: Game, rules: Rules, mind: Mind, wanted: Need, means: Means) -> float:
    entry = rules.entries[means.entry]
    uses = float(uses_left(game, entry))
    if is_barred(mind, means.action):
        return 0.0
    is_sown = means.action != hub.NONE and rules.actions[means.action].work == Work.PLANT
    if is_sown and is_plants(rules, wanted.quantity):
        return min(uses, wanted.deadline - game.sol - hub.GROWTH_SLOTS + 1.0)
    if is_objective(rules, means):
        settled = game.objectives_rewarded | game.objectives_missed
        return 0.0 if has(settled, means.entry - rules.objectives.start) else 1.0
    if means.action == hub.NONE and entry.sol:
        return 1.0 if game.sol < entry.sol <= wanted.deadline else 0.0
    if means.action != hub.NONE:
        action = rules.actions[means.action]
        if action.work == Work.EXPLORE or action.work == Work.IMPROVE:
            uses = min(uses, work_left(game, rules, action))
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound, level = rules.bounds[row], mind.level[wanted.quantity]
        if own(rules, bound.quantity, rules.traits[wanted.quantity].owner) == wanted.quantity:
            room = bound.high - max(level, bound.low)
            if wanted.sign < 0:
                room = min(level, bound.high) - bound.low
            uses = min(uses, room // means.amount + 1)
    return uses


@rule
def _uses_in_stock(rules: Rules, mind: Mind, entry: Entry) -> float:
    uses = OUT_OF_REACH
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        uses = min(uses, in_stock(rules, mind, cost.quantity) // cost.amount)
    return uses


@rule
def cheapest_means(
    game: Game, rules: Rules, mind: Mind, wanted: Need, gap: float
) -> tuple[int, float]:
    """The means that closes some of a gap for the fewest pawns a unit, and how often to use it.

    Among several, each is counted on only as far as time and its inputs in stock go. The rest of
    the gap is then open to all again.
    """
    rows = mind.briefing.means_of[way(wanted.quantity, wanted.sign)]
    sols = max(1.0, min(wanted.deadline - game.sol + 1, mind.patience))
    best, best_uses, lowest = hub.NONE, 0.0, 0.0
    for row in range(rows.start, rows.stop):
        means, so_far = mind.briefing.means[row], mind.employed[row - rows.start]
        uses = _uses_possible(game, rules, mind, wanted, means) - so_far
        uses = min(uses, math.ceil(gap / means.amount - 0.01))
        if uses <= 0:
            continue
        if rows.stop - rows.start == 1:
            return row, uses
        open_sols = sols - opening(game, rules, mind, means.entry, 1.0, wanted.quantity)[1]
        in_time = (
            math.ceil(mind.weights.capacity * open_sols * uses_in_a_sol(rules, means)) - so_far
        )
        for limit in (float(in_time), _uses_in_stock(rules, mind, rules.entries[means.entry])):
            uses = min(uses, limit) if limit >= 1 else uses
        price = _price(game, rules, mind, wanted, means, uses, so_far, sols)
        price /= min(gap, uses * means.amount)
        # Even one that looks shut is better than none: a card or a response may yet open it.
        if best == hub.NONE or price < lowest:
            best, best_uses, lowest = row, uses, price
    return best, best_uses


@rule
def _price(
    game: Game,
    rules: Rules,
    mind: Mind,
    wanted: Need,
    means: Means,
    uses: float,
    so_far: float,
    sols_left: float,
) -> float:
    weights, entry = mind.weights, rules.entries[means.entry]
    each = pawns_for_a_use(game, rules, mind, means) + _side_effects(mind, means)
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        each += cost.amount * min(effort(mind, cost.quantity, 1), weights.stock_pawns)
    if means.action != hub.NONE:
        each -= favour(mind, means.action)
    pawns, sols = opening(game, rules, mind, means.entry, uses, wanted.quantity)
    if not is_objective(rules, means):
        sols += (so_far + uses) / uses_in_a_sol(rules, means)
    lateness = weights.late_route * max(0.0, sols - sols_left)
    busy = (pawns + uses * pawns_for_a_use(game, rules, mind, means)) / max(1, mind.ledger.pawns)
    if max(sols, busy * weights.best_case) > wanted.deadline - game.sol + 1.01:
        lateness += weights.hopeless_route
    return (uses * max(each, LEAST_PAWNS) + pawns) * (1 + lateness)


@rule
def _side_effects(mind: Mind, means: Means) -> float:
    """Roughly the harm of one use. The wishes that would price it exactly come later."""
    weights, gains, harm = mind.weights, mind.briefing.gains_of[means.entry], 0.0
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        mean = gain.chance * gain.amount
        if gain.stake == q.WOUND or gain.stake == q.WOUND_ALL:
            harm += weights.route_wound * mean * (1 if gain.stake == q.WOUND else hub.SEATS)
        elif gain.stake == q.BREAK or q.SHUT_DOWN_OXYGEN <= gain.stake <= q.SHUT_DOWN_ENERGY:
            harm += weights.route_break * gain.chance
        elif gain.stake == q.STRESS:
            harm += weights.route_stress * mean
        elif gain.stake < q.COUNT and mind.safe_side[gain.stake] * mean < 0:
            undoing = effort(mind, gain.stake, mind.safe_side[gain.stake])
            harm += weights.route_danger * abs(mean) * min(undoing, weights.irreplaceable)
    return harm
