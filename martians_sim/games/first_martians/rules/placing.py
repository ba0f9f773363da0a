"""Placing pawns (A1, A2, A4 to A6, A8, A10): what a job costs, and whether it is legal.

A `Ledger` holds what the jobs placed so far have claimed. The rules check a plan with one, and
the built-in crews plan with one, so that they cannot disagree.
"""

from typing import Annotated

from martians_sim.compiled.jit import rule
from martians_sim.compiled.records import Byte, Flag, Long, Record, Short
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    empty_greenhouses,
    has,
    holds,
    immune,
    is_broken,
    is_running,
    level,
    ring_of,
    tile_places,
    to_spend,
    uses_left,
)
from martians_sim.games.first_martians.rules.codes import Fault, Work
from martians_sim.games.first_martians.rules.rulebook import Action, Entry, Rules
from martians_sim.games.first_martians.rules.state import Game, Job


class Ledger(Record):
    pawns: Short  # not yet placed, machines included
    machines: Short  # not yet leading a job
    own_pawns: Annotated[list[Short], hub.SEATS]  # not yet leading a job
    rovers: Byte  # taken
    bay_token: Flag  # still waiting for the first Build
    parts: Long  # being repaired or stripped
    tiles: Long
    follow_ups: Long
    attempts: Annotated[list[Byte], limits.ACTIONS]  # by action
    family_attempts: Annotated[list[Byte], limits.ACTIONS]
    set_aside: Annotated[list[Short], q.COUNT + 2 * hub.SEATS]


@rule
def pawns_of(game: Game, seat: int) -> int:
    return max(0, min(hub.PAWNS_EACH + game.extra_pawns[seat], limits.PAWNS_EACH))


@rule
def open_ledger(game: Game, rules: Rules, ledger: Ledger) -> None:
    ledger.pawns = ledger.machines = rules.machines
    for seat in range(rules.astronauts):
        ledger.own_pawns[seat] = pawns_of(game, seat)
        ledger.pawns += ledger.own_pawns[seat]
    ledger.rovers = 1 << hub.FROGGY if game.blocked_tokens else 0
    ledger.bay_token = game.bay_token
    ledger.parts = ledger.tiles = ledger.follow_ups = 0
    for action in range(rules.standing_actions):
        ledger.attempts[action] = ledger.family_attempts[action] = 0
    for account in range(len(ledger.set_aside)):
        ledger.set_aside[account] = 0


@rule
def _account(quantity: int, seat: int) -> int:
    """Tokens and extra pawns are set aside by seat."""
    if quantity in (q.EXTRA_PAWNS, q.TOKENS):
        return q.COUNT + hub.SEATS * (quantity - q.EXTRA_PAWNS) + seat
    return quantity


@rule
def fee(game: Game, action: Action, resource: int) -> int:
    """What a broken filter or connector adds to each of its facility's actions (A6)."""
    kind = hub.OXYGEN_FILTER if resource == hub.OXYGEN else hub.ENERGY_CONNECTOR
    return int(action.facility != hub.NONE and is_broken(game, action.facility, kind))


@rule
def price_of(game: Game, rules: Rules, ledger: Ledger, number: int) -> int:
    """The pawns that the next job on an action needs in order to roll (A2)."""
    action = rules.actions[number]
    price = int(action.pawns)
    if not action.rolls:
        return price
    price += game.extra_price[action.dice] + distance(game, rules, ledger, number)
    return max(0, min(price, 99)) + meets_bay_token(ledger, action)


@rule
def distance(game: Game, rules: Rules, ledger: Ledger, number: int) -> int:
    """The ring that the next Explore or Gather goes to, if those placed before it succeed."""
    work, nth = rules.actions[number].work, ledger.attempts[number] + 1
    if work == Work.EXPLORE:
        return ring_of(rules, game.explored + nth)
    if work == Work.GATHER:
        near = game.map_samples[0]
        return int(nth > near) + int(nth > near + game.map_samples[1])
    return 0


@rule
def meets_bay_token(ledger: Ledger, action: Action) -> bool:
    """P19."""
    return ledger.bay_token and action.rolls and action.dice == hub.BROWN


