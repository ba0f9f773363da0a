"""The layout of sectors, and random maps (GF-4)."""

from collections.abc import Iterable, Mapping
from functools import cache
from random import Random

from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region

SECTOR_RADIUS, SECTOR_SIZE = 2, 19
SMALL_MAP, FULL_MAP = 7, 10
# One sector, the six around it, and three more that make rows of 3, 4 and 3.
CENTRES = tuple(
    hexes.at(q, r)
    for q, r in (
        *((0, 0), (5, -2), (2, 3), (-3, 5), (-5, 2), (-2, -3), (3, -5)),
        *((8, -7), (10, -4), (7, 1)),
    )
)


def usual_centres(players: int) -> tuple[Hex, ...]:
    return CENTRES[: SMALL_MAP if players == 2 else FULL_MAP]


@cache
def sector(centre: Hex) -> tuple[Hex, ...]:
    return tuple(hexes.each(hexes.around(centre, SECTOR_RADIUS)))


def area_of(centres: Iterable[Hex]) -> Region:
    return hexes.spread(hexes.region(centres), SECTOR_RADIUS)


def planets_for(sectors: int, in_ten: Mapping[str, int]) -> list[str]:
    """List a map's planets, scaling each ten-sector count and rounding half up."""
    return [
        kind
        for kind, count in in_ten.items()
        for _ in range((count * sectors + FULL_MAP // 2) // FULL_MAP)
    ]


def scatter(planets: list[str], centres: tuple[Hex, ...], luck: Random) -> dict[Hex, str]:
    """Deal the planets evenly to the sectors, each onto a random hex of its sector."""
    pile = luck.sample(planets, len(planets))
    placed: dict[Hex, str] = {}
    for number, centre in enumerate(luck.sample(centres, len(centres))):
        dealt = pile[number :: len(centres)]
        placed.update(zip(luck.sample(sector(centre), len(dealt)), dealt, strict=True))
    return placed
