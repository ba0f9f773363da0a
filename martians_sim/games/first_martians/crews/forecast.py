"""The first look at the board: where things stand, and where they will drift if left alone."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import (
    BROKEN,
    EXTRA_PAWNS,
    NEVER,
    ROOM,
    SURPLUS,
    TOKENS,
    Mind,
    Operator,
    Stake,
    Term,
)
from martians_sim.games.first_martians.rules import board, hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import is_broken, stopped, uses_left, yield_of
from martians_sim.games.first_martians.rules.placing import open_ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, pop, size
from martians_sim.games.first_martians.rules.state import Game


@rule
def take_stock(game: Game, rules: Rules, mind: Mind) -> None:
    """Forget the last decision, and read the board."""
    style, digest = mind.styles[game.style], mind.briefing
    mind.style, mind.foresight, mind.weights = game.style, style.foresight, style.weights
    mind.sol, mind.lateness = game.sol, (game.sol - 1) / max(1, rules.sols - 1)
    mind.horizon = rules.sols - game.sol + (game.output[hub.ENERGY] == hub.NONE)
    open_ledger(game, rules, mind.ledger)
    mind.pawns = max(1, mind.ledger.pawns)
    for index in range(mind.use_count):
        mind.employed[mind.uses[index].operator] = 0
    mind.need_count, mind.wish_count, mind.use_count, mind.is_relaxed = 1, 1, 0, False
    mind.work, mind.goal_work, mind.length, mind.froggy_worth, mind.mission_types = 0, 0, 0, 0, 0
    for facility in range(len(mind.facility_bonus)):
        mind.facility_bonus[facility] = 0
    for action in range(rules.standing_actions):
        mind.due[action], mind.must[action] = NEVER, 0
    for row in range(digest.ways.start, digest.ways.stop):
        way = mind.ways[digest.lists[row]]
        way.first_need, way.visits, way.speed, way.dearest = 0, 0, 0, 0
    for row in range(digest.stakes.start, digest.stakes.stop):
        number = digest.lists[row]
        stake = mind.stakes[number]
        for field in range(len(stake.worked_out)):
            stake.worked_out[field] = 0
        if number < q.STORED_COUNT:
            stake.level = game.quantities[number]
        elif number >= BROKEN:
            is_crated = has(game.unraised, facility_of(number - BROKEN))
            broken = rules.broken_at_start if is_crated else game.broken
            stake.level = has_part(broken, number - BROKEN)
    _read_levels(game, rules, mind)
    _read_drift(game, rules, mind)


@rule
def _read_levels(game: Game, rules: Rules, mind: Mind) -> None:
    """Those that are no single number of the game's."""
    stakes = mind.stakes
    for seat in range(rules.astronauts):
        stakes[TOKENS + seat].level = game.tokens[seat]
        stakes[EXTRA_PAWNS + seat].level = game.extra_pawns[seat]
    stakes[q.MAP_SAMPLES].level = board.samples_on_the_map(game)
    stakes[q.BROKEN_PARTS].level = board.broken_count(game)
    stakes[q.SHUTDOWN_TILES].level = board.tile_count(game)
    for reserve in range(3):
        made, left = game.quantities[q.EXTRA_OUTPUT + reserve], rules.makers[reserve]
        while left:
            facility, left = pop(left)
            is_weak = reserve != hub.FOOD and is_broken(game, facility, hub.HARDWARE)
            made += 0 if has(game.unraised, facility) else yield_of(game, rules, facility) - is_weak
            if reserve == hub.FOOD:
                stakes[ROOM + facility].level = board.empty_greenhouses(game, rules, facility)
        eaten = rules.astronauts * rules.portions
        used = eaten if reserve == hub.FOOD else size(rules.users[reserve] & ~game.unraised)
        stakes[SURPLUS + reserve].level = made - used


