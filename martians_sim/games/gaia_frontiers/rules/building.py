"""Mines and upgrades (GF-6)."""

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import BuildMine, Effect, Illegal, Upgrade
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.power import offer_power
from martians_sim.games.gaia_frontiers.rules.settling import habitability, planet_words, settle
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.rules.tiles import score_round_tile


def build_mine(state: State, player: Player, move: BuildMine) -> Effect:
    planet = move.planet
    cost = habitability(state, player, planet, move.aid, 6).plus(
        state.book.buildings[names.MINE].cost
    )
    _must_have_one_left(state, player, names.MINE)
    q = _q_for_reach(state, player, move)
    cost = cost.plus(Goods(q=q))
    player.must_afford(cost, f"this mine, with {q}q for reach," if q else "this mine", 6)

    def effect() -> None:
        player.pay(cost)
        words = "Builds a mine on {} for {}" + (", of which {}q is for reach." if q else ".")
        state.note(6, words, planet_words(state, player, planet), cost, q)
        _receive_gain(state, player, names.MINE)
        settle(state, player, names.MINE, planet, move.aid)

    return effect


def _q_for_reach(state: State, player: Player, move: BuildMine) -> int:
    if hexes.holds(player.formers, move.planet):
        return 0
    if not player.bases:
        raise Illegal(6, f"{player.name} has no planet or space station to reach from.")
    reach = state.book.reach[player.levels[names.NAVIGATION]]
    if move.aid == names.BOOSTER and player.booster:
        reach += player.booster.reach
    beyond = min(hexes.distance(base, move.planet) for base in hexes.each(player.bases)) - reach
    return max(0, -(-beyond // state.book.reach_per_q))


def upgrade_cost(state: State, player: Player, building: str, planet: Hex) -> Goods:
    if building == names.STATION:
        near = hexes.around(planet, state.book.near)
        if any(near & rival.colonized for rival in state.rivals(player)):
            return state.book.near_cost
    return state.book.buildings[building].cost


def upgrade(state: State, player: Player, move: Upgrade) -> Effect:
    building, planet = move.building, move.planet
    state.planet_at(planet, 6)
    old = names.UPGRADED_FROM[building]
    if planet not in player.sites[old]:
        cause = f"{names.an(building)} replaces {names.an(old)} of your own"
        raise Illegal(6, f"{cause}, and {hexes.label(planet)} holds {state.occupant(planet)}.")
    _must_have_one_left(state, player, building)
    cost = upgrade_cost(state, player, building, planet)
    player.must_afford(cost, f"this {building}", 6)

    def effect() -> None:
        player.pay(cost)
        state.put(player, building, planet)
        state.note(6, "Upgrades the {} to {} for {}.", old, names.an(building), cost)
        _receive_gain(state, player, building)
        score_round_tile(state, player, {building: 1})
        offer_power(state, player, planet)

    return effect


def _must_have_one_left(state: State, player: Player, building: str) -> None:
    supply = state.book.buildings[building].supply
    if len(player.sites[building]) >= supply:
        raise Illegal(6, f"{player.name} has no {building} left, of a supply of {supply}.")


def _receive_gain(state: State, player: Player, building: str) -> None:
    if any(gain := state.book.buildings[building].gain):
        state.note(10, "It gives {}.", player.receive(gain))
