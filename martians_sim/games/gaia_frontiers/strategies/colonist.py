"""Colony ships: whether to build one, where to send it, and when to settle."""

from collections.abc import Iterator
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Launch
from martians_sim.games.gaia_frontiers.rules.names import COLONY, COLONY_SHIP
from martians_sim.games.gaia_frontiers.rules.player import Ship
from martians_sim.games.gaia_frontiers.rules.ships import ships_left
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

_LONGEST_VOYAGE = 3
"""In rounds."""


class Site(NamedTuple):
    value: float
    """Of a colony there, after habitability."""
    planet: Hex
    arrival: int
    cost: Goods


class Colonist:
    """Gives each ship in flight a planet of its own, and keeps back what settling will cost."""

    def __init__(self, look: Outlook) -> None:
        self._look, self._fleet = look, look.player.fleet(COLONY_SHIP)
        self._yields: dict[tuple[int, int], float] = {}
        self._sites = self._assign(look.player.levels)
        self.claimed = hexes.region(site.planet for site in self._sites if site)

    def _yield(self, nth: int, number: int) -> float:
        """Of the nth colony from now, from 0, if it is founded in that round."""
        if (nth, number) not in self._yields:
            look = self._look
            income = look.book.next_income(COLONY, len(look.player.colonies) + nth)
            gain = look.worth.of(look.book.buildings[COLONY].gain, number)
            points = look.tile_points(COLONY, number)
            self._yields[nth, number] = look.worth.stream(income, number) + gain + points
        return self._yields[nth, number]

    def _best_site(
        self, start: Region, first: int, levels: Levels, earlier: list[Site | None], owed: Goods
    ) -> Site | None:
        """For a ship that can first move in that round, after the earlier ones have chosen.

        The colony waits until the ore for it, besides what is `owed`, has come in.
        """
        look, best = self._look, None
        player, steps = look.player, look.book.ship_range[levels[names.NAVIGATION]]
        taken = [site for site in earlier if site]
        planets = look.open & ~hexes.region(site.planet for site in taken)
        ore = player.o - owed.o - sum(site.cost.o for site in taken)
        q = player.q - owed.q - sum(site.cost.q for site in taken)
        for arrival in range(first, min(first + _LONGEST_VOYAGE, look.last + 1)):
            start = hexes.spread(start, steps, look.lanes)
            gross = self._yield(len(earlier), arrival)
            if best and gross <= best.value:
                break
            wait = arrival - look.round
            budget = max(0, ore + wait * look.worth.income.o)
            for kind, found in look.by_type(hexes.spread(start) & planets):
                cost = look.habitability(kind, levels)
                if cost.o <= budget and cost.q <= max(0, q):
                    value = gross + look.settling_points(kind, arrival)
                    value -= look.worth.cost(cost, arrival)
                    if value > (best.value if best else 0):
                        best = Site(value, next(hexes.each(found)), arrival, cost)
        return best

    def _assign(self, levels: Levels) -> list[Site | None]:
        sites: list[Site | None] = []
        now = self._look.round
        for ship in self._fleet:
            first = now if ship.can_move(now) else now + 1
            sites.append(self._best_site(1 << ship.place, first, levels, sites, NOTHING))
        return sites

    def reserve(self) -> Goods:
        """What the next incomes will not cover."""
        look, ore, q, due = self._look, 0, 0, 0
        for site in sorted(filter(None, self._sites), key=lambda site: site.arrival):
            due, q = due + site.cost.o, q + site.cost.q
            ore = max(ore, due - (site.arrival - look.round) * look.worth.income.o)
        return Goods(o=ore, q=q)

    def settlements(self) -> Iterator[Option]:
        """Colonies to found now, where that beats what the ship could do later."""
        look = self._look
        for ship, plan in zip(self._fleet, self._sites, strict=True):
            if not ship.can_move(look.round):
                continue
            reach = self._reach(ship)
            later = plan.value if plan and plan.arrival > look.round else 0
            others = self.claimed & ~(1 << plan.planet if plan else 0)
            nth = self._fleet.index(ship)
            for kind, found in look.by_type(hexes.spread(reach) & look.open & ~others):
                planet = next(hexes.each(found))
                end = look.nearest(reach, planet)
                value = self._yield(nth, look.round) + look.settling_points(kind, look.round)
                for aid, cost in look.ways_to_settle(kind):
                    if (gain := value - look.worth.cost(cost) - later) > 0:
                        yield Option(gain, cost, Fly(COLONY_SHIP, ship.place, end, planet, aid))

    def _reach(self, ship: Ship) -> Region:
        look = self._look
        steps = look.book.ship_range[look.player.levels[names.NAVIGATION]]
        return hexes.spread(1 << ship.place, steps, look.lanes)

    def voyages(self) -> Iterator[Fly]:
        """Moves towards planets that cannot be settled yet."""
        look = self._look
        for ship, site in zip(self._fleet, self._sites, strict=True):
            if site and ship.can_move(look.round) and hexes.distance(ship.place, site.planet) > 1:
                yield Fly(COLONY_SHIP, ship.place, look.nearest(self._reach(ship), site.planet))

    def launches(self) -> Iterator[Option]:
        look = self._look
        if ships_left(look.state, look.player, COLONY_SHIP) <= 0 or not (berths := look.berths()):
            return
        cost = look.book.ship_costs[COLONY_SHIP]
        site = self._best_site(berths, look.round + 1, look.player.levels, self._sites, cost)
        if site:
            gain = site.value - look.worth.cost(cost)
            yield Option(gain, cost, Launch(COLONY_SHIP, look.nearest(berths, site.planet)))

    def prospects(self, levels: Levels) -> float:
        """The gain from the ships in flight and one more in each round, with that research."""
        look, sites = self._look, self._assign(levels)
        gain = sum(site.value for site in sites if site)
        cost, berths = look.book.ship_costs[COLONY_SHIP], look.berths()
        left = ships_left(look.state, look.player, COLONY_SHIP)
        for built in range(look.round, min(look.round + left, look.last)):
            owed = NOTHING.plus(cost, built - look.round + 1)
            site = self._best_site(berths, built + 1, levels, sites, owed)
            if not site or site.value <= (price := look.worth.cost(cost, built)):
                break
            gain += site.value - price
            sites.append(site)
        return gain
