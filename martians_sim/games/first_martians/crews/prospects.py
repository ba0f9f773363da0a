"""What would pay if it were open: locked actions, optional objectives, and events to switch."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.goals import (
    grant,
    need,
    pursue,
    work_back,
)
from martians_sim.games.first_martians.crews.means import effort, favour, is_barred, opening, way
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Mind, Omen
from martians_sim.games.first_martians.crews.mission import guard
from martians_sim.games.first_martians.crews.worth import (
    gains_worth,
    part_worth,
    wish,
    wished,
    within_bounds,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    empty_greenhouses,
    has,
    holds,
    size,
    uses_left,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def weigh_prospects(game: Game, rules: Rules, mind: Mind) -> None:
    """A crew without foresight sees only the events that are already happening to it."""
    first = mind.need_count
    if mind.foresight:
        _open_what_pays(game, rules, mind)
    for number in range(mind.briefing.omen_count):
        omen = mind.briefing.omens[number]
        event = rules.entries[omen.entry]
        is_felt = not event.sol and holds(game, rules, event, game.first_player)
        if omen.has_conditions and (mind.foresight or (is_felt and omen.entry < rules.events.stop)):
            _switch_event(game, rules, mind, omen)
    work_back(game, rules, mind, first)
    grant(game, mind, first, 1.0)


@rule
def _open_what_pays(game: Game, rules: Rules, mind: Mind) -> None:
    weights = mind.weights
    if mind.briefing.plant_action != hub.NONE and game.seeds and not empty_greenhouses(game):
        worth = max(0.0, weights.new_greenhouse * mind.crop_worth - 1)  # less the pawn that plants
        wish(mind, q.GREENHOUSES, game.greenhouses + 1, worth)
    for number in range(rules.standing_actions):
        if not mind.is_earmarked[number] and not is_barred(mind, number):
            _open_action(game, rules, mind, number)
    settled = rules.mandatory | game.objectives_rewarded | game.objectives_missed
    for number in range(rules.objectives.start, rules.objectives.stop):
        if not has(settled, number - rules.objectives.start):
            gains = mind.briefing.gains_of[number]
            reward = gains_worth(game, rules, mind, gains, game.first_player)
            _open(game, rules, mind, number, weights.optional_objective * reward, 0.0)


@rule
def _open(game: Game, rules: Rules, mind: Mind, number: int, worth: float, pawns: float) -> None:
    """Need an entry's conditions and its cost, if what it gives is worth the work."""
    entry, weights = rules.entries[number], mind.weights
    worth *= weights.ambition * (weights.second_way if _is_second_way(mind, number) else 1.0)
    if worth <= weights.worthwhile * pawns:
        return
    work, sols = opening(game, rules, mind, number, 1.0, hub.NONE)
    is_in_time = game.sol + sols <= (entry.sol if entry.sol else rules.sols) + 1
    if not (is_in_time and 0 < work < OUT_OF_REACH) or worth < weights.worthwhile * (work + pawns):
        return
    rate = min(worth / (work + pawns), weights.dearest_prospect)
    deadline = entry.sol if entry.sol else rules.sols + hub.GROWTH_SLOTS  # so, no hurry
    pursue(game, rules, mind, entry, deadline, rate, 1, hub.NONE)
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        if mind.level[cost.quantity] < cost.amount and not mind.provided[way(cost.quantity, 1)]:
            need(mind, cost.quantity, 1, cost.amount, deadline, rate, 1, True)


@rule
def _is_second_way(mind: Mind, entry: int) -> bool:
    """Whether an entry moves a counter that the mission has already found its means for."""
    gains = mind.briefing.gains_of[entry]
    for row in range(gains.start, gains.stop):
        gain = mind.briefing.gains[row]
        is_counter = q.COUNTER <= gain.stake < q.STORED_COUNT
        if is_counter and mind.provided[way(gain.stake, 1 if gain.amount > 0 else -1)] > 0:
            return True
    return False


