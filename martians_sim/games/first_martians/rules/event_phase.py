"""The Event phase (E1, E2). Each step returns True when it leaves effects to settle."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import happens, key_of, mix, pick
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import holds, uses_left
from martians_sim.games.first_martians.rules.cards import draw, move_track, queue, set_off
from martians_sim.games.first_martians.rules.codes import Note, Source
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.markers import change
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import Game

RANDOM_TRACK = key_of("random track")


@step
def begin_sol(game: Game, rules: Rules) -> bool:
    """End what has run out, and raise one malfunction track at random."""
    game.sol += 1
    game.chain = game.random_parts = game.job_count = 0
    game.fights = game.wilts = game.missed_portions = 0
    for resource in (hub.OXYGEN, hub.ENERGY):
        game.output[resource] = hub.NONE
        game.tiles_borne[resource] = game.tiles[resource]
    _end_lasting(game, rules)
    block = pick(mix(mix(game.luck, RANDOM_TRACK), game.sol), 3)
    tell(rules, Note.RANDOM_TRACK, block)
    move_track(game, rules, block, 1)
    return game.pending_count > 0


@rule
def _end_lasting(game: Game, rules: Rules) -> None:
    kept = 0
    for slot in range(game.lasting_count):
        lasting = game.lasting[slot]
        if lasting.ends > game.sol:
            game.lasting[kept] = lasting
            kept += 1
            continue
        tell(rules, Note.LASTING_ENDS, lasting.quantity, lasting.amount)
        if lasting.quantity <= q.MARKER + hub.SOLAR_PANEL_2:
            game.lasting_productivity[lasting.quantity - q.MARKER] -= lasting.amount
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
        event = rules.entries[number]
        if (
            (event.sol == 0 or event.sol == game.sol)
            and happens(mix(mix(game.luck, event.key), game.sol), event.chance)
            and uses_left(game, event) > 0
            and holds(game, rules, event, _struck(game, event))
        ):
            rules.journal.uses[number] += 1
            tell(rules, Note.EVENT, number)
            set_off(game, rules, number, _struck(game, event), Source.EVENT)
            return True
    game.cursor = 0
    return False


@rule
def _next_follow_up(game: Game, rules: Rules) -> bool:
    """Close the oldest follow-up that is due, or that a response has averted."""
    for slot in range(game.follow_up_count):
        number, due = game.follow_ups[slot].entry, game.follow_ups[slot].due
        if due <= game.sol:
            game.follow_up_count -= 1
            for later in range(slot, game.follow_up_count):
                game.follow_ups[later] = game.follow_ups[later + 1]
            if due == game.sol:
                entry = rules.entries[number]
                tell(rules, Note.FOLLOW_UP, number)
                queue(game, number, entry.later, _struck(game, entry), Source.EVENT, False)
            return True
    return False


@rule
def _struck(game: Game, event: Entry) -> int:
    return game.first_player if event.seat == hub.NONE else event.seat


@step
def draw_event_card(game: Game, rules: Rules) -> bool:
    draw(game, rules, hub.EVENT_DECK, game.first_player, Source.EVENT)
    return game.pending_count > 0
