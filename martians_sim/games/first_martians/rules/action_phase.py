"""The Action phase (A1 to A10): the whole plan is placed, and only then resolved."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import mix, pick
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    is_running,
    output,
    supplied,
)
from martians_sim.games.first_martians.rules.cards import discard_tile, set_off, strike
from martians_sim.games.first_martians.rules.codes import Fault, Note, Source, Work
from martians_sim.games.first_martians.rules.effects import set_part
from martians_sim.games.first_martians.rules.exploring import add_samples
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import change, move, pay, wound
from martians_sim.games.first_martians.rules.placing import (
    Ledger,
    can_plant,
    distance,
    enter,
    fault_of,
    fee,
    is_rolled,
    meets_bay_token,
    must_roll_for_success,
    open_ledger,
    rover_pawns,
    strength,
    work_left,
)
from martians_sim.games.first_martians.rules.production_phase import tell_output
from martians_sim.games.first_martians.rules.rulebook import Action, Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, pop, size
from martians_sim.games.first_martians.rules.skills import ready_skills, spend_skill
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game, Job
from martians_sim.games.first_martians.rules.trails import nearest_sample, sample_slot
from martians_sim.games.first_martians.rules.travelling import explore, roll_for_rovers, travel


@step
def place_pawns(game: Game, rules: Rules, ledger: Ledger) -> bool:
    """Check the crew's plan, put it in the order of resolution, and set its costs aside."""
    if not (game.job_count or rules.journal.narrating):
        return False
    open_ledger(game, rules, ledger)
    tell(rules, Note.PAWNS, ledger.pawns, ledger.machines)
    for seat in range(rules.astronauts):
        if ledger.own_pawns[seat] != hub.PAWNS_EACH:
            tell(rules, Note.OWN_PAWNS, seat, ledger.own_pawns[seat], game.extra_pawns[seat])
    for number in range(game.job_count):
        job = game.jobs[number]
        fault = fault_of(game, rules, ledger, job)
        if fault:
            halt(game, fault, number)
            return False
        if rules.journal.narrating:
            _tell_terms(game, rules, ledger, job)
        enter(game, rules, ledger, job)
    _sort_jobs(game, rules)
    for number in range(game.job_count):
        job = game.jobs[number]
        action = rules.actions[job.action]
        rules.journal.uses[action.entry] += 1
        tell(rules, Note.JOB_PLACED, number, rover_pawns(action, job.rover))
        _pay_for(game, rules, job, action)
    if ledger.pawns:
        tell(rules, Note.IDLE_PAWNS, ledger.pawns, game.job_count)
    return game.job_count > 0


@rule
def _pay_for(game: Game, rules: Rules, job: Job, action: Action) -> None:
    if job.host != action.facility:
        tell(rules, Note.HOSTED, job.host, action.facility)
    if job.skill != hub.NONE:
        spend_skill(game, rules, job.skill)
    for resource in (hub.OXYGEN, hub.ENERGY):
        if fee(game, job.host, resource):
            tell(rules, Note.FEE, job.host, resource)
            move(game, rules, resource, -1)
    entry = rules.entries[action.entry]
    if entry.cost.start < entry.cost.stop:
        tell(rules, Note.SET_ASIDE)
        pay(game, rules, entry, job.leader)


@rule
def _tell_terms(game: Game, rules: Rules, ledger: Ledger, job: Job) -> None:
    """Log the details that depend on the order of placing, which sorting the jobs loses."""
    far = distance(game, rules, ledger, job)
    token = meets_bay_token(ledger, rules.actions[job.action])
    # Where machines have colours, the whole plan decides which jobs they lead.
    by_machine = job.pawns > 0 and not (ledger.own_pawns[job.leader] or rules.has_machine_types)
    tell(rules, Note.JOB_TERMS, job.action, far, token, by_machine)


@rule
def _sort_jobs(game: Game, rules: Rules) -> None:
    """A stable insertion sort, with the spare last slot to hold the job being moved."""
    jobs = game.jobs
    for number in range(1, game.job_count):
        jobs[limits.JOBS] = jobs[number]
        order = rules.actions[jobs[number].action].order
        slot = number
        while slot and rules.actions[jobs[slot - 1].action].order > order:
            jobs[slot] = jobs[slot - 1]
            slot -= 1
        jobs[slot] = jobs[limits.JOBS]


