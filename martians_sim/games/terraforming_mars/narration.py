"""The summaries in a replay: the state after each generation, and the final map."""

from collections.abc import Iterable, Iterator
from typing import Any

from martians_sim.games.contest.deal import Places
from martians_sim.games.terraforming_mars.rules.board import PLACES, ROWS, SPACE_AT, spaces_in
from martians_sim.games.terraforming_mars.rules.cards import Card
from martians_sim.games.terraforming_mars.rules.state import State, View
from martians_sim.games.terraforming_mars.rules.table import Table
from martians_sim.games.terraforming_mars.rules.terms import (
    COLOURS,
    LEVEL_WORDS,
    OCEAN,
    OCEANS,
    PARAMETERS,
    RESOURCE_WORDS,
    RESOURCES,
    THINGS,
)
from martians_sim.words import counted, listed

MAP_KEY = (
    "C city, G greenery, S special tile, each with its owner's seat or n for neutral; ~~ ocean"
)


def record_state(table: Table, generation: int) -> None:
    if not table.game_log:
        return
    state = table.state
    levels = (words.format(level) for words, level in zip(LEVEL_WORDS, state.levels, strict=True))
    table.tell(1, "Mars: {}.", ", ".join(levels))
    for view in table.views:
        table.tell(1, "{}", _holdings(view))
    table.game_log.record_state(
        generation,
        _pieces(table),
        **dict(zip(PARAMETERS, state.levels, strict=True)),
        players=[_facts(view) for view in table.views],
        milestones={name: owner.seat + 1 for name, owner in state.milestones.items()},
        awards=list(state.awards),
    )


def tell_ending(table: Table) -> None:
    if not table.game_log:
        return
    state = table.state
    table.tell(0, "")
    table.tell(0, "The map ({})", MAP_KEY)
    for line in drawn_map(state):
        table.tell(1, "{}", line)
    if not state.is_terraformed:
        rule = "TM-26" if state.book.is_solo else "TM-28"
        table.tell(0, "The last generation ends {}. [{}]", shortfall(state), rule)


def shortfall(state: State) -> str:
    """What terraforming still lacks, such as `2 temperature steps and 1 ocean short`."""
    nouns = ("temperature step", "oxygen step", "ocean")
    gaps = [counted(left, noun) for p, noun in enumerate(nouns) if (left := state.steps_left(p))]
    return f"{listed(gaps)} short"


def drawn_map(state: State) -> Iterator[str]:
    for row, length in enumerate(ROWS, 1):
        marks = (_mark(state, SPACE_AT[row, i]) for i in range(1, length + 1))
        yield f"{row}  {'  ' * (max(ROWS) - length)}{'  '.join(marks)}".rstrip()


def _mark(state: State, space: int) -> str:
    tile = next((tile for tile, mask in state.board.tiles.items() if mask >> space & 1), None)
    if tile is None or tile == OCEAN:
        return "~~" if tile else ". "
    owner = next((each.seat + 1 for each in state.players if each.tiles >> space & 1), "n")
    return f"{THINGS[tile][0].upper()}{owner}"


def _holdings(view: View) -> str:
    me = view.me
    figures = zip(me.stock, RESOURCE_WORDS, me.production, strict=True)
    resources = ", ".join(f"{stock} {word} ({made:+})" for stock, word, made in figures)
    return f"{me}: TR {me.tr}, {resources}, {counted(len(view.hand), 'card')} in hand."


def _facts(view: View) -> dict[str, Any]:
    me, tiles = view.me, view.state.board.tiles
    return {
        "tr": me.tr,
        "stock": dict(zip(RESOURCES, me.stock, strict=True)),
        "production": dict(zip(RESOURCES, me.production, strict=True)),
        "resources": [[each.card.name, each.resources] for each in me.holders],
        "tiles": {
            THINGS[tile]: [list(PLACES[space]) for space in spaces_in(mask & me.tiles)]
            for tile, mask in tiles.items()
            if tile != OCEAN
        },
    }


def _names(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def _pieces(table: Table) -> dict[str, Places]:
    state, pieces = table.state, {}
    for name, deck, kinds in (
        ("projects", table.projects, COLOURS),
        ("preludes", table.preludes, ("prelude",)),
        ("corporations", table.corporations, ("corporation",)),
    ):
        places = {"deck": _names(deck.pile), "discards": _names(deck.discards)}
        for view in table.views:
            played = (each.card for each in view.me.played if each.card.kind in kinds)
            places[f"table {view.me.seat + 1}"] = _names(played)
            if deck is table.projects:
                places[f"hand {view.me.seat + 1}"] = _names(view.hand)
        pieces[name] = places
    oceans = {"supply": state.steps_left(OCEANS), "map": state.board.tiles[OCEAN].bit_count()}
    return {**pieces, "oceans": oceans}
