"""Working back from what the crew must achieve to what it should want now.

A need looks for its cheapest means. Their conditions and costs become needs in turn, with
earlier deadlines, and in the end each need becomes a wish.
"""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.means import (
    cheapest_means,
    pawns_for_a_use,
    tries_for_a_unit,
    uses_for_a_gap,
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
from martians_sim.games.first_martians.rules.board import has, size, supplied
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Action, Entry, Rules
from martians_sim.games.first_martians.rules.state import Game

DEEPEST = 10
HASTE, LAST_CHANCE = 8.0, 15.0  # the most that a pawn spent on a need is worth
NO_BOUND = 2**15 - 1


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
    if mind.need_count < NEEDS and depth <= DEEPEST:
        new = mind.needs[mind.need_count]
        new.quantity, new.sign, new.level, new.deadline = quantity, sign, level, deadline
        new.rate, new.depth, new.is_cost, new.is_last_chance = rate, depth, is_cost, False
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
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        if bound.quantity != q.SOL and bound.quantity != but:
            if bound.low > -NO_BOUND:
                need(mind, bound.quantity, 1, bound.low, deadline, rate, depth)
            if bound.high < NO_BOUND:
                need(mind, bound.quantity, -1, bound.high, deadline, rate, depth)
    if entry.needs_parts or entry.needs_running:
        worth = 3 * rate * _urgency(mind, deadline - game.sol)
        for part in range(hub.PART_COUNT):
            mind.part_bonus[part] += worth * has(entry.needs_parts, part)
        for facility in range(hub.FACILITY_COUNT):
            is_hidden = game.broken & entry.needs_parts & 15 << 4 * facility  # P8 bars the repair
            mind.facility_bonus[facility] += worth * (
                has(entry.needs_running, facility) or is_hidden > 0
            )
        mind.work += 2 * size(game.broken & entry.needs_parts)


@rule
def _urgency(mind: Mind, slack: float) -> float:
    """How much dearer work is when there are few sols to spare for it."""
    if not mind.habits.foresight:
        return 2.5 if slack < 0.5 else 1.0
    return 1 + 7.5 / (1 + 2.5 * max(0.0, slack)) ** 2


@rule
def work_back(game: Game, rules: Rules, mind: Mind, first: int) -> None:
    """Find means for the needs from `first` on, and for all those that they lead to."""
    while first < mind.need_count:
        _provide(game, rules, mind, mind.needs[first])
        first += 1


@rule
def grant(game: Game, mind: Mind, first: int, weight: float) -> None:
    """Turn the needs from `first` on into wishes. No haste is worth dying for, except the last."""
    for index in range(first, mind.need_count):
        each = mind.needs[index]
        if _must_wait(mind, each):
            continue
        rate, most = each.rate * weight, HASTE * mind.habits.drive
        worth = each.unit * (LAST_CHANCE if each.is_last_chance else rate / (1 + rate / most))
        worth /= 1 + 0.1 * each.depth  # finish what is begun before starting more
        wish(mind, each.quantity, each.level, each.sign * worth, 0, each.is_cost)
        if each.quantity == q.PLANTS and each.level > game.plants:
            mind.seedling_worth += 1.5 * worth * (each.deadline - game.sol >= hub.GROWTH_SLOTS)


@rule
def _must_wait(mind: Mind, wanted: Need) -> bool:
    """Whether an earlier step needs the same quantity the other way: out before back."""
    for index in range(mind.need_count):
        other = mind.needs[index]
        is_opposed = other.quantity == wanted.quantity and other.sign != wanted.sign
        if (
            is_opposed
            and other.depth > wanted.depth
            and wanted.sign * (wanted.level - other.level) > 0
        ):
            return True
    return False


@rule
def _provide(game: Game, rules: Rules, mind: Mind, wanted: Need) -> None:
    quantity, place = wanted.quantity, 2 * wanted.quantity + (wanted.sign < 0)
    if quantity == q.PLANTS and wanted.sign > 0:
        in_time = min(wanted.deadline - game.sol, hub.GROWTH_SLOTS)
        wanted.level -= size(game.seedlings >> (hub.GROWTH_SLOTS - max(0, in_time)))
    whole_gap = wanted.sign * (wanted.level - mind.level[quantity])
    gap = whole_gap - mind.provided[place]
    mind.provided[place] = max(mind.provided[place], whole_gap)

    unit, sols, tried = min(mind.briefing.effort[place], 2.0), 0.0, 0
    while gap > 0:
        row = cheapest_means(game, rules, mind, wanted, gap, tried)
        if row == hub.NONE:
            break
        means = mind.briefing.means[row]
        tried |= 1 << (row - mind.briefing.means_of[place].start)
        uses = uses_for_a_gap(game, rules, mind, wanted, means, gap)
        gap -= uses * means.amount
        sols += _employ(game, rules, mind, wanted, means, uses, sols)
        unit = max(unit, pawns_for_a_use(game, rules, mind, means) * tries_for_a_unit(means))
    if quantity <= q.FOOD and wanted.sign > 0 and gap > 0:
        _fill_reserve(game, rules, mind, wanted, gap)
    if quantity == q.PLANTS and wanted.sign > 0 and whole_gap > 0:
        sols += hub.GROWTH_SLOTS
    allowed = min(wanted.deadline - game.sol + 1, mind.patience - wanted.depth)
    urgency = _urgency(mind, allowed - max(1.0, sols))
    wanted.unit, wanted.rate = unit, wanted.rate * urgency
    if whole_gap > 0:
        mind.sols_needed = max(mind.sols_needed, sols + wanted.depth)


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
    entry, depth, rate = rules.entries[means.entry], wanted.depth + 1, wanted.rate
    if means.gate != hub.NONE:
        gate, soon = rules.entries[means.gate], game.sol + (wanted.deadline - game.sol) // 3
        pursue(game, rules, mind, gate, soon, rate, depth, wanted.quantity)
    if means.action == hub.NONE:
        pursue(game, rules, mind, entry, wanted.deadline - int(uses), rate, depth, wanted.quantity)
        return uses

    action = rules.actions[means.action]
    uses = max(1.0, uses * min(1.0, means.amount * tries_for_a_unit(means)))
    pawns = uses * pawns_for_a_use(game, rules, mind, means)
    sols = max(uses / action.per_sol, pawns / max(1, mind.ledger.pawns))
    sols *= 1.15 if action.rolls else 1.0
    last = wanted.deadline - (hub.GROWTH_SLOTS if wanted.quantity == q.PLANTS else 0)
    mind.work += pawns
    if mind.habits.foresight and not wanted.depth:
        wanted.is_last_chance |= uses > action.per_sol * (last - game.sol) >= 0
    mind.is_earmarked[means.action] = True
    if entry.seat != hub.NONE:
        mind.saver = entry.seat
        mind.level[q.TOKENS] = mind.tokens[entry.seat]
    if action.facility != hub.NONE:
        mind.facility_bonus[action.facility] += rate * min(pawns, 8.0)
    if action.rolls and mind.habits.foresight:
        mind.base[q.EXTRA_PRICE + action.dice] -= 0.7 * rate * uses
    if last <= game.sol and not wanted.depth:  # what it lacks now would come too late (A1)
        return sols
    pursue(game, rules, mind, entry, last - math.ceil(sols + after), rate, depth, wanted.quantity)

    # The inputs for the later uses can be got while the first are under way.
    _need_inputs(game, rules, mind, action, uses, last - max(1, math.ceil(sols / 2)), rate, depth)
    return sols


@rule
def _need_inputs(
    game: Game,
    rules: Rules,
    mind: Mind,
    action: Action,
    uses: float,
    ready: int,
    rate: float,
    depth: int,
) -> None:
    """Need an action's costs, room for its side effects, and what its kind of work uses up."""
    entry, gains = rules.entries[action.entry], mind.briefing.gains_of[action.entry]
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        if gain.stake < q.COUNT and mind.safe_side[gain.stake] * gain.amount < 0:
            room = mind.safe_level[gain.stake] - min(uses, 2.0) * gain.chance * gain.amount
            room = max(rules.lowest[gain.stake], min(room, rules.highest[gain.stake]))
            need(mind, gain.stake, mind.safe_side[gain.stake], room, ready + 1, rate, depth, True)
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        _save_up(rules, mind, cost.quantity, uses * cost.amount, ready, rate, depth)
    if action.work == Work.GATHER:
        _save_up(rules, mind, q.MAP_SAMPLES, uses, ready, rate, depth)
    elif action.work == Work.PLANT:
        # A crop can be held up by wilting, so its greenhouses are wanted at once.
        taken = game.plants + size(game.seedlings)
        need(mind, q.GREENHOUSES, 1, taken + uses, game.sol + 1, rate, depth)
        mind.facility_bonus[hub.FARM] += rate * uses
    elif action.work == Work.RESTART:
        for resource in (hub.OXYGEN, hub.ENERGY):
            users = size(supplied(game, resource)) + min(uses, size(game.tiles[resource]))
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
    if reserve == q.FOOD and more > 0:
        plants = min(game.plants + size(game.seedlings) + more, hub.GREENHOUSES_MAX)
        need(mind, q.PLANTS, 1, plants, deadline, rate, depth)
        return
    for marker in (q.MARKER + 2 * reserve, q.MARKER + 2 * reserve + 1):
        steps = min(more, rules.highest[marker] - mind.level[marker])
        if steps > 0:
            need(mind, marker, 1, mind.level[marker] + steps, deadline, rate, depth)
            more -= steps


@rule
def _save_up(
    rules: Rules, mind: Mind, quantity: int, amount: float, deadline: int, rate: float, depth: int
) -> None:
    mind.saved_for[quantity] += amount
    level = rules.lowest[quantity] + mind.saved_for[quantity]
    need(mind, quantity, 1, level, deadline, rate, depth, True)
