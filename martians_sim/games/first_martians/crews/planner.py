"""Placing the pawns: again and again, on the job that gives most for each pawn."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.appraising import (
    TO_BE_VALUED,
    appraise,
    find_safest,
    glance,
    roll_worth,
    success_worth,
    will_be_covered,
)
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.mind import OUTPUT, Candidate, Mind
from martians_sim.games.first_martians.crews.skilled import reroll_for
from martians_sim.games.first_martians.crews.worth import expect, part_worth
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    holds,
    own,
    stopped,
    tile_places,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import (
    count_colour,
    enter,
    fee,
    is_rolled,
    lacks_host,
    machines_serve,
    work_left,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import (
    facility_of,
    kind_of,
    next_part,
    part_of,
    pop,
)
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game, Job

NOT_WORTH_A_PAWN = 0.005


@rule
def plan(game: Game, rules: Rules, mind: Mind) -> None:
    game.job_count = 0
    find_safest(rules, mind)
    _list_candidates(game, rules, mind)
    while game.job_count < limits.JOBS:
        best = _best_candidate(game, rules, mind)
        if best == hub.NONE:
            break
        # A job placed seldom makes another worth more, so only the best need valuing again.
        candidate = mind.candidates[best]
        if candidate.makes_sure != hub.NONE:
            _make_sure(game, rules, mind, candidate)
        elif candidate.is_fresh:
            _place(game, rules, mind, candidate)
        else:
            appraise(game, rules, mind, candidate)
    _name_leaders(game, rules, mind)
    if mind.is_explaining:
        _find_passed_over(game, rules, mind)


@rule
def _best_candidate(game: Game, rules: Rules, mind: Mind) -> int:
    best, highest = hub.NONE, NOT_WORTH_A_PAWN
    for index in range(mind.candidate_count):
        candidate = mind.candidates[index]
        if not mind.ledger.pawns and rules.actions[candidate.job.action].pawns:
            continue
        if candidate.ratio == TO_BE_VALUED:
            appraise(game, rules, mind, candidate)
        best = index if candidate.ratio > highest else best
        highest = max(highest, candidate.ratio)
    return best


@rule
def _consider(mind: Mind, action: int, target: int, donor: int) -> None:
    candidate = mind.candidates[mind.candidate_count]
    candidate.job.action, candidate.job.target, candidate.job.donor = action, target, donor
    candidate.job.skill = candidate.makes_sure = hub.NONE
    candidate.is_fresh = False
    mind.candidate_count += 1


@rule
def _list_candidates(game: Game, rules: Rules, mind: Mind) -> None:
    mind.candidate_count = 0
    for slot in range(game.follow_up_count):
        response = rules.entries[game.follow_ups[slot].entry].response
        if response != hub.NONE and not is_barred(mind, response):
            _consider(mind, response, slot, 0)
    for action in range(rules.skills.start):
        work = rules.actions[action].work
        if is_barred(mind, action) or _is_closed(game, rules, mind, action):
            continue
        if work not in (Work.REPAIR, Work.STRIP, Work.RESTART):
            _consider(mind, action, 0, 0)
        places = tile_places(game) if work == Work.RESTART else 0
        while places:
            place, places = pop(places)
            _consider(mind, action, place, 0)
        part = next_part(game.broken, hub.NONE) if work in (Work.REPAIR, Work.STRIP) else hub.NONE
        while part != hub.NONE:
            donor = _cheapest_donor(game, rules, mind, kind_of(part)) if work == Work.STRIP else 0
            if donor != hub.NONE:
                _consider(mind, action, part, donor)
            part = next_part(game.broken, part)
    for index in range(mind.candidate_count):
        glance(game, rules, mind, mind.candidates[index])


@rule
def _is_closed(game: Game, rules: Rules, mind: Mind, number: int) -> bool:
    """Whether no plan could include an action. Most are ruled out here, before any is valued."""
    action = rules.actions[number]
    if lacks_host(action, stopped(game)):
        return True
    if action.work in (Work.IMPROVE, Work.GATHER, Work.UNBLOCK) and not work_left(
        game, rules, action
    ):
        return True
    entry = rules.entries[action.entry]
    return not mind.briefing.is_personal[number] and not (
        can_pay(game, rules, entry, 0) and holds(game, rules, entry, 0)
    )


@rule
def _cheapest_donor(game: Game, rules: Rules, mind: Mind, kind: int) -> int:
    donor, lowest = hub.NONE, 0.0
    left = rules.parts.of_kind[kind] & ~game.broken.of_kind[kind] & ~stopped(game)
    while left:
        facility, left = pop(left)
        worth = part_worth(game, rules, mind, part_of(facility, kind))
        if donor == hub.NONE or worth < lowest:
            donor, lowest = part_of(facility, kind), worth
    return donor


@rule
def _place(game: Game, rules: Rules, mind: Mind, candidate: Candidate) -> None:
    ledger, chance = mind.ledger, candidate.chance
    game.jobs[game.job_count], mind.job_worth[game.job_count] = candidate.job, candidate.ratio
    job = game.jobs[game.job_count]
    action = rules.actions[job.action]
    own_pawns, machines = ledger.own_pawns[job.leader], ledger.machines
    enter(game, rules, ledger, job)
    if job.skill != hub.NONE:
        _expect_payment(rules, mind, job.skill)
    rolls = is_rolled(action, job)
    if rolls:
        ledger.skills |= reroll_for(game, rules, mind, action, job.leader)
        _consider(mind, job.action, job.target, job.donor)
        extra = mind.candidates[mind.candidate_count - 1]
        extra.makes_sure, extra.chance = game.job_count, 1 - chance
        extra.ratio = (1 - chance) * success_worth(game, rules, mind, job, action)
        extra.ratio -= roll_worth(rules, mind, job.action, job.leader)
        extra.ratio *= mind.weights.making_sure
        expect(rules, mind, q.WOUND, rules.dice[3 * action.dice + hub.WOUND_DIE] / 6, job.leader)
    _expect_success(game, rules, mind, job, chance)
    for resource in (hub.OXYGEN, hub.ENERGY):
        mind.level[resource] -= fee(game, job.host, resource)
    if not (rolls or mind.briefing.is_personal[job.action] or rules.has_machine_types):
        # Anyone can lead it, so nobody's own pawn is tied up yet.
        ledger.own_pawns[job.leader], ledger.machines, job.leader = own_pawns, machines, hub.NONE
    game.job_count += 1
    find_safest(rules, mind)


@rule
def _expect_payment(rules: Rules, mind: Mind, skill: int) -> None:
    entry = rules.entries[rules.actions[skill].entry]
    for row in range(entry.cost.start, entry.cost.stop):
        expect(rules, mind, rules.amounts[row].quantity, -rules.amounts[row].amount, entry.seat)


@rule
def _make_sure(game: Game, rules: Rules, mind: Mind, extra: Candidate) -> None:
    extra.ratio = 0
    if mind.ledger.pawns:
        job = game.jobs[extra.makes_sure]
        action = rules.actions[job.action]
        leader = hub.NONE if job.pawns else job.leader
        is_free = job.pawns > 0 or mind.ledger.own_pawns[job.leader] > 0
        if is_free and machines_serve(game, rules, mind.ledger, action, leader, 1):
            count_colour(rules, mind.ledger, action, leader, 1)
            mind.ledger.own_pawns[job.leader] -= job.pawns == 0
            job.pawns += 1
            mind.ledger.pawns -= 1
            spared = rules.dice[3 * action.dice + hub.WOUND_DIE] / 6
            expect(rules, mind, q.WOUND, -spared, job.leader)
            _expect_success(game, rules, mind, job, extra.chance)
            find_safest(rules, mind)


@rule
def _expect_success(game: Game, rules: Rules, mind: Mind, job: Job, chance: float) -> None:
    action = rules.actions[job.action]
    entry, gains = rules.entries[action.entry], mind.briefing.gains_of[action.entry]
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        if gain.gate == hub.NONE:
            expect(
                rules,
                mind,
                gain.stake,
                chance * gain.chance * gain.amount,
                job.leader if gain.seat == hub.NONE else gain.seat,
            )
    for row in range(entry.cost.start, entry.cost.stop):
        quantity, amount = rules.amounts[row].quantity, chance * rules.amounts[row].amount
        expect(rules, mind, quantity, -amount, job.leader)
        if action.work != Work.RESPOND and mind.is_earmarked[job.action]:
            _spend_savings(mind, own(rules, quantity, job.leader), amount)
    if action.work == Work.GATHER:
        _spend_savings(mind, q.MAP_SAMPLES, chance)
    elif action.work in (Work.REPAIR, Work.STRIP) and kind_of(job.target) == hub.HARDWARE:
        resource = rules.facilities[facility_of(job.target)].makes
        if resource == hub.OXYGEN or resource == hub.ENERGY:
            mind.level[OUTPUT + resource] += chance

    _mark_stale(game, rules, mind, job)


@rule
def _mark_stale(game: Game, rules: Rules, mind: Mind, job: Job) -> None:
    """Have those jobs valued at once that this one may have made worth more."""
    raises, lowers = mind.briefing.raises, mind.briefing.lowers
    covered = will_be_covered(game, rules, mind, 0), will_be_covered(game, rules, mind, 1)
    for index in range(mind.candidate_count):
        candidate = mind.candidates[index]
        candidate.is_fresh = False
        other, work = candidate.job.action, rules.actions[candidate.job.action].work
        offsets = raises[other] & lowers[job.action] or lowers[other] & raises[job.action]
        may_open = work in (Work.RESTART, Work.UNBLOCK) and candidate.ratio <= 0
        if (offsets or may_open) and candidate.makes_sure == hub.NONE:
            is_futile = work == Work.RESTART and not covered[candidate.job.target // TILE_STRIDE]
            candidate.ratio = 0.0 if is_futile else TO_BE_VALUED


@rule
def _spend_savings(mind: Mind, quantity: int, amount: float) -> None:
    index = mind.last_wish[quantity]
    while index != hub.NONE:
        each = mind.wishes[index]
        each.level -= amount * each.is_cost
        index = each.earlier


@rule
def _name_leaders(game: Game, rules: Rules, mind: Mind) -> None:
    """Give each job that anyone could lead to whoever has most pawns left."""
    own_pawns = mind.ledger.own_pawns
    for number in range(game.job_count):
        job = game.jobs[number]
        if job.leader == hub.NONE:
            job.leader = 0
            for seat in range(1, rules.astronauts):
                if own_pawns[seat] > own_pawns[job.leader]:
                    job.leader = seat
            own_pawns[job.leader] -= job.pawns > 0


@rule
def _find_passed_over(game: Game, rules: Rules, mind: Mind) -> None:
    """The job that would have come next, had the crew had its pawns over again."""
    mind.ledger.pawns = mind.ledger.machines = limits.JOBS
    mind.passed_over.ratio = 0
    find_safest(rules, mind)
    for index in range(mind.candidate_count):
        candidate = mind.candidates[index]
        if candidate.makes_sure == hub.NONE:
            appraise(game, rules, mind, candidate)
            if candidate.ratio > max(mind.passed_over.ratio, NOT_WORTH_A_PAWN):
                mind.passed_over = candidate
