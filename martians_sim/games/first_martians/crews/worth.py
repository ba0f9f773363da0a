"""What a change is worth to the crew, given its wishes."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import CHOICE, NEEDS, OUTPUT, Gain, Mind, Rows
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    broken_count,
    holds,
    is_running,
    next_player,
    own,
)
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, kind_of
from martians_sim.games.first_martians.rules.state import Game

SPARE_TOKENS = 4


@rule
def wish(
    mind: Mind,
    stake: int,
    level: float,
    worth: float,
    span: int = 0,
    is_cost: bool = False,
    reach: float = 1e6,
) -> None:
    if worth and mind.need_count < NEEDS:  # or `decide` halts the game
        new = mind.wishes[mind.wish_count]
        new.level, new.worth, new.span, new.is_cost = level, worth, span, is_cost
        new.reach, new.earlier = reach, mind.last_wish[stake]
        mind.last_wish[stake] = mind.wish_count
        mind.wish_count += 1


@rule
def wished(
    mind: Mind, stake: int, amount: float, lasts: int = 0, for_mission: bool = False
) -> float:
    """The worth of moving a stake from its expected level, for good or for `lasts` sols."""
    before = mind.level[stake]
    after = before + amount
    total = mind.base[stake] * amount * (min(1.0, lasts / max(1, mind.horizon)) if lasts else 1.0)
    index = mind.last_wish[stake]
    while index != hub.NONE:
        each = mind.wishes[index]
        index = each.earlier
        if for_mission and each.is_cost and each.worth * amount < 0:
            continue
        low = each.level - each.reach if each.worth > 0 else each.level
        high = low + each.reach
        moved = max(low, min(after, high)) - max(low, min(before, high))
        total += each.worth * moved * (min(1.0, lasts / each.span) if lasts and each.span else 1.0)
    return total


@rule
def wound_worth(rules: Rules, mind: Mind, seat: int, amount: float) -> float:
    """A wound is cheap on the healthy, and dear on one whom the next sols could kill."""
    wounds, weights, fatal = mind.wounds[seat], mind.weights, rules.wounds_to_die[seat]
    amount = max(amount, -wounds)
    if wounds + amount > fatal - 0.5:
        return -weights.death
    left = fatal - wounds - (amount - 1) / 2
    shared = min(weights.shared_wounds, 1.0) * (wounds - mind.mean_wounds)
    soon, in_the_end = max(0.0, left - mind.threat[seat]), max(0.0, left + shared - mind.attrition)
    reach = weights.wound_in_the_end_reach * (1 + weights.wound_spread * mind.horizon)
    each = weights.wound + weights.wound_in_the_end / (1 + in_the_end**2 / reach)
    each = weights.rest * each + weights.wound_soon / (1 + soon**3 / weights.wound_soon_reach)
    total = -amount * each * weights.caution * (1.0 if mind.horizon else weights.last_sol_wound)
    # Reaching a mark costs morale, and whoever is healed off one may well reach it again (H5).
    if has(rules.wound_marks[min(int(wounds + 0.5) + (amount > 0), fatal)], seat):
        again = weights.mark_left * min(1.0, mind.threat[seat])
        total -= mind.mark_cost * (weights.mark_reached if amount > 0 else again)
    if mind.last_wish[q.WOUNDS + seat] != hub.NONE:  # a condition reads them
        total += wished(mind, q.WOUNDS + seat, amount)
    return total


@rule
def token_worth(game: Game, rules: Rules, mind: Mind, seat: int, amount: float) -> float:
    held = mind.tokens[seat]
    amount = max(amount, -held)
    spare = min(held + amount, SPARE_TOKENS) - min(held, SPARE_TOKENS)
    each = mind.weights.spare_token + mind.weights.skill_token * has(mind.briefing.skilled, seat)
    total = each * spare * min(1, mind.horizon)
    if seat == next_player(game, rules):  # the next first player
        owed = -mind.level[q.MORALE] - mind.next_sol[q.MORALE]
        spared = min(held + amount, owed) - min(held, owed)
        total -= mind.weights.owed_token * spared * wound_worth(rules, mind, seat, 1.0)
    return total + (wished(mind, q.TOKENS, amount) if seat == mind.saver else 0.0)


@rule
def within_bounds(rules: Rules, mind: Mind, quantity: int, amount: float) -> float:
    level = mind.level[quantity]
    return max(rules.lowest[quantity] - level, min(amount, rules.highest[quantity] - level))


@rule
def part_worth(game: Game, rules: Rules, mind: Mind, part: int) -> float:
    """What it is worth that a part works, for the rest of the game."""
    facility, kind, sols, weights = facility_of(part), kind_of(part), mind.horizon, mind.weights
    row = rules.facilities[facility]
    if kind == hub.CPU:
        each_sol = -wished(mind, q.TRACK + row.block, 1.0)
    elif row.makes == hub.OXYGEN or row.makes == hub.ENERGY:
        lost = -1.0 if not has_part(game.broken, part) else 1.0
        output = lost * wished(mind, OUTPUT + row.makes, lost)
        return (output if kind == hub.HARDWARE else 0.0) + mind.part_bonus[part]
    elif row.makes == hub.FOOD:
        each_sol = 0.0 if kind == hub.HARDWARE else mind.wilt_cost[facility]
        reserve = game.energy if kind == hub.ENERGY_CONNECTOR else game.oxygen
        if reserve >= sols and not game.seedlings[facility]:
            each_sol = min(each_sol, weights.low_reserve + weights.any_reserve)
    elif kind == hub.HARDWARE:
        each_sol = _hardware_worth(mind, facility, row.like)
    else:
        reserve = game.energy if kind == hub.ENERGY_CONNECTOR else game.oxygen
        scarcity = 1 / (1 + weights.fee_relief * reserve)
        each_sol = weights.fee * mind.facility_worth[facility] * (scarcity if reserve else 2.0)
        if row.like == hub.WORKING_BAY:  # with no reserve for its fee, not even it can be repaired
            each_sol += weights.bay_fee * scarcity**2
        return each_sol * sols + mind.facility_bonus[facility] * scarcity**2 + mind.part_bonus[part]
    return each_sol * sols * weights.part * weights.upkeep + mind.part_bonus[part]


@rule
def _hardware_worth(mind: Mind, facility: int, like: int) -> float:
    """What a living or working facility's broken hardware costs in a sol (A7, P19)."""
    if like == hub.LAB:
        return mind.stress_worth
    if like == hub.WORKING_BAY:  # a pawn in each sol that anything is built
        return mind.weights.bay_hardware * (1 + (mind.facility_bonus[facility] > 0))
    if like == hub.PROBE_BAY:
        return -wished(mind, q.MAP_SAMPLES, -1.0) * min(1.0, mind.level[q.MAP_SAMPLES])
    if like == hub.GARAGE_HALL:
        return mind.weights.garage_hardware * mind.froggy_worth / max(1, mind.horizon)
    return mind.weights.hardware * mind.facility_worth[facility]


