"""Recorded moves whose rules are not modelled (GF-10). Only their possibility is checked."""

from martians_sim.games.gaia_frontiers.rules import hexes, moves
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Effect, Illegal
from martians_sim.games.gaia_frontiers.rules.names import GAIA, TRANSDIM
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.state import State


def other_action(state: State, player: Player, move: moves.OtherAction) -> Effect:
    return lambda: state.note(10, "Takes a main action outside these rules.")


def must_suit_a_former(state: State, planet: Hex) -> None:
    if state.planet_at(planet, 10) not in (GAIA, TRANSDIM):
        raise Illegal(10, f"{hexes.label(planet)} is neither a transdim nor a Gaia planet.")
    if any(hexes.holds(each.colonized | each.formers, planet) for each in state.players):
        raise Illegal(10, f"{hexes.label(planet)} already holds {state.occupant(planet)}.")


def place_former(state: State, player: Player, move: moves.PlaceFormer) -> Effect:
    must_suit_a_former(state, move.planet)

    def effect() -> None:
        player.formers |= 1 << move.planet
        player.spare_formers = max(0, player.spare_formers - 1)
        state.note(10, "Places a Gaia former.")

    return effect


def finish_gaia_forming(state: State) -> None:
    for player in state.players:
        for planet in hexes.each(player.formers & state.of_type[TRANSDIM]):
            state.planets[planet] = GAIA
            state.of_type[TRANSDIM] ^= 1 << planet
            state.of_type[GAIA] |= 1 << planet
            state.note(10, "{} becomes a Gaia planet.", hexes.label(planet))


def must_suit_a_space_station(state: State, place: Hex) -> None:
    state.must_be_on_map(place)
    if place in state.planets or any(hexes.holds(p.space_stations, place) for p in state.players):
        raise Illegal(10, f"{hexes.label(place)} already holds a planet or a space station.")


def place_space_station(state: State, player: Player, move: moves.PlaceSpaceStation) -> Effect:
    must_suit_a_space_station(state, move.place)

    def effect() -> None:
        player.space_stations |= 1 << move.place
        state.note(10, "Places a space station.")

    return effect


def form_federation(state: State, player: Player, move: moves.FormFederation) -> Effect:
    def effect() -> None:
        player.federations += 1
        state.note(10, "Takes a federation token.")

    return effect


def take_tile(state: State, player: Player, move: moves.TakeTile) -> Effect:
    if move.tile in player.tiles:
        raise Illegal(10, f"{player.name} already holds the {move.tile} tile.")

    def effect() -> None:
        player.tiles.append(move.tile)
        state.note(10, "Takes the {} tile.", move.tile)

    return effect


def adjust(state: State, player: Player, move: moves.Adjust) -> Effect:
    player.must_afford(move.paid, "this", 10)

    def effect() -> None:
        player.pay(move.paid)
        player.score(-move.paid.vp, Source.OTHER)
        tokens = move.paid.t
        for bowl, held in enumerate(player.bowls):  # the lowest bowls give theirs first
            player.bowls[bowl] -= min(held, tokens)
            tokens -= min(held, tokens)
        state.note(10, "Pays {}, and gains {}.", move.paid, player.receive(move.gained))

    return effect
