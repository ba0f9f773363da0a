"""Trade ships: whether to build one, and which route to fly."""

from collections.abc import Iterator
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names, trading
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Launch
from martians_sim.games.gaia_frontiers.rules.names import DIPLOMACY, MINE, OWN_MINE, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.player import Player, Ship
from martians_sim.games.gaia_frontiers.strategies.funding import EXPECTED_CHARGE
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

GROWTH = 2.0
"""Rivals keep building, so research helps trade more than today's map shows."""
PATIENCE = 0.85
"""What a later trade counts for, beside one that can be made now."""
CAUTION = 0.6
"""The share of a new ship's planned route that it is expected to bring in."""


class Market(NamedTuple):
    """Planets that give the same."""

    host: Player
    target: str
    planets: Region


class Route(NamedTuple):
    value: float
    stops: list[Hex]


class Trader:
    """Plans routes stop by stop, each time to the best planet in range that the power allows."""

    def __init__(self, look: Outlook) -> None:
        self._look, player = look, look.player
        self._fleet = player.fleet(TRADE_SHIP)
        groups = [(player, OWN_MINE, player.sites[MINE])]
        for rival in look.state.rivals(player):
            groups += [(rival, building, sites) for building, sites in rival.sites.items()]
        self._markets = [
            Market(host, target, planets)
            for host, target, sites in groups
            if sites
            and (planets := hexes.region(sites) & ~player.traded)
            and (target != MINE or len(player.posts) < look.book.post_supply)
        ]
        self._ranked: dict[tuple[int, int], list[tuple[float, int, Market]]] = {}

    def _ranking(self, diplomacy: int, number: int) -> list[tuple[float, int, Market]]:
        """The markets worth a trade in that round, each with its value and power, best first."""
        if (diplomacy, number) not in self._ranked:
            fee = self._look.book.trade_cost[diplomacy]
            self._ranked[diplomacy, number] = sorted(
                (
                    (value, 0 if market.target == OWN_MINE else fee, market)
                    for market in self._markets
                    if (value := self._value(market, diplomacy, number)) > 0
                ),
                key=lambda each: -each[0],
            )
        return self._ranked[diplomacy, number]

    def _value(self, market: Market, diplomacy: int, number: int) -> float:
        look = self._look
        book, worth, player = look.book, look.worth, look.player
        goods = trading.reward(look.state, player, market.host, market.target, diplomacy)
        if number == look.round:
            room = book.caps.plus(player.stock, -1)
            goods = Goods(
                min(goods.c, room.c), min(goods.o, room.o), min(goods.k, room.k), *goods[3:]
            )
        value = worth.of(goods, number)
        if market.target == OWN_MINE:
            return value
        if market.target == MINE:
            value += worth.stream(book.post_income, number) - worth.cost(book.post_cost, number)
        if names.TRADE_TILE in player.tiles:
            value += worth.of(book.trade_tile, number)
        return value - worth.cost(Goods(pw=book.trade_cost[diplomacy]), number)

    def _route(
        self, start: Region, first: int, levels: Levels, taken: Region, ships: int, spent: int = 0
    ) -> Route:
        """For one of so many ships that share the player's power, less what it has `spent`."""
        look, value, stops = self._look, 0.0, []
        book, player, diplomacy = look.book, look.player, levels[DIPLOMACY]
        steps, track = book.ship_range[levels[names.NAVIGATION]], book.tracks[DIPLOMACY]
        income = look.worth.income.pw + EXPECTED_CHARGE
        income += track[diplomacy].income.pw - track[player.levels[DIPLOMACY]].income.pw
        charged = player.bowls[1] + 2 * player.bowls[2]
        for number in range(first, look.last + 1):
            start = hexes.spread(start, steps, look.lanes)
            near = hexes.spread(start) & ~taken
            power = (charged + income * (number - look.round)) / 2 / ships - spent
            for gain, fee, market in self._ranking(diplomacy, number):
                if (found := near & market.planets) and (not fee or fee <= power):
                    stops.append(planet := found.bit_length() - 1)
                    start &= hexes.around(planet)
                    taken, spent, value = taken | 1 << planet, spent + fee, value + gain
                    break
        return Route(value, stops)

    def _routes(self, levels: Levels, berths: Region = 0) -> list[Route]:
        """Of the fleet and, given berths, of one more ship."""
        now = self._look.round
        starts = [(1 << ship.place, now + (not ship.can_move(now))) for ship in self._fleet]
        starts += [(berths, now + 1)] * bool(berths)
        routes, taken = [], 0
        for start, first in starts:
            routes.append(self._route(start, first, levels, taken, len(starts)))
            taken |= hexes.region(routes[-1].stops)
        return routes

    def _new_ship(self, levels: Levels, without: float) -> tuple[float, Hex] | None:
        """What one more ship would gain or lose, and its first stop."""
        look = self._look
        has_room = len(self._fleet) < look.book.trade_ships[levels[names.ECONOMY]]
        if not (has_room and look.round < look.last and (berths := look.berths())):
            return None
        routes = self._routes(levels, berths)
        gain = CAUTION * (sum(route.value for route in routes) - without)
        gain -= look.worth.cost(look.book.ship_costs[TRADE_SHIP])
        return (gain, routes[-1].stops[0]) if routes[-1].stops else None

    def prospects(self, levels: Levels) -> float:
        """The gain from the fleet and from one more ship, with that research."""
        value = sum(route.value for route in self._routes(levels))
        new = self._new_ship(levels, value)
        return GROWTH * (value + max(0, new[0]) if new else value)

    def launches(self) -> Iterator[Option]:
        look, levels = self._look, self._look.player.levels
        if len(self._fleet) >= look.book.trade_ships[levels[names.ECONOMY]]:
            return
        if new := self._new_ship(levels, sum(route.value for route in self._routes(levels))):
            gain, stop = new
            place = look.nearest(look.berths(), stop)
            yield Option(gain, look.book.ship_costs[TRADE_SHIP], Launch(TRADE_SHIP, place))

    def flights(self, ship: Ship) -> Iterator[Option]:
        """Each trade in range, and flying on without one, valued with the route that follows."""
        look, levels = self._look, self._look.player.levels
        book, ships = look.book, len(self._fleet)
        reach = hexes.spread(1 << ship.place, book.ship_range[levels[names.NAVIGATION]], look.lanes)
        near = hexes.spread(reach)
        for value, fee, market in self._ranking(levels[DIPLOMACY], look.round):
            cost = Goods(pw=fee)
            if market.target == MINE:
                goods = trading.reward(
                    look.state, look.player, market.host, MINE, levels[DIPLOMACY]
                )
                cost = cost.plus(self._unmet(book.post_cost, goods))
            for planet in hexes.each(near & market.planets):
                ends = reach & hexes.around(planet)
                onward = self._route(ends, look.round + 1, levels, 1 << planet, ships, fee)
                end = look.nearest(ends, onward.stops[0] if onward.stops else planet)
                yield Option(
                    value + PATIENCE * onward.value, cost, Fly(TRADE_SHIP, ship.place, end, planet)
                )
        onward = self._route(reach, look.round + 1, levels, 0, ships)
        if onward.stops:
            end = look.nearest(reach, onward.stops[0])
            yield Option(PATIENCE * onward.value, Goods(), Fly(TRADE_SHIP, ship.place, end))

    def reserve(self) -> Goods:
        """The power for each ship's next trade."""
        look = self._look
        ships = sum(look.round < look.last or ship.can_move(look.round) for ship in self._fleet)
        return Goods(pw=ships * look.book.trade_cost[look.player.levels[DIPLOMACY]])

    def _unmet(self, cost: Goods, reward: Goods) -> Goods:
        """What must be in hand before the trade. No reward helps with a cost above the cap."""
        if not self._look.book.is_payable(cost):
            return cost
        return Goods(*(max(0, due - gained) for due, gained in zip(cost, reward, strict=True)))
