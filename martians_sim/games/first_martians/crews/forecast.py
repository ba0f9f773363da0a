"""Reading the board: each variable's level, and how it will change if the crew does nothing."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import (
    BROKEN,
    EXTRA_PAWNS,
    NEVER,
    ROOM,
    SURPLUS,
    TOKENS,
    Context,
    Operator,
    Term,
    Variable,
)
from martians_sim.games.first_martians.crews.survey import survey_map
from martians_sim.games.first_martians.rules import board, hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import is_broken, stopped, uses_left, yield_of
from martians_sim.games.first_martians.rules.placing import open_ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part, pop, size
from martians_sim.games.first_martians.rules.state import Game


@rule
def take_stock(game: Game, rules: Rules, ctx: Context) -> None:
    """Forget the last decision, and read the board."""
    policy, domain = ctx.policies[game.policy], ctx.domain
    ctx.policy, ctx.foresight, ctx.weights = game.policy, policy.foresight, policy.weights
    ctx.sol, ctx.lateness = game.sol, (game.sol - 1) / max(1, rules.sols - 1)
    ctx.horizon = rules.sols - game.sol + (game.output[hub.ENERGY] == hub.NONE)
    open_ledger(game, rules, ctx.ledger)
    ctx.pawns = max(1, ctx.ledger.pawns)
    for index in range(ctx.use_count):
        ctx.employed[ctx.uses[index].operator] = 0
    ctx.need_count, ctx.wish_count, ctx.use_count, ctx.is_relaxed = 1, 1, 0, False
    ctx.work, ctx.goal_work, ctx.length, ctx.mission_types = 0, 0, 0, 0
    ctx.rover_worth[hub.FROGGY] = ctx.rover_worth[hub.SCORPIO] = 0
    for facility in range(len(ctx.facility_bonus)):
        ctx.facility_bonus[facility] = 0
    for action in range(rules.permanent_actions):
        ctx.due[action], ctx.must[action] = NEVER, 0
    for row in range(domain.ways.start, domain.ways.stop):
        way = ctx.ways[domain.lists[row]]
        way.first_need, way.visits, way.speed, way.dearest = 0, 0, 0, 0
    for row in range(domain.variables.start, domain.variables.stop):
        number = domain.lists[row]
        variable = ctx.variables[number]
        for field in range(len(variable.worked_out)):
            variable.worked_out[field] = 0
        if number < q.STORED_COUNT:
            variable.level = game.quantities[number]
        elif number >= BROKEN:
            is_crated = has(game.unraised, facility_of(number - BROKEN))
            broken = rules.broken_at_start if is_crated else game.broken
            variable.level = has_part(broken, number - BROKEN)
    _read_levels(game, rules, ctx)
    if rules.has_map:
        survey_map(game, rules, ctx)
    _read_drift(game, rules, ctx)


@rule
def _read_levels(game: Game, rules: Rules, ctx: Context) -> None:
    """Read the variables that the game's record does not hold as one number."""
    variables = ctx.variables
    for seat in range(rules.astronauts):
        variables[TOKENS + seat].level = game.tokens[seat]
        variables[EXTRA_PAWNS + seat].level = game.extra_pawns[seat]
    variables[q.MAP_SAMPLES].level = game.all_map_samples
    variables[q.BROKEN_PARTS].level = board.broken_count(game)
    variables[q.SHUTDOWN_TILES].level = board.tile_count(game)
    for reserve in range(3):
        made, left = game.quantities[q.EXTRA_OUTPUT + reserve], rules.makers[reserve]
        while left:
            facility, left = pop(left)
            is_weak = reserve != hub.FOOD and is_broken(game, facility, hub.HARDWARE)
            made += 0 if has(game.unraised, facility) else yield_of(game, rules, facility) - is_weak
            if reserve == hub.FOOD:
                variables[ROOM + facility].level = board.empty_greenhouses(game, rules, facility)
        eaten = rules.astronauts * rules.portions
        used = eaten if reserve == hub.FOOD else size(rules.users[reserve] & ~game.unraised)
        variables[SURPLUS + reserve].level = made - used


