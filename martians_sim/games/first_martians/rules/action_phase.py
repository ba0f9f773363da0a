"""The Action phase (A1 to A10): the whole plan is placed, and only then resolved."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import mix, pick
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    has,
    holds,
    is_broken,
    is_running,
    output,
    size,
    supplied,
)
from martians_sim.games.first_martians.rules.cards import discard_tile, queue, set_off
from martians_sim.games.first_martians.rules.codes import Note, Source, Work
from martians_sim.games.first_martians.rules.effects import set_part
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import change, move, pay, wound
from martians_sim.games.first_martians.rules.placing import (
    Ledger,
    can_plant,
    check_pawns,
    check_work,
    enter,
    fee,
    open_ledger,
    rover_pawns,
    work_left,
)
from martians_sim.games.first_martians.rules.rulebook import Action, Rules
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game, Job


@step
def place_pawns(game: Game, rules: Rules, ledger: Ledger) -> bool:
    """Check the crew's plan, put it in the order of resolution, and set its costs aside."""
    if not game.job_count:
        return False
    open_ledger(game, rules, ledger)
    for number in range(game.job_count):
        job = game.jobs[number]
        fault = check_pawns(game, rules, ledger, job)
        if not fault:
            fault = check_work(game, rules, ledger, job)
        if fault:
            halt(game, fault, number)
            return False
        enter(game, rules, ledger, job)
    _sort_jobs(game, rules)
    for number in range(game.job_count):
        job = game.jobs[number]
        action = rules.actions[job.action]
        rules.journal.uses[action.entry] += 1
        tell(rules, Note.JOB_PLACED, number)
        for resource in (hub.OXYGEN, hub.ENERGY):
            if fee(game, action, resource):
                move(game, rules, resource, -1)
        pay(game, rules, rules.entries[action.entry], job.leader)
    return True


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
    """Resolve jobs until one leaves effects to settle."""
    while game.cursor < game.job_count and not game.outcome:
        job = game.jobs[game.cursor]
        action = rules.actions[job.action]
        if action.work == Work.RESTART and not has(game.face_up, job.target):
            _turn_tile_over(game, rules, job)  # the job stays, to try the discard afterwards
        else:
            game.cursor += 1
            _resolve_job(game, rules, job, action)
        if game.task_count or rules.journal.narrating:
            return True
    game.cursor = 0
    return False


@rule
def _resolve_job(game: Game, rules: Rules, job: Job, action: Action) -> None:
    if action.work == Work.RESTART:
        _try_to_restart(game, rules, job, action)
        return
    tell(rules, Note.JOB, game.cursor - 1)
    if not _is_still_possible(game, rules, job, action):
        tell(rules, Note.JOB_CANCELLED)
        _refund(game, rules, job, action)
        return

    succeeds = True
    if action.rolls and job.pawns + rover_pawns(action, job.rover) == job.price:
        succeeds = _shows(game, rules, action, hub.SUCCESS_DIE)
        wounded = _shows(game, rules, action, hub.WOUND_DIE)
        adventure = _shows(game, rules, action, hub.ADVENTURE_DIE)
        tell(rules, Note.DICE, action.dice, succeeds, wounded, adventure)
        if wounded:
            wound(game, rules, job.leader, job.leader + 1, 1, Source.ACTION)
        if adventure:  # queued first, so that it follows the action's own effects
            queue(game, action.entry, rules.adventure, job.leader, Source.ACTION, False)
    elif must_roll_for_success(game, action):
        succeeds = _shows(game, rules, action, hub.SUCCESS_DIE)
        tell(rules, Note.SUCCESS_DIE, action.dice, succeeds)

    if game.outcome:
        return
    if succeeds:
        _do_work(game, rules, job, action)
        set_off(game, rules, action.entry, job.leader, Source.ACTION)
    else:
        _refund(game, rules, job, action)
        change(game, rules, q.TOKENS, hub.FAILURE_TOKENS, job.leader)


