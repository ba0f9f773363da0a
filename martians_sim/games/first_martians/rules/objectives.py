"""Tests objectives and losses, and measures progress towards the objectives."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import holds, level, own, stopped
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import count_parts, has, pop, size
from martians_sim.games.first_martians.rules.state import Game


@rule
def _tested_seats(game: Game, rules: Rules, entry: Entry) -> tuple[int, int]:
    """The range of seats, as (start, stop), for which an entry's conditions are tested."""
    if entry.seat in (hub.EACH, hub.ANY):
        return 0, rules.astronauts
    seat = game.first_player if entry.seat == hub.NONE else entry.seat
    return seat, seat + (seat != hub.NOBODY)


@rule
def seat_meeting(game: Game, rules: Rules, entry: Entry) -> int:
    """The seat that meets an objective or a loss, or NONE. For "each", the first player's."""
    first, stop = _tested_seats(game, rules, entry)
    for seat in range(first, stop):
        if holds(game, rules, entry, seat) != (entry.seat == hub.EACH):
            return hub.NONE if entry.seat == hub.EACH else seat
    return game.first_player if entry.seat == hub.EACH else hub.NONE


@rule
def progress(game: Game, rules: Rules, objective: int) -> float:
    """How far an objective has come since set-up, from 0 to 1."""
    if has(game.objectives_met, objective):
        return 1.0
    entry, total, best = rules.entries[rules.objectives.start + objective], 0.0, 0.0
    first, stop = _tested_seats(game, rules, entry)
    for seat in range(first, stop):
        done = _progress_of(game, rules, entry, seat)
        total, best = total + done, max(best, done)
    return total / rules.astronauts if entry.seat == hub.EACH else best


@rule
def _progress_of(game: Game, rules: Rules, entry: Entry, seat: int) -> float:
    """The mean progress of an entry's conditions, of which its best alternative is one."""
    done, count = _sum_progress(game, rules, entry, seat)
    best = 0.0
    for alternative in range(entry.any_of.start, entry.any_of.stop):
        some, of = _sum_progress(game, rules, rules.entries[alternative], seat)
        best = max(best, some / max(1, of))
    return (done + best) / max(1, count + (entry.any_of.start < entry.any_of.stop))


@rule
def _sum_progress(game: Game, rules: Rules, entry: Entry, seat: int) -> tuple[float, int]:
    """The sum over its conditions of the share of the gap at set-up that is closed; their count."""
    count, done = 0, 0.0
    if entry.needs_facilities:
        count = count_parts(entry.needs_parts, rules.parts) + size(entry.needs_running)
        done += count - size(entry.needs_running & stopped(game))
        done -= count_parts(entry.needs_parts, game.broken)
        done -= count_parts(entry.needs_parts, rules.parts, game.unraised)
        done += count_parts(entry.needs_broken, game.broken)
        count += count_parts(entry.needs_broken, rules.parts)
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        now = level(game, rules, bound.quantity, seat)
        start = rules.at_start[own(rules, bound.quantity, seat)]
        gap = max(0, bound.low - now, now - bound.high)
        first_gap = max(bound.low - start, start - bound.high)
        done += 1 - gap / max(first_gap if first_gap > 0 else gap + 1, gap)
        count += 1
    return done, count


@rule
def best_route(game: Game, rules: Rules) -> tuple[int, float]:
    """The route with the highest mean progress of its objectives, and that mean.

    A route that has missed a deadline counts only if all have.
    """
    best, highest, top_rank = 0, 0.0, -1.0
    for route in range(rules.route_count):
        total, left = 0.0, rules.routes[route]
        while left:
            objective, left = pop(left)
            total += progress(game, rules, objective)
        total /= max(1, size(rules.routes[route]))
        rank = total + 2 * (not rules.routes[route] & game.objectives_missed)
        if rank > top_rank:
            best, highest, top_rank = route, total, rank
    return best, highest


@rule
def mission_progress(game: Game, rules: Rules) -> float:
    """Along the best route or, with no mandatory objective, the share of sols played."""
    return best_route(game, rules)[1] if rules.mandatory else game.sol / rules.sols
