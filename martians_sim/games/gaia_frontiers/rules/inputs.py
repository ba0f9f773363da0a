"""What a recorded game did outside these rules (GF-10). It is taken on trust, if it can be."""

from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import (
    Adjust,
    Deed,
    FormFederation,
    Illegal,
    OtherAction,
    PlaceFormer,
    PlaceSpaceStation,
    TakeTile,
)
from martians_sim.games.gaia_frontiers.rules.names import GAIA, TRANSDIM
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.state import State


def other_action(state: State, player: Player, move: OtherAction) -> Deed:
    return lambda: state.note(10, "Takes a main action outside these rules.")


def must_suit_a_former(state: State, planet: Hex) -> None:
    if state.planet_at(planet, 10) not in (GAIA, TRANSDIM):
        raise Illegal(10, f"{hexes.label(planet)} is neither a transdim nor a Gaia planet.")
    if any(hexes.holds(each.colonized | each.formers, planet) for each in state.players):
        raise Illegal(10, f"{hexes.label(planet)} already holds {state.occupant(planet)}.")


def place_former(state: State, player: Player, move: PlaceFormer) -> Deed:
    must_suit_a_former(state, move.planet)

    def deed() -> None:
        player.formers |= 1 << move.planet
        player.spare_formers = max(0, player.spare_formers - 1)
        state.note(10, "Places a Gaia former.")

    return deed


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


def place_space_station(state: State, player: Player, move: PlaceSpaceStation) -> Deed:
    must_suit_a_space_station(state, move.place)

    def deed() -> None:
        player.space_stations |= 1 << move.place
        state.note(10, "Places a space station.")

    return deed


def form_federation(state: State, player: Player, move: FormFederation) -> Deed:
    def deed() -> None:
        player.federations += 1
        state.note(10, "Takes a federation token.")

    return deed


def take_tile(state: State, player: Player, move: TakeTile) -> Deed:
    if move.tile in player.tiles:
        raise Illegal(10, f"{player.name} already holds the {move.tile} tile.")

    def deed() -> None:
        player.tiles.append(move.tile)
        state.note(10, "Takes the {} tile.", move.tile)

    return deed


def adjust(state: State, player: Player, move: Adjust) -> Deed:
    player.must_afford(move.paid, "this", 10)

    def deed() -> None:
        player.pay(move.paid)
        player.score(-move.paid.vp, Source.OTHER)
        tokens = move.paid.t
        for bowl, held in enumerate(player.bowls):  # the lowest bowls give theirs first
            player.bowls[bowl] -= min(held, tokens)
            tokens -= min(held, tokens)
        state.note(10, "Pays {}, and gains {}.", move.paid, player.receive(move.gained))

    return deed
