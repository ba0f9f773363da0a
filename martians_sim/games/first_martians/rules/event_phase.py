"""The Event phase (E1, E2). Each step returns True when it leaves effects to settle."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import happens, key_of, mix, pick
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.cards import draw, move_track, strike
from martians_sim.games.first_martians.rules.codes import Note, Source, Trait
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.markers import change
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game

RANDOM_TRACK, LATER = key_of("random track"), key_of("later")


@step
def begin_sol(game: Game, rules: Rules) -> bool:
    """Undo the lasting changes that have expired, and raise one malfunction track at random."""
    game.sol += 1
    game.chain = game.random_parts = game.job_count = game.skills_used = 0
    game.fights = game.wilts = game.missed_portions = 0
    for resource in (hub.OXYGEN, hub.ENERGY):
        game.output[resource] = hub.NONE
        game.tiles_this_sol[resource] = game.tiles[resource]
    end_lasting(game, rules, game.sol)
    block = pick(mix(mix(game.luck, RANDOM_TRACK), game.sol), 3)
    tell(rules, Note.RANDOM_TRACK, block)
    move_track(game, rules, block, 1)
    return game.pending_count > 0


@rule
def end_lasting(game: Game, rules: Rules, sol: int) -> None:
    kept = 0
    for slot in range(game.lasting_count):
        lasting = game.lasting[slot]
        if lasting.ends > sol:
            game.lasting[kept] = lasting
            kept += 1
            continue
        tell(rules, Note.LASTING_ENDS, lasting.quantity, lasting.amount)
        about = rules.traits[lasting.quantity]
        if about.trait == Trait.MARKER:
            game.lasting_productivity[about.owner] -= lasting.amount
        else:
            change(game, rules, lasting.quantity, -lasting.amount, lasting.seat)
    game.lasting_count = kept


@step
def next_event(game: Game, rules: Rules) -> bool:
    """Start the next follow-up that is due or, after those, the next of the scenario's events."""
    if _next_follow_up(game, rules):
        return True
    while rules.events.start + game.cursor < rules.events.stop:
        number = rules.events.start + game.cursor
        game.cursor += 1
        if _is_its_sol(game, rules, rules.entries[number]):
            strike(game, rules, number, game.first_player, Source.EVENT)
            if game.pending_count or game.outcome or rules.journal.memo_count:
                return True
    game.cursor = 0
    return False


@rule
def _is_its_sol(game: Game, rules: Rules, event: Entry) -> bool:
    for row in range(event.dates.start, event.dates.stop):
        if rules.bounds[row].low == game.sol:
            return True
    return event.dates.start == event.dates.stop


@rule
def _next_follow_up(game: Game, rules: Rules) -> bool:
    """Close the oldest follow-up that is due, or that a response has averted."""
    for slot in range(game.follow_up_count):
        follow_up = game.follow_ups[slot]
        number, due, seat = follow_up.entry, follow_up.due, follow_up.seat
        if due <= game.sol:
            game.follow_up_count -= 1
            for later in range(slot, game.follow_up_count):
                game.follow_ups[later] = game.follow_ups[later + 1]
            if due == game.sol:
                _follow_up(game, rules, number, game.first_player if seat == hub.NONE else seat)
            return True
    return False


@rule
def _follow_up(game: Game, rules: Rules, number: int, seat: int) -> None:
    entry = rules.entries[number]
    # Two copies of a card that fall due together get separate rolls, by counting those left.
    key = mix(mix(mix(game.luck, LATER), entry.key), game.sol)
    others = 0
    for slot in range(game.follow_up_count):
        others += game.follow_ups[slot].entry == number and game.follow_ups[slot].due == game.sol
    if happens(mix(key, others), entry.later_chance):
        tell(rules, Note.FOLLOW_UP, number)
        if entry.seat != hub.NONE:
            tell(rules, Note.STRIKES, number, seat)
        queue(game, number, entry.later, seat, Source.EVENT)
    else:
        tell(rules, Note.SPARED, number, seat if entry.seat < hub.NONE else hub.NONE)


@step
def draw_event_card(game: Game, rules: Rules) -> bool:
    draw(game, rules, hub.EVENT_DECK, game.first_player, Source.EVENT)
    return game.pending_count > 0
