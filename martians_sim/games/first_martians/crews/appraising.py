"""What one job is worth: who should lead it, with which rover or skill, and whether to roll."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.cohort import Question
from martians_sim.games.first_martians.crews.context import DIPS, NEVER, SURPLUS, Candidate, Context
from martians_sim.games.first_martians.crews.means import favour, is_barred
from martians_sim.games.first_martians.crews.outings import space_worth, trail_worth
from martians_sim.games.first_martians.crews.worth import gains_worth, part_worth, wished
from martians_sim.games.first_martians.rules import board, hub, limits, placing
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.action_phase import front_of
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import Ledger, can_lead, check_work
from martians_sim.games.first_martians.rules.rulebook import Action, Entry, Rules
from martians_sim.games.first_martians.rules.sets import has, has_part, kind_of, part_of, pop, size
from martians_sim.games.first_martians.rules.skills import ready_skills
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game, Job

PRESSING = 1e4  # added to the worth for each pawn of a job that cannot wait
_FREE = 0.05  # the pawns that a job with none is reckoned to take
_TOO_MANY = 99  # pawns
_GARAGE = hub.KINDS * hub.GARAGE_HALL + hub.HARDWARE
_TOO_HURT = 3  # wounds from death: a skill is then no reason to roll


@rule
def value(game: Game, rules: Rules, ctx: Context, candidate: Candidate) -> float:
    """Set the worth of a candidate's success. Return the most that it can be for each pawn."""
    job, domain = candidate.job, ctx.domain
    action = rules.actions[job.action]
    entry, is_personal = rules.entries[action.entry], domain.is_personal[job.action]
    due = NEVER if action.work == Work.RESPOND else ctx.due[job.action]
    leader, highest = 0, -PRESSING
    for seat in range(rules.astronauts) if is_personal else range(ctx.safest, ctx.safest + 1):
        job.leader = seat
        if not is_personal or _may_lead(game, rules, ctx, job, action, entry):
            worth = gains_worth(game, rules, ctx, domain.all_of[action.entry], seat, 1, due)
            leader, highest = seat if worth > highest else leader, max(worth, highest)
    job.leader = leader
    if action.work > Work.GATHER or action.work == Work.RESPOND:
        highest += _work_worth(game, rules, ctx, job, action)
    if action.travels:
        is_open = ctx.question != Question.PLAN or _choose_space(game, rules, ctx, job, highest)
        highest = highest + space_worth(rules, ctx, job) if is_open else -PRESSING

    is_short = ctx.must[job.action] > ctx.ledger.attempts[job.action]
    is_pressing = due != NEVER and highest > 0 and is_short
    if highest > 0:
        highest *= ctx.policies[ctx.policy].advice[job.action].weight
    highest += favour(ctx, job.action)
    candidate.worth = highest + ctx.weights.last_chance * ctx.going_rate * is_pressing
    candidate.is_stale, candidate.arranged, candidate.is_pressing = False, hub.NONE, is_pressing
    pawns = max(action.pawns - 2.0 * action.outdoors, 1.0) if action.pawns else _FREE
    return candidate.worth / pawns + PRESSING * limits.JOBS * is_pressing


@rule
def _choose_space(game: Game, rules: Rules, ctx: Context, job: Job, worth: float) -> bool:
    """Give a job the space and the trail that bring most for each pawn. False if there is none."""
    action, survey, ledger = rules.actions[job.action], ctx.survey, ctx.ledger
    left = placing.open_spaces(game, rules, ledger, action) & survey.shortest.reached
    most_pawns = ledger.pawns + (rules.skills.start < rules.skills.stop)
    best_space, best_trail, highest = hub.NONE, 0, -PRESSING
    while left:
        job.space, left = pop(left)
        shortest, prize = survey.shortest.to[job.space], worth + space_worth(rules, ctx, job)
        is_other = survey.has_hazards and has(survey.safest.reached, job.space)
        safest = survey.safest.to[job.space] if is_other else shortest
        for option in range(1 + (safest != shortest) if prize > 0 else 1):
            job.trail = safest if option else shortest
            price = placing.price_of(game, rules, ledger, job)
            pawns, job.rover = fewest_pawns(ledger, action, price, True)
            harm = trail_worth(game, rules, ctx, job, False) if survey.has_hazards else 0.0
            ratio = (prize + harm) / max(1, pawns)
            if pawns <= most_pawns and ratio > highest:
                best_space, best_trail, highest = job.space, job.trail, ratio
    job.space, job.trail = best_space, best_trail
    return best_space != hub.NONE


