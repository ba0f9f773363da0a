"""Moving the markers: quantities within their bounds, wounds and stress (H2 to H6)."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    empty_greenhouses,
    level,
    ring_of,
    to_spend,
)
from martians_sim.games.first_martians.rules.codes import Note, Outcome, Source
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def move(game: Game, rules: Rules, quantity: int, amount: int) -> int:
    """Add to a quantity that has fixed bounds and one marker. Return how far it moved."""
    before = game.quantities[quantity]
    after = max(rules.lowest[quantity], min(before + amount, rules.highest[quantity]))
    game.quantities[quantity] = after
    tell(rules, Note.CHANGE, quantity, amount, before, after)
    return after - before


@rule
def change(game: Game, rules: Rules, quantity: int, amount: int, seat: int) -> int:
    """Add to any quantity, stopping at its bounds. Return how far it moved."""
    before = level(game, quantity, seat)
    room = empty_greenhouses(game) if quantity == q.PLANTS else rules.highest[quantity] - before
    moved = max(-to_spend(game, rules, quantity, seat), min(amount, room))
    told = quantity
    if quantity < q.STORED_COUNT:
        game.quantities[quantity] += moved
    elif quantity == q.MAP_SAMPLES:
        _change_map_samples(game, rules, moved)
    else:
        by_seat = game.tokens if quantity == q.TOKENS else game.extra_pawns
        by_seat[seat] += moved
        told += q.COUNT * (seat + 1)
    tell(rules, Note.CHANGE, told, amount, before, before + moved)
    return moved


@rule
def _change_map_samples(game: Game, rules: Rules, amount: int) -> None:
    """New samples lie in the ring last explored. The farthest are the first to be lost."""
    if amount > 0:
        game.map_samples[ring_of(rules, game.explored)] += amount
        return
    for ring in range(hub.RINGS - 1, -1, -1):
        lost = min(-amount, game.map_samples[ring])
        game.map_samples[ring] -= lost
        amount += lost


@rule
def pay(game: Game, rules: Rules, entry: Entry, seat: int) -> None:
    for row in range(entry.cost.start, entry.cost.stop):
        change(game, rules, rules.amounts[row].quantity, -rules.amounts[row].amount, seat)


@rule
def wound(game: Game, rules: Rules, first: int, stop: int, amount: int, source: int) -> None:
    """Wound the seats from `first` up to `stop`, or heal them. All are struck before any dies."""
    marks = 0
    dead = hub.NONE
    for seat in range(first, stop):
        before = game.wounds[seat]
        after = max(0, min(before + amount, rules.wounds_to_die))
        game.wounds[seat] = after
        game.most_wounds = max(game.most_wounds, after)
        tell(rules, Note.WOUNDS, seat, amount, before, after)
        for reached in range(before + 1, after + 1):
            marks += rules.is_wound_mark[reached]
        if after == rules.wounds_to_die and dead == hub.NONE:
            dead = seat
    if dead != hub.NONE:
        game.outcome = Outcome.DEAD
        game.cause = source
        tell(rules, Note.DEATH, dead)
    elif marks:
        tell(rules, Note.WOUND_MARK, marks)
        move(game, rules, q.MORALE, -marks)


@rule
def add_stress(game: Game, rules: Rules, amount: int) -> None:
    """Move the Stress marker. A fight resets it, and the excess is lost (H6)."""
    move(game, rules, q.STRESS, amount)
    if game.stress >= rules.fight_at:
        game.fights = min(game.fights + 1, limits.AMOUNT)
        tell(rules, Note.FIGHT, rules.fight_at)
        wound(game, rules, 0, rules.astronauts, 1, Source.FIGHT)
        if not game.outcome:
            tell(rules, Note.FIGHT_ENDS)
            move(game, rules, q.MORALE, -1)
            move(game, rules, q.STRESS, -game.stress)
