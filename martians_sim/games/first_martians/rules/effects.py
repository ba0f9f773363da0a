"""The one interpreter for the effects of events, cards, tile fronts, actions and objectives."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import key_of, mix
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import can_pay, has, holds, immune, is_running
from martians_sim.games.first_martians.rules.cards import draw, move_track, place_tile, queue
from martians_sim.games.first_martians.rules.codes import Fault, Note
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import add_stress, change, pay, wound
from martians_sim.games.first_martians.rules.rulebook import Amount, Rules
from martians_sim.games.first_martians.rules.state import Game

RANDOM_PART = key_of("random part")


@step
def settle(game: Game, rules: Rules) -> bool:
    """Work off the stack. True if it stopped early: at a choice, or to empty the journal."""
    while game.pending_count and not game.outcome:
        pending = game.pending[game.pending_count - 1]
        if pending.is_choice or rules.journal.memo_count > limits.NOTES // 2:
            return True
        effect = rules.amounts[pending.row]
        pending.row += 1
        if pending.row == pending.stop:
            game.pending_count -= 1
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
    return game.pending[game.pending_count - 1].is_choice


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
    queue(game, choice, rules.entries[choice].effects, seat, pending.source, False)
    return False


@rule
def _resolve(game: Game, rules: Rules, effect: Amount, entry: int, seat: int, source: int) -> None:
    quantity, amount = effect.quantity, effect.amount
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
    else:
        draw(game, rules, amount, seat, source)


@rule
def _change_quantity(
    game: Game, rules: Rules, quantity: int, amount: int, entry: int, seat: int
) -> None:
    is_marker = q.MARKER <= quantity <= q.MARKER + hub.SOLAR_PANEL_2
    is_extra = q.EXTRA_OUTPUT <= quantity < q.COUNTER or quantity == q.EXTRA_PAWNS
    lasts = rules.entries[entry].lasts
    if immune(game, quantity) != hub.NONE:
        tell(rules, Note.DROPPED, immune(game, quantity))
    elif is_marker and lasts:
        game.lasting_productivity[quantity - q.MARKER] += amount
        _undo_later(game, rules, quantity, amount, entry, seat)
    else:
        moved = change(game, rules, quantity, amount, seat)
        if is_extra and lasts:
            _undo_later(game, rules, quantity, moved, entry, seat)


@rule
def _undo_later(
    game: Game, rules: Rules, quantity: int, amount: int, entry: int, seat: int
) -> None:
    ends = game.sol + rules.entries[entry].lasts
    tell(rules, Note.LASTING_BEGINS, quantity, amount, ends - 1)
    if ends > rules.sols:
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
        part = _random_part(game, rules.parts & (~game.broken if broken else game.broken))
    if part != hub.NONE and not is_running(game, part // 4):
        tell(rules, Note.DROPPED, part // 4)
    elif part == hub.NONE or has(game.broken, part) == broken:
        tell(rules, Note.UNCHANGED_PART, part, broken)
    else:
        game.broken ^= 1 << part
        tell(rules, Note.BREAK if broken else Note.REPAIR, part, is_random)


@rule
def _random_part(game: Game, parts: int) -> int:
    """One of `parts` in a running facility. The lowest hash wins, so variants mostly agree."""
    key = mix(mix(mix(game.luck, RANDOM_PART), game.sol), game.random_parts)
    game.random_parts += 1
    chosen, lowest = hub.NONE, 0
    for part in range(hub.PART_COUNT):
        if has(parts, part) and is_running(game, part // 4):
            place = mix(key, part)
            if chosen == hub.NONE or place < lowest:
                chosen, lowest = part, place
    return chosen
