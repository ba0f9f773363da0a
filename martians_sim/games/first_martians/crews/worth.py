"""What a change is worth to the crew, given its wishes."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import (
    BROKEN,
    CHOICE,
    NEVER,
    SURPLUS,
    Gain,
    Mind,
    Rows,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import holds, is_running
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, kind_of
from martians_sim.games.first_martians.rules.state import Game


@rule
def wish(
    mind: Mind,
    stake: int,
    level: float,
    worth: float,
    reach: float = 1e6,
    due: int = hub.NONE,
    is_cost: bool = False,
) -> None:
    """Each of up to `reach` units short of `level` costs `worth`. If that is negative, above it."""
    new, target = mind.wishes[mind.wish_count], mind.stakes[stake]
    new.low = level - reach if worth > 0 else level
    new.high, new.worth, new.due, new.is_cost = new.low + reach, worth, due, is_cost
    new.earlier, target.last_wish = target.last_wish, mind.wish_count
    mind.wish_count += 1


@rule
def wished(mind: Mind, number: int, amount: float, due: int = NEVER) -> float:
    """The worth of moving a stake from its expected level, by a job that is needed by `due`."""
    stake = mind.stakes[number]
    before = stake.level
    after = max(stake.lowest, min(before + amount, stake.highest))
    total, index = stake.base * (after - before), stake.last_wish
    while index:
        each = mind.wishes[index]
        index = each.earlier
        moved = max(each.low, min(after, each.high)) - max(each.low, min(before, each.high))
        total += max(each.worth * moved, 0.0 if each.due >= due else -1e9)
    return total


@rule
def wound_worth(rules: Rules, mind: Mind, seat: int, amount: float) -> float:
    """A wound is cheap on the healthy, and dear on one whom the next sols could kill."""
    stake, weights, fatal = mind.stakes[q.WOUNDS + seat], mind.weights, rules.wounds_to_die[seat]
    wounds = stake.level
    amount = max(amount, -wounds)
    if wounds + amount > fatal - 0.5:
        return -weights.death
    left = fatal - wounds - (amount - 1) / 2
    soon, in_the_end = max(0.0, left - mind.threat[seat]), max(0.0, left - mind.attrition)
    each = mind.wound_floor + mind.wound_in_the_end / (mind.wound_reach + in_the_end * in_the_end)
    each += mind.wound_soon / (weights.wound_soon_reach + soon * soon * soon)
    # Reaching a mark costs morale, and whoever is healed off one may well reach it again (H5).
    is_mark = has(rules.wound_marks[min(int(wounds + 0.5) + (amount > 0), fatal)], seat)
    share = weights.mark_reached if amount > 0 else weights.mark_left * min(1.0, mind.threat[seat])
    total = -amount * each - is_mark * mind.mark_cost * share
    if stake.last_wish:  # a condition reads them
        total += wished(mind, q.WOUNDS + seat, amount)
    return total


@rule
def price_next_wound(rules: Rules, mind: Mind, seat: int) -> None:
    mind.next_wound[seat] = -wound_worth(rules, mind, seat, 1.0)


@rule
def part_worth(game: Game, rules: Rules, mind: Mind, part: int) -> float:
    """What it is worth that a part works, for the rest of the game."""
    facility, kind, sols, weights = facility_of(part), kind_of(part), mind.horizon, mind.weights
    row, change = rules.facilities[facility], 1.0 if has_part(game.broken, part) else -1.0
    named = 0.0
    if mind.stakes[BROKEN + part].last_wish:
        named = wished(mind, BROKEN + part, -1.0) - wished(mind, BROKEN + part, 1.0)
    if kind == hub.CPU:
        each_sol = -wished(mind, q.TRACK + row.block, 1.0)
    elif row.makes == hub.OXYGEN or row.makes == hub.ENERGY:
        return named + change * wished(mind, SURPLUS + row.makes, change) * (kind == hub.HARDWARE)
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
        return each_sol * sols + mind.facility_bonus[facility] * scarcity * scarcity + named
    return each_sol * sols * weights.part * weights.upkeep + named


@rule
def _hardware_worth(mind: Mind, facility: int, like: int) -> float:
    """What a living or working facility's broken hardware costs in a sol (A7, P19)."""
    if like == hub.LAB:
        return mind.stress_worth
    if like == hub.WORKING_BAY:  # a pawn in each sol that anything is built
        return mind.weights.bay_hardware * (1 + (mind.facility_bonus[facility] > 0))
    if like == hub.PROBE_BAY:
        return -wished(mind, q.MAP_SAMPLES, -1.0)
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
    broken, is_break = 1.0 if verb == q.BREAK else -1.0, verb == q.BREAK
    if named == q.RANDOM_PART:
        is_futile = verb == q.REPAIR and not mind.stakes[q.BROKEN_PARTS].level
        worth = 0.0 if is_futile else mind.weights.random_part * min(1.0, mind.horizon / 3)
    elif has_part(game.broken, named) == is_break or not is_running(game, facility_of(named)):
        return 0.0
    else:
        worth = part_worth(game, rules, mind, named)
        if has(mind.styles[mind.style].used, hub.WORKING_BAY):  # at worst it is mended a sol later
            worth = min(worth, mind.weights.repair_pawns + worth / max(2, mind.horizon + 1))
    return wished(mind, q.BROKEN_PARTS, broken) - broken * worth


