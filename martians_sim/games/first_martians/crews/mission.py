"""What the mission asks: objectives to meet, losses to hold off, and the threshold."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.goals import NO_BOUND, grant, need, pursue, work_back
from martians_sim.games.first_martians.crews.means import (
    effort,
    is_to_be_raised,
    opening,
    subjects,
    way,
)
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Mind
from martians_sim.games.first_martians.crews.worth import wish
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import broken_count, own
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, owners, pop
from martians_sim.games.first_martians.rules.state import Game

SHORT_SIGHT = 3  # the sols that a crew without foresight thinks about


@rule
def weigh_mission(game: Game, rules: Rules, mind: Mind) -> None:
    """Wish for what the mission needs, and set the horizon by how long that will take."""
    earliest, latest = _pursue_objectives(game, rules, mind)
    left = min(latest - game.sol + 1, _endurance(game, rules, mind))
    left = min(max(left, earliest - game.sol + 1, 2), rules.sols - game.sol + 1)
    for number in range(rules.losses.start, rules.losses.stop):
        loss = rules.entries[number]
        seats = _to_keep_safe(rules, mind, loss)
        while seats:
            seat, seats = pop(seats)
            _hold_off(game, rules, mind, loss, seat, left)
    pawns, weights = max(1, mind.ledger.pawns), mind.weights
    mind.patience = left + 1
    work_back(game, rules, mind, 0)
    if rules.threshold != hub.NONE:  # parts break for as long as the rest takes
        first = mind.need_count
        _stay_sound(game, rules, mind, min(left, max(_sols_to_go(mind), earliest - game.sol + 1)))
        work_back(game, rules, mind, first)
    mind.patience = NO_BOUND

    mind.load = min(1.0, mind.work / (pawns * left)) * mind.foresight
    weight = weights.drive * (weights.mission_pawn + weights.mission_load * mind.load**2)
    if mind.work <= pawns and mind.sols_needed < 2 and earliest <= game.sol:
        weight *= weights.finish
    grant(game, rules, mind, 0, weight)
    for facility in range(rules.facility_count):
        mind.facility_bonus[facility] *= weight
    for dice in range(len(hub.DICE)):
        mind.base[q.EXTRA_PRICE + dice] *= weight
    mind.froggy_worth *= weight

    mind.horizon = min(mind.horizon, max(_sols_to_go(mind), earliest - game.sol))
    if not mind.foresight:
        mind.horizon = min(mind.horizon, SHORT_SIGHT)


@rule
def _sols_to_go(mind: Mind) -> int:
    busy = mind.work / (mind.weights.spare_share * max(1, mind.ledger.pawns))
    return max(1, math.ceil(max(mind.weights.overrun * mind.sols_needed, busy)))


@rule
def _endurance(game: Game, rules: Rules, mind: Mind) -> float:
    """The sols that the crew cares to spend. More on the calendar are no reason to dawdle."""
    health = limits.TRACK
    for seat in range(rules.astronauts):
        health = min(health, rules.wounds_to_die[seat] - game.wounds[seat])
    wounds = mind.next_sol[q.WOUND_ALL] + mind.next_sol[q.STRESS] / rules.fight_at
    wounds += mind.next_sol[q.WOUND] / rules.astronauts
    wounds -= mind.weights.healing_in_haste * mind.styles[mind.style].reach.healing
    share = mind.weights.endurance
    sols = min(share * health / max(wounds, 0.01), mind.weights.long_sight)
    breaks = mind.next_sol[q.BREAK] - mind.next_sol[q.REPAIR]
    if rules.threshold != hub.NONE and breaks > 0:
        room = rules.threshold + game.spare_parts - broken_count(game)
        sols = min(sols, 1 + mind.weights.sound_sols * max(0, room) / breaks)
    for number in range(rules.losses.start, rules.losses.stop):
        loss = rules.entries[number]
        quantity, sign, safe = guard(
            rules, mind, loss, pop(subjects(rules, mind, loss, hub.NONE))[0]
        )
        if quantity != hub.NONE and sign * mind.next_sol[quantity] < 0:
            sols = min(sols, 1 + share * (safe - mind.level[quantity]) / mind.next_sol[quantity])
    return sols


@rule
def _easiest_route(game: Game, rules: Rules, mind: Mind) -> int:
    """The objectives of the playbook's route, or else of the one that takes fewest pawns."""
    best, lowest, weights = rules.routes[0], math.inf, mind.weights
    for route in range(rules.route_count if rules.route_count > 1 else 0):
        pawns, late, left = 0.0, 0.0, rules.routes[route] & ~game.objectives_met
        while left:
            objective, left = pop(left)
            number = rules.objectives.start + objective
            work, sols = opening(game, rules, mind, number, 1.0, hub.NONE)
            due = rules.entries[number].sol if rules.entries[number].sol else rules.sols
            pawns, late = pawns + work, max(late, game.sol - 1 + sols - due)
        price = (1 + pawns) * (1 + weights.late_route * late + weights.hopeless_route * (late > 0))
        if route == mind.styles[mind.style].route and pawns < OUT_OF_REACH:
            price = 0.0
        if price < lowest and not rules.routes[route] & game.objectives_missed:
            best, lowest = rules.routes[route], price
    return best


