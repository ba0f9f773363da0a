"""What a change is worth to the crew, at the prices that have been set."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import (
    BROKEN,
    CHOICE,
    NEVER,
    ON_MAP,
    SURPLUS,
    Context,
    Gain,
    Rows,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import holds, is_running
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, kind_of
from martians_sim.games.first_martians.rules.state import Game


@rule
def wish(
    ctx: Context,
    variable: int,
    level: float,
    worth: float,
    reach: float = 1e6,
    due: int = hub.NONE,
    is_cost: bool = False,
) -> None:
    """Each of up to `reach` units short of `level` costs `worth`. If that is negative, above it."""
    new, target = ctx.wishes[ctx.wish_count], ctx.variables[variable]
    new.low = level - reach if worth > 0 else level
    new.high, new.worth, new.due, new.is_cost = new.low + reach, worth, due, is_cost
    new.earlier, target.last_wish = target.last_wish, ctx.wish_count
    ctx.wish_count += 1


@rule
def wished(ctx: Context, number: int, amount: float, due: int = NEVER) -> float:
    """The worth of moving a variable from its expected level, by a job that is needed by `due`."""
    variable = ctx.variables[number]
    before = variable.level
    after = max(variable.lowest, min(before + amount, variable.highest))
    total, index = variable.base * (after - before), variable.last_wish
    while index:
        each = ctx.wishes[index]
        index = each.earlier
        moved = max(each.low, min(after, each.high)) - max(each.low, min(before, each.high))
        total += max(each.worth * moved, 0.0 if each.due >= due else -1e9)
    return total


@rule
def wound_worth(rules: Rules, ctx: Context, seat: int, amount: float) -> float:
    """The worth of wounds to one astronaut. Their cost rises steeply as death comes near."""
    variable, weights, fatal = (
        ctx.variables[q.WOUNDS + seat],
        ctx.weights,
        rules.wounds_to_die[seat],
    )
    wounds = variable.level
    amount = max(amount, -wounds)
    if wounds + amount > fatal - 0.5:
        return -weights.death
    left = fatal - wounds - (amount - 1) / 2
    soon, in_the_end = max(0.0, left - ctx.threat[seat]), max(0.0, left - ctx.attrition)
    each = ctx.wound_floor + ctx.wound_in_the_end / (ctx.wound_reach + in_the_end * in_the_end)
    each += ctx.wound_soon / (weights.wound_soon_reach + soon * soon * soon)
    # Reaching a mark costs morale, and whoever is healed off one may well reach it again (H5).
    is_mark = has(rules.wound_marks[min(int(wounds + 0.5) + (amount > 0), fatal)], seat)
    share = weights.mark_reached if amount > 0 else weights.mark_left * min(1.0, ctx.threat[seat])
    total = -amount * each - is_mark * ctx.mark_cost * share
    if variable.last_wish:  # a condition reads them
        total += wished(ctx, q.WOUNDS + seat, amount)
    return total


@rule
def price_next_wound(rules: Rules, ctx: Context, seat: int) -> None:
    ctx.next_wound[seat] = -wound_worth(rules, ctx, seat, 1.0)


@rule
def part_worth(game: Game, rules: Rules, ctx: Context, part: int) -> float:
    """What it is worth that a part works, for the rest of the game."""
    facility, kind, sols, weights = facility_of(part), kind_of(part), ctx.horizon, ctx.weights
    row, change = rules.facilities[facility], 1.0 if has_part(game.broken, part) else -1.0
    named = 0.0
    if ctx.variables[BROKEN + part].last_wish:
        named = wished(ctx, BROKEN + part, -1.0) - wished(ctx, BROKEN + part, 1.0)
    if kind == hub.CPU:
        each_sol = -wished(ctx, q.TRACK + row.block, 1.0)
    elif row.makes == hub.OXYGEN or row.makes == hub.ENERGY:
        return named + change * wished(ctx, SURPLUS + row.makes, change) * (kind == hub.HARDWARE)
    elif row.makes == hub.FOOD:
        each_sol = 0.0 if kind == hub.HARDWARE else ctx.wilt_cost[facility]
        reserve = game.energy if kind == hub.ENERGY_CONNECTOR else game.oxygen
        if reserve >= sols and not game.seedlings[facility]:
            each_sol = min(each_sol, weights.low_reserve + weights.any_reserve)
    elif kind == hub.HARDWARE:
        each_sol = _hardware_worth(ctx, facility, row.like)
    else:
        reserve = game.energy if kind == hub.ENERGY_CONNECTOR else game.oxygen
        scarcity = 1 / (1 + weights.fee_relief * reserve)
        each_sol = weights.fee * ctx.facility_worth[facility] * (scarcity if reserve else 2.0)
        return each_sol * sols + ctx.facility_bonus[facility] * scarcity * scarcity + named
    return each_sol * sols * weights.part * weights.upkeep + named


@rule
def _hardware_worth(ctx: Context, facility: int, like: int) -> float:
    """What a living or working facility's broken hardware costs in a sol (A7, P19)."""
    if like == hub.LAB:
        return ctx.stress_worth
    if like == hub.WORKING_BAY:  # a pawn in each sol that anything is built
        return ctx.weights.bay_hardware * (1 + (ctx.facility_bonus[facility] > 0))
    if like == hub.PROBE_BAY:
        dearest = 0.0
        for kind in range(limits.SAMPLE_KINDS if ctx.domain.sought.stop else 0):
            dearest = max(dearest, -wished(ctx, ON_MAP + kind, -1.0))
        return dearest - wished(ctx, q.MAP_SAMPLES, -1.0)
    if like == hub.GARAGE_HALL:
        return ctx.weights.garage_hardware * ctx.rover_worth[hub.FROGGY] / max(1, ctx.horizon)
    return ctx.weights.hardware * ctx.facility_worth[facility]


