"""What a player can see of a game, as a row of small numbers. Nothing hidden is among them."""

from typing import Annotated

from martians_sim.compiled.jit import rule
from martians_sim.compiled.records import Byte, Flag, Record, Short, Single
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    broken_count,
    crops,
    is_broken,
    next_player,
    standing_makers,
    tile_count,
    yield_of,
)
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, has_part, pop
from martians_sim.games.first_martians.rules.state import Game

_FOLLOW_UP_KINDS, _LIMITED_SEEN, _TILES_SEEN = 32, 16, 16
_QUANTITIES_SEEN = q.COUNTER + limits.COUNTERS
# Figures come first, and after them signs that are only there or not.
FIGURES = _QUANTITIES_SEEN + 4 * hub.SEATS + hub.RINGS + 8
SIGNS = (
    FIGURES
    + hub.KINDS * hub.FACILITY_COUNT
    + 2 * _TILES_SEEN
    + hub.GROWTH_SLOTS
    + limits.OBJECTIVES
)
SIGNS += 2 * _FOLLOW_UP_KINDS + _LIMITED_SEEN


class Moment(Record):
    outcome: Flag  # never set: a step passes over records that have one
    worth: Single
    signs: Annotated[list[Byte], SIGNS]


class Pen(Record):
    """Scratch space for writing a moment."""

    count: Short
    moment: Moment


@rule
def _write(pen: Pen, value: int) -> None:
    pen.moment.signs[pen.count] = max(-127, min(value, 127))
    pen.count += 1


@rule
def _write_bits(pen: Pen, mask: int, count: int) -> None:
    for bit in range(count):
        pen.moment.signs[pen.count + bit] = has(mask, bit)
    pen.count += count


@rule
def describe(game: Game, rules: Rules, pen: Pen) -> None:
    pen.count = 0
    _write(pen, game.sol if rules.sols < 128 else game.sol * 127 // rules.sols)
    for quantity in range(_QUANTITIES_SEEN):
        step = 1 + (rules.highest[quantity] - rules.lowest[quantity]) // 250 * (
            quantity >= q.COUNTER
        )
        change, about = game.quantities[quantity] - rules.at_start[quantity], rules.traits[quantity]
        if about.trait == Trait.STANDING:  # in one figure with the parts that are left to mend
            change = (hub.KINDS + 1) * change - count_parts(
                game.broken, game.broken, 1 << about.owner
            )
        _write(pen, change // step)
    _describe_crew(game, rules, pen)
    for ring in range(hub.RINGS):
        _write(pen, game.map_samples[ring])
    for resource in (hub.OXYGEN, hub.ENERGY):
        made = game.extra_output[resource] - rules.at_start[q.EXTRA_OUTPUT + resource]
        left = standing_makers(game, rules, resource)
        while left:
            facility, left = pop(left)
            made += (
                yield_of(game, rules, facility) - rules.at_start[rules.facilities[facility].level]
            )
            made -= is_broken(game, facility, hub.HARDWARE)
        _write(pen, made)
    plants, seedlings = crops(game, rules)
    _write(pen, broken_count(game))
    _write(pen, tile_count(game))
    _write(pen, seedlings + plants - rules.at_start[q.PLANTS])
    _write(pen, game.blocked_tokens)
    _write(pen, game.follow_up_count)

    for part in range(hub.KINDS * hub.FACILITY_COUNT):
        _write(pen, has_part(game.broken, part))
    for resource in (hub.OXYGEN, hub.ENERGY):
        _write_bits(pen, game.tiles[resource], _TILES_SEEN)
    _write_bits(pen, game.seedlings[hub.FARM], hub.GROWTH_SLOTS)
    _write_bits(pen, game.objectives_met, limits.OBJECTIVES)
    coming = 0
    for slot in range(game.follow_up_count):
        follow_up = game.follow_ups[slot]
        if follow_up.due:
            is_next = follow_up.due == game.sol + 1
            coming |= 1 << 2 * (follow_up.entry % _FOLLOW_UP_KINDS) + is_next
    _write_bits(pen, coming, 2 * _FOLLOW_UP_KINDS)
    for slot in range(_LIMITED_SEEN):
        _write(pen, min(game.times_used[slot], 3))


@rule
def _describe_crew(game: Game, rules: Rules, pen: Pen) -> None:
    """Wounds from the worst down, since seats are mostly alike, and then in the order of play."""
    first = pen.count
    for seat in range(hub.SEATS):
        rank = 0
        for other in range(hub.SEATS):
            mine, theirs = game.wounds[seat], game.wounds[other]
            rank += theirs > mine or (theirs == mine and other < seat)
        pen.moment.signs[first + rank] = min(game.wounds[seat], 127)
    pen.count += hub.SEATS
    for turn in range(hub.SEATS):
        seat, is_seated = next_player(game, rules, turn), turn < rules.astronauts
        _write(pen, (game.wounds[seat] - pen.moment.signs[first]) * is_seated)
        _write(pen, game.tokens[seat] * is_seated)
        _write(pen, game.extra_pawns[seat] * is_seated)