@rule
def _may_lead(
    game: Game, rules: Rules, ctx: Context, job: Job, action: Action, entry: Entry
) -> bool:
    is_job = action.work < Work.SKILL
    if can_lead(rules, ctx.ledger, action, job.leader, action.pawns * is_job):
        return False
    is_checked = entry.is_personal and is_job and ctx.question == Question.PLAN
    return not (is_checked and check_work(game, rules, ctx.ledger, job))


@rule
def arrange(game: Game, rules: Rules, ctx: Context, candidate: Candidate) -> float:
    """Set a candidate's leader, pawns and rover. Return its worth for each pawn: 0 if illegal."""
    job, ledger = candidate.job, ctx.ledger
    action, is_personal = rules.actions[job.action], ctx.domain.is_personal[job.action]
    is_taken = is_personal and can_lead(rules, ledger, action, job.leader, action.pawns)
    if candidate.is_stale or is_taken or (action.travels and ctx.placings):
        value(game, rules, ctx, candidate)
    if not is_personal:
        job.leader = _usual_leader(game, rules, ctx, action)
    candidate.arranged, worth = ctx.placings, candidate.worth
    if action.work == Work.STRIP:
        worth -= _choose_donor(game, rules, ctx, job)
    is_too_big = action.pawns - 2 * action.outdoors > ledger.pawns + 1
    is_nowhere = action.travels and job.space == hub.NONE
    if worth <= 0 or is_too_big or is_nowhere or check_work(game, rules, ledger, job):
        return 0.0
    return _choose_pawns(game, rules, ctx, candidate, worth)


@rule
def _choose_pawns(
    game: Game, rules: Rules, ctx: Context, candidate: Candidate, worth: float
) -> float:
    """A job that cannot wait takes as few pawns as it can. One more may spare its roll later."""
    job, ledger, leader = candidate.job, ctx.ledger, candidate.job.leader
    action, price = rules.actions[job.action], placing.price_of(game, rules, ledger, job)
    host, fees, best = placing.host_of(game, rules, ledger, action), 0.0, 0.0
    for resource in (hub.OXYGEN, hub.ENERGY):
        fees += wished(ctx, resource, -1.0) if placing.fee(game, host, resource) else 0.0
    helper, help_cost, is_rerolled, best_rover = hub.NONE, 0.0, False, hub.NO_ROVER
    has_hazards = int(action.travels and ctx.survey.has_hazards)
    if rules.skills.start < rules.skills.stop and action.dice != hub.NONE:
        helper, help_cost = _pawn_skill(game, rules, ctx, job)
        is_rerolled = reroll_for(game, rules, ctx, action, leader) != 0

    for spare in range(1 + action.rolls):
        chance, risk = 1.0, 0.0
        if (action.rolls and not spare) or placing.must_roll_for_success(game, rules, action, host):
            chance = rules.dice[3 * action.dice + hub.SUCCESS_DIE] / 6
            chance += (1 - chance) * chance * is_rerolled
            risk = roll_worth(game, rules, ctx, job.action, leader)
        # On rough ground it may be better to leave the rovers at home.
        for way in range((1 + (helper != hub.NONE)) * (1 + has_hazards)):
            helped, may_drive = way >> has_hazards, not way & has_hazards
            pawns, rover = fewest_pawns(ledger, action, price + spare - helped, may_drive)
            if pawns > ledger.pawns or can_lead(rules, ledger, action, leader, pawns):
                continue
            is_use = not helped or (price + spare > 1 and pawns > 0)  # the leader comes anyway
            if is_use and placing.machines_serve(game, rules, ledger, action, leader, pawns):
                total, job.rover = chance * worth + risk + fees + help_cost * helped, rover
                if action.travels:
                    total += trail_worth(game, rules, ctx, job, action.rolls and not spare)
                ratio = total / max(pawns, _FREE)
                ratio += PRESSING * (limits.JOBS - pawns) * (candidate.is_pressing and ratio > 0)
                if ratio > best:
                    best, best_rover, candidate.chance = ratio, rover, chance
                    job.pawns, job.skill = pawns, helper if helped else hub.NONE
    job.rover = best_rover
    return best