@step
def next_job(game: Game, rules: Rules) -> bool:
    """Resolve jobs until one leaves effects to settle, or dice that a skill could roll again."""
    while game.cursor < game.job_count and not game.outcome:
        job = game.jobs[game.cursor]
        action = rules.actions[job.action]
        game.current_space *= game.steps_taken > 0
        is_restart = action.work == Work.RESTART and (
            job.host == hub.NONE or is_running(game, job.host)
        )
        if is_restart and not has(game.face_up, job.target):
            _turn_tile_over(game, rules, job)  # the job stays, to try the discard afterwards
        else:
            if is_restart:
                _try_to_restart(game, rules, job, action)
            elif not _do_job(game, rules, job, action):
                return True
            game.cursor, game.steps_taken = game.cursor + 1, 0
        if game.pending_count or rules.journal.narrating:
            return True
    game.cursor = game.current_space = 0
    if not game.outcome:
        roll_for_rovers(game, rules)
    return False


@rule
def _do_job(game: Game, rules: Rules, job: Job, action: Action) -> bool:
    """Go on with a job. False if it pauses: for terrain's effects, or for a skill's reroll."""
    if not game.is_job_begun:
        is_off = False
        if not game.steps_taken:
            tell(rules, Note.JOB, game.cursor)
            is_off = _is_called_off(game, rules, job, action)
        if action.travels and not is_off:
            if travel(game, rules, job):
                return False
            is_off = _is_called_off(game, rules, job, action)  # only after the whole trail (R5)
        if is_off:
            _refund(game, rules, job, action)
            return True
        _roll(game, rules, job, action)
    game.is_job_begun = game.offer != 0
    if not game.is_job_begun:
        _finish_job(game, rules, job, action)
    return not game.is_job_begun


@rule
def _is_called_off(game: Game, rules: Rules, job: Job, action: Action) -> bool:
    is_shut = job.host != hub.NONE and not is_running(game, job.host)
    if is_shut or not _is_still_possible(game, rules, job, action):
        tell(rules, Note.JOB_CANCELLED, job.host if is_shut else hub.NONE)
        return True
    return False


@rule
def _roll(game: Game, rules: Rules, job: Job, action: Action) -> None:
    """Roll a job's dice, if it has any."""
    game.thrown = (
        3 if is_rolled(action, job) else must_roll_for_success(game, rules, action, job.host)
    )
    game.showing = not game.thrown  # with no roll, it succeeds
    for die in range(game.thrown):
        game.showing |= _shows(game, rules, action, die, 0) << die
    if game.thrown:
        tell(rules, Note.DICE if game.thrown == 3 else Note.SUCCESS_DIE, action.dice, game.showing)
        game.offer = ready_skills(game, rules, Work.REROLL, action.type, job.leader)
    elif action.rolls:
        tell(rules, Note.NO_ROLL, strength(action, job), job.price)


@step
def reroll(game: Game, rules: Rules) -> bool:
    """Roll the die that the crew named, if any, with the first skill on offer (X7)."""
    job, die = game.jobs[game.cursor], game.answer
    action = rules.actions[job.action]
    skill, game.offer = pop(game.offer)
    if not hub.NONE <= die < game.thrown:
        halt(game, Fault.NO_SUCH_DIE, hub.NONE)
    elif die != hub.NONE:
        number = rules.skills.start + skill
        spend_skill(game, rules, number)
        shows = _shows(game, rules, action, die, rules.entries[rules.actions[number].entry].key)
        game.showing = game.showing & ~(1 << die) | shows << die
        tell(rules, Note.REROLL, die, shows)
        game.offer &= ready_skills(game, rules, Work.REROLL, action.type, job.leader)
    return game.offer != 0 and not game.outcome


@rule
def _finish_job(game: Game, rules: Rules, job: Job, action: Action) -> None:
    succeeds = has(game.showing, hub.SUCCESS_DIE)
    if has(game.showing, hub.ADVENTURE_DIE):  # queued first, so that it comes last
        queue(game, action.entry, rules.adventure, job.leader, Source.ACTION)
    if has(game.showing, hub.WOUND_DIE):
        wound(game, rules, job.leader, job.leader + 1, 1, Source.ACTION)
    if game.outcome:
        return
    if succeeds:
        set_off(game, rules, action.entry, job.leader, Source.ACTION)
        _do_work(game, rules, job, action)  # a new tile's effects are queued last, to come first
    else:
        tell(rules, Note.FAILURE)
        change(game, rules, q.TOKENS, hub.FAILURE_TOKENS, job.leader)
        queue(game, action.entry, rules.entries[action.entry].later, job.leader, Source.ACTION)
        _refund(game, rules, job, action)


