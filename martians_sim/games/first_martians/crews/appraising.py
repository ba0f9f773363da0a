"""What one job is worth: who should lead it, with which rover, and whether to roll."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.means import favour
from martians_sim.games.first_martians.crews.mind import DIPS, OUTPUT, Candidate, Mind
from martians_sim.games.first_martians.crews.skilled import pawn_skill, reroll_for
from martians_sim.games.first_martians.crews.worth import (
    cost_worth,
    gains_worth,
    part_worth,
    wished,
    wound_worth,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.action_phase import front_of
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    is_broken,
    next_player,
    output,
    supplied,
    yield_of,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import (
    can_lead,
    check_work,
    fee,
    host_of,
    machines_serve,
    must_roll_for_success,
    price_of,
    rover_pawns,
)
from martians_sim.games.first_martians.rules.rulebook import Action, Rules
from martians_sim.games.first_martians.rules.sets import has, has_part, part_of, pop, size
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game, Job

FREE = 0.05  # the pawns that a job with none is reckoned to take
_TOO_HURT = 3  # wounds from death: a skill is then no reason to roll
TO_BE_VALUED = 1e9  # the worth that gets a job appraised before any other is placed


@rule
def appraise(game: Game, rules: Rules, mind: Mind, candidate: Candidate) -> None:
    """Set a candidate's leader, pawns and rover, and its worth for each pawn: 0 if illegal."""
    job, ledger = candidate.job, mind.ledger
    action = rules.actions[job.action]
    candidate.is_fresh, candidate.ratio = True, 0.0
    leader, worth = _best_leader(game, rules, mind, job, action)
    if leader == hub.NONE:
        return
    job.leader, job.rover, job.skill = leader, hub.NO_ROVER, hub.NONE
    price, host = price_of(game, rules, ledger, job.action), host_of(game, rules, ledger, action)
    fees = 0.0
    for resource in (hub.OXYGEN, hub.ENERGY):
        fees += wished(mind, resource, -1.0) if fee(game, host, resource) else 0.0
    helper, help_cost, is_rerolled = hub.NONE, 0.0, False
    if rules.skills.start < rules.skills.stop and action.type != hub.NONE:
        helper, help_cost = pawn_skill(game, rules, mind, job)
        is_rerolled = reroll_for(game, rules, mind, action, leader) != 0

    for spare in range(1 + action.rolls):
        chance, risk = 1.0, 0.0
        if (action.rolls and not spare) or must_roll_for_success(game, rules, action, host):
            chance = rules.dice[3 * action.dice + hub.SUCCESS_DIE] / 6
            chance += (1 - chance) * chance * is_rerolled
            risk = roll_worth(rules, mind, job.action, leader) if action.rolls else 0.0
        for helped in range(1 + (helper != hub.NONE)):
            pawns, rover = _fewest_pawns(mind, action, price + spare - helped)
            is_open = pawns <= ledger.pawns and not can_lead(rules, ledger, action, leader, pawns)
            is_use = not helped or (
                price + spare > 1 and pawns > 0
            )  # the leader's own pawn comes in any case
            if is_open and is_use and machines_serve(game, rules, ledger, action, leader, pawns):
                hope = max(0.1, 1 - (1 - chance) * mind.weights.failure)
                ratio = _for_each_pawn(mind, hope * worth + risk + fees + help_cost * helped, pawns)
                if ratio > candidate.ratio:
                    candidate.ratio, candidate.chance = ratio, chance
                    job.pawns, job.rover, job.skill = pawns, rover, helper if helped else hub.NONE


@rule
def _for_each_pawn(mind: Mind, worth: float, pawns: int) -> float:
    return worth / (1 + (pawns - 1) * mind.weights.further_pawn if pawns else FREE)


@rule
def _fewest_pawns(mind: Mind, action: Action, strength: int) -> tuple[int, int]:
    """The pawns, and the rover, that make up a strength."""
    least = int(action.pawns > 0)
    pawns, taken = max(strength, least), hub.NO_ROVER
    for rover in (hub.FROGGY, hub.SCORPIO):
        helps = 0 if has(mind.ledger.rovers, rover) else rover_pawns(action, rover)
        if helps and max(1, strength - helps) < pawns:
            pawns, taken = max(1, strength - helps), rover
    return pawns, taken