@rule
def _read_drift(game: Game, rules: Rules, ctx: Context) -> None:
    variables, domain = ctx.variables, ctx.domain
    stress = rules.astronauts + rules.shutdown_stress * variables[q.SHUTDOWN_TILES].level
    variables[q.STRESS].each_sol = stress + size(board.penalised(game, rules, hub.LAB))
    variables[q.FOOD].each_sol = stored(variables[SURPLUS + q.FOOD].level)
    if rules.makers[hub.FOOD] & stopped(game):
        harvest = board.output(game, rules, hub.FOOD) - rules.astronauts * rules.portions
        variables[q.FOOD].next_sol = stored(harvest) - variables[q.FOOD].each_sol
    for row in range(domain.expected.start, domain.expected.stop if ctx.foresight else 0):
        event = domain.operators[domain.lists[row]]
        if is_open(game, ctx, event):
            times = min(uses_left(game, rules.entries[event.entry]), event.last_sol - game.sol + 1)
            share = min(1.0, (times - 1) / max(1, ctx.horizon - 1)) if times else 0.0
            for index in range(event.effects.start, event.effects.stop if times else 0):
                effect = domain.terms[index]
                variable, change = variables[effect.way >> 1], sign_of(effect.way) * effect.amount
                variable.each_sol += share * change
                variable.next_sol += (1 - share) * change


@rule
def stored(surplus: float) -> float:
    """What a harvest does to the reserve (P16, P17)."""
    return surplus if surplus < 0 else float(int(surplus + 1) >> 1)


@rule
def sign_of(way: int) -> int:
    return 1 - 2 * (way & 1)


@rule
def shortfall(ctx: Context, term: Term, uses: float) -> float:
    """How far a condition is from holding, or a stock from paying for so many uses."""
    variable = ctx.variables[term.way >> 1]
    if term.is_cost:
        return uses * term.amount + variable.lowest - variable.level
    return term.amount - sign_of(term.way) * variable.level


@rule
def is_open(game: Game, ctx: Context, operator: Operator) -> bool:
    if not operator.first_sol <= game.sol <= operator.last_sol or operator.running & stopped(game):
        return False
    for row in range(operator.conditions.start, operator.conditions.stop):
        if shortfall(ctx, ctx.domain.terms[row], 1.0) > 0:
            return False
    return True


@rule
def change_from_cards(ctx: Context, variable: Variable, sols: int) -> float:
    """The mean change in so many sols from cards and dated events."""
    schedules, row = ctx.domain.schedules, variable.schedule + ctx.sol
    return (variable.drift * sols + schedules[row + sols] - schedules[row]) * ctx.foresight


@rule
def change_from_board(variable: Variable, sols: int) -> float:
    """The change in so many sols from production and events, if the board stays as it is."""
    return variable.each_sol * sols + variable.next_sol * (sols > 0)


@rule
def drift(ctx: Context, number: int, sols: int) -> float:
    """The change to expect in so many sols, or in those that the game is likely to last."""
    variable, sols = ctx.variables[number], min(sols, ctx.horizon)
    return change_from_cards(ctx, variable, sols) + change_from_board(variable, sols)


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
def foresee_life(game: Game, rules: Rules, ctx: Context) -> None:
    """Forecast stress and food, up to the horizon."""
    sols, is_short = ctx.horizon, ctx.variables[SURPLUS + q.FOOD].level < 0
    ctx.stress_next, ctx.stress_to_come = drift(ctx, q.STRESS, 1), drift(ctx, q.STRESS, sols)
    grown = ripening(game, rules, sols)[1] * (1.0 if is_short else 0.5)
    ctx.food_next, ctx.food_to_come = drift(ctx, q.FOOD, 1), drift(ctx, q.FOOD, sols) + grown
