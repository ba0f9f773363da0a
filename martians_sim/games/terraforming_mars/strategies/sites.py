"""Chooses the space for a tile."""

from martians_sim.games.terraforming_mars.rules.board import TOUCHING, spaces_in
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.terms import CITY, GREENERY, OCEAN
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel, Prices


def best_site(view: View, price_model: PriceModel, prices: Prices, tile: int, legal: int) -> int:
    """The space with the best bonus, adjacent oceans, and other neighbours that suit the tile."""
    board, me, rules = view.state.board, view.me, price_model.book.rules
    point, cities = prices.now.vp * rules.city_vp, board.tiles[CITY]
    theirs, harm = cities & ~me.tiles, point * price_model.opponent_weight
    if tile == CITY:
        chance = min(0.5, 0.1 + 0.08 * prices.outlook.left) * price_model.style.tile_weight
        neighbours = (board.tiles[GREENERY], point), (board.legal(GREENERY), point * chance)
    elif tile == GREENERY:
        neighbours = (cities & me.tiles, point), (theirs, -harm)
    else:
        neighbours = (me.beside_tiles, 0.1), (theirs, harm / 4)
    (first, first_worth), (second, second_worth) = neighbours
    oceans, ocean_mc, bonuses = board.tiles[OCEAN], rules.ocean_neighbour_mc, prices.sites

    def worth(space: int) -> float:
        around = TOUCHING[space]
        return (
            bonuses[space]
            + ocean_mc * (around & oceans).bit_count()
            + first_worth * (around & first).bit_count()
            + second_worth * (around & second).bit_count()
        )

    return max(spaces_in(legal), key=worth)
