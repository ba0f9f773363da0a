"""Reading the map: what the crew can reach, and what it would take to find the rest.

It uses only what players see: the face-up tiles, the places that are not hidden, and which tiles
are still in each stack.
"""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.context import (
    ON_MAP,
    SOUGHT,
    Approach,
    Approaches,
    Context,
    Operator,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.board import is_in_force
from martians_sim.games.first_martians.rules.cards import is_drawn
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.exploring import unclaimed_spaces
from martians_sim.games.first_martians.rules.placing import open_spaces, price_at, rover_pawns
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop, size
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import (
    count_at,
    find_trails,
    first_step,
    icons_at,
    terrain_at,
)

_TIE = 0.01  # in pawns: of two trails with one price, the one with fewer hazards wins
_USUAL_ICONS = 2  # on the way to a space that is yet to be found


@rule
def survey_map(game: Game, rules: Rules, ctx: Context) -> None:
    survey, domain = ctx.survey, ctx.domain
    for space in range(rules.space_count):
        terrain = terrain_at(game, rules, space)
        hazards = int(terrain.passing != hub.NONE) + terrain.rough
        survey.shortest.tolls[space] = icons_at(game, rules, space) + _TIE * hazards
        survey.harms[space] = 0
    find_trails(game, rules, survey.shortest, game.explored_spaces)
    survey.most_explore_icons = hub.NONE
    for row in range(domain.sought.start, domain.sought.stop):
        survey.most_icons[domain.lists[row]] = hub.NONE
    for row in range(domain.travelling.start, domain.travelling.stop):
        _measure_distance(game, rules, ctx, domain.lists[row])
    for row in range(domain.sought.start, domain.sought.stop):
        _count_in_reach(game, rules, ctx, domain.lists[row])
    look_ahead(game, rules, ctx, survey.quickest)
    _list_odds(game, rules, ctx)
    for row in range(domain.searches.start, domain.searches.stop):
        _estimate_search(game, rules, ctx, domain.operators[domain.lists[row]])


@rule
def _measure_distance(game: Game, rules: Rules, ctx: Context, number: int) -> None:
    """Find the icons on the way to an action's nearest space, and the most that could be paid."""
    action, survey, nearest = rules.actions[number], ctx.survey, math.inf
    left = open_spaces(game, rules, ctx.ledger, action) & survey.shortest.reached
    while left:
        space, left = pop(left)
        nearest = min(nearest, survey.shortest.costs[space])
    ctx.distances[number] = _USUAL_ICONS if nearest == math.inf else min(int(nearest), 99)
    # A setback may pass, so this counts the crew at no less than its usual strength.
    strength = max(ctx.ledger.pawns, hub.PAWNS_EACH * rules.astronauts + rules.machines)
    strength += max(rover_pawns(action, hub.FROGGY), 1) + (rules.skills.start < rules.skills.stop)
    most = strength - min(action.pawns, price_at(game, ctx.ledger, action, 0))
    if action.work != Work.EXPLORE:
        survey.most_icons[action.seeks] = max(survey.most_icons[action.seeks], most)
        return
    survey.most_explore_icons = max(survey.most_explore_icons, most)
    if is_in_force(game, rules, action):
        survey.explore_pawns = price_at(game, ctx.ledger, action, 0) + ctx.weights.roll_pawns


@rule
def _count_in_reach(game: Game, rules: Rules, ctx: Context, sought: int) -> None:
    survey, count, in_reach = ctx.survey, 0, 0
    left = survey.shortest.reached & game.explored_spaces
    while left:
        space, left = pop(left)
        if int(survey.shortest.costs[space]) <= survey.most_icons[sought]:
            count, in_reach = count + count_at(game, rules, space, sought), in_reach | 1 << space
    ctx.variables[ON_MAP + sought].level, survey.in_reach[sought] = count, in_reach


@rule
def look_ahead(game: Game, rules: Rules, ctx: Context, approaches: Approaches) -> None:
    """Find the Explores that lead to each space, if the tiles that they turn up are blank.

    A tile's icons and its harm in `Survey.harms` count more than once, as later jobs pass it too.
    """
    survey, trails, icons, trips = ctx.survey, ctx.survey.ahead, 0, ctx.weights.trips
    for space in range(rules.space_count):
        if space and rules.spaces[space].ring != rules.spaces[space - 1].ring:
            icons += rules.spaces[space - 1].icons
        trails.tolls[space] = trips * (icons_at(game, rules, space) + survey.harms[space])
        if not has(game.explored_spaces, space):
            trails.tolls[space] += survey.explore_pawns + icons
    find_trails(game, rules, trails, rules.all_spaces)
    approaches.reached, left = 0, trails.reached
    while left:
        end, left = pop(left)
        approaches.reached |= _follow(game, rules, ctx, end, approaches.to[end]) << end


@rule
def _follow(game: Game, rules: Rules, ctx: Context, end: int, approach: Approach) -> bool:
    """Add up the Explores on the way to a space. False if there is none, or one is too dear."""
    survey, trail, space = ctx.survey, ctx.survey.ahead.to[end], hub.NONE
    approach.explores, approach.pawns, approach.icons, approach.harm = 0, 0, 0, 0
    while space != end:
        space, trail = first_step(trail) if trail else (end, 0)
        approach.icons += icons_at(game, rules, space)
        approach.harm += survey.harms[space]
        if not has(game.explored_spaces, space):
            if approach.icons > survey.most_explore_icons:
                return False
            pawns = max(1.0, survey.explore_pawns + approach.icons)
            if not approach.explores:
                approach.first, approach.first_pawns = space, pawns
            approach.explores += 1
            approach.pawns += pawns
    return approach.explores > 0


@rule
def _list_odds(game: Game, rules: Rules, ctx: Context) -> None:
    """List each tile that is yet to be laid, with the spaces on which it may turn up."""
    free, ctx.survey.odds_count = unclaimed_spaces(game, rules), 0
    for number in range(rules.place_count):
        place, space = rules.places[number], game.place_spaces[number]
        if space == hub.NONE:
            # Each miss narrows the search, so of n spaces it takes (n + 1) / 2 tries, and not n.
            spaces = free & rules.rings[place.ring]
            _add_odds(ctx, place.terrain, spaces, 1 / max(1, size(spaces)), 2 / (size(spaces) + 1))
        elif not has(game.explored_spaces, space):
            _add_odds(ctx, place.terrain, 1 << space, 1.0, 1.0)
    for ring in range(hub.RINGS):
        spaces, left = free & rules.rings[ring], 0
        if not spaces:
            continue
        stack = rules.decks[rules.spaces[pop(spaces)[0]].stack]
        for card in range(stack.start, stack.stop):
            left += not is_drawn(game, card)
        for card in range(stack.start, stack.stop):
            if not is_drawn(game, card):
                terrain = rules.entries[rules.cards[card].entry].terrain
                _add_odds(ctx, terrain, spaces, 1 / left, 1 / left)


@rule
def _add_odds(ctx: Context, terrain: int, spaces: int, chance: float, share: float) -> None:
    """Copies of one tile come in a row, and are added up."""
    survey = ctx.survey
    odds = survey.odds[max(0, survey.odds_count - 1)]
    if not (survey.odds_count and odds.terrain == terrain and odds.spaces == spaces):
        odds = survey.odds[survey.odds_count]
        odds.terrain, odds.spaces, odds.chance, odds.share = terrain, spaces, 0, 0
        survey.odds_count += 1
    odds.chance += chance
    odds.share += share


@rule
def _estimate_search(game: Game, rules: Rules, ctx: Context, search: Operator) -> None:
    """Set the pawns and the sols for exploring until one more unit of something is found."""
    survey, approaches = ctx.survey, ctx.survey.quickest
    way = ctx.domain.terms[search.effects.start].way
    sought = (way >> 1) - ON_MAP
    is_lying = not way & 1 and 0 <= sought < SOUGHT
    for space in range(rules.space_count):
        survey.yields[space] = count_at(game, rules, space, sought) if is_lying else 0
    for index in range(survey.odds_count):
        odds = survey.odds[index]
        amount = ctx.domain.terms[search.yields.start + odds.terrain].amount
        left = odds.spaces if amount else 0
        while left:
            space, left = pop(left)
            survey.yields[space] += odds.share * amount
    pawns, explores, in_all, left = math.inf, limits.SPACES, 0.0, approaches.reached
    left &= ~survey.in_reach[sought] if is_lying else -1
    while left:
        space, left = pop(left)
        units = survey.yields[space]
        if units and not (is_lying and approaches.to[space].icons > survey.most_icons[sought]):
            pawns = min(pawns, approaches.to[space].pawns / units)
            explores, in_all = min(explores, approaches.to[space].explores), in_all + units
    search.most, search.delay = min(math.ceil(in_all), limits.AMOUNT), explores - 1
    search.pawns = min(pawns, ctx.weights.longest_search)