@rule
def _read_drift(game: Game, rules: Rules, mind: Mind) -> None:
    stakes, digest = mind.stakes, mind.briefing
    stress = rules.astronauts + rules.shutdown_stress * stakes[q.SHUTDOWN_TILES].level
    stakes[q.STRESS].each_sol = stress + size(board.penalised(game, rules, hub.LAB))
    stakes[q.FOOD].each_sol = stored(stakes[SURPLUS + q.FOOD].level)
    if rules.makers[hub.FOOD] & stopped(game):
        harvest = board.output(game, rules, hub.FOOD) - rules.astronauts * rules.portions
        stakes[q.FOOD].next_sol = stored(harvest) - stakes[q.FOOD].each_sol
    for row in range(digest.omens.start, digest.omens.stop if mind.foresight else 0):
        omen = digest.operators[digest.lists[row]]
        if is_open(game, mind, omen):
            times = min(uses_left(game, rules.entries[omen.entry]), omen.last_sol - game.sol + 1)
            share = min(1.0, (times - 1) / max(1, mind.horizon - 1)) if times else 0.0
            for index in range(omen.effects.start, omen.effects.stop if times else 0):
                effect = digest.terms[index]
                stake, change = stakes[effect.way >> 1], sign_of(effect.way) * effect.amount
                stake.each_sol += share * change
                stake.next_sol += (1 - share) * change


@rule
def stored(surplus: float) -> float:
    """What a harvest does to the reserve (P16, P17)."""
    return surplus if surplus < 0 else float(int(surplus + 1) >> 1)


@rule
def sign_of(way: int) -> int:
    return 1 - 2 * (way & 1)


@rule
def shortfall(mind: Mind, term: Term, uses: float) -> float:
    """How far a condition is from holding, or a stock from paying for so many uses."""
    stake = mind.stakes[term.way >> 1]
    if term.is_cost:
        return uses * term.amount + stake.lowest - stake.level
    return term.amount - sign_of(term.way) * stake.level


@rule
def is_open(game: Game, mind: Mind, operator: Operator) -> bool:
    if not operator.first_sol <= game.sol <= operator.last_sol or operator.running & stopped(game):
        return False
    for row in range(operator.conditions.start, operator.conditions.stop):
        if shortfall(mind, mind.briefing.terms[row], 1.0) > 0:
            return False
    return True


@rule
def foreseen(mind: Mind, stake: Stake, sols: int) -> float:
    """The change in so many sols that comes whatever the board is like."""
    schedules, row = mind.briefing.schedules, stake.schedule + mind.sol
    return (stake.drift * sols + schedules[row + sols] - schedules[row]) * mind.foresight


@rule
def felt(stake: Stake, sols: int) -> float:
    """And the change that comes if the board stays as it is."""
    return stake.each_sol * sols + stake.next_sol * (sols > 0)


@rule
def drift(mind: Mind, number: int, sols: int) -> float:
    """The change to expect in so many sols, or in those that the game is likely to last."""
    stake, sols = mind.stakes[number], min(sols, mind.horizon)
    return foreseen(mind, stake, sols) + felt(stake, sols)


@rule
def ripening(game: Game, rules: Rules, sols: int) -> tuple[int, int]:
    """The seedlings, and the portions that they give in so many sols."""
    count, portions, left = 0, 0, board.standing_makers(game, rules, hub.FOOD)
    while left:
        farm, left = pop(left)
        seedlings = int(game.seedlings[farm])
        while seedlings:
            slot, seedlings = pop(seedlings)
            count, portions = count + 1, portions + max(0, sols - (hub.GROWTH_SLOTS - 1 - slot))
    return count, portions


@rule
def foresee_life(game: Game, rules: Rules, mind: Mind) -> None:
    """Stress and food, once it is known how long the game will last."""
    sols, is_short = mind.horizon, mind.stakes[SURPLUS + q.FOOD].level < 0
    mind.stress_next, mind.stress_to_come = drift(mind, q.STRESS, 1), drift(mind, q.STRESS, sols)
    grown = ripening(game, rules, sols)[1] * (1.0 if is_short else 0.5)
    mind.food_next, mind.food_to_come = drift(mind, q.FOOD, 1), drift(mind, q.FOOD, sols) + grown