@rule
def fewest_pawns(ledger: Ledger, action: Action, strength: int, may_drive: bool) -> tuple[int, int]:
    """The pawns, and the rover, that make up a strength. A rover that is needed comes anyway."""
    pawns = _TOO_MANY if action.rovers else max(strength, int(action.pawns > 0))
    taken = hub.NO_ROVER
    for rover in (hub.FROGGY, hub.SCORPIO):
        is_free = placing.may_drive(action, rover) and not has(ledger.rovers, rover)
        with_it = max(1, strength - placing.rover_pawns(action, rover))
        if is_free and (may_drive or action.rovers) and with_it < pawns:
            pawns, taken = with_it, rover
    return pawns, taken


@rule
def roll_worth(game: Game, rules: Rules, ctx: Context, number: int, leader: int) -> float:
    """What a roll brings besides its success, on average: a wound, an adventure, `on_failure`."""
    action = rules.actions[number]
    failure = gains_worth(game, rules, ctx, ctx.domain.later_of[action.entry], leader)
    total = (6 - rules.dice[3 * action.dice + hub.SUCCESS_DIE]) * failure
    if action.rolls:
        total += rules.dice[3 * action.dice + hub.WOUND_DIE] * -ctx.next_wound[leader]
        total += rules.dice[3 * action.dice + hub.ADVENTURE_DIE] * ctx.adventure_worth
    nerve = ctx.weights.nerve * ctx.policies[ctx.policy].advice[number].nerve
    return ctx.weights.risk * total / (6 * nerve)


@rule
def skill_price(game: Game, rules: Rules, ctx: Context, number: int) -> float:
    """The worth of paying for a skill, which is negative unless the playbook favours it."""
    entry = rules.actions[number].entry
    price = gains_worth(game, rules, ctx, ctx.domain.costs_of[entry], rules.entries[entry].seat)
    return price / ctx.policies[ctx.policy].advice[number].weight + favour(ctx, number)


@rule
def _pawn_skill(game: Game, rules: Rules, ctx: Context, job: Job) -> tuple[int, float]:
    """The cheapest skill that could add a pawn to a job that has one, or NONE; and its price."""
    best, highest, job.pawns = hub.NONE, 0.0, 1
    for number in range(rules.skills.start, rules.skills.stop):
        may_help = placing.may_add_a_pawn(game, rules, ctx.ledger, job, number)
        if may_help and not is_barred(ctx, number):
            price = skill_price(game, rules, ctx, number)
            if best == hub.NONE or price > highest:
                best, highest = number, price
    return best, highest


@rule
def reroll_for(game: Game, rules: Rules, ctx: Context, action: Action, seat: int) -> int:
    """A reroll that this leader has for the action and is not yet counted on, as a mask; or 0."""
    left = ready_skills(game, rules, Work.REROLL, action.type, seat) & ~ctx.ledger.skills
    while left:
        skill, left = pop(left)
        if not is_barred(ctx, rules.skills.start + skill):
            return 1 << skill
    return 0


@rule
def _usual_leader(game: Game, rules: Rules, ctx: Context, action: Action) -> int:
    """The astronaut in least danger, unless another has a reroll or the only usable machine."""
    if action.rolls and (rules.skills.start < rules.skills.stop or rules.has_machine_types):
        is_able = placing.machines_serve(game, rules, ctx.ledger, action, ctx.safest, 1)
        for seat in range(rules.astronauts):
            fear = ctx.variables[q.WOUNDS + seat].level + ctx.threat[seat]
            is_fit = ctx.ledger.own_pawns[seat] and fear < rules.wounds_to_die[seat] - _TOO_HURT
            if is_fit and (not is_able or reroll_for(game, rules, ctx, action, seat) != 0):
                return seat
    return ctx.safest


@rule
def _choose_donor(game: Game, rules: Rules, ctx: Context, job: Job) -> float:
    """Strip the part that is missed least, and return its worth."""
    kind, lowest = kind_of(job.target), 1e9
    taken = game.broken.of_kind[kind] | ctx.ledger.parts.of_kind[kind] | board.stopped(game)
    left = rules.parts.of_kind[kind] & ~taken
    while left:
        facility, left = pop(left)
        worth = part_worth(game, rules, ctx, part_of(facility, kind))
        if worth < lowest:
            job.donor, lowest = part_of(facility, kind), worth
    return lowest * ctx.policies[ctx.policy].advice[job.action].weight


