"""The baseline strategy, which makes random legal moves."""

from collections.abc import Sequence
from random import Random

from martians_sim.games.gaia_frontiers.rules import hexes, moves, names, rounds, turns
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Move
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State


class AtRandom:
    def __init__(self, state: State, player: Player, luck: Random) -> None:
        self._state, self._player, self._luck = state, player, luck

    def first_mine(self, homes: Sequence[Hex]) -> Hex:
        return self._luck.choice(homes)

    def booster(self) -> str | None:
        free = rounds.free_boosters(self._state)
        return self._luck.choice(free).name if free else None

    def charges(self, power: int) -> bool:
        return self._luck.random() < 0.5

    def turn(self) -> Sequence[Move]:
        kinds = [self._mines, self._upgrades, self._research, self._launches, self._flights]
        # None stands for passing, which is always legal, so the kinds after it are never tried.
        self._luck.shuffle(order := [*kinds, None])
        for kind in order:
            if kind is None:
                break
            self._luck.shuffle(candidates := kind())
            for move in candidates:
                if turns.is_legal(self._state, self._player, move):
                    return [move]
        return [moves.Pass(self.booster())]

    def _mines(self) -> list[Move]:
        state, player = self._state, self._player
        book = state.book
        reach = book.reach[player.levels[names.NAVIGATION]] + player.q * book.reach_per_q
        near = hexes.spread(player.bases, min(reach, 2 * hexes.LIMIT)) & state.area & ~state.space
        aids = (None, *names.AIDS)
        return [moves.BuildMine(planet, aid) for planet in hexes.each(near) for aid in aids]

    def _upgrades(self) -> list[Move]:
        sites = self._player.sites
        ways = names.UPGRADED_FROM.items()
        return [moves.Upgrade(new, planet) for new, old in ways for planet in sites[old]]

    def _research(self) -> list[Move]:
        return [moves.Research(track) for track in names.TRACKS]

    def _launches(self) -> list[Move]:
        places = hexes.each(hexes.spread(self._player.bases) & self._state.space)
        return [moves.Launch(kind, place) for place in places for kind in names.SHIPS]

    def _flights(self) -> list[Move]:
        state, flights = self._state, list[Move]()
        steps = state.book.ship_range[self._player.levels[names.NAVIGATION]]
        for ship in self._player.ships:
            if ship.can_move(state.round):
                for end in hexes.each(hexes.spread(1 << ship.place, steps, state.passable())):
                    planets = hexes.each(hexes.around(end) & state.area & ~state.space)
                    targets = (None, *planets)
                    flights += [moves.Fly(ship.kind, ship.place, end, each) for each in targets]
        return flights
