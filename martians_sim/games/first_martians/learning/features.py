"""All that a player can see of a game, as inputs for the value network."""

from typing import Annotated

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.records import Byte, Flag, Int, Long, Record, Single
from martians_sim.games.first_martians.rules import board, hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.rules.exploring import unclaimed_spaces
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import count_parts, pop, size
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import exits, terrain_at

_COUNTED = q.WOUNDS - limits.FLAGS  # any quantity after these is a flag
_PLACES = 4  # that get a figure of their own
FIGURES = _COUNTED + 4 * hub.SEATS + 5 * hub.RINGS + limits.SAMPLE_KINDS + _PLACES + 9
MASKS, BITS = 12, 62
BATCH = 2048  # games whose features can be read at once


class Example(Record):
    outcome: Flag  # never set: a step passes over records that have one
    value: Single
    count: Int  # of the figures written so far
    figures: Annotated[list[Byte], FIGURES]
    masks: Annotated[list[Long], MASKS]  # what is only there or not


class Batch(Record):
    count: Int
    examples: Annotated[list[Example], BATCH]


@step
def add_to_batch(game: Game, rules: Rules, batch: Batch) -> bool:
    describe(game, rules, batch.examples[batch.count])
    batch.count += 1
    return True


@rule
def _write(example: Example, figure: int) -> None:
    example.figures[example.count] = max(-127, min(figure, 127))
    example.count += 1


@rule
def describe(game: Game, rules: Rules, example: Example) -> None:
    example.count = 0
    _write(example, game.sol if rules.sols < 128 else game.sol * 127 // rules.sols)
    for quantity in range(_COUNTED):
        span = (rules.highest[quantity] - rules.lowest[quantity]) * (quantity >= q.COUNTER)
        change, about = game.quantities[quantity] - rules.at_start[quantity], rules.traits[quantity]
        if about.trait == Trait.STANDING:  # in one figure with the parts that are left to mend
            broken = count_parts(game.broken, game.broken, 1 << about.owner)
            change = (hub.KINDS + 1) * change - broken
        _write(example, change // (1 + span // 250))
    _describe_crew(game, rules, example)
    for ring in range(hub.RINGS):
        _write(example, game.map_samples[ring])
    for resource in (hub.OXYGEN, hub.ENERGY):
        made = game.extra_output[resource] - rules.at_start[q.EXTRA_OUTPUT + resource]
        left = board.standing_makers(game, rules, resource)
        while left:
            facility, left = pop(left)
            made += board.yield_of(game, rules, facility)
            made -= rules.at_start[rules.facilities[facility].level]
            made -= board.is_broken(game, facility, hub.HARDWARE)
        _write(example, made)
    plants, seedlings = board.crops(game, rules)
    _write(example, board.broken_count(game))
    _write(example, board.tile_count(game))
    _write(example, seedlings + plants - rules.at_start[q.PLANTS])
    _write(example, game.blocked_tokens[hub.FROGGY])
    _write(example, game.blocked_tokens[hub.SCORPIO])
    _write(example, game.follow_up_count)
    _set_masks(game, rules, example)
    _describe_map(game, rules, example)


@rule
def _describe_map(game: Game, rules: Rules, example: Example) -> None:
    """Figures that hold whatever the direction, and masks of what lies where."""
    for kind in range(limits.SAMPLE_KINDS):
        _write(example, game.samples_by_kind[kind])
    free, explored = unclaimed_spaces(game, rules), int(game.explored_spaces)
    hazards, slow, rough, seen = 0, 0, 0, 0
    for space in range(rules.space_count):
        terrain = terrain_at(game, rules, space)
        hazards |= (terrain.passing != hub.NONE) << space
        slow, rough = slow | (terrain.pawns > 0) << space, rough | int(terrain.rough) << space
    in_reach = _in_reach(game, rules, explored)
    direct = _in_reach(game, rules, explored & ~slow, True)
    smooth = _in_reach(game, rules, explored & ~(slow | rough | hazards), True)
    for ring in range(hub.RINGS):
        _write(example, size(free & rules.rings[ring]))
        for spaces in (in_reach, direct, smooth):
            _write(example, size(spaces & ~explored & rules.rings[ring]))
    for place in range(_PLACES):
        space, explores = game.place_spaces[place], 0
        goal = free & rules.rings[rules.places[place].ring] if space == hub.NONE else 1 << space
        known, reached = int(game.explored_spaces), in_reach
        while place < rules.place_count and not goal & known & reached and reached & ~known:
            known |= reached
            reached, explores = _in_reach(game, rules, known), explores + 1
        _write(example, explores)
        seen |= goal * (space != hub.NONE and place < rules.place_count)
    example.masks[10] = int(game.explored_spaces) << limits.SPACES | seen
    example.masks[11] = int(game.cliffs) << limits.SPACES | hazards


@rule
def _in_reach(game: Game, rules: Rules, passable: int, is_straight: bool = False) -> int:
    """The spaces to which a trail leads through these; if straight, with no step sideways."""
    reached, crossed = int(rules.rings[0]), 0
    while reached & passable & ~crossed:
        space = pop(reached & passable & ~crossed)[0]
        sideways = rules.rings[rules.spaces[space].ring] * is_straight
        reached, crossed = reached | exits(game, rules, space) & ~sideways, crossed | 1 << space
    return reached


@rule
def _set_masks(game: Game, rules: Rules, example: Example) -> None:
    masks, broken = example.masks, game.broken.of_kind
    masks[0] = int(broken[0]) << limits.FACILITIES | broken[1]
    masks[1] = int(broken[2]) << limits.FACILITIES | broken[3]
    masks[2], masks[3] = board.tile_places(game), game.objectives_met
    masks[4] = masks[5] = masks[6] = masks[7] = masks[8] = masks[9] = 0
    left = rules.makers[hub.FOOD]
    while left:
        farm, left = pop(left)
        masks[4] = masks[4] << hub.GROWTH_SLOTS | game.seedlings[farm]
    for slot in range(game.follow_up_count):  # hashed, since any card can have one
        entry, due = game.follow_ups[slot].entry, game.follow_ups[slot].due
        masks[5] |= (due > 0) << (2 * entry + (due == game.sol + 1)) % BITS
    for slot in range(limits.LIMITED):
        masks[6 + slot // BITS] |= (game.times_used[slot] > 0) << slot % BITS
    for flag in range(limits.FLAGS):
        masks[8 + flag // BITS] |= (game.quantities[_COUNTED + flag] > 0) << flag % BITS


@rule
def _describe_crew(game: Game, rules: Rules, example: Example) -> None:
    """Wounds from the worst down, since seats are mostly alike, and then in the order of play."""
    first = example.count
    for seat in range(hub.SEATS):
        rank = 0
        for other in range(hub.SEATS):
            mine, theirs = game.wounds[seat], game.wounds[other]
            rank += theirs > mine or (theirs == mine and other < seat)
        example.figures[first + rank] = min(game.wounds[seat], 127)
    example.count += hub.SEATS
    for turn in range(hub.SEATS):
        seat, is_seated = board.next_player(game, rules, turn), turn < rules.astronauts
        _write(example, (game.wounds[seat] - example.figures[first]) * is_seated)
        _write(example, game.tokens[seat] * is_seated)
        _write(example, game.extra_pawns[seat] * is_seated)