@rule
def _open_action(game: Game, rules: Rules, mind: Mind, number: int) -> None:
    action = rules.actions[number]
    entry = rules.entries[action.entry]
    is_open = holds(game, rules, entry, mind.saver) and can_pay(game, rules, entry, mind.saver)
    if is_open or not uses_left(game, entry):
        return
    worth, gains = 0.0, mind.briefing.gains_of[action.entry]
    for seat in range(rules.astronauts if mind.briefing.is_personal[number] else 1):
        worth = max(worth, gains_worth(game, rules, mind, gains, seat, 1))
    if action.work == Work.PLANT:
        worth += mind.seedling_worth
    elif action.work == Work.REPAIR:
        worth = worth * min(1, size(game.broken)) + _dearest_repair(game, mind)
    worth = mind.weights.locked_action * (worth + favour(mind, number))
    pawns = action.pawns + mind.weights.roll_pawns * action.rolls
    _open(game, rules, mind, action.entry, worth, pawns)


@rule
def _dearest_repair(game: Game, mind: Mind) -> float:
    dearest = 0.0
    for part in range(hub.PART_COUNT):
        if has(game.broken, part):
            dearest = max(dearest, part_worth(game, mind, part))
    return dearest


@rule
def _switch_event(game: Game, rules: Rules, mind: Mind, omen: Omen) -> None:
    """Bring on a kind event or card, stop a harsh one, or keep clear of it."""
    number, event, weights = omen.entry, rules.entries[omen.entry], mind.weights
    if 0 < event.sol <= game.sol:
        return
    times = omen.chance * min(1 if event.sol else mind.horizon, uses_left(game, event))
    seat = game.first_player if event.seat == hub.NONE else event.seat
    worth = times * gains_worth(game, rules, mind, omen.gains, seat)
    worth += _piling_up(rules, mind, omen, times)
    if worth > 0:
        _open(game, rules, mind, number, weights.kind_event * worth, 0.0)
        return
    quantity, sign, safe = guard(rules, mind, event)
    if quantity == hub.NONE or mind.provided[way(quantity, -sign)] > 0:
        return  # the mission leads that way, whatever comes of it
    # The harm of one sol in which its conditions hold, and of all those to come.
    sols = max(1.0, times / max(omen.chance, 1e-9))
    once = weights.wariness * min(-worth / sols, weights.worst_event)
    gap = max(0.0, sign * (safe - mind.level[quantity]))
    if gap:
        work, harm = gap * effort(mind, quantity, sign), once * sols
        if work >= OUT_OF_REACH or harm < weights.worthwhile * work:
            return
        deadline = event.sol - 1 if event.sol else rules.sols + hub.GROWTH_SLOTS
        rate = min(weights.stop_event * harm / work, weights.dearest_prospect)
        need(mind, quantity, sign, safe, deadline, rate, 1)
    # It is judged in the next Event phase, after whatever else that phase brings.
    worn = max(0.0, -sign * mind.next_sol[quantity]) if mind.foresight else weights.once_bitten
    each = weights.clear_of_event * once / max(1.0, worn + 0.5)
    wish(mind, quantity, safe + sign * worn, sign * each, 0, False, gap + worn + 1)


@rule
def _piling_up(rules: Rules, mind: Mind, omen: Omen, times: float) -> float:
    """The further harm where steps that are harmless one by one add up to a loss."""
    harm = 0.0
    for row in range(omen.gains.start, omen.gains.stop if times > 1 else 0):
        gain = mind.briefing.gains[row]
        if gain.stake < q.COUNT and mind.safe_side[gain.stake] * gain.amount < 0:
            once = gain.chance * wished(mind, gain.stake, gain.amount)
            in_all = within_bounds(rules, mind, gain.stake, times * gain.chance * gain.amount)
            harm += min(0.0, wished(mind, gain.stake, in_all) - times * once)
    return mind.weights.piling_up * harm
