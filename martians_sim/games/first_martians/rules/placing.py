"""Placing pawns (A1, A2, A4 to A6, A8, A10, R3, R4): what a job costs, and whether it is legal.

A `Ledger` holds what the jobs placed so far have claimed. The rules check a plan with one, and
the built-in crews plan with one, so that they cannot disagree.
"""

from typing import Annotated

from martians_sim.compiled.jit import rule
from martians_sim.compiled.records import Byte, Flag, Int, Long, Record, Short
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    empty_greenhouses,
    holds,
    is_broken,
    is_immune,
    is_in_force,
    is_running,
    own,
    stopped,
    tile_places,
    to_spend,
    uses_left,
)
from martians_sim.games.first_martians.rules.codes import Fault, Work
from martians_sim.games.first_martians.rules.rulebook import Action, Entry, Rules
from martians_sim.games.first_martians.rules.sets import (
    Parts,
    facility_of,
    flip,
    has,
    has_part,
    kind_of,
    pop,
    size,
)
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import (
    Trails,
    count_at,
    icons_along,
    icons_at,
    is_trail,
    nearest_sample,
    ring_of,
    sample_slot,
)

_COLOURS = len(hub.DICE)


class Ledger(Record):
    pawns: Short  # not yet placed, machines included
    machines: Short  # not yet leading a job
    own_pawns: Annotated[list[Short], hub.SEATS]  # not yet leading a job
    rovers: Byte  # taken
    bay_token: Flag  # still waiting for the first Build
    parts: Parts  # being repaired or stripped
    skills: Int  # used in this sol
    # Only for machines that serve some colours.
    on_colour: Annotated[list[Short], _COLOURS]  # pawns
    leads: Annotated[list[Short], hub.SEATS * _COLOURS]  # by seat and colour
    tiles: Long
    follow_ups: Long
    exploring: Int  # spaces
    attempts: Annotated[list[Byte], limits.ACTIONS]  # by action
    family_attempts: Annotated[list[Byte], limits.ACTIONS]
    set_aside: Annotated[list[Short], q.COUNT + 2 * hub.SEATS]
    gathering: Annotated[list[Byte], limits.SAMPLE_KINDS * limits.SPACES]  # as `Game.map_samples`
    trails: Trails  # scratch space for whoever chooses a job's trail


@rule
def pawns_of(game: Game, seat: int) -> int:
    return max(0, min(hub.PAWNS_EACH + game.extra_pawns[seat], limits.PAWNS_EACH))


@rule
def open_ledger(game: Game, rules: Rules, ledger: Ledger) -> None:
    ledger.pawns = ledger.machines = rules.machines
    for seat in range(rules.astronauts):
        ledger.own_pawns[seat] = pawns_of(game, seat)
        ledger.pawns += ledger.own_pawns[seat]
    ledger.rovers = 0
    for rover in (hub.FROGGY, hub.SCORPIO):
        ledger.rovers |= (game.blocked_tokens[rover] > 0) << rover
    ledger.bay_token, ledger.skills = game.bay_tokens != 0, game.skills_used
    ledger.tiles = ledger.follow_ups = ledger.exploring = 0
    for slot in range(limits.SPACES * rules.sample_kind_count * rules.has_map):
        ledger.gathering[slot] = 0
    for kind in range(hub.KINDS):
        ledger.parts.of_kind[kind] = 0
    for colour in range(_COLOURS * rules.has_machine_types):
        ledger.on_colour[colour] = 0
        for seat in range(hub.SEATS):
            ledger.leads[_COLOURS * seat + colour] = 0
    for action in range(rules.permanent_actions):
        ledger.attempts[action] = ledger.family_attempts[action] = 0
    for account in range(len(ledger.set_aside)):
        ledger.set_aside[account] = 0


@rule
def account_of(rules: Rules, quantity: int, seat: int) -> int:
    """The index in `Ledger.set_aside`. Tokens, extra pawns and personal counters go by seat."""
    if quantity in (q.EXTRA_PAWNS, q.TOKENS):
        return q.COUNT + hub.SEATS * (quantity - q.EXTRA_PAWNS) + seat
    return own(rules, quantity, seat)