@rule
def must_roll_for_success(game: Game, action: Action) -> bool:
    """A7."""
    is_living = hub.CREW_QUARTERS <= action.facility <= hub.CONTROL_CENTER
    return is_living and is_broken(game, action.facility, hub.HARDWARE)


@rule
def _shows(game: Game, rules: Rules, action: Action, die: int) -> bool:
    """Roll one die (A3). It is keyed by the action, so other jobs do not change its luck."""
    attempt = 0
    for earlier in range(game.cursor - 1):
        attempt += rules.actions[game.jobs[earlier].action].family == action.family
    key = mix(mix(game.luck, rules.entries[action.entry].key), game.sol)
    return pick(mix(key, 3 * attempt + die), 6) < rules.dice[3 * action.dice + die]


@rule
def _is_still_possible(game: Game, rules: Rules, job: Job, action: Action) -> bool:
    """An earlier job's adventure may have shut the facility or taken the target away."""
    work = action.work
    if action.facility != hub.NONE and not is_running(game, action.facility):
        return False
    if work == Work.PLANT:
        return can_plant(game)
    if work == Work.STRIP and (has(game.broken, job.donor) or not is_running(game, job.donor // 4)):
        return False
    if work == Work.REPAIR or work == Work.STRIP:
        return has(game.broken, job.target) and is_running(game, job.target // 4)
    return work == Work.PLAIN or work == Work.RESPOND or work_left(game, rules, action) > 0


@rule
def _refund(game: Game, rules: Rules, job: Job, action: Action) -> None:
    """Return what was set aside. It is queued like any effect, as it may reach a limit.

    It goes under the blank entry, or the action's `lasts` would take it away again.
    """
    queue(game, rules.blank, rules.entries[action.entry].cost, job.leader, Source.ACTION, False)


@rule
def _do_work(game: Game, rules: Rules, job: Job, action: Action) -> None:
    work = action.work
    if work == Work.RESPOND:
        game.follow_ups[job.target].due = 0
    elif work == Work.GATHER:
        ring = 0
        while not game.map_samples[ring]:
            ring += 1
        game.map_samples[ring] -= 1
        game.cargo = min(game.cargo + action.cargo, limits.AMOUNT)
        tell(rules, Note.CARGO, ring, game.cargo)
    elif work == Work.PLANT:
        game.seedlings |= 1
        tell(rules, Note.PLANTED)
    elif work == Work.UNBLOCK:
        game.blocked_tokens -= 1
        tell(rules, Note.UNBLOCKED, game.blocked_tokens)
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
    if holds(game, rules, rules.entries[front], job.leader):
        set_off(game, rules, front, job.leader, Source.ACTION)
    else:
        tell(rules, Note.CARD_IDLE)


@rule
def front_of(game: Game, rules: Rules, place: int) -> int:
    """The entry on a tile's front. Crews may ask only about a tile that is face up."""
    card = game.fronts[place]
    return rules.blank if card == hub.NONE else rules.cards[card].entry


@rule
def _try_to_restart(game: Game, rules: Rules, job: Job, action: Action) -> None:
    """Discard a face-up tile if output covers one more user and its cost can be paid (A9)."""
    resource = job.target // TILE_STRIDE
    made, demand = output(game, rules, resource), size(supplied(game, resource))
    front = front_of(game, rules, job.target)
    if made <= demand:
        tell(rules, Note.TILE_UNCOVERED, job.target, made, demand)
        _refund(game, rules, job, action)
    elif not can_pay(game, rules, rules.entries[front], job.leader):
        tell(rules, Note.TILE_UNPAID, job.target, front)
        _refund(game, rules, job, action)
    else:
        tell(rules, Note.TILE_DISCARDED, job.target, made, demand)
        pay(game, rules, rules.entries[front], job.leader)
        discard_tile(game, job.target)
        set_off(game, rules, action.entry, job.leader, Source.ACTION)
