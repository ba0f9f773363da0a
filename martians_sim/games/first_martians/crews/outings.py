"""Pricing jobs on the map: which space is worth going to, and by which trail."""

from martians_sim.compiled.jit import rule
from martians_sim.compiled.luck import mix
from martians_sim.games.first_martians.crews.context import ON_MAP, Approach, Approaches, Context
from martians_sim.games.first_martians.crews.survey import look_ahead
from martians_sim.games.first_martians.crews.worth import (
    block_cost,
    expect_gains,
    gains_worth,
    wished,
    wound_worth,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import (
    count_at,
    find_trails,
    first_step,
    icons_at,
    terrain_at,
)


@rule
def weigh_map(game: Game, rules: Rules, ctx: Context) -> None:
    """Price the terrain, find the safest trails, and value each space that can be explored."""
    survey, weights = ctx.survey, ctx.weights
    survey.has_hazards, survey.approach_share = False, 1.0
    for space in range(rules.space_count):
        terrain, harm = terrain_at(game, rules, space), 0.0
        if terrain.passing != hub.NONE:
            passing = ctx.domain.gains_of[terrain.passing]
            harm -= weights.terrain * gains_worth(game, rules, ctx, passing, ctx.safest)
        if terrain.rough:  # a rover goes on about every second job
            harm += _block_chance(rules) * block_cost(ctx, hub.FROGGY) / 2
        survey.has_hazards |= harm > 0
        survey.harms[space] = max(0.0, harm) / (weights.detour_pawn * ctx.going_rate)
        survey.safest.tolls[space] = max(0.0, harm) + weights.idle_pawn * icons_at(
            game, rules, space
        )
    if survey.has_hazards:
        find_trails(game, rules, survey.safest, game.explored_spaces)
        look_ahead(game, rules, ctx, survey.careful)
    _weigh_spaces(game, rules, ctx)


@rule
def _block_chance(rules: Rules) -> float:
    return rules.dice[3 * hub.GREEN + hub.WOUND_DIE] / 6


@rule
def _weigh_spaces(game: Game, rules: Rules, ctx: Context) -> None:
    """A space is worth the tile to expect on it, and a share of the best one that it leads to."""
    survey, domain = ctx.survey, ctx.domain
    for space in range(rules.space_count):
        survey.prizes[space] = survey.leads[space] = 0
    for row in range(domain.sought.start, domain.sought.stop):
        sought = domain.lists[row]
        left = rules.all_spaces & ~survey.in_reach[sought]
        while left:
            space, left = pop(left)
            count = count_at(game, rules, space, sought)
            survey.prizes[space] += wished(ctx, ON_MAP + sought, count) if count else 0.0
    for index in range(survey.odds_count):
        odds = survey.odds[index]
        gains, left = domain.gains_of[rules.terrains[odds.terrain].entry], odds.spaces
        worth = gains_worth(game, rules, ctx, gains, ctx.safest)
        while left:
            space, left = pop(left)
            survey.prizes[space] += worth * (odds.share if worth > 0 else odds.chance)
    _share_prizes(game, rules, ctx, survey.quickest)
    if survey.has_hazards:
        _share_prizes(game, rules, ctx, survey.careful)


@rule
def _share_prizes(game: Game, rules: Rules, ctx: Context, approaches: Approaches) -> None:
    """The first Explore on the way to a space gets its share of the pawns, if there is time."""
    survey, left = ctx.survey, approaches.reached
    while left:
        space, left = pop(left)
        approach, prize = approaches.to[space], survey.prizes[space]
        if approach.first != space and game.sol + approach.explores - 1 <= rules.sols:
            if has(survey.shortest.reached & game.explored_spaces, space):
                prize += _saving(game, rules, ctx, space, approach)
            share = ctx.weights.approach * approach.first_pawns / approach.pawns
            lead = share * survey.approach_share * prize
            survey.leads[approach.first] = max(survey.leads[approach.first], lead)


@rule
def _saving(game: Game, rules: Rules, ctx: Context, space: int, approach: Approach) -> float:
    """What a better trail to a space would spare the jobs that are planned there."""
    survey, trips = ctx.survey, 0.0
    for index in range(ctx.use_count if game.sol + approach.explores <= rules.sols else 0):
        use = ctx.uses[index]
        number = ctx.domain.operators[use.operator].action
        sought = hub.NONE if number == hub.NONE else rules.actions[number].seeks
        count = 0 if sought == hub.NONE else count_at(game, rules, space, sought)
        if count and ctx.variables[ON_MAP + sought].level:
            trips += use.count * count / ctx.variables[ON_MAP + sought].level
    now, trail = survey.shortest.costs[space] + survey.harms[space], survey.shortest.to[space]
    while trail:
        step, trail = first_step(trail)
        now += survey.harms[step]
    return trips * max(0.0, now - approach.icons - approach.harm) * ctx.going_rate


@rule
def space_worth(rules: Rules, ctx: Context, job: Job) -> float:
    """What a job's space adds to the worth of its success."""
    if rules.actions[job.action].work != Work.EXPLORE:
        return 0.0
    worth = ctx.survey.prizes[job.space] + ctx.survey.leads[job.space]
    if ctx.weights.scatter != 1:
        turn = (mix(mix(ctx.policy, ctx.horizon), job.space) & 255) % 3
        worth *= (1.0, ctx.weights.scatter, 1 / ctx.weights.scatter)[turn]
    return worth


@rule
def trail_worth(game: Game, rules: Rules, ctx: Context, job: Job, is_rolled: bool) -> float:
    """What the terrain does to a job's leader and rover. Its wounds are priced together."""
    trail, space, seat = job.trail, hub.NONE, job.leader
    total, wounds = 0.0, 0.0
    while space != job.space:
        space, trail = first_step(trail) if trail else (int(job.space), 0)
        terrain = terrain_at(game, rules, space)
        if terrain.rough and job.rover:
            total -= _block_chance(rules) * block_cost(ctx, job.rover)
        if terrain.passing != hub.NONE:
            each = ctx.domain.terrain_wounds[game.terrains[space]]
            worth = gains_worth(game, rules, ctx, ctx.domain.gains_of[terrain.passing], seat)
            total += worth - wound_worth(rules, ctx, seat, each)
            wounds += each
    if wounds:
        total += wound_worth(rules, ctx, seat, wounds)
    if wounds and is_rolled:  # the wound die's wound is priced elsewhere as if it were the first
        worse = wound_worth(rules, ctx, seat, wounds + 1) - wound_worth(rules, ctx, seat, wounds)
        chance = rules.dice[3 * rules.actions[job.action].dice + hub.WOUND_DIE] / 6
        total += chance * min(0.0, worse + ctx.next_wound[seat])
    return ctx.weights.terrain * total


@rule
def expect_terrain(game: Game, rules: Rules, ctx: Context, job: Job, times: float) -> None:
    trail, space = job.trail, hub.NONE
    while space != job.space:
        space, trail = first_step(trail) if trail else (int(job.space), 0)
        passing = terrain_at(game, rules, space).passing
        if passing != hub.NONE:
            expect_gains(rules, ctx, ctx.domain.gains_of[passing], times, job.leader)


@rule
def expect_tile(game: Game, rules: Rules, ctx: Context, job: Job, chance: float) -> None:
    """Count on what an Explore will find, and value the other spaces on top of that."""
    survey = ctx.survey
    if survey.leads[job.space] > max(0.0, survey.prizes[job.space]):
        survey.approach_share *= 1 - chance * (1 - ctx.weights.second_approach)
    for index in range(survey.odds_count):
        odds = survey.odds[index]
        if has(odds.spaces, job.space):
            gains = ctx.domain.gains_of[rules.terrains[odds.terrain].entry]
            expect_gains(rules, ctx, gains, chance * odds.chance, job.leader)
    _weigh_spaces(game, rules, ctx)