@rule
def rover_pawns(action: Action, rover: int) -> int:
    """How many pawns a rover counts as on an action: none where it cannot go (A4)."""
    if rover == hub.FROGGY:
        return 2 if action.rolls and action.dice == hub.GREEN else 0
    return int(rover == hub.SCORPIO and action.outdoors)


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
    if action.facility != hub.NONE and not is_running(game, action.facility):
        return Fault.SHUT_DOWN
    if action.work != Work.RESPOND:
        attempts = ledger.family_attempts[action.family]
        if attempts >= action.per_sol:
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
    for resource in (hub.OXYGEN, hub.ENERGY):
        if game.quantities[resource] < ledger.set_aside[resource] + fee(game, action, resource):
            return Fault.CANNOT_PAY_FEE
    for row in range(entry.cost.start, entry.cost.stop):
        quantity, amount = rules.amounts[row].quantity, rules.amounts[row].amount
        claimed = ledger.set_aside[_account(quantity, seat)]
        if quantity <= q.ENERGY:
            claimed += fee(game, action, quantity)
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
    if work == Work.PLANT:
        return Fault.NONE if can_plant(game) else Fault.CANNOT_PLANT
    if work == Work.REPAIR or work == Work.STRIP:
        legal = _is_free(game, ledger, game.broken, target)
        if work == Work.STRIP:
            legal &= _is_free(game, ledger, rules.parts & ~game.broken, job.donor)
            legal &= job.donor % 4 == target % 4
        return Fault.NONE if legal else Fault.CANNOT_REPAIR
    if work == Work.RESTART:
        tiles = tile_places(game)
        return Fault.NONE if target >= 0 and has(tiles & ~ledger.tiles, target) else Fault.NO_TILE
    is_left = ledger.attempts[job.action] < work_left(game, rules, action)
    return Fault.NONE if is_left else Fault.NOTHING_LEFT


@rule
def _is_free(game: Game, ledger: Ledger, parts: int, part: int) -> bool:
    return part >= 0 and has(parts & ~ledger.parts, part) and is_running(game, part // 4)


@rule
def can_plant(game: Game) -> bool:
    """A8, but for the seed and the Lab, which are the action's cost and facility."""
    return is_running(game, hub.FARM) and empty_greenhouses(game) > 0 and not game.seedlings & 1


@rule
def work_left(game: Game, rules: Rules, action: Action) -> int:
    """How many regions, samples, Blocked tokens or marker steps remain for an action."""
    if action.work == Work.EXPLORE:
        return rules.highest[q.EXPLORED] - game.explored
    if action.work == Work.GATHER:
        return level(game, q.MAP_SAMPLES, 0)
    if action.work == Work.UNBLOCK:
        return game.blocked_tokens
    improved = action.improves
    if immune(game, improved) != hub.NONE:
        return 0
    return rules.highest[improved] - game.quantities[improved]


@rule
def check_pawns(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """Whether the job's pawns and rover are there to be had, and enough."""
    action = rules.actions[job.action]
    fault = can_lead(rules, ledger, action, job.leader, job.pawns)
    if fault:
        return fault
    if not 0 <= job.pawns <= ledger.pawns:
        return Fault.OUT_OF_PAWNS
    helps = rover_pawns(action, job.rover)
    if job.rover and (not helps or not job.pawns or has(ledger.rovers, job.rover)):
        return Fault.WRONG_ROVER
    if action.work == Work.GATHER and ledger.attempts[job.action] >= work_left(game, rules, action):
        return Fault.NOTHING_LEFT  # a sample that is not there has no price
    if job.pawns + helps < price_of(game, rules, ledger, job.action):
        return Fault.UNDER_PRICE
    return Fault.UNDER_PRICE if action.pawns and not job.pawns else Fault.NONE


@rule
def enter(game: Game, rules: Rules, ledger: Ledger, job: Job) -> None:
    """Record what a legal job claims."""
    action = rules.actions[job.action]
    job.price = price_of(game, rules, ledger, job.action)
    ledger.pawns -= job.pawns
    if job.pawns and ledger.own_pawns[job.leader]:
        ledger.own_pawns[job.leader] -= 1
    elif job.pawns:
        ledger.machines -= 1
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
    elif action.work == Work.REPAIR:
        ledger.parts |= 1 << job.target
    elif action.work == Work.STRIP:
        ledger.parts |= 1 << job.target | 1 << job.donor

    for resource in (hub.OXYGEN, hub.ENERGY):
        ledger.set_aside[resource] += fee(game, action, resource)
    cost = rules.entries[action.entry].cost
    for row in range(cost.start, cost.stop):
        account = _account(rules.amounts[row].quantity, job.leader)
        ledger.set_aside[account] += rules.amounts[row].amount
