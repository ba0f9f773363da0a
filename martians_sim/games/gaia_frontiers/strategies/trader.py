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
from martians_sim.games.gaia_frontiers.strategies.turn_view import Levels, Option, TurnView

_TRADES_AHEAD = 2


class Market(NamedTuple):
    """A group of planets whose trades give the same reward."""

    host: Player
    target: str
    planets: Region


Budget = list[float]
"""For this round and each later one, the total power that can be spent by its end."""


class Route(NamedTuple):
    value: float
    stops: list[Hex]
    power: Budget
    """The power that is left for other ships."""
    rich: float
    """The part of `value` by which its trades exceed a usual one."""


def trade_value(view: TurnView, host: Player, target: str, diplomacy: int, round_: int) -> float:
    book, worth, player = view.book, view.worth, view.player
    goods = trading.reward(view.state, player, host, target, diplomacy)
    if round_ == view.round:
        room = book.caps.plus(player.stock, -1)
        goods = Goods(min(goods.c, room.c), min(goods.o, room.o), min(goods.k, room.k), *goods[3:])
    value = worth.of(goods, round_)
    if target == OWN_MINE:
        return value
    if target == MINE:
        value += worth.of_income(book.post_income, round_) - worth.cost(book.post_cost, round_)
    if names.TRADE_TILE in player.tiles:
        value += worth.of(book.trade_tile, round_)
    return value - worth.cost(Goods(pw=book.trade_cost[diplomacy]), round_)


