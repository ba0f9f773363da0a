"""What the mission asks: objectives to meet, losses to hold off, and the threshold."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.goals import NO_BOUND, grant, need, pursue, work_back
from martians_sim.games.first_martians.crews.means import effort
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.crews.worth import DEATH, wish
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import has, size
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import Game

# The share of its pawns that a crew can usually spare for the mission.
SPARE = 0.55
SHORT_SIGHT = 3  # the sols that a crew without foresight thinks about
LONG_SIGHT = 7  # and the most that any crew allows a mission that can end early


@rule
def weigh_mission(game: Game, rules: Rules, mind: Mind) -> None:
    """Wish for what the mission needs, and set the horizon by how long that will take."""
    earliest, latest = _pursue_objectives(game, rules, mind)
    left = min(latest - game.sol + 1, _endurance(game, rules, mind))
    left = min(max(left, earliest - game.sol + 1, 2), rules.sols - game.sol + 1)
    if rules.threshold != hub.NONE:
        _stay_sound(game, rules, mind, left)
    for number in range(rules.losses.start, rules.losses.stop):
        _hold_off(game, rules, mind, rules.entries[number], left)
    mind.patience = left + 1
    work_back(game, rules, mind, 0)
    mind.patience = NO_BOUND

    pawns = max(1, mind.ledger.pawns)
    load = min(1.0, mind.work / (pawns * left)) * mind.habits.foresight
    weight = mind.habits.drive * (1.3 + 3.5 * load * load)
    grant(game, mind, 0, weight)
    for facility in range(hub.FACILITY_COUNT):
        mind.facility_bonus[facility] *= weight

    sols = math.ceil(max(mind.sols_needed, mind.work / (SPARE * pawns)))
    mind.horizon = min(mind.horizon, max(1, sols, earliest - game.sol))
    if not mind.habits.foresight:
        mind.horizon = min(mind.horizon, SHORT_SIGHT)


@rule
def _endurance(game: Game, rules: Rules, mind: Mind) -> float:
    """The sols that the crew cares to spend. More on the calendar are no reason to dawdle."""
    worst = max(game.wounds[0], game.wounds[1], game.wounds[2], game.wounds[3])
    wounds = mind.next_sol[q.WOUND_ALL] + mind.next_sol[q.STRESS] / rules.fight_at
    wounds += mind.next_sol[q.WOUND] / rules.astronauts - mind.briefing.healing / 2
    sols = min(0.7 * (rules.wounds_to_die - worst) / max(wounds, 0.01), LONG_SIGHT)
    for number in range(rules.losses.start, rules.losses.stop):
        quantity, sign, safe = guard(rules, mind, rules.entries[number])
        if quantity != hub.NONE and sign * mind.next_sol[quantity] < 0:
            sols = min(sols, 1 + 0.7 * (safe - mind.level[quantity]) / mind.next_sol[quantity])
    return sols


@rule
def _pursue_objectives(game: Game, rules: Rules, mind: Mind) -> tuple[int, int]:
    """Need what the open objectives ask. Return the first and last sol on which all can be met."""
    earliest = latest = game.sol if rules.mandatory else rules.sols
    for objective in range(rules.objectives.stop - rules.objectives.start):
        entry = rules.entries[rules.objectives.start + objective]
        is_met = has(game.objectives_met, objective)
        if not has(rules.mandatory, objective) or (is_met and not entry.keep):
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
            wanted.level -= worn * (1.0 if worn * wanted.sign < 0 else 0.5)
            if entry.keep or opens > 1:
                wish(mind, wanted.quantity, wanted.level + 2 * wanted.sign, 0.3 * wanted.sign)
    return earliest, latest


@rule
def _stay_sound(game: Game, rules: Rules, mind: Mind, left: float) -> None:
    """Meet the threshold. Where spare parts will run short, each break and each spare is dear."""
    need(mind, q.BROKEN_PARTS, -1, rules.threshold, rules.sols, 1.0)
    if mind.habits.foresight:
        to_come = 0.3 + 0.8 * left * (mind.next_sol[q.BREAK] - mind.next_sol[q.REPAIR])
        repairs = mind.level[q.BROKEN_PARTS] + to_come - rules.threshold
        spare = min(effort(mind, q.SPARE_PARTS, 1), 5.0) * max(
            0.0, min(repairs - game.spare_parts + 1, 1.0)
        )
        wish(mind, q.BROKEN_PARTS, rules.threshold - to_come, -2 - spare)
        wish(mind, q.SPARE_PARTS, repairs + 1, spare)
        for facility in range(hub.FACILITY_COUNT):  # a shut-down facility cannot be repaired (P8)
            mind.facility_bonus[facility] += (
                2 * size(game.broken >> 4 * facility & 15) * (repairs > 0)
            )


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
    ahead = max(0, sol - game.sol) * mind.habits.foresight
    return mind.all_sols[quantity] * min(1.0, ahead / max(1, rules.sols - game.sol))


@rule
def guard(rules: Rules, mind: Mind, entry: Entry) -> tuple[int, int, float]:
    """The condition of an entry that is furthest from holding.

    Returns its quantity, the direction away from it, and the nearest level at which it fails.
    """
    quantity, sign, safe, widest = hub.NONE, 0, 0.0, -1e9
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        for away, edge in ((-1, bound.low - 1), (1, bound.high + 1)):
            margin = away * (mind.level[bound.quantity] - edge)
            if bound.quantity != q.SOL and abs(edge) < NO_BOUND and margin > widest:
                quantity, sign, safe, widest = bound.quantity, away, float(edge), margin
    return quantity, sign, safe


@rule
def _hold_off(game: Game, rules: Rules, mind: Mind, loss: Entry, left: float) -> None:
    opens, closes = _window(rules, loss)
    quantity, sign, safe = guard(rules, mind, loss)
    if quantity == hub.NONE or game.sol > closes or opens > rules.sols:
        return
    mind.safe_side[quantity], mind.safe_level[quantity] = sign, safe
    if game.sol >= opens:
        wish(mind, quantity, safe, sign * 3 * DEATH)
    if game.sol >= opens - 1 and game.sol < closes:
        next_sol = max(0.0, -sign * mind.next_sol[quantity])
        wish(mind, quantity, safe + sign * (1 + next_sol), sign * 2.5 * mind.habits.caution)
    until = min(closes, game.sol + int(left) - 1)
    to_come = max(0.0, -sign * _drift_by(game, rules, mind, quantity, until))
    reserve = to_come + (1 + 0.5 * math.sqrt(to_come)) * (game.sol < closes)
    level = max(rules.lowest[quantity], min(safe + sign * reserve, rules.highest[quantity]))
    need(mind, quantity, sign, level, max(opens, closes), 0.8)