@rule
def fee(game: Game, host: int, resource: int) -> int:
    """What a broken filter or connector adds to each of its facility's actions (A6)."""
    kind = hub.OXYGEN_FILTER if resource == hub.OXYGEN else hub.ENERGY_CONNECTOR
    return int(host != hub.NONE and is_broken(game, host, kind))


@rule
def must_roll_for_success(game: Game, rules: Rules, action: Action, host: int) -> bool:
    """Whether broken hardware forces a success roll on an action that has no roll (A7)."""
    if host == hub.NONE or action.dice == hub.NONE or not is_broken(game, host, hub.HARDWARE):
        return False
    return not action.rolls and rules.facilities[host].block == hub.LIVING


@rule
def lacks_host(action: Action, out: int) -> bool:
    """Whether it needs a facility, and all that could host it are among those that are `out`."""
    return action.hosts != 0 and not action.hosts & ~out


@rule
def host_of(game: Game, rules: Rules, ledger: Ledger, action: Action) -> int:
    """The facility for the next job on an action: the least broken running one (X4)."""
    best, lowest, left = int(action.facility), 99, action.hosts & ~stopped(game)
    if not action.hosts & action.hosts - 1:  # at most one bit is set
        return best
    while left:
        room, left = pop(left)
        trouble = 3 * must_roll_for_success(game, rules, action, room)
        for resource in (hub.OXYGEN, hub.ENERGY):
            is_empty = game.quantities[resource] <= ledger.set_aside[resource]
            trouble += fee(game, room, resource) * (9 if is_empty else 1)
        if trouble < lowest:
            best, lowest = room, trouble
    return best


