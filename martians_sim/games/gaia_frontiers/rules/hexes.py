"""Axial hex coordinates (GF-4). A hex is an integer, and a region is a bitset of hexes.

Growing a region by one step in every direction then takes a few shifts, which keeps the search for
flight paths fast.
"""

from collections.abc import Iterable, Iterator

Hex = int
Region = int

LIMIT = 20
"""The largest absolute value of a coordinate."""
_ROW = 2 * LIMIT + 2  # one spare bit, so that no step wraps into the next row
_EVERYWHERE = sum(((1 << _ROW - 1) - 1) << row * _ROW for row in range(2 * LIMIT + 1))


def at(q: int, r: int) -> Hex:
    return (q + LIMIT) * _ROW + r + LIMIT


def coordinates(hex_: Hex) -> tuple[int, int]:
    q, r = divmod(hex_, _ROW)
    return q - LIMIT, r - LIMIT


def label(hex_: Hex) -> str:
    return "{},{}".format(*coordinates(hex_))


def distance(one: Hex, other: Hex) -> int:
    (q, r), (other_q, other_r) = divmod(one, _ROW), divmod(other, _ROW)
    dq, dr = q - other_q, r - other_r
    return max(abs(dq), abs(dr), abs(dq + dr))


def region(hexes: Iterable[Hex]) -> Region:
    whole = 0
    for hex_ in hexes:
        whole |= 1 << hex_
    return whole


def each(hexes: Region) -> Iterator[Hex]:
    while hexes:
        last = hexes.bit_length() - 1
        yield last
        hexes ^= 1 << last


def holds(hexes: Region, hex_: Hex) -> bool:
    return bool(hexes >> hex_ & 1)


def spread(hexes: Region, steps: int = 1, through: Region = _EVERYWHERE) -> Region:
    """The region, plus every hex within `steps` of it by a path that stays in `through`."""
    for _ in range(steps):
        lower = hexes | hexes >> 1
        upper = lower << 1
        hexes |= (lower | upper | lower << _ROW | upper >> _ROW) & through
    return hexes


def around(hex_: Hex, steps: int = 1) -> Region:
    return spread(1 << hex_, steps)
