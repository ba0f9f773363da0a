"""The first look at the board: where things stand, and where they will drift if left alone."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import (
    FOOD_OUTPUT,
    OUTPUT,
    STAKES,
    Mind,
    Omen,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    crops,
    holds,
    is_broken,
    is_running,
    level,
    next_player,
    own,
    penalised,
    standing_makers,
    supplied,
    tile_count,
    uses_left,
    yield_of,
)
from martians_sim.games.first_martians.rules.placing import open_ledger
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import pop, size
from martians_sim.games.first_martians.rules.state import Game


@rule
def take_stock(game: Game, rules: Rules, mind: Mind) -> None:
    """Forget the last decision, and read the board."""
    style = mind.styles[game.style]
    mind.style, mind.foresight, mind.weights = game.style, style.foresight, style.weights
    mind.lateness = (game.sol - 1) / max(1, rules.sols - 1)
    mind.horizon = rules.sols - game.sol + (game.output[hub.ENERGY] == hub.NONE)
    mind.need_count, mind.wish_count, mind.providing = 0, 0, hub.NONE
    mind.work, mind.sols_needed, mind.froggy_worth = 0, 0, 0
    open_ledger(game, rules, mind.ledger)
    for stake in range(STAKES):
        mind.base[stake], mind.last_wish[stake] = 0, hub.NONE
    for quantity in range(q.COUNT):
        mind.saved_for[quantity] = mind.provided[2 * quantity] = mind.provided[2 * quantity + 1] = 0
        mind.safe_side[quantity] = mind.is_needed[2 * quantity] = mind.is_needed[
            2 * quantity + 1
        ] = 0
    for facility in range(limits.FACILITIES):
        mind.facility_worth[facility] = mind.facility_bonus[facility] = 0
        mind.seedling_worth[facility] = mind.wilt_cost[facility] = 0
    for part in range(limits.PARTS):
        mind.part_bonus[part] = 0
    for action in range(rules.standing_actions):
        mind.is_earmarked[action] = False
    _read_levels(game, rules, mind)
    _read_drift(game, rules, mind)


@rule
def _read_levels(game: Game, rules: Rules, mind: Mind) -> None:
    mind.saver, mind.mean_wounds = 0, 0
    for seat in range(rules.astronauts):
        mind.wounds[seat], mind.tokens[seat] = game.wounds[seat], game.tokens[seat]
        mind.threat[seat] = 0
        mind.mean_wounds += game.wounds[seat] / rules.astronauts
        if game.tokens[seat] > game.tokens[mind.saver]:
            mind.saver = seat
    for quantity in range(q.STORED_COUNT):
        mind.level[quantity] = game.quantities[quantity]
    for quantity in range(q.STORED_COUNT, q.COUNT):
        mind.level[quantity] = level(game, rules, quantity, mind.saver)
    for resource in (hub.OXYGEN, hub.ENERGY):
        made, left = game.extra_output[resource], standing_makers(game, rules, resource)
        while left:
            facility, left = pop(left)
            made += yield_of(game, rules, facility) - is_broken(game, facility, hub.HARDWARE)
        mind.level[OUTPUT + resource] = mind.output_now[resource] = made
    mind.level[FOOD_OUTPUT] = crops(game, rules)[0] + game.extra_food


@rule
def _read_drift(game: Game, rules: Rules, mind: Mind) -> None:
    sols, foresight = mind.horizon, mind.foresight
    for stake in range(STAKES):
        mind.next_sol[stake] = mind.briefing.drift[stake] * foresight * min(1, sols)
        mind.all_sols[stake] = mind.next_sol[stake] * sols

    stress = rules.astronauts + rules.shutdown_stress * tile_count(game)
    stress += size(penalised(game, rules, hub.LAB))
    _each_sol(mind, q.STRESS, stress)
    for resource in (hub.OXYGEN, hub.ENERGY):
        surplus = mind.level[OUTPUT + resource] - size(supplied(game, rules, resource))
        _each_sol(mind, resource, (max(0.0, surplus) + 1) // 2)
    _read_harvests(game, rules, mind)
    if not (foresight and sols):
        return

    for number in range(mind.briefing.omen_count):
        omen = mind.briefing.omens[number]
        event = rules.entries[omen.entry]
        is_ahead = event.sol == 0 or event.sol > game.sol
        if is_ahead and uses_left(game, event) and _will_hold(game, rules, event, omen.seat):
            soon = omen.chance * (event.sol == 0 or event.sol == game.sol + 1)
            times = omen.chance * (1 if event.sol else min(sols, uses_left(game, event)))
            _count_on(game, rules, mind, omen, soon, times)


@rule
def _will_hold(game: Game, rules: Rules, event: Entry, seat: int) -> bool:
    """Whether its conditions would hold in the next sol, if nothing else changed."""
    game.sol += 1
    will = holds(game, rules, event, game.first_player if seat == hub.NONE else seat)
    game.sol -= 1
    return will


@rule
def _read_harvests(game: Game, rules: Rules, mind: Mind) -> None:
    crop = mind.level[FOOD_OUTPUT] - rules.astronauts * rules.portions
    for ahead in range(min(mind.horizon, hub.GROWTH_SLOTS)):
        lost, left = 0, standing_makers(game, rules, hub.FOOD)
        while left:
            farm, left = pop(left)
            crop += game.seedlings[farm] >> (hub.GROWTH_SLOTS - 1 - ahead) & 1
            lost += 0 if ahead or is_running(game, farm) else yield_of(game, rules, farm)
        stored = crop - lost if crop < lost else (crop - lost + 1) // 2
        mind.next_sol[q.FOOD] += 0 if ahead else stored
        is_last = ahead == hub.GROWTH_SLOTS - 1
        mind.all_sols[q.FOOD] += stored * (mind.horizon - ahead if is_last else 1)


@rule
def _each_sol(mind: Mind, stake: int, amount: float) -> None:
    mind.next_sol[stake] += amount * min(1, mind.horizon)
    mind.all_sols[stake] += amount * mind.horizon


@rule
def _count_on(game: Game, rules: Rules, mind: Mind, omen: Omen, soon: float, times: float) -> None:
    for row in range(omen.gains.start, omen.gains.stop):
        gain = mind.briefing.gains[row]
        seat = omen.seat if gain.seat == hub.NONE else gain.seat
        if gain.stake == q.WOUND and seat != hub.NONE:  # a later wound still leaves time to heal
            later = mind.weights.later_wound * min(times - soon, 1.0)
            mind.threat[seat] += gain.chance * gain.amount * (soon + later)
        elif not gain.lasts:
            stake = own(rules, gain.stake, next_player(game, rules) if seat == hub.NONE else seat)
            is_count = q.BREAK <= stake < q.WOUND
            mean = gain.chance * (1.0 if is_count else gain.amount)
            mind.next_sol[stake] += mean * soon
            mind.all_sols[stake] += mean * times


@rule
def by_horizon(game: Game, rules: Rules, mind: Mind, stake: int) -> float:
    """The drift to expect before the game is likely to be over."""
    left = rules.sols - game.sol
    if mind.horizon <= 1 or left <= 1:
        return mind.next_sol[stake] * min(1, mind.horizon)
    rest = mind.all_sols[stake] - mind.next_sol[stake]
    return mind.next_sol[stake] + rest * min(1.0, (mind.horizon - 1) / (left - 1))