@rule
def roll_worth(rules: Rules, mind: Mind, number: int, leader: int) -> float:
    """What the wound and adventure dice bring, on average."""
    action = rules.actions[number]
    nerve = mind.weights.nerve * mind.styles[mind.style].likings[number].nerve
    wound = rules.dice[3 * action.dice + hub.WOUND_DIE] * wound_worth(rules, mind, leader, 1.0)
    adventure = rules.dice[3 * action.dice + hub.ADVENTURE_DIE] * mind.adventure_worth
    return mind.weights.risk * (wound + adventure) / 6 / nerve


@rule
def glance(game: Game, rules: Rules, mind: Mind, candidate: Candidate) -> None:
    """A quick, hopeful worth for each pawn, which spares most jobs their appraisal."""
    job = candidate.job
    action = rules.actions[job.action]
    candidate.ratio, job.leader = TO_BE_VALUED, mind.safest
    if not mind.briefing.is_personal[job.action]:
        pawns = max(action.pawns - 2 * action.outdoors, 1) if action.pawns else 0
        candidate.ratio = _for_each_pawn(mind, success_worth(game, rules, mind, job, action), pawns)


@rule
def find_safest(rules: Rules, mind: Mind) -> None:
    """Of those who can still lead a job, find the one with least to fear."""
    mind.safest, lowest = 0, 1e9
    for seat in range(rules.astronauts):
        fear = mind.wounds[seat] + mind.threat[seat] - (rules.wounds_to_die[seat] - rules.frailest)
        if fear < lowest and (mind.ledger.own_pawns[seat] or mind.ledger.machines):
            mind.safest, lowest = seat, fear


@rule
def _usual_leader(game: Game, rules: Rules, mind: Mind, action: Action) -> int:
    """The safest, unless another can roll again, or the safest has only a machine of no use."""
    if action.rolls and (rules.skills.start < rules.skills.stop or rules.has_machine_types):
        is_able = machines_serve(game, rules, mind.ledger, action, mind.safest, 1)
        for seat in range(rules.astronauts):
            fear = mind.wounds[seat] + mind.threat[seat]
            is_fit = mind.ledger.own_pawns[seat] and fear < rules.wounds_to_die[seat] - _TOO_HURT
            if is_fit and (not is_able or reroll_for(game, rules, mind, action, seat) != 0):
                return seat
    return mind.safest


@rule
def _best_leader(
    game: Game, rules: Rules, mind: Mind, job: Job, action: Action
) -> tuple[int, float]:
    """The leader and the worth of a success. Where it matters who leads, each is tried."""
    is_personal = mind.briefing.is_personal[job.action]
    best, highest = hub.NONE, 0.0
    usual = _usual_leader(game, rules, mind, action)
    for seat in range(rules.astronauts) if is_personal else range(usual, usual + 1):
        job.leader = seat
        if not can_lead(rules, mind.ledger, action, seat, action.pawns):
            worth = success_worth(game, rules, mind, job, action)
            if worth > highest and not check_work(game, rules, mind.ledger, job):
                best, highest = seat, worth
    return best, highest


@rule
def success_worth(game: Game, rules: Rules, mind: Mind, job: Job, action: Action) -> float:
    """A job's worth if it succeeds, as the playbook sees it."""
    worth = _plain_worth(game, rules, mind, job, action)
    if worth > 0:
        worth *= mind.styles[mind.style].likings[job.action].weight
    elif action.work == Work.RESTART or action.work == Work.UNBLOCK:
        return worth  # it would achieve nothing, however well it is liked
    return worth + favour(mind, job.action)


