"""Decks, Shutdown tiles and malfunction tracks.

Nothing here resolves an effect. A card's effects go on the game's stack, which `effects.settle`
resolves.
"""

from martians_sim.compiled.jit import rule
from martians_sim.compiled.luck import happens, key_of, mix, pick
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import holds, stopped, uses_left
from martians_sim.games.first_martians.rules.codes import Fault, Note, Source, Wait
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import move
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.stack import lengthen_chain, queue
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game

RANDOM_SEAT = key_of("random seat")


@rule
def strike(game: Game, rules: Rules, number: int, usual: int, source: int) -> None:
    """Start an event or a card on the astronaut that it names, or else on the usual one."""
    entry = rules.entries[number]
    if entry.seat == hub.EACH:
        queue(game, number, rules.seats, usual, source, Wait.SEATS)
    else:
        strike_one(game, rules, number, _struck(game, rules, number, usual), source)


@rule
def _struck(game: Game, rules: Rules, number: int, usual: int) -> int:
    entry = rules.entries[number]
    if entry.seat == hub.RANDOM:  # a card may come twice in a sol, and an event cannot
        key = mix(mix(mix(game.luck, RANDOM_SEAT), entry.key), game.sol)
        return pick(mix(key, game.chain * (number >= rules.events.stop)), rules.astronauts)
    if entry.seat not in (hub.MOST_WOUNDED, hub.LEAST_WOUNDED):
        return usual if entry.seat == hub.NONE else entry.seat
    chosen, sign = 0, 1 if entry.seat == hub.MOST_WOUNDED else -1
    for seat in range(rules.astronauts):  # the lowest seat on a tie
        chosen = seat if sign * game.wounds[seat] > sign * game.wounds[chosen] else chosen
    return chosen


@rule
def strike_one(game: Game, rules: Rules, number: int, seat: int, source: int) -> None:
    """Start an entry on one seat. An event that fails its roll or conditions is not logged."""
    entry, is_event = rules.entries[number], rules.events.start <= number < rules.events.stop
    comes = seat != hub.NOBODY and holds(game, rules, entry, seat)
    if is_event:
        key = mix(mix(game.luck, entry.key), game.sol)
        is_rolled = happens(mix(key, seat) if entry.seat == hub.EACH else key, entry.chance)
        if not (comes and is_rolled and uses_left(game, entry) > 0):
            return
        rules.journal.uses[number] += 1
        tell(rules, Note.EVENT, number)
    if entry.seat != hub.NONE:
        tell(rules, Note.STRIKES, number, seat)
    if comes:
        set_off(game, rules, number, seat, source)
    elif seat != hub.NOBODY:
        tell(rules, Note.CARD_IDLE, number)


@rule
def set_off(game: Game, rules: Rules, number: int, seat: int, source: int) -> None:
    """Start an entry: its effects, then its choice, and its follow-up for a later sol (E2)."""
    entry = rules.entries[number]
    if entry.times_slot != hub.NONE:
        game.times_used[entry.times_slot] += 1
    if entry.flag != hub.NONE:
        game.quantities[entry.flag] = 1
    if entry.delay:
        if game.follow_up_count == limits.FOLLOW_UPS:
            halt(game, Fault.TOO_MANY_FOLLOW_UPS, number)
            return
        follow_up = game.follow_ups[game.follow_up_count]
        follow_up.entry, follow_up.due = number, game.sol + entry.delay
        follow_up.seat = hub.NONE if entry.seat == hub.NONE else seat
        game.follow_up_count += 1
        tell(rules, Note.FOLLOW_UP_SET, number, follow_up.due)
    queue(game, number, entry.choices, seat, source, Wait.CHOICES)
    queue(game, number, entry.effects, seat, source)


@rule
def is_drawn(game: Game, card: int) -> bool:
    return has(game.drawn[card >> 6], card & 63)


@rule
def set_drawn(game: Game, card: int, drawn: bool) -> None:
    if is_drawn(game, card) != drawn:
        game.drawn[card >> 6] ^= 1 << (card & 63)


@rule
def take_top(game: Game, rules: Rules, deck: int) -> int:
    """Take the top card, or NONE from an empty deck.

    A deck is ordered by a hash of each card's name, so the others keep their order when a card is
    added or removed, and no order is stored for a crew to see.
    """
    shuffle = mix(mix(game.luck, rules.deck_keys[deck]), game.shuffles[deck])
    top, lowest = hub.NONE, 0
    for card in range(rules.decks[deck].start, rules.decks[deck].stop):
        if not is_drawn(game, card):
            place = mix(shuffle, rules.cards[card].key)
            if top == hub.NONE or place < lowest:
                top, lowest = card, place
    if top != hub.NONE:
        set_drawn(game, top, True)
    return top


@rule
def draw(game: Game, rules: Rules, deck: int, seat: int, source: int) -> None:
    """Draw a card and set it off. An empty deck is reshuffled from its discards (H7)."""
    cards = rules.decks[deck]
    if cards.start == cards.stop:
        return
    card = take_top(game, rules, deck)
    if card == hub.NONE:
        for discard in range(cards.start, cards.stop):
            set_drawn(game, discard, False)
        game.shuffles[deck] += 1
        tell(rules, Note.RESHUFFLE, deck)
        card = take_top(game, rules, deck)

    number = rules.cards[card].entry
    entry = rules.entries[number]
    rules.journal.uses[number] += 1
    tell(rules, Note.CARD, number, deck)
    lengthen_chain(game, number)
    immune = entry.names & stopped(game) & ~(entry.raises & game.unraised)
    if deck <= hub.WORKING and immune:
        tell(rules, Note.CARD_DISCARDED, immune)
    elif not game.outcome:
        strike(game, rules, number, seat, source)


@rule
def move_track(game: Game, rules: Rules, block: int, amount: int) -> None:
    """Move a malfunction track. At 5 it returns to 0 and a card is drawn (H7)."""
    move(game, rules, q.TRACK + block, amount)
    if game.tracks[block] >= hub.CARD_AT:
        game.tracks[block] = 0
        tell(rules, Note.TRACK_FULL, block)
        draw(game, rules, block, game.first_player, Source.EVENT)


@rule
def place_tile(game: Game, rules: Rules, resource: int, facility: int) -> None:
    """Lay a Shutdown tile face down, unless there is one already (P4, P5)."""
    if has(game.unraised, facility):
        tell(rules, Note.DROPPED, facility, True)
        return
    if has(game.tiles[resource], facility):
        tell(rules, Note.TILE_ALREADY, resource, facility)
        return
    game.tiles[resource] |= 1 << facility
    game.fronts[TILE_STRIDE * resource + facility] = take_top(game, rules, hub.TILE_DECK + resource)
    game.tiles_this_sol[resource] |= 1 << facility
    game.all_shutdowns += 1
    tell(rules, Note.TILE, resource, facility)


@rule
def discard_tile(game: Game, place: int) -> None:
    """Take a tile off the board and shuffle it back into its stack (A9)."""
    resource = place // TILE_STRIDE
    game.tiles[resource] &= ~(1 << place % TILE_STRIDE)
    game.face_up &= ~(1 << place)
    if game.fronts[place] != hub.NONE:
        set_drawn(game, game.fronts[place], False)
        game.shuffles[hub.TILE_DECK + resource] += 1
