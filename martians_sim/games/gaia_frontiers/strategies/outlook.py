"""What a planner sees on its turn."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules import hexes, names, tiles
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Move
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.settling import steps_between
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.worth import Worth

Levels = Mapping[str, int]
"""Research levels: the player's own, or those that it thinks of reaching."""


class Option(NamedTuple):
    gain: float
    """In points, after the cost."""
    cost: Goods
    move: Move


class Outlook:
    def __init__(self, state: State, player: Player, worth: Worth) -> None:
        self.state, self.player, self.worth, self.book = state, player, worth, state.book
        self.round, self.last = state.round, state.book.rounds
        self.lanes = state.lanes()
        self.open = state.area & ~(state.space | state.closed_to(player))
        self.open &= ~state.of_type[names.TRANSDIM]
        """The planets that could be settled."""
        self._power = player.bowls[2] + player.bowls[1] // 2
        self._ore = player.o + player.q + self._power // self.book.rates["pw", "o"]

    def is_out_of_reach(self, cost: Goods) -> bool:
        """A quick test on ore, the usual want, that spares valuing most moves."""
        return cost.o > self._ore

    def by_type(self, planets: Region) -> Iterator[tuple[str, Region]]:
        if planets:
            for kind, all_of_them in self.state.of_type.items():
                if found := planets & all_of_them:
                    yield kind, found

    def berths(self) -> Region:
        """Where a ship could be built."""
        return hexes.spread(self.player.colonized) & self.lanes

    def habitability(self, kind: str, levels: Levels, free_steps: int = 0) -> Goods:
        if kind == names.GAIA:
            return self.player.faction.gaia_cost
        steps = max(0, steps_between(self.player.faction.home, kind) - free_steps)
        return Goods(0, steps * self.book.step_cost[levels[names.TERRAFORMING]])

    def ways_to_settle(self, kind: str) -> Iterator[tuple[str | None, Goods]]:
        """Each action that would help now, or none, with the cost of habitability."""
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

    def tile_points(self, thing: str, number: int) -> int:
        """From that round's tile and, in this round, from the booster in hand."""
        points = tiles.points_for(self.book.round_tile(number), thing)
        if number == self.round and self.player.booster:
            points += tiles.points_for(self.player.booster.passing, thing)
        return points

    def settling_points(self, kind: str, number: int) -> int:
        """What tiles give for the planet itself."""
        if not (self.book.round_tiles or self.player.booster):
            return 0
        is_new = not self.player.colonized & self.state.of_type[kind]
        steps = steps_between(self.player.faction.home, kind)
        counts = {names.GAIA: kind == names.GAIA, names.PLANET_TYPE: is_new, names.STEP: steps}
        return sum(self.tile_points(thing, number) * n for thing, n in counts.items() if n)

    def nearest(self, choices: Region, planet: Hex) -> Hex:
        """The one from which a ship is beside the planet soonest."""
        reached, before = hexes.around(planet) & self.state.space, 0
        while not reached & choices and reached != before:
            before, reached = reached, hexes.spread(reached, 1, self.lanes | choices)
        return next(hexes.each(reached & choices or choices))
