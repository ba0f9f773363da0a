"""Placing the pawns greedily: each time on the job that is worth most for each pawn."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews import appraising
from martians_sim.games.first_martians.crews.appraising import arrange, value
from martians_sim.games.first_martians.crews.context import (
    BROKEN,
    NEVER,
    SURPLUS,
    Candidate,
    Context,
)
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.outings import expect_terrain, expect_tile, trail_worth
from martians_sim.games.first_martians.crews.usual_trail import take_usual_trail
from martians_sim.games.first_martians.crews.worth import expect, expect_gains, find_safest
from martians_sim.games.first_martians.rules import hub, limits, placing
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    holds,
    is_in_force,
    output,
    stopped,
    tile_places,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import (
    facility_of,
    has,
    kind_of,
    part_of,
    pop,
    size,
)
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import icons_along

NOT_WORTH_A_PAWN = 0.005


@rule
def plan(game: Game, rules: Rules, ctx: Context) -> None:
    has_orders = ctx.takes_orders and game.answer > 0
    orders, game.job_count = game.job_count * has_orders, 0
    ctx.candidate_count = ctx.placings = 0
    for resource in (hub.OXYGEN, hub.ENERGY):
        if game.tiles[resource]:
            spare = output(game, rules, resource) - size(rules.users[resource] & ~game.unraised)
            ctx.spare_output[resource] = spare - ctx.variables[SURPLUS + resource].level
    for number in range(orders):
        _follow(game, rules, ctx, game.jobs[number])
    _list_candidates(game, rules, ctx, has_orders)
    while game.job_count < limits.JOBS and (ctx.ledger.pawns or ctx.domain.has_free_job):
        best = _best_candidate(ctx)
        if best == hub.NONE:
            break
        # Lazy greedy: placing a job seldom raises another's worth, so only the best is updated.
        candidate = ctx.candidates[best]
        if candidate.makes_sure != hub.NONE:
            ctx.ratios[best] = 0
            if candidate.is_detour:
                _take_detour(game, rules, ctx, candidate)
            else:
                _make_sure(game, rules, ctx, candidate)
            continue
        hoped = ctx.ratios[best]
        if candidate.arranged != ctx.placings:
            ctx.ratios[best] = arrange(game, rules, ctx, candidate)
        if ctx.ratios[best] >= hoped:
            _place(game, rules, ctx, candidate, ctx.ratios[best])
    _fill_in_leaders(game, rules, ctx.ledger)
    if ctx.is_explaining:
        _find_passed_over(game, rules, ctx)


@rule
def _fill_in_leaders(game: Game, rules: Rules, ledger: Ledger) -> None:
    for number in range(game.job_count):
        job = game.jobs[number]
        if job.leader == hub.NONE:
            job.leader = _least_busy(rules, ledger)
            ledger.own_pawns[job.leader] -= job.pawns > 0


@rule
def _least_busy(rules: Rules, ledger: Ledger) -> int:
    leader = 0
    for seat in range(1, rules.astronauts):
        leader = seat if ledger.own_pawns[seat] > ledger.own_pawns[leader] else leader
    return leader


@rule
def can_be_sure(game: Game, rules: Rules, ledger: Ledger, job: Job) -> bool:
    """Give a job a leader if it has none, and the pawns that spare it a roll. Is it then legal?"""
    action = rules.actions[job.action]
    if action.travels:
        job.space, job.rover = hub.NONE, hub.NO_ROVER
        take_usual_trail(game, rules, ledger, job)
        if job.space == hub.NONE:
            return False
    strength = placing.price_of(game, rules, ledger, job) + action.rolls
    job.pawns, job.rover = appraising.fewest_pawns(ledger, action, strength, True)
    job.skill, job.leader = hub.NONE, _least_busy(rules, ledger) if job.leader < 0 else job.leader
    return not placing.fault_of(game, rules, ledger, job)


@rule
def _follow(game: Game, rules: Rules, ctx: Context, order: Job) -> None:
    candidate = ctx.candidates[0]
    candidate.job, candidate.chance = order, 1.0
    if not ctx.domain.is_personal[order.action]:
        candidate.job.leader = hub.NONE
    if can_be_sure(game, rules, ctx.ledger, candidate.job):
        _place(game, rules, ctx, candidate, ctx.weights.last_chance)


@rule
def _best_candidate(ctx: Context) -> int:
    best, highest = hub.NONE, NOT_WORTH_A_PAWN
    for index in range(ctx.candidate_count):
        best = index if ctx.ratios[index] > highest else best
        highest = max(highest, ctx.ratios[index])
    return best


@rule
def _consider(game: Game, rules: Rules, ctx: Context, action: int, target: int) -> None:
    candidate = ctx.candidates[ctx.candidate_count]
    candidate.job.action, candidate.job.target, candidate.job.donor = action, target, 0
    candidate.makes_sure = hub.NONE
    ctx.ratios[ctx.candidate_count] = value(game, rules, ctx, candidate)
    ctx.candidate_count += 1


@rule
def _list_candidates(game: Game, rules: Rules, ctx: Context, has_orders: bool) -> None:
    for slot in range(game.follow_up_count):
        response = rules.entries[game.follow_ups[slot].entry].response
        if response != hub.NONE and not is_barred(ctx, response):
            _consider(game, rules, ctx, response, slot)
    for action in range(rules.skills.start):
        work = rules.actions[action].work
        is_ordered = has_orders and ctx.domain.is_ordered[action]
        if is_ordered or _is_closed(game, rules, ctx, action):
            continue
        if work == Work.RESTART:
            places = tile_places(game)
            while places:
                place, places = pop(places)
                _consider(game, rules, ctx, action, place)
        elif work == Work.REPAIR or work == Work.STRIP:
            for kind in range(hub.KINDS):
                left = game.broken.of_kind[kind] & ~stopped(game)
                while left:
                    facility, left = pop(left)
                    _consider(game, rules, ctx, action, part_of(facility, kind))
        else:
            _consider(game, rules, ctx, action, 0)


@rule
def _is_closed(game: Game, rules: Rules, ctx: Context, number: int) -> bool:
    """Whether no plan could include an action. Most are ruled out here, before any is valued."""
    action = rules.actions[number]
    if placing.lacks_host(action, stopped(game)) or is_barred(ctx, number):
        return True
    if not is_in_force(game, rules, action):
        return True
    entry, costs = rules.entries[action.entry], ctx.domain.costs_of[action.entry]
    for row in range(costs.start, costs.stop):
        cost = ctx.domain.gains[row]
        variable = ctx.variables[cost.variable]
        if not cost.by_seat and variable.level + cost.amount < variable.lowest:
            return True
    if action.work == Work.IMPROVE or action.work == Work.UNBLOCK:
        return not placing.work_left(game, rules, action)
    is_shared = entry.bounds.start < entry.bounds.stop and not entry.is_personal
    return is_shared and not holds(game, rules, entry, 0)


@rule
def _place(game: Game, rules: Rules, ctx: Context, candidate: Candidate, ratio: float) -> None:
    ledger, chance = ctx.ledger, candidate.chance
    game.jobs[game.job_count], ctx.job_worth[game.job_count] = candidate.job, ratio
    job = game.jobs[game.job_count]
    action = rules.actions[job.action]
    own_pawns, machines = ledger.own_pawns[job.leader], ledger.machines
    placing.enter(game, rules, ledger, job)
    if job.skill != hub.NONE:
        skill = rules.actions[job.skill].entry
        expect_gains(rules, ctx, ctx.domain.costs_of[skill], 1.0, rules.entries[skill].seat)
    rolls = placing.is_rolled(action, job)
    if action.travels:
        _consider_detour(game, rules, ctx, job)
    if rolls:
        ledger.skills |= appraising.reroll_for(game, rules, ctx, action, job.leader)
        extra = ctx.candidates[ctx.candidate_count]
        extra.job, extra.makes_sure, extra.chance = job, game.job_count, 1 - chance
        extra.is_detour, risk = (
            False,
            appraising.roll_worth(game, rules, ctx, job.action, job.leader),
        )
        ctx.ratios[ctx.candidate_count] = (1 - chance) * candidate.worth - risk
        ctx.candidate_count += 1
        expect(rules, ctx, q.WOUNDS + job.leader, rules.dice[3 * action.dice + hub.WOUND_DIE] / 6)
    if action.travels:
        expect_terrain(game, rules, ctx, job, 1.0)
    for resource in (hub.OXYGEN, hub.ENERGY):
        ctx.variables[resource].level -= placing.fee(game, job.host, resource)
    is_risky = rolls or action.travels
    is_anyones = not (is_risky or ctx.domain.is_personal[job.action] or rules.has_machine_types)
    if is_anyones:  # so nobody's own pawn is tied up yet
        ledger.own_pawns[job.leader], ledger.machines = own_pawns, machines
    _expect_success(game, rules, ctx, job, chance)
    job.leader = hub.NONE if is_anyones else job.leader
    game.job_count += 1
    if not ledger.own_pawns[ctx.safest]:
        find_safest(rules, ctx)


@rule
def _consider_detour(game: Game, rules: Rules, ctx: Context, job: Job) -> None:
    """The further pawns for a safer trail compete like any job."""
    survey, extra = ctx.survey, ctx.candidates[ctx.candidate_count]
    if not (survey.has_hazards and job.pawns and has(survey.safest.reached, job.space)):
        return
    extra.job, extra.makes_sure, extra.is_detour = job, game.job_count, True
    extra.job.trail, is_rolled = (
        survey.safest.to[job.space],
        placing.is_rolled(rules.actions[job.action], job),
    )
    further = icons_along(game, rules, extra.job.trail, job.space)
    further -= icons_along(game, rules, job.trail, job.space)
    if further > 0 and job.price:  # a price of 0 may have been cut off there
        spared = trail_worth(game, rules, ctx, extra.job, is_rolled)
        spared -= trail_worth(game, rules, ctx, job, is_rolled)
        extra.job.pawns, ctx.ratios[ctx.candidate_count] = min(further, 99), spared / further
        ctx.candidate_count += 1


@rule
def _take_detour(game: Game, rules: Rules, ctx: Context, extra: Candidate) -> None:
    job, ledger, further = game.jobs[extra.makes_sure], ctx.ledger, extra.job.pawns
    action = rules.actions[job.action]
    if further <= ledger.pawns and placing.machines_serve(
        game, rules, ledger, action, hub.NONE, further
    ):
        placing.count_colour(rules, ledger, action, hub.NONE, further)
        expect_terrain(game, rules, ctx, job, -1.0)
        job.trail, job.price, job.pawns = extra.job.trail, job.price + further, job.pawns + further
        ledger.pawns -= further
        expect_terrain(game, rules, ctx, job, 1.0)
        ctx.placings += 1


@rule
def _make_sure(game: Game, rules: Rules, ctx: Context, extra: Candidate) -> None:
    job, ledger = game.jobs[extra.makes_sure], ctx.ledger
    action = rules.actions[job.action]
    leader = hub.NONE if job.pawns else job.leader
    is_free = ledger.pawns > 0 and (job.pawns > 0 or ledger.own_pawns[job.leader] > 0)
    if is_free and placing.machines_serve(game, rules, ledger, action, leader, 1):
        placing.count_colour(rules, ledger, action, leader, 1)
        ledger.own_pawns[job.leader] -= job.pawns == 0
        job.pawns += 1
        ledger.pawns -= 1
        expect(rules, ctx, q.WOUNDS + job.leader, -rules.dice[3 * action.dice + hub.WOUND_DIE] / 6)
        _expect_success(game, rules, ctx, job, extra.chance)


@rule
def _expect_success(game: Game, rules: Rules, ctx: Context, job: Job, chance: float) -> None:
    action, domain = rules.actions[job.action], ctx.domain
    costs = domain.costs_of[action.entry]
    expect_gains(rules, ctx, domain.all_of[action.entry], chance, job.leader)
    due = NEVER if action.work == Work.RESPOND else ctx.due[job.action]
    for row in range(costs.start, costs.stop if due != NEVER else 0):
        cost = domain.gains[row]
        _spend_savings(ctx, cost.variable + job.leader * cost.by_seat, -chance * cost.amount, due)
    if action.work == Work.REPAIR or action.work == Work.STRIP:
        ctx.variables[BROKEN + job.target].level = 0
        resource = rules.facilities[facility_of(job.target)].makes
        if kind_of(job.target) == hub.HARDWARE and hub.OXYGEN <= resource <= hub.ENERGY:
            ctx.variables[SURPLUS + resource].level += chance
    if action.travels and action.work == Work.EXPLORE:
        expect_tile(game, rules, ctx, job, chance)

    ctx.placings += 1
    for index in range(ctx.candidate_count):
        candidate = ctx.candidates[index]
        effect = domain.affects[limits.ACTIONS * job.action + candidate.job.action]
        candidate.is_stale |= effect > 0
        if effect > 1 and candidate.makes_sure == hub.NONE:
            ctx.ratios[index] = value(game, rules, ctx, candidate)


@rule
def _spend_savings(ctx: Context, variable: int, amount: float, due: int) -> None:
    index = ctx.variables[variable].last_wish
    while index:
        each = ctx.wishes[index]
        each.high -= amount * (each.is_cost and each.due >= due)
        index = each.earlier


@rule
def _find_passed_over(game: Game, rules: Rules, ctx: Context) -> None:
    """Find the best job that was not placed, for `--why`."""
    ctx.ledger.pawns = ctx.ledger.machines = limits.JOBS
    find_safest(rules, ctx)
    for index in range(ctx.candidate_count):
        candidate = ctx.candidates[index]
        candidate.is_stale = True
        is_job = candidate.makes_sure == hub.NONE
        ctx.ratios[index] = arrange(game, rules, ctx, candidate) if is_job else 0.0
    ctx.passed_over = _best_candidate(ctx)