@rule
def _verb_worth(game: Game, rules: Rules, mind: Mind, verb: int, named: int) -> float:
    if verb >= q.SHUT_DOWN_OXYGEN:
        if has(game.tiles[verb - q.SHUT_DOWN_OXYGEN] | game.unraised, named):
            return 0.0
        lost = (mind.tile_worth + mind.facility_worth[named]) * min(1, mind.horizon)
        return wished(mind, q.SHUTDOWN_TILES, 1.0) - lost - mind.restart_cost
    broken = 1.0 if verb == q.BREAK else -1.0
    if named == q.RANDOM_PART:
        if verb == q.REPAIR and not broken_count(game):
            return 0.0
        worth = mind.weights.random_part * min(1.0, mind.horizon / 3)
    elif (has_part(game.broken, named) and not has_part(mind.ledger.parts, named)) == (
        verb == q.BREAK
    ):
        return 0.0
    elif is_running(game, facility_of(named)):
        worth = part_worth(game, rules, mind, named)
        # At worst it is repaired a sol later.
        if mind.styles[mind.style].reach.is_used[hub.WORKING_BAY]:
            worth = min(worth, mind.weights.repair_pawns + worth / max(2, mind.horizon + 1))
    else:
        return 0.0
    return wished(mind, q.BROKEN_PARTS, broken) - broken * worth