@rule
def price_of(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """The pawns that a job needs in order to roll (A2)."""
    return price_at(game, ledger, rules.actions[job.action], distance(game, rules, ledger, job))


@rule
def price_at(game: Game, ledger: Ledger, action: Action, icons: int) -> int:
    price = action.pawns + icons + (game.extra_price[action.dice] if action.rolls else 0)
    return max(0, min(price, 99)) + meets_bay_token(ledger, action)


@rule
def distance(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """The pawn icons on the way to a job (R4)."""
    if rules.actions[job.action].travels:
        return icons_along(game, rules, job.trail, job.space)
    return counted_distance(game, rules, ledger, job.action)


@rule
def counted_distance(game: Game, rules: Rules, ledger: Ledger, number: int) -> int:
    """Without a `[map]`, the icons of the next Explore or Gather, if those before it succeed."""
    action, earlier = rules.actions[number], ledger.attempts[number]
    if action.work == Work.EXPLORE:
        return icons_at(game, rules, ring_of(rules, game.explored + earlier * action.cargo + 1))
    if action.work == Work.GATHER:
        return icons_at(game, rules, nearest_sample(game, earlier + 1))
    return 0


@rule
def open_spaces(game: Game, rules: Rules, ledger: Ledger, action: Action) -> int:
    """The spaces on which the next job of an action that travels could work, given a trail (R3)."""
    if action.work == Work.EXPLORE:
        return rules.all_spaces & ~game.explored_spaces & ~ledger.exploring
    spaces, left = 0, game.explored_spaces
    while left:
        space, left = pop(left)
        is_gather = action.work == Work.GATHER
        claimed = ledger.gathering[sample_slot(action.seeks, space)] if is_gather else 0
        spaces |= (count_at(game, rules, space, action.seeks) > claimed) << space
    return spaces


@rule
def check_trail(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    action = rules.actions[job.action]
    if not action.travels:
        return Fault.NONE
    if job.space < 0 or not has(open_spaces(game, rules, ledger, action), job.space):
        return Fault.WRONG_SPACE
    return Fault.NONE if is_trail(game, rules, job.trail, job.space) else Fault.NO_TRAIL


@rule
def meets_bay_token(ledger: Ledger, action: Action) -> bool:
    """Whether this is the Build that a Working Bay token makes one pawn dearer (P19)."""
    return ledger.bay_token and action.rolls and action.dice == hub.BROWN


@rule
def rover_pawns(action: Action, rover: int) -> int:
    """How many pawns a rover counts as on an action (A4)."""
    if rover == hub.FROGGY:
        return 2 if action.rolls and action.dice == hub.GREEN else 0
    return int(rover == hub.SCORPIO and action.outdoors)


@rule
def may_drive(action: Action, rover: int) -> bool:
    """Whether a job may take this rover, or none: one that it needs, or else one that helps."""
    if action.rovers:
        return has(action.rovers, rover)
    return rover == hub.NO_ROVER or rover_pawns(action, rover) > 0


@rule
def strength(action: Action, job: Job) -> int:
    return job.pawns + rover_pawns(action, job.rover) + (job.skill != hub.NONE)


@rule
def is_rolled(action: Action, job: Job) -> bool:
    """Whether a job rolls dice: it has exactly its price in pawns (A2)."""
    return action.rolls and strength(action, job) == job.price


@rule
def machines_serve(
    game: Game, rules: Rules, ledger: Ledger, action: Action, leader: int, pawns: int
) -> bool:
    """Whether these pawns can be found, where a machine serves only some colours (A5).

    By Hall's theorem they can, unless some set of colours asks for more pawns, or for more
    machines to lead with, than can serve it. With NONE for the leader, they lead nothing.
    """
    if not (rules.has_machine_types and action.dice != hub.NONE and pawns):
        return True
    for colours in range(1, 1 << _COLOURS):
        is_among = has(colours, action.dice)
        lacking, unled = pawns * is_among, 0
        for colour in range(_COLOURS):
            lacking += ledger.on_colour[colour] * has(colours, colour)
        for seat in range(rules.astronauts):
            leads = int(is_among and seat == leader)
            for colour in range(_COLOURS):
                leads += ledger.leads[_COLOURS * seat + colour] * has(colours, colour)
            lacking -= pawns_of(game, seat)
            unled += max(0, leads - pawns_of(game, seat))
        if max(lacking, unled) > rules.machines_for[colours]:
            return False
    return True


@rule
def count_colour(rules: Rules, ledger: Ledger, action: Action, leader: int, pawns: int) -> None:
    if rules.has_machine_types and action.dice != hub.NONE and pawns:
        ledger.on_colour[action.dice] += pawns
        if leader != hub.NONE:
            ledger.leads[_COLOURS * leader + action.dice] += 1


@rule
def can_lead(rules: Rules, ledger: Ledger, action: Action, seat: int, pawns: int) -> int:
    required = rules.entries[action.entry].seat
    if not 0 <= seat < rules.astronauts or required not in (hub.NONE, seat):
        return Fault.WRONG_LEADER
    if pawns and not (ledger.own_pawns[seat] or ledger.machines):
        return Fault.LEADER_BUSY
    return Fault.NONE


@rule
def check_work(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """Whether the leader may take this action on this target, whatever the pawns."""
    action = rules.actions[job.action]
    entry = rules.entries[action.entry]
    if lacks_host(action, stopped(game)):
        return Fault.SHUT_DOWN
    if not is_in_force(game, rules, action):
        return Fault.NOT_IN_FORCE
    if action.work != Work.RESPOND:
        attempts = ledger.family_attempts[action.family]
        # Each farm has a slot 1 of its own to fill.
        here = ledger.attempts[job.action] if action.work == Work.PLANT else attempts
        if here >= action.per_sol:
            return Fault.TOO_OFTEN
        if attempts >= uses_left(game, entry):
            return Fault.USED_UP
    if not holds(game, rules, entry, job.leader):
        return Fault.CONDITIONS_UNMET
    fault = _check_target(game, rules, ledger, job, action)
    return fault if fault else _check_cost(game, rules, ledger, action, entry, job.leader)


@rule
def _check_cost(
    game: Game, rules: Rules, ledger: Ledger, action: Action, entry: Entry, seat: int
) -> int:
    host = host_of(game, rules, ledger, action)
    for resource in (hub.OXYGEN, hub.ENERGY):
        if game.quantities[resource] < ledger.set_aside[resource] + fee(game, host, resource):
            return Fault.CANNOT_PAY_FEE
    for row in range(entry.cost.start, entry.cost.stop):
        quantity, amount = rules.amounts[row].quantity, rules.amounts[row].amount
        claimed = ledger.set_aside[account_of(rules, quantity, seat)]
        if quantity <= q.ENERGY:
            claimed += fee(game, host, quantity)
        if to_spend(game, rules, quantity, seat) < claimed + amount:
            return Fault.CANNOT_PAY
    return Fault.NONE


@rule
def _check_target(game: Game, rules: Rules, ledger: Ledger, job: Job, action: Action) -> int:
    work, target = action.work, job.target
    if work == Work.PLAIN:
        return Fault.NONE
    if work == Work.RESPOND:
        is_open = (
            0 <= target < game.follow_up_count
            and not has(ledger.follow_ups, target)
            and rules.entries[game.follow_ups[target].entry].response == job.action
        )
        return Fault.NONE if is_open else Fault.NOT_OPEN
    if work >= Work.SKILL:
        return Fault.WRONG_SKILL
    if work == Work.PLANT:
        return Fault.NONE if can_plant(game, rules, action) else Fault.CANNOT_PLANT
    if work == Work.REPAIR or work == Work.STRIP:
        legal = _is_free(game, rules, ledger, target, True)
        if work == Work.STRIP:
            legal &= _is_free(game, rules, ledger, job.donor, False)
            legal &= kind_of(job.donor) == kind_of(target)
        return Fault.NONE if legal else Fault.CANNOT_REPAIR
    if work == Work.RESTART:
        tiles = tile_places(game)
        return Fault.NONE if target >= 0 and has(tiles & ~ledger.tiles, target) else Fault.NO_TILE
    is_left = ledger.attempts[job.action] < work_left(game, rules, action)
    return Fault.NONE if is_left else Fault.NOTHING_LEFT


@rule
def _is_free(game: Game, rules: Rules, ledger: Ledger, part: int, broken: bool) -> bool:
    if part < 0 or not has_part(rules.parts, part) or has_part(ledger.parts, part):
        return False
    return has_part(game.broken, part) == broken and is_running(game, facility_of(part))


@rule
def can_plant(game: Game, rules: Rules, action: Action) -> bool:
    """Whether the farm can take a seedling (A8). The seed and the Lab are checked elsewhere."""
    farm = rules.traits[action.improves].owner
    has_room = empty_greenhouses(game, rules, farm) > 0 and not game.seedlings[farm] & 1
    return is_running(game, farm) and has_room


@rule
def work_left(game: Game, rules: Rules, action: Action) -> int:
    """How many regions, samples, Blocked tokens or marker steps remain for an action."""
    if action.work == Work.EXPLORE and rules.has_map:
        return rules.space_count - size(game.explored_spaces)
    if action.work == Work.EXPLORE:
        return rules.highest[q.EXPLORED] - game.explored
    if action.work == Work.GATHER:
        return game.samples_by_kind[action.seeks]
    if action.work == Work.UNBLOCK:
        return game.blocked_tokens[action.unblocks]
    improved = action.improves
    if is_immune(game, rules, improved):
        return 0
    return rules.highest[improved] - game.quantities[improved]


@rule
def fault_of(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """Why a job cannot join those in the ledger, or 0 if it can."""
    fault = check_trail(game, rules, ledger, job)
    fault = fault if fault else check_pawns(game, rules, ledger, job)
    return fault if fault else check_work(game, rules, ledger, job)


@rule
def check_pawns(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """Whether the job's pawns and rover are available, and meet its price."""
    action = rules.actions[job.action]
    fault = can_lead(rules, ledger, action, job.leader, job.pawns)
    if fault:
        return fault
    if not 0 <= job.pawns <= ledger.pawns:
        return Fault.OUT_OF_PAWNS
    if not machines_serve(game, rules, ledger, action, job.leader, job.pawns):
        return Fault.WRONG_MACHINE
    has_skill = job.skill != hub.NONE
    if has_skill and not may_add_a_pawn(game, rules, ledger, job, job.skill):
        return Fault.WRONG_SKILL
    is_manned = job.pawns > 0 or has_skill
    if not may_drive(action, job.rover):
        return Fault.NEEDS_ROVER if action.rovers else Fault.WRONG_ROVER
    if job.rover and (not is_manned or has(ledger.rovers, job.rover)):
        return Fault.WRONG_ROVER
    if action.work == Work.GATHER and ledger.attempts[job.action] >= work_left(game, rules, action):
        return Fault.NOTHING_LEFT  # a sample that is not there has no price
    if strength(action, job) < price_of(game, rules, ledger, job):
        return Fault.UNDER_PRICE
    return Fault.UNDER_PRICE if action.pawns and not is_manned else Fault.NONE


@rule
def may_add_a_pawn(game: Game, rules: Rules, ledger: Ledger, job: Job, number: int) -> bool:
    """Whether a skill can give a job its pawn. If that is the only one, its owner leads (X7)."""
    skill, action = rules.actions[number], rules.actions[job.action]
    entry, costs = rules.entries[skill.entry], rules.entries[action.entry].cost
    if skill.work != Work.EXTRA_PAWN or skill.type != action.type or uses_left(game, entry) <= 0:
        return False
    if has(ledger.skills, number - rules.skills.start) or not (
        job.pawns or job.leader == entry.seat
    ):
        return False
    for row in range(entry.cost.start, entry.cost.stop):
        quantity = rules.amounts[row].quantity
        account = account_of(rules, quantity, entry.seat)
        claimed = rules.amounts[row].amount + ledger.set_aside[account]
        if quantity <= q.ENERGY:
            claimed += fee(game, host_of(game, rules, ledger, action), quantity)
        for other in range(costs.start, costs.stop):
            is_same = account_of(rules, rules.amounts[other].quantity, job.leader) == account
            claimed += rules.amounts[other].amount * is_same
        if to_spend(game, rules, quantity, entry.seat) < claimed:
            return False
    return holds(game, rules, entry, entry.seat)


@rule
def enter(game: Game, rules: Rules, ledger: Ledger, job: Job) -> None:
    """Record what a legal job claims."""
    action = rules.actions[job.action]
    job.price, job.host = price_of(game, rules, ledger, job), host_of(game, rules, ledger, action)
    is_own = job.pawns > 0 and ledger.own_pawns[job.leader] > 0
    ledger.pawns -= job.pawns
    ledger.own_pawns[job.leader] -= is_own
    ledger.machines -= job.pawns > 0 and not is_own
    count_colour(rules, ledger, action, job.leader, job.pawns)
    if job.rover:
        ledger.rovers |= 1 << job.rover
    if meets_bay_token(ledger, action):
        ledger.bay_token = False

    if action.work == Work.RESPOND:
        ledger.follow_ups |= 1 << job.target
    else:
        ledger.attempts[job.action] += 1
        ledger.family_attempts[action.family] += 1
    if action.work == Work.RESTART:
        ledger.tiles |= 1 << job.target
    elif action.work == Work.REPAIR or action.work == Work.STRIP:
        flip(ledger.parts, job.target)
    if action.work == Work.STRIP:
        flip(ledger.parts, job.donor)
    if action.travels and action.work == Work.EXPLORE:
        ledger.exploring |= 1 << job.space
    elif action.travels and action.work == Work.GATHER:
        ledger.gathering[sample_slot(action.seeks, job.space)] += 1

    for resource in (hub.OXYGEN, hub.ENERGY):
        ledger.set_aside[resource] += fee(game, job.host, resource)
    _set_aside(rules, ledger, rules.entries[action.entry], job.leader)
    if job.skill != hub.NONE:
        ledger.skills |= 1 << job.skill - rules.skills.start
        entry = rules.entries[rules.actions[job.skill].entry]
        _set_aside(rules, ledger, entry, entry.seat)


@rule
def _set_aside(rules: Rules, ledger: Ledger, entry: Entry, seat: int) -> None:
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        ledger.set_aside[account_of(rules, cost.quantity, seat)] += cost.amount