@rule
def _plain_worth(game: Game, rules: Rules, mind: Mind, job: Job, action: Action) -> float:
    seat, work, weights = job.leader, action.work, mind.weights
    for_mission = work != Work.RESPOND and mind.is_earmarked[job.action] > 0
    worth = gains_worth(
        game, rules, mind, mind.briefing.gains_of[action.entry], seat, 1, for_mission
    )
    worth += cost_worth(game, rules, mind, rules.entries[action.entry], seat, for_mission)
    if work == Work.GATHER and for_mission:  # the samples on the map are there to be gathered
        worth -= wished(mind, q.MAP_SAMPLES, -1.0)
    elif work == Work.PLANT:
        worth += mind.seedling_worth[rules.traits[action.improves].owner]
    elif work == Work.REPAIR:
        worth += part_worth(game, rules, mind, job.target)
    elif work == Work.STRIP:
        worth += (
            part_worth(game, rules, mind, job.target)
            - part_worth(game, rules, mind, job.donor)
            - weights.strip
        )
    elif work == Work.UNBLOCK:
        worth += (
            mind.froggy_worth * _share_unblocked(game, rules, mind) / max(1, game.blocked_tokens)
        )
    elif work == Work.RESTART:
        return _restart_worth(game, rules, mind, job, worth)
    elif work == Work.RESPOND:
        follow_up = game.follow_ups[job.target]
        wait = follow_up.due - game.sol
        later = mind.briefing.later_of[follow_up.entry]
        first_player = next_player(game, rules, wait)
        struck = first_player if follow_up.seat == hub.NONE else follow_up.seat
        harm = -gains_worth(game, rules, mind, later, struck)
        is_seen = wait <= mind.horizon + 1 and follow_up.due <= rules.sols
        share = 1.0 if wait == 1 else weights.early_response * mind.foresight
        worth += weights.response * harm * is_seen * share
    return worth


@rule
def _share_unblocked(game: Game, rules: Rules, mind: Mind) -> float:
    """Of the sols left, those until a broken Garage Hall blocks Froggy again (P19)."""
    is_mended = has_part(mind.ledger.parts, part_of(hub.GARAGE_HALL, hub.HARDWARE))
    blocks = rules.dice[3 * hub.GREEN + hub.WOUND_DIE] / 6
    if is_mended or not blocks or not is_broken(game, hub.GARAGE_HALL, hub.HARDWARE):
        return min(1.0, mind.horizon)
    return (1 - blocks) * (1 - (1 - blocks) ** mind.horizon) / (blocks * max(1, mind.horizon))


@rule
def _restart_worth(game: Game, rules: Rules, mind: Mind, job: Job, worth: float) -> float:
    resource, facility = job.target // TILE_STRIDE, job.target % TILE_STRIDE
    if not will_be_covered(game, rules, mind, resource):
        return 0.0
    if has(game.face_up, job.target):
        front = rules.entries[front_of(game, rules, job.target)]
        if not can_pay(game, rules, front, job.leader):
            return 0.0
        worth += cost_worth(game, rules, mind, front, job.leader)
    else:
        worth += gains_worth(
            game, rules, mind, mind.briefing.card_of[hub.TILE_DECK + resource], job.leader
        )

    # A facility that next sol's dip would shut again runs for no sol at all.
    slack = int(mind.level[OUTPUT + resource]) - _users_planned(game, rules, mind, resource) - 1
    row = (resource * DIPS + max(0, min(slack, DIPS - 1))) * (limits.SOLS + 2) + game.sol
    falls = (mind.briefing.dips[row + 1] - mind.briefing.dips[row]) * (slack < DIPS)
    sols = mind.horizon * (1 - falls * falls * mind.foresight)
    other = TILE_STRIDE * (1 - resource) + facility
    stays_shut = has(game.tiles[1 - resource], facility) and not has(mind.ledger.tiles, other)
    runs = mind.facility_worth[facility] * sols + mind.facility_bonus[facility]
    runs *= mind.weights.restart_facility * (0.5 if stays_shut else 1.0)
    return worth + (mind.weights.restart_tile * mind.tile_worth * sols + runs) * mind.weights.upkeep


@rule
def _users_planned(game: Game, rules: Rules, mind: Mind, resource: int) -> int:
    restarting = mind.ledger.tiles >> TILE_STRIDE * resource & (1 << TILE_STRIDE) - 1
    return size(supplied(game, rules, resource)) + size(restarting)


@rule
def will_be_covered(game: Game, rules: Rules, mind: Mind, resource: int) -> bool:
    """Whether output will cover one more user once the jobs placed so far are done (A9)."""
    made = output(game, rules, resource) + mind.level[OUTPUT + resource] - mind.output_now[resource]
    left = rules.makers[resource] & mind.ledger.tiles >> TILE_STRIDE * (1 - resource)
    while left:
        facility, left = pop(left)
        made += yield_of(game, rules, facility)
    return made > _users_planned(game, rules, mind, resource) + 0.5
