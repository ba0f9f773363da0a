"""Questions about the map (R1 to R4, R7): what lies where, and the trails that lead there.

A set of spaces is a bit mask. A trail is the tiles between the HUB and a job's space, packed five
bits to a tile from the HUB outwards. Each is its space plus 1, so the empty trail is 0.

A scenario without a `[map]` has one space for each ring. They have no tiles, and touch the HUB.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from martians_sim.compiled.jit import rule
from martians_sim.compiled.records import Byte, Int, Long, Real, Record
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.rulebook import Rules, Terrain
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game

_BITS = 5
_STEP = 1e-3  # added for each tile, so that the shorter of two equal trails wins


class Trails(Record):
    """The cheapest trail to each space."""

    tolls: Annotated[list[Real], limits.SPACES]  # set by the caller: the cost of each space
    reached: Int
    costs: Annotated[list[Real], limits.SPACES]
    lengths: Annotated[list[Byte], limits.SPACES]
    to: Annotated[list[Long], limits.SPACES]


def packed(spaces: Sequence[int]) -> int:
    return sum(space + 1 << _BITS * step for step, space in enumerate(spaces))


def unpacked(trail: int) -> Iterator[int]:
    while trail:
        space, trail = first_step(int(trail))
        yield space


@rule
def first_step(trail: int) -> tuple[int, int]:
    """A trail's first space, and the rest of it."""
    return (trail & (1 << _BITS) - 1) - 1, trail >> _BITS


@rule
def nth_step(trail: int, end: int, step: int) -> int:
    """The space of a step, from 0: the trail's tiles, then its end, then NONE."""
    for _ in range(step):
        if not trail:
            return hub.NONE
        trail = first_step(trail)[1]
    return first_step(trail)[0] if trail else end


@rule
def terrain_at(game: Game, rules: Rules, space: int) -> Terrain:
    """The tile on a space. An unexplored one counts as blank."""
    return rules.terrains[game.terrains[space]]


@rule
def icons_at(game: Game, rules: Rules, space: int) -> int:
    """The pawns that going to or through a space adds to a price (R4, R5)."""
    return rules.spaces[space].icons + terrain_at(game, rules, space).pawns


@rule
def icons_along(game: Game, rules: Rules, trail: int, end: int) -> int:
    icons = icons_at(game, rules, end)
    while trail:
        space, trail = first_step(trail)
        icons += icons_at(game, rules, space)
    return icons


@rule
def exits(game: Game, rules: Rules, space: int) -> int:
    """The spaces to which a trail can go on. A cliff closes its tile's outer edge (R7)."""
    row = rules.spaces[space]
    closed = row.outward * has(game.cliffs, space) | row.inward & game.cliffs
    return row.neighbours & ~closed


@rule
def is_trail(game: Game, rules: Rules, trail: int, end: int) -> bool:
    """Whether a trail leads from the HUB to `end`, over explored tiles and none twice (R3)."""
    onward, crossed = int(rules.rings[0]), 0
    while trail:
        space, trail = first_step(trail)
        if space < 0 or not has(onward & game.explored_spaces & ~crossed, space):
            return False
        onward, crossed = exits(game, rules, space), crossed | 1 << space
    return end >= 0 and has(onward & ~crossed, end)


@rule
def find_trails(game: Game, rules: Rules, trails: Trails, passable: int) -> None:
    """Bellman and Ford's shortest paths from the HUB, through the `passable` spaces only."""
    trails.reached = left = rules.rings[0]
    while left:
        space, left = pop(left)
        trails.costs[space], trails.lengths[space], trails.to[space] = trails.tolls[space], 0, 0
    waiting = trails.reached & passable
    while waiting:
        space, waiting = pop(waiting)
        length = trails.lengths[space]
        left = exits(game, rules, space) & ~rules.rings[0] if length < limits.TRAIL else 0
        while left:
            onward, left = pop(left)
            cost = trails.costs[space] + trails.tolls[onward] + _STEP
            if not has(trails.reached, onward) or cost < trails.costs[onward]:
                trails.costs[onward], trails.lengths[onward] = cost, length + 1
                trails.to[onward] = trails.to[space] | space + 1 << _BITS * length
                trails.reached |= 1 << onward
                waiting |= 1 << onward & passable


@rule
def sample_slot(kind: int, space: int) -> int:
    """The index in `Game.map_samples`."""
    return limits.SPACES * kind + space


@rule
def count_at(game: Game, rules: Rules, space: int, sought: int) -> int:
    """How much a space has of what an action seeks: a kind of sample or, after those, a site."""
    if sought < limits.SAMPLE_KINDS:
        return game.map_samples[sample_slot(sought, space)]
    return int(sought in (rules.spaces[space].site, terrain_at(game, rules, space).site))


@rule
def ring_of(rules: Rules, region: int) -> int:
    """Without a `[map]`, the ring that holds the nth region to be explored."""
    return int(region > rules.ring_ends[0]) + int(region > rules.ring_ends[1])


@rule
def nearest_sample(game: Game, nth: int) -> int:
    """Without a `[map]`, the ring that holds the nth nearest sample."""
    near = game.map_samples[0]
    return int(nth > near) + int(nth > near + game.map_samples[1])


@rule
def farthest_sample(game: Game, rules: Rules) -> int:
    """The slot of a sample that lies farthest out, or NONE."""
    for space in range(rules.space_count - 1, -1, -1):
        for kind in range(rules.sample_kind_count):
            if game.map_samples[sample_slot(kind, space)]:
                return sample_slot(kind, space)
    return hub.NONE
