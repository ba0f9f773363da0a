"""Working back from what the crew must achieve to what it should want now.

A need looks for its cheapest means. Their conditions and costs become needs in turn, with
earlier deadlines, and in the end each need becomes a wish.
"""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.means import (
    cheapest_means,
    effort,
    is_barred,
    is_objective,
    is_plants,
    parts_to_mend,
    pawns_for_a_use,
    subjects,
    tries_for_a_unit,
    way,
)
from martians_sim.games.first_martians.crews.mind import (
    NEEDS,
    OUTPUT,
    Means,
    Mind,
    Need,
)
from martians_sim.games.first_martians.crews.worth import wish
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    own,
    standing_makers,
    supplied,
    uses_left,
    yield_of,
)
from martians_sim.games.first_martians.rules.codes import Trait, Work
from martians_sim.games.first_martians.rules.placing import lacks_host, rover_pawns
from martians_sim.games.first_martians.rules.rulebook import Action, Bound, Entry, Rules
from martians_sim.games.first_martians.rules.sets import next_part, owners, pop, size
from martians_sim.games.first_martians.rules.state import Game

NO_BOUND = 2**15 - 1
_REPAIRS_IN_A_SOL = 2


@rule
def need(
    mind: Mind,
    quantity: int,
    sign: int,
    level: float,
    deadline: int,
    rate: float,
    depth: int = 0,
    is_cost: bool = False,
) -> None:
    """Add a need. One that is waiting for the same thing on the same sol takes it over."""
    deadline = max(deadline, int(mind.level[q.SOL]) - 1)
    for index in range(mind.providing + 1, mind.need_count if depth else 0):
        other = mind.needs[index]
        is_alike = other.quantity == quantity and other.sign == sign and other.is_cost == is_cost
        if is_alike and other.deadline == deadline and other.depth == depth:
            other.level = sign * max(sign * level, sign * other.level)
            other.rate = max(rate, other.rate)
            return
    if mind.need_count < NEEDS:  # or `decide` halts the game
        new = mind.needs[mind.need_count]
        new.quantity, new.sign, new.level, new.deadline = quantity, sign, level, deadline
        new.rate, new.depth, new.is_cost, new.is_last_chance = rate, depth, is_cost, False
        new.serves, new.worth = mind.providing, 0.0
        mind.need_count += 1


