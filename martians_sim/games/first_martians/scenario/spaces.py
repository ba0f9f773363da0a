"""The spaces of a `[map]`: their names, and which touch (R1, R2)."""

from collections.abc import Sequence
from typing import NamedTuple

from martians_sim.games.first_martians.rules import hub

USUAL_RINGS = (8, 8, 8)
RING_SIZES = (4, 8)
_ALL_ROUND = len(hub.DIRECTIONS)


class Space(NamedTuple):
    ring: int
    """From 0."""
    directions: range
    """Those that it covers: one, or two in a ring of 4."""

    @property
    def name(self) -> str:
        return f"R{self.ring + 1}-{hub.DIRECTIONS[self.directions.start]}"

    @property
    def radii(self) -> tuple[int, int]:
        """Of its inner and outer edges, where the HUB's is 1."""
        return self.ring + 1, self.ring + 2

    @property
    def bearings(self) -> tuple[float, float]:
        """Of its two sides, in degrees clockwise from the north."""
        step = 360 / _ALL_ROUND
        return (self.directions.start - 0.5) * step, (self.directions.stop - 0.5) * step

    def touches(self, other: "Space") -> bool:
        mine, theirs = self.directions, other.directions
        if self.ring == other.ring:
            return mine.stop % _ALL_ROUND == theirs.start or theirs.stop % _ALL_ROUND == mine.start
        return abs(self.ring - other.ring) == 1 and bool({*mine} & {*theirs})


def spaces_of(rings: Sequence[int]) -> list[Space]:
    """From the inner ring out, and clockwise from the north, as the rules number them."""
    return [
        Space(ring, range(first, first + _ALL_ROUND // size))
        for ring, size in enumerate(rings)
        for first in range(0, _ALL_ROUND, _ALL_ROUND // size)
    ]
