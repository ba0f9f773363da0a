"""The one interpreter for the effects of events, cards, tile fronts, actions and objectives."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import key_of, mix
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    can_pay,
    holds,
    is_immune,
    is_running,
    level,
    stopped,
)
from martians_sim.games.first_martians.rules.cards import draw, move_track, place_tile, strike_one
from martians_sim.games.first_martians.rules.codes import Fault, Note, Trait, Wait
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import add_stress, block, change, pay, wound
from martians_sim.games.first_martians.rules.rulebook import Amount, Rules
from martians_sim.games.first_martians.rules.sets import (
    facility_of,
    flip,
    has,
    has_part,
    part_of,
    pop,
)
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game

RANDOM_PART = key_of("random part")


@step
def settle(game: Game, rules: Rules) -> bool:
    """Resolve queued effects. True if it stopped early: at a choice, or to empty the journal."""
    while game.pending_count and not game.outcome:
        pending = game.pending[game.pending_count - 1]
        if pending.kind == Wait.CHOICES or rules.journal.memo_count > limits.NOTES // 2:
            return True
        row = pending.row
        pending.row += 1
        if pending.row == pending.stop:
            game.pending_count -= 1
        if pending.kind == Wait.SEATS:
            strike_one(game, rules, pending.entry, row, pending.source)
            continue
        effect = rules.amounts[row]
        if effect.quantity != q.DRAW:
            tell(rules, Note.EFFECT_OF, pending.entry)
        _resolve(game, rules, effect, pending.entry, pending.seat, pending.source)
    return False


@rule
def is_open(game: Game, rules: Rules, choice: int, seat: int) -> bool:
    entry = rules.entries[choice]
    return holds(game, rules, entry, seat) and can_pay(game, rules, entry, seat)


@step
def awaits_choice(game: Game, rules: Rules) -> bool:
    return game.pending[game.pending_count - 1].kind == Wait.CHOICES


@step
def take_choice(game: Game, rules: Rules) -> bool:
    """Pay for the choice that the crew named, and queue its effects."""
    pending = game.pending[game.pending_count - 1]
    choice, seat = pending.row + game.answer, pending.seat
    if not (pending.row <= choice < pending.stop and is_open(game, rules, choice, seat)):
        halt(game, Fault.CHOICE_CLOSED, pending.entry)
        return False
    game.pending_count -= 1
    tell(rules, Note.EFFECT_OF, pending.entry)
    tell(rules, Note.CHOICE, choice)
    pay(game, rules, rules.entries[choice], seat)
    queue(game, choice, rules.entries[choice].effects, seat, pending.source)
    return False


@rule
def _resolve(game: Game, rules: Rules, effect: Amount, entry: int, seat: int, source: int) -> None:
    quantity, amount = int(effect.quantity), int(effect.amount)
    if effect.sets:
        amount -= level(game, rules, quantity, seat)
        quantity = q.WOUND if quantity == q.WOUNDS else quantity
        if not amount:
            return
    if quantity == q.STRESS:
        add_stress(game, rules, amount)
    elif q.TRACK <= quantity <= q.TRACK + hub.WORKING:
        move_track(game, rules, quantity - q.TRACK, amount)
    elif quantity < q.COUNT:
        _change_quantity(game, rules, quantity, amount, entry, seat)
    elif quantity <= q.REPAIR:
        set_part(game, rules, amount, quantity == q.BREAK)
    elif quantity <= q.SHUT_DOWN_ENERGY:
        place_tile(game, rules, quantity - q.SHUT_DOWN_OXYGEN, amount)
    elif quantity == q.WOUND:
        wound(game, rules, seat, seat + 1, amount, source)
    elif quantity == q.WOUND_ALL:
        wound(game, rules, 0, rules.astronauts, amount, source)
    elif quantity == q.BLOCK:
        block(game, rules, amount)
    else:
        draw(game, rules, amount, seat, source)


@rule
def _change_quantity(
    game: Game, rules: Rules, quantity: int, amount: int, entry: int, seat: int
) -> None:
    about, lasts = rules.traits[quantity], rules.entries[entry].lasts
    is_extra = q.EXTRA_OUTPUT <= quantity < q.COUNTER or quantity == q.EXTRA_PAWNS
    if is_immune(game, rules, quantity):
        tell(rules, Note.DROPPED, about.owner, has(game.unraised, about.owner))
    elif about.trait == Trait.STANDING:
        _raise_facility(game, rules, about.owner)
    elif about.trait == Trait.MARKER and lasts:
        game.lasting_productivity[about.owner] += amount
        _undo_later(game, rules, quantity, amount, entry, seat)
    else:
        moved = change(game, rules, quantity, amount, seat)
        if is_extra and lasts:
            _undo_later(game, rules, quantity, moved, entry, seat)


@rule
def _raise_facility(game: Game, rules: Rules, facility: int) -> None:
    """Bring a facility into play, with any parts that [start] lists as broken (X1, X2)."""
    tell(rules, Note.RAISED, facility, has(game.unraised, facility))
    for kind in range(hub.KINDS):
        game.broken.of_kind[kind] |= (
            rules.broken_at_start.of_kind[kind] & game.unraised & 1 << facility
        )
    game.unraised &= ~(1 << facility)
    game.quantities[rules.facilities[facility].standing] = 1


@rule
def _undo_later(
    game: Game, rules: Rules, quantity: int, amount: int, entry: int, seat: int
) -> None:
    ends = game.sol + rules.entries[entry].lasts
    tell(rules, Note.LASTING_BEGINS, quantity, amount, ends - 1)
    if ends > rules.sols:
        if rules.traits[quantity].trait != Trait.MARKER:
            slot = q.COUNTER + seat if quantity == q.EXTRA_PAWNS else quantity
            game.outlasting[slot - q.EXTRA_OUTPUT] += amount
        return
    if game.lasting_count == limits.LASTING:
        halt(game, Fault.TOO_MANY_LASTING, entry)
        return
    lasting = game.lasting[game.lasting_count]
    lasting.ends, lasting.quantity, lasting.amount, lasting.seat = ends, quantity, amount, seat
    game.lasting_count += 1


@rule
def set_part(game: Game, rules: Rules, part: int, broken: bool) -> None:
    """Break or repair a part, unless its facility is shut down (P8)."""
    is_random = part == q.RANDOM_PART
    if is_random:
        part = _random_part(game, rules, broken)
    if part != hub.NONE and not is_running(game, facility_of(part)):
        tell(rules, Note.DROPPED, facility_of(part), has(game.unraised, facility_of(part)))
    elif part == hub.NONE or has_part(game.broken, part) == broken:
        tell(rules, Note.UNCHANGED_PART, part, broken)
    else:
        flip(game.broken, part)
        tell(rules, Note.BREAK if broken else Note.REPAIR, part, is_random)


@rule
def _random_part(game: Game, rules: Rules, to_break: bool) -> int:
    """Pick a part of a running facility, by lowest hash so that variants mostly pick the same."""
    key = mix(mix(mix(game.luck, RANDOM_PART), game.sol), game.random_parts)
    game.random_parts += 1
    chosen, lowest = hub.NONE, 0
    for kind in range(hub.KINDS):
        broken = game.broken.of_kind[kind]
        left = (rules.parts.of_kind[kind] & ~broken if to_break else broken) & ~stopped(game)
        while left:
            facility, left = pop(left)
            place = mix(key, part_of(facility, kind))
            if chosen == hub.NONE or place < lowest:
                chosen, lowest = part_of(facility, kind), place
    return chosen