@rule
def pursue(
    game: Game,
    rules: Rules,
    mind: Mind,
    entry: Entry,
    deadline: int,
    rate: float,
    depth: int,
    but: int,
) -> None:
    """Need each of an entry's conditions, except those on the quantity `but`."""
    seats, to_mend = subjects(rules, mind, entry, but), parts_to_mend(game, rules, entry)
    first, _ = pop(seats)
    while seats:
        seat, seats = pop(seats)
        for row in range(entry.bounds.start, entry.bounds.stop):
            bound = rules.bounds[row]
            quantity = own(rules, bound.quantity, seat)
            if (
                quantity != q.SOL
                and quantity != but
                and (seat == first or quantity != bound.quantity)
            ):
                # Its parts can be mended only once a facility stands.
                is_first_step = to_mend > 0 and rules.traits[quantity].trait == Trait.STANDING
                due = deadline - (1 + (to_mend + 1) // _REPAIRS_IN_A_SOL) * is_first_step
                _need_within(mind, quantity, bound, due, rate, depth)
    if entry.needs_facilities:
        worth = mind.weights.needed_part * rate * _urgency(mind, 1.0, deadline - game.sol + 1)
        part = next_part(entry.needs_parts, hub.NONE)
        while part != hub.NONE:
            mind.part_bonus[part] += worth
            part = next_part(entry.needs_parts, part)
        left = entry.needs_running | owners(game.broken, entry.needs_parts)  # P8 bars a repair
        while left:
            facility, left = pop(left)
            mind.facility_bonus[facility] += worth
        mind.work += mind.weights.repair_pawns * to_mend


@rule
def _need_within(
    mind: Mind, quantity: int, bound: Bound, deadline: int, rate: float, depth: int
) -> None:
    for sign, level in ((1, bound.low), (-1, bound.high)):
        if abs(level) < NO_BOUND:
            known = mind.need_count
            need(mind, quantity, sign, level, deadline, rate, depth)
            worn = -sign * mind.next_sol[quantity]
            is_new = mind.need_count > known  # which keeps the wishes to four for a need
            if is_new and worn > 0 and depth:  # it should still hold next sol
                worth = sign * mind.weights.condition_margin * rate
                wish(mind, quantity, level + sign * worn, worth, 0, False, worn)


@rule
def _urgency(mind: Mind, sols: float, allowed: float) -> float:
    """How much dearer work is when there are few sols to spare for it."""
    weights, slack = mind.weights, max(0.0, allowed - sols)
    if not mind.foresight:
        return weights.no_slack_unforeseen if slack < 0.5 else 1.0
    pressing = weights.no_slack / (1 + weights.slack_relief * slack) ** 2
    return 1 + weights.haste * (pressing + weights.busy_sols * (sols / (sols + slack)) ** 2)


@rule
def work_back(game: Game, rules: Rules, mind: Mind, first: int) -> None:
    """Find means for the needs from `first` on, and for all those that they lead to."""
    mind.providing = first
    while mind.providing < mind.need_count:
        _provide(game, rules, mind, mind.needs[mind.providing])
        mind.providing += 1
    mind.providing = hub.NONE


@rule
def grant(game: Game, rules: Rules, mind: Mind, first: int, weight: float) -> None:
    """Turn the needs from `first` on into wishes. No haste is worth dying for, except the last."""
    weights = mind.weights
    for index in range(first, mind.need_count):
        each = mind.needs[index]
        if _must_wait(mind, each):
            continue
        rate, most = each.rate * weight, weights.dearest_pawn * weights.drive
        worth = weights.last_chance if each.is_last_chance else rate / (1 + rate / most)
        # Finish what is begun before starting more.
        each.worth = each.unit * worth / (1 + weights.depth_discount * each.depth)
        if each.gap > 0 and each.serves != hub.NONE and not each.is_cost:
            each.worth *= weights.unlocking
        wish(mind, each.quantity, each.level, each.sign * each.worth, 0, each.is_cost)
        if each.gap > 0 and not (each.depth or each.is_cost) and mind.foresight:
            _guard_progress(mind, each)
        is_in_time = each.deadline - game.sol >= hub.GROWTH_SLOTS
        if (
            is_plants(rules, each.quantity)
            and each.level > game.quantities[each.quantity]
            and is_in_time
        ):
            farm = rules.traits[each.quantity].owner
            mind.seedling_worth[farm] += weights.mission_seedling * each.worth


@rule
def _guard_progress(mind: Mind, wanted: Need) -> None:
    """What is lost of it must be made again, with new inputs. Those may be the dearer part."""
    inputs = min(effort(mind, wanted.quantity, wanted.sign) / wanted.unit - 1, 2.0)
    if inputs > 0:
        worth = mind.weights.lost_progress * inputs * wanted.worth
        wish(mind, wanted.quantity, mind.level[wanted.quantity], wanted.sign * worth)


@rule
def _must_wait(mind: Mind, wanted: Need) -> bool:
    """Whether an earlier step needs the same quantity the other way: out before back."""
    if not mind.is_needed[way(wanted.quantity, -wanted.sign)]:
        return False
    for index in range(mind.need_count):
        other = mind.needs[index]
        is_opposed = other.quantity == wanted.quantity and other.sign != wanted.sign
        is_earlier = other.depth > wanted.depth
        if is_opposed and is_earlier and wanted.sign * (wanted.level - other.level) > 0:
            return True
    return False


@rule
def _is_circular(mind: Mind, wanted: Need) -> bool:
    """Whether an input is wanted only to make more of itself."""
    index = wanted.serves if wanted.is_cost else hub.NONE
    while index != hub.NONE:
        served = mind.needs[index]
        if served.is_cost and served.quantity == wanted.quantity and served.sign == wanted.sign:
            return True
        index = served.serves
    return False


@rule
def _provide(game: Game, rules: Rules, mind: Mind, wanted: Need) -> None:
    quantity, place = wanted.quantity, way(wanted.quantity, wanted.sign)
    is_crop = is_plants(rules, quantity) and wanted.sign > 0
    if is_crop:
        seedlings = game.seedlings[rules.traits[quantity].owner]
        ripe = _sols_to_grow(game.quantities[quantity], seedlings, wanted.level)
        mind.sols_needed = max(mind.sols_needed, ripe)
        in_time = min(wanted.deadline - game.sol, hub.GROWTH_SLOTS)
        wanted.level -= size(seedlings >> (hub.GROWTH_SLOTS - max(0, in_time)))
    wanted.gap = wanted.sign * (wanted.level - mind.level[quantity])
    gap = wanted.gap - mind.provided[place]
    mind.is_needed[place] |= wanted.depth > 0
    mind.provided[place] = max(mind.provided[place], wanted.gap)

    wanted.unit, sols = _effort_to_replace(game, rules, mind, wanted), 0.0
    if gap > 0 and not _is_circular(mind, wanted):
        sols = _close_gap(game, rules, mind, wanted, gap)
    if is_crop and wanted.gap > 0:
        sols += hub.GROWTH_SLOTS
    allowed = min(wanted.deadline - game.sol + 1, mind.patience - wanted.depth)
    wanted.rate *= _urgency(mind, max(1.0, sols), allowed)
    if wanted.gap > 0:
        mind.sols_needed = max(mind.sols_needed, sols + wanted.depth)


@rule
def _sols_to_grow(plants: int, seedlings: int, wanted: float) -> int:
    """Until the seedlings that are already sown make up so many plants."""
    sols = 0
    while sols < hub.GROWTH_SLOTS and plants + size(seedlings >> hub.GROWTH_SLOTS - sols) < wanted:
        sols += 1
    return sols


@rule
def _effort_to_replace(game: Game, rules: Rules, mind: Mind, wanted: Need) -> float:
    """What losing a unit costs: most of all, where it cannot be made again."""
    rows = mind.briefing.means_of[way(wanted.quantity, wanted.sign)]
    can_be_made = wanted.quantity <= q.FOOD  # from a surplus
    for row in range(rows.start, rows.stop):
        means = mind.briefing.means[row]
        if not is_barred(mind, means.action) and uses_left(game, rules.entries[means.entry]):
            can_be_made = True
            break
    if not can_be_made and mind.foresight:
        return mind.weights.irreplaceable
    return min(effort(mind, wanted.quantity, wanted.sign), mind.weights.dearest_unit)


@rule
def _close_gap(game: Game, rules: Rules, mind: Mind, wanted: Need, gap: float) -> float:
    """Employ the cheapest means until a gap is closed. Return the sols that they take."""
    rows = mind.briefing.means_of[way(wanted.quantity, wanted.sign)]
    for index in range(rows.stop - rows.start):
        mind.employed[index] = 0
    sols, work = 0.0, mind.work
    while gap > 0:
        row, uses = cheapest_means(game, rules, mind, wanted, gap)
        if row == hub.NONE:
            break
        means, is_new = mind.briefing.means[row], not mind.employed[row - rows.start]
        mind.employed[row - rows.start] += uses
        gap -= uses * means.amount
        # Different means run side by side, unless they are stages.
        after = sols if means.is_stage or not is_new else 0.0
        sols = max(sols, after + _employ(game, rules, mind, wanted, means, uses, after))
        each = pawns_for_a_use(game, rules, mind, means) * tries_for_a_unit(mind, means)
        wanted.unit = max(wanted.unit, each)
    for row in range(rows.start, rows.stop):
        means = mind.briefing.means[row]
        if not (is_barred(mind, means.action) or mind.employed[row - rows.start]):
            _keep_open(game, mind, rules.entries[means.entry], wanted.rate)
    if wanted.quantity <= q.FOOD and wanted.sign > 0 and gap > 0:
        _fill_reserve(game, rules, mind, wanted, gap)
    if gap > 0 and mind.patience < NO_BOUND:  # the mission must wait for the rest to come by itself
        drift = wanted.sign * mind.all_sols[wanted.quantity] / max(1, rules.sols - game.sol)
        mind.sols_needed = max(
            mind.sols_needed, min(gap / max(drift, 0.01), wanted.deadline - game.sol)
        )
    last = wanted.deadline - hub.GROWTH_SLOTS * is_plants(rules, wanted.quantity)
    is_asked = not wanted.depth and mind.safe_side[wanted.quantity] != wanted.sign
    if mind.foresight and is_asked and mind.work > work:
        pace = mind.styles[mind.style].reach.pace[way(wanted.quantity, wanted.sign)]
        wanted.is_last_chance = wanted.gap > pace * (last - game.sol) >= 0
    return max(sols, (mind.work - work) / max(1, mind.ledger.pawns))


@rule
def _keep_open(game: Game, mind: Mind, fallback: Entry, rate: float) -> None:
    """A means that is not counted on may yet be wanted, so its facilities should run."""
    if fallback.needs_running and uses_left(game, fallback) and mind.foresight:
        left = fallback.needs_running
        while left:
            facility, left = pop(left)
            mind.facility_bonus[facility] += mind.weights.fallback_facility * rate


@rule
def _fill_reserve(game: Game, rules: Rules, mind: Mind, wanted: Need, gap: float) -> None:
    """What no action gives a reserve must come from a surplus, half of which is stored."""
    sols = min(wanted.deadline, rules.sols) - game.sol
    gap -= max(0.0, mind.all_sols[wanted.quantity]) * sols / max(1, rules.sols - game.sol)
    lag = hub.GROWTH_SLOTS if wanted.quantity == q.FOOD else 1
    if gap > 0 and sols >= lag:
        more = math.ceil(2 * gap / (sols - lag + 1))
        ready = game.sol + lag + (sols - lag) // 4
        _need_output(game, rules, mind, wanted.quantity, more, ready, wanted.rate, wanted.depth + 1)


@rule
def _employ(
    game: Game, rules: Rules, mind: Mind, wanted: Need, means: Means, uses: float, after: float
) -> float:
    """Count on a means, and need what it needs. Return the sols that it takes."""
    entry, depth, weights = rules.entries[means.entry], wanted.depth + 1, mind.weights
    rate = wanted.rate
    if is_objective(rules, means):  # it pays in the Clean-up in which it is met
        due = min(wanted.deadline, entry.sol) if entry.sol else wanted.deadline
        pursue(game, rules, mind, entry, due, rate, wanted.depth, wanted.quantity)
        return 0.0
    opening_rate = rate * weights.conditions
    if means.gate != hub.NONE:
        gate, soon = rules.entries[means.gate], game.sol + (wanted.deadline - game.sol) // 3
        pursue(game, rules, mind, gate, soon, opening_rate, depth, wanted.quantity)
    if means.action == hub.NONE:
        due = entry.sol - 1 if entry.sol else wanted.deadline - int(uses)
        pursue(game, rules, mind, entry, due, opening_rate, depth, wanted.quantity)
        return uses

    action = rules.actions[means.action]
    uses = max(1.0, uses * min(1.0, means.amount * tries_for_a_unit(mind, means)))
    pawns = uses * pawns_for_a_use(game, rules, mind, means)
    sols = max(uses / action.per_sol, pawns / max(1, mind.ledger.pawns))
    sols *= 1 + weights.roll_delay * action.rolls
    last = wanted.deadline - hub.GROWTH_SLOTS * is_plants(rules, wanted.quantity)
    _earmark(rules, mind, means.action, uses, pawns, rate)
    if last <= game.sol and not wanted.depth:  # what it lacks now would come too late (A1)
        return sols
    start = last - math.ceil(sols + after)
    _need_standing(game, rules, mind, action, start, opening_rate, depth)
    payer, _ = pop(subjects(rules, mind, entry, wanted.quantity))
    # A store that is full must be spent first, so nothing is opened yet to fill it again.
    if wanted.sign < 0 or mind.level[wanted.quantity] < rules.highest[wanted.quantity]:
        pursue(game, rules, mind, entry, start, opening_rate, depth, wanted.quantity)

    # A chain that must run every sol needs this sol's inputs and the next one's before it starts.
    # Those for later uses can be got while the first are under way.
    if uses > 2 * action.per_sol and mind.foresight:
        ration, first_rate = 2.0 * action.per_sol, rate * weights.ration * weights.supply
        _need_costs(rules, mind, action, payer, ration, start, first_rate, depth)
    else:
        ration = 0.0
    ready, stock_rate = last - max(1, math.ceil(sols / 2)), rate * weights.stockpile
    _need_costs(
        rules, mind, action, payer, uses - ration, ready, stock_rate * weights.supply, depth
    )
    _need_room(game, rules, mind, action, uses, ready, rate * weights.room, depth)
    return sols


@rule
def _need_standing(
    game: Game, rules: Rules, mind: Mind, action: Action, deadline: int, rate: float, depth: int
) -> None:
    """The facility in which an action is done, and the one that it works on."""
    left = action.hosts if lacks_host(action, game.unraised) else 0
    if action.improves != hub.NONE:
        left |= game.unraised & 1 << rules.traits[action.improves].owner
    while left:
        facility, left = pop(left)
        need(mind, rules.facilities[facility].standing, 1, 1.0, deadline, rate, depth)


@rule
def _earmark(rules: Rules, mind: Mind, number: int, uses: float, pawns: float, rate: float) -> None:
    """Note that the mission counts on an action, and so on all that makes it cheaper."""
    action, weights = rules.actions[number], mind.weights
    mind.work += pawns
    mind.is_earmarked[number] = True
    seat = rules.entries[action.entry].seat
    if seat >= 0:
        mind.saver, mind.level[q.TOKENS] = seat, mind.tokens[seat]
    if action.facility != hub.NONE:
        mind.facility_bonus[action.facility] += weights.needed_facility * rate * min(pawns, 8.0)
    if action.rolls and mind.foresight:
        mind.base[q.EXTRA_PRICE + action.dice] -= weights.cheaper_dice * rate * uses
    driven = min(uses * rover_pawns(action, hub.FROGGY), pawns - uses)
    mind.froggy_worth += weights.froggy * rate * max(0.0, driven)


@rule
def _need_costs(
    rules: Rules,
    mind: Mind,
    action: Action,
    seat: int,
    uses: float,
    ready: int,
    rate: float,
    depth: int,
) -> None:
    costs = rules.entries[action.entry].cost
    for row in range(costs.start, costs.stop):
        cost = rules.amounts[row]
        _save_up(
            rules, mind, own(rules, cost.quantity, seat), uses * cost.amount, ready, rate, depth
        )
    if action.work == Work.GATHER:
        _save_up(rules, mind, q.MAP_SAMPLES, uses, ready, rate, depth)


@rule
def _need_room(
    game: Game,
    rules: Rules,
    mind: Mind,
    action: Action,
    uses: float,
    ready: int,
    rate: float,
    depth: int,
) -> None:
    """Need room for an action's side effects, for its seedlings, or in the output."""
    gains = mind.briefing.gains_of[action.entry]
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        if gain.stake < q.COUNT and mind.safe_side[gain.stake] * gain.amount < 0:
            room = mind.safe_level[gain.stake] - min(uses, 2.0) * gain.chance * gain.amount
            room = max(rules.lowest[gain.stake], min(room, rules.highest[gain.stake]))
            need(mind, gain.stake, mind.safe_side[gain.stake], room, ready + 1, rate, depth, True)
    if action.work == Work.PLANT:
        # A crop can be held up by wilting, so its greenhouses are wanted at once.
        farm = rules.traits[action.improves].owner
        taken = yield_of(game, rules, farm) + size(game.seedlings[farm])
        need(mind, action.improves - 1, 1, taken + uses, game.sol + 1, rate, depth)
        mind.facility_bonus[farm] += rate * uses
    elif action.work == Work.RESTART:
        for resource in (hub.OXYGEN, hub.ENERGY):
            users = size(supplied(game, rules, resource)) + min(uses, size(game.tiles[resource]))
            lacking = users - mind.level[OUTPUT + resource]
            _need_output(game, rules, mind, resource, lacking, ready + 1, rate, depth)


@rule
def _need_output(
    game: Game,
    rules: Rules,
    mind: Mind,
    reserve: int,
    more: float,
    deadline: int,
    rate: float,
    depth: int,
) -> None:
    """Need more plants, or higher productivity markers."""
    left = standing_makers(game, rules, reserve)
    while left and more > 0:
        facility, left = pop(left)
        stake, sown = rules.facilities[facility].level, size(game.seedlings[facility])
        steps = min(more, rules.highest[stake] - mind.level[stake] - sown)
        if steps > 0 or reserve == q.FOOD:
            need(mind, stake, 1, mind.level[stake] + sown + steps, deadline, rate, depth)
            more -= steps


@rule
def _save_up(
    rules: Rules, mind: Mind, quantity: int, amount: float, deadline: int, rate: float, depth: int
) -> None:
    mind.saved_for[quantity] += amount
    level = rules.lowest[quantity] + mind.saved_for[quantity]
    need(mind, quantity, 1, level, deadline, rate, depth, True)
