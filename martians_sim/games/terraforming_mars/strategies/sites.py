"""Where a tile does most good."""

from martians_sim.games.terraforming_mars.rules.board import TOUCHING, spaces_in
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.terms import CITY, GREENERY, OCEAN
from martians_sim.games.terraforming_mars.strategies.market import Market, Prices


def best_site(view: View, market: Market, prices: Prices, tile: int, legal: int) -> int:
    """By its bonus, the oceans beside it, and two kinds of neighbour that matter to this tile."""
    board, me, rules = view.state.board, view.me, market.book.rules
    point, cities = prices.now.vp * rules.city_vp, board.tiles[CITY]
    if tile == CITY:
        hope = min(0.5, 0.1 + 0.08 * prices.outlook.left) * market.style.land
        likes = (board.tiles[GREENERY], point), (board.legal(GREENERY), point * hope)
    elif tile == GREENERY:
        likes = (cities & me.tiles, point), (cities & ~me.tiles, -point * market.spite)
    else:
        likes = (me.beside_tiles, 0.1), (cities & ~me.tiles, point * market.spite / 4)
    (first, first_worth), (second, second_worth) = likes
    oceans, shore, bonuses = board.tiles[OCEAN], rules.ocean_neighbour_mc, prices.sites

    def worth(space: int) -> float:
        around = TOUCHING[space]
        return (
            bonuses[space]
            + shore * (around & oceans).bit_count()
            + first_worth * (around & first).bit_count()
            + second_worth * (around & second).bit_count()
        )

    return max(spaces_in(legal), key=worth)
