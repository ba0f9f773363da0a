"""Changing the map (R8, R9): laying tiles and places, and moving samples."""

from martians_sim.compiled.jit import rule
from martians_sim.compiled.luck import mix
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import farthest_sample, ring_of, sample_slot


@rule
def add_samples(game: Game, slot: int, amount: int) -> None:
    game.map_samples[slot] += amount
    game.samples_by_kind[slot // limits.SPACES] += amount
    game.all_map_samples += amount


@rule
def change_map_samples(game: Game, rules: Rules, amount: int) -> None:
    """New samples lie where the crew last explored. The farthest are the first to be lost."""
    if amount > 0:
        space = game.last_explored if rules.has_map else ring_of(rules, game.explored)
        add_samples(game, sample_slot(0, space), amount)
    for _ in range(-amount):
        add_samples(game, farthest_sample(game, rules), -1)


@rule
def lay_tile(game: Game, rules: Rules, space: int, number: int) -> None:
    """Lay a tile face up, with its samples (R8)."""
    terrain = rules.terrains[number]
    game.terrains[space], game.last_explored = number, space
    game.explored_spaces |= 1 << space
    game.cliffs |= terrain.cliff << space
    for kind in range(rules.sample_kind_count):
        room = limits.AMOUNT - game.all_map_samples
        add_samples(game, sample_slot(kind, space), min(terrain.samples[kind], room))
    flag = rules.entries[terrain.entry].flag
    if flag != hub.NONE:
        game.quantities[flag] = 1


@rule
def unclaimed_spaces(game: Game, rules: Rules) -> int:
    """The unexplored spaces on which players see no place. A hidden one may be on any of them."""
    spaces = rules.all_spaces & ~game.explored_spaces
    for place in range(rules.place_count):
        if game.place_spaces[place] != hub.NONE:
            spaces &= ~(1 << game.place_spaces[place])
    return spaces


@rule
def _random_space(game: Game, rules: Rules, place: int, free: int) -> int:
    """The free space of a place's ring that has the lowest hash (R9)."""
    key, chosen, lowest = mix(game.luck, rules.places[place].key), hub.NONE, 0
    left = free & rules.rings[rules.places[place].ring]
    while left:
        space, left = pop(left)
        if chosen == hub.NONE or mix(key, space) < lowest:
            chosen, lowest = space, mix(key, space)
    return chosen


@rule
def lay_places(game: Game, rules: Rules) -> None:
    """At set-up, give a direction to each place that players see, and turn up the explored."""
    for number in range(rules.place_count):
        place = rules.places[number]
        if game.place_spaces[number] == hub.NONE and not place.hidden:
            free = unclaimed_spaces(game, rules)
            game.place_spaces[number] = _random_space(game, rules, number, free)
        if place.explored and not has(game.explored_spaces, game.place_spaces[number]):
            lay_tile(game, rules, game.place_spaces[number], place.terrain)


@rule
def place_on(game: Game, rules: Rules, space: int) -> int:
    """The place that exploring a space would find, or NONE.

    A hidden place is never stored, so no crew can see it. Its space has the lowest hash of those
    that are free, and that stays the lowest as others are explored.
    """
    free = unclaimed_spaces(game, rules)
    for place in range(rules.place_count):
        lies_on = int(game.place_spaces[place])
        if lies_on == hub.NONE:
            lies_on = _random_space(game, rules, place, free)
            free &= ~(1 << lies_on)
        if lies_on == space:
            return place
    return hub.NONE