@rule
def gains_worth(
    game: Game,
    rules: Rules,
    mind: Mind,
    gains: Rows,
    seat: int,
    spent: int = 0,
    for_mission: bool = False,
) -> float:
    """The worth of a list of gains, of whose lasting ones `spent` sols are already over."""
    total = 0.0
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        if gain.is_chosen:
            continue
        whom = seat if gain.seat == hub.NONE else gain.seat
        if gain.gate == hub.NONE or holds(game, rules, rules.entries[gain.gate], whom):
            if gain.stake == CHOICE:
                choices = rules.entries[int(gain.amount)].choices
                worth = best_choice(game, rules, mind, choices.start, choices.stop, whom)[1]
            else:
                worth = _gain_worth(game, rules, mind, gain, whom, spent, for_mission)
            total += gain.chance * worth
    return total


@rule
def best_choice(
    game: Game, rules: Rules, mind: Mind, first: int, stop: int, seat: int
) -> tuple[int, float]:
    """The best of the open choices among these entries, and its worth."""
    best, highest = hub.NONE, 0.0
    for choice in range(first, stop):
        if is_open(game, rules, choice, seat):
            worth = cost_worth(game, rules, mind, rules.entries[choice], seat)
            for row in range(
                mind.briefing.gains_of[choice].start, mind.briefing.gains_of[choice].stop
            ):
                gain = mind.briefing.gains[row]
                if gain.stake != CHOICE:  # a choice behind this one counts by its shares
                    worth += gain.chance * _gain_worth(game, rules, mind, gain, seat, 0, False)
            if best == hub.NONE or worth > highest:
                best, highest = choice, worth
    return best, highest


@rule
def _gain_worth(
    game: Game, rules: Rules, mind: Mind, gain: Gain, seat: int, spent: int, for_mission: bool
) -> float:
    stake = own(rules, gain.stake, seat)
    if stake == q.TOKENS:
        return token_worth(game, rules, mind, seat, gain.amount)
    if stake < q.COUNT:
        if 0 < gain.lasts <= spent:
            return 0.0
        amount = within_bounds(rules, mind, stake, gain.amount)
        lasts, fed = max(0, gain.lasts - spent), mind.briefing.feeds[stake]
        worth = wished(mind, stake, amount, lasts, for_mission)
        return worth if fed == hub.NONE else worth + wished(mind, fed, amount, lasts)
    if stake == q.WOUND:
        return wound_worth(rules, mind, seat, gain.amount)
    if stake != q.WOUND_ALL:
        return _verb_worth(game, rules, mind, stake, int(gain.amount))
    worth = 0.0
    for each in range(rules.astronauts):
        worth += wound_worth(rules, mind, each, gain.amount)
    return worth


@rule
def cost_worth(
    game: Game, rules: Rules, mind: Mind, entry: Entry, seat: int, for_mission: bool = False
) -> float:
    """Mostly negative. What the mission has saved up for an action is no loss to that action."""
    total = 0.0
    for row in range(entry.cost.start, entry.cost.stop):
        quantity = own(rules, rules.amounts[row].quantity, seat)
        amount = -float(rules.amounts[row].amount)
        if quantity == q.TOKENS and not for_mission:
            total += token_worth(game, rules, mind, seat, amount)
        else:
            total += wished(mind, quantity, amount, 0, for_mission)
        if mind.briefing.feeds[quantity] != hub.NONE:
            total += wished(mind, mind.briefing.feeds[quantity], amount)
    return total


@rule
def expect(rules: Rules, mind: Mind, stake: int, amount: float, seat: int) -> None:
    """Count on a change, so that the next job is valued on top of it."""
    if stake == q.WOUND:
        mind.level[q.WOUNDS + seat] = mind.wounds[seat] = max(0.0, mind.wounds[seat] + amount)
    elif stake == q.WOUND_ALL:
        for each in range(rules.astronauts):
            mind.wounds[each] = max(0.0, mind.wounds[each] + amount)
    elif stake == q.TOKENS:
        mind.tokens[seat] += amount
        mind.level[stake] = mind.tokens[mind.saver]
    elif stake < q.COUNT:
        stake = own(rules, stake, seat)
        amount = within_bounds(rules, mind, stake, amount)
        mind.level[stake] += amount
        if mind.briefing.feeds[stake] != hub.NONE:
            mind.level[mind.briefing.feeds[stake]] += amount