@rule
def block_cost(ctx: Context, rover: int) -> float:
    """What a Blocked token costs. At worst it is taken off a sol later."""
    worth = ctx.rover_worth[rover] * min(1, ctx.horizon)
    return min(worth, ctx.weights.repair_pawns + worth / max(2, ctx.horizon + 1))


@rule
def _verb_worth(game: Game, rules: Rules, ctx: Context, verb: int, named: int) -> float:
    if verb == q.BLOCK:
        return -block_cost(ctx, named)
    if verb >= q.SHUT_DOWN_OXYGEN:
        if has(game.tiles[verb - q.SHUT_DOWN_OXYGEN] | game.unraised, named):
            return 0.0
        lost = (ctx.tile_worth + ctx.facility_worth[named]) * min(1, ctx.horizon)
        return wished(ctx, q.SHUTDOWN_TILES, 1.0) - lost - ctx.restart_cost
    broken, is_break = 1.0 if verb == q.BREAK else -1.0, verb == q.BREAK
    if named == q.RANDOM_PART:
        is_futile = verb == q.REPAIR and not ctx.variables[q.BROKEN_PARTS].level
        worth = 0.0 if is_futile else ctx.weights.random_part * min(1.0, ctx.horizon / 3)
    elif has_part(game.broken, named) == is_break or not is_running(game, facility_of(named)):
        return 0.0
    else:
        worth = part_worth(game, rules, ctx, named)
        if has(ctx.policies[ctx.policy].used, hub.WORKING_BAY):  # at worst it is mended a sol later
            worth = min(worth, ctx.weights.repair_pawns + worth / max(2, ctx.horizon + 1))
    return wished(ctx, q.BROKEN_PARTS, broken) - broken * worth


@rule
def gains_worth(
    game: Game, rules: Rules, ctx: Context, gains: Rows, seat: int, spent: int = 0, due: int = NEVER
) -> float:
    """The worth of a list of gains, of whose lasting ones `spent` sols are already over."""
    total = 0.0
    for row in range(gains.start, gains.stop):
        gain = ctx.domain.gains[row]
        whom = seat if gain.seat == hub.NONE else gain.seat
        if gain.is_plain:
            number = gain.variable + seat * gain.by_seat
            total += gain.chance * wished(ctx, number, gain.amount, due)
        elif gain.variable == CHOICE:
            choices = rules.entries[int(gain.amount)].choices
            best = best_choice(game, rules, ctx, choices.start, choices.stop, whom)[1]
            total += gain.chance * best
        elif not gain.is_chosen:
            total += _gain_worth(game, rules, ctx, gain, whom, spent, due)
    return total


