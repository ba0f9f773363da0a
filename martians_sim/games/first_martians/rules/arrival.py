"""From one mission of a campaign to the next (K4, K6), once what is carried has been copied."""

from martians_sim.compiled.jit import rule, step, step_for_all
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import empty_greenhouses
from martians_sim.games.first_martians.rules.cards import is_drawn, set_drawn
from martians_sim.games.first_martians.rules.codes import Source
from martians_sim.games.first_martians.rules.event_phase import end_lasting
from martians_sim.games.first_martians.rules.exploring import add_samples, unclaimed_spaces
from martians_sim.games.first_martians.rules.objectives import seat_meeting
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop, size
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import sample_slot


@step_for_all
def leave(game: Game, rules: Rules) -> bool:
    """End the temporary changes, and put the places that players have seen among the tiles."""
    end_lasting(game, rules, 2 * limits.SOLS)
    for quantity in range(q.EXTRA_OUTPUT, q.COUNTER):
        game.quantities[quantity] -= game.outlasting[quantity - q.EXTRA_OUTPUT]
    for seat in range(hub.SEATS):
        game.extra_pawns[seat] -= game.outlasting[q.COUNTER - q.EXTRA_OUTPUT + seat]
    for place in range(rules.place_count):
        if game.place_spaces[place] != hub.NONE:
            game.terrains[game.place_spaces[place]] = rules.places[place].terrain
    return False


@step
def queue_between(game: Game, rules: Rules) -> bool:
    """The effects between two missions are the only event of the rules that hold there."""
    game.chain = game.random_parts = 0
    queue(game, rules.events.start, rules.entries[rules.events.start].effects, 0, Source.EVENT)
    return True


@step
def is_due(game: Game, rules: Rules) -> bool:
    """Whether the conditions of mission number `answer` hold. They are listed as losses."""
    return seat_meeting(game, rules, rules.entries[rules.losses.start + game.answer]) != hub.NONE


@step
def arrive(game: Game, rules: Rules) -> bool:
    """Bring what is carried within this mission's ranges."""
    for quantity in range(q.STORED_COUNT):
        level = min(game.quantities[quantity], rules.highest[quantity])
        game.quantities[quantity] = max(level, rules.lowest[quantity])
    game.stress = min(game.stress, rules.fight_at - 1)
    for block in range(len(game.tracks)):
        game.tracks[block] = min(game.tracks[block], hub.CARD_AT - 1)
    game.most_wounds, game.closest_call = 0, limits.TRACK
    for seat in range(rules.astronauts):
        game.wounds[seat] = min(game.wounds[seat], rules.wounds_to_die[seat] - 1)
        game.most_wounds = max(game.most_wounds, game.wounds[seat])
        game.closest_call = min(game.closest_call, rules.wounds_to_die[seat] - game.wounds[seat])
    _fit_facilities(game, rules)
    if rules.has_map:
        _find_places(game, rules)
        _make_room(game, rules)
        _take_laid_tiles(game, rules)
    _count_samples(game)
    return False


@rule
def _fit_facilities(game: Game, rules: Rules) -> None:
    """A facility that the mission starts with stands, whatever was carried."""
    for facility in range(hub.FACILITY_COUNT, rules.facility_count):
        stands = rules.facilities[facility].standing
        game.quantities[stands] = max(game.quantities[stands], rules.at_start[stands])
        game.unraised &= ~(int(game.quantities[stands]) << facility)
    for kind in range(hub.KINDS):
        game.broken.of_kind[kind] &= rules.parts.of_kind[kind] & ~game.unraised
    for resource in (hub.OXYGEN, hub.ENERGY):
        game.tiles[resource] &= rules.users[resource] & ~game.unraised
    left = rules.makers[hub.FOOD]
    while left:
        farm, left = pop(left)
        while game.seedlings[farm] and empty_greenhouses(game, rules, farm) < 0:
            game.seedlings[farm] = pop(game.seedlings[farm])[1]
        game.quantities[rules.facilities[farm].level] += min(
            0, empty_greenhouses(game, rules, farm)
        )


@rule
def _find_places(game: Game, rules: Rules) -> None:
    """A place that is on the map stays where it is. Any other is laid over what is there."""
    taken, found = 0, 0
    for place in range(rules.place_count):
        left = rules.all_spaces & ~taken
        while left:
            space, left = pop(left)
            if game.terrains[space] == rules.places[place].terrain:
                game.place_spaces[place], left = space, 0
                taken, found = taken | 1 << space, found | 1 << place
    for place in range(rules.place_count):
        space = game.place_spaces[place]
        if space != hub.NONE and not has(found, place):
            if has(taken, space):
                game.place_spaces[place] = hub.NONE
            else:
                _clear(game, space)


@rule
def _make_room(game: Game, rules: Rules) -> None:
    """Take tiles off a ring that has too few unexplored spaces for the places still to come."""
    for ring in range(hub.RINGS):
        waiting, left = 0, rules.rings[ring] & game.explored_spaces
        for place in range(rules.place_count):
            if game.place_spaces[place] != hub.NONE:
                left &= ~(1 << game.place_spaces[place])
            else:
                waiting += rules.places[place].ring == ring
        while waiting > size(unclaimed_spaces(game, rules) & rules.rings[ring]):
            space, left = pop(left)
            _clear(game, space)


@rule
def _clear(game: Game, space: int) -> None:
    game.explored_spaces &= ~(1 << space)
    for kind in range(limits.SAMPLE_KINDS):
        game.map_samples[sample_slot(kind, space)] = 0


@rule
def _take_laid_tiles(game: Game, rules: Rules) -> None:
    """Each face-up tile is out of its stack, and counts as found."""
    game.cliffs = 0
    is_covered = not has(game.explored_spaces, game.last_explored)
    if is_covered:  # the tile that was laid last is gone, so another takes new samples
        game.last_explored = 0
    for space in range(rules.space_count):
        if not has(game.explored_spaces, space):
            game.terrains[space] = hub.BLANK_TILE
            continue
        if is_covered:
            game.last_explored = space
        terrain = rules.terrains[game.terrains[space]]
        game.cliffs |= terrain.cliff << space
        if rules.entries[terrain.entry].flag != hub.NONE:
            game.quantities[rules.entries[terrain.entry].flag] = 1
        stack = rules.decks[rules.spaces[space].stack]
        for card in range(stack.start, stack.stop):
            if rules.cards[card].entry == terrain.entry and not is_drawn(game, card):
                set_drawn(game, card, True)
                break


@rule
def _count_samples(game: Game) -> None:
    game.all_map_samples = 0
    for kind in range(limits.SAMPLE_KINDS):
        game.samples_by_kind[kind] = 0
    for slot in range(len(game.map_samples)):
        lying, game.map_samples[slot] = game.map_samples[slot], 0
        add_samples(game, slot, min(lying, limits.AMOUNT - game.all_map_samples))