@rule
def gains_worth(
    game: Game, rules: Rules, mind: Mind, gains: Rows, seat: int, spent: int = 0, due: int = NEVER
) -> float:
    """The worth of a list of gains, of whose lasting ones `spent` sols are already over."""
    total = 0.0
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        whom = seat if gain.seat == hub.NONE else gain.seat
        if gain.is_plain:
            total += gain.chance * wished(mind, gain.stake + seat * gain.by_seat, gain.amount, due)
        elif gain.stake == CHOICE:
            choices = rules.entries[int(gain.amount)].choices
            best = best_choice(game, rules, mind, choices.start, choices.stop, whom)[1]
            total += gain.chance * best
        elif not gain.is_chosen:
            total += _gain_worth(game, rules, mind, gain, whom, spent, due)
    return total


@rule
def best_choice(
    game: Game, rules: Rules, mind: Mind, first: int, stop: int, seat: int
) -> tuple[int, float]:
    """The best of the open choices among these entries, and its worth."""
    best, highest, digest = hub.NONE, 0.0, mind.briefing
    for choice in range(first, stop):
        if is_open(game, rules, choice, seat):
            worth = 0.0
            for row in range(digest.all_of[choice].start, digest.all_of[choice].stop):
                gain = digest.gains[row]
                if gain.stake != CHOICE:  # a choice behind this one counts by its shares
                    whom = seat if gain.seat == hub.NONE else gain.seat
                    worth += _gain_worth(game, rules, mind, gain, whom, 0, NEVER)
            if best == hub.NONE or worth > highest:
                best, highest = choice, worth
    return best, highest


@rule
def _gain_worth(
    game: Game, rules: Rules, mind: Mind, gain: Gain, seat: int, spent: int, due: int
) -> float:
    if gain.gate != hub.NONE and not holds(game, rules, rules.entries[gain.gate], seat):
        return 0.0
    if gain.stake == q.WOUNDS and gain.amount == 1:
        return -gain.chance * mind.next_wound[seat]
    if gain.stake == q.WOUNDS:
        return gain.chance * wound_worth(rules, mind, seat, gain.amount)
    if q.BREAK <= gain.stake < CHOICE:
        return gain.chance * _verb_worth(game, rules, mind, gain.stake, int(gain.amount))
    number = gain.stake + seat * gain.by_seat
    stake, worth = mind.stakes[number], wished(mind, number, gain.amount, due)
    for row in range(stake.feeds.start, stake.feeds.stop):
        fed = mind.briefing.terms[row]
        worth += wished(mind, fed.way >> 1, fed.amount * _moved(mind, number, gain.amount), due)
    if gain.lasts:
        worth *= max(0.0, min((gain.lasts - spent) / max(1, mind.horizon), 1.0))
    return gain.chance * worth


@rule
def _moved(mind: Mind, number: int, amount: float) -> float:
    stake = mind.stakes[number]
    return max(stake.lowest - stake.level, min(amount, stake.highest - stake.level))


@rule
def find_safest(rules: Rules, mind: Mind) -> None:
    """Of those who can still lead a job, find the one with least to fear."""
    safest, lowest = 0, 1e9
    for seat in range(rules.astronauts):
        is_busy = mind.ledger.own_pawns[seat] + mind.ledger.machines == 0
        fear = mind.next_wound[seat] + 1e6 * is_busy
        safest, lowest = seat if fear < lowest else safest, min(fear, lowest)
    mind.safest = safest


@rule
def expect(rules: Rules, mind: Mind, number: int, amount: float) -> None:
    """Count on a change, so that the next job is valued on top of it."""
    stake, moved = mind.stakes[number], _moved(mind, number, amount)
    stake.level += moved
    if q.WOUNDS <= number < q.STORED_COUNT:
        price_next_wound(rules, mind, number - q.WOUNDS)
        find_safest(rules, mind)
    for row in range(stake.feeds.start, stake.feeds.stop):
        fed = mind.briefing.terms[row]
        mind.stakes[fed.way >> 1].level += fed.amount * moved


@rule
def expect_gains(rules: Rules, mind: Mind, gains: Rows, chance: float, seat: int) -> None:
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        if gain.gate == hub.NONE and not q.BREAK <= gain.stake <= CHOICE:
            whom = seat if gain.seat == hub.NONE else gain.seat
            amount = chance * gain.chance * gain.amount
            expect(rules, mind, gain.stake + whom * gain.by_seat, amount)