@rule
def _pursue_objectives(game: Game, rules: Rules, mind: Mind) -> tuple[int, int]:
    """Need what the open objectives ask. Return the first and last sol on which all can be met."""
    earliest = latest = game.sol if rules.mandatory else rules.sols
    route = _easiest_route(game, rules, mind)
    for objective in range(rules.objectives.stop - rules.objectives.start):
        entry = rules.entries[rules.objectives.start + objective]
        is_met = has(game.objectives_met, objective)
        if not has(route, objective) or (is_met and not entry.keep):
            continue
        opens, closes = _window(rules, entry)
        earliest = max(earliest, opens)
        deadline = min(closes, entry.sol) if entry.sol >= game.sol else closes
        first, latest = mind.need_count, max(latest, deadline)
        pursue(game, rules, mind, entry, deadline, 1.0, 0, hub.NONE)
        for index in range(first, mind.need_count):
            # A level that is judged later must allow for what wears it down until then.
            wanted = mind.needs[index]
            worn = _drift_by(game, rules, mind, wanted.quantity, opens)
            wanted.level -= worn * (1.0 if worn * wanted.sign < 0 else mind.weights.kind_drift)
            if entry.keep or opens > 1:
                margin = mind.weights.kept_margin * wanted.sign
                wish(mind, wanted.quantity, wanted.level + 2 * wanted.sign, margin)
    return earliest, latest


@rule
def _stay_sound(game: Game, rules: Rules, mind: Mind, left: float) -> None:
    """Meet the threshold. Where spare parts will run short, each break and each spare is dear."""
    need(mind, q.BROKEN_PARTS, -1, rules.threshold, rules.sols, mind.weights.threshold_rate)
    if mind.foresight:
        weights, breaks = mind.weights, mind.next_sol[q.BREAK] - mind.next_sol[q.REPAIR]
        to_come = weights.breaks_at_least + weights.breaks_to_come * left * breaks
        unraised, start = game.unraised, rules.broken_at_start
        while unraised:
            facility, unraised = pop(unraised)
            to_come += count_parts(start, start, is_to_be_raised(rules, mind, facility) << facility)
        repairs = mind.level[q.BROKEN_PARTS] + to_come - rules.threshold
        shortage = max(0.0, min(repairs - game.spare_parts + 1, 1.0))
        finding = weights.scarce_spare * effort(mind, q.SPARE_PARTS, 1)
        spare = min(finding, weights.dearest_spare) * shortage
        if repairs > game.spare_parts and effort(mind, q.SPARE_PARTS, 1) < OUT_OF_REACH:
            level = min(repairs, game.spare_parts + 2.0)
            need(mind, q.SPARE_PARTS, 1, level, rules.sols - 1, weights.spare_rate, 0, True)
        wish(mind, q.BROKEN_PARTS, rules.threshold - to_come, -weights.break_over_threshold - spare)
        wish(mind, q.SPARE_PARTS, repairs + 1, spare)
        damaged = owners(game.broken, game.broken)
        while damaged:  # a shut-down facility cannot be repaired (P8)
            facility, damaged = pop(damaged)
            broken = count_parts(game.broken, game.broken, 1 << facility)
            mind.facility_bonus[facility] += weights.hidden_break * broken * (repairs > 0)


