"""What would pay if it were open: locked actions, optional objectives, and events to switch."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.goals import (
    grant,
    need,
    pursue,
    work_back,
)
from martians_sim.games.first_martians.crews.means import (
    effort,
    favour,
    is_barred,
    opening,
    subjects,
    way,
)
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
    broken_count,
    can_pay,
    empty_greenhouses,
    holds,
    own,
    standing_makers,
    uses_left,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import lacks_host
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, next_part, pop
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
        seat = game.first_player if omen.seat == hub.NONE else omen.seat
        is_felt = not event.sol and holds(game, rules, event, seat)
        if omen.has_conditions and (mind.foresight or (is_felt and omen.entry < rules.events.stop)):
            _switch_event(game, rules, mind, omen, seat)
    work_back(game, rules, mind, first)
    grant(game, rules, mind, first, 1.0)
    others = mind.briefing.gains_of[rules.mark]
    for seat in range(rules.astronauts if others.start < others.stop else 0):
        mind.mark_cost -= gains_worth(game, rules, mind, others, seat) / rules.astronauts


@rule
def _open_what_pays(game: Game, rules: Rules, mind: Mind) -> None:
    weights = mind.weights
    left = standing_makers(game, rules, hub.FOOD) if mind.briefing.can_plant and game.seeds else 0
    while left:
        farm, left = pop(left)
        if not empty_greenhouses(game, rules, farm):
            worth = max(
                0.0, weights.new_greenhouse * mind.crop_worth - 1
            )  # less the pawn that plants
            greenhouses = rules.facilities[farm].level - 1
            wish(mind, greenhouses, game.quantities[greenhouses] + 1, worth)
    for number in range(rules.skills.start):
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
    payer, _ = pop(subjects(rules, mind, entry, hub.NONE))
    for row in range(entry.cost.start, entry.cost.stop):
        quantity, amount = own(rules, rules.amounts[row].quantity, payer), rules.amounts[row].amount
        if mind.level[quantity] < amount and not mind.provided[way(quantity, 1)]:
            need(mind, quantity, 1, amount, deadline, rate, 1, True)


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
    leader = pop(subjects(rules, mind, entry, hub.NONE))[0] if entry.is_personal else mind.saver
    is_open = holds(game, rules, entry, leader) and can_pay(game, rules, entry, leader)
    is_homeless = lacks_host(action, game.unraised)
    if (is_open and not is_homeless) or not uses_left(game, entry):
        return
    worth, gains = 0.0, mind.briefing.gains_of[action.entry]
    for seat in range(rules.astronauts if mind.briefing.is_personal[number] else 1):
        worth = max(worth, gains_worth(game, rules, mind, gains, seat, 1))
    if action.work == Work.PLANT:
        worth += mind.seedling_worth[rules.traits[action.improves].owner]
    elif action.work == Work.REPAIR:
        worth = worth * min(1, broken_count(game)) + _dearest_repair(game, rules, mind)
    worth = mind.weights.locked_action * (worth + favour(mind, number))
    pawns = action.pawns + mind.weights.roll_pawns * action.rolls
    if is_homeless:  # its facility is worth what it would allow, in each sol after the next
        uses = min(mind.horizon, uses_left(game, entry))
        mind.base[rules.facilities[action.facility].standing] += max(0.0, worth - pawns) * uses
    else:
        _open(game, rules, mind, action.entry, worth, pawns)


@rule
def _dearest_repair(game: Game, rules: Rules, mind: Mind) -> float:
    dearest, part = 0.0, next_part(game.broken, hub.NONE)
    while part != hub.NONE:
        dearest = max(dearest, part_worth(game, rules, mind, part))
        part = next_part(game.broken, part)
    return dearest


@rule
def _switch_event(game: Game, rules: Rules, mind: Mind, omen: Omen, seat: int) -> None:
    """Bring on a kind event or card, stop a harsh one, or keep clear of it."""
    number, event, weights = omen.entry, rules.entries[omen.entry], mind.weights
    if 0 < event.sol <= game.sol:
        return
    times = omen.chance * min(1 if event.sol else mind.horizon, uses_left(game, event))
    worth = times * gains_worth(game, rules, mind, omen.gains, seat)
    worth += _piling_up(rules, mind, omen, seat, times)
    if worth > 0:
        _open(game, rules, mind, number, weights.kind_event * worth, 0.0)
        return
    quantity, sign, safe = guard(rules, mind, event, seat)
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
def _piling_up(rules: Rules, mind: Mind, omen: Omen, seat: int, times: float) -> float:
    """The further harm where steps that are harmless one by one add up to a loss."""
    harm = 0.0
    for row in range(omen.gains.start, omen.gains.stop if times > 1 else 0):
        gain = mind.briefing.gains[row]
        stake = own(rules, gain.stake, seat)
        if stake < q.COUNT and mind.safe_side[stake] * gain.amount < 0:
            once = gain.chance * wished(mind, stake, gain.amount)
            in_all = within_bounds(rules, mind, stake, times * gain.chance * gain.amount)
            harm += min(0.0, wished(mind, stake, in_all) - times * once)
    return mind.weights.piling_up * harm