@rule
def best_choice(
    game: Game, rules: Rules, ctx: Context, first: int, stop: int, seat: int
) -> tuple[int, float]:
    """The best of the open choices among these entries, and its worth."""
    best, highest, domain = hub.NONE, 0.0, ctx.domain
    for choice in range(first, stop):
        if is_open(game, rules, choice, seat):
            worth = 0.0
            for row in range(domain.all_of[choice].start, domain.all_of[choice].stop):
                gain = domain.gains[row]
                if gain.variable != CHOICE:  # a choice behind this one counts by its shares
                    whom = seat if gain.seat == hub.NONE else gain.seat
                    worth += _gain_worth(game, rules, ctx, gain, whom, 0, NEVER)
            if best == hub.NONE or worth > highest:
                best, highest = choice, worth
    return best, highest


@rule
def _gain_worth(
    game: Game, rules: Rules, ctx: Context, gain: Gain, seat: int, spent: int, due: int
) -> float:
    if gain.gate != hub.NONE and not holds(game, rules, rules.entries[gain.gate], seat):
        return 0.0
    if q.BREAK <= gain.variable < CHOICE:
        return gain.chance * _verb_worth(game, rules, ctx, gain.variable, int(gain.amount))
    number = gain.variable + seat * gain.by_seat
    variable, amount = ctx.variables[number], _amount_of(ctx, gain, number)
    if gain.variable == q.WOUNDS and amount == 1:
        return -gain.chance * ctx.next_wound[seat]
    if gain.variable == q.WOUNDS:
        return gain.chance * wound_worth(rules, ctx, seat, amount)
    worth = wished(ctx, number, amount, due)
    for row in range(variable.feeds.start, variable.feeds.stop):
        fed = ctx.domain.terms[row]
        worth += wished(ctx, fed.way >> 1, fed.amount * _moved(ctx, number, amount), due)
    if gain.lasts:
        worth *= max(0.0, min((gain.lasts - spent) / max(1, ctx.horizon), 1.0))
    return gain.chance * worth


@rule
def _amount_of(ctx: Context, gain: Gain, number: int) -> float:
    return gain.level - ctx.variables[number].level if gain.sets else gain.amount


@rule
def _moved(ctx: Context, number: int, amount: float) -> float:
    variable = ctx.variables[number]
    return max(variable.lowest - variable.level, min(amount, variable.highest - variable.level))


@rule
def find_safest(rules: Rules, ctx: Context) -> None:
    """Of those who can still lead a job, find the one whose next wound costs least."""
    safest, lowest = 0, 1e9
    for seat in range(rules.astronauts):
        is_busy = ctx.ledger.own_pawns[seat] + ctx.ledger.machines == 0
        fear = ctx.next_wound[seat] + 1e6 * is_busy
        safest, lowest = seat if fear < lowest else safest, min(fear, lowest)
    ctx.safest = safest


@rule
def expect(rules: Rules, ctx: Context, number: int, amount: float) -> None:
    """Apply an expected change, so that the next job is valued on top of it."""
    variable, moved = ctx.variables[number], _moved(ctx, number, amount)
    variable.level += moved
    if q.WOUNDS <= number < q.STORED_COUNT:
        price_next_wound(rules, ctx, number - q.WOUNDS)
        find_safest(rules, ctx)
    for row in range(variable.feeds.start, variable.feeds.stop):
        fed = ctx.domain.terms[row]
        ctx.variables[fed.way >> 1].level += fed.amount * moved


@rule
def expect_gains(rules: Rules, ctx: Context, gains: Rows, chance: float, seat: int) -> None:
    for row in range(gains.start, gains.stop):
        gain = ctx.domain.gains[row]
        if gain.gate == hub.NONE and not q.BREAK <= gain.variable <= CHOICE:
            whom = seat if gain.seat == hub.NONE else gain.seat
            number = gain.variable + whom * gain.by_seat
            expect(rules, ctx, number, chance * gain.chance * _amount_of(ctx, gain, number))