@rule
def _shows(game: Game, rules: Rules, action: Action, die: int, again: int) -> bool:
    """Roll one die (A3). The roll is seeded by the action, so other jobs do not change it.

    `again` is the key of a skill that rolls it once more, or 0.
    """
    attempt = 0
    for earlier in range(game.cursor):
        attempt += rules.actions[game.jobs[earlier].action].family == action.family
    key = mix(mix(game.luck, rules.entries[action.entry].key), game.sol)
    return pick(mix(key ^ again, 3 * attempt + die), 6) < rules.dice[3 * action.dice + die]


@rule
def _is_still_possible(game: Game, rules: Rules, job: Job, action: Action) -> bool:
    """An earlier job's adventure may have taken the target away, or shut its facility."""
    work = action.work
    if work == Work.PLANT:
        return can_plant(game, rules, action)
    if work == Work.STRIP and (
        has_part(game.broken, job.donor) or not is_running(game, facility_of(job.donor))
    ):
        return False
    if work == Work.REPAIR or work == Work.STRIP:
        return has_part(game.broken, job.target) and is_running(game, facility_of(job.target))
    if work == Work.GATHER and action.travels:
        return game.map_samples[sample_slot(action.seeks, job.space)] > 0
    return work == Work.PLAIN or work == Work.RESPOND or work_left(game, rules, action) > 0


@rule
def _refund(game: Game, rules: Rules, job: Job, action: Action) -> None:
    """Return what was set aside. It is queued like any effect, as it may reach a limit.

    It goes under the blank entry, or the action's `lasts` would take it away again.
    """
    cost = rules.entries[action.entry].cost
    if cost.start < cost.stop:
        tell(rules, Note.REFUND)
        queue(game, rules.blank, cost, job.leader, Source.ACTION)


@rule
def _do_work(game: Game, rules: Rules, job: Job, action: Action) -> None:
    work = action.work
    if work == Work.RESPOND:
        game.follow_ups[job.target].due = 0
        tell(rules, Note.AVERTED, game.follow_ups[job.target].entry)
    elif work == Work.EXPLORE and action.travels:
        explore(game, rules, job)
    elif work == Work.GATHER:
        kind = action.seeks
        slot = sample_slot(kind, job.space if action.travels else nearest_sample(game, 1))
        add_samples(game, slot, -1)
        game.cargo[kind] = min(game.cargo[kind] + action.cargo, limits.AMOUNT)
        tell(rules, Note.CARGO, slot, game.cargo[kind])
    elif work == Work.PLANT:
        game.seedlings[rules.traits[action.improves].owner] |= 1
        tell(rules, Note.PLANTED)
    elif work == Work.UNBLOCK:
        game.blocked_tokens[action.unblocks] -= 1
        tell(rules, Note.UNBLOCKED, action.unblocks, game.blocked_tokens[action.unblocks])
    elif work == Work.REPAIR or work == Work.STRIP:
        if work == Work.STRIP:
            set_part(game, rules, job.donor, True)
        set_part(game, rules, job.target, False)


@rule
def _turn_tile_over(game: Game, rules: Rules, job: Job) -> None:
    """A front's effects happen only now, the first time (A9)."""
    game.face_up |= 1 << job.target
    front = front_of(game, rules, job.target)
    rules.journal.uses[front] += 1
    tell(rules, Note.TILE_TURNED, job.target, front, job.leader)
    strike(game, rules, front, job.leader, Source.ACTION)


@rule
def front_of(game: Game, rules: Rules, place: int) -> int:
    """The entry on a tile's front. Crews may ask only about a tile that is face up."""
    card = game.fronts[place]
    return rules.blank if card == hub.NONE else rules.cards[card].entry


@rule
def _try_to_restart(game: Game, rules: Rules, job: Job, action: Action) -> None:
    """Discard a face-up tile if output covers one more user and its cost can be paid (A9)."""
    resource = job.target // TILE_STRIDE
    made, demand = output(game, rules, resource), size(supplied(game, rules, resource))
    front = front_of(game, rules, job.target)
    if made <= demand:
        tell(rules, Note.TILE_UNCOVERED, job.target, made, demand)
        tell_output(game, rules, resource)
        _refund(game, rules, job, action)
    elif not can_pay(game, rules, rules.entries[front], job.leader):
        tell(rules, Note.TILE_UNPAID, job.target, front)
        _refund(game, rules, job, action)
    else:
        tell(rules, Note.TILE_DISCARDED, job.target, made, demand, front)
        tell_output(game, rules, resource)
        pay(game, rules, rules.entries[front], job.leader)
        discard_tile(game, job.target)
        set_off(game, rules, action.entry, job.leader, Source.ACTION)
