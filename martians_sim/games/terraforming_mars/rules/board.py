"""The hex map (TM-13). Spaces are numbered from 0, and a set of spaces is a bit mask."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from martians_sim.games.terraforming_mars.rules.cards import DRAW, STOCK, Step, Steps, in_order
from martians_sim.games.terraforming_mars.rules.terms import (
    CITY,
    GREENERY,
    HEAT,
    OCEAN,
    PLANTS,
    SPECIAL,
    STEEL,
    TITANIUM,
)

ROWS = (5, 6, 7, 8, 9, 8, 7, 6, 5)
PLACES = tuple((row, i) for row, length in enumerate(ROWS, 1) for i in range(1, length + 1))
SPACE_AT = {place: space for space, place in enumerate(PLACES)}
NAMES = tuple(f"({row},{i})" for row, i in PLACES)

THARSIS = (
    "ss ~ss - ~c ~",
    "- ^s - - - ~cc",
    "^c - - - - - s",
    "^pt p p p pp p p ~pp",
    "^pp pp !pp ~pp ~pp ~pp pp pp pp",
    "p pp p p p ~p ~p ~p",
    "- - - - - p -",
    "ss - c c - t",
    "s ss - - ~tt",
)
SPACE_CODE = re.compile(r"-|[~!^]?[stphc]{0,4}")
_BONUSES = {
    "s": Step(STOCK, STEEL, 1),
    "t": Step(STOCK, TITANIUM, 1),
    "p": Step(STOCK, PLANTS, 1),
    "h": Step(STOCK, HEAT, 1),
    "c": Step(DRAW, 0, 1),
}


def mask_of(spaces: Iterable[int]) -> int:
    return sum(1 << space for space in set(spaces))


def spaces_in(mask: int) -> Iterator[int]:
    """The spaces of a bit mask, row by row from the top left."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _clockwise(row: int, i: int) -> tuple[int, ...]:
    middle = len(ROWS) // 2 + 1
    above = i - 1 if row <= middle else i
    below = i if row < middle else i - 1
    ring = (
        *((row - 1, above), (row - 1, above + 1), (row, i + 1)),
        *((row + 1, below + 1), (row + 1, below), (row, i - 1)),
    )
    return tuple(SPACE_AT[place] for place in ring if place in SPACE_AT)


AROUND = tuple(_clockwise(*place) for place in PLACES)
"""Each space's neighbours, clockwise from the upper left."""
TOUCHING = tuple(map(mask_of, AROUND))


@dataclass(frozen=True, slots=True)
class Map:
    ocean: int
    land: int
    """The land spaces that are not reserved."""
    reserved: int
    volcanic: int
    bonuses: tuple[Steps, ...]

    @classmethod
    def read(cls, rows: Sequence[str]) -> "Map":
        codes = [code for row in rows for code in row.split()]

        def marked(sign: str) -> int:
            return mask_of(space for space, code in enumerate(codes) if sign in code)

        land = mask_of(range(len(codes))) & ~marked("~") & ~marked("!")
        bonuses = (in_order(_BONUSES[c] for c in code if c in _BONUSES) for code in codes)
        return cls(marked("~"), land, marked("!"), marked("^"), tuple(bonuses))


@dataclass(slots=True)
class Board:
    map: Map
    taken: int = 0
    tiles: dict[int, int] = field(
        default_factory=lambda: dict.fromkeys((OCEAN, GREENERY, CITY, SPECIAL), 0)
    )
    beside_cities: int = 0

    def put(self, tile: int, space: int) -> None:
        self.taken |= 1 << space
        self.tiles[tile] |= 1 << space
        if tile == CITY:
            self.beside_cities |= TOUCHING[space]

    def legal(self, tile: int, beside_own: int = 0, site: str = "") -> int:
        """Where a tile may go, for a player whose own tiles touch `beside_own` (TM-12, TM-13)."""
        if tile == OCEAN:
            return self.map.ocean & ~self.taken
        ground = self.map.land
        if site:
            ground = self.map.reserved if site == "reserved" else self.map.volcanic
        free = ground & ~self.taken
        if tile == CITY:
            return free & ~self.beside_cities
        return (free & beside_own or free) if tile == GREENERY else free

    def beside(self, space: int, tile: int) -> int:
        """How many tiles of a kind touch a space."""
        return (TOUCHING[space] & self.tiles[tile]).bit_count()
