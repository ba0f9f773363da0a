"""Chooses the space for a tile."""

from martians_sim.games.terraforming_mars.rules.board import TOUCHING, spaces_in
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.terms import CITY, GREENERY, OCEAN
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel, Prices

_MOST_GROWTH = 6
"""Generations beyond this many add no greeneries beside a city."""


def best_site(
    view: View, model: PriceModel, prices: Prices, tile: int, legal: int
) -> tuple[int, float]:
    """The space with the best bonus, oceans and other neighbours, and what those are worth."""
    board, me, rules = view.state.board, view.me, model.book.rules
    point, cities = prices.now.vp * rules.city_vp, board.tiles[CITY]
    theirs, harm = cities & ~me.tiles, point * model.opponent_weight
    if tile == CITY:
        chance = model.weights.growth * min(_MOST_GROWTH, prices.outlook.left + 1)
        neighbours = (board.tiles[GREENERY], point), (board.legal(GREENERY), point * chance)
    elif tile == GREENERY:
        neighbours = (cities & me.tiles, point), (theirs, -harm)
    else:
        neighbours = (me.beside_tiles, 0.1), (theirs, harm / 4)
    (first, first_worth), (second, second_worth) = neighbours
    oceans, ocean_mc, bonuses = board.tiles[OCEAN], rules.ocean_neighbour_mc, prices.sites
    best, most = 0, -float("inf")
    for space in spaces_in(legal):
        around = TOUCHING[space]
        worth = (
            bonuses[space]
            + ocean_mc * (around & oceans).bit_count()
            + first_worth * (around & first).bit_count()
            + second_worth * (around & second).bit_count()
        )
        if worth > most:
            best, most = space, worth
    return best, most
