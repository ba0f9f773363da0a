"""Colony ships: whether to build one, where to send it, and when to settle."""

from collections.abc import Iterator
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Launch, Move
from martians_sim.games.gaia_frontiers.rules.names import COLONY, COLONY_SHIP
from martians_sim.games.gaia_frontiers.rules.ships import ships_left
from martians_sim.games.gaia_frontiers.strategies.turn_view import Levels, Option, TurnView

_LONGEST_VOYAGE = 3
"""The most rounds of flight that a plan considers."""


class Site(NamedTuple):
    value: float
    """The value of a colony there, less the cost of habitability."""
    planet: Hex
    arrival: int
    cost: Goods


class Colonist:
    """Assigns each colony ship a different planet, and reserves the cost of settling it."""

    def __init__(self, view: TurnView) -> None:
        self._view, self._fleet = view, view.player.fleet(COLONY_SHIP)
        self._yields: dict[tuple[int, int], float] = {}
        self._sites = self._assign(view.player.levels)
        self.claimed = hexes.region(site.planet for site in self._sites if site)

    def _yield(self, nth: int, round_: int) -> float:
        """The value of the `nth` further colony (from 0), if it is founded in `round_`."""
        if (nth, round_) not in self._yields:
            view = self._view
            income = view.book.next_income(COLONY, len(view.player.colonies) + nth)
            gain = view.worth.of(view.book.buildings[COLONY].gain, round_)
            points = view.tile_points(COLONY, round_)
            self._yields[nth, round_] = view.worth.of_income(income, round_) + gain + points
        return self._yields[nth, round_]

    def _best_site(
        self, start: Region, first: int, levels: Levels, earlier: list[Site | None], owed: Goods
    ) -> Site | None:
        """The best planet for a ship that first moves in round `first`, or None.

        It avoids the planets of the `earlier` ships. A colony is founded only when income will have
        covered its ore, theirs, and what is `owed`.
        """
        view, best = self._view, None
        player, steps = view.player, view.book.ship_range[levels[names.NAVIGATION]]
        taken = [site for site in earlier if site]
        planets = view.free_planets & ~hexes.region(site.planet for site in taken)
        ore = player.o - owed.o - sum(site.cost.o for site in taken)
        q = player.q - owed.q - sum(site.cost.q for site in taken)
        for arrival in range(first, min(first + _LONGEST_VOYAGE, view.last + 1)):
            start = hexes.spread(start, steps, view.passable)
            gross = self._yield(len(earlier), arrival)
            if best and gross <= best.value:
                break
            wait = arrival - view.round
            budget = max(0, ore + wait * view.worth.income.o)
            for kind, found in view.by_type(hexes.spread(start) & planets):
                cost = view.habitability(kind, levels)
                if cost.o <= budget and cost.q <= max(0, q):
                    value = gross + view.settling_points(kind, arrival)
                    value -= view.worth.cost(cost, arrival)
                    if value > (best.value if best else 0):
                        best = Site(value, next(hexes.each(found)), arrival, cost)
        return best

    def _assign(self, levels: Levels) -> list[Site | None]:
        sites: list[Site | None] = []
        now = self._view.round
        for ship in self._fleet:
            first = now if ship.can_move(now) else now + 1
            sites.append(self._best_site(1 << ship.place, first, levels, sites, NOTHING))
        return sites

    def reserve(self) -> Goods:
        """The ore and QIC to keep for planned colonies, beyond what income will cover."""
        view, ore, q, due = self._view, 0, 0, 0
        for site in sorted(filter(None, self._sites), key=lambda site: site.arrival):
            due, q = due + site.cost.o, q + site.cost.q
            ore = max(ore, due - (site.arrival - view.round) * view.worth.income.o)
        return Goods(o=ore, q=q)

    def settlements(self) -> Iterator[Option]:
        """The colonies that can be founded now and beat the ship's plan for later."""
        view = self._view
        for nth, (ship, plan) in enumerate(zip(self._fleet, self._sites, strict=True)):
            if not ship.can_move(view.round):
                continue
            reach = view.in_range(ship)
            later = plan.value if plan and plan.arrival > view.round else 0
            others = self.claimed & ~(1 << plan.planet if plan else 0)
            for kind, found in view.by_type(hexes.spread(reach) & view.free_planets & ~others):
                planet = next(hexes.each(found))
                end = view.nearest(reach, planet)
                value = self._yield(nth, view.round) + view.settling_points(kind, view.round)
                for aid, cost in view.ways_to_settle(kind):
                    if (gain := value - view.worth.cost(cost) - later) > 0:
                        yield Option(gain, cost, Fly(COLONY_SHIP, ship.place, end, planet, aid))

    def voyage(self) -> list[Move] | None:
        """A turn that brings a ship closer to the planet assigned to it, if one can."""
        view = self._view
        for ship, site in zip(self._fleet, self._sites, strict=True):
            if site and ship.can_move(view.round) and hexes.distance(ship.place, site.planet) > 1:
                end = view.nearest(view.in_range(ship), site.planet)
                return [Fly(COLONY_SHIP, ship.place, end)]
        return None

    def launches(self) -> Iterator[Option]:
        view = self._view
        if ships_left(view.state, view.player, COLONY_SHIP) <= 0 or not (
            launch_hexes := view.launch_hexes()
        ):
            return
        cost = view.book.ship_costs[COLONY_SHIP]
        site = self._best_site(launch_hexes, view.round + 1, view.player.levels, self._sites, cost)
        if site:
            gain = site.value - view.worth.cost(cost)
            yield Option(gain, cost, Launch(COLONY_SHIP, view.nearest(launch_hexes, site.planet)))

    def prospects(self, levels: Levels) -> float:
        """The gain from the current ships and one more each round, at these research levels."""
        view, sites = self._view, self._assign(levels)
        gain = sum(site.value for site in sites if site)
        cost, launch_hexes = view.book.ship_costs[COLONY_SHIP], view.launch_hexes()
        left = ships_left(view.state, view.player, COLONY_SHIP)
        for built in range(view.round, min(view.round + left, view.last)):
            owed = NOTHING.plus(cost, built - view.round + 1)
            site = self._best_site(launch_hexes, built + 1, levels, sites, owed)
            if not site or site.value <= (price := view.worth.cost(cost, built)):
                break
            gain += site.value - price
            sites.append(site)
        return gain
