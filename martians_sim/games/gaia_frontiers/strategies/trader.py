"""Trade ships: whether to build one, and which route to fly."""

from collections.abc import Iterator
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names, trading
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Launch
from martians_sim.games.gaia_frontiers.rules.names import DIPLOMACY, MINE, OWN_MINE, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.player import Player, Ship
from martians_sim.games.gaia_frontiers.rules.ships import ships_left
from martians_sim.games.gaia_frontiers.strategies.funding import EXPECTED_CHARGE
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

GROWTH = 2.5
"""Rivals keep building, so research helps trade more than today's map shows."""
PATIENCE = 0.85
"""What a later trade counts for, beside one that can be made now."""
CAUTION = 0.4
"""The share of a new ship's planned route that it is expected to bring in."""
CLIMB = 0.7
"""The share of its knowledge that a trader expects to put into Diplomacy."""


class Market(NamedTuple):
    """Planets that give the same."""

    host: Player
    target: str
    planets: Region


Purse = list[float]
"""The power that can have been spent by the end of this round, and of each to come."""


class Route(NamedTuple):
    value: float
    stops: list[Hex]
    power: Purse
    """What is left for other ships."""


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
        self._pace = CLIMB * look.worth.income.k / max(1, look.book.research_cost.k)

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
        self, start: Region, first: int, levels: Levels, taken: Region, power: Purse
    ) -> Route:
        """The player's own mines can lure a ship away from better, so it also plans without."""
        route = self._hops(start, first, levels, taken, power)
        home = self._look.player.colonized
        if hexes.region(route.stops[:-1]) & home:
            return max(route, self._hops(start, first, levels, taken | home, power))
        return route

    def _hops(
        self, start: Region, first: int, levels: Levels, taken: Region, power: Purse
    ) -> Route:
        look, value, stops = self._look, 0.0, []
        steps = look.book.ship_range[levels[names.NAVIGATION]]
        for number in range(first, look.last + 1):
            wait = number - look.round
            start = hexes.spread(start, steps, look.lanes)
            near = hexes.spread(start) & ~taken
            for gain, fee, market in self._ranking(self._level(levels, wait), number):
                if (found := near & market.planets) and (not fee or fee <= min(power[wait:])):
                    stops.append(planet := found.bit_length() - 1)
                    start &= hexes.around(planet)
                    taken, value = taken | 1 << planet, value + gain
                    power = _less(power, fee, wait)
                    break
        return Route(value, stops, power)

    def _level(self, levels: Levels, wait: int) -> int:
        """Of Diplomacy, as expected in so many rounds."""
        level = levels[DIPLOMACY]
        return max(level, min(names.TOP_LEVEL - 1, level + int(self._pace * wait)))

    def _purse(self, levels: Levels) -> Purse:
        """A token takes two charges to be spent again."""
        look, player = self._look, self._look.player
        track = look.book.tracks[DIPLOMACY]
        other = look.worth.income.pw + EXPECTED_CHARGE - track[player.levels[DIPLOMACY]].income.pw
        waits = range(look.last - look.round)
        incomes = ((other + track[self._level(levels, wait)].income.pw) / 2 for wait in waits)
        return [*accumulate(incomes, initial=player.bowls[1] / 2 + player.bowls[2])]

    def _fleet_plan(self, levels: Levels) -> Route:
        """The routes of all ships, as one."""
        plan, now = Route(0, [], self._purse(levels)), self._look.round
        for ship in self._fleet:
            plan = self._with_ship(plan, 1 << ship.place, now + (not ship.can_move(now)), levels)
        return plan

    def _with_ship(self, plan: Route, start: Region, first: int, levels: Levels) -> Route:
        route = self._route(start, first, levels, hexes.region(plan.stops), plan.power)
        return Route(plan.value + route.value, plan.stops + route.stops, route.power)

    def _new_ships(self, levels: Levels, plan: Route) -> Iterator[tuple[float, Hex]]:
        """What each further ship would gain or lose, and its first stop."""
        look = self._look
        price = look.worth.cost(look.book.ship_costs[TRADE_SHIP])
        for _ in range(len(self._fleet), look.book.trade_ships[levels[names.ECONOMY]]):
            before, plan = plan, self._with_ship(plan, look.berths(), look.round + 1, levels)
            if plan.stops == before.stops:
                return
            yield CAUTION * (plan.value - before.value) - price, plan.stops[len(before.stops)]

    def prospects(self, levels: Levels) -> float:
        """The gain from the fleet and from the further ships that would pay, with that research."""
        plan = self._fleet_plan(levels)
        gains = (gain for gain, _ in self._new_ships(levels, plan))
        return GROWTH * (plan.value + sum(takewhile(lambda gain: gain > 0, gains)))

    def launches(self) -> Iterator[Option]:
        look, levels = self._look, self._look.player.levels
        if ships_left(look.state, look.player, TRADE_SHIP) <= 0:
            return
        for gain, stop in islice(self._new_ships(levels, self._fleet_plan(levels)), 1):
            place = look.nearest(look.berths(), stop)
            yield Option(gain, look.book.ship_costs[TRADE_SHIP], Launch(TRADE_SHIP, place))

    def flights(self, ship: Ship) -> Iterator[Option]:
        """Each trade in range, and flying on without one, valued with the route that follows."""
        look, levels = self._look, self._look.player.levels
        book, power = look.book, self._purse(levels)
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
                onward = self._route(
                    ends, look.round + 1, levels, 1 << planet, _less(power, fee, 0)
                )
                end = look.nearest(ends, onward.stops[0] if onward.stops else planet)
                yield Option(
                    value + PATIENCE * onward.value, cost, Fly(TRADE_SHIP, ship.place, end, planet)
                )
        onward = self._route(reach, look.round + 1, levels, 0, power)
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


def _less(power: Purse, fee: int, wait: int) -> Purse:
    """After a fee that is paid in so many rounds."""
    return power[:wait] + [each - fee for each in power[wait:]] if fee else power
