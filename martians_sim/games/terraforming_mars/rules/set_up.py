"""Dealing, corporations and preludes (TM-2 to TM-4), and the solo game's cities (TM-27)."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules import effects
from martians_sim.games.terraforming_mars.rules.board import AROUND, NAMES, spaces_in
from martians_sim.games.terraforming_mars.rules.cards import STOCK, Card, Step
from martians_sim.games.terraforming_mars.rules.legality import can_resolve
from martians_sim.games.terraforming_mars.rules.phases import buy_cards
from martians_sim.games.terraforming_mars.rules.state import Player
from martians_sim.games.terraforming_mars.rules.table import (
    Deck,
    Offer,
    Table,
    one_from,
    some_from,
)
from martians_sim.games.terraforming_mars.rules.terms import (
    CITY,
    COLOURS,
    GREENERY,
    MC,
    TILE_WORDS,
)


def set_up(table: Table, test_seat: int) -> None:
    if table.book.is_solo:
        place_neutral_cities(table)
    players = table.state.players
    offers = [_deal(table, player.seat, player.seat == test_seat) for player in players]
    kept = [_choose(table, player, offers[player.seat]) for player in players]
    for player in players:
        for prelude in kept[player.seat]:
            play_prelude(table, player, prelude)


def _deal(table: Table, seat: int, is_tested: bool) -> Offer:
    """Deal one player's opening cards. Each test card replaces one that would be drawn."""
    book = table.book
    tested = book.tested_cards if is_tested else ()

    def hand(deck: Deck, size: int, *kinds: str) -> list[Card]:
        given = [card for card in tested if card.kind in kinds]
        return given + deck.draw(size - len(given))

    corporations = hand(table.corporations, 0, "corporation")
    if not corporations:
        is_beginner = seat in book.beginner_seats
        drawn = table.corporations.draw(0 if is_beginner else book.start.corporations)
        corporations = drawn or [book.beginner]
    projects = hand(table.projects, book.start.projects, *COLOURS)
    preludes = hand(table.preludes, book.start.preludes, "prelude")
    table.dealt[seat] += projects + preludes
    return Offer(corporations, projects, preludes)


def _choose(table: Table, player: Player, offer: Offer) -> list[Card]:
    """Found the corporation, take the opening hand, and return the preludes that are kept."""
    strategy, view = table.seat(player)
    corporation = one_from(strategy.corporation(view, offer), offer.corporations, "TM-2")
    others = [card for card in offer.corporations if card is not corporation]
    table.corporations.discards += others
    table.tell(2, "{} founds {}, and turns down {}. [TM-2]", player, corporation, others)
    effects.take(table, player, [Step(STOCK, MC, corporation.start_mc)])
    effects.put_into_play(table, player, corporation)

    count = min(table.book.start.preludes_kept, len(offer.preludes))
    kept = strategy.preludes(view, offer.preludes, count)
    some_from(kept, offer.preludes, range(count, count + 1), "TM-4")
    table.preludes.discards += [card for card in offer.preludes if card not in kept]

    if corporation is table.book.beginner:
        view.hand.extend(offer.projects)
        table.tell(2, "{} keeps {} for nothing. [TM-2]", player, offer.projects)
    else:
        buy_cards(table, player, offer.projects, "TM-2")
    return kept


def play_prelude(table: Table, player: Player, prelude: Card) -> None:
    if can_resolve(table.state, player, prelude):
        table.tell(2, "{} plays the prelude {}. [TM-3]", player, prelude)
        effects.put_into_play(table, player, prelude)
    else:
        table.tell(2, "{} cannot play the prelude {}. [TM-4]", player, prelude)
        table.preludes.discards.append(prelude)
        effects.take(table, player, [Step(STOCK, MC, table.book.rules.unplayable_prelude_mc)])


def place_neutral_cities(table: Table) -> None:
    board = table.state.board
    for direction in (1, -1):
        spaces = list(spaces_in(board.legal(CITY)))[::direction]
        if (city := _count_off(table, CITY, spaces)) is not None:
            free = board.legal(GREENERY)
            _count_off(table, GREENERY, [space for space in AROUND[city] if free >> space & 1])


def _count_off(table: Table, tile: int, spaces: Sequence[int]) -> int | None:
    if not spaces:
        return None
    cards = table.projects.draw(1)
    table.projects.discards += cards
    cost = sum(card.cost for card in cards)
    space = spaces[(max(1, cost) - 1) % len(spaces)]
    table.state.board.put(tile, space)
    words = "A card that costs {} gives the neutral player {} on {}. [TM-27]"
    table.tell(2, words, cost, TILE_WORDS[tile], NAMES[space])
    return space
