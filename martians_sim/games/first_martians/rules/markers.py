"""Moving the markers: quantities within their bounds, wounds and stress (H2 to H6)."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    empty_greenhouses,
    level,
    own,
    to_spend,
)
from martians_sim.games.first_martians.rules.codes import Note, Outcome, Source, Trait
from martians_sim.games.first_martians.rules.exploring import change_map_samples
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.stack import lengthen_chain, queue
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
    before, about = level(game, rules, quantity, seat), rules.traits[quantity]
    room = rules.highest[quantity] - before
    if about.trait == Trait.PLANTS:
        room = empty_greenhouses(game, rules, about.owner)
    moved = max(-to_spend(game, rules, quantity, seat), min(amount, room))
    told = own(rules, quantity, seat)
    if quantity < q.STORED_COUNT:
        game.quantities[told] += moved
    elif quantity == q.MAP_SAMPLES:
        change_map_samples(game, rules, moved)
    else:
        by_seat = game.tokens if quantity == q.TOKENS else game.extra_pawns
        by_seat[seat] += moved
        told += q.COUNT * (seat + 1)  # packs the seat into the note, for the replay
    tell(rules, Note.CHANGE, told, amount, before, before + moved)
    return moved


@rule
def block(game: Game, rules: Rules, rover: int) -> None:
    """Put a Blocked token on a rover (A4)."""
    game.blocked_tokens[rover] = min(game.blocked_tokens[rover] + 1, limits.AMOUNT)
    tell(rules, Note.BLOCKED, rover, game.blocked_tokens[rover])


@rule
def pay(game: Game, rules: Rules, entry: Entry, seat: int) -> None:
    for row in range(entry.cost.start, entry.cost.stop):
        change(game, rules, rules.amounts[row].quantity, -rules.amounts[row].amount, seat)


@rule
def wound(game: Game, rules: Rules, first: int, stop: int, amount: int, source: int) -> None:
    """Wound the seats from `first` up to `stop`, or heal them. All are struck before any dies."""
    marks = 0
    dead = hub.NONE
    game.wounded_at |= game.current_space * (amount > 0)
    for seat in range(first, stop):
        before, fatal = game.wounds[seat], rules.wounds_to_die[seat]
        after = max(0, min(before + amount, fatal))
        game.wounds[seat] = after
        game.most_wounds = max(game.most_wounds, after)
        game.closest_call = min(game.closest_call, fatal - after)
        tell(rules, Note.WOUNDS, seat, amount, before, after)
        for reached in range(before + 1, after + 1):
            marks += has(rules.wound_marks[reached], seat) << 8 * seat  # a byte for each seat
        if after == fatal and dead == hub.NONE:
            dead = seat
    if dead != hub.NONE:
        game.outcome = Outcome.DEAD
        game.cause = source
        tell(rules, Note.DEATH, dead)
    elif marks:
        _reach_marks(game, rules, marks)
        if source != Source.STARVATION:  # `go_hungry` queues them after the last portion
            queue_marks(game, rules)


@rule
def _reach_marks(game: Game, rules: Rules, marks: int) -> None:
    """Record the wound marks just reached, and apply their change to morale at once (H5)."""
    count, seats = 0, 0
    for seat in range(rules.astronauts):
        count += marks >> 8 * seat & 255
        seats |= (marks >> 8 * seat & 255 > 0) << seat
    game.marks += marks
    tell(rules, Note.WOUND_MARK, count, seats)
    if rules.mark_morale:
        move(game, rules, q.MORALE, count * rules.mark_morale)


@rule
def queue_marks(game: Game, rules: Rules) -> None:
    """Queue the other effects of the wound marks reached, to resolve in seat order."""
    others, marks = rules.entries[rules.mark].effects, game.marks
    game.marks = 0
    for seat in range(rules.astronauts - 1 if others.start < others.stop else -1, -1, -1):
        for _ in range(marks >> 8 * seat & 255):
            lengthen_chain(game, rules.mark)
            queue(game, rules.mark, others, seat, Source.EVENT)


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