class Richness(NamedTuple):
    """By how much the best trades to come exceed a usual one, at any level of Diplomacy in reach.

    A rich trade is worth playing for before there is a ship: by settling near a rival, by keeping
    power for its fee, or by building a mine to trade with.
    """

    own_mine: float = 0
    rival: float = 0
    fee: int = 0
    """The power that the trade with a rival costs."""

    @classmethod
    def of(cls, view: TurnView) -> "Richness":
        player, usual = view.player, view.weights.usual_trade
        round_, rivals = min(view.last, max(2, view.round + 1)), view.state.rivals(player)
        level = player.levels[DIPLOMACY]
        later = max(level, min(names.TOP_LEVEL - 1, level + (view.last - view.round) // 2))
        hosts = {
            target: rival
            for rival in rivals
            for target, sites in rival.sites.items()
            if hexes.region(sites) & ~player.traded or not view.round
        }
        offers = [
            (trade_value(view, host, target, each, round_), each)
            for target, host in hosts.items()
            for each in {level, later}
        ]
        best, level = max(offers, default=(0, level))
        own = trade_value(view, player, OWN_MINE, later, round_)
        return cls(max(0, own - usual), max(0, best - usual), view.book.trade_cost[level])


class Trader:
    """Plans routes greedily: each stop is the best planet in range whose fee can be paid."""

    def __init__(self, view: TurnView) -> None:
        self._view, player = view, view.player
        self._fleet = player.fleet(TRADE_SHIP)
        groups = [(player, OWN_MINE, player.sites[MINE])]
        for rival in view.state.rivals(player):
            groups += [(rival, building, sites) for building, sites in rival.sites.items()]
        self._markets = [
            Market(host, target, planets)
            for host, target, sites in groups
            if sites
            and (planets := hexes.region(sites) & ~player.traded)
            and (target != MINE or len(player.posts) < view.book.post_supply)
        ]
        self._ranked: dict[tuple[int, int], list[tuple[float, int, Market]]] = {}
        knowledge = view.weights.diplomacy_share * view.worth.income.k
        self._levels_per_round = knowledge / max(1, view.book.research_cost.k)

    def _ranking(self, diplomacy: int, round_: int) -> list[tuple[float, int, Market]]:
        """The (value, fee, market) of each profitable trade in that round, best first."""
        if (diplomacy, round_) not in self._ranked:
            view, fee = self._view, self._view.book.trade_cost[diplomacy]
            self._ranked[diplomacy, round_] = sorted(
                (
                    (value, 0 if each.target == OWN_MINE else fee, each)
                    for each in self._markets
                    if (value := trade_value(view, each.host, each.target, diplomacy, round_)) > 0
                ),
                key=lambda each: -each[0],
            )
        return self._ranked[diplomacy, round_]

    def _route(
        self, start: Region, first: int, levels: Levels, taken: Region, power: Budget
    ) -> Route:
        """A greedy route. Lesser trades can lead it astray, so routes without them are tried."""
        route = self._greedy_route(start, first, levels, taken, power, 0)
        home, view = self._view.player.colonized, self._view
        if hexes.region(route.stops[:-1]) & home:
            route = max(route, self._greedy_route(start, first, levels, taken | home, power, 0))
        if first <= view.last:
            best = self._ranking(self._level(levels, view.last - view.round), first)[:1]
            if best and (least := best[0][0] / 2) > view.weights.usual_trade:
                route = max(route, self._greedy_route(start, first, levels, taken, power, least))
        return route

    def _greedy_route(
        self, start: Region, first: int, levels: Levels, taken: Region, power: Budget, least: float
    ) -> Route:
        view, value, stops, rich = self._view, 0.0, [], 0.0
        steps = view.book.ship_range[levels[names.NAVIGATION]]
        for round_ in range(first, view.last + 1):
            wait = round_ - view.round
            start = hexes.spread(start, steps, view.passable)
            near = hexes.spread(start) & ~taken
            for gain, fee, market in self._ranking(self._level(levels, wait), round_):
                if gain < least and round_ < view.last:
                    break
                if (found := near & market.planets) and (not fee or fee <= min(power[wait:])):
                    stops.append(planet := found.bit_length() - 1)
                    start &= hexes.around(planet)
                    taken, value = taken | 1 << planet, value + gain
                    rich += max(0, gain - view.weights.usual_trade)
                    power = _after_fee(power, fee, wait)
                    break
        return Route(value, stops, power, rich)

    def _level(self, levels: Levels, wait: int) -> int:
        """The Diplomacy level that the player expects to have in `wait` rounds."""
        level = levels[DIPLOMACY]
        return max(level, min(names.TOP_LEVEL - 1, level + int(self._levels_per_round * wait)))

    def _power_budget(self, levels: Levels) -> Budget:
        """Forecast spendable power. Charges are halved, as a token needs two to be spent."""
        view, player = self._view, self._view.player
        track = view.book.tracks[DIPLOMACY]
        other = view.worth.income.pw + EXPECTED_CHARGE - track[player.levels[DIPLOMACY]].income.pw
        waits = range(view.last - view.round)
        incomes = ((other + track[self._level(levels, wait)].income.pw) / 2 for wait in waits)
        return [*accumulate(incomes, initial=player.bowls[1] / 2 + player.bowls[2])]

    def _fleet_plan(self, levels: Levels) -> Route:
        """The routes of all the player's trade ships, joined into one."""
        plan, now = Route(0, [], self._power_budget(levels), 0), self._view.round
        for ship in self._fleet:
            plan = self._with_ship(plan, 1 << ship.place, now + (not ship.can_move(now)), levels)
        return plan

    def _with_ship(self, plan: Route, start: Region, first: int, levels: Levels) -> Route:
        route = self._route(start, first, levels, hexes.region(plan.stops), plan.power)
        return Route(
            plan.value + route.value, plan.stops + route.stops, route.power, plan.rich + route.rich
        )

    def _new_ships(self, levels: Levels, plan: Route) -> Iterator[tuple[float, Hex]]:
        """Yield the net gain and the first stop of each further ship."""
        view = self._view
        price = view.worth.cost(view.book.ship_costs[TRADE_SHIP])
        for _ in range(len(self._fleet), view.book.trade_ships[levels[names.ECONOMY]]):
            before, plan = plan, self._with_ship(plan, view.launch_hexes(), view.round + 1, levels)
            if plan.stops == before.stops:
                return
            earned = view.weights.route_share * (plan.value - before.value)
            earned += view.weights.rich_route * (plan.rich - before.rich)
            yield earned - price, plan.stops[len(before.stops)]

    def prospects(self, levels: Levels) -> float:
        """The gain from current ships and profitable new ones, at these research levels."""
        plan = self._fleet_plan(levels)
        gains = (gain for gain, _ in self._new_ships(levels, plan))
        return self._view.weights.map_growth * (
            plan.value + sum(takewhile(lambda gain: gain > 0, gains))
        )

    def launches(self) -> Iterator[Option]:
        view, levels = self._view, self._view.player.levels
        if ships_left(view.state, view.player, TRADE_SHIP) <= 0:
            return
        for gain, stop in islice(self._new_ships(levels, self._fleet_plan(levels)), 1):
            place = view.nearest(view.launch_hexes(), stop)
            yield Option(gain, view.book.ship_costs[TRADE_SHIP], Launch(TRADE_SHIP, place))

    def flights(self, ship: Ship) -> Iterator[Option]:
        """Each trade in range, and a move with no trade, valued with the route after it."""
        view, levels = self._view, self._view.player.levels
        book, power = view.book, self._power_budget(levels)
        reach = view.in_range(ship)
        near = hexes.spread(reach)
        for value, fee, market in self._ranking(levels[DIPLOMACY], view.round):
            cost = Goods(pw=fee)
            if market.target == MINE:
                goods = trading.reward(
                    view.state, view.player, market.host, MINE, levels[DIPLOMACY]
                )
                cost = cost.plus(self._unpaid(book.post_cost, goods))
            for planet in hexes.each(near & market.planets):
                ends = reach & hexes.around(planet)
                onward = self._route(
                    ends, view.round + 1, levels, 1 << planet, _after_fee(power, fee, 0)
                )
                end = view.nearest(ends, onward.stops[0] if onward.stops else planet)
                yield Option(
                    value + view.weights.later_trade * onward.value,
                    cost,
                    Fly(TRADE_SHIP, ship.place, end, planet),
                )
        onward = self._route(reach, view.round + 1, levels, 0, power)
        if onward.stops:
            end = view.nearest(reach, onward.stops[0])
            yield Option(
                view.weights.later_trade * onward.value, Goods(), Fly(TRADE_SHIP, ship.place, end)
            )

    def reserve(self, rich: Richness) -> Goods:
        """The power to keep for each ship's next trade, and for a rich one without a ship."""
        view = self._view
        ships = sum(view.round < view.last or ship.can_move(view.round) for ship in self._fleet)
        fees = ships * view.book.trade_cost[view.player.levels[DIPLOMACY]]
        if view.weights.rich_power * rich.rival > view.worth.cost(Goods(pw=rich.fee)):
            fees = max(fees, rich.fee * min(view.last - view.round, _TRADES_AHEAD))
        return Goods(pw=fees)

    def _unpaid(self, cost: Goods, reward: Goods) -> Goods:
        """The part of a cost that the reward leaves unpaid: all of it, if it exceeds a cap."""
        if not self._view.book.is_payable(cost):
            return cost
        return Goods(*(max(0, due - gained) for due, gained in zip(cost, reward, strict=True)))


def _after_fee(power: Budget, fee: int, wait: int) -> Budget:
    """The budget that remains after paying a fee in `wait` rounds."""
    return power[:wait] + [each - fee for each in power[wait:]] if fee else power
