"""The facts about a position that the parts of the planner share during one turn."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names, tiles
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Move
from martians_sim.games.gaia_frontiers.rules.player import Player, Ship
from martians_sim.games.gaia_frontiers.rules.settling import planet_counts, steps_between
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.worth import Worth

Levels = Mapping[str, int]
"""Research levels by track: the player's own, or ones that it is considering."""


class Option(NamedTuple):
    gain: float
    """The move's value in points, less its cost."""
    cost: Goods
    move: Move


class TurnView:
    def __init__(self, state: State, player: Player, worth: Worth) -> None:
        self.state, self.player, self.worth, self.book = state, player, worth, state.book
        self.weights = worth.weights
        self.round, self.last = state.round, state.book.rounds
        self.passable = state.passable()
        self.free_planets = state.area & ~(state.space | state.closed_to(player))
        self.free_planets &= ~state.of_type[names.TRANSDIM]
        """The planets that could be settled."""
        self._power = player.bowls[2] + player.bowls[1] // 2
        self._ore = player.o + player.q + self._power // self.book.rates["pw", "o"]

    def lacks_ore_for(self, cost: Goods) -> bool:
        """Whether the ore cannot be raised. This cheap test saves valuing most moves."""
        return cost.o > self._ore

    def by_type(self, planets: Region) -> Iterator[tuple[str, Region]]:
        if planets:
            for kind, all_of_them in self.state.of_type.items():
                if found := planets & all_of_them:
                    yield kind, found

    def launch_hexes(self) -> Region:
        """The hexes on which the player could build a ship."""
        return hexes.spread(self.player.colonized) & self.passable

    def in_range(self, ship: Ship) -> Region:
        steps = self.book.ship_range[self.player.levels[names.NAVIGATION]]
        return hexes.spread(1 << ship.place, steps, self.passable)

    def habitability(self, kind: str, levels: Levels, free_steps: int = 0) -> Goods:
        if kind == names.GAIA:
            return self.player.faction.gaia_cost
        steps = max(0, steps_between(self.player.faction.home, kind) - free_steps)
        return Goods(0, steps * self.book.step_cost[levels[names.TERRAFORMING]])

    def ways_to_settle(self, kind: str) -> Iterator[tuple[str | None, Goods]]:
        """Yield (aid, habitability cost) with no aid, and with each aid that is available."""
        player, book = self.player, self.book
        plain = self.habitability(kind, player.levels)
        yield None, plain
        if kind == names.GAIA or not plain.o:
            return
        if player.booster and player.booster.steps and not player.has_used_booster:
            yield names.BOOSTER, self.habitability(kind, player.levels, player.booster.steps)
        for aid, (power, steps) in book.step_actions.items():
            if power <= self._power and self.state.step_actions_used[aid] < book.step_action_uses:
                yield aid, self.habitability(kind, player.levels, steps)._replace(pw=power)

    def tile_points(self, thing: str, round_: int) -> int:
        """Points from that round's tile, plus the held booster's if it is the current round."""
        points = tiles.points_for(self.book.round_tile(round_), thing)
        if round_ == self.round and self.player.booster:
            points += tiles.points_for(self.player.booster.passing, thing)
        return points

    def settling_points(self, kind: str, round_: int) -> int:
        """Tile points for settling this type of planet, besides those for the building."""
        if not (self.book.round_tiles or self.player.booster):
            return 0
        counts = planet_counts(self.state, self.player, kind)
        return sum(self.tile_points(thing, round_) * n for thing, n in counts.items() if n)

    def nearest(self, choices: Region, planet: Hex) -> Hex:
        """The hex among `choices` with the shortest flight to a hex beside the planet."""
        reached, before = hexes.around(planet) & self.state.space, 0
        while not reached & choices and reached != before:
            before, reached = reached, hexes.spread(reached, 1, self.passable | choices)
        return next(hexes.each(reached & choices or choices))