@rule
def _window(rules: Rules, entry: Entry) -> tuple[int, int]:
    """The first and last sol on which an entry's conditions can hold."""
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        if bound.quantity == q.SOL:
            return max(1, bound.low), min(rules.sols, bound.high)
    return 1, rules.sols


@rule
def _drift_by(game: Game, rules: Rules, mind: Mind, quantity: int, sol: int) -> float:
    ahead = max(0, sol - game.sol) * mind.foresight
    return mind.all_sols[quantity] * min(1.0, ahead / max(1, rules.sols - game.sol))


@rule
def guard(rules: Rules, mind: Mind, entry: Entry, seat: int) -> tuple[int, int, float]:
    """The condition of an entry that is furthest from holding.

    Returns its quantity, the direction away from it, and the nearest level at which it fails.
    """
    quantity, sign, safe, widest = hub.NONE, 0, 0.0, -1e9
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        read = own(rules, bound.quantity, seat)
        for away, edge in ((-1, bound.low - 1), (1, bound.high + 1)):
            margin = away * (mind.level[read] - edge)
            if read != q.SOL and abs(edge) < NO_BOUND and margin > widest:
                quantity, sign, safe, widest = read, away, float(edge), margin
    return quantity, sign, safe


@rule
def _to_keep_safe(rules: Rules, mind: Mind, loss: Entry) -> int:
    """Every seat that it could judge. If it must hold for each, the one furthest from it."""
    if not loss.is_personal or loss.seat >= 0 or loss.seat == hub.NOBODY:
        return (loss.seat != hub.NOBODY) << max(0, loss.seat)
    furthest, widest = 0, -math.inf
    for seat in range(rules.astronauts if loss.seat == hub.EACH else 0):
        quantity, sign, safe = guard(rules, mind, loss, seat)
        if sign * (mind.level[quantity] - safe) > widest:
            furthest, widest = seat, sign * (mind.level[quantity] - safe)
    return 1 << furthest if loss.seat == hub.EACH else (1 << rules.astronauts) - 1


@rule
def _hold_off(game: Game, rules: Rules, mind: Mind, loss: Entry, seat: int, left: float) -> None:
    opens, closes = _window(rules, loss)
    quantity, sign, safe = guard(rules, mind, loss, seat)
    if quantity == hub.NONE or game.sol > closes or opens > rules.sols:
        return
    mind.safe_side[quantity], mind.safe_level[quantity] = sign, safe
    weights, drain = mind.weights, max(0.0, -sign * mind.next_sol[quantity])
    if game.sol >= opens:
        wish(mind, quantity, safe, sign * 3 * weights.death)
    if game.sol >= opens - 1 and game.sol < closes:
        margin = weights.loss_margin * weights.wariness
        wish(mind, quantity, safe + sign * (1 + drain), sign * margin)
    until = min(closes, game.sol + int(left) - 1)
    to_come = max(0.0, -sign * _drift_by(game, rules, mind, quantity, until))
    # What is used every sol must be made every sol, and so its inputs are wanted well before.
    if to_come > drain * weights.loss_sight > 0 and _takes_inputs(rules, mind, quantity, sign):
        runs_out = game.sol + int(sign * (mind.level[quantity] - safe) / drain)
        level = safe + sign * (1 + drain * weights.loss_sight)
        deadline = min(max(opens, runs_out, game.sol + 1), closes)
        need(mind, quantity, sign, level, deadline, weights.loss_soon * weights.wariness)
    in_hand = weights.loss_reserve + weights.loss_spread * math.sqrt(to_come)
    level = safe + sign * (to_come + in_hand * (game.sol < closes))
    # Beyond its bounds, a level can still be made bit by bit, as the drift takes it away.
    level = max(rules.lowest[quantity] - to_come, min(level, rules.highest[quantity] + to_come))
    need(mind, quantity, sign, level, max(opens, closes), weights.loss_rate * weights.wariness)


@rule
def _takes_inputs(rules: Rules, mind: Mind, quantity: int, sign: int) -> bool:
    row = mind.styles[mind.style].reach.easiest[way(quantity, sign)]
    if row == hub.NONE:
        return False
    costs = rules.entries[mind.briefing.means[row].entry].cost
    return costs.stop > costs.start
