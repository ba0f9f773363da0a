"""The state of a game in progress. Nothing in it is hidden from any player."""

from collections import Counter
from collections.abc import Mapping, Sequence

from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Illegal
from martians_sim.games.gaia_frontiers.rules.names import PLANET_TYPES, an
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.rulebook import Rulebook


class State:
    def __init__(
        self, book: Rulebook, area: Region, planets: Mapping[Hex, str], players: Sequence[Player]
    ) -> None:
        self.book = book
        self.area = area
        self.planets = dict(planets)
        self.of_type = dict.fromkeys(PLANET_TYPES, 0)
        for planet, kind in planets.items():
            self.of_type[kind] |= 1 << planet
        self.space = area & ~hexes.region(planets)
        """The hexes without a planet."""
        self.buildings: dict[Hex, tuple[Player, str]] = {}
        self.players = players

        self.round = 0
        self.waiting: list[Player] = []
        """The players who have not passed. The first of them is next to move."""
        self.passed = list(players)
        self.last_mover: Player | None = None
        self.offers: dict[Player, int] = {}
        """The power that each rival of the last builder may still charge."""
        self.step_actions_used: Counter[str] = Counter()
        self.notes: list[str] | None = None
        """The log lines not yet printed, or None if the game is not being narrated."""

    @property
    def is_over(self) -> bool:
        return self.round == self.book.rounds and not self.waiting

    def note(self, rule: int, words: str, *values: object) -> None:
        """Log `words.format(*values)`. Formatting is deferred to keep batches fast."""
        if self.notes is not None:
            self.notes.append(f"{words.format(*values)} [GF-{rule}]")

    def rivals(self, player: Player) -> list[Player]:
        return [other for other in self.players if other is not player]

    def put(self, player: Player, building: str, planet: Hex) -> None:
        """Place a building on a planet, replacing any that was there."""
        if planet in self.buildings:
            player.sites[self.buildings[planet][1]].remove(planet)
        self.buildings[planet] = player, building
        player.sites[building].append(planet)
        player.colonized |= 1 << planet

    def closed_to(self, player: Player) -> Region:
        """The planets that hold a building, or a rival's Gaia former."""
        closed = 0
        for other in self.players:
            closed |= other.colonized if other is player else other.colonized | other.formers
        return closed

    def passable(self) -> Region:
        """The hexes that a ship may enter (GF-11)."""
        places = [ship.place for player in self.players for ship in player.ships]
        most = self.book.ships_per_hex
        if len(places) < most:
            return self.space
        return self.space & ~hexes.region(each for each in places if places.count(each) >= most)

    def planet_at(self, place: Hex, rule: int) -> str:
        self.must_be_on_map(place)
        if place not in self.planets:
            raise Illegal(rule, f"there is no planet on {hexes.label(place)}.")
        return self.planets[place]

    def must_be_on_map(self, place: Hex) -> None:
        if not hexes.holds(self.area, place):
            raise Illegal(4, f"{hexes.label(place)} is not on the map.")

    def occupant(self, planet: Hex) -> str:
        """Describe what stands on a planet, as in `a mine of Ada`."""
        if planet in self.buildings:
            owner, building = self.buildings[planet]
            return f"{an(building)} of {owner.name}"
        owners = (each.name for each in self.players if hexes.holds(each.formers, planet))
        return next((f"a Gaia former of {name}" for name in owners), "no building")