@rule
def _work_worth(game: Game, rules: Rules, ctx: Context, job: Job, action: Action) -> float:
    """What a built-in action does besides its effects."""
    work, weights = action.work, ctx.weights
    if work == Work.PLANT:
        share = weights.mission_seedling * (ctx.due[job.action] != NEVER)
        return ctx.crop_worth + share * wished(ctx, action.improves, 1.0)
    if work == Work.REPAIR or work == Work.STRIP:
        return part_worth(game, rules, ctx, job.target) - weights.strip * (work == Work.STRIP)
    if work == Work.UNBLOCK:
        sols = max(1, ctx.horizon)  # a broken Garage Hall soon blocks Froggy again (P19)
        is_brief = has_part(game.broken, _GARAGE) and not has_part(ctx.ledger.parts, _GARAGE)
        share = min(1, ctx.horizon) / (sols if is_brief and action.unblocks == hub.FROGGY else 1)
        return share * ctx.rover_worth[action.unblocks] / game.blocked_tokens[action.unblocks]
    if work == Work.RESTART:
        return _restart_worth(game, rules, ctx, job)
    if work != Work.RESPOND:
        return 0.0
    follow_up = game.follow_ups[job.target]
    wait, later = follow_up.due - game.sol, ctx.domain.later_of[follow_up.entry]
    struck = board.next_player(game, rules, wait) if follow_up.seat < 0 else follow_up.seat
    is_seen = wait <= ctx.horizon + 1 and follow_up.due <= rules.sols
    share = 1.0 if wait == 1 else weights.early_response * ctx.foresight
    return -weights.response * is_seen * share * gains_worth(game, rules, ctx, later, struck)


@rule
def _restart_worth(game: Game, rules: Rules, ctx: Context, job: Job) -> float:
    resource, facility = job.target // TILE_STRIDE, job.target % TILE_STRIDE
    if not _will_be_covered(game, rules, ctx, resource):
        return -PRESSING  # it would achieve nothing, however well it is liked
    front = ctx.domain.card_of[hub.TILE_DECK + resource]
    if has(game.face_up, job.target):
        entry = front_of(game, rules, job.target)
        if not board.can_pay(game, rules, rules.entries[entry], job.leader):
            return -PRESSING
        front = ctx.domain.costs_of[entry]

    # A facility that next sol's dip would shut again runs for no sol at all.
    slack = int(ctx.variables[SURPLUS + resource].level) + _staying(game, ctx, resource) - 1
    row = (resource * DIPS + max(0, min(slack, DIPS - 1))) * (limits.SOLS + 2) + game.sol
    falls = (ctx.domain.dips[row + 1] - ctx.domain.dips[row]) * (slack < DIPS)
    sols = ctx.horizon * (1 - falls * falls * ctx.foresight)
    other = TILE_STRIDE * (1 - resource) + facility
    stays_shut = has(game.tiles[1 - resource], facility) and not has(ctx.ledger.tiles, other)
    runs = ctx.facility_worth[facility] * sols + ctx.facility_bonus[facility]
    runs *= ctx.weights.restart_facility * (0.5 if stays_shut else 1.0)
    worth = (ctx.weights.restart_tile * ctx.tile_worth * sols + runs) * ctx.weights.upkeep
    worth -= ctx.weights.restart_surplus * wished(ctx, resource, 1.0) * min(sols, 3.0)
    return worth + gains_worth(game, rules, ctx, front, job.leader)


@rule
def _staying(game: Game, ctx: Context, resource: int) -> int:
    """The tiles of a resource that no pawn has been placed on."""
    return size(game.tiles[resource] & ~(ctx.ledger.tiles >> TILE_STRIDE * resource))


@rule
def _will_be_covered(game: Game, rules: Rules, ctx: Context, resource: int) -> bool:
    """Whether output will cover one more user once the jobs placed so far are done (A9)."""
    spare = ctx.variables[SURPLUS + resource].level + ctx.spare_output[resource]
    left = rules.makers[resource] & ctx.ledger.tiles >> TILE_STRIDE * (1 - resource)
    while left:
        facility, left = pop(left)
        spare += board.yield_of(game, rules, facility)
    return spare + _staying(game, ctx, resource) > 0.5
