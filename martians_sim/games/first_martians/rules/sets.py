"""Small sets as bit masks: of facilities, seats, objectives and, kind by kind, of parts.

A part's number is `hub.KINDS * facility + kind`.
"""

from typing import Annotated

from martians_sim.compiled.jit import rule
from martians_sim.compiled.records import Int, Record
from martians_sim.games.first_martians.rules import hub


class Parts(Record):
    of_kind: Annotated[list[Int], hub.KINDS]  # the facilities whose part of that kind is in the set


@rule
def has(mask: int, bit: int) -> bool:
    return (mask >> bit) & 1 == 1


@rule
def size(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@rule
def pop(mask: int) -> tuple[int, int]:
    """The lowest member, and the others."""
    return size((mask & -mask) - 1), mask & mask - 1


@rule
def part_of(facility: int, kind: int) -> int:
    return hub.KINDS * facility + kind


@rule
def facility_of(part: int) -> int:
    return part // hub.KINDS


@rule
def kind_of(part: int) -> int:
    return part % hub.KINDS


@rule
def has_part(parts: Parts, part: int) -> bool:
    return has(parts.of_kind[kind_of(part)], facility_of(part))


@rule
def flip(parts: Parts, part: int) -> None:
    parts.of_kind[kind_of(part)] ^= 1 << facility_of(part)


@rule
def owners(parts: Parts, others: Parts) -> int:
    """The facilities that have a part in both sets."""
    facilities = 0
    for kind in range(hub.KINDS):
        facilities |= parts.of_kind[kind] & others.of_kind[kind]
    return facilities


@rule
def is_subset(parts: Parts, others: Parts) -> bool:
    missing = 0
    for kind in range(hub.KINDS):
        missing |= parts.of_kind[kind] & ~others.of_kind[kind]
    return not missing


@rule
def count_parts(parts: Parts, others: Parts, facilities: int = -1) -> int:
    """The parts of these facilities that are in both sets."""
    count = 0
    for kind in range(hub.KINDS):
        count += size(parts.of_kind[kind] & others.of_kind[kind] & facilities)
    return count


@rule
def next_part(parts: Parts, after: int) -> int:
    """The set's lowest part above `after`, or NONE. To iterate, start with `after` at NONE."""
    found = hub.NONE
    for kind in range(hub.KINDS):
        first = facility_of(after - kind) + 1
        if parts.of_kind[kind] >> first:
            part = part_of(first + pop(parts.of_kind[kind] >> first)[0], kind)
            found = part if found == hub.NONE else min(found, part)
    return found
