"""The base economy: what mines and upgrades would gain."""

import math
from collections.abc import Iterator

from martians_sim.games.gaia_frontiers.rules import hexes, names, tiles
from martians_sim.games.gaia_frontiers.rules.building import upgrade_cost
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import BuildMine, Upgrade
from martians_sim.games.gaia_frontiers.rules.names import MINE
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

FOOTHOLD = 0.8
"""Points for each round left, for the reach and the upgrades that a new planet opens."""
NEXT_STEP = 0.4
"""The share that a building is credited with, of the gain from the one that it leads to."""
_MINES_AHEAD = 3


def _yield_of(look: Outlook, building: str) -> float:
    """Of one more, before its cost. One that yields little may lead to one that yields more."""
    book, owned = look.book, len(look.player.sites[building])
    own = look.worth.stream(book.next_income(building, owned))
    after = look.worth.stream(book.next_income(building, owned + 1))
    at_once = look.worth.of(book.buildings[building].gain) + look.tile_points(building, look.round)
    return own + NEXT_STEP * max(0, after - own) + at_once


def _mines_left(look: Outlook) -> int:
    return look.book.buildings[MINE].supply - len(look.player.sites[MINE])


def _mine_yield(look: Outlook) -> float:
    return _yield_of(look, MINE) + FOOTHOLD * (look.last - look.round)


def mines(look: Outlook, claimed: Region) -> Iterator[Option]:
    player, price = look.player, look.book.buildings[MINE].cost
    if _mines_left(look) <= 0 or look.is_out_of_reach(price):
        return
    gross = _mine_yield(look)
    for planets, q, by_booster in _rings(look, claimed):
        for kind, found in look.by_type(planets):
            ways = look.ways_to_settle(kind)
            if by_booster:
                ways = iter([(names.BOOSTER, look.habitability(kind, player.levels))])
            for aid, habitability in ways:
                if look.is_out_of_reach(cost := price.plus(habitability)):
                    continue
                cost = cost._replace(q=cost.q + q)
                gain = gross + look.settling_points(kind, look.round) - look.worth.cost(cost)
                if gain > 0:
                    yield Option(gain, cost, BuildMine(next(hexes.each(found)), aid))


def _rings(look: Outlook, claimed: Region) -> Iterator[tuple[Region, int, bool]]:
    """Open planets, with the QIC that reaching them takes, and whether it takes the booster."""
    player, planets = look.player, look.open & ~claimed
    reached = hexes.spread(player.bases, look.book.reach[player.levels[names.NAVIGATION]])
    yield planets & reached, 0, False
    booster = player.booster
    if booster and booster.reach and not player.has_used_booster:
        yield planets & hexes.spread(reached, booster.reach) & ~reached, 0, True
    for q in range(1, min(player.q, 2) + 1):
        before, reached = reached, hexes.spread(reached, look.book.reach_per_q)
        yield planets & reached & ~before, q, False


def mine_prospects(look: Outlook, levels: Levels) -> float:
    """The gain from the next few mines, with that research."""
    reached = hexes.spread(look.player.bases, look.book.reach[levels[names.NAVIGATION]])
    net = _mine_yield(look) - look.worth.cost(look.book.buildings[MINE].cost)
    gains: list[float] = []
    for kind, found in look.by_type(look.open & reached):
        if (gain := net - look.worth.cost(look.habitability(kind, levels))) > 0:
            gains += [gain] * found.bit_count()
    return sum(sorted(gains, reverse=True)[: max(0, min(_MINES_AHEAD, _mines_left(look)))])


def upgrades(look: Outlook) -> Iterator[Option]:
    player = look.player
    for building, old in names.UPGRADED_FROM.items():
        if player.sites[old]:
            cost, planet = min(_offers(look, building), key=lambda each: look.worth.cost(each[0]))
            if not look.is_out_of_reach(cost):
                gain = _upgrade_yield(look, building) - look.worth.cost(cost)
                yield Option(gain, cost, Upgrade(building, planet))


def _offers(look: Outlook, building: str) -> Iterator[tuple[Goods, Hex]]:
    """A mine that has been traded with comes first, as the others can still be."""
    player = look.player
    sites = player.sites[names.UPGRADED_FROM[building]]
    for planet in sorted(sites, key=lambda site: not hexes.holds(player.traded, site)):
        yield upgrade_cost(look.state, player, building, planet), planet


def _upgrade_yield(look: Outlook, building: str, just_built: int = 0) -> float:
    """Before its cost, and with a share of what the upgrade after it would gain."""
    book, player, old = look.book, look.player, names.UPGRADED_FROM[building]
    if len(player.sites[building]) >= book.buildings[building].supply:
        return -math.inf
    owned = len(player.sites[old]) + just_built
    lost = look.worth.stream(book.next_income(old, owned - 1) if owned else NOTHING)
    if player.booster:
        lost += tiles.points_for(player.booster.passing, old)
    onward = [
        _upgrade_yield(look, later, 1) - look.worth.cost(book.buildings[later].cost)
        for later, before in names.UPGRADED_FROM.items()
        if before == building
    ]
    return _yield_of(look, building) - lost + NEXT_STEP * max([0, *onward])
