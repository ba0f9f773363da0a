"""What would pay if it were open: locked actions, optional objectives, and events to switch."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.goals import (
    grant,
    need,
    pursue,
    work_back,
)
from martians_sim.games.first_martians.crews.means import blocked_effort, effort
from martians_sim.games.first_martians.crews.mind import OUT_OF_REACH, Mind
from martians_sim.games.first_martians.crews.mission import guard
from martians_sim.games.first_martians.crews.worth import gains_worth, part_worth, wish
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    empty_greenhouses,
    has,
    holds,
    size,
    uses_left,
)
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import Game

ONCE_BITTEN = 2.0  # how far a crew without foresight backs away from what has hurt it
WORST_EVENT = 15.0  # beyond this, some other wish is already guarding against it
WORTHWHILE, DEAREST = 0.4, 2.5  # rates: the worth of a pawn spent on opening something


@rule
def weigh_prospects(game: Game, rules: Rules, mind: Mind) -> None:
    """A crew without foresight sees only the events that are already happening to it."""
    first = mind.need_count
    if mind.habits.foresight:
        _open_what_pays(game, rules, mind)
    for number in range(rules.events.start, rules.events.stop):
        event = rules.entries[number]
        if mind.habits.foresight or (
            not event.sol and holds(game, rules, event, game.first_player)
        ):
            _switch_event(game, rules, mind, number)
    work_back(game, rules, mind, first)
    grant(game, mind, first, 1.0)


@rule
def _open_what_pays(game: Game, rules: Rules, mind: Mind) -> None:
    if mind.briefing.plant_action != hub.NONE and game.seeds and not empty_greenhouses(game):
        wish(mind, q.GREENHOUSES, game.greenhouses + 1, max(0.0, 0.7 * mind.crop_worth - 1))
    for number in range(rules.standing_actions):
        if not mind.is_earmarked[number]:
            _open_action(game, rules, mind, number)
    settled = rules.mandatory | game.objectives_rewarded | game.objectives_missed
    for number in range(rules.objectives.start, rules.objectives.stop):
        if not has(settled, number - rules.objectives.start):
            reward = gains_worth(
                game, rules, mind, mind.briefing.gains_of[number], game.first_player
            )
            _open(game, rules, mind, rules.entries[number], 0.8 * reward, 0.0)


@rule
def _open(game: Game, rules: Rules, mind: Mind, entry: Entry, worth: float, pawns: float) -> None:
    """Need an entry's conditions and its cost, if what it gives is worth the work."""
    work = blocked_effort(game, rules, mind, entry, hub.NONE)
    if not 0 < work < OUT_OF_REACH or worth < WORTHWHILE * (work + pawns):
        return
    rate = min(worth / (work + pawns), DEAREST)
    deadline = entry.sol if entry.sol else rules.sols + hub.GROWTH_SLOTS  # so, no hurry
    pursue(game, rules, mind, entry, deadline, rate, 1, hub.NONE)
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        if mind.level[cost.quantity] < cost.amount and not mind.provided[2 * cost.quantity]:
            need(mind, cost.quantity, 1, cost.amount, deadline, rate, 1, True)


@rule
def _open_action(game: Game, rules: Rules, mind: Mind, number: int) -> None:
    action = rules.actions[number]
    entry = rules.entries[action.entry]
    if not 0 < blocked_effort(game, rules, mind, entry, hub.NONE) < OUT_OF_REACH:
        return
    if uses_left(game, entry) == 0:
        return
    worth, gains = 0.0, mind.briefing.gains_of[action.entry]
    for seat in range(rules.astronauts if mind.briefing.is_personal[number] else 1):
        worth = max(worth, gains_worth(game, rules, mind, gains, seat, 1))
    if action.work == Work.PLANT:
        worth += mind.seedling_worth
    elif action.work == Work.REPAIR:
        worth = worth * min(1, size(game.broken)) + _dearest_repair(game, mind)
    _open(game, rules, mind, entry, 0.8 * worth, action.pawns + 0.7 * action.rolls)


@rule
def _dearest_repair(game: Game, mind: Mind) -> float:
    dearest = 0.0
    for part in range(hub.PART_COUNT):
        if has(game.broken, part):
            dearest = max(dearest, part_worth(game, mind, part))
    return dearest


@rule
def _switch_event(game: Game, rules: Rules, mind: Mind, number: int) -> None:
    """Bring on a kind event, stop a harsh one, or keep clear of it."""
    event = rules.entries[number]
    has_conditions = event.bounds.stop > event.bounds.start or event.needs_parts
    if not has_conditions or 0 < event.sol <= game.sol:
        return
    times = event.chance * min(1 if event.sol else mind.horizon, uses_left(game, event))
    worth = times * gains_worth(
        game, rules, mind, mind.briefing.gains_of[number], game.first_player
    )
    if worth > 0:
        _open(game, rules, mind, event, 0.7 * worth, 0.0)
        return
    quantity, sign, safe = guard(rules, mind, event)
    if quantity == hub.NONE or mind.provided[2 * quantity + (sign > 0)] > 0:
        return  # the mission leads that way, whatever comes of it
    once = min(-worth / max(1.0, times), WORST_EVENT)
    gap = max(0.0, sign * (safe - mind.level[quantity]))
    if gap:
        work = gap * effort(mind, quantity, sign)
        if work >= OUT_OF_REACH or once * max(1.0, times) < WORTHWHILE * work:
            return
        deadline = event.sol - 1 if event.sol else rules.sols + hub.GROWTH_SLOTS
        need(
            mind,
            quantity,
            sign,
            safe,
            deadline,
            min(0.8 * once * max(1.0, times) / work, DEAREST),
            1,
        )
    # It is judged in the next Event phase, after whatever else that phase brings.
    worn = max(0.0, -sign * mind.next_sol[quantity]) if mind.habits.foresight else ONCE_BITTEN
    each = 1.8 * once / max(1.0, worn + 0.5)
    wish(mind, quantity, safe + sign * worn, sign * each, 0, False, gap + worn + 1)
