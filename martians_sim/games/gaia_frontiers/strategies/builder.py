"""Values the mines and upgrades that a player could build."""

import math
from collections.abc import Iterator
from operator import itemgetter

from martians_sim.games.gaia_frontiers.rules import hexes, names, tiles
from martians_sim.games.gaia_frontiers.rules.building import upgrade_cost
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import BuildMine, Upgrade
from martians_sim.games.gaia_frontiers.rules.names import MINE
from martians_sim.games.gaia_frontiers.strategies.turn_view import Levels, Option, TurnView

_MINES_AHEAD = 3


def _yield_of(view: TurnView, building: str) -> float:
    """The value of one more such building before its cost, with a share of the one after."""
    book, owned = view.book, len(view.player.sites[building])
    own = view.worth.of_income(book.next_income(building, owned))
    after = view.worth.of_income(book.next_income(building, owned + 1))
    at_once = view.worth.of(book.buildings[building].gain) + view.tile_points(building, view.round)
    return own + view.weights.follow_up * max(0, after - own) + at_once


def _gain_by_waiting(view: TurnView, building: str) -> float:
    """For the points that the next round's tile would give beyond this round's."""
    if view.round == view.last:
        return 0
    more = view.tile_points(building, view.round + 1) - view.tile_points(building, view.round)
    return view.weights.next_tile * max(0, more)


def _mines_left(view: TurnView) -> int:
    return view.book.buildings[MINE].supply - len(view.player.sites[MINE])


def _mine_yield(view: TurnView) -> float:
    return _yield_of(view, MINE) + view.weights.new_planet * (view.last - view.round)


def mines(view: TurnView, claimed: Region, to_trade: float) -> Iterator[Option]:
    """`to_trade` is the value of having a mine that the player has not yet traded with."""
    player, price = view.player, view.book.buildings[MINE].cost
    if _mines_left(view) <= 0 or view.lacks_ore_for(price):
        return
    gross = _mine_yield(view) + to_trade
    for planets, q, by_booster in _planets_by_reach(view, claimed):
        for kind, found in view.by_type(planets):
            ways = view.ways_to_settle(kind)
            if by_booster:
                ways = iter([(names.BOOSTER, view.habitability(kind, player.levels))])
            for aid, habitability in ways:
                if view.lacks_ore_for(cost := price.plus(habitability)):
                    continue
                cost = cost._replace(q=cost.q + q)
                gain = gross + view.settling_points(kind, view.round) - view.worth.cost(cost)
                if gain > 0:
                    yield Option(gain, cost, BuildMine(next(hexes.each(found)), aid))


def _planets_by_reach(view: TurnView, claimed: Region) -> Iterator[tuple[Region, int, bool]]:
    """Yield (free planets, QIC needed to reach them, whether the booster is needed)."""
    player, planets = view.player, view.free_planets & ~claimed
    reached = hexes.spread(player.bases, view.book.reach[player.levels[names.NAVIGATION]])
    yield planets & reached, 0, False
    booster = player.booster
    if booster and booster.reach and not player.has_used_booster:
        yield planets & hexes.spread(reached, booster.reach) & ~reached, 0, True
    for q in range(1, min(player.q, 2) + 1):
        before, reached = reached, hexes.spread(reached, view.book.reach_per_q)
        yield planets & reached & ~before, q, False


def mine_prospects(view: TurnView, levels: Levels) -> float:
    """The gain from the next few mines, if the player had these research levels."""
    reached = hexes.spread(view.player.bases, view.book.reach[levels[names.NAVIGATION]])
    net = _mine_yield(view) - view.worth.cost(view.book.buildings[MINE].cost)
    gains: list[float] = []
    for kind, found in view.by_type(view.free_planets & reached):
        if (gain := net - view.worth.cost(view.habitability(kind, levels))) > 0:
            gains += [gain] * found.bit_count()
    return sum(sorted(gains, reverse=True)[: max(0, min(_MINES_AHEAD, _mines_left(view)))])


def upgrades(view: TurnView, to_trade: float) -> Iterator[Option]:
    player = view.player
    for building, old in names.UPGRADED_FROM.items():
        if player.sites[old]:
            sites = _upgrade_sites(view, building)
            untraded = ~player.traded if old == MINE else 0
            loss, cost, planet = min(
                (
                    (view.worth.cost(cost) + to_trade * hexes.holds(untraded, site), cost, site)
                    for cost, site in sites
                ),
                key=itemgetter(0),
            )
            if not view.lacks_ore_for(cost):
                gain = _upgrade_yield(view, building) - loss - _gain_by_waiting(view, building)
                yield Option(gain, cost, Upgrade(building, planet))


def _upgrade_sites(view: TurnView, building: str) -> Iterator[tuple[Goods, Hex]]:
    """Yield (cost, site). Sites already traded with come first, to keep the rest for trade."""
    player = view.player
    sites = player.sites[names.UPGRADED_FROM[building]]
    for planet in sorted(sites, key=lambda site: not hexes.holds(player.traded, site)):
        yield upgrade_cost(view.state, player, building, planet), planet


def _upgrade_yield(view: TurnView, building: str, just_built: int = 0) -> float:
    """An upgrade's value before its cost, with a share of the next upgrade's gain."""
    book, player, old = view.book, view.player, names.UPGRADED_FROM[building]
    if len(player.sites[building]) >= book.buildings[building].supply:
        return -math.inf
    owned = len(player.sites[old]) + just_built
    lost = view.worth.of_income(book.next_income(old, owned - 1) if owned else NOTHING)
    if player.booster:
        lost += tiles.points_for(player.booster.passing, old)
    onward = [
        _upgrade_yield(view, later, 1) - view.worth.cost(book.buildings[later].cost)
        for later, before in names.UPGRADED_FROM.items()
        if before == building
    ]
    share = view.weights.follow_up if view.round < view.last else view.weights.last_follow_up
    return _yield_of(view, building) - lost + share * max([0, *onward])
